"""Excel workbooks: read with openpyxl, written with XlsxWriter. They need the `excel` extra."""

import datetime
import io
import re
import warnings
import zlib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any, BinaryIO
from zipfile import BadZipFile

from segmenter.errors import InputError, missing_extra
from segmenter.files.headers import ROWS_SAMPLED, Cell, Row, Table, find_header, normal
from segmenter.files.text import TextFile

with missing_extra("A workbook", "excel"):
    import openpyxl
    import xlsxwriter

# Excel's own limits.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767
DAMAGE = (
    BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    SyntaxError,
    LookupError,
    TypeError,
    ValueError,
)
CONTROL_ESCAPE = re.compile("_x(00[01][0-9A-F])_")


def read_worksheet(file: TextFile, names: Collection[str]) -> Table:
    """The sheet that `file.sheet` names, or else the only one that has the columns."""
    content = file.content()
    book = _open(file, content, values_only=False)
    sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
    if file.sheet is not None:
        sheets = [sheet for sheet in book.worksheets if normal(sheet.title) == normal(file.sheet)]
        if not sheets and file.sheet.isdecimal():
            sheets = book.worksheets[int(file.sheet) - 1 : int(file.sheet)]
        if not sheets:
            raise _which_sheet(file, f"has no sheet {file.sheet!r}", book.sheetnames)
    tables = {sheet.title: _table(file, content, sheet, names) for sheet in sheets}
    filled = {title: table for title, table in tables.items() if not table.is_empty}
    fitting = {title: table for title, table in filled.items() if table.header} or filled
    if len(fitting) > 1:
        raise _which_sheet(file, "has several sheets that may be meant", fitting)
    return next(chain(fitting.values(), tables.values()), Table(str(file), [], None, iter(())))


def _which_sheet(file: TextFile, fault: str, titles: Iterable[str]) -> InputError:
    return InputError(f"{file} {fault}. Choose one with --sheet: {', '.join(map(repr, titles))}.")


def _open(file: TextFile, content: bytes, *, values_only: bool) -> Any:
    with _reading(file), warnings.catch_warnings(action="ignore"):  # They are about styles.
        return openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=values_only)


@contextmanager
def _reading(file: TextFile) -> Iterator[None]:
    try:
        yield
    except InputError:
        raise
    except DAMAGE as error:
        raise InputError(
            f"{file} is not an .xlsx workbook, or is damaged or encrypted ({error}). "
            "Open it in Excel, and save it as .xlsx."
        ) from error


def _table(file: TextFile, content: bytes, sheet: Any, names: Collection[str]) -> Table:
    rows = _rows(file, content, sheet)
    sample = list(islice(rows, ROWS_SAMPLED))
    header = find_header(sample, names)
    return Table(str(file), sample, header, chain(sample, rows))


def _cells_by_row(sheet: Any) -> Iterator[tuple[int, Any]]:
    sheet.reset_dimensions()  # Many programs state the wrong size.
    return enumerate(sheet.iter_rows(), 1)


def _rows(file: TextFile, content: bytes, sheet: Any) -> Iterator[Row]:
    results = None  # The same sheet with its formulas' values, which is opened only if it has any.
    with _reading(file):
        for number, cells in _cells_by_row(sheet):
            if any(cell.data_type == "f" for cell in cells):
                results = results or _cells_by_row(
                    _open(file, content, values_only=True)[sheet.title]
                )
                values = next(values for line, values in results if line == number)
                for cell, value in zip(cells, values, strict=True):
                    if cell.data_type == "f" and value.value is None and value.data_type == "n":
                        fault = (
                            "a formula has no saved value. Open the workbook in Excel, and save it."
                        )
                        raise file.error(number, fault)
                cells = values
            raw = list(map(_cell, cells))
            while raw and raw[-1].value is None:
                raw.pop()
            yield Row(number, [cell.text for cell in raw], raw)


def _cell(cell: Any) -> Cell:
    value, style = cell.value, cell.number_format or "General"
    if isinstance(value, str):
        text = value = CONTROL_ESCAPE.sub(lambda escape: chr(int(escape[1], 16)), value)
    elif value is None or isinstance(value, bool):
        text = "" if value is None else str(value).upper()
    elif isinstance(value, int | float) and float(value).is_integer():
        text = f"{int(value):0{len(style) if not style.strip('0') else 1}}"
    elif isinstance(value, datetime.datetime):
        text = value.isoformat(" ").removesuffix(" 00:00:00")
    else:
        text = str(value)
    return Cell(text, value, style)


class SheetWriter:
    """Writes one worksheet, a row at a time. No text becomes a formula, a number or a link."""

    def __init__(self, stream: BinaryIO, name: str) -> None:
        options = {"constant_memory": True, "use_zip64": True, "nan_inf_to_errors": True}
        self._book = xlsxwriter.Workbook(stream, options)
        self._sheet = self._book.add_worksheet()
        self._name = name
        self._styles: dict[str, Any] = {"General": None}
        self._row = 0

    def write(self, rows: Iterable[Iterable[object]]) -> None:
        for row in rows:
            for column, item in enumerate(row):
                self._write_cell(
                    column, item if isinstance(item, Cell) else Cell("", item, "General")
                )
            self._row += 1

    def _write_cell(self, column: int, cell: Cell) -> None:
        _, value, style = cell
        if value is None or value == "":
            return
        if self._row >= MOST_ROWS or column >= MOST_COLUMNS or len(str(value)) > LONGEST_CELL:
            raise InputError(
                f"Row {self._row + 1:,} does not fit in {self._name}: a worksheet holds "
                f"{MOST_ROWS:,} rows, and a cell {LONGEST_CELL:,} characters. Write a .csv instead."
            )
        if style not in self._styles:
            self._styles[style] = self._book.add_format({"num_format": style})
        place, look = (self._row, column), self._styles[style]
        if not isinstance(value, str):
            self._sheet.write(*place, value, look)
        elif value.startswith("<r>") and value.endswith(
            "</r>"
        ):  # XlsxWriter would take it for XML.
            self._sheet.write_rich_string(*place, value[:1], value[1:2], value[2:])
        else:
            self._sheet.write_string(*place, value.encode("utf-8", "replace").decode(), look)

    def close(self) -> None:
        try:
            self._book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise error.args[0] from None
