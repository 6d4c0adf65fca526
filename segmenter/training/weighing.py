"""Trains the character evidence: which pairs get weights, each code's shape, and the weights."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Integers, Reals, look_up
from segmenter.counting.counts import Ngrams
from segmenter.files.text import Progress
from segmenter.model import Model, layout
from segmenter.model.hashing import PerfectHash
from segmenter.training.alphabet import CharacterSet
from segmenter.training.descent import Descent
from segmenter.training.numbering import Vocabulary

PAIR = np.dtype([("key", "<u4"), ("node", "<u4"), ("weights", "i1", layout.LANES)])
NO_PAIR = 0xFFFFFFFF
NUMERALS = "〇一二三四五六七八九十百千万亿零两壹贰叁肆伍陆柒捌玖拾佰仟"

EPOCHS = 8
# The weights are the mean of those after each of the last epochs.
AVERAGED_EPOCHS = 4
# AdaGrad's step sizes, by feature and lane. A feature learns fastest about the gaps nearest to it.
RATES = np.array(
    [
        [0.3, 0.0, 0.3, 0.3, 0.3, 0.3, 0.3, 0.3],  # the unit
        [0.2, 0.2, 0.2, 0.2, 0.2, 0.2, 0.0, 0.0],  # its shapes
        [0.4, 0.3, 1.6, 0.8, 0.4, 0.8, 0.15, 0.3],  # its pair
    ],
    np.float32,
)
# Words in random order teach which pairs hold together, but would mislead the other features.
LEXICON_RATES = RATES * np.array([[0], [0], [0.5]], np.float32)
# That text has about this many more words for each entry, in sentences of this many.
LEXICON_DRAWS = 4
LEXICON_SENTENCE = 12
# A base's weights are scaled by this, so that a few hundred sentences can overturn them.
BASE_TRUST = 0.5
# A pair whose every weight is fewer steps than this is dropped.
FAINT = 3


@dataclass(frozen=True)
class Sentences:
    """Units end to end, with a boundary around each sentence, and where words start."""

    codes: NDArray[np.uint16]
    cuts: NDArray[np.uint8]

    @classmethod
    def of(cls, vocabulary: Vocabulary, stream: NDArray[np.integer]) -> "Sentences":
        lengths = vocabulary.lengths.astype(np.int32)[stream]
        starts = np.cumsum(lengths) - lengths
        sources = np.repeat(vocabulary.starts[stream] - starts, lengths)
        sources += np.arange(len(sources))
        cuts = np.zeros(len(sources), np.uint8)
        cuts[starts] = True
        return cls(vocabulary.codes.astype(np.uint16)[sources], cuts)

    def pair_keys(self) -> NDArray[np.uint32]:
        keys = self.codes[:-1].astype(np.uint32) << layout.CODE_BITS | self.codes[1:]
        return np.asarray(keys, np.uint32)

    def teach(self, descent: Descent, rates: NDArray[np.float32], epoch: int) -> None:
        boundaries = np.flatnonzero(self.codes == layout.BOUNDARY)
        # RandomState's sequence is frozen, unlike that of NumPy's newer generators.
        order = np.random.RandomState(epoch).permutation(len(boundaries) - 1)
        descent.run(
            self.codes, self.cuts, boundaries[order] + 1, np.diff(boundaries)[order] - 1, rates
        )


class Weights:
    """The table that `Descent` updates, and which of its rows is which feature."""

    def __init__(self, shapes: NDArray[np.uint8], pair_keys: NDArray[np.uint32]) -> None:
        self.shapes, self.pair_keys = shapes, pair_keys
        self.index = PerfectHash(pair_keys.astype(np.uint64))
        self.shape_rows = slice(len(shapes), len(shapes) + layout.SHAPE_ROWS)
        self.pair_rows = self.shape_rows.stop + np.asarray(self.index.slots, np.int64)
        # The sums of squared gradients start at one, which keeps the first steps short.
        self.table = np.ones((self.shape_rows.stop + self.index.size, 2 * layout.LANES), np.float32)
        self.values = self.table[:, : layout.LANES]
        self.values[:] = 0

    def start_from(self, base: Model, pairs: NDArray[np.void]) -> None:
        """The new alphabet begins with the base's, so codes and pair keys mean the same."""
        self.values[: len(base.arrays["shapes"])] = _in_nats(base.arrays["code_weights"])
        self.values[self.shape_rows] = _in_nats(base.arrays["shape_weights"])
        rows = self.pair_rows[np.searchsorted(self.pair_keys, pairs["key"])]
        self.values[rows] = _in_nats(pairs["weights"].tobytes())
        self.values *= BASE_TRUST

    def descent(self, pair_dropout: Reals) -> Descent:
        dropout = np.zeros(len(self.table))
        dropout[self.pair_rows] = pair_dropout
        keys_by_slot = np.full(self.index.size, NO_PAIR, np.uint32)
        keys_by_slot[np.asarray(self.index.slots)] = self.pair_keys
        return Descent(self.table, dropout, self.shapes, keys_by_slot, self.index.pilots)


def train_evidence(
    vocabulary: Vocabulary,
    trie: dict[str, Any],
    stream: NDArray[np.int32],
    lexicon: Ngrams,
    min_count: int,
    base: Model | None,
    report: Progress,
) -> dict[str, Any]:
    corpus = Sentences.of(vocabulary, stream)
    listed = Sentences.of(vocabulary, _shuffled_text(lexicon))
    seen, counts = np.unique(corpus.pair_keys(), return_counts=True)
    inherited = np.frombuffer(base.arrays["pairs"] if base else b"", PAIR)
    inherited = inherited[inherited["key"] != NO_PAIR]
    within_listed_words = listed.pair_keys()[listed.cuts[1:] == 0]
    keys = np.unique(
        np.concatenate([seen[counts >= min_count], within_listed_words, inherited["key"]])
    )

    weights = Weights(_shapes(vocabulary.alphabet), keys)
    if base:
        weights.start_from(base, inherited)
    # A pair seen n times drops out once in n + 1: about as often as new text would lack it.
    places, found = look_up(seen.astype(np.int64), keys.astype(np.int64))
    descent = weights.descent(pair_dropout=found / (counts[places] + 1))
    total = np.zeros_like(weights.values)
    for epoch in range(EPOCHS):
        listed.teach(descent, LEXICON_RATES, epoch)
        corpus.teach(descent, RATES, epoch)
        if epoch >= EPOCHS - AVERAGED_EPOCHS:
            total += weights.values
        report(1 / EPOCHS)

    steps = np.rint(total * (layout.WEIGHT_SCALE / AVERAGED_EPOCHS)).clip(-127, 127).astype(np.int8)
    pairs = np.zeros(len(keys), PAIR)
    pairs["key"], pairs["weights"] = keys, steps[weights.pair_rows]
    return {
        "shapes": weights.shapes,
        "code_weights": steps[: len(weights.shapes)].ravel(),
        "shape_weights": steps[weights.shape_rows].ravel(),
        **pack_pairs(pairs, trie),
    }


def no_evidence(vocabulary: Vocabulary, trie: dict[str, Any]) -> dict[str, Any]:
    return {
        "shapes": _shapes(vocabulary.alphabet),
        "code_weights": np.zeros(len(vocabulary.alphabet) * layout.LANES, np.int8),
        "shape_weights": np.zeros(layout.SHAPE_ROWS * layout.LANES, np.int8),
        **pack_pairs(np.zeros(0, PAIR), trie),
    }


def _shuffled_text(lexicon: Ngrams) -> Integers:
    """The lexicon's words in random order: each once, and the common ones more often."""
    generator = np.random.RandomState(0)
    shares = lexicon.values / lexicon.values.sum() if len(lexicon) else lexicon.values
    words = np.repeat(lexicon.keys, 1 + (shares * LEXICON_DRAWS * len(lexicon)).astype(int))
    generator.shuffle(words)
    breaks = [*range(0, len(words), LEXICON_SENTENCE), len(words)]
    return np.insert(words, breaks, layout.BOUNDARY_WORD)


def pack_pairs(
    pairs: NDArray[np.void], trie: Mapping[str, Any], faint: int = FAINT
) -> dict[str, Any]:
    """The table of the pairs whose weights matter, each with its node in the trie."""
    pairs = pairs[np.abs(pairs["weights"]).max(axis=1) >= faint]
    first, second = np.divmod(pairs["key"].astype(np.int64), 1 << layout.CODE_BITS)
    branches = np.sort(np.asarray(trie["trie"]))
    wanted = np.asarray(trie["trie_roots"], np.int64)[first] << layout.CODE_BITS | second
    places, found = look_up((branches >> layout.NODE_BITS).astype(np.int64), wanted)
    pairs["node"] = np.where(found, branches[places] & layout.NO_NODE, layout.NO_NODE)
    index = PerfectHash(pairs["key"].astype(np.uint64))
    table = np.zeros(index.size, PAIR)
    table["key"] = NO_PAIR
    table[np.asarray(index.slots)] = pairs
    return {"pair_pilots": index.pilots, "pairs": table.view(np.uint8)}


def _in_nats(weights: bytes | memoryview) -> NDArray[np.floating]:
    return np.frombuffer(weights, np.int8).reshape(-1, layout.LANES) / layout.WEIGHT_SCALE


def _shapes(alphabet: CharacterSet) -> NDArray[np.uint8]:
    shapes = np.where(alphabet.codes_in(layout.HAN), layout.HAN_SHAPE, layout.OTHER_SHAPE)
    shapes[alphabet.codes_in(layout.LETTER)] = shapes[layout.CAPITALS] = layout.LETTERS_SHAPE
    shapes[layout.ONE_DIGIT : layout.PERCENTAGE + 1] = layout.DIGITS_SHAPE
    shapes[alphabet.codes_of(NUMERALS)] = layout.NUMERAL_SHAPE
    return shapes.astype(np.uint8)
