"""Writes a table that a command has made: TSV, CSV or a workbook."""

import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext
from typing import BinaryIO

from segmenter.errors import InputError
from segmenter.files import StrPath, json_lines
from segmenter.files.cells import write_rows
from segmenter.files.compression import content_suffix
from segmenter.files.text import TextFile
from segmenter.files.writing import is_stream, refuse_overwrites, writing

# A cell is text, a number, a `Cell` of the input, or bytes that are written as they are.
WriteRows = Callable[[Iterable[Iterable[object]]], None]

WORKBOOK = ".xlsx"
NEVER_WRITTEN = (".xls", ".xlsm", ".xlsb", ".ods", ".doc", ".docx", ".pdf", ".parquet")


def refuse_other_kinds(output: StrPath | None) -> None:
    if output and (suffix := content_suffix(output)) in NEVER_WRITTEN:
        raise InputError(f"Cannot write a {suffix} file. End {output} in .xlsx, .csv or .txt.")


def byte_order_mark(output: StrPath | None, sources: Sequence[TextFile]) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it has one, so one that Excel could read gets one."""
    if output is None:
        return b""
    suffix = content_suffix(output)
    is_csv = suffix == ".csv" or (not suffix and any(file.suffix == ".csv" for file in sources))
    needs_one = is_csv and not is_stream(output) and not all(f.is_bare_utf8() for f in sources)
    return "\ufeff".encode() * needs_one


def delimiter_for(output: StrPath | None) -> str | None:
    """None for a workbook."""
    suffix = content_suffix(output or "")
    return None if suffix == WORKBOOK else "," if suffix == ".csv" else "\t"


@contextmanager
def output_stream(output: StrPath | None, sources: Sequence[TextFile]) -> Iterator[BinaryIO]:
    """None or "-" is standard output."""
    path = str(output or "-")
    refuse_overwrites([path], (file.path for file in sources))
    refuse_other_kinds(path)
    with nullcontext(sys.stdout.buffer) if path == "-" else writing(path) as stream:
        yield stream


@contextmanager
def rows_to(
    output: StrPath | None, sources: Sequence[TextFile], *, formula_guard: bool = True
) -> Iterator[WriteRows]:
    with (
        output_stream(output, sources) as stream,
        row_writer(stream, output, sources, delimiter_for(output), formula_guard) as write,
    ):
        yield write


@contextmanager
def row_writer(
    stream: BinaryIO,
    output: StrPath | None,
    sources: Sequence[TextFile],
    delimiter: str | None,
    formula_guard: bool,
) -> Iterator[WriteRows]:
    """With no `delimiter`, it writes a workbook."""
    if content_suffix(output or "") in json_lines.SUFFIXES:
        raise InputError(f"{output} is named as JSON, but this is a table. End it in .tsv or .csv.")
    if delimiter is None:
        from segmenter.files.workbooks import SheetWriter

        sheet = SheetWriter(stream, str(output))
        try:
            yield sheet.write
        finally:
            sheet.close()  # Which also removes its temporary files.
        return
    separator, must_flush = delimiter.encode(), is_stream(output)

    def write(rows: Iterable[Iterable[object]]) -> None:
        stream.write(write_rows(rows, separator, formula_guard))
        if must_flush:
            stream.flush()

    if delimiter != "\t":
        stream.write(byte_order_mark(output, sources))
    yield write
