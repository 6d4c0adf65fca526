"""Counts to probabilities.

Every method is an interpolation: P(w | h) = kept(h, w) + leftover(h) · P(w | shorter h), where
leftover(h) = 1 - Σ kept(h, ·). So a method only has to say what each n-gram keeps, and dropping an
n-gram leaves a distribution that still sums to one. What the unigrams leave is the unknown word's.
"""

from collections.abc import Callable

import numpy as np

from segmenter.counting.arrays import Flags, Reals, look_up
from segmenter.counting.counts import Ngrams
from segmenter.model.layout import BOUNDARY_WORD, UNKNOWN_WORD

# Where too few n-grams are seen once, twice, ... to estimate the discounts.
FALLBACK_DISCOUNTS = (0.5, 1.0, 1.5)
# The weight of the lower order, in observations.
DIRICHLET_PRIOR = 100.0


def kneser_ney(counts: list[Ngrams], lexicon: Ngrams) -> list[Ngrams]:
    """Interpolated, modified Kneser-Ney (Chen and Goodman 1998)."""
    adjusted = [*map(_continuations, counts[:-1], counts[1:]), counts[-1]]
    discounts = [_discounts(level.values) for level in adjusted]
    # Lexicon entries were not sampled, so they say nothing of how many words are still unseen.
    kept = []
    for level, discount in zip(adjusted, discounts, strict=True):
        discounted = level.having(level.values - discount[np.minimum(level.values, 3).astype(int)])
        if level.length == 1:
            level, discounted = level + lexicon, discounted + lexicon
        kept.append(level.having(discounted.values / level.by_history(level.values)))
    return kept


def dirichlet(counts: list[Ngrams], lexicon: Ngrams) -> list[Ngrams]:
    """The maximum a posteriori estimate (c(h, w) + μ·P(w | shorter h)) / (c(h) + μ)."""
    unigrams, *longer = counts
    # The unknown word's prior weight is the Good-Turing one: the number of words seen once.
    seen_once = float(np.count_nonzero(unigrams.values == 1))
    priors = [max(seen_once, 1.0)] + [DIRICHLET_PRIOR] * len(longer)
    return [
        level.having(level.values / (level.by_history(level.values) + prior))
        for level, prior in zip([unigrams + lexicon, *longer], priors, strict=True)
    ]


def laplace(counts: list[Ngrams], lexicon: Ngrams) -> list[Ngrams]:
    """Add-one: (c(h, w) + 1) / (c(h) + V), with the unknown word among the V."""
    unigrams, *longer = counts
    unigrams += lexicon
    size = len(unigrams) + 1
    kept = [unigrams.having(np.full(len(unigrams), 1 / size))]
    for level in longer:
        share = level.values / (level.by_history(level.values) + size)
        # Below the top order, only a sentence's first word has a whole history.
        kept.append(level.having(share * ((level is longer[-1]) | _starts_sentence(level))))
    return kept


def smooth(
    method: str, counts: list[Ngrams], lexicon: Ngrams, rare: Flags, min_count: int
) -> list[Ngrams]:
    """What each n-gram keeps. `rare` marks the words that also stand for the unknown word."""
    unigrams, *longer = METHODS[method](counts, lexicon)
    if method == "kneser-ney":
        counts = _with_unknown_word(counts, rare)
        _, *longer = kneser_ney(counts, lexicon)
    pruned = (
        kept.where(seen.values >= min_count) for kept, seen in zip(longer, counts[1:], strict=True)
    )
    return [unigrams, *pruned]


def _with_unknown_word(counts: list[Ngrams], rare: Flags) -> list[Ngrams]:
    """New words turn up where rare ones did, so each rare word's n-grams count for <unk> too."""
    ids = np.where(rare, UNKNOWN_WORD, np.arange(len(rare)))
    return [
        level + level.where(rare[level.words].sum(axis=1) > 0).renumbered(ids) for level in counts
    ]


METHODS: dict[str, Callable[[list[Ngrams], Ngrams], list[Ngrams]]] = {
    "kneser-ney": kneser_ney,
    "dirichlet": dirichlet,
    "laplace": laplace,
}


def _starts_sentence(level: Ngrams) -> Flags:
    starts: Flags = (level.word(0) == BOUNDARY_WORD) & (level.length > 1)
    return starts


def _continuations(level: Ngrams, longer: Ngrams) -> Ngrams:
    """Count each n-gram by the distinct words before it. Nothing comes before <s>."""
    suffixes, variety = np.unique(longer.suffixes, return_counts=True)
    places, found = look_up(suffixes, level.keys)
    return level.having(np.where(found, variety[places], level.values))


def _discounts(counts: Reals) -> Reals:
    """What is taken from a count of 0, 1, 2, and 3 or more."""
    seen = np.bincount(np.minimum(counts, 5).astype(int), minlength=6)[1:5]
    if seen.all():
        times = np.arange(1, 4)
        discounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:3]
        if (discounts > 0).all():
            return np.array([0, *discounts])
    return np.array([0, *FALLBACK_DISCOUNTS])
