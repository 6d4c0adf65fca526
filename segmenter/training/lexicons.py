"""Words with counts, from lists, mappings and files."""

import math
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.corpus import LONGEST_WORD
from segmenter.files.text import TextFile
from segmenter.files.word_lists import read_counts

Lexicon = StrPath | Mapping[str, float] | Iterable[StrPath]


def read_lexicon(
    lexicon: Lexicon, encoding: str | None, format: str | None = None
) -> dict[str, float]:
    """Each word's total count, which is one where none is given. A lone string is a path."""
    counts: defaultdict[str, float] = defaultdict(float)
    for entry, times in _entries(lexicon, encoding, format):
        if not (0 <= times < math.inf and len(entry) <= LONGEST_WORD):
            raise InputError(
                f"The lexicon has {entry[:30]!r} with the count {times}. A count must be zero or "
                f"more, and a word at most {LONGEST_WORD:,} characters long."
            )
        # No word of a model holds whitespace.
        for word in entry.split() if times else ():
            counts[word] += times
    return counts


def _entries(
    lexicon: Lexicon, encoding: str | None, format: str | None
) -> Iterator[tuple[str, float]]:
    if isinstance(lexicon, Mapping):
        yield from lexicon.items()
    elif isinstance(lexicon, str | os.PathLike):
        yield from read_counts(TextFile(lexicon, encoding), format)
    else:
        for item in lexicon:
            yield from [(item, 1)] if isinstance(item, str) else _entries(item, encoding, format)
