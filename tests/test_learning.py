"""What training learns. The oracle reads the trained tables, so it cannot see these faults."""

import math
import random
from collections import Counter

import numpy as np
import pytest
from oracle import Oracle, every_segmentation, spans

from segmenter import train
from segmenter.model import layout
from segmenter.training.weighing import Weights

STEMS = [chr(0x4E00 + 7 * number) for number in range(1, 60)]


def suffixed(rng, count):
    """Sentences in which 子 ends a word of two characters, and every other word has one."""
    words = STEMS + [stem + "子" for stem in STEMS]
    return [rng.choices(words, k=4) for _ in range(count)]


def test_the_evidence_alone_cuts_held_out_text():
    rng = random.Random(0)
    oracle = Oracle(train(suffixed(rng, 150)))
    held_out = suffixed(rng, 40)
    best = [max(every_segmentation("".join(words)), key=oracle.evidence) for words in held_out]
    assert sum(map(list.__eq__, best, held_out)) >= 38


def test_modified_kneser_ney_worked_out_by_hand():
    times = {"甲": 1, "乙": 1, "丙": 1, "丁": 2, "戊": 2, "己": 3, "庚": 4}
    oracle = Oracle(train([["的", word] for word, count in times.items() for _ in range(count)]))
    # Pairs seen 1, 2, 3 and 4 times number 6, 4, 2 and 2. So Y = 6 / (6 + 2·4) = 3/7, and the
    # discounts are 1 - 2Y·4/6, 2 - 3Y·2/4 and 3 - 4Y·2/2.
    discounts = {1: 3 / 7, 2: 19 / 14, 3: 9 / 7, 4: 9 / 7}
    leftover = sum(discounts[count] for count in times.values()) / 14
    for word, count in times.items():
        alone = oracle.probability(oracle.ids[word], [])
        found = oracle.probability(oracle.ids[word], [oracle.ids["的"]])
        assert found == pytest.approx((count - discounts[count]) / 14 + leftover * alone, rel=2e-3)


def test_unknown_words_are_expected_where_rare_ones_stood():
    corpus = [["叫", stem + "明"] for stem in STEMS] + [["吃", stem] for stem in STEMS]
    oracle = Oracle(train(corpus))
    call, eat = (oracle.probability(layout.UNKNOWN_WORD, [oracle.ids[word]]) for word in "叫吃")
    assert call > 0.5
    assert call > eat + 0.2


def test_a_characters_place_in_a_word_matters_to_its_spelling():
    stems = [chr(0x4E00 + number) for number in range(1500)]
    oracle = Oracle(train([[stem + "子", "的"] for stem in stems]))
    assert oracle.spelling("丁子") > 2 * oracle.spelling("子丁")


def test_a_pair_seen_n_times_drops_out_once_in_n_plus_one(monkeypatch):
    asked = []
    descent = Weights.descent
    monkeypatch.setattr(
        Weights,
        "descent",
        lambda self, pair_dropout: asked.append(pair_dropout) or descent(self, pair_dropout),
    )
    train([["甲", "乙"]] * 3 + [["丙", "丁"]])
    assert Counter(asked[0].tolist()) == {1 / 4: 3, 1 / 2: 3}


CODES = np.array([20, 21, 22, 23, 24], np.uint16)
CUTS = np.array([1, 0, 1, 1, 0], np.uint8)


def step(weights, dropout):
    descent = weights.descent(np.full(len(weights.pair_keys), dropout))
    ones = np.ones((layout.FEATURES, layout.LANES), np.float32)
    return lambda: descent.run(CODES, CUTS, np.array([0]), np.array([len(CODES)]), ones * 1e-3)


def blank_weights():
    return Weights(np.zeros(30, np.uint8), np.array([21 << layout.CODE_BITS | 22], np.uint32))


@pytest.mark.parametrize("dropout", [0, 0.25, 1])
def test_a_dropped_pair_learns_nothing_from_that_sentence(dropout):
    weights = blank_weights()
    run, changes = step(weights, dropout), 0
    for _ in range(400):
        before = weights.values[weights.pair_rows].copy()
        run()
        changes += (weights.values[weights.pair_rows] != before).any()
    assert changes == pytest.approx(400 * (1 - dropout), abs=30)


def log_likelihood(by_code):
    votes = np.zeros((len(CODES) + 5, 2))
    for unit, code in enumerate([*CODES, layout.BOUNDARY]):
        votes[unit : unit + 4] += by_code[code].reshape(4, 2)

    def score(words):
        return sum(
            votes[end + 1, 0] + votes[end + 1, 1] * (end == start + 1)
            for start, end in spans(words)
        )

    every = map(score, every_segmentation("abcde"))
    return score(["ab", "c", "de"]) - math.log(sum(map(math.exp, every)))


def test_a_step_follows_the_gradient_of_the_likelihood():
    weights = blank_weights()
    start = np.random.RandomState(0).normal(size=(30, layout.LANES)).astype(np.float32) / 2
    weights.values[:30] = start
    step(weights, 1)()
    for code in CODES:
        for lane in range(layout.LANES):
            nudge = np.zeros(start.shape)
            nudge[code, lane] = 1e-4
            gradient = (log_likelihood(start + nudge) - log_likelihood(start - nudge)) / 2e-4
            change = (weights.values[code, lane] - start[code, lane]) / 1e-3
            assert change == pytest.approx(gradient / math.sqrt(1 + gradient**2), abs=2e-3)
