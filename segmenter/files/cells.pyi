import re
from collections.abc import Iterable

SIGN: str
SPACE: str
FORMULA: re.Pattern[bytes]

def write_cell(value: bytes, delimiter: bytes, has_guard: bool, is_quoted: bool) -> bytes: ...
def write_rows(rows: Iterable[Iterable[object]], delimiter: bytes, has_guard: bool) -> bytes: ...
def plain_number(cell: str) -> str: ...
