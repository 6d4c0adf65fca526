"""Copies a table or JSON Lines, with one column changed or more added, in the output's form."""

import json
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from itertools import count
from typing import Any, BinaryIO

from segmenter.errors import InputError
from segmenter.files import StrPath, json_lines
from segmenter.files.compression import content_suffix
from segmenter.files.documents import (
    Column,
    Form,
    form_named,
    form_of,
    open_table,
    plain_lines,
    unwrapped,
)
from segmenter.files.headers import Cell, Row, Table, normal
from segmenter.files.json_lines import Record
from segmenter.files.rows import delimiter_for, output_stream, row_writer
from segmenter.files.splicing import in_batches, splice_records, splice_rows, texts_in
from segmenter.files.text import TextFile
from segmenter.files.writing import writer_to
from segmenter.threads import convert_blocks

ROWS_PER_BATCH = 5000
# Fewer rows than these are done sooner than a thread can be woken for them.
SHORT_BATCH = 20
# Text that Excel shows in the same way as a number. 007, 1.50 and telephone numbers are not.
PLAIN_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}|-?(?:0|[1-9][0-9]{0,4})\.[0-9]{0,3}[1-9]")


@dataclass(frozen=True)
class Replace:
    """`answer` is from the texts of a column to what takes their place, in UTF-8."""

    column: Column
    answer: Callable[[list[str]], list[bytes]]

    @property
    def columns(self) -> list[Column]:
        return [self.column]

    def preceded_by(self, change: Callable[[list[str]], list[str]]) -> "Replace":
        return Replace(self.column, lambda texts: self.answer(change(texts)))


@dataclass(frozen=True)
class Append:
    """`answer` is from each row's line and its values in `columns`, to its cells under `titles`."""

    columns: Sequence[Column]
    titles: Sequence[str]
    answer: Callable[[list[tuple[int, list[str]]]], Sequence[Sequence[object]]]

    def preceded_by(self, change: Callable[[list[str]], list[str]]) -> "Append":
        return replace(self, answer=lambda rows: self.answer([(n, change(v)) for n, v in rows]))


def append_columns(
    files: Sequence[TextFile], edit: Append, output: StrPath | None, formula_guard: bool
) -> None:
    if len(files) != 1:
        raise InputError(f"Columns are added to one table at a time, not to {len(files)}.")
    with output_stream(output, files) as stream:
        rewrite(files[0], edit, stream, output, formula_guard)


def rewrite(
    file: TextFile,
    edit: Replace | Append,
    stream: BinaryIO,
    output: StrPath | None,
    formula_guard: bool,
    workers: int = 1,
) -> None:
    """`stream` leads to `output`. If that name does not give a form, the file keeps its own."""

    def copy(rows: Iterator[Any], change: Callable[[Any], Any], write: Callable[..., Any]) -> None:
        # Where rows arrive one at a time, each is answered before the next is read.
        batches = in_batches(rows, ROWS_PER_BATCH if file.is_on_disk else 1)
        convert_blocks(batches, change, write, workers, lambda batch: len(batch) >= SHORT_BATCH)

    form = form_of(file, has_column=edit.columns[0].name is not None)
    if file.unwrap and form is not Form.TEXT:
        edit = edit.preceded_by(partial(unwrapped, file))
    if form is Form.JSON:
        if form_named(output) not in (Form.JSON, Form.TEXT):
            raise InputError(f"{file} is JSON Lines, and stays so. End {output} in .jsonl.")
        copy(json_lines.read_records(file), partial(_edit_records, edit), writer_to(stream, output))
        return
    if form is Form.TEXT:
        table = _lines_as_table(file)
    else:
        table = open_table(file, (name for name, _ in edit.columns))
    editor = RowEditor(file, table, edit, output, formula_guard)
    with row_writer(stream, output, [file], editor.delimiter, formula_guard, editor.keys) as write:
        if not table.is_empty:
            write(editor.rows_above())
            copy(table.rows, editor.edit, write)


def _lines_as_table(file: TextFile) -> Table:
    """Of one column, with no header."""
    rows = (Row(line, [text], [Cell(text, text)]) for line, text in enumerate(plain_lines(file), 1))
    return Table(str(file), [Row(0, ["text"], [])], None, rows)


class RowEditor:
    """From a table's rows to the cells that `row_writer` takes."""

    def __init__(
        self,
        file: TextFile,
        table: Table,
        edit: Replace | Append,
        output: StrPath | None,
        formula_guard: bool,
    ) -> None:
        self._file, self._table, self._edit, self._guard = file, table, edit, formula_guard
        self._form = form_named(output)
        keeps_form = self._form is Form.TEXT or (
            self._form is Form.TABLE and content_suffix(output or "") == file.suffix
        )
        self.delimiter = (keeps_form and table.delimiter) or delimiter_for(output)
        self._is_verbatim = self.delimiter is not None and self.delimiter == table.delimiter
        is_text = edit.columns[0].name is None and form_named(file.path) is Form.TEXT
        self._places = [0 if is_text or table.is_empty else table.column(*c) for c in edit.columns]
        self._width = max((len(row.values) for row in table.sample), default=0)
        titles = table.header.values if table.header else ["text"] * is_text
        self._titles = _unused(edit.titles, titles) if isinstance(edit, Append) else []
        named = [*titles, *[""] * (self._width - len(titles))]
        self.keys = _distinct([title or str(n) for n, title in enumerate(named, 1)] + self._titles)

    def rows_above(self) -> list[list[Any]]:
        """The titles and the header. JSON has only its keys."""
        table = self._table
        if self._form is Form.JSON or not table.header:
            return []
        return [*map(self._kept, table.titles), self._extended(table.header, self._titles)]

    def edit(self, rows: list[Row]) -> Iterable[list[Any]]:
        if isinstance(self._edit, Append):
            filled = (row for row in rows if not row.is_blank)
            values = [(row.line, list(map(row.cell, self._places))) for row in filled]
            answers, blank = iter(self._edit.answer(values)), [""] * len(self._titles)
            return [self._extended(row, blank if row.is_blank else next(answers)) for row in rows]
        (place,) = self._places
        cuts = self._edit.answer(texts_in(rows, place))
        if self._is_verbatim and self.delimiter:
            return splice_rows(rows, cuts, place, self.delimiter.encode(), self._guard)
        return [self._replaced(row, place, cut) for row, cut in zip(rows, cuts, strict=True)]

    def _kept(self, row: Row) -> list[Any]:
        if self._table.delimiter is None:
            return list(row.raw)
        if self._is_verbatim:
            return [cell.encode("utf-8", "backslashreplace") for cell in row.raw]
        if self._form is Form.WORKBOOK:
            return [Cell(v, float(v)) if PLAIN_NUMBER.fullmatch(v) else v for v in row.values]
        return [] if row.raw == [""] else list(row.values)

    def _replaced(self, row: Row, place: int, cut: bytes) -> list[Any]:
        """A number or a date keeps its type, and a text its link."""
        cells = self._kept(row)
        if row.cell(place):
            cell, words = cells[place], cut.decode("utf-8", "surrogatepass")
            if isinstance(cell, str):
                cells[place] = words
            elif isinstance(cell.value, str):
                cells[place] = cell._replace(text=words, value=words)
        return cells

    def _extended(self, row: Row, added: Sequence[object]) -> list[Any]:
        if not added:
            return self._kept(row)
        if any(row.values[self._width :]):
            raise self._file.error(row.line, "it is wider than the rows above. Add a title there.")
        cells = self._kept(row)[: self._width]
        return [*cells, *[""] * (self._width - len(cells)), *added]


def _edit_records(edit: Replace | Append, records: list[Record | None]) -> bytes:
    if isinstance(edit, Replace):
        return splice_records(records, edit.column.name, edit.answer)
    present = filter(None, records)
    values = [(r.line, [r.written(r.key(*column)) for column in edit.columns]) for r in present]
    answers = iter(edit.answer(values))

    def extended(record: Record) -> str:
        fields = dict(zip(_unused(edit.titles, record.names()), next(answers), strict=True))
        return f"{record.raw.rstrip()[:-1]}, {json.dumps(fields, ensure_ascii=False)[1:]}\n"

    lines = (extended(record) if record else "\n" for record in records)
    return "".join(lines).encode("utf-8", "backslashreplace")


def _unused(titles: Sequence[str], taken: Collection[str]) -> list[str]:
    used = set(map(normal, taken))
    return [_numbered(title, used) for title in titles]


def _distinct(titles: list[str]) -> list[str]:
    keys: dict[str, None] = {}
    for title in titles:
        keys[_numbered(title, keys)] = None
    return list(keys)


def _numbered(title: str, used: Collection[str]) -> str:
    """A title that is in use gets a number."""
    return next(name for n in count(1) if (name := f"{title}_{n}" if n > 1 else title) not in used)
