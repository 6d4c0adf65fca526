from array import array
from typing import Any, final

from segmenter.decoding.matching import UserWords
from segmenter.passes.pipeline import Pipeline

@final
class TermLister:
    def __init__(
        self, pipeline: Pipeline, stop_words: UserWords | None, folds: array[int]
    ) -> None: ...
    def terms(self, text: str) -> list[str]: ...
    def positions(self, text: str) -> list[tuple[Any, ...]]: ...
