from pathlib import Path

import click

from segmenter.analysis.discovery import discover
from segmenter.cli.options import (
    INPUT,
    column_options,
    encoding_option,
    formula_guard_option,
    input_files,
    with_segmenter,
)
from segmenter.files.documents import read_texts
from segmenter.files.rows import rows_to
from segmenter.segmenting import Segmenter


@click.command("discover")
@click.argument("paths", nargs=-1, type=INPUT)
@click.option("-o", "--output", metavar="LIST", type=Path, help="The file to write.")
@click.option("-k", "--top", type=click.IntRange(1), default=100, show_default=True)
@click.option(
    "--min-count", type=click.IntRange(2), default=3, show_default=True, help="Skip rarer words."
)
@column_options
@encoding_option
@formula_guard_option
@with_segmenter
def command(
    paths: tuple[Path, ...],
    output: Path | None,
    top: int,
    min_count: int,
    column: str | int | None,
    encoding: str | None,
    formula_guard: bool,
    segmenter: Segmenter,
) -> None:
    """List the words of raw text that the model lacks, in a form that --user-words reads."""
    files = input_files(paths, encoding)
    texts = (text for file in files for text in read_texts(file, column))
    with rows_to(output, files, formula_guard=formula_guard) as write:
        found = discover(texts, top, min_count=min_count, segmenter=segmenter)
        write([("word", "count", "score", "posterior", "cohesion", "entropy"), *found])
