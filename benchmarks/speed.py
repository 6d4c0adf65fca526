"""Speed from Python, as a ratio to a peer that takes turns with us in the same process."""

import random
from collections import deque
from functools import partial

import pandas as pd
import rjieba
from common import heading, main, over, race, read_xz, row, seconds, unsegmented

from segmenter import Segmenter, segment, segment_column, tokenize


def compare(work, lines, ours, peer_name, peer, rounds=15):
    our_time, peer_time = race(ours, peer, rounds=rounds)
    millions = sum(map(len, lines)) / 1e6
    row(
        work,
        f"{millions / our_time:.1f}",
        peer_name,
        f"{millions / peer_time:.2f}",
        f"{peer_time / our_time:.2f}×",
    )


def start_table():
    heading("Work", "M chars/s", "Beside", "M chars/s", "Ratio")


def mixed_text(corpora):
    """Technical prose, which has Latin words and numbers, with a URL put into every fifth line."""
    lines = read_xz(corpora / "open/raw/tech_kubernetes_hans.txt.xz")[::3]
    return [
        line + f"详见 https://example.org/docs/{n}?page=2 。" * (n % 5 == 0)
        for n, line in enumerate(lines)
    ]


def lines(corpora):
    news = unsegmented(corpora, "PKU", "MSR")
    text = "".join(news)
    start_table()
    for work, texts in {
        "`segment`, line speed": news,
        "`segment`, Traditional (CityU, AS)": unsegmented(corpora, "CityU", "AS"),
        "`segment`, mixed with Latin, numbers and URLs": mixed_text(corpora),
        "`segment`, distinct queries of 10 characters": list(
            dict.fromkeys(text[i : i + 10] for i in range(0, len(text), 10))
        ),
        "`segment`, one text of 0.36 M characters": [text],
    }.items():
        compare(work, texts, over(texts, segment), "`rjieba.cut`", over(texts, rjieba.cut))
    many = unsegmented(corpora, "PKU", "MSR", "research-only/pd199801_train.txt")
    for work, texts in {
        "`segment_many`, 0.36 M characters": news,
        "`segment_many`, 2.2 M characters": many,
    }.items():
        threaded = lambda texts=texts: deque(Segmenter().segment_many(texts), 0)  # noqa: E731
        compare(work, texts, threaded, "`rjieba.cut`", over(texts, rjieba.cut))


def tokens(corpora):
    news = unsegmented(corpora, "PKU", "MSR")
    start_table()
    compare(
        "`tokenize`", news, over(news, tokenize), "`rjieba.tokenize`", over(news, rjieba.tokenize)
    )
    ours, theirs = (
        over(news, lambda line: tokenize(line, "search")),
        over(news, lambda line: rjieba.tokenize(line, "search")),
    )
    compare("`tokenize`, search mode", news, ours, "`rjieba.tokenize`, search mode", theirs)
    bundled = Segmenter()
    for name in ("posteriors", "nbest"):
        compare(
            f"`{name}`",
            news,
            over(news, getattr(bundled, name)),
            "`rjieba.cut`",
            over(news, rjieba.cut),
            2,
        )


def granularities(corpora):
    news = unsegmented(corpora, "PKU", "MSR")
    start_table()
    for name in ("fine", "coarse"):
        ours = over(news, Segmenter(granularity=name))
        compare(f"`segment`, {name}", news, ours, "`rjieba.cut`", over(news, rjieba.cut))


def columns(corpora):
    texts = unsegmented(corpora, "PKU", "MSR", "research-only/pd199801_train.txt")
    column = pd.Series(texts)
    start_table()
    for work, ours in {
        "`segment_column`": lambda: segment_column(column),
        "`segment_column`, with a delimiter": lambda: segment_column(column, " "),
        "`segment_column`, from Python strings": partial(segment_column, column.astype(object)),
    }.items():
        compare(work, texts, ours, "`Series.map(rjieba.cut)`", lambda: column.map(rjieba.cut), 5)


def user_words(corpora):
    news = unsegmented(corpora, "PKU", "MSR")
    start_table()
    loads = []
    for source, name in {
        "THUOCL's terms": "thuocl.tsv.xz",
        "jieba's words": "jieba_dict.txt.xz",
    }.items():
        listed = sorted({line.split()[0] for line in read_xz(corpora / "open/lexicons" / name)})
        words = random.Random(0).sample(listed, 100_000)
        loads.append(seconds(lambda words=words: Segmenter(user_words=words)))
        custom = Segmenter(user_words=words)
        compare(
            f"`segment`, 100,000 of {source} as user words",
            news,
            over(news, custom),
            "none",
            over(news, Segmenter()),
        )
    print(f"\nEither list loads in {max(loads):.2f} s or less.")


if __name__ == "__main__":
    main(__doc__, lines, granularities, tokens, columns, user_words)
