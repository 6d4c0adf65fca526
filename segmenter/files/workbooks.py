"""Reads workbooks with calamine. It needs the `excel` extra."""

import datetime
import io
import zlib
from collections.abc import Collection, Iterable, Iterator
from decimal import Decimal
from itertools import chain, islice, product
from typing import Any
from zipfile import BadZipFile

from segmenter.errors import InputError, missing_extra
from segmenter.files.headers import ROWS_SAMPLED, Cell, Row, Table, find_header, normal
from segmenter.files.number_formats import Formats, is_time_format, read_formats
from segmenter.files.text import TextFile

with missing_extra("A workbook", "excel"):
    import python_calamine as calamine

DAMAGE = (calamine.CalamineError, BadZipFile, zlib.error, EOFError, SyntaxError, LookupError)
DAY = datetime.timedelta(days=1)
DAY_ZERO = datetime.datetime(1899, 12, 30)
# Of the day zero that old Macintosh workbooks count from.
DAYS_TO_1904 = 1462
# For a workbook whose own formats are not read.
USUAL_FORMATS = {
    datetime.date: "yyyy-mm-dd",
    datetime.datetime: "yyyy-mm-dd hh:mm:ss",
    datetime.time: "hh:mm:ss",
    datetime.timedelta: "[h]:mm:ss",
}


def read_worksheet(file: TextFile, names: Collection[str]) -> Table:
    """The sheet that `file.sheet` names, or else the only one that has the columns."""
    content = file.content()
    try:
        book = calamine.load_workbook(io.BytesIO(content))
        tables = {title: _table(file, content, book, title, names) for title in _titles(file, book)}
    except DAMAGE as error:
        raise InputError(
            f"{file} is not an {file.suffix} workbook, or is damaged, encrypted or too large "
            f"({error}). Open it in Excel, and save it as .xlsx or .csv."
        ) from error
    filled = {title: table for title, table in tables.items() if not table.is_empty}
    fitting = {title: table for title, table in filled.items() if table.header} or filled
    if len(fitting) > 1:
        raise _which_sheet(file, "has several sheets that may be meant", fitting)
    return next(chain(fitting.values(), tables.values()), Table(str(file), [], None, iter(())))


def _titles(file: TextFile, book: calamine.CalamineWorkbook) -> list[str]:
    sheets = [s for s in book.sheets_metadata if s.typ == calamine.SheetTypeEnum.WorkSheet]
    if file.sheet is None:
        return [s.name for s in sheets if s.visible == calamine.SheetVisibleEnum.Visible]
    titles = [sheet.name for sheet in sheets]
    chosen = [title for title in titles if normal(title) == normal(file.sheet)]
    if not chosen and file.sheet.isdecimal():
        chosen = titles[int(file.sheet) - 1 : int(file.sheet)]
    if not chosen:
        raise _which_sheet(file, f"has no sheet {file.sheet!r}", titles)
    return chosen


def _which_sheet(file: TextFile, fault: str, titles: Iterable[str]) -> InputError:
    return InputError(f"{file} {fault}. Choose one with --sheet: {', '.join(map(repr, titles))}.")


def _table(
    file: TextFile,
    content: bytes,
    book: calamine.CalamineWorkbook,
    title: str,
    names: Collection[str],
) -> Table:
    is_xml = file.suffix in (".xlsx", ".xlsm") and content.startswith(b"PK")
    sheet = book.get_sheet_by_name(title, load_merged_cells=False, load_hyperlinks=is_xml)
    values = sheet.to_python(skip_empty_area=False, preserve_errors=True, empty_as_none=True)
    links = _links(sheet.hyperlinks, values) if is_xml else {}
    rows = _rows(file, values, read_formats(content, title) if is_xml else Formats(), links)
    sample = list(islice(rows, ROWS_SAMPLED))
    return Table(str(file), sample, find_header(sample, names), chain(sample, rows))


def _links(links: list[calamine.Hyperlink], values: list[list[Any]]) -> dict[tuple[int, int], str]:
    """By row and column, those that lead out of the workbook."""
    return {
        place: "#".join(filter(None, [link.target, link.location]))
        for link in links
        if link.target and values
        for (top, left), (bottom, right) in [link.range]
        for place in product(
            range(top, min(bottom + 1, len(values))), range(left, min(right + 1, len(values[0])))
        )
    }


def _rows(
    file: TextFile, values: list[list[Any]], formats: Formats, links: dict[tuple[int, int], str]
) -> Iterator[Row]:
    for number, row in enumerate(values):
        while row and row[-1] is None:
            row.pop()
        cells = [
            _cell(value, *formats.styled.get((number, column), (0, None)), formats.is_1904)
            for column, value in enumerate(row)
        ]
        if links:
            cells = [cell._replace(link=links.get((number, n))) for n, cell in enumerate(cells)]
        yield Row(number + 1, [cell.text for cell in cells], cells)
    if formats.unsaved_row:
        fault = "a formula has no saved value. Open the workbook in Excel, and save it."
        raise file.error(formats.unsaved_row, fault)


def _cell(value: Any, style: str | int, stored: float | None, is_1904: bool) -> Cell:
    """`stored` is the number that the file has for a date or a time."""
    if value is None or isinstance(value, str):
        return Cell(value or "", value, style)
    if isinstance(value, bool):
        return Cell(str(value).upper(), value, style)
    if isinstance(value, calamine.CellError):
        return Cell(value.value, value.value, style)
    if isinstance(value, int | float):
        return Cell(_number_text(float(value), style), float(value), style)
    if stored is None:
        style, stored = USUAL_FORMATS[type(value)], _in_days(value)
    elif stored < 0:  # Which is no date.
        return Cell(_number_text(stored, 0), stored, style)
    elif isinstance(value, datetime.date) and is_time_format(style) and stored < DAYS_TO_1904:
        value = stored * DAY
    elif isinstance(value, datetime.date) and is_1904:
        stored += DAYS_TO_1904
    return Cell(_time_text(value), stored, style)


def _number_text(number: float, style: str | int) -> str:
    """With no digit that the number lacks, but with the zeros of a format such as 000."""
    if abs(number) >= 1e16:
        return repr(number).upper()
    if not number.is_integer():
        return f"{Decimal(repr(number)):f}"
    return f"{int(number):0{len(style) if isinstance(style, str) and not style.strip('0') else 1}}"


def _time_text(value: datetime.date | datetime.time | datetime.timedelta) -> str:
    if not isinstance(value, datetime.timedelta):
        return str(value)
    minutes, seconds = divmod(round(abs(value).total_seconds(), 3), 60)
    fraction = f"{seconds:06.3f}".removesuffix(".000")
    return f"{'-' * (value.days < 0)}{minutes // 60:02.0f}:{minutes % 60:02.0f}:{fraction}"


def _in_days(value: datetime.date | datetime.time | datetime.timedelta) -> float:
    if isinstance(value, datetime.timedelta):
        return value / DAY
    if isinstance(value, datetime.time):
        value = datetime.datetime.combine(DAY_ZERO, value)
    return (datetime.datetime.fromisoformat(value.isoformat()) - DAY_ZERO) / DAY
