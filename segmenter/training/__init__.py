"""Builds a model from a segmented corpus. The same corpus always gives the same bytes."""

from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy as np

from segmenter.counting.arrays import totals
from segmenter.counting.counts import Ngrams
from segmenter.counting.smoothing import METHODS, smooth
from segmenter.files import StrPath
from segmenter.files.corpus import Corpus, read_corpus
from segmenter.files.text import Progress
from segmenter.model import Model
from segmenter.model.layout import BOUNDARY_WORD, FIRST_WORD
from segmenter.model.sections import VERSIONS, Section
from segmenter.model.trie import pack_trie
from segmenter.training import adaptation
from segmenter.training.convention import fits_convention
from segmenter.training.lexicons import Lexicon, read_lexicon
from segmenter.training.numbering import Vocabulary
from segmenter.training.packing import pack_ngrams
from segmenter.training.spelling import pack_spelling
from segmenter.training.tally import Tally
from segmenter.training.weighing import train_evidence

DEFAULT_ORDER = 2
# How a new model is decoded: the weight of its evidence, the margin in nats past which weighted
# evidence settles a gap, and the evidence in nats against any unknown word.
SETTINGS = {"evidence": 1.5, "beam": 4.5, "unknown_penalty": 1.0}
# A lexicon's counts come from another, usually far larger, corpus. This power tames them.
LEXICON_POWER = 0.75
# Words of several units seen this often or less show where unknown words occur.
RARE = 2


def train(
    corpus: Corpus | Callable[[int], Tally],
    order: int | None = None,
    smoothing: str = "kneser-ney",
    base: Model | StrPath | None = None,
    *,
    lexicon: Lexicon = (),
    min_count: int = 1,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Model:
    """Train on files or folders of segmented text, or on an iterable of word lists.

    `order` is 2 or 3; None is 2, or the base's. `smoothing` is "kneser-ney", "dirichlet" or
    "laplace". `base` is a model, a path or "bundled": the result keeps what it knows. `lexicon`
    adds words: paths of word lists, words, or a mapping of words to counts. Word n-grams and
    character pairs seen fewer than `min_count` times are dropped. `progress` is called with each
    further share of the work that is done; the shares add up to one.
    """
    if not (base is None or isinstance(base, Model)):
        base = Model.bundled() if base == "bundled" else Model.load(base)
    if order is None:
        order = base.order if base else DEFAULT_ORDER
    if order not in (2, 3):
        raise ValueError(f"order must be 2 or 3, not {order!r}")
    if smoothing not in METHODS:
        raise ValueError(f"smoothing must be one of {', '.join(METHODS)}, not {smoothing!r}")
    report = progress or (lambda share: None)

    sections = adaptation.other_sections(base) if base else {}
    entries = read_lexicon(lexicon, encoding)
    # A cluster passes a function that tallies its shards, up to an order.
    tally = corpus(order) if callable(corpus) else Tally.of(read_corpus(corpus, encoding), order)
    tally.require_segmented()
    text = tally.text
    report(0.2)
    fitting = fits_convention(base, text) if base else []
    inherited = list(compress(base.vocabulary[FIRST_WORD:], fitting)) if base else []
    vocabulary, ids = Vocabulary.of(
        [*text.words, *entries, *inherited],
        np.concatenate([tally.counts, np.zeros(len(entries) + len(inherited))]),
        adaptation.characters(base) if base else "",
    )
    text_ids, entry_ids, base_ids = np.split(ids, np.cumsum([len(text.words), len(entries)]))
    text_ids = np.append(BOUNDARY_WORD, text_ids)
    stream = text_ids.astype(np.int32)[text.numbers]
    listed = Ngrams.summed(1, entry_ids, np.array([*entries.values()], float))
    listed = listed.having(listed.values**LEXICON_POWER)
    report(0.1)

    counts = [level.renumbered(text_ids) for level in tally.ngrams]
    times = totals(counts[0].keys, counts[0].values, len(vocabulary))
    rare = (times <= RARE) & (vocabulary.lengths > 1)
    kept = smooth(smoothing, counts, listed, rare, min_count)
    if base:
        kept = adaptation.back_off_to(base, fitting, base_ids, kept)
    arrays: dict[str, Any] = {"vocabulary": vocabulary.stored, **vocabulary.alphabet.pack()}
    arrays |= pack_ngrams(kept, len(vocabulary))
    arrays |= pack_trie(vocabulary.spellings, len(vocabulary.alphabet))
    arrays |= pack_spelling(vocabulary, times, base)
    report(0.2)
    arrays |= train_evidence(
        vocabulary, arrays, stream, listed, min_count, base, lambda share: report(share / 2)
    )
    facts = {
        "order": order,
        "smoothing": smoothing,
        "sentences": tally.sentences + (base.sentences if base else 0),
        "words": tally.length + (base.words if base else 0),
        "vocabulary": len(vocabulary) - FIRST_WORD,
        "ngrams": [len(level) for level in kept],
    }
    return Model.of(sections | {"words": Section(VERSIONS["words"], facts | SETTINGS, arrays)})
