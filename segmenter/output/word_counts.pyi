from typing import final

from segmenter.passes.pipeline import Pipeline
from segmenter.passes.selection import Selection

@final
class WordCounter:
    def __init__(self, pipeline: Pipeline, selection: Selection | None) -> None: ...
    def add(self, text: str) -> None: ...
    def counts(self) -> dict[str, int]: ...

def selected_counts(
    counts: dict[str, int], pipeline: Pipeline, selection: Selection
) -> dict[str, int]: ...
