"""Compression, chosen by a file's ending."""

from os.path import splitext
from typing import BinaryIO, Literal, cast

from segmenter.files import StrPath

ENDINGS = (".gz", ".bz2", ".xz")


def content_suffix(path: StrPath) -> str:
    """The ending that tells what a file holds: `.csv` for `a.CSV.gz`."""
    stem, suffix = splitext(path)
    return (splitext(stem)[1] if suffix.lower() in ENDINGS else suffix).lower()


def through_codec(stream: BinaryIO, path: StrPath, mode: Literal["rb", "wb"]) -> BinaryIO:
    """`stream` itself, unless `path` names a compressed file."""
    match splitext(path)[1].lower():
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
