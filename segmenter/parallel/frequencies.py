"""Word counts over many texts, with a counter for each thread."""

from collections import Counter
from collections.abc import Callable, Collection, Iterable, Iterator
from queue import SimpleQueue

from segmenter.decoding.matching import UserWords
from segmenter.output.outputs import Outputs
from segmenter.output.selection import Selection
from segmenter.output.word_counts import selected_words
from segmenter.threads import convert_blocks, count_workers
from segmenter.tokens import Kind

BATCH_CHARACTERS = 100_000

# Texts, and the number of each one's group.
Batch = tuple[list[str], list[int]]


class ThreadCounters:
    def __init__(self, outputs: Outputs, tags: Collection[str] | None, workers: int | None) -> None:
        self._outputs = outputs
        self.counters = [outputs.counter(tags) for _ in range(count_workers(workers))]

    def count(
        self,
        texts: Iterable[tuple[int, str]],
        take_pairs: Callable[[int, bytes], object] | None = None,
    ) -> None:
        """`take_pairs` gets a counter's place and its pairs, before any other thread has it."""
        idle: SimpleQueue[int] = SimpleQueue()
        for place in range(len(self.counters)):
            idle.put(place)

        def count(batch: Batch) -> None:
            place = idle.get()
            try:
                pairs = self.counters[place].add(batch[0], batch[1] if take_pairs else None)
                if take_pairs:
                    take_pairs(place, pairs)
            finally:
                idle.put(place)

        def is_long(batch: Batch) -> bool:
            return sum(map(len, batch[0])) >= BATCH_CHARACTERS // 2

        convert_blocks(_batches(texts), count, id, len(self.counters), is_long)

    def spellings(
        self, stopped: UserWords | None, keep_punctuation: bool
    ) -> tuple[dict[str, str], Counter[str]]:
        """For each word that is kept, the commonest way of writing it; and the counts of those.

        The commonest come first, and equals in order of spelling, however the work was shared.
        """
        written: Counter[str] = Counter()
        for counter in self.counters:
            written.update({word: count for word, (count, _) in counter.counts().items()})
        dropped = [Kind.SPACE] + [Kind.PUNCTUATION, Kind.SYMBOL] * (not keep_punctuation)
        describing = self._outputs.pipeline("description", granularity="medium")
        kept = selected_words(_ranked(written), describing, Selection(dropped, stopped, None))
        usual: dict[str, str] = {}
        fold, counts = self._outputs.builder.model.fold, dict[str, int]()
        spellings = {word: usual.setdefault(fold(word), word) for word in kept}
        for word, spelling in spellings.items():
            counts[spelling] = counts.get(spelling, 0) + written[word]
        return spellings, Counter({word: counts[word] for word in _ranked(counts)})


def _ranked(counts: dict[str, int]) -> list[str]:
    return sorted(sorted(counts), key=counts.__getitem__, reverse=True)


def _batches(grouped: Iterable[tuple[int, str]]) -> Iterator[Batch]:
    texts, groups, size = [], [], 0
    for group, text in grouped:
        texts.append(text)
        groups.append(group)
        if (size := size + len(text) + 1) > BATCH_CHARACTERS:
            yield texts, groups
            texts, groups, size = [], [], 0
    yield texts, groups
