"""Paths on the command line. Windows' shells expand neither `~` nor `*`, so this does."""

import glob
import os
import sys
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import click


class UserPath(click.Path):
    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        return super().convert(expand_home(value), param, ctx)


PATH = UserPath(allow_dash=True, readable=False, path_type=Path)


def expand_home(path: str) -> str:
    return os.path.expanduser(path) if sys.platform == "win32" else path


def paths_argument(name: str = "paths", required: bool = False) -> Callable[[Any], Any]:
    return click.argument(name, nargs=-1, required=required, type=PATH, callback=_expand_patterns)


def _expand_patterns(_: object, __: object, paths: Iterable[Path]) -> tuple[Path, ...]:
    return tuple(match for path in paths for match in _matches(path) or [path])


def _matches(path: Path) -> list[Path]:
    """No name on Windows has `*` or `?`, but one such as 报告[1].txt may have brackets."""
    if sys.platform != "win32" or os.path.exists(path):
        return []
    return sorted(map(Path, glob.glob(str(path).replace("[", "[[]"), recursive=True)))
