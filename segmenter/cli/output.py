"""What commands print: facts, tables and progress."""

import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from pathlib import Path
from typing import Any

import click

from segmenter.errors import InputError
from segmenter.files import json_lines
from segmenter.files.compression import content_suffix
from segmenter.files.tables import as_text, quote
from segmenter.files.text import STANDARD_INPUT, Progress, files_under
from segmenter.files.writing import refuse_overwrites, writing

Rows = Iterable[Iterable[object]]

# Quick work shows no bar.
PROGRESS_DELAY = 1.0


@contextmanager
def rows_to(output: Path | None, inputs: Iterable[Path]) -> Iterator[Callable[[Rows], None]]:
    """A function that writes rows to a file or to standard output: TSV, unless the file is CSV."""
    path = output or STANDARD_INPUT
    refuse_overwrites([str(path)], inputs)
    if content_suffix(path) in json_lines.SUFFIXES:
        raise InputError(f"{path} is named as JSON, but this is a table. End it in .tsv or .csv.")
    delimiter = "," if content_suffix(path) == ".csv" else "\t"
    with nullcontext(sys.stdout.buffer) if path == STANDARD_INPUT else writing(path) as stream:

        def write(rows: Rows) -> None:
            lines = (delimiter.join(_cell(value, delimiter) for value in row) for row in rows)
            stream.write("\n".join([*lines, ""]).encode("utf-8", "backslashreplace"))
            if path == STANDARD_INPUT:
                stream.flush()

        yield write


def _cell(value: object, delimiter: str) -> str:
    return f"{value:.4f}" if isinstance(value, float) else quote(as_text(str(value)), delimiter)


@contextmanager
def progress_bar(**style: Any) -> Iterator[Progress | None]:
    """A function that advances a bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(delay=PROGRESS_DELAY, leave=False, **style) as bar:
        yield bar.update


def reading_bar(paths: Iterable[Path]) -> AbstractContextManager[Progress | None]:
    """A progress bar over the bytes of some files."""
    files = list(files_under(paths)) if sys.stderr.isatty() else []
    size = None if STANDARD_INPUT in files else sum(f.stat().st_size for f in files if f.is_file())
    return progress_bar(total=size, unit="B", unit_scale=True)


def print_facts(facts: dict[str, object]) -> None:
    width = max(map(len, facts))
    for name, value in facts.items():
        click.echo(f"{name:{width}}  {f'{value:,}' if isinstance(value, int) else value}")
