from collections.abc import Collection
from typing import final

from segmenter.decoding.matching import UserWords
from segmenter.tokens import Kind

@final
class Selection:
    def __init__(
        self,
        dropped_kinds: Collection[Kind],
        stop_words: UserWords | None,
        wanted_tags: bytes | None,
    ) -> None: ...
