"""Segments files in a batch, where one file's failure costs the others nothing."""

import os
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import cache, partial
from itertools import islice
from pathlib import Path

from segmenter.batch.cutter import Cutter
from segmenter.batch.formats import Style
from segmenter.batch.planning import Job, plan
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.documents import Column, Form, form_named
from segmenter.files.rows import refuse_other_kinds
from segmenter.files.text import Progress, TextFile
from segmenter.files.writing import describe, refuse_overwrites, write_whole, writing
from segmenter.rules.stop_words import NO_WORDS
from segmenter.rules.user_words import Words
from segmenter.segmenting import Segmenter, Tagset, or_default
from segmenter.threads import count_workers

FILES_PER_GROUP = 100


def cut_files(
    paths: StrPath | Iterable[StrPath],
    output: StrPath | None = None,
    *,
    segmenter: Segmenter | None = None,
    format: str = "words",
    delimiter: str = " ",
    column: str | int | None = None,
    field: str | None = None,
    encoding: str | None = None,
    jobs: int | None = None,
    progress: Progress | None = None,
    keep: Iterable[StrPath] = (),
    formula_guard: bool = True,
    sheet: str | None = None,
    tags: bool = False,
    tagset: Tagset = "pku",
    keep_punctuation: bool = True,
    stop_words: Words = NO_WORDS,
    quoting: bool | None = None,
    append: bool = False,
    sentences: bool = False,
    unwrap: bool = False,
) -> None:
    """Segment files and folders, as `segmenter cut` does. The path "-" is standard input.

    `output` is a file, a folder for several inputs, or None for standard output. `column` is a
    name, or a number from 1 for a table with no header. A bad file does not stop the others: at
    the end, one `InputError` lists every failure. Like the inputs, the files in `keep` are never
    overwritten.
    """
    # Once, since it may be an iterator.
    dropped = stop_words if isinstance(stop_words, os.PathLike | str) else frozenset(stop_words)
    style = Style(
        or_default(segmenter),
        delimiter,
        tagset if tags else None,
        keep_punctuation,
        dropped or NO_WORDS,
    )
    chosen = Column(field if column is None else column, "--column")
    cutter = Cutter(
        format,
        style,
        chosen,
        count_workers(jobs),
        formula_guard=formula_guard,
        append=append,
        by_sentence=sentences,
    )
    refuse_other_kinds(output)
    inputs = list(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
    planned = plan(inputs, None if output == "-" else output)
    refuse_overwrites(
        {target or "-" for _, target in planned}, [*keep, *(source for source, _ in planned)]
    )
    open_file = partial(
        TextFile, encoding=encoding, progress=progress, sheet=sheet, quoting=quoting, unwrap=unwrap
    )
    if failures := _run(cutter, planned, open_file):
        raise InputError("\n".join(failures))


def _run(cutter: Cutter, jobs: list[Job], open_file: Callable[[str], TextFile]) -> list[str]:
    """Returns the failures."""
    failures = []
    make_folder = cache(partial(os.makedirs, exist_ok=True))
    words = _cut_small_files(cutter, (open_file(source) for source, _ in jobs))
    for number, ((source, target), ready) in enumerate(zip(jobs, words, strict=True), 1):
        try:
            if target:
                make_folder(os.path.dirname(target) or ".")
            if ready is None or form_named(target) is not Form.TEXT:
                with writing(target) if target else nullcontext(sys.stdout.buffer) as stream:
                    cutter.cut(open_file(source), target, stream, f"{number}-" * (len(jobs) > 1))
            elif target:
                write_whole(target, ready)
            else:
                sys.stdout.buffer.write(ready)
        except InputError as error:
            failures.append(str(error))
        except OSError as error:
            if target is None or isinstance(error, BrokenPipeError):
                raise
            failures.append(describe(error))
        if not target:
            sys.stdout.buffer.flush()
    return failures


def _cut_small_files(cutter: Cutter, files: Iterator[TextFile]) -> Iterator[bytes | None]:
    """The output of each small text file, and None for any other.

    One such file is too little for a thread. A group is cut on one while the last is written.
    """
    with ThreadPoolExecutor(1) as pool:
        last: Iterator[bytes | None] = iter(())
        while texts := list(map(cutter.small_text, islice(files, FILES_PER_GROUP))):
            present = [text for text in texts if text is not None]
            if cutter.workers > 1 and len(texts) == FILES_PER_GROUP:
                cut: Callable[[], list[bytes]] = pool.submit(cutter.cut_texts, present).result
            else:
                cut = partial(cutter.cut_texts, present)
            yield from last
            last = _in_places(texts, cut)
        yield from last


def _in_places(texts: list[str | None], cut: Callable[[], list[bytes]]) -> Iterator[bytes | None]:
    outputs = iter(cut())
    yield from (None if text is None else next(outputs) for text in texts)
