"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property, partial
from json.encoder import encode_basestring as quoted
from typing import Any, BinaryIO

from segmenter.batch.splicing import record_batches, row_batches, splice_records, splice_rows
from segmenter.errors import InputError
from segmenter.files.documents import Form, form_of, open_table
from segmenter.files.json_lines import read_records
from segmenter.files.rows import byte_order_mark
from segmenter.files.text import TextFile
from segmenter.files.writing import is_stream
from segmenter.helpers.parallel import convert_blocks
from segmenter.segmenting import Joiner, Segmenter

# Texts to cut, and what stands around each.
Texts = tuple[list[str], list[Any]]
Write = Callable[[bytes], object]

FORMATS = ("words", "jsonl", "conllu")
# Fewer characters or records than these are done sooner than a thread can be woken for them.
SHORT_BLOCK, SHORT_BATCH = 20_000, 20
RECORDS_PER_BATCH = 5000
SMALL_FILE = 1 << 16  # bytes


@dataclass(frozen=True)
class Cutter:
    segmenter: Segmenter
    format: str
    delimiter: str
    column: str | int | None
    field: str | None
    workers: int
    formula_guard: bool

    def small_text(self, file: TextFile) -> str | None:
        """All of a small file that `cut_texts` can cut. None leaves it, and any fault, to `cut`."""
        if file.is_shorter_than(SMALL_FILE) and self.format == "words" and self._is_text(file):
            with suppress(InputError):
                return "".join(file.blocks())
        return None

    def _is_text(self, file: TextFile) -> bool:
        return self.column is self.field is None and form_of(file, has_column=False) is Form.TEXT

    def cut_texts(self, texts: list[str]) -> list[bytes]:
        return list(map(_as_lines, texts, self._joiner.join_each(texts)))

    def cut(self, file: TextFile, target: str | None, stream: BinaryIO) -> None:
        # Flushing a compressed file would make its bytes depend on the timing of reads.
        must_flush = not file.is_on_disk and is_stream(target)

        def write(data: bytes) -> None:
            stream.write(data)
            if must_flush:
                stream.flush()

        form = form_of(file, has_column=self.column is not None or self.field is not None)
        if form is not Form.TEXT and self.format != "words":
            raise InputError(
                f"{file} keeps its own form, so it cannot be written as {self.format}. "
                "Leave out --format."
            )
        if form is Form.TABLE:
            self._cut_table(file, target, write)
        elif form is Form.JSON:
            self._cut_json_lines(file, write)
        elif self.format == "words":
            convert_blocks(file.blocks(), self._cut_lines, write, self.workers, _is_long_block)
        else:
            render = self._as_json if self.format == "jsonl" else self._as_conllu
            for number, line in enumerate(file.lines(), 1):
                write(_encode(render(line.rstrip("\r\n"), number)))

    @cached_property
    def _joiner(self) -> Joiner:
        return self.segmenter.joiner(self.delimiter)

    def _cut_lines(self, block: str) -> bytes:
        return _as_lines(block, self._joiner.join_lines(block))

    def _cut_batches(
        self, batches: Iterator[Texts], splice: Callable[..., bytes], write: Write
    ) -> None:
        def convert(batch: Texts) -> bytes:
            return splice(*batch, self._joiner.join_each(batch[0]))

        convert_blocks(batches, convert, write, self.workers, _is_long_batch)

    def _cut_table(self, file: TextFile, target: str | None, write: Write) -> None:
        name = self.field if self.column is None else self.column
        table = open_table(file, [name])
        mark, delimiter = byte_order_mark(target, [file]), table.delimiter or ","
        if table.is_empty:
            return
        column = table.column(name, "--column")
        above = [*table.titles, *filter(None, [table.header])]
        write(_encode("".join([mark, *(delimiter.join(row.raw) + "\n" for row in above)])))
        splice = partial(
            splice_rows, column=column, delimiter=_encode(delimiter), has_guard=self.formula_guard
        )
        self._cut_batches(row_batches(table.rows, column, _batch_size(file)), splice, write)

    def _cut_json_lines(self, file: TextFile, write: Write) -> None:
        name = self.column if self.field is None else self.field
        batches = record_batches(read_records(file), name, _batch_size(file))
        self._cut_batches(batches, splice_records, write)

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
