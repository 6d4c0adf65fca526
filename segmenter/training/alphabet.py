"""The character table: each code point's category, what it folds to, and its code."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import numpy as np
import regex
from numpy.typing import NDArray

from segmenter.counting.arrays import Flags, Integers, Reals, code_points, totals
from segmenter.han import HAN
from segmenter.model import layout
from segmenter.model.sections import VERSIONS
from segmenter.model.tables import Alphabet

CODE_POINTS = 0x110000
MOST_CHARACTERS = (1 << layout.CODE_BITS) - layout.FIRST_CHARACTER

# Later rules override earlier ones. What no rule matches is a symbol.
CATEGORY_RULES = [
    (layout.PUNCTUATION, r"\p{P}"),
    (layout.LETTER, r"[\p{L}_＿]"),
    (layout.HAN, HAN.pattern),
    (layout.DIGIT, r"\p{Nd}"),
    (layout.PICTOGRAPH, r"\p{Extended_Pictographic}"),
    (layout.FLAG, r"\p{Regional_Indicator}"),
    (layout.MARK, r"[\p{GCB=Extend}\p{GCB=SpacingMark}]"),
    # Zero-width spaces and joiners, the soft hyphen, the byte-order mark, and marks of direction.
    (layout.INVISIBLE, r"[\xad\u034f\u061c\u180e\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff]"),
    (layout.SPACE, r"[\s\x1c-\x1f]"),
]
UNSEEN_CODES = {
    layout.HAN: layout.UNSEEN_HAN,
    layout.PUNCTUATION: layout.UNSEEN_PUNCTUATION,
    layout.SYMBOL: layout.UNSEEN_SYMBOL,
    layout.LETTER: layout.LATIN,
}


@dataclass(frozen=True)
class CharacterSet:
    """`characters[i]` has the code FIRST_CHARACTER + i, and so has all that folds to it."""

    characters: str

    @classmethod
    def of(cls, words: Sequence[str], times: Reals, known: str = "") -> "CharacterSet":
        """The folded characters of some counted words, commonest first, after the `known` ones."""
        folded = code_points("".join(words).translate(fold_table()))
        counts = totals(folded, np.repeat(times, list(map(len, words))))
        new = np.setdiff1d(np.flatnonzero(np.bincount(folded)), code_points(known))
        new = new[np.isin(categories()[new], list(UNSEEN_CODES))]
        ranked = new[np.argsort(-counts[new], kind="stable")].tolist()
        return cls((known + "".join(map(chr, ranked)))[:MOST_CHARACTERS])

    def __len__(self) -> int:
        return layout.FIRST_CHARACTER + len(self.characters)

    def codes_in(self, category: int) -> Flags:
        """Which codes stand for a single character of this category."""
        reserved = np.arange(layout.FIRST_CHARACTER) == UNSEEN_CODES[category]
        return np.concatenate([reserved, categories()[code_points(self.characters)] == category])

    def codes_of(self, characters: str) -> Integers:
        places = np.flatnonzero(np.isin(code_points(self.characters), code_points(characters)))
        return places + layout.FIRST_CHARACTER

    def pack(self) -> dict[str, NDArray[np.unsignedinteger]]:
        category = categories()
        codes = np.zeros(CODE_POINTS, np.uint32)
        for unseen, code in UNSEEN_CODES.items():
            codes[category == unseen] = code
        codes[code_points(self.characters)] = np.arange(layout.FIRST_CHARACTER, len(self))
        folds = np.array(sorted(fold_table().items()), np.uint32)
        codes[folds[:, 0]] = codes[folds[:, 1]]
        entries = category.astype(np.uint32) << layout.CODE_BITS | codes
        # Most pages are alike, and are stored once.
        distinct: dict[bytes, int] = {}
        pages = [
            distinct.setdefault(page.tobytes(), len(distinct))
            for page in entries.reshape(-1, 1 << layout.PAGE_BITS)
        ]
        return {
            "alphabet": code_points(self.characters),
            "folds": folds.ravel(),
            "invisible": np.flatnonzero(category == layout.INVISIBLE).astype(np.uint32),
            "character_pages": np.array(pages, np.uint16),
            "characters": np.frombuffer(b"".join(distinct), np.uint32),
        }

    def scanner_table(self) -> Alphabet:
        arrays = {name: memoryview(values.data) for name, values in self.pack().items()}
        return Alphabet(arrays, len(self), VERSIONS["words"])


@cache
def categories() -> NDArray[np.uint8]:
    everything = np.arange(CODE_POINTS, dtype="<u4").tobytes().decode("utf-32-le", "surrogatepass")
    table = np.full(CODE_POINTS, layout.SYMBOL, np.uint8)
    for category, pattern in CATEGORY_RULES:
        for match in regex.finditer(f"{pattern}+", everything):
            table[match.start() : match.end()] = category
    return table


@cache
def fold_table() -> Mapping[int, int]:
    """Full width to half, small ASCII letters to capitals, other Han forms to Simplified."""
    narrow = {wide: ord(chr(wide - 0xFEE0).upper()) for wide in range(ord("！"), ord("～") + 1)}
    capitals = {small: small - 0x20 for small in range(ord("a"), ord("z") + 1)}
    marks = dict(
        zip(
            map(ord, "\u3000「」『』‧・•○﹐﹑﹔﹕﹖﹗｡"),
            map(ord, " “”‘’···〇,、;:?!。"),
            strict=True,
        )
    )
    lines = files(__package__).joinpath("han_folds.txt").read_text(encoding="utf-8").splitlines()
    han = {ord(form): ord(line[0]) for line in lines if line[0] != "#" for form in line[2:]}
    return narrow | capitals | marks | han
