from typing import final

from segmenter.decoding.decoder import Decoder
from segmenter.model.chains import Chain
from segmenter.passes.pipeline import Pass, Pipeline

NO_NAME: int
PERSON: int
PLACE: int
ORGANISATION: int
FULL_NAME: int
NAME_LABELS: int

@final
class Tagger(Pass):
    def __init__(
        self,
        decoder: Decoder,
        chain: Chain,
        finds_names: bool,
        user_labels: bytes,
        name_labels: bytes,
    ) -> None: ...
    def items(self, pipeline: Pipeline, words: list[str]) -> bytearray: ...

@final
class FullNameFinder(Pass):
    def __init__(self, tagger: Tagger) -> None: ...
