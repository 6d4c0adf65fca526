from typing import final

from segmenter.output.selection import Selection
from segmenter.passes.pipeline import Pipeline

@final
class WordCounter:
    def __init__(self, pipeline: Pipeline, selection: Selection | None) -> None: ...
    def add(self, text: str) -> None: ...
    def counts(self) -> dict[str, int]: ...

def selected_counts(
    counts: dict[str, int], pipeline: Pipeline, selection: Selection
) -> dict[str, int]: ...
