"""jieba's interface and keywords beside jieba itself."""

import random
import time

import jieba.analyse
from accuracy import suite_means, suite_scores
from common import (
    heading,
    main,
    over,
    read_xz,
    real_jieba,
    row,
    unsegmented,
)
from speed import compare, start_table

import segmenter.jieba as ours
from segmenter import Segmenter, evaluate, keywords


def jieba_calls(corpora):
    lines = unsegmented(corpora, "PKU", "MSR")
    start_table()
    for name, call in {
        "lcut(text)": lambda module, text: module.lcut(text),
        "lcut(text, HMM=False)": lambda module, text: module.lcut(text, HMM=False),
        "lcut(text, cut_all=True)": lambda module, text: module.lcut(text, cut_all=True),
        "lcut_for_search(text)": lambda module, text: module.lcut_for_search(text),
        "tokenize(text)": lambda module, text: list(module.tokenize(text)),
    }.items():
        mine, theirs = (
            over(lines, lambda text, call=call, module=module: call(module, text))
            for module in (ours, real_jieba())
        )
        compare(f"`jieba.{name}`", lines, mine, "jieba", theirs, 3)


def agreement(corpora):
    """With real jieba's words, and what loading its whole dictionary does to ours."""
    real = list(map(real_jieba().lcut, unsegmented(corpora, "PKU", "MSR")))
    heading("Granularity", "F1 against jieba's words")
    cuts = {name: Segmenter(granularity=name) for name in ("fine", "medium", "coarse")}
    cuts["jieba"] = Segmenter(granularity="jieba", whole_names=False)
    for name, segmenter in cuts.items():
        row(name, f"{100 * evaluate(segmenter, real).f1:.1f}")
    loaded = ours.Tokenizer()
    loaded.load_userdict(corpora / "open/lexicons/jieba_dict.txt.xz")
    heading("`segmenter.jieba`", "Suite F1", "Crossing errors")
    for name, tokenizer in {
        "As it comes": ours.Tokenizer(),
        "With jieba's dictionary loaded": loaded,
    }.items():
        row(name, *suite_means(suite_scores(corpora, tokenizer.lcut)))


def add_word(corpora):
    entries = read_xz(corpora / "open/lexicons/thuocl.tsv.xz")
    words = random.Random(0).sample([entry.split()[0] for entry in entries], 10_000)

    def add_all(module, cut_every):
        tokenizer = module.Tokenizer()
        tokenizer.initialize()
        start = time.perf_counter()
        for number, word in enumerate(words, 1):
            tokenizer.add_word(word)
            if number % cut_every == 0:
                tokenizer.lcut(f"我们来谈谈{word}的问题。")
        return f"{time.perf_counter() - start:.2f} s"

    heading("10,000 calls of `add_word`", "segmenter", "jieba")
    for work, cut_every in {"Then one cut": len(words), "A cut after each": 1}.items():
        row(work, add_all(ours, cut_every), add_all(real_jieba(), cut_every))


def keyword_speed(corpora):
    real_jieba()
    lines = unsegmented(corpora, "PKU", "MSR")
    articles = ["".join(lines[start : start + 20]) for start in range(0, len(lines), 20)]
    start_table()
    for method, peer in {"tfidf": "extract_tags", "textrank": "textrank"}.items():
        for size, texts in {"a line": lines, "20 lines": articles}.items():
            mine = over(texts, lambda text, method=method: keywords(text, method=method))
            theirs = over(texts, getattr(jieba.analyse, peer))
            compare(f"`keywords`, `{method}`, {size} a call", texts, mine, f"`{peer}`", theirs, 3)


if __name__ == "__main__":
    main(__doc__, jieba_calls, agreement, add_word, keyword_speed)
