"""Which input goes to which output."""

import os
from pathlib import Path

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.paths import STANDARD_INPUT, names_under
from segmenter.files.text import OTHER_WORKBOOKS

# A file to read, and where its words go. None is standard output.
Job = tuple[str, str | None]


def plan(inputs: list[Path], output: StrPath | None) -> list[Job]:
    named = list(map(_named_files, inputs))
    if output is None:
        return [(source, None) for files in named for _, source in files]
    folder = Path(output)
    named_as_folder = folder.is_dir() or os.fspath(output).endswith(("/", os.sep))
    if len(inputs) == 1 and not inputs[0].is_dir() and not named_as_folder:
        return [(str(inputs[0]), str(folder))]
    if STANDARD_INPUT in inputs:
        raise InputError(
            "Standard input has no name to take in a folder. Cut it by itself, to a file."
        )
    if folder.is_file():
        raise InputError(f"{folder} is a file, but several inputs need a folder for their output.")
    sources: dict[str, str] = {}
    for name, source in (pair for files in named for pair in files):
        if sources.setdefault(name := _output_name(name), source) != source:
            raise InputError(
                f"{sources[name]} and {source} would both be written to {folder / name}. "
                "Name the folder that holds them both instead."
            )
    prefix = os.path.join(folder, "")
    return [(source, prefix + name) for name, source in sources.items()]


def _output_name(name: str) -> str:
    """Every kind of workbook is written as .xlsx."""
    return os.path.splitext(name)[0] + ".xlsx" if name.lower().endswith(OTHER_WORKBOOKS) else name


def _named_files(path: Path) -> list[tuple[str, str]]:
    """A file with its name, or a folder's files with their names within it."""
    if path == STANDARD_INPUT or not path.is_dir():
        return [(path.name, str(path))]
    prefix = os.path.join(path, "")
    if files := [(name, prefix + name) for name in names_under(path)]:
        return files
    raise InputError(f"The folder {path} has no files.")
