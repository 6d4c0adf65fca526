from collections.abc import Iterator

from segmenter.decoding.decoder import Decoder

class Batch:
    is_full: bool
    error: Exception | None
    def __init__(self, decoder: Decoder, texts: Iterator[str]) -> None: ...
    def decode(self) -> Batch: ...
    def __iter__(self) -> Iterator[list[str]]: ...
