from collections.abc import Mapping
from typing import final

from typing_extensions import disjoint_base

from segmenter.model.mapped import Mapped

@disjoint_base
class Alphabet(Mapped):
    def __init__(self, arrays: Mapping[str, memoryview], size: int, version: int) -> None: ...

@final
class Tables(Alphabet):
    def __init__(self, arrays: Mapping[str, memoryview], order: int, version: int) -> None: ...
