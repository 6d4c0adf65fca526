"""The decoder against brute force."""

import math
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import ALPHABET, SMOOTHINGS, Oracle, every_segmentation, spans, toy_model

from segmenter import InputError, Segmenter

texts = st.text(ALPHABET, min_size=1, max_size=8)
user_lists = st.lists(st.text(ALPHABET, min_size=1, max_size=3), max_size=3)
orders = pytest.mark.parametrize("order", [2, 3])


@orders
@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@given(text=texts)
def test_without_evidence_the_path_is_the_argmax_of_the_language_model(order, smoothing, text):
    model = toy_model(order, smoothing)
    segmenter, oracle = Segmenter(model, evidence=0), Oracle(model)
    words = segmenter(text)
    best = max(map(oracle.log_probability, every_segmentation(text)))
    assert oracle.log_probability(words) == pytest.approx(best)
    assert segmenter.score(words) == pytest.approx(best)


@orders
@pytest.mark.parametrize("weight", [0.5, 1.5, 8])
@given(text=texts)
def test_the_path_is_the_best_candidate(order, weight, text):
    model = toy_model(order)
    segmenter, oracle = Segmenter(model, evidence=weight), Oracle(model)
    words, candidates = segmenter(text), oracle.candidates(text, weight)
    assert words in candidates
    best = max(oracle.score(candidate, weight) for candidate in candidates)
    assert oracle.score(words, weight) == pytest.approx(best)
    assert segmenter.score(words) == pytest.approx(best)


@orders
@given(text=st.text(ALPHABET + " ，7", min_size=40, max_size=300), weight=st.sampled_from([1.5, 5]))
def test_skipping_settled_text_loses_nothing(order, text, weight):
    segmenter = Segmenter(toy_model(order), evidence=weight)
    assert segmenter.score(segmenter(text)) == segmenter.nbest(text, 1)[0].score


@orders
@given(
    text=texts,
    weight=st.sampled_from([0, 1.5]),
    user=user_lists,
    forced=user_lists,
    blocked=user_lists,
)
def test_nbest_is_the_top_of_all_segmentations(order, text, weight, user, forced, blocked):
    segmenter = Segmenter(toy_model(order), user, forced[:1], weight, blocked_words=blocked)
    scores = sorted(map(segmenter.score, every_segmentation(text)), reverse=True)
    readings = segmenter.nbest(text, 12)
    assert [score for _, score in readings] == [s for s in scores[:12] if s > -math.inf]
    assert all(segmenter.score(words) == score for words, score in readings)
    assert len({tuple(words) for words, _ in readings}) == len(readings)
    assert segmenter.score(segmenter(text)) == scores[0]


@orders
@given(text=texts, weight=st.sampled_from([0, 1.5]), user=user_lists)
def test_posteriors_are_sums_over_all_segmentations(order, text, weight, user):
    segmenter = Segmenter(toy_model(order), user, evidence=weight)
    masses, total = Counter(), 0
    for words in every_segmentation(text):
        mass = math.exp(segmenter.score(words))
        total += mass
        masses.update(dict.fromkeys(spans(words), mass))
    found = segmenter.posteriors(text)
    assert [token.word for token, _ in found] == segmenter(text)
    for token, probability in found:
        assert probability == pytest.approx(masses[token.start, token.end] / total)


def test_words_that_are_no_path_score_minus_infinity(bundled):
    for words in (["3", ".", "14"], ["你", "", "好"], ["你 好"], ["龘" * 17]):
        assert bundled.score(words) == -math.inf
    with pytest.raises(TypeError):
        bundled.score("你好")


def test_nbest_of_few_readings(bundled):
    assert [words for words, _ in bundled.nbest("", 3)] == [[]]
    assert [words for words, _ in bundled.nbest("世界", 5)] == [["世界"], ["世", "界"]]
    assert bundled.nbest("你好", 0) == []


def test_nbest_is_not_slowed_by_ties(bundled):
    assert len(bundled.nbest("哈" * 3000, 20)) == 20


def test_nbest_refuses_a_book(bundled):
    with pytest.raises(InputError, match="200,000"):
        bundled.nbest("书" * 200_001)
