from typing import final

from segmenter.model.chains import Chain
from segmenter.passes.kinds import Describer
from segmenter.passes.pipeline import Pass

JOIN: int
CUT: int

@final
class Splitter(Pass):
    def __init__(self, chain: Chain, describer: Describer, describes_parts: bool) -> None: ...
    def items(self, word: str) -> tuple[bytearray, list[int]]: ...
