"""Texts and dictionaries, in the forms in which jieba takes them."""

import math
import os
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import compress
from operator import not_
from typing import Any

from segmenter.files import StrPath, charsets
from segmenter.files.entries import Entry, is_slashed, parse_line, parse_slashed
from segmenter.files.text import TextFile, split_lines
from segmenter.first_use import cached_property
from segmenter.han import HAN
from segmenter.rules.user_words import LONGEST_WORD

Text = str | bytes

NO_HAN_OR_LONG = re.compile(rf"(?m)^(?:(?:(?!{HAN.pattern}).)+|.{{{LONGEST_WORD + 1},}})$")


def to_text(text: Text) -> str:
    """Bytes are UTF-8, or else GBK, as in jieba."""
    if isinstance(text, str):
        return text
    if not isinstance(text, bytes | bytearray):
        raise TypeError(f"expected str or bytes, not {type(text).__name__}")
    try:
        return text.decode()
    except UnicodeDecodeError:
        return charsets.decode(bytes(text), "gbk")


def read_user_dictionary(source: StrPath | Iterable[Text]) -> Iterator[Entry]:
    """From a path, an open file or a list of lines. `iPhone 15` is also listed as one word."""
    for line in map(parse_line, filter(None, map(str.strip, _lines(source)))):
        if line.has_fields and not line.is_clear:
            yield Entry(line.text)
        yield from parse_slashed(line.text) if is_slashed(line.text) else [line.entry]


class MainDictionary(Mapping[str, Entry]):
    """Kept as columns: an entry for each word would take longer to make than all the rest."""

    def __init__(
        self, counts: dict[str, int], words: list[str], tags: Sequence[str | None]
    ) -> None:
        self.counts, self._words, self._tags = counts, words, tags

    @cached_property
    def _tag_of(self) -> dict[str, str | None]:
        return dict(zip(self._words, self._tags, strict=True))

    def __getitem__(self, word: str) -> Entry:
        return Entry(word, self.counts[word], self._tag_of[word])

    def __iter__(self) -> Iterator[str]:
        return iter(self.counts)

    def __len__(self) -> int:
        return len(self.counts)


def read_main_dictionary(path: StrPath) -> MainDictionary:
    """Its words with Han characters. To a model, the others are only classes of runs."""
    text = "".join(TextFile(path).blocks())
    fields: list[Any] = text.split()
    # jieba's own form, a word, a count and a tag on every line, needs no parsing.
    if len(fields) != 3 * (text.strip().count("\n") + 1) or not "".join(fields[1::3]).isdecimal():
        entries = (parse_line(line.strip()).entry for line in split_lines(text) if line.strip())
        fields = [
            field
            for word, count, tag in entries
            if " " not in word
            for field in (word, 1 if count is None or count < 0 else math.ceil(count), tag)
        ]
    words = fields[::3]
    counts = dict(zip(words, map(int, fields[1::3]), strict=True))
    unwanted = NO_HAN_OR_LONG.findall("\n".join(words))
    for word in [*unwanted, *compress(counts, map(not_, counts.values()))]:
        counts.pop(word, None)
    return MainDictionary(counts, words, fields[2::3])


def read_idf(path: StrPath) -> Iterator[tuple[str, float]]:
    file = TextFile(path)
    for number, line in enumerate(file.lines(), 1):
        if fields := line.rsplit(maxsplit=1):
            try:
                yield fields[0].strip(), float(fields[1])
            except (ValueError, IndexError):
                raise file.error(number, "expected a word, a space and a number.") from None


def _lines(source: StrPath | Iterable[Text]) -> Iterable[str]:
    if isinstance(source, str | os.PathLike):
        os.stat(source)  # Programs catch jieba's FileNotFoundError.
        return TextFile(source).lines()
    content = source.read() if hasattr(source, "read") else "\n".join(map(to_text, source))
    if isinstance(content, bytes):
        content = charsets.decode(content, charsets.detect([content], "The dictionary"))
    return split_lines(content.removeprefix("\ufeff"))
