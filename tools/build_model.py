"""Rebuilds the bundled model from the open corpora. It needs the `recipe` extra.

python tools/build_model.py CORPORA [OUTPUT]
"""

import hashlib
import sys
from collections import Counter
from pathlib import Path

from recipe.convention import join_listed, mend_crossings
from recipe.lexicons import read_lexicons, read_lines
from recipe.teacher import label_all

from segmenter import train
from segmenter.model import BUNDLED_PATH

GOLD = ["gcdt_train.txt", "ud_gsdsimp_train.txt"]
GOLD_REPEATS = 3
MIN_COUNT = 2


def raw_sentences(folder, lexicons):
    for path in sorted(folder.glob("*.txt.xz")):
        yield from label_all(list(map(lexicons.simplify, read_lines(path))))


def gold_sentences(folder, lexicons):
    for name in GOLD:
        # GCDT spells square brackets as the Penn Treebank does.
        lines = (
            line.replace("-LSB-", "[").replace("-RSB-", "]") for line in read_lines(folder / name)
        )
        gold = [lexicons.simplify(line).split() for line in lines]
        yield from map(mend_crossings, label_all(list(map("".join, gold))), gold)


def build(corpora):
    folder = Path(corpora) / "open"
    lexicons = read_lexicons(folder / "lexicons")
    entries = lexicons.counts
    # The teacher cuts each entry, so that the lexicons' conventions give way to one.
    phrases = [join_listed(words, lexicons) for words in label_all(list(entries))]
    word_counts = Counter()
    for words, count in zip(phrases, entries.values(), strict=True):
        for word in words:
            word_counts[word] += count
    labelled = [
        *raw_sentences(folder / "raw", lexicons),
        *list(gold_sentences(folder / "gold", lexicons)) * GOLD_REPEATS,
    ]
    sentences = [*(join_listed(words, lexicons) for words in labelled), *phrases]
    return train(sentences, lexicon=word_counts, min_count=MIN_COUNT)


def main(corpora, output=BUNDLED_PATH):
    build(corpora).save(output)
    print(hashlib.sha256(Path(output).read_bytes()).hexdigest(), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
