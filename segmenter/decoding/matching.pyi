from array import array
from collections.abc import Callable

from segmenter.model.tables import Tables

NO_RULE: int
PREFERRED: int
BLOCKED: int
FORCED: int

class UserWords:
    def __init__(
        self,
        rules: dict[str, int],
        symbols: array[int],
        symbol_count: int,
        find_spans: Callable[[str], list[tuple[int, int]]] | None,
    ) -> None: ...
    def rule(self, tables: Tables, word: str) -> int: ...
