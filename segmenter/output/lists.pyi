from collections.abc import Iterator
from typing import final

from segmenter.passes.pipeline import Pipeline

def list_words(pipeline: Pipeline, text: str) -> list[str]: ...

@final
class Batch:
    is_full: bool
    error: Exception | None
    def __init__(self, pipeline: Pipeline, texts: Iterator[str]) -> None: ...
    def decode(self) -> Batch: ...
    def __iter__(self) -> Iterator[list[str]]: ...
