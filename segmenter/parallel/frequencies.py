"""Word counts over many texts, with a counter for each thread."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from queue import SimpleQueue

from segmenter.decoding.matching import UserWords
from segmenter.output.outputs import Outputs
from segmenter.output.selection import Selection
from segmenter.output.word_counts import selected_counts
from segmenter.threads import convert_blocks, count_workers
from segmenter.tokens import Kind

BLOCK_CHARACTERS = 100_000


def count_on_threads(
    outputs: Outputs,
    texts: Iterable[str],
    tags: Collection[str] | None,
    stop_words: UserWords | None,
    keep_punctuation: bool,
    workers: int | None,
) -> Counter[str]:
    """The commonest first, and equals in order of spelling, however the work was shared."""
    counters = [outputs.counter(tags) for _ in range(count_workers(workers))]
    idle: SimpleQueue[int] = SimpleQueue()
    for number in range(len(counters)):
        idle.put(number)

    def count(block: str) -> None:
        number = idle.get()
        try:
            counters[number].add(block)
        finally:
            idle.put(number)

    convert_blocks(_blocks(texts), count, id, len(counters), lambda b: len(b) >= BLOCK_CHARACTERS)
    total: Counter[str] = Counter()
    for counter in counters:
        total.update(counter.counts())
    dropped = [Kind.SPACE] + [Kind.PUNCTUATION, Kind.SYMBOL] * (not keep_punctuation)
    describing = outputs.pipeline("description", granularity="medium")
    kept = selected_counts(dict(total), describing, Selection(dropped, stop_words, None))
    return Counter(
        {word: kept[word] for word in sorted(sorted(kept), key=total.__getitem__, reverse=True)}
    )


def _blocks(texts: Iterable[str]) -> Iterator[str]:
    block, size = [], 0
    for text in texts:
        block.append(text)
        if (size := size + len(text) + 1) > BLOCK_CHARACTERS:
            yield "\n".join(block)
            block, size = [], 0
    yield "\n".join(block)
