from collections.abc import Mapping
from typing import final

from segmenter.model.keyed import KeyedTable

MOST_LABELS: int
EDGE_LABEL: int

@final
class Chain(KeyedTable):
    def __init__(self, arrays: Mapping[str, memoryview], labels: int) -> None: ...
