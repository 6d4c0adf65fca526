"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, BinaryIO

from segmenter.batch.splicing import record_batches, row_batches, splice_records, splice_rows
from segmenter.batch.styles import Style
from segmenter.errors import InputError
from segmenter.files.documents import Form, form_of, open_table
from segmenter.files.json_lines import read_records
from segmenter.files.rows import byte_order_mark, delimiter_for, row_writer
from segmenter.files.text import TextFile
from segmenter.files.writing import is_stream
from segmenter.helpers.parallel import convert_blocks

# Texts to cut, and what stands around each.
Texts = tuple[list[str], list[Any]]
Write = Callable[[bytes], object]

# Fewer characters or records than these are done sooner than a thread can be woken for them.
SHORT_BLOCK, SHORT_BATCH = 20_000, 20
RECORDS_PER_BATCH = 5000
SMALL_FILE = 1 << 16  # bytes


@dataclass(frozen=True)
class Cutter:
    style: Style
    column: str | int | None
    field: str | None
    workers: int
    formula_guard: bool

    def small_text(self, file: TextFile) -> str | None:
        """All of a small file that `cut_texts` can cut. None leaves it, and any fault, to `cut`."""
        if file.is_shorter_than(SMALL_FILE) and self.style.is_delimited and self._is_text(file):
            with suppress(InputError):
                return "".join(file.blocks())
        return None

    def _is_text(self, file: TextFile) -> bool:
        return self._name is None and form_of(file, has_column=False) is Form.TEXT

    def cut_texts(self, texts: list[str]) -> list[bytes]:
        return list(map(_as_lines, texts, self.style.joiner.join_each(texts)))

    def cut(self, file: TextFile, target: str | None, stream: BinaryIO, prefix: str) -> None:
        """`prefix` sets this file's sentence ids apart from those of others."""
        # Flushing a compressed file would make its bytes depend on the timing of reads.
        must_flush = not file.is_on_disk and is_stream(target)

        def write(data: bytes) -> None:
            stream.write(data)
            if must_flush:
                stream.flush()

        style = self.style
        form = form_of(file, has_column=self._name is not None)
        to_workbook = delimiter_for(target) is None
        if not style.is_delimited and (to_workbook or form is not Form.TEXT):
            raise InputError(
                f"{target if to_workbook else file} keeps its own form, so it cannot be written as "
                f"{style.format}. Leave out --format."
            )
        if form is Form.JSON:
            if to_workbook:
                raise InputError(f"{file} is JSON Lines, and stays so. End {target} in .jsonl.")
            batches = record_batches(read_records(file), self._name, _batch_size(file))
            self._cut_batches(batches, splice_records, write)
        elif form is Form.WORKBOOK or to_workbook:
            with row_writer(
                stream, target, [file], delimiter_for(target), self.formula_guard
            ) as put:
                put(self._cut_cells(file, form, delimiter_for(target)))
        elif form is Form.TABLE:
            self._cut_table(file, target, write)
        elif style.is_delimited:
            convert_blocks(file.blocks(), self._cut_lines, write, self.workers, _is_long_block)
        else:
            for number, line in enumerate(file.lines(), 1):
                text = line.rstrip("\r\n")
                is_json = style.format == "jsonl"
                write(
                    _encode(
                        style.as_json(text)
                        if is_json
                        else style.as_conllu(text, f"{prefix}{number}")
                    )
                )

    @property
    def _name(self) -> str | int | None:
        return self.field if self.column is None else self.column

    def _cut_cells(self, file: TextFile, form: Form, delimiter: str | None) -> Iterator[list[Any]]:
        """The rows, where a workbook is read or written. Plain text is a table of one column."""
        join = self.style.joiner.join_lines
        if form is Form.TEXT:
            yield from ([join(line.rstrip("\r\n")).decode()] for line in file.lines())
        elif not (table := open_table(file, [self._name])).is_empty:
            column = table.column(self._name, "--column")
            yield from (table.cells(row, delimiter) for row in table.above)
            for row in table.rows:
                cells = table.cells(row, delimiter)
                # A number or a date in the column keeps its type.
                if (text := row.cell(column)) and isinstance(
                    getattr(cells[column], "value", text), str
                ):
                    cells[column] = join(text).decode()
                yield cells

    def _cut_lines(self, block: str) -> bytes:
        return _as_lines(block, self.style.joiner.join_lines(block))

    def _cut_batches(
        self, batches: Iterator[Texts], splice: Callable[..., bytes], write: Write
    ) -> None:
        def convert(batch: Texts) -> bytes:
            return splice(*batch, self.style.joiner.join_each(batch[0]))

        convert_blocks(batches, convert, write, self.workers, _is_long_batch)

    def _cut_table(self, file: TextFile, target: str | None, write: Write) -> None:
        table = open_table(file, [self._name])
        if table.is_empty:
            return
        column, delimiter = table.column(self._name, "--column"), table.delimiter or ","
        above = "".join(delimiter.join(row.raw) + "\n" for row in table.above)
        write(byte_order_mark(target, [file]) + _encode(above))
        splice = partial(
            splice_rows, column=column, delimiter=_encode(delimiter), has_guard=self.formula_guard
        )
        self._cut_batches(row_batches(table.rows, column, _batch_size(file)), splice, write)


def _as_lines(text: str, joined: bytes) -> bytes:
    return joined + b"\n" if text and not text.endswith(("\n", "\r")) else joined


def _batch_size(file: TextFile) -> int:
    """Where records arrive one at a time, each is answered before the next is read."""
    return RECORDS_PER_BATCH if file.is_on_disk else 1


def _is_long_block(block: str) -> bool:
    return len(block) >= SHORT_BLOCK


def _is_long_batch(batch: Texts) -> bool:
    return len(batch[0]) >= SHORT_BATCH


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")
