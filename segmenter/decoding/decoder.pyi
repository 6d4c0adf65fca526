from typing import final

from segmenter.decoding.matching import UserWords
from segmenter.model import Model
from segmenter.model.tables import Tables

NO_BEAM: int

@final
class Decoder:
    @property
    def tables(self) -> Tables: ...
    @property
    def user(self) -> UserWords | None: ...
    def __init__(self, model: Model, evidence: float, user: UserWords | None = None) -> None: ...
