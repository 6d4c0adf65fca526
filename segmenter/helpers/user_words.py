"""Turns the user's words and patterns into the decoder's table of them."""

import os
import re
from array import array
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from segmenter.decoding import matching
from segmenter.errors import InputError
from segmenter.model import Model

Words = os.PathLike[str] | Iterable[str | os.PathLike[str]]
Pattern = str | re.Pattern[str]

LONGEST_WORD = 256
MOST_CHARACTERS = 0xFFFF


class Rules(NamedTuple):
    """The user's words and compiled patterns. Of the first three, the later list rules."""

    user_words: tuple[str, ...]
    blocked_words: tuple[str, ...]
    forced_words: tuple[str, ...]
    patterns: tuple[Any, ...]

    @classmethod
    def of(
        cls,
        user_words: Words,
        forced_words: Words,
        blocked_words: Words,
        patterns: Iterable[Pattern],
    ) -> "Rules":
        if isinstance(patterns, str | bytes):
            raise TypeError("patterns takes a list of regular expressions")
        return cls(
            collect_words(user_words, "user_words"),
            collect_words(blocked_words, "blocked_words"),
            collect_words(forced_words, "forced_words"),
            tuple(map(_compile, patterns)),
        )

    def table(self, model: Model) -> matching.UserWords | None:
        if not any(self):
            return None
        lists = {
            matching.PREFERRED: self.user_words,
            matching.BLOCKED: self.blocked_words,
            matching.FORCED: self.forced_words,
        }
        notes = {word: (rule, 0, 0) for rule, words in lists.items() for word in words}
        return word_table(model, notes, self._find_spans if self.patterns else None)

    def _find_spans(self, text: str) -> Sequence[int]:
        # A start and an end share one number, which sorts as the pair would in far less memory.
        matches = (match for pattern in self.patterns for match in pattern.finditer(text))
        spans = array("q", (m.start() << 32 | m.end() for m in matches if m[0]))
        return spans if len(self.patterns) == 1 else sorted(spans)


def word_table(
    model: Model,
    notes: dict[str, tuple[int, int, int]],
    find_spans: Callable[[str], Sequence[int]] | None = None,
) -> matching.UserWords:
    """`notes` has each word's rule, cost and tag."""
    symbol_of = _symbols(model, "".join(notes))
    symbols = array("H", [0]) * (max(symbol_of, default=0) + 2)
    for character, symbol in symbol_of.items():
        symbols[character] = symbol
    return matching.UserWords(model.tables, notes, symbols, find_spans)


def collect_words(words: Words, name: str) -> tuple[str, ...]:
    """The words of a list, of a file, or of a list that holds both."""
    if isinstance(words, str | bytes):
        raise TypeError(f"{name} takes a list of words, or a pathlib.Path to a file of them")
    collected = []
    for item in [words] if isinstance(words, os.PathLike) else words:
        if isinstance(item, str):
            collected.append(item.strip())
        elif isinstance(item, os.PathLike):
            from segmenter.files.word_lists import read_words

            collected += read_words(item)
        else:
            raise TypeError(f"{name} holds strings and paths, not {type(item).__name__}")
    if len(longest := max(collected, key=len, default="")) > LONGEST_WORD:
        raise InputError(
            f"{longest[:20]!r}... in {name} has {len(longest):,} characters; the limit is "
            f"{LONGEST_WORD}. Put one word on each line, or use a pattern."
        )
    return tuple(filter(None, collected))


def _compile(pattern: Pattern) -> Any:
    if not isinstance(pattern, str):
        pattern.search("")  # Fails now, not on first use, for what is no pattern over text.
        return pattern
    import regex

    try:
        return regex.compile(pattern)
    except regex.error as error:
        raise InputError(f"The pattern {pattern!r} is not a regular expression: {error}.") from None


def _symbols(model: Model, characters: str) -> dict[int, int]:
    """A number from 1 for each folded character of the words, shared by all its other forms."""
    folded = sorted(set(map(ord, model.fold("".join(set(characters))))))
    if len(folded) > MOST_CHARACTERS:
        raise InputError(f"The words have over {MOST_CHARACTERS:,} distinct characters. Use fewer.")
    return {
        form: symbol
        for symbol, character in enumerate(folded, 1)
        for form in (character, *model.forms.get(character, ()))
    }
