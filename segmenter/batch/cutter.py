"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from collections.abc import Iterator
from contextlib import suppress
from typing import BinaryIO

from segmenter.batch.formats import FORMATS, Style
from segmenter.errors import InputError
from segmenter.files.documents import Column, Form, form_named, form_of
from segmenter.files.rewriting import Replace, rewrite
from segmenter.files.text import TextFile, count_line_ends, split_lines
from segmenter.files.writing import writer_to
from segmenter.threads import convert_blocks

# Fewer characters than these are done sooner than a thread can be woken for them.
SHORT_BLOCK = 20_000
SMALL_FILE = 1 << 16  # bytes

# Whole lines, and the number of the first.
Block = tuple[str, int]


class Cutter:
    def __init__(
        self, format: str, style: Style, column: Column, workers: int, formula_guard: bool
    ) -> None:
        if format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
        if "\n" in style.delimiter or "\r" in style.delimiter:
            raise InputError(
                "A line break in the delimiter would add lines. Try the conllu format."
            )
        self._format, self._column, self._formula_guard = format, column, formula_guard
        self._join, self._frame = FORMATS[format].joiner(style), FORMATS[format].frame
        self.workers = workers

    def small_text(self, file: TextFile) -> str | None:
        """All of a small file that `cut_texts` can cut. None leaves it, and any fault, to `cut`."""
        if not self._frame and self._is_text(file):
            with suppress(InputError):
                return file.text_if_under(SMALL_FILE)
        return None

    def _is_text(self, file: TextFile) -> bool:
        return self._column.name is None and form_of(file, has_column=False) is Form.TEXT

    def cut_texts(self, texts: list[str]) -> list[bytes]:
        """Each as whole lines."""
        pairs = zip(texts, self._join(texts), strict=True)
        return [cut + b"\n" if text and text[-1] not in "\r\n" else cut for text, cut in pairs]

    def cut(self, file: TextFile, target: str | None, stream: BinaryIO, prefix: str) -> None:
        """`prefix` sets the identifiers of this file's lines apart from those of others."""

        def cut_block(block: Block) -> bytes:
            if not self._frame:
                return self.cut_texts([block[0]])[0]
            lines = enumerate(split_lines(block[0]), block[1])
            named = [(f"{prefix}{number}", line.rstrip("\r\n")) for number, line in lines]
            return b"".join(self._frame(self._join, named))

        is_own_form = self._format == "jsonl" and form_named(target) is Form.JSON
        if self._is_text(file) and (is_own_form or form_named(target) is Form.TEXT):
            write, is_long = writer_to(stream, target), lambda block: len(block[0]) >= SHORT_BLOCK
            convert_blocks(self._blocks(file), cut_block, write, self.workers, is_long)
        elif self._frame:
            raise InputError(
                f"{target if self._is_text(file) else file} keeps its own form, so it cannot be "
                f"written as {self._format}. Leave out --format."
            )
        else:
            edit = Replace(self._column, self._join)
            rewrite(file, edit, stream, target, self._formula_guard, self.workers)

    def _blocks(self, file: TextFile) -> Iterator[Block]:
        line = 1
        for block in file.blocks():
            yield block, line
            line += count_line_ends(block) if self._frame else 0
