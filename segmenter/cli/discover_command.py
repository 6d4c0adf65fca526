from pathlib import Path

import click

from segmenter.analysis.discovery import discover
from segmenter.cli.learning import texts_of
from segmenter.cli.options import table_options, table_output_options, with_segmenter
from segmenter.cli.path_types import paths_argument
from segmenter.files.rows import rows_to
from segmenter.files.text import TextFile
from segmenter.segmenting import Segmenter


@click.command("discover")
@paths_argument()
@click.option("-k", "--top", type=click.IntRange(1), default=100, show_default=True)
@click.option(
    "--min-count", type=click.IntRange(2), default=3, show_default=True, help="Skip rarer words."
)
@table_output_options
@table_options
@with_segmenter
def command(
    files: list[TextFile],
    column: str | int | None,
    output: Path | None,
    top: int,
    min_count: int,
    formula_guard: bool,
    segmenter: Segmenter,
) -> None:
    """List the words that --learn would learn, in a form that --user-words reads."""
    with rows_to(output, files, formula_guard=formula_guard) as write:
        with texts_of(files, column) as texts:
            found = discover(texts, top, min_count=min_count, segmenter=segmenter)
        write([("word", "count", "score", "posterior", "cohesion", "entropy", "tag")])
        write((*new[:-1], new.tag or "") for new in found)
