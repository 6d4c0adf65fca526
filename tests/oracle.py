"""The model's definition in plain Python, for Han text. It shares no decoder code."""

import math
import random
from functools import cache
from itertools import accumulate, pairwise, product

import numpy as np

from segmenter import train
from segmenter.model import layout
from segmenter.model.levels import from_costs, read_levels
from segmenter.training.weighing import PAIR

SEEN = "甲乙丙丁戊"
ALPHABET = SEEN + "己"
SMOOTHINGS = ["kneser-ney", "dirichlet", "laplace"]


@cache
def toy_model(order, smoothing="kneser-ney", min_count=1):
    """So few characters make every text ambiguous."""
    rng = random.Random(0)
    words = ["".join(rng.choices(SEEN, k=rng.choice([1, 2, 2, 3, 4]))) for _ in range(40)]
    weights = [1 / rank**1.5 for rank in range(1, len(words) + 1)]
    corpus = [rng.choices(words, weights, k=rng.randint(2, 7)) for _ in range(150)]
    return train(corpus, order, smoothing, min_count=min_count)


def every_segmentation(text):
    for cuts in product([False, True], repeat=len(text) - 1):
        offsets = [0, *(gap for gap, cut in enumerate(cuts, 1) if cut), len(text)]
        yield [text[start:end] for start, end in pairwise(offsets)]


def spans(words):
    return list(pairwise(accumulate(map(len, words), initial=0)))


@cache
class Oracle:
    def __init__(self, model):
        self.model = model
        self.ids = {word: index for index, word in enumerate(model.vocabulary)}
        self.ngrams = {
            tuple(words): (probability, backoff)
            for level in read_levels(model.arrays, model.name)
            for words, probability, backoff in zip(
                level.words.tolist(), level.probabilities, level.backoffs, strict=True
            )
        }
        alphabet = model.arrays["alphabet"]
        self.codes = {
            chr(point): code for code, point in enumerate(alphabet, layout.FIRST_CHARACTER)
        }
        self.pairs = {
            int(p["key"]): p["weights"] for p in np.frombuffer(model.arrays["pairs"], PAIR)
        }
        self._votes = cache(self._count_votes)

    def probability(self, word, history):
        history = tuple(history[1 - self.model.order :])
        if (*history, word) in self.ngrams:
            return self.ngrams[*history, word][0]
        return self.ngrams.get(history, (0, 1))[1] * self.probability(word, history[1:])

    def log_probability(self, words):
        history, total = [layout.BOUNDARY_WORD], 0
        for word in [*words, "</s>"]:
            index = self.ids.get(word, layout.UNKNOWN_WORD)
            total += math.log(self.probability(index, history))
            total += math.log(self.spelling(word)) if word not in self.ids else 0
            history.append(index)
        return total

    def spelling(self, word):
        places = from_costs(self.model.arrays["spelling_costs"]).reshape(-1, layout.PLACES)
        inner = [layout.BEGIN, *[layout.MIDDLE] * (len(word) - 2), layout.END]
        chosen = places[self._encode(word), inner if len(word) > 1 else [layout.ALONE]]
        return from_costs(self.model.arrays["length_costs"])[len(word) - 1] * chosen.prod()

    def evidence(self, words):
        """Unweighted, in nats, without the penalty for unknown words."""
        votes = self._votes("".join(words))
        return sum(
            votes[end, 0] + votes[end, 1] * (end - start == 1) for start, end in spans(words)
        )

    def score(self, words, weight):
        penalty = self.model.unknown_penalty * sum(word not in self.ids for word in words)
        return self.log_probability(words) + weight * (self.evidence(words) - penalty)

    def candidates(self, text, weight):
        """The segmentations that go against no gap whose margin is outside the beam."""
        every = [
            ({end for _, end in spans(w)}, self.evidence(w), w) for w in every_segmentation(text)
        ]
        beam = round(self.model.beam / weight * layout.WEIGHT_SCALE) / layout.WEIGHT_SCALE
        allowed = every
        for gap in range(1, len(text)):
            margin = max(e for cuts, e, _ in every if gap in cuts) - max(
                e for cuts, e, _ in every if gap not in cuts
            )
            if abs(margin) >= beam:
                allowed = [path for path in allowed if (gap in path[0]) == (margin > 0)]
        return [words for _, _, words in allowed]

    def _encode(self, text):
        return [self.codes.get(character, layout.UNSEEN_HAN) for character in text]

    def _count_votes(self, text):
        """For each gap: the score of cutting there, and of the unit before it standing alone."""
        arrays = self.model.arrays
        by_code, by_shape = (
            np.frombuffer(arrays[name], np.int8).reshape(-1, layout.LANES).astype(int)
            for name in ("code_weights", "shape_weights")
        )
        codes = [layout.BOUNDARY, layout.BOUNDARY, *self._encode(text), layout.BOUNDARY]
        votes = np.zeros((len(text) + 4, 2))
        for unit in range(len(text) + 1):
            before, previous, code = three = codes[unit : unit + 3]
            shape = np.ravel_multi_index([arrays["shapes"][c] for c in three], [layout.SHAPES] * 3)
            weights = (
                by_code[code] + by_shape[4 * shape + 2 * (code == before) + (code == previous)]
            )
            weights = weights + self.pairs.get(previous << layout.CODE_BITS | code, 0)
            votes[unit : unit + 4] += weights.reshape(4, 2)
        votes = votes[1:] / layout.WEIGHT_SCALE
        votes[len(text), 0] = 0  # Every path cuts at the end.
        return votes
