from collections.abc import Iterable, Iterator
from typing import Any

from segmenter.files.headers import Row
from segmenter.files.json_lines import Record

def row_batches(
    rows: Iterable[Row], column: int, most: int
) -> Iterator[tuple[list[str], list[Any]]]: ...
def splice_rows(
    texts: list[str],
    frames: list[Any],
    cuts: list[bytes],
    column: int,
    delimiter: bytes,
    has_guard: bool,
) -> bytes: ...
def record_batches(
    records: Iterable[Record | None], name: str | int | None, most: int
) -> Iterator[tuple[list[str], list[Any]]]: ...
def splice_records(texts: list[str], frames: list[Any], cuts: list[bytes]) -> bytes: ...
