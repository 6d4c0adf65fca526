"""A set of user words that changes, on top of segmenters that cannot."""

from collections.abc import Collection, Iterable
from typing import Any

from segmenter.helpers.user_words import collect_words
from segmenter.model import Model
from segmenter.segmenting import Segmenter

# Costs are counted in the words of a segmenter's list.
SETUP_COST = 50
LOOK_UPS_PER_WORD = 10


class Dictionary:
    """A change costs the same however many words there are, even if a cut follows each one.

    After a change, a text gets a segmenter with just the words that it holds. Once those have
    cost as much as one with all the words would, that one is made and kept.

    There is no lock for a fork to leave held. Each change is one step under the GIL, and what was
    made from the words is kept with the `_version` that it saw.
    """

    def __init__(self, model: Model, entries: Iterable[tuple[str, bool]] = ()) -> None:
        self.model = model
        # Folded words, and whether each is wanted or blocked.
        self._words: dict[str, bool] = {}
        self._lengths: set[int] = set()
        self._spent = 0
        self._version = object()
        self._whole: tuple[object, Segmenter] | None = None
        self.update(entries)

    def update(self, entries: Iterable[tuple[str, bool]]) -> None:
        checked = [
            (self.model.fold(word), is_wanted)
            for entry, is_wanted in entries
            for word in collect_words([entry], "the dictionary")
        ]
        self._lengths.update([len(word) for word, _ in checked])
        self._words.update(checked)
        self._version, self._spent = object(), 0

    def segmenter_for(self, text: str) -> Segmenter:
        version, whole = self._version, self._whole
        if whole and whole[0] is version:
            return whole[1]
        self._spent += SETUP_COST + len(text) * len(self._lengths) // LOOK_UPS_PER_WORD
        if self._spent >= len(self._words):
            self._whole = whole = version, self._with(list(self._words))
            return whole[1]
        folded = self.model.fold(text)
        pieces = {
            folded[start : start + length]
            for length in list(self._lengths)
            for start in range(len(folded) - length + 1)
        }
        return self._with([piece for piece in pieces if piece in self._words])

    def _with(self, words: Collection[str]) -> Segmenter:
        return Segmenter(
            self.model,
            [word for word in words if self._words[word]],
            blocked_words=[word for word in words if not self._words[word]],
        )

    def __reduce__(self) -> tuple[Any, ...]:
        return Dictionary, (self.model, list(self._words.copy().items()))
