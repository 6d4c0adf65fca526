"""Compression, chosen by a file's ending."""

from os import fspath
from os.path import splitext
from typing import BinaryIO, Literal, cast

from segmenter.files import StrPath

ENDINGS = (".gz", ".bz2", ".xz")


def is_compressed(path: StrPath) -> bool:
    return fspath(path).lower().endswith(ENDINGS)


def content_suffix(path: StrPath) -> str:
    """The ending that tells what a file holds: `.csv` for `a.CSV.gz`."""
    return splitext(splitext(path)[0] if is_compressed(path) else path)[1].lower()


def through_codec(stream: BinaryIO, path: StrPath, mode: Literal["rb", "wb"]) -> BinaryIO:
    """`stream` itself, unless `path` names a compressed file."""
    match is_compressed(path) and splitext(path)[1].lower():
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
