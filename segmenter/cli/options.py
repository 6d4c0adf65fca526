"""Options that several commands share."""

import functools
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import click

from segmenter.errors import InputError
from segmenter.files import word_lists
from segmenter.files.paths import STANDARD_INPUT, files_under
from segmenter.files.text import TextFile
from segmenter.files.writing import refuse_overwrites
from segmenter.model import MAX_EVIDENCE, Model
from segmenter.segmenting import Segmenter

Command = Callable[..., Any]

# In the context's `meta`: the files from which the segmenter was made.
SOURCES = "segmenter.sources"
INPUT = click.Path(allow_dash=True, readable=False, path_type=Path)


def combined(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which help lists in this order."""
    return lambda command: functools.reduce(lambda run, add: add(run), reversed(options), command)


def load_model(name: str | None) -> Model:
    return Model.bundled() if name in (None, "bundled") else Model.load(name)


model_option = click.option(
    "-m", "--model", metavar="MODEL", help="A model file.  [default: bundled]"
)
encoding_option = click.option("--encoding", help="The input's encoding.  [default: detected]")
no_header_option = click.option(
    "--no-header", is_flag=True, help="The table has no header: columns are numbers from 1."
)
formula_guard_option = click.option(
    "--formula-guard/--no-formula-guard",
    default=True,
    show_default=True,
    help="Put ' before a cell that a spreadsheet would run as a formula.",
)
words_format_option = click.option(
    "--words-format",
    type=click.Choice(word_lists.FORMATS),
    help="Of word lists.  [default: detected]",
)
SEGMENTER_OPTIONS = [
    model_option,
    click.option(
        "--evidence",
        type=click.FloatRange(0, MAX_EVIDENCE),
        help="The weight of character evidence; 0 turns it off.  [default: the model's]",
    ),
    click.option("--user-words", multiple=True, type=INPUT, help="A list of words to prefer."),
    click.option(
        "--forced-words", multiple=True, type=INPUT, help="A list of words that always win."
    ),
    click.option(
        "--blocked-words", multiple=True, type=INPUT, help="A list of words never to give."
    ),
    words_format_option,
    click.option("--pattern", multiple=True, help="A regular expression whose matches stay whole."),
]
WORD_LISTS = ("user_words", "forced_words", "blocked_words")


def with_segmenter(command: Command) -> Command:
    """Give a command the options that make a `Segmenter`, and pass it the result."""

    @functools.wraps(command)
    def run(
        model: str | None,
        evidence: float | None,
        words_format: str | None,
        pattern: tuple[str, ...],
        **options: Any,
    ) -> Any:
        paths = {name: options.pop(name) for name in WORD_LISTS}
        loaded = load_model(model)
        sources = click.get_current_context().meta[SOURCES] = [loaded.name, *chain(*paths.values())]
        if output := options.get("output"):
            refuse_overwrites([output], sources)
        lists = {
            name: [
                word
                for path in paths[name]
                for word in word_lists.read_words(path, format=words_format)
            ]
            for name in WORD_LISTS
        }
        return command(
            segmenter=Segmenter(loaded, evidence=evidence, patterns=pattern, **lists), **options
        )

    return combined(*SEGMENTER_OPTIONS)(run)


def column_options(command: Command) -> Command:
    """Give a command the options that choose the text in a table or in JSON Lines."""

    @click.option("--column", "--field", help="The column of CSV or TSV, or field of JSON Lines.")
    @no_header_option
    @functools.wraps(command)
    def run(column: str | None, no_header: bool, **options: Any) -> Any:
        return command(column=name_or_number(column, "--column", no_header), **options)

    return run


def name_or_number(name: str | None, option: str, no_header: bool) -> str | int | None:
    if not no_header:
        return name
    if not (name and name.isdecimal()):
        raise click.UsageError(f"--no-header needs the column's number, as in {option} 2.")
    return int(name)


def input_files(paths: Iterable[Path], encoding: str | None) -> list[TextFile]:
    """The files named and those in the folders named; standard input if nothing is."""
    if files := list(files_under(paths or [STANDARD_INPUT])):
        return [TextFile(path, encoding) for path in files]
    raise InputError(f"There are no files in {', '.join(map(str, paths))}.")
