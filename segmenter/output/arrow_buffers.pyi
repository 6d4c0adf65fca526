import numpy as np
from numpy.typing import NDArray

from segmenter.output.joining import Joiner
from segmenter.passes.pipeline import Pipeline

def list_buffers(
    pipeline: Pipeline, data: memoryview, rows: NDArray[np.int64]
) -> tuple[bytes, bytes]: ...
def joined_buffers(
    joiner: Joiner, data: memoryview, rows: NDArray[np.int64]
) -> tuple[bytes, bytes]: ...
