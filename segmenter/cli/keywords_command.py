from pathlib import Path
from typing import Literal

import click

from segmenter.analysis.keywords import METHODS, keywords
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
from segmenter.files.word_lists import read_words
from segmenter.files.writing import refuse_overwrites
from segmenter.segmenting import Segmenter


@click.command("keywords")
@click.argument("paths", nargs=-1, type=INPUT)
@click.option("-o", "--output", metavar="OUT", type=Path, help="The file to write.")
@click.option("-k", "--top", type=click.IntRange(1), default=20, show_default=True)
@click.option("--method", type=click.Choice(METHODS), default="tfidf", show_default=True)
@click.option("--stop-words", multiple=True, type=INPUT, help="A list of words to leave out.")
@click.option("--each", is_flag=True, help="Each line, row or record is a document by itself.")
@column_options
@encoding_option
@formula_guard_option
@with_segmenter
def command(
    paths: tuple[Path, ...],
    output: Path | None,
    top: int,
    method: Literal["tfidf", "textrank"],
    stop_words: tuple[Path, ...],
    each: bool,
    column: str | int | None,
    encoding: str | None,
    formula_guard: bool,
    segmenter: Segmenter,
) -> None:
    """List each file's keywords and their weights.

    A row starts with the file's name if there are several, and with --each the document's number.
    """
    stopped = frozenset(word for path in stop_words for word in read_words(path, format="plain"))
    files = input_files(paths, encoding)
    refuse_overwrites([output or "-"], stop_words)
    with rows_to(output, files, formula_guard=formula_guard) as write:
        for file in files:
            name: list[object] = [file.path] if len(files) > 1 else []
            texts = read_texts(file, column)
            for number, text in enumerate(texts if each else ["\n".join(texts)], 1):
                source = [*name, number] if each else name
                found = keywords(text, top, method, stop_words=stopped, segmenter=segmenter)
                write([*source, word, weight] for word, weight in found)
