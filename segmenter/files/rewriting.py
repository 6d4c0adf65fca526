"""Copies a table or JSON Lines with more columns, so that nothing needs joining back."""

import json
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import count, islice
from typing import BinaryIO, TypeVar

from segmenter.errors import InputError
from segmenter.files import StrPath, json_lines
from segmenter.files.compression import content_suffix
from segmenter.files.documents import Column, Form, form_of, open_table
from segmenter.files.headers import Row, normal
from segmenter.files.rows import delimiter_for, output_stream, row_writer
from segmenter.files.text import TextFile

Item = TypeVar("Item")
# From each document's line number and values, to its new cells.
Answer = Callable[[list[tuple[int, list[str]]]], Sequence[Sequence[object]]]

ROWS_PER_BATCH = 2000


def append_columns(
    files: Sequence[TextFile],
    columns: Sequence[Column],
    titles: Sequence[str],
    answer: Answer,
    output: StrPath | None,
    *,
    formula_guard: bool = True,
) -> None:
    """`answer` reads the `columns`, and fills the new ones, which have the `titles`."""
    if len(files) != 1:
        raise InputError(f"Columns are added to one table at a time, not to {len(files)}.")
    (file,) = files
    with output_stream(output, files) as stream:
        if form_of(file, has_column=True) is Form.JSON:
            if content_suffix(output or "") in (".xlsx", ".csv", ".tsv"):
                raise InputError(f"{file} is JSON Lines, and stays so. End {output} in .jsonl.")
            _append_fields(file, columns, titles, answer, stream)
            return
        table = open_table(file, (name for name, _ in columns))
        is_named_anew = content_suffix(output or "") not in ("", file.suffix)
        delimiter = (
            table.delimiter if table.delimiter and not is_named_anew else delimiter_for(output)
        )
        with row_writer(stream, output, files, delimiter, formula_guard) as write:
            if table.is_empty:
                return
            places = [table.column(*column) for column in columns]
            width = max(len(row.values) for row in table.sample)

            def extended(row: Row, cells: Sequence[object]) -> list[object]:
                if any(row.values[width:]):
                    raise file.error(
                        row.line, "it is wider than the rows above. Add a title there."
                    )
                return [
                    *table.cells(row, delimiter)[:width],
                    *[""] * (width - len(row.values)),
                    *cells,
                ]

            write(table.cells(row, delimiter) for row in table.titles)
            if table.header:
                write([extended(table.header, _unused(titles, table.header.values))])
            for rows in _batches(table.rows, file):
                filled = [
                    (row.line, list(map(row.cell, places))) for row in rows if not row.is_blank
                ]
                answers = iter(answer(filled))
                write(
                    extended(row, [""] * len(titles) if row.is_blank else next(answers))
                    for row in rows
                )


def _append_fields(
    file: TextFile,
    columns: Sequence[Column],
    titles: Sequence[str],
    answer: Answer,
    stream: BinaryIO,
) -> None:
    for records in _batches(json_lines.read_records(file), file):
        present = list(filter(None, records))
        values = [(r.line, [r.written(r.key(*column)) for column in columns]) for r in present]
        answers = iter(answer(values))
        for record in records:
            line = ""
            if record:
                fields = dict(zip(_unused(titles, record.names()), next(answers), strict=True))
                line = f"{record.raw.rstrip()[:-1]}, {json.dumps(fields, ensure_ascii=False)[1:]}"
            stream.write(f"{line}\n".encode("utf-8", "backslashreplace"))
        if not file.is_on_disk:
            stream.flush()


def _unused(titles: Sequence[str], taken: Collection[str]) -> list[str]:
    """A title that the table already has gets a number."""
    used = set(map(normal, taken))
    numbered = ((f"{title}_{n}" if n > 1 else title for n in count(1)) for title in titles)
    return [next(name for name in names if name not in used) for names in numbered]


def _batches(items: Iterator[Item], file: TextFile) -> Iterator[list[Item]]:
    """Where rows arrive one at a time, each is answered before the next is read."""
    while batch := list(islice(items, ROWS_PER_BATCH if file.is_on_disk else 1)):
        yield batch
