"""Word lists: one word a line, dictionaries with counts and tags, or tables."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.cells import plain_number
from segmenter.files.documents import Form, form_of, open_table
from segmenter.files.entries import TAGS, Entry, Line, parse_line
from segmenter.files.headers import Row, Table, normal
from segmenter.files.text import TextFile

FORMATS = ("plain", "jieba", "table")
# fmt: off
WORD_HEADERS = [
    "word", "words", "term", "terms", "keyword", "keywords", "phrase", "token", "name",
    "词", "词语", "词汇", "词条", "单词", "关键词", "术语", "名称",
    "詞", "詞語", "詞彙", "詞條", "單詞", "關鍵詞", "術語", "名稱",
]
COUNT_HEADERS = [
    "count", "counts", "freq", "frequency",
    "词频", "频率", "频次", "次数", "詞頻", "頻率", "頻次", "次數",
]
# fmt: on
TAG_HEADERS = ["tag", "pos", "flag", "词性", "詞性"]
COUNT = re.compile(r"\d+(?:\.\d*)?(?:[eE][-+]?\d{1,2})?")
# Where this share of the lines have a count or a tag, the rest are read in the same way.
NEARLY_ALL = 0.9


def read_words(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> list[str]:
    """The words of a list. `format` is "plain", "jieba" or "table"; None tells it from the file."""
    entries = read_entries(path, format=format, encoding=encoding)
    return [entry.word for entry in entries if entry.count != 0]


def read_stop_words(path: StrPath) -> list[str]:
    """Each line of a text is one, since such lists hold lone quotes and commas."""
    is_text = form_of(TextFile(path), has_column=False) is Form.TEXT
    return read_words(path, format="plain" if is_text else None)


def read_tagged_words(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> dict[str, str | None]:
    entries = read_entries(path, format=format, encoding=encoding)
    return {entry.word: entry.tag for entry in entries if entry.count != 0}


def read_counts(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> Iterator[tuple[str, float]]:
    """Each word with its count, which is one where the list gives none."""
    for word, count, _ in read_entries(path, format=format, encoding=encoding):
        if count is not None and math.isnan(count):
            raise InputError(f"{path}: the count of {word[:30]!r} is no number. Mend or clear it.")
        yield word, 1 if count is None else count


def read_entries(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> list[Entry]:
    if format not in (None, *FORMATS):
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    file = TextFile(path, encoding)
    form = form_of(file, has_column=False)
    if form is Form.JSON and not format:
        raise InputError(f"{file} is JSON, not a word list. Put one word on each line of a .txt.")
    if form is Form.WORKBOOK or format == "table" or (form is Form.TABLE and not format):
        return list(_table_entries(file))
    texts = [line.strip() for line in file.peek(lambda _: False)]
    if format == "plain":
        return [Entry(text) for text in texts if text]
    lines = {number: parse_line(text) for number, text in enumerate(texts, 1) if text}
    if format == "jieba":
        return [line.entry for line in lines.values()]
    if 2 * sum(line.is_tabular for line in lines.values()) > len(lines):
        return list(map(_without_clear_fields, _table_entries(file)))
    return list(_line_entries(file, lines))


def _without_clear_fields(entry: Entry) -> Entry:
    """Among lines with tabs, one may have spaces in their place."""
    is_bare = entry.count is None and " " in entry.word
    return line.entry if is_bare and (line := parse_line(entry.word)).is_clear else entry


def _line_entries(file: TextFile, lines: dict[int, Line]) -> Iterator[Entry]:
    """A plain list or a dictionary, by the whole file. A line that it leaves open is an error."""
    with_fields = sum(line.has_fields for line in lines.values())
    is_dictionary = any(line.is_certain for line in lines.values()) or (
        2 * with_fields > len(lines) and any(line.is_clear for line in lines.values())
    )
    is_uniform = is_dictionary and with_fields >= NEARLY_ALL * len(lines)
    for number, line in lines.items():
        if is_uniform:
            yield line.entry if line.has_fields else line.mistyped
        elif is_dictionary and line.is_clear:
            yield line.entry
        elif not line.has_fields or " " not in " ".join(line.text.split()):
            yield Entry(line.text)
        else:
            raise file.error(
                number,
                f"{line.text[:60]!r} may be one word, or {line.entry.word[:60]!r} with a "
                f"{'tag' if line.entry.tag else 'count'}. Say which with --words-format plain or "
                "jieba (in Python, read_words(path, format=...)), or put tabs between the columns.",
            )


def _table_entries(file: TextFile) -> Iterator[Entry]:
    table = open_table(file, WORD_HEADERS + COUNT_HEADERS)
    titles, rows = _titles_and_rows(table)
    places = range(max(table.width, len(titles)))
    numeric = [_mostly(rows, place, _is_count) for place in places]
    column = _titled(titles, WORD_HEADERS)
    if column is None:
        chinese = (place for place in places if _mostly(rows, place, lambda c: not c.isascii()))
        column = next(chain(chinese, (place for place in places if not numeric[place])), 0)
    counted, tagged = _titled(titles, COUNT_HEADERS), _titled(titles, TAG_HEADERS)
    if not titles:
        counted = next((place for place in places[column + 1 :] if numeric[place]), None)
        tagged = next(
            (p for p in places[column + 1 :] if _mostly(rows, p, TAGS.__contains__)), None
        )
        rows = _below_unknown_header(rows, counted)
    for row in rows:
        if word := row.cell(column).strip():
            cell, tag = ("" if at is None else row.cell(at).strip() for at in (counted, tagged))
            count = float(plain_number(cell)) if _is_count(cell) else math.nan if cell else None
            yield Entry(word, count or None, tag or None)


def _titles_and_rows(table: Table) -> tuple[list[str], list[Row]]:
    """A list may hold a word such as 名称. That is a header only if no entry stands above it."""
    header, rows = table.header, list(table.rows)
    if not header:
        return [], [row for row in rows if not row.is_blank]
    is_first = all(row.filled < header.filled for row in table.titles) or (
        table.titles[-1].is_blank and (header.filled > 1 or sum(r.filled for r in table.titles) < 2)
    )
    if is_first and not any(map(_is_count, header.values)):
        if rows and len(set(map(normal, rows[0].values)) & {*WORD_HEADERS, *COUNT_HEADERS}) > 1:
            header = rows.pop(0)  # The header has two rows.
        return list(map(normal, header.values)), [row for row in rows if not row.is_blank]
    return [], [row for row in [*table.titles, header, *rows] if not row.is_blank]


def _below_unknown_header(rows: list[Row], counted: int | None) -> list[Row]:
    """A header has a name, with no digit, above the counts."""
    for place, row in enumerate(rows if counted is not None else ()):
        if cell := row.cell(counted or 0).strip():
            return rows if any(map(str.isdigit, cell)) else rows[place + 1 :]
    return rows


def _titled(titles: list[str], names: Iterable[str]) -> int | None:
    return next((titles.index(name) for name in names if name in titles), None)


def _mostly(rows: list[Row], column: int, test: Callable[[str], bool]) -> bool:
    cells = [cell for row in rows[:200] if (cell := row.cell(column).strip())]
    return 2 * sum(map(test, cells)) >= len(cells) > 0


def _is_count(cell: str) -> bool:
    return cell.isdecimal() or bool(COUNT.fullmatch(plain_number(cell)))
