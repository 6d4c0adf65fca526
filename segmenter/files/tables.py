"""CSV and TSV as spreadsheets save them. Each cell's raw form is kept, to be written back as is."""

import csv
import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.compression import content_suffix
from segmenter.files.text import LONGEST_LINE, TextFile

SUFFIXES = (".csv", ".tsv")
DELIMITERS = ",\t;|"
LINES_SAMPLED = 100
SEPARATOR_LINE = re.compile(r"sep=(.)\s*", re.IGNORECASE)
CELL_ENDS = re.compile(f'["{DELIMITERS}]')
SIGNED_NUMBER = re.compile(r"[-+]\d+(?:\.\d+)?")
FORMULA_STARTS = tuple("=+-@＝＋－＠")


class Row(NamedTuple):
    line: int
    values: list[str]
    raw: list[str]

    @property
    def is_blank(self) -> bool:
        return not "".join(self.values).strip()

    def cell(self, column: int) -> str:
        return self.values[column] if column < len(self.values) else ""


class Table:
    """The header is the widest early row that has one of `names`; `rows` are those below it.

    With no such row, `header` is None and `rows` are all the rows.
    """

    def __init__(
        self, file: TextFile, names: Collection[str] = (), lines: Iterable[str] | None = None
    ) -> None:
        self.file = file
        can_wait = isinstance(lines, list) or file.path.is_file()
        lines = iter(file.lines() if lines is None else lines)
        sample = []
        for line in islice(lines, LINES_SAMPLED):
            sample.append(line)
            if not can_wait and names_any(line, names):
                break  # The rows of a pipe may be slow to come.
        usual = "\t" if content_suffix(file.path) == ".tsv" else ","
        declared = SEPARATOR_LINE.fullmatch(sample[0]) if sample else None
        samples = {
            delimiter: self._sample_rows(sample, delimiter)
            for delimiter in (declared[1] if declared else usual + DELIMITERS)
        }
        wanted = set(map(_normal, names))
        self.delimiter = max(samples, key=lambda delimiter: _fit(samples[delimiter], wanted))
        self._sample = samples[self.delimiter][bool(declared) :]
        self.is_empty = not "".join(sample).strip() and len(sample) < LINES_SAMPLED
        self.header = _find_header(self._sample, wanted)
        self.rows = self._split(chain(sample, lines), self.delimiter)
        self.titles: list[Row] = [next(self.rows)] if declared else []
        if self.header:
            while (row := next(self.rows)).line < self.header.line:
                self.titles.append(row)
            self.rows = self._no_wider_than(len(self.header.values), self.rows)

    @property
    def width(self) -> int:
        return _usual_width(self._sample)[0]

    def column(self, name: str | int | None, option: str) -> int:
        """The place of a column. Letter case matters only where it tells two apart."""
        if isinstance(name, int):
            if not 1 <= name <= self.width:
                raise InputError(f"{self.file} has columns 1 to {self.width}, not {name}.")
            return name - 1
        titles = self.header.values if self.header else []
        found = [place for place, title in enumerate(titles) if title == name] or [
            place for place, title in enumerate(titles) if name and _normal(title) == _normal(name)
        ]
        if len(found) > 1:
            raise InputError(f"{self.file} has {len(found)} columns named {name!r}. Rename one.")
        if found:
            return found[0]
        full = (row.values for row in self._sample if sum(map(bool, row.values)) > (self.width > 1))
        columns = ", ".join(repr(title[:30]) for title in titles or next(full, []))
        fault = f"has no column {name!r}" if name else "is a table"
        raise InputError(f"{self.file} {fault}. Choose a column with {option}: {columns}.")

    def _sample_rows(self, sample: list[str], delimiter: str) -> list[Row]:
        rows: list[Row] = []
        with suppress(InputError):  # A wrong delimiter, or a cell that runs on past the sample.
            rows.extend(self._split(sample, delimiter))
        return rows

    def _split(self, lines: Iterable[str], delimiter: str) -> Iterator[Row]:
        csv.field_size_limit(max(csv.field_size_limit(), LONGEST_LINE))
        numbered = enumerate(lines, 1)
        for number, line in numbered:
            cells = line.rstrip("\r\n").split(delimiter)
            if '"' not in line:
                yield Row(number, cells, cells)
                continue
            used = [line]
            try:
                source = chain([line], _noting(numbered, used))
                values = next(csv.reader(source, delimiter=delimiter, strict=True))
                yield Row(number, values, _raw_cells("".join(used), values))
            except csv.Error:
                if delimiter != "\t" or len(used) > 1:
                    raise self.file.error(
                        number, 'a quoted cell does not end properly. Write a quote in it as "".'
                    ) from None
                yield Row(number, cells, cells)  # Many TSV files use no quoting.

    def _no_wider_than(self, width: int, rows: Iterator[Row]) -> Iterator[Row]:
        for row in rows:
            if len(row.values) > width and "".join(row.values[width:]).strip():
                raise self.file.error(
                    row.line,
                    f"it has {len(row.values)} cells, but the header has {width}. "
                    f"Put quotes around any cell that holds {self.delimiter!r}.",
                )
            yield row


def quote(value: str, delimiter: str, *, always: bool = False) -> str:
    """The raw form of a cell."""
    needed = value.startswith('"') or delimiter in value or "\n" in value or "\r" in value
    if always or needed or ('"' in value and delimiter != "\t"):
        return '"' + value.replace('"', '""') + '"'
    return value


def names_any(line: str, names: Collection[str]) -> bool:
    """Whether a line has one of the names as a cell, under any delimiter."""
    return not set(map(_normal, names)).isdisjoint(map(_normal, CELL_ENDS.split(line)))


def as_text(cell: str) -> str:
    """The cell, marked as text if a spreadsheet would run it as a formula."""
    is_formula = cell.lstrip().startswith(FORMULA_STARTS) and not SIGNED_NUMBER.fullmatch(cell)
    return "'" + cell if is_formula else cell


def plain_number(cell: str) -> str:
    """A number without the marks that a spreadsheet puts between thousands, and with a point."""
    return re.sub(r"(?<=\d)(?<!\b0)[,\s](?=\d{3}\b)", "", cell.strip()).replace(",", ".")


def _normal(name: str) -> str:
    return name.strip().casefold()


def _noting(numbered: Iterator[tuple[int, str]], used: list[str]) -> Iterator[str]:
    for _, line in numbered:
        used.append(line)
        yield line


def _raw_cells(record: str, values: list[str]) -> list[str]:
    cells, start = [], 0
    for value in values:
        end = start + len(value) + (value.count('"') + 2 if record.startswith('"', start) else 0)
        cells.append(record[start:end])
        start = end + 1
    return cells


def _find_header(rows: list[Row], wanted: set[str]) -> Row | None:
    named = (
        row
        for place, row in enumerate(rows)
        if not wanted.isdisjoint(map(_normal, row.values)) and not _is_data(row, rows[:place], rows)
    )
    return max(named, key=lambda row: len(row.values), default=None)


def _is_data(row: Row, above: list[Row], rows: list[Row]) -> bool:
    """Whether it stands below a full row, and has a number or a value that its column repeats."""
    cells = [(place, value) for place, value in enumerate(row.values) if value.strip()]
    return any(sum(map(bool, other.values)) >= len(row.values) for other in above) and any(
        value.strip().isdecimal() or sum(other.cell(place) == value for other in rows) > 1
        for place, value in cells
    )


def _usual_width(rows: list[Row]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it. Of two as common, the larger."""
    widths = Counter(len(row.values) for row in rows if not row.is_blank)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))


def _fit(rows: list[Row], wanted: set[str]) -> tuple[int, int]:
    """How well a delimiter explains the file."""
    header = _find_header(rows, wanted)
    width, times = _usual_width(rows)
    return (len(header.values), 0) if header else (0, times * (width > 1))
