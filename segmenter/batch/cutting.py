"""Segments files in a batch: which input goes to which output, and what a failure costs."""

import os
import sys
from collections.abc import Iterable
from pathlib import Path

from segmenter.batch.formats import FORMATS, Cutter
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.paths import STANDARD_INPUT, files_under, names_under
from segmenter.files.text import Progress, TextFile
from segmenter.files.writing import describe, is_stream, refuse_overwrites, writing
from segmenter.helpers.parallel import count_workers
from segmenter.segmenting import Segmenter, or_default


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
) -> None:
    """Segment files and folders, as `segmenter cut` does. The path "-" is standard input.

    `output` is a file, a folder for several inputs, or None for standard output. `column` is a
    name, or a number from 1 for a table with no header. A bad file does not stop the others: at
    the end, one `InputError` lists every failure. Like the inputs, the files in `keep` are never
    overwritten.
    """
    if format not in FORMATS:
        raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {format!r}")
    if "\n" in delimiter or "\r" in delimiter:
        raise InputError("A line break in the delimiter would add lines. Try the conllu format.")
    cutter = Cutter(
        or_default(segmenter), format, delimiter, column, field, count_workers(jobs), formula_guard
    )
    inputs = list(map(Path, [paths] if isinstance(paths, str | os.PathLike) else paths))
    plan = _plan(inputs, None if output == "-" else output)
    refuse_overwrites(
        {target or "-" for _, target in plan}, [*keep, *(source for source, _ in plan)]
    )
    failures = []
    for source, target in plan:
        try:
            _cut_one(cutter, TextFile(source, encoding, progress), target)
        except InputError as error:
            failures.append(str(error))
        except OSError as error:
            if target is None or isinstance(error, BrokenPipeError):
                raise
            failures.append(describe(error))
    if failures:
        raise InputError("\n".join(failures))


def _cut_one(cutter: Cutter, file: TextFile, target: Path | None) -> None:
    if target is None:
        cutter.cut(file, None, sys.stdout.buffer.write, sys.stdout.buffer.flush)
        sys.stdout.buffer.flush()
        return
    if not os.path.isdir(target.parent):
        target.parent.mkdir(parents=True, exist_ok=True)
    # Flushing a compressed stream would make its bytes depend on the timing of reads.
    must_flush = not file.is_on_disk and is_stream(target)
    with writing(target) as stream:
        cutter.cut(file, target, stream.write, stream.flush if must_flush else lambda: None)


def _plan(inputs: list[Path], output: StrPath | None) -> list[tuple[Path, Path | None]]:
    """Each file to read, and where its words go. None is standard output."""
    for path in inputs:
        if path != STANDARD_INPUT and path.is_dir() and not any(files_under([path])):
            raise InputError(f"The folder {path} has no files.")
    if output is None:
        return [(source, None) for source in files_under(inputs)]
    folder = Path(output)
    named_as_folder = folder.is_dir() or os.fspath(output).endswith(("/", os.sep))
    if len(inputs) == 1 and not inputs[0].is_dir() and not named_as_folder:
        return [(inputs[0], folder)]
    if STANDARD_INPUT in inputs:
        raise InputError(
            "Standard input has no name to take in a folder. Cut it by itself, to a file."
        )
    if folder.is_file():
        raise InputError(f"{folder} is a file, but several inputs need a folder for their output.")
    sources: dict[str, Path] = {}
    for path in inputs:
        for name, source in _named_files(path):
            if sources.setdefault(name, source) != source:
                raise InputError(
                    f"{sources[name]} and {source} would both be written to "
                    f"{folder / name}. Name the folder that holds them both instead."
                )
    return [(source, folder / name) for name, source in sources.items()]


def _named_files(path: Path) -> list[tuple[str, Path]]:
    """A file with its name, or a folder's files with their names within it."""
    if path.is_dir():
        return [(name, path / name) for name in names_under(path)]
    return [(path.name, path)]
