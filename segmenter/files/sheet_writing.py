"""Writes one worksheet with XlsxWriter. It needs the `excel` extra."""

import io
import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from tempfile import TemporaryDirectory
from typing import Any, BinaryIO

from segmenter.errors import InputError, missing_extra
from segmenter.files.headers import Cell

with missing_extra("A workbook", "excel"):
    import xlsxwriter

# Excel's own limits.
MOST_ROWS, MOST_COLUMNS, LONGEST_CELL = 1_048_576, 16_384, 32_767
OPTIONS = {"constant_memory": True, "use_zip64": True, "nan_inf_to_errors": True}


class SheetWriter:
    """No text becomes a formula, a number or a link."""

    def __init__(self, book: Any, sheet: Any, name: str) -> None:
        self._book, self._sheet, self._name = book, sheet, name
        self._styles: dict[str | int, Any] = {0: None}
        self._row = 0

    def write(self, rows: Iterable[Iterable[Any]]) -> None:
        for row in rows:
            for column, item in enumerate(row):
                self._write_cell(column, item if isinstance(item, Cell) else Cell("", item))
            self._row += 1

    def _write_cell(self, column: int, cell: Cell) -> None:
        _, value, style, link = cell
        if value is None or value == "":
            return
        if self._row >= MOST_ROWS or column >= MOST_COLUMNS or len(str(value)) > LONGEST_CELL:
            raise self._does_not_fit(f"{MOST_ROWS:,} rows, and a cell {LONGEST_CELL:,} characters")
        if style not in self._styles:
            self._styles[style] = self._book.add_format({"num_format": style})
        place, look = (self._row, column), self._styles[style]
        if link:
            is_url = "://" in link or link.startswith("mailto:")
            with warnings.catch_warnings(action="ignore"):
                if self._sheet.write_url(*place, link if is_url else f"external:{link}"):
                    raise self._does_not_fit("65,530 links, of up to 2,079 characters")
        if not isinstance(value, str):
            self._sheet.write(*place, value, look)
        elif value.startswith("<r>") and value.endswith("</r>"):
            # XlsxWriter would take it for XML.
            self._sheet.write_rich_string(*place, value[:1], value[1:2], value[2:])
        else:
            self._sheet.write_string(*place, value.encode("utf-8", "replace").decode(), look)

    def _does_not_fit(self, limit: str) -> InputError:
        return InputError(
            f"Row {self._row + 1:,} does not fit in {self._name}: a worksheet holds {limit}. "
            "Write a .csv instead."
        )


@contextmanager
def sheet_writer(stream: BinaryIO, name: str) -> Iterator[SheetWriter]:
    """Rows wait in a temporary folder, and the stream gets only a whole workbook."""
    packed = io.BytesIO()
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        book = xlsxwriter.Workbook(packed, OPTIONS | {"tmpdir": folder})
        sheet = book.add_worksheet()
        try:
            yield SheetWriter(book, sheet, name)
            book.close()
        except xlsxwriter.exceptions.FileCreateError as error:
            raise OSError(*error.args[0].args) from None
        finally:
            for file in (sheet.row_data_fh, sheet.fh):
                with suppress(OSError):
                    file.close()
    stream.write(packed.getbuffer())
