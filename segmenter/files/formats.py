"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import chain, islice
from json.encoder import encode_basestring as quoted

from segmenter.decoding.joining import join_words
from segmenter.errors import InputError
from segmenter.files import json_lines, tables
from segmenter.files.compression import content_suffix
from segmenter.files.text import TextFile
from segmenter.parallel import convert_blocks
from segmenter.segmenting import Segmenter

# A text to cut, and the raw pieces of the line that holds it.
Record = tuple[str, list[str]]
Write = Callable[[bytes], object]

FORMATS = ("words", "jsonl", "conllu")
LINE_END = re.compile("\r\n?")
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

    def cut(self, file: TextFile, write: Write, flush: Callable[[], object]) -> None:
        def write_at_once(data: bytes) -> None:
            write(data)
            flush()

        suffix = content_suffix(file.path)
        # The file's name says what it is; failing that, the option that was given does.
        is_json = suffix in json_lines.SUFFIXES or (
            self.field is not None and suffix not in tables.SUFFIXES
        )
        is_table = not is_json and (suffix in tables.SUFFIXES or self.column is not None)
        if (is_table or is_json) and self.format != "words":
            raise InputError(
                f"{file} keeps its own form, so it cannot be written as {self.format}. "
                "Leave out --format."
            )
        if is_table:
            self._cut_table(file, write_at_once)
        elif is_json:
            self._cut_json_lines(file, write_at_once)
        elif self.format == "words":
            convert_blocks(file.blocks(), self._cut_lines, write_at_once, self.workers, SHORT_BLOCK)
        else:
            render = self._as_json if self.format == "jsonl" else self._as_conllu
            write_line = write if file.path.is_file() else write_at_once
            for number, line in enumerate(file.lines(), 1):
                write_line(_encode(render(line.rstrip("\r\n"), number)))

    def _cut_lines(self, block: str) -> bytes:
        joined = join_words(self.segmenter._decoder, block, _encode(self.delimiter))
        return joined if block.endswith(("\n", "\r")) else joined + b"\n"

    def _cut_values(self, values: list[str]) -> list[str]:
        """All in one call, which leaves the GIL to the thread that reads."""
        values = [LINE_END.sub("\n", value) if "\r" in value else value for value in values]
        joined = join_words(self.segmenter._decoder, "\n".join(values), _encode(self.delimiter))
        lines = joined.decode("utf-8", "surrogatepass").split("\n")
        if len(lines) == len(values):
            return lines
        rest = iter(lines)
        return ["\n".join(islice(rest, value.count("\n") + 1)) for value in values]

    def _cut_records(
        self,
        file: TextFile,
        records: Iterator[Record],
        render: Callable[[Record, str], str],
        write: Write,
    ) -> None:
        """`render` gives a record's line, with its text cut."""

        def convert(batch: list[Record]) -> bytes:
            cut = self._cut_values([text for text, _ in batch])
            return _encode("\n".join([*map(render, batch, cut), ""]))

        # Where records arrive one at a time, each is answered before the next is read.
        size = RECORDS_PER_BATCH if file.path.is_file() else 1
        convert_blocks(_batches(records, size), convert, write, self.workers, SHORT_BATCH)

    def _cut_table(self, file: TextFile, write: Write) -> None:
        name = self.field if self.column is None else self.column
        table = tables.Table(file, [name] if isinstance(name, str) else [])
        if table.is_empty:
            return
        column = table.column(name, "--column")

        def render(record: Record, cut: str) -> str:
            value, cells = record
            if cut != value:
                cells[column] = tables.quote(
                    tables.as_text(cut), table.delimiter, always=cells[column] != value
                )
            return table.delimiter.join(cells)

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

        records = map(split, json_lines.read_records(file, file.lines()))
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
