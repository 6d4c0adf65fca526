"""Documents as the lines of a text, the rows of a table or the records of JSON Lines."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import dropwhile, tee
from pathlib import Path
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files import json_lines, tables
from segmenter.files.compression import content_suffix
from segmenter.files.text import STANDARD_INPUT, TextFile


class Column(NamedTuple):
    """A column or field, by name or by number from 1, and the option that chooses it."""

    name: str | int | None
    option: str


def read_texts(
    path: Path, column: str | int | None = None, encoding: str | None = None
) -> Iterator[str]:
    """Each line of a plain file, or each value in a column or field."""
    file, columns = TextFile(path, encoding), [Column(column, "--column")]
    return (text for _, (text,) in read_values(file, columns, or_lines=column is None))


def read_values(
    file: TextFile, columns: Sequence[Column], *, or_lines: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """The line number and the chosen values of each row or record that is not blank.

    With `or_lines`, a file that is not named as a table or as JSON gives each of its lines instead.
    """
    lines, ahead = tee(file.lines())
    first = next(dropwhile(str.isspace, ahead), "")
    del ahead  # Or it would hold on to every line.
    suffix = content_suffix(file.path)
    if or_lines and suffix not in tables.SUFFIXES + json_lines.SUFFIXES:
        name = columns[0].name
        if name and file.path == STANDARD_INPUT and tables.names_any(first, [str(name)]):
            raise InputError(
                f"Standard input seems to have the column {name!r}. Say so with --column, "
                "or if it is plain text, give it as a .txt file."
            )
        return ((number, [line.rstrip("\r\n")]) for number, line in enumerate(lines, 1))
    is_json = suffix not in tables.SUFFIXES and first.lstrip().startswith("{")
    if is_json or suffix in json_lines.SUFFIXES:
        return _record_values(file, lines, columns)
    return _row_values(file, lines, columns)


def _record_values(
    file: TextFile, lines: Iterable[str], columns: Sequence[Column]
) -> Iterator[tuple[int, list[str]]]:
    for record in filter(None, json_lines.read_records(file, lines)):
        keys = (record.key(name, option) for name, option in columns)
        yield record.line, list(map(record.written, keys))


def _row_values(
    file: TextFile, lines: Iterable[str], columns: Sequence[Column]
) -> Iterator[tuple[int, list[str]]]:
    table = tables.Table(file, [name for name, _ in columns if isinstance(name, str)], lines)
    places = [] if table.is_empty else [table.column(*column) for column in columns]
    for row in table.rows:
        if not row.is_blank:
            yield row.line, list(map(row.cell, places))
