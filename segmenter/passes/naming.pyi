from typing import final

from segmenter.decoding.decoder import Decoder
from segmenter.model.chains import Chain
from segmenter.passes.pipeline import Pass, Pipeline

@final
class NameFinder(Pass):
    def __init__(
        self,
        decoder: Decoder,
        chain: Chain,
        user_labels: bytes,
        are_proper: bool,
        only_full_names: bool,
    ) -> None: ...
    def items(self, pipeline: Pipeline, text: str) -> bytearray: ...
