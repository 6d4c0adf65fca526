"""What commands print: facts and progress."""

import sys
from collections.abc import Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import Any

import click

from segmenter.files.paths import STANDARD_INPUT, files_under
from segmenter.files.text import Progress

# Quick work shows no bar.
PROGRESS_DELAY = 1.0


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
