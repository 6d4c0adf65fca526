"""How often a short list of rare words is garbled or refused, when no encoding is named."""

import random
from collections import Counter

from common import heading, main, read_xz, row

from segmenter import InputError
from segmenter.files.charsets import decode, detect

LISTS = 2000


def outcome(words, encoding):
    data = "\n".join(words).encode(encoding, "ignore")
    try:
        is_right = decode(data, detect([data], "The list")) == decode(data, encoding)
    except InputError:
        return "refused"
    return "right" if is_right else "garbled"


def encodings(corpora):
    def column(name, ending=""):
        lines = read_xz(corpora / "open" / name)
        return [line.split()[0] for line in lines if line.endswith(ending) and line[0] != "#"]

    rare = [
        column(f"more-lexicons/{name}.tsv.xz")
        for name in ("medical_drugs", "medical_icd", "surnames")
    ]
    rare.append(column("lexicons/thuocl.tsv.xz", "medical"))
    heading(f"{LISTS:,} lists of 10 to 30 words", "Garbled", "Refused")
    for work, encoding, sources in [
        ("Drugs, diagnoses, surnames or medical terms, in GBK", "gbk", rare),
        ("Traditional headwords, in Big5", "cp950", [column("lexicons/cc_cedict.txt.xz")]),
        ("The same, in GBK", "gbk", [column("lexicons/cc_cedict.txt.xz")]),
    ]:
        rng = random.Random(0)
        lists = (rng.sample(rng.choice(sources), rng.randint(10, 30)) for _ in range(LISTS))
        outcomes = Counter(outcome(words, encoding) for words in lists)
        row(work, outcomes["garbled"], outcomes["refused"])


if __name__ == "__main__":
    main(__doc__, encodings)
