"""What `learn` gains from raw text alone, and how long it takes beside jieba."""

from collections import Counter
from statistics import mean

import regex
from common import SUITE, heading, main, over, race, read_xz, real_jieba, row

from segmenter import Segmenter, evaluate, learn
from segmenter.files.corpus import read_corpus
from segmenter.tokens import spans

DOMAINS = ["novel_douluo", "novel_fanren", "dermatology", "patents"]
RECURRING = 5
HAN_WORD = regex.compile(r"\p{Han}{2,}")


def domain(corpora, name):
    """Its gold sentences, and all its text."""
    gold = list(read_corpus(corpora / f"research-only/domains/{name}_gold.txt.xz"))
    raw = corpora / f"research-only/domains/{name}_raw.txt.xz"
    return gold, [*map("".join, gold), *(read_xz(raw) if raw.exists() else [])]


def scores(segmenter, gold, listed):
    """F1, crossing errors, and the share of the recurring words' places where they are whole."""
    counts = Counter(word for words in gold for word in words if word not in listed)
    recurring = {w for w, count in counts.items() if count >= RECURRING and HAN_WORD.fullmatch(w)}
    whole = []
    for words in gold:
        found = set(spans(segmenter("".join(words))))
        whole += [s in found for w, s in zip(words, spans(words), strict=True) if w in recurring]
    result = evaluate(segmenter, gold)
    return 100 * result.f1, result.crossing_errors, 100 * mean(whole)


def accuracy(corpora):
    lines = read_xz(corpora / "open/lexicons/jieba_dict.txt.xz")
    listed = {line.split()[0] for line in lines}
    heading("Before → after `learn`", "F1", "Crossing errors", "Recurring words whole, %")

    def compare(name, gold, texts):
        pairs = [scores(own, gold, listed) for own in (Segmenter(), learn(texts))]
        show(name, *pairs)
        return pairs

    def show(name, before, after):
        row(name, *(f"{old:.2f} → {new:.2f}" for old, new in zip(before, after, strict=True)))

    results = [compare(name, *domain(corpora, name)) for name in DOMAINS]
    show("Mean", *(map(mean, zip(*side, strict=True)) for side in zip(*results, strict=True)))
    news = list(read_corpus(corpora / SUITE["PKU"]))
    compare("PKU's news", news, list(map("".join, news)))


def speed(corpora):
    heading("Text", "Seconds for `learn`", "For `jieba.lcut`")
    for name in DOMAINS[1:3]:
        _, texts = domain(corpora, name)
        times = race(lambda texts=texts: learn(texts), over(texts, real_jieba().lcut), rounds=2)
        row(f"{sum(map(len, texts)):,} characters", *(f"{time:.2f}" for time in times))


if __name__ == "__main__":
    main(__doc__, accuracy, speed)
