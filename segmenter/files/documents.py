"""Documents as the lines of a text, the rows of a table or the records of JSON Lines."""

from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, repeat
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files import StrPath, delimited, json_lines
from segmenter.files.compression import content_suffix
from segmenter.files.headers import Table
from segmenter.files.text import WORKBOOKS, TextFile, split_lines


class Form(Enum):
    TEXT = auto()
    TABLE = auto()
    WORKBOOK = auto()
    JSON = auto()


FORM_OF_SUFFIX = {
    **dict.fromkeys(delimited.SUFFIXES, Form.TABLE),
    **dict.fromkeys(WORKBOOKS, Form.WORKBOOK),
    **dict.fromkeys(json_lines.SUFFIXES, Form.JSON),
}


# In place of a column to group by: the path of the input.
FILE = "file"


class Column(NamedTuple):
    """A column or field, by name or by number from 1, and the option that chooses it."""

    name: str | int | None
    option: str


def form_named(path: StrPath | None) -> Form:
    """What a file's ending says that it holds."""
    return FORM_OF_SUFFIX.get(content_suffix(path or ""), Form.TEXT)


def form_of(file: TextFile, *, has_column: bool) -> Form:
    """Every command's rule: the file's ending, or else text unless a column is asked for."""
    if form := FORM_OF_SUFFIX.get(file.suffix):
        return form
    if not has_column:
        return Form.TEXT
    return Form.JSON if file.first_line().lstrip().startswith("{") else Form.TABLE


def open_table(file: TextFile, names: Iterable[str | int | None]) -> Table:
    """Its header is the row that has one of the names."""
    titles = [name for name in names if isinstance(name, str)]
    if file.suffix in WORKBOOKS:
        from segmenter.files.workbooks import read_worksheet

        return read_worksheet(file, titles)
    return delimited.read_delimited(file, titles)


def read_texts(file: TextFile, column: str | int | None = None) -> Iterator[str]:
    """Each line of a plain file, or each value in a column or field."""
    columns = [Column(column, "--column")]
    return (text for _, (text,) in read_values(file, columns, or_lines=column is None))


def read_in_bulk(file: TextFile, column: str | int | None = None) -> Iterator[str]:
    """Like `read_texts`, but a plain file comes in pieces of many lines."""
    is_plain = form_of(file, has_column=column is not None) is Form.TEXT
    return plain_blocks(file) if is_plain else read_texts(file, column)


def plain_blocks(file: TextFile) -> Iterator[str]:
    """A plain text in pieces of whole lines, unwrapped if that is asked for."""
    if not file.unwrap:
        return file.blocks()
    from segmenter.prose.unwrapping import unwrap_blocks

    return unwrap_blocks(file.blocks())


def plain_lines(file: TextFile) -> Iterator[str]:
    """Without their endings."""
    lines = (
        chain.from_iterable(map(split_lines, plain_blocks(file))) if file.unwrap else file.lines()
    )
    return (line.rstrip("\r\n") for line in lines)


def unwrapped(file: TextFile, texts: list[str]) -> list[str]:
    """Some of its cells or fields, unwrapped if that is asked for."""
    if not file.unwrap:
        return texts
    from segmenter.prose.unwrapping import unwrap

    return list(map(unwrap, texts))


def read_values(
    file: TextFile, columns: Sequence[Column], *, or_lines: bool = False
) -> Iterator[tuple[int, list[str]]]:
    """The line number and the chosen values of each row or record that is not blank.

    With `or_lines`, a file that is not named as a table or as JSON gives each of its lines instead.
    """
    form = form_of(file, has_column=not or_lines)
    if form is Form.JSON:
        return _record_values(file, columns)
    if form is not Form.TEXT:
        return _row_values(file, columns)
    name = columns[0].name
    if name and file.is_standard_input and delimited.names_any(file.first_line(), [str(name)]):
        raise InputError(
            f"Standard input seems to have the column {name!r}. Say so with --column, "
            "or if it is plain text, give it as a .txt file."
        )
    return ((number, [line]) for number, line in enumerate(plain_lines(file), 1))


def read_grouped(
    files: Iterable[TextFile], column: str | int | None, by: Sequence[Column]
) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each text, after its values in the columns `by`."""
    own = [group for group in by if group.name != FILE]
    for file in files:
        if not own:
            texts = read_in_bulk(file, column)
            yield from zip(repeat((file.path,) * len(by)), chain([""] * bool(by), texts))
            continue
        rows = read_values(file, [*own, Column(column, "--column")])
        places = [own.index(group) if group in own else -1 for group in by]
        for _, values in rows:
            text, values[-1] = values[-1], file.path
            yield tuple([values[place].strip() for place in places]), text


def _record_values(file: TextFile, columns: Sequence[Column]) -> Iterator[tuple[int, list[str]]]:
    for record in filter(None, json_lines.read_records(file)):
        keys = (record.key(name, option) for name, option in columns)
        yield record.line, unwrapped(file, list(map(record.written, keys)))


def _row_values(file: TextFile, columns: Sequence[Column]) -> Iterator[tuple[int, list[str]]]:
    table = open_table(file, (name for name, _ in columns))
    places = [] if table.is_empty else [table.column(*column) for column in columns]
    last = max(places, default=0)
    # `Row.is_blank` and `Row.cell`, without a call for each: this loop feeds every counting thread.
    for line, values, _ in table.rows:
        if any(map(str.strip, values)):
            cells = values if last < len(values) else values + [""] * last
            texts = [cells[place] for place in places]
            yield line, unwrapped(file, texts) if file.unwrap else texts
