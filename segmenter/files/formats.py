"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from collections.abc import Callable
from dataclasses import dataclass
from json.encoder import encode_basestring as quoted

from segmenter.decoding.joining import join_words
from segmenter.errors import InputError
from segmenter.files import json_lines, tables
from segmenter.files.compression import content_suffix
from segmenter.files.text import TextFile
from segmenter.parallel import convert_blocks
from segmenter.segmenting import Segmenter

Write = Callable[[bytes], object]

FORMATS = ("words", "jsonl", "conllu")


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
        is_table = suffix in tables.SUFFIXES or self.column is not None
        is_json = suffix in json_lines.SUFFIXES or self.field is not None
        if (is_table or is_json) and self.format != "words":
            raise InputError(
                f"{file} keeps its own form, so it cannot be written as {self.format}. "
                "Leave out --format."
            )
        # Where records arrive one at a time, each is answered before the next is read.
        write_record = write if file.path.is_file() else write_at_once
        if is_table and suffix not in json_lines.SUFFIXES:
            self._cut_table(file, write_record)
        elif is_json:
            self._cut_json_lines(file, write_record)
        elif self.format == "words":
            convert_blocks(file.blocks(), self._cut_lines, write_at_once, self.workers)
        else:
            render = self._as_json if self.format == "jsonl" else self._as_conllu
            for number, line in enumerate(file.lines(), 1):
                write_record(_encode(render(line.rstrip("\r\n"), number)))

    def _cut_lines(self, block: str) -> bytes:
        joined = join_words(self.segmenter._decoder, block, _encode(self.delimiter))
        return joined if block.endswith(("\n", "\r")) else joined + b"\n"

    def _cut_value(self, text: str) -> str:
        joined = join_words(self.segmenter._decoder, text, _encode(self.delimiter))
        return joined.decode("utf-8", "surrogatepass")

    def _cut_table(self, file: TextFile, write: Write) -> None:
        table = tables.Table(file, [self.column] if isinstance(self.column, str) else [])
        if table.is_empty:
            return
        column = table.column(self.column, "--column")

        def write_row(cells: list[str]) -> None:
            write(_encode(table.delimiter.join(cells) + "\n"))

        for row in [*table.titles, *filter(None, [table.header])]:
            write_row(row.raw)
        for row in table.rows:
            value = row.cell(column)
            if (cut := self._cut_value(value)) != value:
                was_quoted = row.raw[column] != value
                row.raw[column] = table.quote(tables.as_text(cut), always=was_quoted)
            write_row(row.raw)

    def _cut_json_lines(self, file: TextFile, write: Write) -> None:
        for record in json_lines.read_records(file, file.lines()):
            line = record.raw if record else ""
            if record and (text := record.text(key := record.key(self.field, "--field"))):
                start, end = record.span(key)
                line = line[:start] + quoted(self._cut_value(text)) + line[end:]
            write(_encode(line + "\n"))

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


def _encode(text: str) -> bytes:
    # Only a JSON escape can bring in a lone surrogate, and this writes that escape back.
    return text.encode("utf-8", "backslashreplace")
