from typing import final

from segmenter.decoding.decoder import Decoder
from segmenter.model.chains import Chain
from segmenter.passes.pipeline import Pass, Pipeline

@final
class Tagger(Pass):
    def __init__(
        self,
        decoder: Decoder,
        chain: Chain,
        user_labels: bytes,
        name_labels: bytes = b"",
        common_labels: bytes = b"",
    ) -> None: ...
    def items(self, pipeline: Pipeline, words: list[str]) -> bytearray: ...
