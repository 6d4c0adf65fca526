from typing import final

from segmenter.output.selection import Selection
from segmenter.passes.pipeline import Pipeline
from segmenter.tokens import Token

@final
class TokenLister:
    def __init__(
        self, pipeline: Pipeline, selection: Selection, with_parts: bool, known_only: bool
    ) -> None: ...
    def tokens(self, text: str) -> list[Token]: ...
