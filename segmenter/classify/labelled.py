"""Documents and labels from CSV, TSV and JSON Lines."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from typing import Any
from unicodedata import normalize

from segmenter.errors import InputError
from segmenter.files.cells import plain_number
from segmenter.files.documents import Column, read_values
from segmenter.files.text import TextFile

# A text, then its attributes.
Document = tuple[Any, ...]

CLOSING = re.compile(r"(?:\.0*|。)$")


def read_documents(
    file: TextFile, columns: Sequence[Column], *, or_lines: bool
) -> Iterator[tuple[int, Document]]:
    """Each with its line number. The first column is the text."""
    for line, values in read_values(file, columns, or_lines=or_lines):
        yield line, as_document(file, line, columns, values)


def read_labelled(
    files: Iterable[TextFile],
    columns: Sequence[Column],
    label: Column,
    known: Sequence[str] = (),
) -> tuple[list[Document], list[str]]:
    """Spellings of one label become that in `known`, or else the commonest."""
    documents: list[Document] = []
    labels = []
    first_seen: dict[str, tuple[TextFile, int]] = {}
    with_text = set(known)
    for file in files:
        before = len(documents)
        for line, (*values, name) in read_values(file, [*columns, label]):
            if not (name := name.strip()):
                raise file.error(line, "there is no label. Add one, or remove the line.")
            first_seen.setdefault(name, (file, line))
            if values[0].strip():
                with_text.add(name)
            documents.append(as_document(file, line, columns, values))
            labels.append(name)
        if len(documents) == before:
            raise InputError(f"{file} is empty: it has no labelled documents.")
    for name, (file, line) in first_seen.items():
        if name not in with_text:
            fault = f"no text has the label {name[:30]!r}. Add the text, or remove the line."
            raise file.error(line, fault)
    return documents, list(map(_spellings(labels, known).__getitem__, labels))


def _spellings(labels: Iterable[str], known: Sequence[str] = ()) -> dict[str, str]:
    """Each label's usual spelling. Letter case, width and a closing point or .0 change nothing."""
    usual: dict[str, str] = {}
    spellings = {}
    for name in [*known, *(name for name, _ in Counter(labels).most_common())]:
        first = usual.setdefault(CLOSING.sub("", normalize("NFKC", name).casefold()), name)
        spellings[name] = name if name in known else first
    return spellings


def as_document(
    file: TextFile, line: int, columns: Sequence[Column], values: list[str]
) -> Document:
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
