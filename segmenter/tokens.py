"""The types that users get back."""

from collections.abc import Iterable
from enum import StrEnum
from itertools import accumulate, pairwise
from typing import NamedTuple


class Kind(StrEnum):
    """What a token is. Each member is also its lower-case name, as a string."""

    USER = "user"  # A user word, a forced word or a pattern's match.
    WORD = "word"  # A word with Han characters that the model knows.
    NEW = "new"  # One that it does not.
    URL = "url"
    EMAIL = "email"
    LATIN = "latin"  # A word in any alphabet.
    NUMBER = "number"
    EMOJI = "emoji"
    SYMBOL = "symbol"
    PUNCTUATION = "punctuation"
    SPACE = "space"

    def __repr__(self) -> str:
        return repr(self.value)


class Token(NamedTuple):
    """`text[start:end] == word`."""

    word: str
    start: int
    end: int
    kind: Kind


class Entity(NamedTuple):
    """A name. `label` is PER for a person, LOC for a place or ORG for an organisation."""

    text: str
    start: int
    end: int
    label: str


def spans(words: Iterable[str]) -> list[tuple[int, int]]:
    """Each word's start and end in the text that they join to."""
    return list(pairwise(accumulate(map(len, words), initial=0)))
