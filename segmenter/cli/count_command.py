from itertools import islice, repeat
from pathlib import Path
from typing import Any

import click

from segmenter.analysis.function_words import STOP_WORDS
from segmenter.cli.learning import with_learning
from segmenter.cli.options import (
    by_option,
    group_columns,
    side_file,
    stop_words_option,
    table_options,
    table_output_options,
    tags_option,
    with_segmenter,
)
from segmenter.cli.path_types import PATH, paths_argument
from segmenter.files.documents import read_grouped
from segmenter.files.rows import rows_to
from segmenter.files.text import TextFile
from segmenter.files.word_lists import read_categories
from segmenter.files.writing import refuse_overwrites
from segmenter.segmenting import Segmenter


@click.command("count")
@paths_argument()
@by_option
@click.option("--dictionary", type=PATH, help="Count the categories of this list of words.")
@click.option("-k", "--top", type=click.IntRange(1), help="How many words.  [default: all]")
@click.option("--min-length", type=click.IntRange(1), default=1, help="Leave out shorter words.")
@tags_option
@stop_words_option
@click.option("--keep-stop-words", is_flag=True, help="Count the bundled stop words too.")
@click.option("--keep-punctuation", is_flag=True, help="Count punctuation and symbols too.")
@table_output_options
@table_options
@with_segmenter
@with_learning
def command(
    files: list[TextFile],
    column: str | int | None,
    output: Path | None,
    by: tuple[str, ...],
    dictionary: Path | None,
    top: int | None,
    min_length: int,
    keep_stop_words: bool,
    formula_guard: bool,
    segmenter: Segmenter,
    **chosen: Any,
) -> None:
    """List each word and its count, the commonest first."""
    if dictionary and (top or min_length > 1 or chosen["stop_words"] or chosen["keep_punctuation"]):
        raise click.UsageError(
            "--dictionary counts its own words, and all words. It leaves none out."
        )
    chosen["stop_words"] |= frozenset() if keep_stop_words else STOP_WORDS
    texts = read_grouped(files, column, group_columns(by))
    refuse_overwrites([output or "-"], filter(None, [dictionary]))
    with rows_to(output, files, formula_guard=formula_guard) as write:
        if dictionary:
            from segmenter.analysis.groups import count_categories

            entries = read_categories(side_file(dictionary))
            categories, rows = count_categories(texts, segmenter, entries, chosen["tags"])
            write([(*by, *categories, "words"), *rows])
        elif by:
            from segmenter.analysis.groups import count_groups

            counted = count_groups(texts, segmenter, min_length=min_length, **chosen)
            write([(*by, "word", "count")])
            for group, words, counts in counted:
                spelled = map(counted.words.__getitem__, words[:top].tolist())
                write(zip(*map(repeat, group), spelled, counts[:top].tolist(), strict=False))
        else:
            totals = segmenter.count_words((text for _, text in texts), **chosen)
            long = (pair for pair in totals.items() if len(pair[0]) >= min_length)
            write([("word", "count"), *islice(long, top)])
