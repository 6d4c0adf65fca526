from segmenter.decoding.matching import UserWords
from segmenter.model import Model

class Decoder:
    user: UserWords | None
    def __init__(self, model: Model, evidence: float, user: UserWords | None = None) -> None: ...
    def segment(self, text: str) -> list[str]: ...
