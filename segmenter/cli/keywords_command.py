from pathlib import Path
from typing import Any

import click

from segmenter.analysis.keywords import METHODS, Keyword, keywords
from segmenter.cli.learning import with_learning
from segmenter.cli.options import (
    append_option,
    stop_words_option,
    table_options,
    table_output_options,
    tags_option,
    with_segmenter,
)
from segmenter.cli.path_types import paths_argument
from segmenter.files.documents import Column, read_texts
from segmenter.files.rewriting import Append, append_columns
from segmenter.files.rows import rows_to
from segmenter.files.text import TextFile


@click.command("keywords")
@paths_argument()
@click.option("-k", "--top", type=click.IntRange(1), default=20, show_default=True)
@click.option("--method", type=click.Choice(METHODS), default="tfidf", show_default=True)
@tags_option
@stop_words_option
@click.option("--each", is_flag=True, help="Each line, row or record is a document by itself.")
@append_option
@table_output_options
@table_options
@with_segmenter
@with_learning
def command(
    files: list[TextFile],
    column: str | int | None,
    output: Path | None,
    each: bool,
    append: bool,
    formula_guard: bool,
    **options: Any,
) -> None:
    """List each file's keywords and their weights.

    A row starts with the file's name if there are several, and with --each the document's number.
    """

    def find(text: str) -> list[Keyword]:
        return keywords(text, **options)

    if append:
        edit = Append(
            [Column(column, "--column")],
            ["keywords"],
            lambda rows: [[" ".join(word for word, _ in find(text))] for _, (text,) in rows],
        )
        append_columns(files, edit, output, formula_guard)
        return
    with rows_to(output, files, formula_guard=formula_guard) as write:
        for file in files:
            name: list[object] = [file.path] if len(files) > 1 else []
            texts = read_texts(file, column)
            for number, text in enumerate(texts if each else ["\n".join(texts)], 1):
                source = [*name, number] if each else name
                write([*source, word, weight] for word, weight in find(text))
