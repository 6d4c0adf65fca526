"""The word model in ARPA format, which KenLM, SRILM and Kaldi read."""

from collections.abc import Iterator, Sequence

import numpy as np

from segmenter.model.layout import BOUNDARY_WORD, FIRST_WORD
from segmenter.model.levels import Level

NEVER = -99


def arpa_lines(vocabulary: Sequence[str], levels: list[Level]) -> Iterator[str]:
    """Our one boundary word is two in ARPA: <s> as a history, and </s> as what follows one."""
    names = [*vocabulary[:FIRST_WORD], *map(_escaped, vocabulary[FIRST_WORD:])]
    yield "\\data\\\n"
    for length, level in enumerate(levels, 1):
        yield f"ngram {length}={len(level.words) + (length == 1)}\n"
    for length, level in enumerate(levels, 1):
        yield f"\n\\{length}-grams:\n"
        if length == 1:
            yield f"{NEVER}\t<s>\t{np.log10(level.backoffs[BOUNDARY_WORD]):.6f}\n"
        yield from _entries(level, names, has_backoffs=length < len(levels))
    yield "\n\\end\\\n"


def _entries(level: Level, names: list[str], *, has_backoffs: bool) -> Iterator[str]:
    order = np.lexsort(level.words.T[::-1])
    columns = (
        level.words[order],
        np.log10(level.probabilities[order]),
        np.log10(level.backoffs[order]),
    )
    for (*history, word), probability, backoff in zip(*(c.tolist() for c in columns), strict=True):
        words = ["<s>" if before == BOUNDARY_WORD else names[before] for before in history]
        ending = f"\t{backoff:.6f}\n" if has_backoffs and word != BOUNDARY_WORD else "\n"
        yield f"{probability:.6f}\t{' '.join([*words, names[word]])}{ending}"


def _escaped(word: str) -> str:
    """A corpus may hold the format's own markers as words."""
    return "\\" + word if word.lstrip("\\").lower() in ("<s>", "</s>", "<unk>") else word
