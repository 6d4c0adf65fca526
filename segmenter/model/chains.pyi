from collections.abc import Mapping
from typing import final

from segmenter.model.keyed import KeyedTable

MOST_LABELS: int
EDGE_LABEL: int
NO_NAME: int
FIRST_NAME: int
ALONE: int
BEGINS: int
GOES_ON: int
ENDS: int
NAME_PLACES: int
IN_NO_NAME: int
IS_SURNAME: int
IS_FOREIGN: int
ENDS_NAMES: int
IS_LISTED: int
STARTS_LISTED: int

@final
class Chain(KeyedTable):
    def __init__(self, arrays: Mapping[str, memoryview], labels: int) -> None: ...
