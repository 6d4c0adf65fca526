from collections.abc import Sequence

from typing_extensions import disjoint_base

from segmenter.output.selection import Selection
from segmenter.passes.pipeline import Pipeline

@disjoint_base
class Joiner:
    def __init__(
        self, pipeline: Pipeline, delimiter: str, selection: Selection | None, marks: Sequence[str]
    ) -> None: ...
    def join_lines(self, text: str) -> bytes: ...
    def join_each(self, texts: list[str]) -> list[bytes]: ...
