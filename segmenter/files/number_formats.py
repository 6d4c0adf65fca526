"""What calamine does not tell of an .xlsx sheet: number formats, and formulas with no value.

Elements are known by their local names, since Strict workbooks have other namespaces.
"""

import io
import posixpath
import re
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree import ElementTree
from zipfile import ZipFile

# The built-in formats that show a time and no date.
TIME_FORMATS = {18, 19, 20, 21, 32, 33, 34, 35, 45, 46, 47, 55, 56}
DATE_PART = re.compile(r'(?:"[^"]*"|\[[^]]*]|\\.|[^dy])*+[dy]', re.IGNORECASE)


class Formats(NamedTuple):
    # By row and column from 0, for the cells that have one: the format, and any number stored.
    styled: Mapping[tuple[int, int], tuple[str | int, float | None]] = {}
    is_1904: bool = False
    unsaved_row: int = 0  # From 1: the first in which a formula has no value.


def is_time_format(style: str | int) -> bool:
    return style in TIME_FORMATS if isinstance(style, int) else not DATE_PART.match(style)


def read_formats(content: bytes, title: str) -> Formats:
    archive = ZipFile(io.BytesIO(content))
    book_part = _related(archive, "")["officeDocument"]
    book, parts = ElementTree.fromstring(archive.read(book_part)), _related(archive, book_part)
    sheet = next(s for s in book.iterfind("{*}sheets/*") if s.get("name") == title)
    part = next(parts[value] for name, value in sheet.items() if name.endswith("}id"))
    styles = _styles(archive.read(parts["styles"])) if "styles" in parts else {}
    styled: dict[tuple[int, int], tuple[str | int, float | None]] = {}
    unsaved_row = 0
    for row, column, cell in _cells(archive, part):
        stored = cell.findtext("{*}v") if cell.get("t", "n") == "n" else "nan"
        if not (stored or unsaved_row or cell.find("{*}f") is None):
            unsaved_row = row + 1
        if stored and (style := styles.get(cell.get("s", "0"))):
            styled[row, column] = style, None if stored == "nan" else float(stored)
    is_1904 = any(p.get("date1904") in ("1", "true") for p in book.iterfind("{*}workbookPr"))
    return Formats(styled, is_1904, unsaved_row)


def _related(archive: ZipFile, part: str) -> dict[str, str]:
    """The parts that one refers to, by their id and by their kind."""
    folder, name = posixpath.split(part)
    links = ElementTree.fromstring(archive.read(posixpath.join(folder, "_rels", f"{name}.rels")))
    return {
        key: posixpath.normpath(posixpath.join(folder, link.attrib["Target"])).lstrip("/")
        for link in links
        for key in (link.attrib["Id"], posixpath.basename(link.attrib["Type"]))
    }


def _styles(xml: bytes) -> dict[str, str | int]:
    """The number format of each of the cells' styles."""
    root = ElementTree.fromstring(xml)
    codes = {f.get("numFmtId"): f.get("formatCode") for f in root.iterfind("{*}numFmts/*")}
    ids = (style.get("numFmtId", "0") for style in root.iterfind("{*}cellXfs/*"))
    return {str(number): codes.get(id) or int(id) for number, id in enumerate(ids)}


def _cells(archive: ZipFile, part: str) -> Iterator[tuple[int, int, ElementTree.Element]]:
    """A row or a cell that does not give its place follows the one before."""
    row = -1
    for _, element in ElementTree.iterparse(archive.open(part)):
        if element.tag.endswith("}row"):
            row, column = int(element.get("r", row + 2)) - 1, -1
            for cell in element:
                letters = cell.get("r", "").rstrip("0123456789")
                column = _column_number(letters) if letters else column + 1
                yield row, column, cell
            element.clear()


def _column_number(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = 26 * number + ord(letter) - ord("A") + 1
    return number - 1
