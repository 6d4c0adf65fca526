"""The vocabulary: corpus words that scan to the same units become one word of the model."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial

import numpy as np

from segmenter.counting.arrays import Flags, Integers, Reals, code_points, totals
from segmenter.counting.stream import MOST_WORDS, too_many_words
from segmenter.first_use import cached_property
from segmenter.model import layout
from segmenter.model.vocabulary import pack_vocabulary
from segmenter.model.words import encode
from segmenter.training.alphabet import CharacterSet


@dataclass(frozen=True)
class Vocabulary:
    alphabet: CharacterSet
    stored: bytes
    # From FIRST_WORD on, each in its commonest form.
    words: list[str]
    # By word id: its units, as one character for each code. The unknown word has none.
    spellings: list[str]

    @classmethod
    def of(
        cls, words: Sequence[str], counts: Reals, known_characters: str = ""
    ) -> tuple["Vocabulary", Integers]:
        """The vocabulary of some counted words, and the id of each."""
        alphabet = CharacterSet.of(words, counts, known_characters)
        spellings = list(map(partial(encode, alphabet.scanner_table()), words))
        # A word of nothing but invisible characters is read as a symbol.
        spellings = [spelling or chr(layout.UNSEEN_SYMBOL) for spelling in spellings]
        commonest: dict[str, str] = {}
        for index in np.argsort(-counts, kind="stable").tolist():
            commonest.setdefault(spellings[index], words[index])
        if len(commonest) > MOST_WORDS:
            raise too_many_words()
        stored, ids = pack_vocabulary(list(commonest.values()))
        id_of = dict(zip(commonest, ids, strict=True))
        by_id = [chr(layout.BOUNDARY), "", *sorted(id_of, key=id_of.__getitem__)]
        forms = [commonest[spelling] for spelling in by_id[layout.FIRST_WORD :]]
        return cls(alphabet, stored, forms, by_id), np.array(
            [id_of[s] for s in spellings], np.int64
        )

    def only(self, stays: Flags) -> tuple["Vocabulary", Integers]:
        """Some of the words, and each old word's new id. The rest become the unknown word."""
        ids = np.arange(len(self))
        if stays.all():
            return self, ids
        old = np.flatnonzero(stays)[layout.FIRST_WORD :]
        stored, new = pack_vocabulary([self.words[word - layout.FIRST_WORD] for word in old])
        ids[~stays], ids[old] = layout.UNKNOWN_WORD, new
        order = old[np.argsort(new)].tolist()
        words = [self.words[word - layout.FIRST_WORD] for word in order]
        spellings = self.spellings[: layout.FIRST_WORD] + [self.spellings[word] for word in order]
        return Vocabulary(self.alphabet, stored, words, spellings), ids

    def __len__(self) -> int:
        return len(self.spellings)

    @cached_property
    def lengths(self) -> Integers:
        return np.array(list(map(len, self.spellings)), np.int64)

    @cached_property
    def codes(self) -> Integers:
        """The units of all the words, end to end."""
        return code_points("".join(self.spellings)).astype(np.int64)

    @cached_property
    def starts(self) -> Integers:
        """Where each word starts in `codes`."""
        return np.cumsum(self.lengths) - self.lengths

    def places(self, weights: Reals) -> Reals:
        """How often each code is a word ALONE or at its BEGIN, MIDDLE or END; a row a code."""
        length = np.repeat(self.lengths, self.lengths)
        rank = np.arange(len(self.codes)) - np.repeat(self.starts, self.lengths)
        place = np.select(
            [length == 1, rank == 0, rank == length - 1],
            [layout.ALONE, layout.BEGIN, layout.END],
            layout.MIDDLE,
        )
        cells, size = self.codes * layout.PLACES + place, len(self.alphabet) * layout.PLACES
        return totals(cells, np.repeat(weights, self.lengths), size).reshape(-1, layout.PLACES)
