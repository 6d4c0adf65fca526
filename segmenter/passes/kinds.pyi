from typing import final

from segmenter.decoding.decoder import Decoder
from segmenter.passes.pipeline import Pass

@final
class Describer(Pass):
    def __init__(self, decoder: Decoder, tells_new_words: bool) -> None: ...
