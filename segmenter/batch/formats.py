"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from json.encoder import encode_basestring as quoted
from pathlib import Path

from segmenter.errors import InputError
from segmenter.files import json_lines
from segmenter.files.cells import as_text, quote
from segmenter.files.documents import Form, form_of, open_table
from segmenter.files.rows import byte_order_mark
from segmenter.files.text import TextFile
from segmenter.helpers.parallel import convert_blocks
from segmenter.segmenting import Joiner, Segmenter

# A text to cut, and the raw pieces of the line that holds it.
Record = tuple[str, list[str]]
Write = Callable[[bytes], object]

FORMATS = ("words", "jsonl", "conllu")
# Fewer characters or records than these are done sooner than a thread can be woken for them.
SHORT_BLOCK, SHORT_BATCH = 20_000, 20
RECORDS_PER_BATCH = 2000
BATCH_CHARACTERS = 400_000


@dataclass(frozen=True)
class Cutter:
    segmenter: Segmenter
    format: str
    delimiter: str
    column: str | int | None
    field: str | None
    workers: int
    formula_guard: bool

    def cut(
        self, file: TextFile, target: Path | None, write: Write, flush: Callable[[], object]
    ) -> None:
        def write_at_once(data: bytes) -> None:
            write(data)
            flush()

        form = form_of(file, has_column=self.column is not None or self.field is not None)
        if form is not Form.TEXT and self.format != "words":
            raise InputError(
                f"{file} keeps its own form, so it cannot be written as {self.format}. "
                "Leave out --format."
            )
        if form is Form.TABLE:
            self._cut_table(file, target, write_at_once)
        elif form is Form.JSON:
            self._cut_json_lines(file, write_at_once)
        elif self.format == "words":
            convert_blocks(file.blocks(), self._cut_lines, write_at_once, self.workers, SHORT_BLOCK)
        else:
            render = self._as_json if self.format == "jsonl" else self._as_conllu
            write_line = write if file.is_on_disk else write_at_once
            for number, line in enumerate(file.lines(), 1):
                write_line(_encode(render(line.rstrip("\r\n"), number)))

    @cached_property
    def _joiner(self) -> Joiner:
        return self.segmenter.joiner(self.delimiter)

    def _cut_lines(self, block: str) -> bytes:
        joined = self._joiner.join_lines(block)
        return joined if block.endswith(("\n", "\r")) else joined + b"\n"

    def _cut_records(
        self,
        file: TextFile,
        records: Iterator[Record],
        render: Callable[[Record, str], str],
        write: Write,
    ) -> None:
        """`render` gives a record's line, with its text cut."""

        def convert(batch: list[Record]) -> bytes:
            cut = self._joiner.join_each([text for text, _ in batch])
            return _encode("\n".join([*map(render, batch, cut), ""]))

        # Where records arrive one at a time, each is answered before the next is read.
        size = RECORDS_PER_BATCH if file.is_on_disk else 1
        convert_blocks(_batches(records, size), convert, write, self.workers, SHORT_BATCH)

    def _cut_table(self, file: TextFile, target: Path | None, write: Write) -> None:
        name = self.field if self.column is None else self.column
        table = open_table(file, [name])
        write(byte_order_mark(target, [file]).encode())
        if table.is_empty:
            return
        column = table.column(name, "--column")

        delimiter, guard = table.delimiter or ",", as_text if self.formula_guard else str

        def render(record: Record, cut: str) -> str:
            value, cells = record
            if cut != value:
                was_quoted = cells[column] != value
                # A TSV file that lets a cell start with a bare quote has no quoting.
                is_bare = not was_quoted and value.startswith('"') and "\t" not in cut
                cells[column] = cut if is_bare else quote(guard(cut), delimiter, always=was_quoted)
            return delimiter.join(cells)

        above = (("", row.raw) for row in [*table.titles, *filter(None, [table.header])])
        rows = ((row.cell(column), row.raw) for row in table.rows)
        self._cut_records(file, chain(above, rows), render, write)

    def _cut_json_lines(self, file: TextFile, write: Write) -> None:
        name = self.column if self.field is None else self.field

        def split(record: json_lines.Record | None) -> Record:
            if record and (text := record.text(key := record.key(name, "--field"))):
                start, end = record.span(key)
                return text, [record.raw[:start], record.raw[end:]]
            return "", [record.raw if record else "", ""]

        def render(record: Record, cut: str) -> str:
            text, (before, after) = record
            return f"{before}{quoted(cut)}{after}" if text else before

        records = map(split, json_lines.read_records(file))
        self._cut_records(file, records, render, write)

    def _as_json(self, line: str, number: int) -> str:
        tokens = [
            f'{{"word": {quoted(word)}, "start": {start}, "end": {end}, "kind": "{kind}"}}'
            for word, start, end, kind in self.segmenter.tokenize(line, keep_whitespace=False)
        ]
        return f'{{"text": {quoted(line)}, "tokens": [{", ".join(tokens)}]}}\n'

    def _as_conllu(self, line: str, number: int) -> str:
        # The format allows no line separator, and no tab in a field.
        text = " ".join(line.split())
        rows = []
        for rank, token in enumerate(self.segmenter.tokenize(text, keep_whitespace=False), 1):
            spacing = "_" if text.startswith(" ", token.end) else "SpaceAfter=No"
            rows.append(f"{rank}\t{token.word}\t_\t_\t_\t_\t_\t_\t_\t{spacing}\n")
        return f"# sent_id = {number}\n# text = {text}\n{''.join(rows)}\n" if rows else ""


def _batches(records: Iterator[Record], size: int) -> Iterator[list[Record]]:
    """Of `size` records, or fewer long ones."""
    batch, length = [], 0
    for record in records:
        batch.append(record)
        length += sum(map(len, record[1]), len(record[0]))
        if len(batch) == size or length > BATCH_CHARACTERS:
            yield batch
            batch, length = [], 0
    if batch:
        yield batch


def _encode(text: str) -> bytes:
    # Only a JSON escape can bring in a lone surrogate, and this writes that escape back.
    return text.encode("utf-8", "backslashreplace")
