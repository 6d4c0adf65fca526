"""The words of many texts, in order, decoded in batches on threads."""

from collections import deque
from collections.abc import Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from functools import partial
from itertools import chain

from segmenter.output.lists import Batch, list_words
from segmenter.passes.pipeline import Pipeline
from segmenter.threads import AHEAD_PER_WORKER, count_workers


def segment_on_threads(
    pipeline: Pipeline, texts: Iterable[str], workers: int | None
) -> Iterator[list[str]]:
    if isinstance(texts, str | bytes):
        raise TypeError("segment_many takes many texts; for one, call segment")
    workers = count_workers(workers)
    if workers == 1:
        return map(partial(list_words, pipeline), texts)
    return chain.from_iterable(_decode_batches(pipeline, iter(texts), workers))


def _decode_batches(pipeline: Pipeline, texts: Iterator[str], workers: int) -> Iterator[Batch]:
    pending: deque[Future[Batch]] = deque()
    with ThreadPoolExecutor(workers) as pool:
        while (batch := Batch(pipeline, texts)).is_full:
            pending.append(pool.submit(batch.decode))
            if len(pending) > AHEAD_PER_WORKER * workers:
                yield pending.popleft().result()
        batch.decode()
        while pending:
            yield pending.popleft().result()
    yield batch
    if batch.error:
        raise batch.error
