from typing import final

import numpy as np
from numpy.typing import NDArray

from segmenter.model.chains import Chain

@final
class Perceptron:
    def __init__(
        self,
        chain: Chain,
        weights: NDArray[np.int8],
        transitions: NDArray[np.int16],
        step: int,
        margin: int,
        dropout: float,
    ) -> None: ...
    def run(
        self, storage: NDArray[np.uint8], starts: NDArray[np.int64], ends: NDArray[np.int64]
    ) -> None: ...
    def means(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]: ...
