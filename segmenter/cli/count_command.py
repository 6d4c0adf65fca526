from itertools import islice
from pathlib import Path

import click

from segmenter.analysis.function_words import STOP_WORDS
from segmenter.cli.options import (
    stop_words_option,
    table_options,
    table_output_options,
    tags_option,
    with_segmenter,
)
from segmenter.cli.path_types import paths_argument
from segmenter.files.documents import read_in_bulk
from segmenter.files.rows import rows_to
from segmenter.files.text import TextFile
from segmenter.segmenting import Segmenter


@click.command("count")
@paths_argument()
@click.option("-k", "--top", type=click.IntRange(1), help="How many words.  [default: all]")
@tags_option
@stop_words_option
@click.option("--keep-stop-words", is_flag=True, help="Count the bundled stop words too.")
@click.option("--keep-punctuation", is_flag=True, help="Count punctuation and symbols too.")
@table_output_options
@table_options
@with_segmenter
def command(
    files: list[TextFile],
    column: str | int | None,
    output: Path | None,
    top: int | None,
    tags: list[str] | None,
    stop_words: frozenset[str],
    keep_stop_words: bool,
    keep_punctuation: bool,
    formula_guard: bool,
    segmenter: Segmenter,
) -> None:
    """List each word and its count, the commonest first."""
    with rows_to(output, files, formula_guard=formula_guard) as write:
        counts = segmenter.count_words(
            (text for file in files for text in read_in_bulk(file, column)),
            tags=tags,
            stop_words=stop_words if keep_stop_words else stop_words | STOP_WORDS,
            keep_punctuation=keep_punctuation,
        )
        write([("word", "count"), *islice(counts.items(), top)])
