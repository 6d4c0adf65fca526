"""CSV and TSV as spreadsheets and scripts save them.

A row keeps each cell as it was written, quotes and all, which the `csv` module cannot give.
"""

import re
import sys
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from copy import copy

from segmenter.errors import InputError
from segmenter.files.headers import ROWS_SAMPLED, Row, Table, find_header, normal, usual_width
from segmenter.files.text import LONGEST_LINE, TextFile

SUFFIXES = (".csv", ".tsv")
# Of two that fit a file equally, the one less likely to stand in its text comes first.
DELIMITERS = "\t|;,"
SEPARATOR_LINE = re.compile(r"sep=(.)\s*", re.IGNORECASE)
CELL_ENDS = re.compile(f'["{DELIMITERS}]')
OPEN_CELL = r'"(?:[^"]++|"")*+'

NumberedLines = Iterator[tuple[int, str]]


def read_delimited(file: TextFile, names: Collection[str] = ()) -> Table:
    """The header is an early row that has one of `names`."""

    def is_enough(lines: list[str]) -> bool:
        can_answer = any(names_any(line, names) if names else line.strip() for line in lines)
        return len(lines) >= ROWS_SAMPLED or (can_answer and not file.is_on_disk)

    arrived = file.peek(is_enough)
    lines = arrived[:ROWS_SAMPLED]
    declared = SEPARATOR_LINE.fullmatch(lines[0]) if lines else None
    usual = "\t" if file.suffix == ".tsv" else ","
    present = [mark for mark in DELIMITERS if mark == usual or any(mark in line for line in lines)]
    samples = {
        mark: RowReader(file, mark).sample(lines) for mark in (declared[1] if declared else present)
    }
    delimiter = max(samples, key=lambda mark: _fit(samples[mark], names, mark == usual))
    header = find_header(samples[delimiter], names)
    width = len(header.values) if header else usual_width(samples[delimiter])[0]
    reader = RowReader(file, delimiter, width)
    reader.settle_quoting(arrived)
    sample = reader.sample(lines)[bool(declared) :]
    header = find_header(sample, names)
    rows = reader.rows(file.lines(), header)
    above = [next(rows)] if declared else []
    table = Table(str(file), sample, header, rows, delimiter)
    table.titles[:0] = above
    return table


def names_any(line: str, names: Collection[str]) -> bool:
    """Whether a line has one of the names as a cell, under any delimiter."""
    return not set(map(normal, names)).isdisjoint(map(normal, CELL_ENDS.split(line)))


def _fit(rows: list[Row], names: Collection[str], is_usual: bool) -> tuple[bool, int]:
    """Whether a delimiter gives a header, and how many rows it makes as wide as that one."""
    if header := find_header(rows, names):
        width = len(header.values)
        alike = sum(row.line >= header.line and len(row.values) == width for row in rows)
    else:
        width, alike = usual_width(rows)
    # Any file is a table of one column, so that counts for less.
    return bool(header), alike * (2 if width > 1 else bool(header) and is_usual) or is_usual - 1


class RowReader:
    """Quotes are RFC 4180's. TSV has a second standard, IANA's, in which they are only text.

    Its `_quoting` is None until a record fits just one of the two. `width` is 0 if it is not known.
    """

    def __init__(self, file: TextFile, delimiter: str, width: int = 0) -> None:
        self._file, self._delimiter, self._width = file, delimiter, width
        self._quoting = True if file.quoting is None and delimiter != "\t" else file.quoting
        mark = re.escape(delimiter)
        cell = rf'{OPEN_CELL}"|(?!")[^{mark}]*+'
        self._is_open = re.compile(f"(?:(?:{cell}){mark})*+{OPEN_CELL}").fullmatch
        self._cells = re.compile(f"({cell}){mark}").findall

    def sample(self, lines: list[str]) -> list[Row]:
        """Up to any fault: the delimiter may be wrong, or a cell may run on past these lines."""
        reader = copy(self)
        rows: list[Row] = []
        with suppress(InputError):
            rows.extend(reader.rows(lines, None))
        return rows

    def settle_quoting(self, lines: list[str]) -> None:
        """By the first lines, so that a later record can decide for an earlier one."""
        source = enumerate(lines, 1)
        while self._quoting is None and (numbered := next(source, None)):
            if '"' in numbered[1]:
                record = self._record(*numbered, source)
                if not self._is_open("".join(record)):
                    self._quoting = self._quoting_shown(record, self._raw_cells(record))

    def rows(self, lines: Iterable[str], header: Row | None) -> Iterator[Row]:
        source, delimiter = enumerate(lines, 1), self._delimiter
        widest, header_line = (len(header.values), header.line) if header else (sys.maxsize, 0)
        for number, line in source:
            if '"' in line and self._quoting is not False:
                rows = self._quoted_rows(number, self._record(number, line, source))
            else:
                values = line.rstrip("\r\n").split(delimiter)
                # `Row(...)` with no Python frame.
                rows = [tuple.__new__(Row, (number, values, values))]
            for row in rows:
                if len(row[1]) > widest and number > header_line:
                    self._require_blank(row, widest)
                yield row

    def _record(self, number: int, line: str, source: NumberedLines) -> list[str]:
        """This line, and those into which a quoted cell runs on."""
        record, length = [line], len(line)
        if self._is_open(line):
            for _, following in source:
                record.append(following)
                if not self._is_open('"' + following):
                    break
                if (length := length + len(following)) > LONGEST_LINE:
                    raise self._broken(number)
        return record

    def _raw_cells(self, record: list[str]) -> list[str] | None:
        """None if a quoted cell does not end properly."""
        text = "".join(record).rstrip("\r\n") + self._delimiter
        cells: list[str] = self._cells(text)
        return cells if sum(map(len, cells)) + len(cells) == len(text) else None

    def _quoted_rows(self, number: int, record: list[str]) -> list[Row]:
        raw = self._raw_cells(record)
        if self._quoting is None:
            self._quoting = self._quoting_shown(record, raw)
        if self._quoting is False:
            split = (line.rstrip("\r\n").split(self._delimiter) for line in record)
            return [Row(line, values, values) for line, values in enumerate(split, number)]
        if raw is None:
            raise self._broken(number)
        if self._quoting is None and len(record) > 1 and self._width > 1:
            raise self._file.error(
                number,
                f"this and the next {len(record) - 1} may be rows, or one row with a quoted cell. "
                "Say which with --no-quoting or --quoting (in Python, quoting=).",
            )
        values = [cell[1:-1].replace('""', '"') if cell[:1] == '"' else cell for cell in raw]
        return [Row(number, values, raw)]

    def _quoting_shown(self, record: list[str], raw: list[str] | None) -> bool | None:
        """Which reading alone gives this record rows of the table's width."""
        if not self._width:
            return None if raw else False
        fits_as_text = [line.count("\t") + 1 == self._width for line in record if line.strip()]
        if raw and len(raw) == self._width:
            return None if all(fits_as_text) else True
        return False if fits_as_text[0] else None

    def _broken(self, line: int) -> InputError:
        return self._file.error(
            line,
            'a quoted cell does not end properly. Write a quote in it as "", '
            "or if quotes are only text in this file, say --no-quoting.",
        )

    def _require_blank(self, row: Row, width: int) -> None:
        if "".join(row.values[width:]).strip():
            raise self._file.error(
                row.line,
                f"it has {len(row.values)} cells, but the header has {width}. "
                f"Put quotes around any cell that holds {self._delimiter!r}.",
            )
