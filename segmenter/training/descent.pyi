from array import array
from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class Descent:
    def __init__(
        self,
        table: NDArray[np.float32],
        dropout: NDArray[np.float64],
        shapes: NDArray[np.uint8],
        pair_keys: NDArray[np.uint32],
        pair_pilots: array[int],
    ) -> None: ...
    def run(
        self,
        codes: NDArray[np.uint16],
        cuts: NDArray[np.uint8],
        starts: NDArray[np.int64],
        lengths: NDArray[np.int64],
        rates: NDArray[np.float32],
    ) -> None: ...
