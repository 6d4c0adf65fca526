import json
import re
from collections.abc import Iterator
from typing import final

from segmenter.files.text import TextFile

SUFFIXES: tuple[str, ...]
DECODER: json.JSONDecoder
KEY_START: re.Pattern[str]
COLON: re.Pattern[str]

@final
class Record:
    line: int
    raw: str
    fields: dict[str, object]
    def key(self, name: str | int | None, option: str) -> str: ...
    def text(self, key: str) -> str: ...
    def names(self) -> list[str]: ...
    def written(self, key: str) -> str: ...
    def around(self, key: str) -> tuple[str, str]: ...

def read_records(file: TextFile) -> Iterator[Record | None]: ...
