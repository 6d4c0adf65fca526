"""Options and output that several commands share."""

import functools
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, contextmanager
from itertools import chain
from pathlib import Path
from typing import Any

import click

from segmenter.files import word_lists
from segmenter.files.text import STANDARD_INPUT, Progress, files_under
from segmenter.files.writing import refuse_overwrites
from segmenter.model import MAX_EVIDENCE, Model
from segmenter.segmenting import Segmenter

Command = Callable[..., Any]

INPUT = click.Path(allow_dash=True, readable=False, path_type=Path)
# Quick work shows no bar.
PROGRESS_DELAY = 1.0


def load_model(name: str | None) -> Model:
    return Model.bundled() if name in (None, "bundled") else Model.load(name)


model_option = click.option(
    "-m", "--model", metavar="MODEL", help="A model file.  [default: bundled]"
)
encoding_option = click.option("--encoding", help="The input's encoding.  [default: detected]")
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
        if output := options.get("output"):
            refuse_overwrites([output], [loaded.name, *chain(*paths.values())])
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

    for option in reversed(SEGMENTER_OPTIONS):
        run = option(run)
    return run


@contextmanager
def progress_bar(**style: Any) -> Iterator[Progress | None]:
    """A function that advances a bar, if standard error is a terminal."""
    if not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(delay=PROGRESS_DELAY, leave=False, **style) as bar:
        yield bar.update


def reading_bar(paths: Iterable[Path]) -> AbstractContextManager[Progress | None]:
    """A progress bar over the bytes of some files."""
    files = list(files_under(paths)) if sys.stderr.isatty() else []
    size = None if STANDARD_INPUT in files else sum(f.stat().st_size for f in files if f.is_file())
    return progress_bar(total=size, unit="B", unit_scale=True)


def print_facts(facts: dict[str, object]) -> None:
    width = max(map(len, facts))
    for name, value in facts.items():
        click.echo(f"{name:{width}}  {f'{value:,}' if isinstance(value, int) else value}")
