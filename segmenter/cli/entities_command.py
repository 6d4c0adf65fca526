from pathlib import Path

import click

from segmenter.cli.learning import with_learning
from segmenter.cli.options import (
    by_option,
    group_columns,
    table_options,
    table_output_options,
    with_segmenter,
)
from segmenter.cli.path_types import paths_argument
from segmenter.files.documents import Column, read_grouped, read_values
from segmenter.files.rows import rows_to
from segmenter.files.text import TextFile
from segmenter.segmenting import Segmenter


@click.command("entities")
@paths_argument()
@click.option("--count", is_flag=True, help="Give each name once, with its count.")
@by_option
@table_output_options
@table_options
@with_segmenter
@with_learning
def command(
    files: list[TextFile],
    column: str | int | None,
    output: Path | None,
    count: bool,
    by: tuple[str, ...],
    formula_guard: bool,
    segmenter: Segmenter,
) -> None:
    """List the names of people, places and organisations, and where each stands."""
    segmenter.entities("")  # A model that finds no names fails now, before any output.
    with rows_to(output, files, formula_guard=formula_guard) as write:
        if count or by:
            from segmenter.analysis.groups import count_names

            rows = count_names(read_grouped(files, column, group_columns(by)), segmenter)
            write([(*by, "name", "label", "count"), *rows])
            return
        write([["name", "label", *["file"] * (len(files) > 1), "line", "start", "end"]])
        for file in files:
            path = [file.path] * (len(files) > 1)
            texts = read_values(file, [Column(column, "--column")], or_lines=column is None)
            for line, (text,) in texts:
                if found := segmenter.entities(text):
                    write(
                        [name, label, *path, line, start, end] for name, start, end, label in found
                    )
