"""Texts and dictionaries, in the forms in which jieba takes them."""

import os
from collections.abc import Iterable, Iterator

from segmenter.files import StrPath, charsets
from segmenter.files.entries import Entry, is_slashed, parse_line, parse_slashed
from segmenter.files.text import TextFile, split_lines
from segmenter.han import HAN
from segmenter.rules.user_words import LONGEST_WORD

Text = str | bytes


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


def read_main_dictionary(path: StrPath) -> dict[str, Entry]:
    """Its words with Han characters. To a model, the others are only classes of runs."""
    entries = {}
    for text in _lines(path):
        fields = text.split()
        if len(fields) == 3 and fields[1].isdecimal():  # jieba's own form, which is quick to read.
            entry = tuple.__new__(Entry, (fields[0], int(fields[1]), fields[2]))
        elif fields and " " not in (entry := parse_line(text.strip()).entry).word:
            entry = (
                entry if entry.count is not None and entry.count >= 0 else entry._replace(count=1)
            )
        else:
            continue
        if entry[1] and len(entry[0]) <= LONGEST_WORD and HAN.search(entry[0]):
            entries[entry[0]] = entry
    return entries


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
