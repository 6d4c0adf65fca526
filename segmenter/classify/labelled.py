"""Documents and labels from CSV, TSV and JSON Lines."""

import math
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any

from segmenter.errors import InputError
from segmenter.files.documents import Column, read_values
from segmenter.files.tables import plain_number
from segmenter.files.text import TextFile

# A text, then its attributes.
Document = tuple[Any, ...]


def read_documents(file: TextFile, columns: Sequence[Column]) -> Iterator[Document]:
    """The first column is the text."""
    for line, values in read_values(file, columns):
        yield _document(file, line, columns, values)


def read_labelled(
    paths: Iterable[Path],
    columns: Sequence[Column],
    label: Column,
    encoding: str | None,
    known: Iterable[str] = (),
) -> tuple[list[Document], list[str]]:
    """Labels that differ only in letter case are one, spelled as in `known` or as first seen."""
    exact = set(known)
    spellings = {name.casefold(): name for name in sorted(exact)}
    documents: list[Document] = []
    labels = []
    for file in (TextFile(path, encoding) for path in paths):
        before = len(documents)
        for line, (*values, name) in read_values(file, [*columns, label]):
            if not (name := name.strip()):
                raise file.error(line, "there is no label. Add one, or remove the line.")
            documents.append(_document(file, line, columns, values))
            labels.append(name if name in exact else spellings.setdefault(name.casefold(), name))
        if len(documents) == before:
            raise InputError(f"{file} is empty: it has no labelled documents.")
    return documents, labels


def _document(file: TextFile, line: int, columns: Sequence[Column], values: list[str]) -> Document:
    numbers = []
    for column, cell in zip(columns[1:], values[1:], strict=True):
        try:
            number = float(plain_number(cell))
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            raise file.error(line, f"{cell[:30]!r} in {column.name!r} is not a number. Mend it.")
        numbers.append(number)
    return (values[0], *numbers)
