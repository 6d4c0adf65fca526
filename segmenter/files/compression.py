"""Compression, chosen by a file's ending."""

from pathlib import PurePath
from typing import BinaryIO, Literal, cast

ENDINGS = (".gz", ".bz2", ".xz")


def is_compressed(path: PurePath) -> bool:
    return path.suffix.lower() in ENDINGS


def content_suffix(path: PurePath) -> str:
    """The ending that tells what a file holds: `.csv` for `a.CSV.gz`."""
    return (path.with_suffix("") if is_compressed(path) else path).suffix.lower()


def through_codec(stream: BinaryIO, path: PurePath, mode: Literal["rb", "wb"]) -> BinaryIO:
    """`stream` itself, unless `path` names a compressed file."""
    match path.suffix.lower():
        case ".gz":
            import gzip

            # No name and no time, so the same text gives the same bytes.
            return cast(BinaryIO, gzip.GzipFile("", mode, 6, stream, mtime=0))
        case ".bz2":
            import bz2

            return cast(BinaryIO, bz2.BZ2File(stream, mode))
        case ".xz":
            import lzma

            return cast(BinaryIO, lzma.LZMAFile(stream, mode))
    return stream
