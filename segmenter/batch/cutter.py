"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from segmenter.batch.formats import FORMATS, Style
from segmenter.errors import InputError
from segmenter.files.documents import Column, Form, form_named, form_of, plain_blocks
from segmenter.files.rewriting import Append, Replace, rewrite
from segmenter.files.text import TextFile, count_line_ends, split_lines
from segmenter.files.writing import writer_to
from segmenter.prose.sentence_ends import sentences
from segmenter.threads import convert_blocks

# Fewer characters than these are done sooner than a thread can be woken for them.
SHORT_BLOCK = 20_000
SMALL_FILE = 1 << 16  # bytes

# Whole lines, and the number of the first.
Block = tuple[str, int]


class Cutter:
    def __init__(
        self,
        format: str,
        style: Style,
        column: Column,
        workers: int,
        *,
        formula_guard: bool,
        append: bool,
        by_sentence: bool,
    ) -> None:
        if format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
        if "\n" in style.delimiter or "\r" in style.delimiter:
            raise InputError(
                "A line break in the delimiter would add lines. Try the conllu format."
            )
        self._format, self._column, self._formula_guard = format, column, formula_guard
        self._join, self._frame = FORMATS[format].joiner(style), FORMATS[format].frame
        self._append, self._by_sentence = append, by_sentence or FORMATS[format].by_sentence
        self.workers = workers

    def small_text(self, file: TextFile) -> str | None:
        """All of a small file that `cut_texts` can cut. None leaves it, and any fault, to `cut`."""
        if not (self._frame or self._append or file.unwrap) and self._is_text(file):
            with suppress(InputError):
                return file.text_if_under(SMALL_FILE)
        return None

    def _is_text(self, file: TextFile) -> bool:
        return self._column.name is None and form_of(file, has_column=False) is Form.TEXT

    def cut_texts(self, texts: list[str]) -> list[bytes]:
        """Each as whole lines."""
        pairs = zip(texts, self._join_lines(texts), strict=True)
        return [cut + b"\n" if text and text[-1] not in "\r\n" else cut for text, cut in pairs]

    def _join_lines(self, texts: list[str]) -> list[bytes]:
        return self._join(list(map(_sentence_lines, texts)) if self._by_sentence else texts)

    def _cells(self, rows: list[tuple[int, list[str]]]) -> list[list[str]]:
        cuts = self._join_lines([text for _, (text,) in rows])
        return [[cut.decode("utf-8", "surrogatepass")] for cut in cuts]

    def _named_lines(self, block: Block, prefix: str) -> Iterator[tuple[str, str]]:
        """Each line or sentence, after its identifier."""
        for number, line in enumerate(split_lines(block[0]), block[1]):
            line = line.rstrip("\r\n")
            parts = (self._by_sentence and sentences(line)) or [line]
            for rank, part in enumerate(parts, 1):
                yield f"{prefix}{number}" + f".{rank}" * (len(parts) > 1), part

    def cut(self, file: TextFile, target: str | None, stream: BinaryIO, prefix: str) -> None:
        """`prefix` sets the identifiers of this file's lines apart from those of others."""

        def cut_block(block: Block) -> bytes:
            if not self._frame:
                return self.cut_texts([block[0]])[0]
            return b"".join(self._frame(self._join, list(self._named_lines(block, prefix))))

        is_own_form = self._format == "jsonl" and form_named(target) is Form.JSON
        is_lines = self._is_text(file) and not self._append
        if is_lines and (is_own_form or form_named(target) is Form.TEXT):
            write, is_long = writer_to(stream, target), lambda block: len(block[0]) >= SHORT_BLOCK
            convert_blocks(self._blocks(file), cut_block, write, self.workers, is_long)
        elif self._frame:
            raise InputError(
                f"{target if is_lines else file} keeps its own form, so it cannot be "
                f"written as {self._format}. Leave out --format."
            )
        else:
            added = Append([self._column], [self._format], self._cells)
            edit = added if self._append else Replace(self._column, self._join_lines)
            rewrite(file, edit, stream, target, self._formula_guard, self.workers)

    def _blocks(self, file: TextFile) -> Iterator[Block]:
        line = 1
        for block in plain_blocks(file):
            yield block, line
            line += count_line_ends(block) if self._frame else 0


def _sentence_lines(text: str) -> str:
    """With a line break after each sentence but the last, unless it has one."""
    *rest, last = sentences(text) or [""]
    return "".join(part if "\n" in part or "\r" in part else part + "\n" for part in rest) + last
