"""Writes rows in the form that the output's name gives: TSV, CSV, JSON Lines or a workbook."""

import json
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from typing import BinaryIO

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.cells import write_rows
from segmenter.files.compression import content_suffix
from segmenter.files.documents import Form, form_named
from segmenter.files.headers import Cell
from segmenter.files.text import OTHER_WORKBOOKS, TextFile
from segmenter.files.writing import is_stream, refuse_overwrites, writer_to, writing

# A cell is text, a number, a `Cell` of the input, or bytes that are written as they are.
WriteRows = Callable[[Iterable[Iterable[object]]], object]

NEVER_WRITTEN = (*OTHER_WORKBOOKS, ".doc", ".docx", ".pdf", ".parquet")


def refuse_other_kinds(output: StrPath | None) -> None:
    if output and (suffix := content_suffix(output)) in NEVER_WRITTEN:
        raise InputError(f"Cannot write a {suffix} file. End {output} in .xlsx, .csv or .txt.")


def _byte_order_mark(output: StrPath | None, sources: Sequence[TextFile]) -> bytes:
    """Excel reads a CSV file as UTF-8 only if it has one, so one that Excel could read gets one."""
    if output is None:
        return b""
    suffix = content_suffix(output)
    is_csv = suffix == ".csv" or (not suffix and any(file.suffix == ".csv" for file in sources))
    needs_one = is_csv and not is_stream(output) and not all(f.is_bare_utf8() for f in sources)
    return "\ufeff".encode() * needs_one


def delimiter_for(output: StrPath | None) -> str | None:
    """None for a workbook or JSON Lines."""
    if form_named(output) in (Form.WORKBOOK, Form.JSON):
        return None
    return "," if content_suffix(output or "") == ".csv" else "\t"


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
    keys: Sequence[str] | None = None,
) -> Iterator[WriteRows]:
    """JSON Lines needs the columns' `keys`."""
    write = writer_to(stream, output)
    if delimiter is not None:
        if delimiter != "\t":
            stream.write(_byte_order_mark(output, sources))
        yield lambda rows: write(write_rows(rows, delimiter.encode(), formula_guard))
    elif form_named(output) is Form.WORKBOOK:
        from segmenter.files.sheet_writing import sheet_writer

        with sheet_writer(stream, str(output)) as sheet:
            yield sheet.write
    elif keys is not None:
        yield lambda rows: write(b"".join(_as_json(keys, list(row)) for row in rows if row))
    else:
        raise InputError(f"{output} is named as JSON, but this is a table. End it in .tsv or .csv.")


def _as_json(keys: Sequence[str], cells: list[object]) -> bytes:
    """A worksheet's numbers and truth values stay so. A cell beyond the keys takes its number."""
    values = [*map(_json_value, cells), *[""] * (len(keys) - len(cells))]
    extra = {str(n): v for n, v in enumerate(values, 1) if n > len(keys) and v != ""}
    line = json.dumps(dict(zip(keys, values, strict=False)) | extra, ensure_ascii=False)
    return f"{line}\n".encode("utf-8", "backslashreplace")


def _json_value(cell: object) -> object:
    if not isinstance(cell, Cell):
        return cell
    if isinstance(cell.value, float):
        with suppress(ValueError):  # A date, or a code such as 007.
            return json.loads(cell.text)
    return cell.value if isinstance(cell.value, bool) else cell.text
