"""The texts that an analysis is given: strings, and `Path`s of files or folders."""

import os
from collections.abc import Iterable, Iterator

from segmenter.files.documents import read_in_bulk
from segmenter.files.paths import files_under
from segmenter.files.text import TextFile

Texts = str | os.PathLike[str] | Iterable[str | os.PathLike[str] | None]


def each_text(texts: Texts) -> Iterator[str]:
    """A file comes in pieces of whole lines. A column's missing values are left out."""
    if isinstance(texts, str) and os.path.exists(texts):
        raise TypeError(f"{texts!r} would be taken for the text. Pass Path({texts!r}) to read it.")
    if hasattr(texts, "columns"):
        raise TypeError("expected one column of the table, such as table['text']")
    items = texts.to_pylist() if hasattr(texts, "to_pylist") else texts
    for item in [items] if isinstance(items, str | bytes | os.PathLike) else items:
        if isinstance(item, str):
            yield item
        elif isinstance(item, os.PathLike):
            for path in files_under([item]):
                yield from read_in_bulk(TextFile(path))
        elif repr(item) not in ("None", "nan", "<NA>"):
            raise TypeError(f"expected strings and paths, not {type(item).__name__}")
