"""All that training needs to know of a corpus. The tallies of its parts merge into the whole's."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import reduce
from operator import add

import numpy as np

from segmenter.counting.arrays import Reals
from segmenter.counting.counts import Ngrams, count_ngrams
from segmenter.counting.stream import WordStream
from segmenter.errors import InputError
from segmenter.han import HAN
from segmenter.model.layout import BOUNDARY_WORD

# A stretch that no convention takes for one word: a long one, or one that holds a clause's end.
UNSEGMENTED = re.compile(f"{HAN.pattern}(?:{HAN.pattern}{{7}}|[，。！？；,])")


@dataclass(frozen=True)
class Tally:
    # It lists every word of the corpus, even where only some of the sentences are left in it.
    text: WordStream
    # Of the whole corpus, by the numbers that `text` gives the words.
    ngrams: list[Ngrams]

    @classmethod
    def of(cls, sentences: Iterable[list[str]], order: int) -> "Tally":
        text = WordStream.of(sentences)
        return cls(text, count_ngrams(text.numbers, order))

    @classmethod
    def merged(cls, parts: Sequence["Tally"]) -> "Tally":
        """The tally of the parts' corpora, end to end."""
        lists = WordStream.of(part.text.words for part in parts)
        ends = np.flatnonzero(lists.numbers == BOUNDARY_WORD)
        # Each part's list starts with a boundary, so it maps the old numbers to the new.
        tables = np.split(lists.numbers[:-1], ends[1:-1])
        streams, levels = [], []
        for part, table in zip(parts, tables, strict=True):
            streams.append(table[part.text.numbers[1:]])
            levels.append([level.renumbered(table.astype(np.int64)) for level in part.ngrams])
        numbers = np.concatenate([lists.numbers[:1], *streams])
        ngrams = [reduce(add, alike) for alike in zip(*levels, strict=True)]
        return cls(WordStream(lists.words, numbers), ngrams)

    def thinned(self, most: int) -> "Tally":
        """The same counts, with evenly spaced sentences of about `most` words left in the text."""
        numbers = self.text.numbers
        if len(numbers) <= most:
            return self
        share = most / len(numbers)
        sentence = np.cumsum(numbers[:-1] == BOUNDARY_WORD) - 1
        stays = np.append(True, sentence * share % 1 < share)
        return replace(self, text=WordStream(self.text.words, numbers[stays]))

    @property
    def sentences(self) -> int:
        return int(self.ngrams[0].values[:1].sum())

    @property
    def counts(self) -> Reals:
        """Of each of the text's words."""
        return self.ngrams[0].values[1:]

    @property
    def length(self) -> int:
        return int(self.counts.sum())

    def require_segmented(self) -> None:
        if not self.sentences:
            raise InputError("The corpus is empty. It needs sentences with spaces between words.")
        words = self.text.words
        sizes = self.counts * [len(word) * bool(HAN.search(word)) for word in words]
        unsegmented = sizes[[bool(UNSEGMENTED.search(word)) for word in words]]
        if self.length == self.sentences or 2 * unsegmented.sum() > sizes.sum():
            raise InputError(
                f"The corpus is not segmented: it has {max(words, key=len)[:30]!r} as one "
                "word. Put a space between words, as in 南京市 长江大桥."
            )
