"""Segments a column of a Dask DataFrame, and trains on a corpus that is counted in shards."""

import os
from collections.abc import Iterable, Sequence
from typing import Any

from dask.bag import Bag
from dask.dataframe.dispatch import make_meta
from dask.delayed import delayed

from segmenter import training
from segmenter.files import StrPath
from segmenter.files.corpus import Corpus, read_corpus, read_sentence_lines
from segmenter.files.paths import files_under
from segmenter.model import Model
from segmenter.segmenting import Segmenter, or_default
from segmenter.training.tally import Tally

# Tallies are merged this many at a time.
FAN_IN = 8
SAMPLE_WORDS = 20_000_000


def segment_column(column: Any, segmenter: Segmenter | None = None) -> Any:
    """A Series of word lists, backed by Arrow, for a Series of strings. Nulls stay null."""
    chosen = or_default(segmenter)
    empty = chosen.segment_column(make_meta(column).astype(object))
    # One task holds the segmenter, so that it is sent once and not with every partition.
    return column.map_partitions(_segment_partition, delayed(chosen, traverse=False), meta=empty)


def _segment_partition(texts: Any, segmenter: Segmenter) -> Any:
    return segmenter.segment_column(texts, workers=1)  # Dask runs a task on each core.


def train(
    shards: StrPath | Iterable[StrPath] | Bag,
    *,
    encoding: str | None = None,
    sample_words: int = SAMPLE_WORDS,
    **options: Any,
) -> Model:
    """`segmenter.train`, with each file, or each partition of a bag of sentences, on a worker.

    The n-grams are exactly those of one process. The character evidence learns here, from a sample
    of about `sample_words` words. So up to that size the whole model is the same, byte for byte.
    """
    if isinstance(shards, Bag):
        corpora = [delayed(_as_words)(partition) for partition in shards.to_delayed()]
    else:
        paths = [shards] if isinstance(shards, str | os.PathLike) else shards
        corpora = list(map(os.path.abspath, files_under(paths)))

    def count(order: int) -> Tally:
        tallies = [delayed(_count)(corpus, order, encoding, sample_words) for corpus in corpora]
        while len(tallies) > 1:
            groups = (tallies[start : start + FAN_IN] for start in range(0, len(tallies), FAN_IN))
            tallies = [delayed(_merge)(group, sample_words) for group in groups]
        whole: Tally = tallies[0].compute() if tallies else Tally.of([], order)
        return whole

    return training.train(count, encoding=encoding, **options)


def _as_words(partition: Iterable[Any]) -> list[Sequence[str]]:
    """A bag holds a corpus's lines, or lists of words."""
    sentences = list(partition)
    if not (sentences and isinstance(sentences[0], str)):
        return sentences
    lines = (line.removeprefix("\ufeff") for line in sentences)
    return list(read_sentence_lines(lines, "A partition of the bag"))


def _count(corpus: Corpus, order: int, encoding: str | None, sample_words: int) -> Tally:
    return Tally.of(read_corpus(corpus, encoding), order).thinned(sample_words)


def _merge(tallies: list[Tally], sample_words: int) -> Tally:
    return Tally.merged(tallies).thinned(sample_words)
