import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmenter import Segmenter, keywords, train
from segmenter.analysis.repeats import find_repeats
from segmenter.analysis.textrank import textrank

METHODS = ["tfidf", "textrank"]
ESSAY = "我们认为线程很重要。我们可以让线程共享内存，我们也可以调度線程。The GPU of 2024 见 https://a.cn 。"


@pytest.mark.parametrize("method", METHODS)
def test_keywords_are_the_telling_words(method):
    found = keywords(ESSAY, None, method)
    words = [word for word, _ in found]
    assert words[0] == "线程"
    assert words.index("内存") < words.index("认为")
    assert "GPU" in words
    assert not {"線程", "The", "of", "2024", "https://a.cn", "很", "。", "我们"} & set(words)
    assert [weight for _, weight in found] == sorted((w for _, w in found), reverse=True)
    assert keywords(ESSAY, 2, method) == found[:2]
    assert "线程" not in dict(keywords(ESSAY, method=method, stop_words=["線程"]))
    assert (
        keywords("", method=method)
        == keywords("，的 12，三千五百万，百分之二十，二〇二四年，因為", method=method)
        == []
    )


def test_a_user_word_is_a_keyword_even_if_it_looks_like_a_number():
    assert keywords("三七") == []
    assert keywords("三七", segmenter=Segmenter(user_words=["三七"]))[0].word == "三七"


def test_tfidf_grows_with_a_words_share_of_the_text():
    alone, shared = dict(keywords("线程")), dict(keywords("线程，内存，線程"))
    assert shared["线程"] == pytest.approx(alone["线程"] * 2 / 3)


def test_textrank_by_hand():
    # a is linked to b and to c, which are too far apart. So a = 1 + 0.85(b + c), b = 1 + 0.85a/2.
    ranks = textrank([1, -1, -1, 0, -1, -1, 2], [1, 1, 1], 5)
    assert ranks == pytest.approx([1, 1.425 / 2.7, 1.425 / 2.7], abs=0.005)


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("smoothing", ["kneser-ney", "dirichlet", "laplace"])
def test_keyword_weights_follow_the_model(sentences, method, smoothing):
    for common, rare in [("公园", "医院"), ("医院", "公园")]:
        extra = [[*words[:2], common, *words[2:]] for words in sentences] * 3
        segmenter = Segmenter(train(sentences + extra, smoothing=smoothing))
        assert keywords("公园，医院", 1, method, segmenter=segmenter)[0].word == rare


def test_the_keywords_command(cli, tmp_path):
    (tmp_path / "a.csv").write_text("id,text\n1,线程和线程的内存\n2,电影导演和电影\n", "gbk")
    (tmp_path / "stop.txt").write_text("线程\n", "utf-8")
    assert cli("keywords", "-k1", stdin=ESSAY.encode()) == f"线程\t{keywords(ESSAY)[0][1]:.4f}\n"
    printed = cli("keywords", "a.csv", "--column=text", "--each", "-k1", "--stop-words=stop.txt")
    assert [line.split()[:2] for line in printed.splitlines()] == [["1", "内存"], ["2", "电影"]]
    assert "--column: 'id', 'text'" in cli("keywords", "a.csv", status=1)


@given(st.lists(st.integers(0, 3), max_size=60), st.integers(2, 3))
def test_repeats_are_counted_as_by_brute_force(inner, least):
    text = (0, *inner, 0)
    symbols = np.array(text, np.int32)
    for repeats in find_repeats(symbols, 4, least):
        length = repeats.length
        after = {}
        for start in range(len(text) - length):
            after.setdefault(text[start : start + length], []).append(text[start + length])
        wanted = {s: n for s, n in after.items() if all(s) and len(n) >= least}
        entropies = repeats.entropy(symbols[repeats.starts + length])
        assert len(repeats.counts) == len(wanted)
        for first, count, entropy in zip(repeats.firsts, repeats.counts, entropies, strict=True):
            times = Counter(wanted[text[first : first + length]])
            assert count == times.total()
            alike = {symbol: n if symbol else math.sqrt(n) for symbol, n in times.items()}
            surprises = (n * math.log(count / alike[symbol]) for symbol, n in times.items())
            assert entropy == pytest.approx(sum(surprises) / count)
