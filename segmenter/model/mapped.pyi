from collections.abc import Mapping

from typing_extensions import disjoint_base

HUGE_PAGE: int
ALIGNMENT: int

@disjoint_base
class Mapped:
    def __init__(self, arrays: Mapping[str, memoryview]) -> None: ...
