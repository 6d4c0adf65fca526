"""Reads a base model's statistics back out of its tables, for a new model to build on."""

from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Integers, Reals, look_up
from segmenter.counting.counts import Ngrams
from segmenter.errors import ModelError
from segmenter.model import Model, layout
from segmenter.model.levels import Level, read_levels
from segmenter.model.sections import VERSIONS, Section


def other_sections(base: Model) -> dict[str, Section]:
    """All but the words. They look words up by their codes, which a new model keeps."""
    if unknown := base.sections.keys() - VERSIONS.keys():
        raise ModelError(
            f"{base.name} has the section {min(unknown)!r}, which this release does not know, "
            "and so cannot carry over. Upgrade the package."
        )
    return {name: section for name, section in base.sections.items() if name != "words"}


def characters(base: Model) -> str:
    return bytes(base.arrays["alphabet"]).decode("utf-32-le", "surrogatepass")


def back_off_to(
    base: Model, fitting: list[bool], ids: Integers, kept: list[Ngrams]
) -> list[Ngrams]:
    """After each history, the base's n-grams share what the new counts leave over.

    `fitting` marks the words of the base's vocabulary that stay, and `ids` are their new ids.
    """
    stays = np.array([True] * layout.FIRST_WORD + fitting)
    new_ids = np.zeros(len(stays), np.int64)
    new_ids[stays] = np.concatenate([np.arange(layout.FIRST_WORD), ids])
    inherited = [
        level.where(stays[level.words].sum(axis=1) == level.length).renumbered(new_ids)
        for level in kept_by(base)
    ]
    return [*map(_blend, kept, inherited), *kept[base.order :]]


def _blend(new: Ngrams, old: Ngrams) -> Ngrams:
    places, found = look_up(new.histories, old.histories)
    taken = np.append(new.by_history(new.values), 0)[np.where(found, places, -1)]
    # Where two old words are now one, their history could keep more than all.
    total = np.maximum(old.by_history(old.values), 1)
    return new + old.having(old.values * (1 - taken) / total)


def kept_by(base: Model) -> list[Ngrams]:
    """The inverse of packing: each probability, less what came from the shorter history."""
    levels = read_levels(base.arrays, base.name)
    unigrams = Ngrams.of(levels[0].words, levels[0].probabilities / levels[0].probabilities.sum())
    kept = [unigrams.where(unigrams.keys != layout.UNKNOWN_WORD)]
    for shorter, level in pairwise(levels):
        leftover = shorter.backoffs[level.histories]
        own = np.maximum(level.probabilities - leftover * _lower(levels, level.words), 1e-12)
        # Costs are rounded, so scale each history's share to agree with its back-off weight.
        own *= (1 - leftover) / np.bincount(level.histories, own)[level.histories]
        kept.append(Ngrams.of(level.words, own))
    return kept


def _lower(levels: list[Level], words: NDArray[np.int64]) -> Reals:
    """P(last word | the history without its first word)."""
    unigram = levels[0].probabilities[words[:, -1]]
    if words.shape[1] == 2:
        return unigram
    bigrams = Ngrams.of(levels[1].words, levels[1].probabilities)
    places, found = look_up(bigrams.keys, Ngrams.keys_of(words[:, 1:]))
    return np.where(found, bigrams.values[places], levels[0].backoffs[words[:, 1]] * unigram)
