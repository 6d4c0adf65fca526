"""Word lists: one word a line, dictionaries with counts and tags, or tables."""

import math
import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.cells import plain_number
from segmenter.files.documents import Form, form_of, open_table
from segmenter.files.entries import (
    CHINESE_THEN_COUNT,
    NAME_TAGS,
    TAGS,
    Entry,
    Line,
    is_slashed,
    parse_line,
    parse_slashed,
)
from segmenter.files.headers import Row, Table, normal
from segmenter.files.text import WORKBOOKS, TextFile

FORMATS = ("plain", "jieba", "lac", "rime", "table")
# fmt: off
WORD_HEADERS = [
    "word", "words", "term", "terms", "keyword", "keywords", "phrase", "token",
    "词", "词语", "词汇", "词条", "单词", "关键词", "术语",
    "詞", "詞語", "詞彙", "詞條", "單詞", "關鍵詞", "術語",
]
# These head the words only where none of those above does.
NAME_HEADERS = ["name", "名称", "名稱"]
COUNT_HEADERS = [
    "count", "counts", "freq", "frequency",
    "词频", "频率", "频次", "次数", "詞頻", "頻率", "頻次", "次數",
]
# fmt: on
TAG_HEADERS = ["tag", "pos", "flag", "词性", "詞性"]
CATEGORY_HEADERS = ["category", "class", "label", "类别", "分类", "类型", "類別", "分類", "類型"]
COUNT = re.compile(r"\d+(?:\.\d*)?(?:[eE][-+]?\d{1,2})?")
# Where this share of the lines have a count or a tag, the rest are read in the same way.
NEARLY_ALL = 0.9
RIME_START = re.compile(r"#\s*Rime\b", re.IGNORECASE)


def read_words(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> list[str]:
    """The words of a list. `format` is one of `FORMATS`; None tells it from the file."""
    return [word for word, count, _ in read_entries(TextFile(path, encoding), format) if count != 0]


def read_stop_words(file: TextFile) -> list[str]:
    """Each line of a text is one, since such lists hold lone quotes and commas."""
    is_text = form_of(file, has_column=False) is Form.TEXT
    return list(read_tagged_words(file, "plain" if is_text else None))


def read_tagged_words(file: TextFile, format: str | None = None) -> dict[str, str | None]:
    return {word: tag for word, count, tag in read_entries(file, format) if count != 0}


def read_categories(file: TextFile) -> list[tuple[str, str]]:
    """Each word with its category, from a table, or from lines that end in a space and one."""
    lines = [] if file.suffix in WORKBOOKS else file.peek(lambda _: False)
    if form_of(file, has_column=False) is Form.TEXT and not any("\t" in line for line in lines):
        pairs = [tuple(line.strip().rsplit(None, 1)) for line in lines if line.strip()]
        pairs = pairs[1:] if pairs and normal(pairs[0][0]) in WORD_HEADERS else pairs
    else:
        pairs = [
            (word, *filter(None, [tag])) for word, _, tag in _table_entries(file, categories=True)
        ]
    if not pairs:
        raise InputError(f"{file} has no words. It needs a column of them, and one of categories.")
    if lone := next((pair[0] for pair in pairs if len(pair) < 2), None):
        raise InputError(f"{file} gives {lone[:30]!r} no category. Put one in a second column.")
    return [(word, category) for word, category in pairs]


def read_counts(file: TextFile, format: str | None) -> Iterator[tuple[str, float]]:
    """Each word with its count, which is one where the list gives none."""
    for word, count, _ in read_entries(file, format):
        if count is not None and math.isnan(count):
            raise InputError(f"{file}: the count of {word[:30]!r} is no number. Mend or clear it.")
        yield word, 1 if count is None else count


def read_entries(file: TextFile, format: str | None) -> list[Entry]:
    if format not in (None, *FORMATS):
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    form = form_of(file, has_column=False)
    if form is Form.JSON and not format:
        raise InputError(f"{file} is JSON, not a word list. Put one word on each line of a .txt.")
    if form is Form.WORKBOOK or (form is Form.TABLE and not format):
        return list(_table_entries(file))
    lines = enumerate(map(str.strip, file.peek(lambda _: False)), 1)
    texts = {number: text for number, text in lines if text}
    match format or _format_shown(file, texts):
        case "plain":
            return list(map(Entry, texts.values()))
        case "jieba":
            return [parse_line(text).entry for text in texts.values()]
        case "lac":
            return [entry for text in texts.values() for entry in parse_slashed(text)]
        case "rime":
            return list(_rime_entries(list(texts.values())))
        case "table":
            return list(_table_entries(file))
    return list(_line_entries(file, {n: parse_line(text) for n, text in texts.items()}))


def _format_shown(file: TextFile, texts: dict[int, str]) -> str | None:
    """None for a plain list or jieba's format, which `_line_entries` tells apart."""
    lines = list(texts.values())
    if lines and (RIME_START.match(lines[0]) or ("..." in lines and "---" in lines)):
        return "rime"
    if 2 * sum("\t" in line for line in lines) > len(lines):
        if all(CHINESE_THEN_COUNT.search(line.partition("\t")[0]) for line in lines):
            raise _two_readings(file, min(texts), lines[0].partition("\t")[0], "table or jieba")
        return "table"
    slashed = [number for number, text in texts.items() if is_slashed(text)]
    if 2 * len(slashed) > len(lines):
        return "lac"
    if slashed:
        raise _two_readings(file, slashed[0], texts[slashed[0]], "plain or lac")
    return None


def _two_readings(file: TextFile, line: int, text: str, formats: str) -> InputError:
    return file.error(
        line,
        f"{text[:60]!r} may be one word, or a word with a count or a tag. Say which with "
        f"--words-format {formats} (in Python, read_words(path, format=...)).",
    )


def _rime_entries(lines: list[str]) -> Iterator[Entry]:
    """After a header in YAML come a text, its code and its weight, by default in that order."""
    for line in lines[lines.index("...") + 1 if "..." in lines else 0 :]:
        if not line.startswith("#"):
            cells = line.split("\t")
            word = next((cell for cell in cells if not cell.isascii()), cells[0])
            weights = (float(cell) for cell in cells if cell.isdecimal() and cell != word)
            yield Entry(word, next(weights, None) or None)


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
            raise _two_readings(file, number, line.text, "plain or jieba")


def _table_entries(file: TextFile, *, categories: bool = False) -> Iterator[Entry]:
    """With `categories`, those take the place of the tags."""
    table = open_table(file, WORD_HEADERS + NAME_HEADERS + COUNT_HEADERS)
    titles, rows = _titles_and_rows(table)
    places = range(max(table.width, len(titles)))
    numeric = [_mostly(rows, place, _is_count) for place in places]
    chinese = [place for place in places if _mostly(rows, place, lambda c: not c.isascii())]
    others = (place for place in places if not numeric[place])
    column = next(chain(_word_column(file, titles, chinese), chinese, others), 0)
    counted, tagged = _titled(titles, COUNT_HEADERS), _titled(titles, TAG_HEADERS)
    if not titles:
        counted = next((place for place in places[column + 1 :] if numeric[place]), None)
        is_tag = (TAGS | NAME_TAGS).__contains__
        tagged = next((p for p in places[column + 1 :] if _mostly(rows, p, is_tag)), None)
        rows = _below_unknown_header(rows, counted)
    if categories:
        tagged = _category_column(file, titles, {p: numeric[p] for p in places if p != column})
    for row in rows:
        if (
            len(row.values) == 1 < table.width
            and (line := parse_line(row.cell(0).strip())).is_clear
        ):
            yield line.entry  # It has spaces in place of tabs.
        elif word := row.cell(column).strip():
            cell, tag = ("" if at is None else row.cell(at).strip() for at in (counted, tagged))
            count = float(plain_number(cell)) if _is_count(cell) else math.nan if cell else None
            yield Entry(word, count or None, tag or None)


def _word_column(file: TextFile, titles: list[str], chinese: list[int]) -> list[int]:
    """The place of the one titled as words, if any is. Of several, it is the Chinese one."""
    for names in (WORD_HEADERS, NAME_HEADERS):
        titled = [place for place, title in enumerate(titles) if title in names]
        if len(chosen := [place for place in titled if place in chinese] or titled) > 1:
            shown = " and ".join(repr(titles[place]) for place in chosen)
            raise InputError(f"{file} has words under both {shown}. Rename the one not meant.")
        if chosen:
            return chosen
    return []


def _category_column(file: TextFile, titles: list[str], is_numeric: dict[int, bool]) -> int | None:
    """The one with such a title, or else the only other one that holds text, or the only other."""
    titled = _titled(titles, CATEGORY_HEADERS)
    others = [place for place in is_numeric if not is_numeric[place]] or list(is_numeric)
    if titled is None and len(others) > 1:
        raise InputError(
            f"{file} has several columns. Give that of the categories the title category."
        )
    return next(iter(others), None) if titled is None else titled


def _titles_and_rows(table: Table) -> tuple[list[str], list[Row]]:
    """A list may hold a word such as 名称. That is a header only if no entry stands above it."""
    header, rows = table.header, list(table.rows)
    if not header:
        return [], [row for row in rows if not row.is_blank]
    is_first = all(row.filled < header.filled for row in table.titles) or (
        table.titles[-1].is_blank and (header.filled > 1 or sum(r.filled for r in table.titles) < 2)
    )
    if _has_several_titles(header) or (is_first and not any(map(_is_count, header.values))):
        if rows and _has_several_titles(rows[0]):
            header = rows.pop(0)  # The header has two rows.
        return list(map(normal, header.values)), [row for row in rows if not row.is_blank]
    return [], [row for row in [*table.titles, header, *rows] if not row.is_blank]


def _has_several_titles(row: Row) -> bool:
    return len(set(map(normal, row.values)) & {*WORD_HEADERS, *NAME_HEADERS, *COUNT_HEADERS}) > 1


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
