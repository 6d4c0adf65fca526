from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

from segmenter.files.headers import Row
from segmenter.files.json_lines import Record

_Item = TypeVar("_Item", Row, Record | None)

def in_batches(rows: Iterable[_Item], most: int) -> Iterator[list[_Item]]: ...
def texts_in(rows: list[Row], column: int) -> list[str]: ...
def splice_rows(
    rows: list[Row], cuts: list[bytes], column: int, delimiter: bytes, has_guard: bool
) -> list[list[bytes]]: ...
def splice_records(
    records: list[Record | None], name: str | int | None, cut: Callable[[list[str]], list[bytes]]
) -> bytes: ...
