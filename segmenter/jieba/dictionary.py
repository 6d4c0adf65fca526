"""A set of user words that changes, on top of segmenters that cannot."""

from collections.abc import Iterable
from operator import add
from threading import Lock
from typing import Any

from segmenter.model import Model
from segmenter.segmenting import Segmenter
from segmenter.user_words import collect_words

# The cost of making a segmenter, in words of its list.
SETUP_COST = 50
KEY_LENGTH = 2


class Dictionary:
    """A change costs the same however many words there are, even if a cut follows each one.

    After a change, a text gets a segmenter with just the words that it may hold. Once those have
    cost as much as one with all the words would, that one is made and kept.
    """

    def __init__(self, model: Model, entries: Iterable[tuple[str, bool]] = ()) -> None:
        self.model = model
        # By their first characters: folded words, and whether each is wanted or blocked.
        self._groups: dict[str, dict[str, bool]] = {}
        self._size = 0
        self._spent = 0
        self._whole: Segmenter | None = None
        self._lock = Lock()
        self.update(entries)

    def update(self, entries: Iterable[tuple[str, bool]]) -> None:
        checked = [
            (self.model.fold(word), is_wanted)
            for entry, is_wanted in entries
            for word in collect_words([entry], "the dictionary")
        ]
        with self._lock:
            for word, is_wanted in checked:
                group = self._groups.setdefault(word[:KEY_LENGTH], {})
                self._size += word not in group
                group[word] = is_wanted
            self._whole, self._spent = None, 0

    def segmenter_for(self, text: str) -> Segmenter:
        return self._whole or self._make_segmenter(text)

    def _make_segmenter(self, text: str) -> Segmenter:
        with self._lock:
            self._spent += SETUP_COST + len(text)
            if self._spent >= self._size:
                self._whole = self._whole or self._with(self._groups)
                return self._whole
            folded = self.model.fold(text)
            return self._with({*folded, *map(add, folded, folded[1:])} & self._groups.keys())

    def _with(self, keys: Iterable[str]) -> Segmenter:
        entries = self._entries(keys)
        return Segmenter(
            self.model,
            [word for word, is_wanted in entries if is_wanted],
            blocked_words=[word for word, is_wanted in entries if not is_wanted],
        )

    def _entries(self, keys: Iterable[str]) -> list[tuple[str, bool]]:
        return [entry for key in keys for entry in self._groups[key].items()]

    def __reduce__(self) -> tuple[Any, ...]:
        with self._lock:
            return Dictionary, (self.model, self._entries(self._groups))
