"""One cell of a table: how it is quoted, kept from running as a formula, and read as a number."""

import re

FORMULA_STARTS = "=+-@＝＋－＠"
HARMLESS = re.compile(r"\s*[-+＋－]\s*|[-+]\d+(?:\.\d+)?")


def quote(value: str, delimiter: str, *, always: bool = False) -> str:
    """The raw form of a cell."""
    needed = value.startswith('"') or delimiter in value or "\n" in value or "\r" in value
    if always or needed or ('"' in value and delimiter != "\t"):
        return '"' + value.replace('"', '""') + '"'
    return value


def as_text(cell: str) -> str:
    """The cell, marked as text if a spreadsheet would run it as a formula."""
    is_formula = (cell.lstrip()[:1] or " ") in FORMULA_STARTS and not HARMLESS.fullmatch(cell)
    return "'" + cell if is_formula else cell


def plain_number(cell: str) -> str:
    """A number without the marks that a spreadsheet puts between thousands, and with a point."""
    return re.sub(r"(?<=\d)(?<!\b0)[,\s](?=\d{3}\b)", "", cell.strip()).replace(",", ".")
