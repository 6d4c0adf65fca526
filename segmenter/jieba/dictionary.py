"""A set of user words that changes, on top of segmenters that cannot."""

from collections.abc import Collection, Iterable, Iterator, Mapping, MutableMapping
from typing import Any

from segmenter.files.entries import Entry
from segmenter.han import HAN
from segmenter.model import Model
from segmenter.model.layout import FIRST_WORD
from segmenter.model.words import commonness
from segmenter.rules.user_words import COUNTED_WORDS, LONGEST_WORD
from segmenter.segmenting import Segmenter

# Costs are counted in the words of a segmenter's list.
SETUP_COST = 50
LOOK_UPS_PER_WORD = 10


class Dictionary(MutableMapping[str, int]):
    """As a mapping, it has each word's count, as jieba's `FREQ` does.

    A change costs the same however many words there are, even if a cut follows each one. After a
    change, a text gets a segmenter with just the words that it holds. Once those have cost as much
    as one with all the words would, that one is made and kept.

    There is no lock for a fork to leave held. Each change is one step under the GIL, and what was
    made from the words is kept with the `_version` that it saw.
    """

    def __init__(
        self,
        model: Model,
        entries: Iterable[Entry | tuple[str, bool]] = (),
        main: Mapping[str, Entry] | None = None,
    ) -> None:
        """`main` is the dictionary from which the model was made, if it was."""
        self.model, self.main = model, main
        self.total = model.words if main else COUNTED_WORDS
        self._words: dict[str, Entry] = {}  # By their folded forms.
        self._lengths: set[int] = set()
        self._spent = 0
        self._version = object()
        self._whole: tuple[object, Segmenter] | None = None
        # A pickle from 0.1.0 says only whether each word is wanted.
        total = self.total
        self.add(e if isinstance(e, Entry) else Entry(e[0], None if e[1] else 0) for e in entries)
        self.total = total

    def add(self, entries: Iterable[Entry]) -> None:
        """An entry that is too long to be a word is passed over."""
        folded = ((self.model.fold(entry.word.strip()), entry) for entry in entries)
        checked = [(word, entry) for word, entry in folded if 0 < len(word) <= LONGEST_WORD]
        for word, entry in checked:
            self._lengths.add(len(word))
            old = self._words.get(word)
            self.total += int(entry.count) if entry.count and entry.count > 0 else 0
            self._words[word] = entry._replace(tag=old.tag) if old and not entry.tag else entry
        self._version, self._spent = object(), 0

    def tag_of(self, word: str, *, if_added: bool = False) -> str | None:
        main = None if if_added else self.main
        entries = self._words.get(self.model.fold(word)), (main or {}).get(word)
        return next((entry.tag for entry in entries if entry and entry.tag), None)

    def segmenter_for(self, text: str) -> Segmenter:
        version, whole = self._version, self._whole
        if whole and whole[0] is version:
            return whole[1]
        self._spent += SETUP_COST + len(text) * len(self._lengths) // LOOK_UPS_PER_WORD
        if self._spent >= len(self._words):
            self._whole = whole = version, self._with(list(self._words.values()))
            return whole[1]
        folded = self.model.fold(text)
        pieces = {
            folded[start : start + length]
            for length in list(self._lengths)
            for start in range(len(folded) - length + 1)
        }
        return self._with([self._words[piece] for piece in pieces if piece in self._words])

    def _with(self, entries: Collection[Entry]) -> Segmenter:
        scale = COUNTED_WORDS / self.total
        # In the order in which they agree with jieba's words.
        nearest: Any = next((g for g in ("jieba", "coarse") if g in self.model.sections), "medium")
        return Segmenter(
            self.model,
            {word: tag for word, count, tag in entries if count != 0},
            blocked_words=[word for word, count, _ in entries if count == 0],
            counts={word: count * scale for word, count, _ in entries if count and count > 0},
            granularity=nearest,
            whole_names=False,
        )

    def __getitem__(self, word: str) -> int:
        entry = self._words.get(self.model.fold(word)) or (self.main or {}).get(word)
        if entry and entry.count is not None and entry.count >= 0:
            return int(entry.count)
        share = 0 if self.main or word.isascii() else commonness(self.model.tables, word)
        if not (share or entry):
            raise KeyError(word)
        return max(round(share * self.total), 1)

    def __setitem__(self, word: str, count: int) -> None:
        self._replace(word, Entry(word, count, self.tag_of(word)))

    def __delitem__(self, word: str) -> None:
        """It takes back a word that was added, and blocks any other."""
        self[word]
        self._replace(word, None if self.model.fold(word) in self._words else Entry(word, 0))

    def _replace(self, word: str, entry: Entry | None) -> None:
        total = self.total
        self._words.pop(self.model.fold(word), None)
        self.add(filter(None, [entry]))
        self.total = total

    def set_tag(self, word: str, tag: str | None) -> None:
        entry = self._words.get(self.model.fold(word), Entry(word, self.get(word)))
        self._replace(word, entry._replace(tag=tag))

    def set_total(self, total: int) -> None:
        if not total > 0:
            raise ValueError(f"the total of the counts must be above zero, not {total}")
        self.total = total
        self.add([])

    def added_tags(self) -> dict[str, str]:
        return {word: tag for word, _, tag in list(self._words.values()) if tag}

    def __iter__(self) -> Iterator[str]:
        known = self.main or (w for w in self.model.vocabulary[FIRST_WORD:] if HAN.search(w))
        return iter(dict.fromkeys([*known, *(entry.word for entry in list(self._words.values()))]))

    def __len__(self) -> int:
        return sum(1 for _ in self)

    def __bool__(self) -> bool:
        return True  # Without counting the words.

    def __reduce__(self) -> tuple[Any, ...]:
        return (
            Dictionary,
            (self.model, list(self._words.values()), self.main),
            {"total": self.total},
        )
