from typing import final

from typing_extensions import disjoint_base

from segmenter.decoding.decoder import Decoder

@disjoint_base
class Pass:
    needs: frozenset[str]
    gives: frozenset[str]
    spoils: frozenset[str]

@final
class Pipeline:
    passes: tuple[Pass, ...]
    def __new__(cls, decoder: Decoder, *passes: Pass) -> Pipeline: ...
