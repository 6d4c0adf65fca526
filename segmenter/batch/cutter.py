"""One file's text to its segmented form: plain lines, a table's column or a JSON field."""

from contextlib import suppress
from dataclasses import dataclass
from typing import BinaryIO

from segmenter.batch.styles import Style
from segmenter.errors import InputError
from segmenter.files.documents import Column, Form, form_named, form_of
from segmenter.files.rewriting import Replace, rewrite
from segmenter.files.text import TextFile
from segmenter.files.writing import writer_to
from segmenter.threads import convert_blocks

# Fewer characters than these are done sooner than a thread can be woken for them.
SHORT_BLOCK = 20_000
SMALL_FILE = 1 << 16  # bytes


@dataclass(frozen=True)
class Cutter:
    style: Style
    column: Column
    workers: int
    formula_guard: bool

    def small_text(self, file: TextFile) -> str | None:
        """All of a small file that `cut_texts` can cut. None leaves it, and any fault, to `cut`."""
        if file.is_shorter_than(SMALL_FILE) and self.style.is_delimited and self._is_text(file):
            with suppress(InputError):
                return "".join(file.blocks())
        return None

    def _is_text(self, file: TextFile) -> bool:
        return self.column.name is None and form_of(file, has_column=False) is Form.TEXT

    def cut_texts(self, texts: list[str]) -> list[bytes]:
        return list(map(_as_lines, texts, self.style.joiner.join_each(texts)))

    def cut(self, file: TextFile, target: str | None, stream: BinaryIO, prefix: str) -> None:
        """`prefix` sets this file's sentence ids apart from those of others."""
        style, write = self.style, writer_to(stream, target)
        own_forms = (Form.TEXT, Form.JSON) if style.format == "jsonl" else (Form.TEXT,)
        if not (self._is_text(file) and form_named(target) in own_forms):
            if not style.is_delimited:
                raise InputError(
                    f"{target if self._is_text(file) else file} keeps its own form, so it cannot "
                    f"be written as {style.format}. Leave out --format."
                )
            edit = Replace(self.column, style.joiner.join_each)
            rewrite(file, edit, stream, target, self.formula_guard, self.workers)
        elif style.is_delimited:
            convert_blocks(file.blocks(), self._cut_lines, write, self.workers, _is_long_block)
        else:
            for number, line in enumerate(file.lines(), 1):
                text = line.rstrip("\r\n")
                is_json = style.format == "jsonl"
                lines = (
                    style.as_json(text) if is_json else style.as_conllu(text, f"{prefix}{number}")
                )
                write(lines.encode("utf-8", "backslashreplace"))

    def _cut_lines(self, block: str) -> bytes:
        return _as_lines(block, self.style.joiner.join_lines(block))


def _as_lines(text: str, joined: bytes) -> bytes:
    return joined + b"\n" if text and not text.endswith(("\n", "\r")) else joined


def _is_long_block(block: str) -> bool:
    return len(block) >= SHORT_BLOCK
