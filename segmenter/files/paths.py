"""Which files some paths stand for."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from segmenter.files import StrPath

STANDARD_INPUT = Path("-")


def files_under(paths: Iterable[StrPath]) -> Iterator[Path]:
    """The paths, with each folder replaced by its files in order of name. Hidden ones stay out."""
    for path in map(Path, paths):
        if path == STANDARD_INPUT or not path.is_dir():
            yield path
        else:
            yield from map(path.joinpath, names_under(path))


def names_under(folder: StrPath, prefix: str = "") -> Iterator[str]:
    """The paths of a folder's files, relative to it.

    A linked or unlistable folder is given as if it were a file, so that reading it says why not.
    """
    try:
        with os.scandir(os.path.join(folder, prefix)) as listing:
            entries = sorted((e.is_dir(follow_symlinks=False), e.name) for e in listing)
    except OSError:
        yield prefix
        return
    for is_folder, name in entries:
        if name.startswith("."):
            continue
        if is_folder:
            yield from names_under(folder, prefix + name + os.sep)
        else:
            yield prefix + name
