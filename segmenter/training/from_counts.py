"""A model that knows only how common each of some words is, as jieba's dictionaries say."""

from collections.abc import Mapping
from functools import partial
from typing import Any

import numpy as np

from segmenter.counting.arrays import LARGEST_COST
from segmenter.counting.counts import Ngrams
from segmenter.model import Model, layout
from segmenter.model.sections import VERSIONS, Section
from segmenter.model.trie import pack_trie
from segmenter.model.words import encode
from segmenter.training.alphabet import CharacterSet
from segmenter.training.numbering import Vocabulary
from segmenter.training.packing import pack_ngrams
from segmenter.training.spelling import solitary_codes
from segmenter.training.weighing import no_evidence


def model_of_counts(counts: Mapping[str, float]) -> Model:
    """It picks the words with the largest product of counts. An unlisted character counts 1.

    It can only cut: to save time, it keeps no list of its words.
    """
    times = np.array(list(counts.values()), float)
    alphabet = CharacterSet.of(list(counts), times)
    spellings = list(map(partial(encode, alphabet.scanner_table()), counts))
    id_of = {chr(layout.BOUNDARY): 0, "": 1}
    ids = np.array([id_of.setdefault(spelling, len(id_of)) for spelling in spellings])
    vocabulary = Vocabulary(alphabet, b"", [], list(id_of))
    total = times.sum() + 2
    unigrams = Ngrams.summed(1, np.append(ids, layout.BOUNDARY_WORD), np.append(times, 1) / total)
    no_bigrams = Ngrams(2, np.zeros(0, np.int64), np.zeros(0))
    arrays: dict[str, Any] = {"vocabulary": b"", **alphabet.pack()}
    arrays |= pack_ngrams([unigrams, no_bigrams], len(vocabulary))
    arrays |= pack_trie(vocabulary.spellings, len(vocabulary.alphabet))
    arrays |= no_evidence(vocabulary, arrays)
    costs = np.full((len(alphabet), layout.PLACES), LARGEST_COST, np.uint16)
    costs[:, layout.ALONE] = 0
    arrays |= {"spelling_costs": costs.ravel(), "solitary": solitary_codes(vocabulary)}
    arrays["length_costs"] = np.zeros(layout.LONGEST_UNKNOWN, np.uint16)
    facts = {"order": 2, "smoothing": "none", "sentences": 0, "words": round(times.sum())}
    facts |= {"vocabulary": len(vocabulary) - layout.FIRST_WORD}
    facts |= {"evidence": 0, "beam": 1, "unknown_penalty": 0}
    return Model.of({"words": Section(VERSIONS["words"], facts, arrays)})
