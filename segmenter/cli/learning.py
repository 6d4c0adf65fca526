"""`--learn`, which reads the input once for its words before a command reads it for its work."""

import functools
import os
from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy
from pathlib import Path
from typing import Any

import click

from segmenter.cli.options import Command
from segmenter.cli.printing import reading_bar
from segmenter.files.documents import read_in_bulk
from segmenter.files.text import TextFile
from segmenter.segmenting import Segmenter

learn_option = click.option("--learn", is_flag=True, help="First learn the input's own words.")


@contextmanager
def texts_of(files: list[TextFile], column: str | int | None) -> Iterator[Iterator[str]]:
    """With a progress bar."""
    with reading_bar(Path(file.path) for file in files) as progress:
        copies = list(map(copy, files))  # Each can be read once.
        for file in copies:
            file.progress = progress
        yield (text for file in copies for text in read_in_bulk(file, column))


def learned(segmenter: Segmenter, files: list[TextFile], column: str | int | None) -> Segmenter:
    from segmenter.analysis.discovery import learn

    if any(
        file.is_standard_input or (os.path.exists(file.path) and not file.is_on_disk)
        for file in files
    ):
        raise click.UsageError(
            "--learn reads the input twice, and a pipe can be read only once. Save it to a file, "
            "or make a list with `segmenter discover` and give that to --user-words."
        )
    with texts_of(files, column) as texts:
        return learn(texts, segmenter=segmenter)


def with_learning(command: Command) -> Command:
    """Give `--learn` to a command that takes `files`, `column` and `segmenter`."""

    @learn_option
    @functools.wraps(command)
    def run(learn: bool, segmenter: Segmenter, **options: Any) -> Any:
        if learn:
            segmenter = learned(segmenter, options["files"], options["column"])
        return command(segmenter=segmenter, **options)

    return run
