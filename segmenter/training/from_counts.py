"""A model that knows only how common each of some words is, as jieba's dictionaries say."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from segmenter.counting.arrays import LARGEST_COST
from segmenter.counting.counts import Ngrams
from segmenter.model import Model, layout
from segmenter.model.sections import VERSIONS, Section
from segmenter.model.trie import pack_trie
from segmenter.training.numbering import Vocabulary
from segmenter.training.packing import pack_ngrams
from segmenter.training.spelling import pack_spelling
from segmenter.training.weighing import no_evidence


def model_of_counts(counts: Mapping[str, float]) -> Model:
    """It picks the words with the largest product of counts. An unlisted character counts 1."""
    times = np.array(list(counts.values()), float)
    vocabulary, ids = Vocabulary.of(list(counts), times)
    total = times.sum() + 2
    unigrams = Ngrams.summed(1, np.append(ids, layout.BOUNDARY_WORD), np.append(times, 1) / total)
    no_bigrams = Ngrams(2, np.zeros(0, np.int64), np.zeros(0))
    arrays: dict[str, Any] = {"vocabulary": vocabulary.stored, **vocabulary.alphabet.pack()}
    arrays |= pack_ngrams([unigrams, no_bigrams], len(vocabulary))
    arrays |= pack_trie(vocabulary.spellings, len(vocabulary.alphabet))
    arrays |= pack_spelling(vocabulary, np.ones(len(vocabulary)), None)
    arrays |= no_evidence(vocabulary, arrays)
    arrays["spelling_costs"][:] = LARGEST_COST
    arrays["spelling_costs"][layout.ALONE :: layout.PLACES] = arrays["length_costs"][:] = 0
    facts = {"order": 2, "smoothing": "none", "sentences": 0, "words": round(times.sum())}
    facts |= {"vocabulary": len(vocabulary) - layout.FIRST_WORD}
    facts |= {"evidence": 0, "beam": 1, "unknown_penalty": 0}
    return Model.of({"words": Section(VERSIONS["words"], facts, arrays)})
