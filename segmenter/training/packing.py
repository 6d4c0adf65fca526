"""Turns what the n-grams keep into the decoder's tables of costs and back-off weights."""

from typing import Any

import numpy as np

from segmenter.counting.arrays import Integers, Reals, look_up, to_costs, totals
from segmenter.counting.counts import Ngrams
from segmenter.model import layout
from segmenter.model.hashing import PerfectHash


def pack_ngrams(kept: list[Ngrams], words: int) -> dict[str, Any]:
    unigrams, bigrams, *trigrams = kept
    unigram = totals(unigrams.keys, unigrams.values, words)
    unigram[layout.UNKNOWN_WORD] += 1 - unigram.sum()
    if trigrams:
        # A trigram is found through the slot of its history, so that bigram has to exist.
        histories = np.unique(trigrams[0].histories)
        bigrams += Ngrams(2, histories, np.zeros(len(histories)))
    first, second = bigrams.word(0), bigrams.word(1)
    leftover = 1 - totals(first, bigrams.values, words)
    bigram = bigrams.values + leftover[first] * unigram[second]
    index, table = _table(first, second, bigram)
    arrays = {
        "unigrams": np.column_stack([to_costs(unigram), to_costs(leftover)]).ravel(),
        "bigram_pilots": index.pilots,
        "bigrams": table,
    }
    for level in trigrams:
        middle, last = level.word(1), level.word(2)
        suffix, found = look_up(bigrams.keys, level.suffixes)
        lower = np.where(found, bigram[suffix], leftover[middle] * unigram[last])
        history, _ = look_up(bigrams.keys, level.histories)
        arrays |= _pack_trigrams(
            level, lower, np.asarray(index.slots, np.int64)[history], index.size
        )
    return arrays


def _pack_trigrams(kept: Ngrams, lower: Reals, contexts: Integers, slots: int) -> dict[str, Any]:
    leftover = 1 - totals(contexts, kept.values, slots)
    index, table = _table(contexts, kept.word(2), kept.values + leftover[contexts] * lower)
    # A back-off cost of zero marks a bigram that no trigram extends.
    backoffs = np.maximum(to_costs(leftover), np.bincount(contexts, minlength=slots) > 0)
    return {"bigram_backoffs": backoffs, "trigram_pilots": index.pilots, "trigrams": table}


def _table(contexts: Integers, words: Integers, probabilities: Reals) -> tuple[PerfectHash, Any]:
    keys = (contexts << layout.WORD_BITS | words).astype(np.uint64)
    index = PerfectHash(keys)
    return index, index.arrange(keys << np.uint64(layout.COST_BITS) | to_costs(probabilities))
