from array import array
from collections.abc import Callable, Sequence
from typing import final

from segmenter.model.tables import Alphabet

NO_RULE: int
PREFERRED: int
BLOCKED: int
FORCED: int
COUNT_SCALE: int
WORDS_PER_BLOCK: int

@final
class UserWords:
    def __init__(
        self,
        alphabet: Alphabet,
        notes: dict[str, tuple[int, int, int]],
        symbols: array[int],
        find_spans: Callable[[str], Sequence[int]] | None,
    ) -> None: ...
    def rule(self, word: str) -> int: ...
