from collections.abc import Sequence
from typing import final

from segmenter.output.joining import Joiner
from segmenter.output.selection import Selection
from segmenter.passes.pipeline import Pipeline

@final
class ConlluJoiner(Joiner):
    def __init__(self, pipeline: Pipeline, tags: Sequence[tuple[str, str]]) -> None: ...

@final
class JsonJoiner(Joiner):
    def __init__(
        self, pipeline: Pipeline, selection: Selection | None, tags: Sequence[str]
    ) -> None: ...
