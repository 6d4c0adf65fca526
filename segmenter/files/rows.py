"""Writes a table that a command has made."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from pathlib import Path

from segmenter.errors import InputError
from segmenter.files import StrPath, json_lines
from segmenter.files.cells import write_cell
from segmenter.files.compression import content_suffix
from segmenter.files.paths import STANDARD_INPUT
from segmenter.files.text import TextFile
from segmenter.files.writing import is_stream, refuse_overwrites, writing

Rows = Iterable[Iterable[object]]


def byte_order_mark(output: StrPath | None, sources: Sequence[TextFile]) -> str:
    """Excel reads a CSV file as UTF-8 only if it has one, so one that Excel could read gets one."""
    if output is None:
        return ""
    suffix = content_suffix(output)
    is_csv = suffix == ".csv" or (not suffix and any(file.suffix == ".csv" for file in sources))
    needs_one = is_csv and not is_stream(output) and not all(f.is_bare_utf8() for f in sources)
    return "\ufeff" * needs_one


@contextmanager
def rows_to(
    output: Path | None, sources: Sequence[TextFile], *, formula_guard: bool = True
) -> Iterator[Callable[[Rows], None]]:
    """A function that writes rows to a file or to standard output: TSV, unless the file is CSV."""
    path = output or STANDARD_INPUT
    refuse_overwrites([str(path)], (file.path for file in sources))
    if content_suffix(path) in json_lines.SUFFIXES:
        raise InputError(f"{path} is named as JSON, but this is a table. End it in .tsv or .csv.")
    delimiter = b"," if content_suffix(path) == ".csv" else b"\t"

    def cell(value: object) -> bytes:
        text = f"{value:.4f}" if isinstance(value, float) else str(value)
        return write_cell(text.encode("utf-8", "backslashreplace"), delimiter, formula_guard, False)

    with nullcontext(sys.stdout.buffer) if path == STANDARD_INPUT else writing(path) as stream:
        if delimiter == b",":
            stream.write(byte_order_mark(output, sources).encode())

        def write(rows: Rows) -> None:
            lines = (delimiter.join(map(cell, row)) for row in rows)
            stream.write(b"\n".join([*lines, b""]))
            if path == STANDARD_INPUT:
                stream.flush()

        yield write
