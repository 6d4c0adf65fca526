"""Search mode: the real words inside long ones."""

import math
from functools import lru_cache
from itertools import accumulate

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.dictionary import unigram_cost
from segmenter.decoding.matching import BLOCKED, FORCED, PREFERRED
from segmenter.decoding.scan import split_units
from segmenter.decoding.tokens import kind_of
from segmenter.model import Model
from segmenter.model.layout import COST_SCALE, LONGEST_UNKNOWN
from segmenter.tokens import Kind, Token

# A part is real if it lies on a way of cutting the word that is within this much of the best way.
TOLERANCE = 3 * COST_SCALE
# Nor is it much rarer than the word itself, as 书馆 is beside 图书馆.
RARER = 2 * COST_SCALE
# For a unit that is no word by itself.
STRAY_COST = 18 * COST_SCALE
CACHED_WORDS = 1 << 16


class PartFinder:
    """Cuts a word again, with the word itself forbidden, and then cuts its parts likewise.

    So 中华人民共和国 gives 人民 and 共和国, but not 华人, which leaves 中 and 民 stranded.
    """

    def __init__(self, model: Model, decoder: Decoder) -> None:
        self._tables = model.tables
        self._rule = decoder.rule
        self.parts = lru_cache(CACHED_WORDS)(self._find_parts)
        self.known_pieces = lru_cache(CACHED_WORDS)(self._find_known_pieces)

    def _find_parts(self, word: str) -> tuple[Token, ...]:
        """With offsets within the word, by start and then by end."""
        parts = set()
        for start, end in _near_best(self._spans(word), len(word), TOLERANCE):
            part = word[start:end]
            if len(part) > 1 and (kind := self._kind(part)):
                parts.add(Token(part, start, end, kind))
                parts.update(
                    Token(p.word, start + p.start, start + p.end, p.kind) for p in self.parts(part)
                )
        return tuple(sorted(parts, key=lambda part: (part.start, part.end)))

    def _find_known_pieces(self, word: str) -> tuple[str, ...]:
        """A new word cut into known words and single units. Any other word stays whole."""
        if self._kind(word) is not Kind.NEW:
            return (word,)
        ends = dict(_near_best(self._spans(word), len(word), 0))
        pieces, start = [], 0
        while start < len(word):
            end = ends.get(start, len(word))
            pieces.append(word[start:end])
            start = end
        return tuple(pieces)

    def _spans(self, word: str) -> dict[tuple[int, int], int]:
        """The cost of each stretch that could be a part."""
        units = split_units(self._tables, word)
        offsets = list(accumulate(map(len, units), initial=0))
        rarest = (unigram_cost(self._tables, word) or math.inf) + RARER
        return {
            (start, end): cost
            for first, start in enumerate(offsets)
            for end in offsets[first + 1 : first + 1 + LONGEST_UNKNOWN]
            if end - start < len(word)
            and (cost := self._cost(word[start:end], end == offsets[first + 1], rarest)) is not None
        }

    def _cost(self, part: str, is_unit: bool, rarest: float) -> int | None:
        rule = self._rule(part)
        if rule in (PREFERRED, FORCED) and len(part) > 1:
            return 0
        cost = None if rule == BLOCKED else unigram_cost(self._tables, part)
        if is_unit:
            return STRAY_COST if cost is None else cost
        return cost if cost is not None and cost <= rarest else None

    def _kind(self, part: str) -> Kind | None:
        """None for what is no use in an index: punctuation and spaces."""
        if self._rule(part) in (PREFERRED, FORCED):
            return Kind.USER
        return kind_of(self._tables, part) if any(map(str.isalnum, part)) else None


def _near_best(
    spans: dict[tuple[int, int], int], length: int, tolerance: int
) -> list[tuple[int, int]]:
    """The spans on any path from 0 to `length` that is nearly the cheapest. They are in order."""
    before, after = [0, *[math.inf] * length], [*[math.inf] * length, 0]
    for (start, end), cost in spans.items():
        before[end] = min(before[end], before[start] + cost)
    for (start, end), cost in reversed(spans.items()):
        after[start] = min(after[start], cost + after[end])
    limit = before[length] + tolerance
    return [
        (start, end)
        for (start, end), cost in spans.items()
        if before[start] + cost + after[end] <= limit
    ]
