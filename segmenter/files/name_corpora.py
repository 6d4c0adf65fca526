"""Corpora with their names marked: BIO, BMES and the like, or JSON Lines with offsets."""

import os
import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby, pairwise
from typing import Any, NamedTuple

from segmenter.errors import InputError
from segmenter.files import StrPath, json_lines
from segmenter.files.documents import Form, form_of
from segmenter.files.paths import files_under
from segmenter.files.text import TextFile

Span = tuple[int, int, str]
# A file or folder, several of them, or texts with the (start, end, label) of their names.
NameCorpus = StrPath | Iterable[StrPath | tuple[str, Iterable[Sequence[Any]]]]

# A character or a word, any other columns, and its place in a name.
ROW = re.compile(r"(\S+|\s)(?:\s+\S+)*?\s*(?<=\s)(O|[BMIESLU][-_]\S+)\s*")
FIELDS = ("entities", "spans", "labels", "label", "ents")


class Named(NamedTuple):
    """The names are in order, and none overlaps another."""

    text: str
    names: list[Span]


def read_named(corpus: NameCorpus, encoding: str | None = None) -> Iterator[Named]:
    for item in [corpus] if isinstance(corpus, str | os.PathLike) else corpus:
        if not isinstance(item, str | os.PathLike):
            yield _checked(item[0], list(item[1]), InputError)
            continue
        for path in files_under([item]):
            file = TextFile(path, encoding)
            is_json = form_of(file, has_column=True) is Form.JSON
            yield from _read_records(file) if is_json else _read_rows(file)


def marks_names(file: TextFile) -> bool:
    """Whether it is such a corpus, by its first lines, which stay unread."""
    if form_of(file, has_column=True) is Form.JSON:
        return True
    rows = [
        ROW.fullmatch(line) for line in file.peek(lambda lines: len(lines) > 200) if line.strip()
    ]
    return 2 * sum(map(bool, rows)) > len(rows) and any(row and row[2] == "O" for row in rows)


def _read_records(file: TextFile) -> Iterator[Named]:
    for record in filter(None, json_lines.read_records(file)):
        fields = {name.casefold(): value for name, value in record.fields.items()}
        text, names = fields.get("text"), next((fields[f] for f in FIELDS if f in fields), None)
        if not isinstance(text, str) or not isinstance(names, list):
            fault = 'expected {"text": "去北京", "entities": [[1, 3, "LOC"]]}.'
            raise file.error(record.line, fault)
        yield _checked(text, names, lambda fault, line=record.line: file.error(line, fault))


def _checked(text: str, names: list[Any], error: Any) -> Named:
    spans = []
    for name in names:
        shown: str | None = None
        match name:
            case (str(shown), int() | float() as start, int() | float() as end, str(label)):
                pass
            case [int() | float() as start, int() | float() as end, str(label)]:
                pass
            case {
                "start": int() | float() as start,
                "end": int() | float() as end,
                "label": str(label),
            }:
                shown = name.get("text")
            case _:
                raise error(f"{str(name)[:60]} is not a name's start, end and label.")
        if not 0 <= start < end <= len(text) or shown not in (None, text[int(start) : int(end)]):
            raise error(
                f"the offsets {start:g} and {end:g} give no name in {text[:30]!r}. They count "
                "characters from 0, and the end is the one after the last."
            )
        spans.append((int(start), int(end), label.strip()))
    spans = sorted(set(spans))
    if any(later[0] < earlier[1] for earlier, later in pairwise(spans)):
        raise error(f"two names overlap in {text[:30]!r}. Keep the outer one.")
    return Named(text, spans)


def _read_rows(file: TextFile) -> Iterator[Named]:
    lines = ((n, line) for n, line in enumerate(file.lines(), 1) if "-DOCSTART-" not in line)
    for is_blank, rows in groupby(lines, lambda numbered: numbered[1].isspace()):
        if not is_blank:
            yield _sentence(file, rows)


def _sentence(file: TextFile, rows: Iterable[tuple[int, str]]) -> Named:
    """As in CoNLL's scorer, an I that continues nothing begins a name."""
    text, names, open_label = "", list[Span](), None
    for number, line in rows:
        if not (row := ROW.fullmatch(line)):
            raise file.error(number, "expected a character, then a tag such as B-LOC or O.")
        place, label = row[2][0], row[2][2:]
        start, text = len(text), text + row[1]
        if place != "O":
            goes_on = place in "MIEL" and label == open_label
            names.append((names.pop()[0] if goes_on else start, len(text), label))
        open_label = label if place in "BMI" else None
    return Named(text, names)
