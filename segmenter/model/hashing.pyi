from array import array
from typing import final

import numpy as np
from numpy.typing import NDArray

KEYS_PER_BUCKET: int
LOAD: float
EMPTY: int

@final
class PerfectHash:
    pilots: array[int]
    slots: array[int]
    size: int
    def __init__(self, keys: array[int] | NDArray[np.uint64]) -> None: ...
    def arrange(self, entries: array[int] | NDArray[np.unsignedinteger]) -> array[int]: ...
