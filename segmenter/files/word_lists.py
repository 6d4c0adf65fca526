"""Word lists: one word a line, jieba's dictionary format, or CSV and TSV."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain
from pathlib import Path

from segmenter.files import tables
from segmenter.files.compression import content_suffix
from segmenter.files.text import TextFile
from segmenter.model import StrPath

Entry = tuple[str, float]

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
JIEBA_TAGS = {
    "a", "ad", "ag", "an", "b", "bg", "c", "d", "df", "dg", "e", "eng", "f", "g", "h", "i", "j",
    "k", "l", "m", "mg", "mq", "n", "ng", "nr", "nrfg", "nrt", "ns", "nt", "nw", "nz", "o", "p",
    "q", "r", "rg", "rr", "rz", "s", "t", "tg", "u", "ud", "ug", "uj", "ul", "uv", "uz", "v", "vd",
    "vg", "vi", "vn", "vq", "w", "x", "xc", "y", "z", "zg",
}
# fmt: on
JIEBA_LINE = re.compile(r"(.+?)(?:\s+(\d+))?(?:\s+([A-Za-z]+))?")
COUNT = re.compile(r"\d+(?:\.\d*)?(?:[eE][-+]?\d{1,2})?")


def read_words(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> list[str]:
    """The words of a list. `format` is "plain", "jieba" or "table"; None tells it from the file."""
    return [word for word, count in read_entries(path, format=format, encoding=encoding) if count]


def read_entries(
    path: StrPath, *, format: str | None = None, encoding: str | None = None
) -> list[Entry]:
    """Each word with its count, which is one where the list gives none."""
    if format not in (None, *FORMATS):
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    file = TextFile(Path(path), encoding)
    lines = list(file.lines())
    stripped = list(map(str.strip, lines))
    if format is None:
        is_table = content_suffix(file.path) in tables.SUFFIXES or any("\t" in s for s in stripped)
        format = "table" if is_table else _plain_or_jieba(file, stripped)
    if format == "table":
        return list(_table_entries(tables.Table(file, WORD_HEADERS + COUNT_HEADERS, lines)))
    if format == "plain":
        return [(line, 1) for line in stripped if line]
    return list(jieba_entries(stripped))


def jieba_entries(lines: Iterable[str], *, both_readings: bool = False) -> Iterator[Entry]:
    """With `both_readings`, a line such as `iPhone 15` is also listed as one word."""
    for match in filter(None, map(JIEBA_LINE.fullmatch, map(str.strip, lines))):
        word, count, tag = match.groups()
        if both_readings and "\t" not in match[0] and not _is_clearly_jieba(word, count, tag):
            yield match[0], 1
            if tag and tag not in JIEBA_TAGS and word[-1].isascii() and not count:
                continue  # `machine learning` has no second reading.
        yield word, float(count or 1)


def _is_clearly_jieba(word: str, count: str | None, tag: str | None) -> bool:
    is_tag = tag in JIEBA_TAGS
    return bool(is_tag and count) or (not word[-1].isascii() and (is_tag or not tag))


def _plain_or_jieba(file: TextFile, lines: list[str]) -> str:
    """Which of the two a file is. Where a line could be read both ways, an error says so."""
    endings = {
        number: match.groups()
        for number, line in enumerate(lines, 1)
        if " " in line or "\u3000" in line
        if (match := JIEBA_LINE.fullmatch(line)) and match.lastindex != 1
    }
    # `云计算 5 n` is no one's word, and nor is `云计算 5` where every line looks like that.
    is_jieba = any(count and tag in JIEBA_TAGS for _, count, tag in endings.values()) or (
        len(endings) == sum(map(bool, lines))
        and all(tag is None or tag in JIEBA_TAGS for _, _, tag in endings.values())
        and not all(word[-1].isascii() for word, _, _ in endings.values())
    )
    for number, (word, count, tag) in endings.items():
        if is_jieba:
            is_clear = _is_clearly_jieba(word, count, tag)
        else:
            is_clear = bool(tag) and (word[-1].isascii() or not (count or tag in JIEBA_TAGS))
        if not is_clear:
            raise file.error(
                number,
                f"{lines[number - 1][:60]!r} may be one word, or {word[:60]!r} with a "
                f"{'count' if count else 'tag'}. Say which with --words-format plain or jieba "
                "(in Python, read_words(path, format=...)), or put tabs between the columns.",
            )
    return "jieba" if is_jieba else "plain"


def _table_entries(table: tables.Table) -> Iterator[Entry]:
    rows = [row for row in table.rows if not row.is_blank]
    titles = [title.strip().casefold() for title in table.header.values] if table.header else []
    is_deep = len(titles) == 1 and sum(not row.is_blank for row in table.titles) > 2
    if table.header and (is_deep or any(map(_count, titles))):
        # The list merely holds a word such as 名称.
        rows = [row for row in chain(table.titles, [table.header], rows) if not row.is_blank]
        titles = []
    counted = next((titles.index(name) for name in COUNT_HEADERS if name in titles), None)
    named = next((titles.index(name) for name in WORD_HEADERS if name in titles), None)
    numeric = [_is_numeric(rows, place) for place in range(max(table.width, len(titles)))]
    column = named if named is not None else next((p for p, n in enumerate(numeric) if not n), 0)
    if counted is None and numeric[column + 1 : column + 2] == [True]:
        counted = column + 1
        # With no header that we know, whatever stands above the first count is a header or a title.
        while not titles and rows[0].cell(counted).strip() and not _count(rows[0].cell(counted)):
            del rows[0]
    for row in rows:
        if word := row.cell(column).strip():
            cell = "" if counted is None else row.cell(counted).strip()
            count = _count(cell) if cell else "1"
            if count is None:
                raise table.file.error(row.line, f"{cell[:30]!r} is not a count. Mend or clear it.")
            yield word, float(count)


def _is_numeric(rows: list[tables.Row], column: int) -> bool:
    cells = [cell for row in rows[:200] if (cell := row.cell(column).strip())]
    return 2 * sum(_count(cell) is not None for cell in cells) >= len(cells) > 0


def _count(cell: str) -> str | None:
    digits = tables.plain_number(cell)
    return digits if COUNT.fullmatch(digits) else None
