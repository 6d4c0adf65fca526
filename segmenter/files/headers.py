"""A table of any origin: its titles, its header, and the rows below."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from segmenter.errors import InputError

ROWS_SAMPLED = 1000


class Cell(NamedTuple):
    """A worksheet's cell. `style` is a number format, or the id of one that Excel has built in."""

    text: str
    value: str | float | bool | None
    style: str | int = 0
    link: str | None = None


class Row(NamedTuple):
    line: int
    values: list[str]
    # Each cell as the file has it, to be written back unchanged.
    raw: list[Any]

    @property
    def filled(self) -> int:
        """How many of its cells are not blank."""
        return sum(map(bool, map(str.strip, self.values)))

    @property
    def is_blank(self) -> bool:
        return not any(map(str.strip, self.values))

    def cell(self, column: int) -> str:
        return self.values[column] if column < len(self.values) else ""


class Table:
    """`titles` are the rows above the `header`, and `rows` those below. `sample` is the first rows.

    With no header, `rows` are all the rows. `delimiter` is None for a worksheet.
    """

    def __init__(
        self,
        name: str,
        sample: list[Row],
        header: Row | None,
        rows: Iterator[Row],
        delimiter: str | None = None,
    ) -> None:
        self.name = name
        self.header = header
        self.rows = rows
        self.delimiter = delimiter
        self.sample = sample
        self.width = usual_width(sample)[0]
        self.is_empty = all(row.is_blank for row in sample) and len(sample) < ROWS_SAMPLED
        self.titles: list[Row] = []
        while header and (row := next(rows)).line < header.line:
            self.titles.append(row)

    @property
    def above(self) -> list[Row]:
        return [*self.titles, *filter(None, [self.header])]

    def column(self, name: str | int | None, option: str) -> int:
        """The place of a column. Letter case matters only where it tells two apart."""
        if isinstance(name, int):
            widest = max(len(row.values) for row in self.sample)
            if not 1 <= name <= widest:
                raise InputError(f"{self.name} has columns 1 to {widest}, not {name}.")
            return name - 1
        titles = self.header.values if self.header else []
        found = [place for place, title in enumerate(titles) if title == name] or [
            place for place, title in enumerate(titles) if name and normal(title) == normal(name)
        ]
        if len(found) > 1:
            raise InputError(f"{self.name} has {len(found)} columns named {name!r}. Rename one.")
        if found:
            return found[0]
        full = (row.values for row in self.sample if row.filled > (self.width > 1))
        columns = ", ".join(repr(title[:30]) for title in titles or next(full, []))
        fault = f"has no column {name!r}" if name else "is a table"
        raise InputError(f"{self.name} {fault}. Choose a column with {option}: {columns}.")


def normal(name: str) -> str:
    return name.strip().casefold()


def find_header(rows: list[Row], names: Collection[str]) -> Row | None:
    """Of the rows that have one of the names as a cell, and are not data, the first fullest."""
    wanted = set(map(normal, names))
    header = None
    fullest_above = 0
    for row in rows:
        is_named = not wanted.isdisjoint(map(normal, row.values))
        is_fuller = is_named and (not header or row.filled > header.filled)
        if is_fuller and (fullest_above < len(row.values) or not _looks_like_data(row, rows)):
            header = row
        fullest_above = max(fullest_above, row.filled)
    return header


def _looks_like_data(row: Row, rows: list[Row]) -> bool:
    """Whether it has a number, or a value that its column repeats."""
    return any(
        value.strip().isdecimal() or sum(other.cell(place) == value for other in rows) > 1
        for place, value in enumerate(row.values)
        if value.strip()
    )


def usual_width(rows: Iterable[Row]) -> tuple[int, int]:
    """The commonest number of cells, and how many rows have it. Of two as common, the larger."""
    widths = Counter(len(row.values) for row in rows if not row.is_blank)
    return max(widths.items(), key=lambda item: item[::-1], default=(1, 0))
