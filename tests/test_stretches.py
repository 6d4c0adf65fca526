"""A long text is decoded in stretches. No result shows where they meet."""

import random

import pytest
from oracle import ALPHABET, toy_model

from segmenter import InputError, Segmenter

LENGTH = 110_000


@pytest.fixture(scope="module")
def text():
    return "".join(random.Random(0).choices(ALPHABET, k=LENGTH))


@pytest.mark.parametrize("evidence", [None, 0])
@pytest.mark.parametrize("order", [2, 3])
def test_the_path_is_as_good_as_that_of_the_whole_lattice(text, order, evidence):
    segmenter = Segmenter(toy_model(order), evidence=evidence)
    words = segmenter(text[:70_000])
    assert "".join(words) == text[:70_000]
    assert segmenter.score(words) == pytest.approx(segmenter.nbest(text[:70_000], 1)[0].score)


def test_forced_words_and_matches_hold_everywhere(text):
    long = text[:250]
    assert set(Segmenter(forced_words=[long])(long * 500)) == {long}
    tokens = Segmenter(patterns=["^.", "<.*?>"]).tokenize(f"{text}<{text}><{text[:9]}>{text}")
    assert [len(token.word) for token in tokens if token.kind == "user"] == [LENGTH + 2, 11]


def test_a_run_of_any_length_is_one_word(bundled):
    assert bundled("好" * LENGTH + "a" * LENGTH + "好")[-2:] == ["a" * LENGTH, "好"]


def test_every_word_and_posteriors_reach_the_end(bundled):
    sentence, times = "南京市长江大桥。乒乓球拍卖完了。", 5000
    assert bundled.every_word(sentence * times) == bundled.every_word(sentence) * times
    chances = [round(chance, 6) for _, chance in bundled.posteriors(sentence * times)]
    size = len(bundled(sentence))
    assert chances[size:] == chances[size : 2 * size] * (times - 1)


def test_too_long_a_text_to_score_is_refused(bundled):
    with pytest.raises(InputError, match="score takes up to 200,000"):
        bundled.score(["好"] * 200_001)
