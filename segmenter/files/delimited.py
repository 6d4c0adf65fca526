"""CSV and TSV as spreadsheets and scripts save them."""

import csv
import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain

from segmenter.errors import InputError
from segmenter.files.headers import ROWS_SAMPLED, Row, Table, find_header, normal, usual_width
from segmenter.files.text import LONGEST_LINE, TextFile

SUFFIXES = (".csv", ".tsv")
# Of two that fit a file equally, the one less likely to stand in its text comes first.
DELIMITERS = "\t|;,"
SEPARATOR_LINE = re.compile(r"sep=(.)\s*", re.IGNORECASE)
CELL_ENDS = re.compile(f'["{DELIMITERS}]')

NumberedLine = tuple[int, str]


def read_delimited(file: TextFile, names: Collection[str] = ()) -> Table:
    """The header is an early row that has one of `names`."""

    def is_enough(lines: list[str]) -> bool:
        can_answer = any(names_any(line, names) if names else line.strip() for line in lines)
        return len(lines) >= ROWS_SAMPLED or (can_answer and not file.is_on_disk)

    csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
    lines = file.peek(is_enough)[:ROWS_SAMPLED]
    declared = SEPARATOR_LINE.fullmatch(lines[0]) if lines else None
    usual = "\t" if file.suffix == ".tsv" else ","
    present = [mark for mark in DELIMITERS if mark == usual or any(mark in line for line in lines)]
    samples = {mark: _sample(file, lines, mark) for mark in (declared[1] if declared else present)}
    delimiter = max(samples, key=lambda mark: _fit(samples[mark], names, mark == usual))
    sample = samples[delimiter][bool(declared) :]
    header = find_header(sample, names)
    rows = _split(file, file.lines(), delimiter, _width(lines, delimiter), header)
    above = [next(rows)] if declared else []
    table = Table(str(file), sample, header, rows, delimiter)
    table.titles[:0] = above
    return table


def names_any(line: str, names: Collection[str]) -> bool:
    """Whether a line has one of the names as a cell, under any delimiter."""
    return not set(map(normal, names)).isdisjoint(map(normal, CELL_ENDS.split(line)))


def _sample(file: TextFile, lines: list[str], delimiter: str) -> list[Row]:
    rows: list[Row] = []
    with suppress(InputError):  # A wrong delimiter, or a cell that runs on past the sample.
        rows.extend(_split(file, lines, delimiter, _width(lines, delimiter), None))
    return rows


def _width(lines: list[str], delimiter: str) -> int:
    """Of most lines, if quotes meant nothing."""
    cells = (line.split(delimiter) for line in lines if delimiter in line)
    return usual_width(Row(0, values, values) for values in cells)[0]


def _fit(rows: list[Row], names: Collection[str], is_usual: bool) -> tuple[bool, int]:
    """Whether a delimiter gives a header, and how many rows it makes as wide as that one."""
    if header := find_header(rows, names):
        width = len(header.values)
        alike = sum(row.line >= header.line and len(row.values) == width for row in rows)
    else:
        width, alike = usual_width(rows)
    # Any file is a table of one column, so that counts for less.
    return bool(header), alike * (2 if width > 1 else bool(header) and is_usual) or is_usual - 1


def _split(
    file: TextFile, lines: Iterable[str], delimiter: str, width: int, header: Row | None
) -> Iterator[Row]:
    source = enumerate(lines, 1)
    unread: list[NumberedLine] = []  # Last first.
    widest, header_line = (len(header.values), header.line) if header else (sys.maxsize, 0)
    while numbered := (unread.pop() if unread else next(source, None)):
        number, line = numbered
        values = raw = line.rstrip("\r\n").split(delimiter)
        if '"' in line:
            # Many TSV files use no quoting. There, a quote never joins lines that are whole rows.
            is_whole = delimiter == "\t" and len(raw) == width > 1
            taken: list[NumberedLine] = []
            following = _following(unread, source, taken, width if is_whole else 0)
            quoted = _unquote(chain([line], following), delimiter)
            if quoted and not (is_whole and len(quoted) < width):
                values, raw = quoted, _raw_cells(line + "".join(t for _, t in taken), quoted)
            elif delimiter == "\t":
                unread += reversed(taken)
            else:
                raise file.error(
                    number, 'a quoted cell does not end properly. Write a quote in it as "".'
                )
        if len(values) > widest and number > header_line:
            _require_blank(file, number, values, widest, delimiter)
        yield tuple.__new__(Row, (number, values, raw))  # `Row(...)` with no Python frame.


def _following(
    unread: list[NumberedLine],
    source: Iterator[NumberedLine],
    taken: list[NumberedLine],
    whole_row: int,
) -> Iterator[str]:
    """The next lines, noted in `taken`, up to one with as many cells as `whole_row`."""
    while numbered := (unread.pop() if unread else next(source, None)):
        taken.append(numbered)
        if numbered[1].count("\t") + 1 == whole_row:
            return
        yield numbered[1]


def _unquote(lines: Iterable[str], delimiter: str) -> list[str] | None:
    """The first record's cells. None if a quoted one does not end properly."""
    try:
        return next(csv.reader(lines, delimiter=delimiter, strict=True))
    except csv.Error:
        return None


def _raw_cells(record: str, values: list[str]) -> list[str]:
    cells, start = [], 0
    for value in values:
        end = start + len(value) + (value.count('"') + 2 if record.startswith('"', start) else 0)
        cells.append(record[start:end])
        start = end + 1
    return cells


def _require_blank(file: TextFile, line: int, values: list[str], width: int, mark: str) -> None:
    if "".join(values[width:]).strip():
        raise file.error(
            line,
            f"it has {len(values)} cells, but the header has {width}. "
            f"Put quotes around any cell that holds {mark!r}.",
        )
