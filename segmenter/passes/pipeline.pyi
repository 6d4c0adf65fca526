from typing import final

from typing_extensions import disjoint_base

from segmenter.decoding.decoder import Decoder

@disjoint_base
class Pass: ...

@final
class Pipeline:
    def __init__(self, decoder: Decoder, *passes: Pass) -> None: ...
