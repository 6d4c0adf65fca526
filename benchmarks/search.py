"""How well and how fast the terms rank, and what an index in SQLite misses and costs."""

import json
import time
from itertools import islice

import apsw
import bm25s
import numpy as np
import rjieba
from common import PEOPLES_DAILY, heading, main, over, read_xz, real_jieba, row, unsegmented
from speed import compare, start_table

from segmenter import terms, tokenize
from segmenter.integrations.sqlite import match, register

QUERIES, RANKS, TITLES = 3000, 10, 100_000


def read(corpora, name):
    return list(map(json.loads, read_xz(corpora / f"research-only/search/{name}.jsonl.xz")))


def reciprocal_rank(pairs, tokenizer, queries=slice(QUERIES)):
    """MRR@10 of BM25, for the first queries that have a relevant document."""
    documents = list(dict.fromkeys(pair["document"] for pair in pairs))
    relevant = {}
    for pair in filter(lambda pair: pair["relevant"], pairs):
        relevant.setdefault(pair["query"], set()).add(pair["document"])
    index = bm25s.BM25(k1=1.2, b=0.75)
    index.index(list(map(tokenizer, documents)), show_progress=False)
    total = []
    for query in list(relevant)[queries]:
        scores = index.get_scores_from_ids(index.get_tokens_ids(tokenizer(query)))
        best = np.argsort(-scores, kind="stable")[:RANKS].tolist()
        hits = (
            1 / rank for rank, found in enumerate(best, 1) if documents[found] in relevant[query]
        )
        total.append(next(hits, 0))
    return 100 * np.mean(total)


def ranking(corpora):
    sets = [read(corpora, name) for name in ("qbqtc", "lcqmc")]
    heading("Terms", "QBQTC", "LCQMC")
    for name, tokenizer in {
        "`terms`": terms,
        "Search mode": lambda text: [
            t.word for t in tokenize(text.lower(), "search") if t.word.isalnum()
        ],
        "jieba's search mode": lambda text: list(
            filter(str.isalnum, real_jieba().cut_for_search(text.lower()))
        ),
    }.items():
        row(name, *(f"{reciprocal_rank(pairs, tokenizer):.2f}" for pairs in sets))


def indexed(texts, tokenizer):
    connection = apsw.Connection(":memory:")
    register(connection)
    connection.execute(f"CREATE VIRTUAL TABLE t USING fts5(text, tokenize='{tokenizer}')")
    with connection:
        connection.executemany("INSERT INTO t (rowid, text) VALUES (?, ?)", enumerate(texts))
    return connection


def sqlite(corpora):
    titles = read(corpora, "product_titles")
    names = [
        (n, title["text"][start:end])
        for n, title in enumerate(titles)
        for start, end, *_ in title["entities"]
    ]
    sources = [title["text"] for title in titles] + [
        pair["document"] for pair in read(corpora, "qbqtc")
    ]
    news = "".join(unsegmented(corpora, PEOPLES_DAILY, "PKU", "MSR"))
    many = list(
        islice([*sources, *(news[start : start + 30] for start in range(0, len(news), 30))], TITLES)
    )
    heading("Tokenizer", "Names missed", f"Seconds for {len(many):,} titles", "Index size")
    for tokenizer, expression in {
        "segmenter": match,
        "trigram": lambda query: '"' + query.replace('"', '""') + '"',
    }.items():
        connection = indexed([title["text"] for title in titles], tokenizer)
        search = "SELECT 1 FROM t WHERE t MATCH ? AND rowid = ?"
        missed = sum(
            not connection.execute(search, (expression(name), n)).fetchall() for n, name in names
        )
        start = time.perf_counter()
        connection = indexed(many, tokenizer)
        elapsed = time.perf_counter() - start
        size = connection.execute("SELECT sum(length(block)) FROM t_data").get
        row(
            f"`{tokenizer}`", f"{missed / len(names):.2%}", f"{elapsed:.1f}", f"{size / 1e6:.1f} MB"
        )


def term_speed(corpora):
    news = unsegmented(corpora, "PKU", "MSR")
    start_table()
    compare(
        "`terms`",
        news,
        over(news, terms),
        "`rjieba.cut_for_search`",
        over(news, rjieba.cut_for_search),
    )


if __name__ == "__main__":
    main(__doc__, ranking, sqlite, term_speed)
