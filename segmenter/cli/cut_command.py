import sys
from contextlib import nullcontext
from pathlib import Path
from typing import Any

import click

from segmenter.batch.cutting import cut_files
from segmenter.batch.formats import FORMATS
from segmenter.cli.learning import learn_option, learned
from segmenter.cli.options import (
    SOURCES,
    append_option,
    encoding_option,
    formula_guard_option,
    input_files,
    name_or_number,
    no_header_option,
    quoting_option,
    sheet_option,
    stop_words_option,
    unwrap_option,
    with_segmenter,
)
from segmenter.cli.path_types import UserPath, paths_argument
from segmenter.cli.printing import reading_bar
from segmenter.files.paths import STANDARD_INPUT
from segmenter.files.tag_sets import TAGSETS
from segmenter.segmenting import Tagset


@click.command("cut")
@paths_argument()
@click.option(
    "-o",
    "--output",
    metavar="OUT",
    type=UserPath(readable=False),
    help="A file, or a folder for several inputs.",
)
@click.option(
    "-d", "--delimiter", default=" ", help="Goes between words; \\t is a tab.  [default: a space]"
)
@click.option(
    "-f", "--format", type=click.Choice(list(FORMATS)), default="words", show_default=True
)
@click.option("--column", help="The column to cut in a table.")
@sheet_option
@quoting_option
@append_option
@click.option("--sentences", is_flag=True, help="Write one line for each sentence.")
@unwrap_option
@no_header_option
@click.option("--field", help="The field to cut in JSON Lines.")
@click.option("--tags", is_flag=True, help="Add each word's part of speech.")
@click.option("--tagset", type=click.Choice(TAGSETS), help="Implies --tags.  [default: pku]")
@click.option("--drop-punctuation", is_flag=True, help="Leave out punctuation.")
@stop_words_option
@click.option("-j", "--jobs", type=click.IntRange(1), help="Threads.  [default: every core]")
@encoding_option
@formula_guard_option
@with_segmenter
@learn_option
def command(
    paths: tuple[Path, ...],
    output: str | None,
    delimiter: str,
    column: str | None,
    no_header: bool,
    tags: bool,
    tagset: Tagset | None,
    drop_punctuation: bool,
    learn: bool,
    **options: Any,
) -> None:
    """Segment files, folders or standard input: one line out for each line in."""
    paths = paths or (STANDARD_INPUT,)
    chosen = name_or_number(column, "--column", no_header)
    if learn:
        files = input_files(paths, options)
        options["segmenter"] = learned(options["segmenter"], files, options["field"] or chosen)
    shares_terminal = (output is None and sys.stdout.isatty()) or (
        STANDARD_INPUT in paths and sys.stdin.isatty()
    )
    with nullcontext() if shares_terminal else reading_bar(paths) as progress:
        cut_files(
            paths,
            output,
            delimiter=delimiter.replace("\\t", "\t"),
            column=chosen,
            tags=tags or bool(tagset),
            tagset=tagset or "pku",
            keep_punctuation=not drop_punctuation,
            progress=progress,
            keep=click.get_current_context().meta[SOURCES],
            **options,
        )
