from collections.abc import Sequence
from typing import final

from segmenter.passes.pipeline import Pipeline
from segmenter.passes.selection import Selection

@final
class Joiner:
    def __init__(
        self, pipeline: Pipeline, delimiter: str, selection: Selection | None, tags: Sequence[str]
    ) -> None: ...
    def join_lines(self, text: str) -> bytes: ...
    def join_each(self, texts: list[str]) -> list[bytes]: ...
