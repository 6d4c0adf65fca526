"""Work spread over threads, in order and in bounded memory. The decoder releases the GIL."""

import os
from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from itertools import chain
from typing import TypeVar

Block = TypeVar("Block")
Converted = TypeVar("Converted")

AHEAD_PER_WORKER = 2


def count_workers(workers: int | None) -> int:
    if workers is None:
        usable = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else ()
        return len(usable) or os.cpu_count() or 1
    if workers < 1:
        raise ValueError(f"workers must be at least 1, not {workers}")
    return workers


def convert_blocks(
    blocks: Iterable[Block],
    convert: Callable[[Block], Converted],
    write: Callable[[Converted], object],
    workers: int,
    is_long: Callable[[Block], bool],
) -> None:
    """Write each converted block in order, as soon as it is ready, even while a read waits.

    No thread starts until a block `is_long`.
    """
    blocks = iter(blocks)
    for block in blocks:
        if workers > 1 and is_long(block):
            _convert_on_threads(chain([block], blocks), convert, write, workers)
        else:
            write(convert(block))


def _convert_on_threads(
    blocks: Iterable[Block],
    convert: Callable[[Block], Converted],
    write: Callable[[Converted], object],
    workers: int,
) -> None:
    def write_when_ready(converted: Future[Converted], earlier: Future[None] | None) -> None:
        if earlier:
            earlier.result()  # Nothing is written after a failure.
        write(converted.result())

    pending: deque[Future[None]] = deque()
    with ThreadPoolExecutor(workers) as pool, ThreadPoolExecutor(1) as writer:
        for block in blocks:
            while pending and (pending[0].done() or len(pending) > AHEAD_PER_WORKER * workers):
                pending.popleft().result()
            earlier = pending[-1] if pending else None
            pending.append(writer.submit(write_when_ready, pool.submit(convert, block), earlier))
        for written in pending:
            written.result()
