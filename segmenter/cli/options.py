"""Options that several commands share."""

import functools
from collections.abc import Callable, Iterable
from itertools import chain
from pathlib import Path
from typing import Any

import click

from segmenter.cli.path_types import PATH, expand_home
from segmenter.errors import InputError
from segmenter.files import word_lists
from segmenter.files.documents import FILE, Column
from segmenter.files.paths import STANDARD_INPUT, files_under
from segmenter.files.text import TextFile
from segmenter.files.writing import refuse_overwrites
from segmenter.model import MAX_EVIDENCE, Model
from segmenter.segmenting import GRANULARITIES, Segmenter

Command = Callable[..., Any]

# In the context's `meta`: the files that options have read, which no output may replace.
SOURCES = "segmenter.sources"


def combined(*options: Callable[[Command], Command]) -> Callable[[Command], Command]:
    """One decorator for several options, which help lists in this order."""
    return lambda command: functools.reduce(lambda run, add: add(run), reversed(options), command)


def load_model(name: str | None) -> Model:
    return Model.bundled() if name is None or name == "bundled" else Model.load(expand_home(name))


def side_file(path: Path) -> TextFile:
    """A word list need not be in the input's encoding: it is often UTF-8 beside GBK."""
    encoding = click.get_current_context().params.get("encoding") or ""
    is_unicode = encoding.lower().startswith("utf")
    return TextFile(path, unless_unicode=None if is_unicode else encoding or None)


model_option = click.option(
    "-m", "--model", metavar="MODEL", help="A model file.  [default: bundled]"
)
encoding_option = click.option(
    "--encoding",
    is_eager=True,  # Other options read files.
    help="Of the input, and of word lists that are not in Unicode.  [default: detected]",
)
sheet_option = click.option("--sheet", help="A workbook's sheet, by name or by number from 1.")
quoting_option = click.option(
    "--quoting/--no-quoting",
    default=None,
    help="Whether quotes in a table enclose cells, or are text.  [default: as its rows show]",
)
unwrap_option = click.option(
    "--unwrap", is_flag=True, help="Join the lines that a page's width has broken."
)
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
    click.option(
        "-g",
        "--granularity",
        type=click.Choice(GRANULARITIES),
        default="medium",
        show_default=True,
        help="How finely to cut.",
    ),
    click.option("--user-words", multiple=True, type=PATH, help="A list of words to prefer."),
    click.option(
        "--forced-words", multiple=True, type=PATH, help="A list of words that always win."
    ),
    click.option(
        "--blocked-words", multiple=True, type=PATH, help="A list of words never to give."
    ),
    words_format_option,
    click.option("--pattern", multiple=True, help="A regular expression whose matches stay whole."),
]
READING = ("encoding", "sheet", "quoting", "unwrap")
WORD_LISTS = ("user_words", "forced_words", "blocked_words")


def with_segmenter(command: Command) -> Command:
    """Give a command the options that make a `Segmenter`, and pass it the result."""

    @functools.wraps(command)
    def run(
        model: str | None,
        evidence: float | None,
        words_format: str | None,
        pattern: tuple[str, ...],
        granularity: Any,
        **options: Any,
    ) -> Any:
        paths = {name: options.pop(name) for name in WORD_LISTS}
        loaded = load_model(model)
        sources = click.get_current_context().meta.setdefault(SOURCES, [])
        sources += [loaded.name, *chain(*paths.values())]
        if output := options.get("output"):
            refuse_overwrites([output], sources)
        lists: dict[str, Any] = {
            name: {
                word: tag
                for path in paths[name]
                for word, tag in word_lists.read_tagged_words(side_file(path), words_format).items()
            }
            for name in WORD_LISTS
        }
        return command(
            segmenter=Segmenter(
                loaded, evidence=evidence, patterns=pattern, granularity=granularity, **lists
            ),
            **options,
        )

    return combined(*SEGMENTER_OPTIONS)(run)


def table_options(command: Command) -> Command:
    """Give a command the options that say how to read its `paths`. It gets `files` and `column`."""

    @click.option("--column", "--field", help="The column of a table, or field of JSON Lines.")
    @no_header_option
    @sheet_option
    @quoting_option
    @unwrap_option
    @encoding_option
    @functools.wraps(command)
    def run(paths: tuple[Path, ...], column: str | None, no_header: bool, **options: Any) -> Any:
        files = input_files(paths, options)
        options = {name: value for name, value in options.items() if name not in READING}
        return command(files=files, column=name_or_number(column, "--column", no_header), **options)

    return run


def _read_stop_words(context: click.Context, _: object, paths: tuple[Path, ...]) -> frozenset[str]:
    from segmenter.analysis.function_words import STOP_WORDS

    context.meta.setdefault(SOURCES, []).extend(paths)
    lists = (
        STOP_WORDS if str(p) == "bundled" else word_lists.read_stop_words(side_file(p))
        for p in paths
    )
    return frozenset(chain.from_iterable(lists))


stop_words_option = click.option(
    "--stop-words",
    multiple=True,
    type=PATH,
    callback=_read_stop_words,
    help="A list of words to leave out, or `bundled`.",
)
tags_option = click.option(
    "--tags",
    metavar="TAGS",
    callback=lambda _, __, tags: tags and tags.replace("，", ",").replace(",", " ").split(),
    help="Keep to these parts of speech, such as n,a.",
)
by_option = click.option(
    "--by",
    metavar="COLUMN",
    multiple=True,
    help="Count for each value of this column, or for each `file`.",
)
append_option = click.option(
    "--append", is_flag=True, help="Write the input table, with the answer in a new column."
)
table_output_options = combined(
    click.option(
        "-o", "--output", metavar="OUT", type=PATH, help="A TSV, CSV or .xlsx file to write."
    ),
    formula_guard_option,
)


def group_columns(names: Iterable[str]) -> list[Column]:
    no_header = click.get_current_context().params["no_header"]
    return [
        Column(name_or_number(name, "--by", no_header and name != FILE), "--by") for name in names
    ]


def name_or_number(name: str | None, option: str, no_header: bool) -> str | int | None:
    if not no_header:
        return name
    if not (name and name.isdecimal()):
        raise click.UsageError(f"--no-header needs the column's number, as in {option} 2.")
    return int(name)


def input_files(paths: Iterable[Path], options: dict[str, Any]) -> list[TextFile]:
    """The files named and those in the folders named; standard input if nothing is."""
    if files := list(files_under(paths or [STANDARD_INPUT])):
        return [TextFile(path, **{name: options[name] for name in READING}) for path in files]
    raise InputError(f"There are no files in {', '.join(map(str, paths))}.")
