"""Turns the user's words and patterns into the decoder's table of them."""

import math
import os
import re
from array import array
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any, NamedTuple

from segmenter.decoding import matching
from segmenter.decoding.scan import visible_offsets
from segmenter.errors import InputError
from segmenter.model import Model

# A mapping gives each word a tag.
Words = os.PathLike[str] | Iterable[str | os.PathLike[str]] | Mapping[str, str | None]
Pattern = str | re.Pattern[str]

LONGEST_WORD = 256
# Counts are out of this many words, as in jieba's dictionary.
COUNTED_WORDS = 60_000_000
MOST_TAGS = 10_000
EMOJI_JOINER = "\u200d"
MOST_CHARACTERS = 0xFFFF


class Rules(NamedTuple):
    """The user's words and compiled patterns. Of the first three, the later list rules."""

    user_words: tuple[str, ...]
    blocked_words: tuple[str, ...]
    forced_words: tuple[str, ...]
    patterns: tuple[Any, ...]
    # Of those words that have them.
    tags: dict[str, str]
    counts: dict[str, float]

    @classmethod
    def of(
        cls,
        user_words: Words,
        forced_words: Words,
        blocked_words: Words,
        patterns: Iterable[Pattern],
        counts: Mapping[str, float] | None,
    ) -> "Rules":
        if isinstance(patterns, str | bytes):
            raise TypeError("patterns takes a list of regular expressions")
        tags: dict[str, str] = {}
        return cls(
            collect_words(user_words, "user_words", tags),
            collect_words(blocked_words, "blocked_words"),
            collect_words(forced_words, "forced_words", tags),
            tuple(map(_compile, patterns)),
            tags,
            {word.strip(): count for word, count in (counts or {}).items()},
        )

    @property
    def arguments(self) -> dict[str, Any]:
        """Those of `Segmenter` that give these rules again."""
        lists = self._asdict()
        for name in ("user_words", "forced_words") if (tags := lists.pop("tags")) else ():
            lists[name] = {word: tags.get(word) for word in lists[name]}
        return lists

    @property
    def distinct_tags(self) -> tuple[str, ...]:
        """The first is number 1."""
        if len(distinct := tuple(dict.fromkeys(self.tags.values()))) > MOST_TAGS:
            raise InputError(f"The words have over {MOST_TAGS:,} distinct tags. Use fewer.")
        return distinct

    def table(self, model: Model) -> matching.UserWords | None:
        if not any(self):
            return None
        lists = {
            matching.PREFERRED: self.user_words,
            matching.BLOCKED: self.blocked_words,
            matching.FORCED: self.forced_words,
        }
        notes = {word: (rule, 0, 0) for rule, words in lists.items() for word in words}
        number_of = {tag: number for number, tag in enumerate(self.distinct_tags, 1)}
        for word in (self.tags.keys() | self.counts.keys()) & notes.keys():
            cost = _cost_of(self.counts[word]) if word in self.counts else 0
            notes[word] = notes[word][0], cost, number_of.get(self.tags.get(word, ""), 0)
        return word_table(model, notes, self._find_spans if self.patterns else None)

    def _find_spans(self, text: str) -> Sequence[int]:
        # A start and an end share one number, which sorts as the pair would in far less memory.
        matches = (match for pattern in self.patterns for match in pattern.finditer(text))
        spans = array("q", (m.start() << 32 | m.end() for m in matches if m[0]))
        return spans if len(self.patterns) == 1 else sorted(spans)


def _cost_of(count: float) -> int:
    if not 0 < count < math.inf:
        raise InputError(f"A user word's count must be above zero, not {count}.")
    return min(max(round(matching.COUNT_SCALE * math.log(COUNTED_WORDS / count)), 1), 255)


def word_table(
    model: Model,
    notes: dict[str, tuple[int, int, int]],
    find_spans: Callable[[str], Sequence[int]] | None = None,
) -> matching.UserWords:
    """`notes` has each word's rule, cost and tag."""
    characters = "".join(set("".join(notes)))
    if len(model.fold(characters)) < len(characters):
        notes = {seen: note for word, note in notes.items() if (seen := _visible(model, word))}
    symbol_of = _symbols(model, characters)
    symbols = array("H", [0]) * (max(symbol_of, default=0) + 2)
    for character, symbol in symbol_of.items():
        symbols[character] = symbol
    return matching.UserWords(model.tables, notes, symbols, find_spans)


def collect_words(words: Words, name: str, tags: dict[str, str] | None = None) -> tuple[str, ...]:
    """The words of a list, a mapping, a file, or a list that holds words and files.

    Their tags are added to `tags`.
    """
    if isinstance(words, str | bytes):
        raise TypeError(f"{name} takes a list of words, or a pathlib.Path to a file of them")
    collected = []
    given = list(words.items()) if isinstance(words, Mapping) else []
    for item in [words] if isinstance(words, os.PathLike) else words:
        if isinstance(item, str):
            collected.append(item.strip())
        elif isinstance(item, os.PathLike):
            from segmenter.files.text import TextFile
            from segmenter.files.word_lists import read_tagged_words

            collected += (listed := read_tagged_words(TextFile(item)))
            given += listed.items()
        else:
            raise TypeError(f"{name} holds strings and paths, not {type(item).__name__}")
    if len(longest := max(collected, key=len, default="")) > LONGEST_WORD:
        raise InputError(
            f"{longest[:20]!r}... in {name} has {len(longest):,} characters; the limit is "
            f"{LONGEST_WORD}. Put one word on each line, or use a pattern."
        )
    if tags is not None:
        # A mapping may also be of counts, which mean nothing here.
        pairs = ((word.strip(), tag.strip()) for word, tag in given if isinstance(tag, str))
        tags.update(pair for pair in pairs if all(pair))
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


def _visible(model: Model, word: str) -> str:
    offsets = visible_offsets(model.tables, word)
    return word if offsets is None else "".join(word[offset] for offset in offsets)


def _symbols(model: Model, characters: str) -> dict[int, int]:
    """A number from 1 for each folded character of the words, shared by all its other forms."""
    folded = sorted(
        {ord(model.fold(c) or c) for c in characters if model.fold(c) or c == EMOJI_JOINER}
    )
    if len(folded) > MOST_CHARACTERS:
        raise InputError(f"The words have over {MOST_CHARACTERS:,} distinct characters. Use fewer.")
    return {
        form: symbol
        for symbol, character in enumerate(folded, 1)
        for form in (character, *model.forms.get(character, ()))
    }
