"""Builds a model from a segmented corpus. The same corpus always gives the same tables."""

from collections.abc import Callable
from itertools import compress
from typing import Any

import numpy as np

from segmenter.counting.arrays import totals
from segmenter.counting.counts import Ngrams, count_ngrams
from segmenter.counting.smoothing import METHODS, smooth
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.corpus import Corpus, read_corpus, read_sentences
from segmenter.files.name_corpora import NameCorpus, read_named
from segmenter.files.text import Progress
from segmenter.model import Model
from segmenter.model.layout import BOUNDARY_WORD, FIRST_WORD
from segmenter.model.sections import VERSIONS, Section
from segmenter.model.trie import pack_trie
from segmenter.training import adaptation
from segmenter.training.convention import fits_convention
from segmenter.training.granularities import coarse_section, fine_section
from segmenter.training.lexicons import Lexicon, read_lexicon
from segmenter.training.name_fitting import adapted_names
from segmenter.training.numbering import Vocabulary
from segmenter.training.packing import pack_ngrams
from segmenter.training.spelling import pack_spelling
from segmenter.training.taggers import number_labels, tags_section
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
    corpus: Corpus | Callable[[int], Tally] | None = None,
    order: int | None = None,
    smoothing: str = "kneser-ney",
    base: Model | StrPath | None = None,
    *,
    lexicon: Lexicon = (),
    min_count: int = 1,
    min_word_count: int = 1,
    tags: bool = False,
    fine: Corpus | None = None,
    coarse: Lexicon | None = None,
    names: NameCorpus | None = None,
    encoding: str | None = None,
    progress: Progress | None = None,
) -> Model:
    """Train on files or folders of segmented text, or on an iterable of word lists.

    `order` is 2 or 3; None is 2, or the base's. `smoothing` is "kneser-ney", "dirichlet" or
    "laplace". `base` is a model, a path or "bundled": the result keeps what it knows. `lexicon`
    adds words: paths of word lists, words, or a mapping of words to counts. Word n-grams and
    character pairs seen fewer than `min_count` times are dropped, and so are unlisted
    words seen fewer than `min_word_count` times. With `tags`, it also learns the
    corpus's tags. `fine`, a corpus that is cut more finely, and `coarse`, a list of terms, give it
    those granularities. `names` is a corpus with its names marked, from which `entities` learns;
    with a `base`, it needs no other. `progress` is called with each further share of the work done.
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
    finer = None if fine is None else list(read_corpus(fine, encoding))
    terms = None if coarse is None else read_lexicon(coarse, encoding)
    named = None if names is None else list(read_named(names, encoding))
    if corpus is None:
        if not base or named is None or tags or entries:
            raise InputError(
                "Give a segmented corpus. Only names can be learned from a base alone."
            )
        sections["words"] = base.sections["words"]
    else:
        if callable(corpus):  # A cluster passes a function that tallies its shards, up to an order.
            if tags:
                raise ValueError("tags are learned in one process: call segmenter.train")
            tally = corpus(order)
        elif tags:
            labelled, labels = number_labels(read_sentences(corpus, encoding))
            tally = Tally(labelled.text, count_ngrams(labelled.text.numbers, order))
        else:
            tally = Tally.of(read_corpus(corpus, encoding), order)
        tally.require_segmented()
        sections["words"] = _words_section(
            tally, order, smoothing, base, entries, min_count, min_word_count, report
        )
    model = Model.of(sections)
    if finer is not None:
        sections["fine"] = fine_section(model, finer)
    if terms is not None:
        sections["coarse"] = coarse_section(model, terms)
    if tags:
        sections["tags"] = tags_section(model, labelled, labels, sections.get("tags"))
    if named is not None:
        sections["names"] = adapted_names(model, named)
    return Model.of(sections) if tags or finer or terms is not None or named else model


def _words_section(
    tally: Tally,
    order: int,
    smoothing: str,
    base: Model | None,
    entries: dict[str, float],
    min_count: int,
    min_word_count: int,
    report: Progress,
) -> Section:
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
    arrays: dict[str, Any] = {
        **vocabulary.alphabet.pack(),
        **pack_spelling(vocabulary, times, base),
    }
    # A word that is dropped still teaches the evidence and the spelling of unknown words.
    stays = (times >= min_word_count) | (vocabulary.lengths < 2)
    stays[entry_ids] = stays[base_ids] = True
    known, new_ids = vocabulary.only(stays)
    rare = np.zeros(len(known), bool)
    rare[new_ids[stays]] = ((times <= RARE) & (vocabulary.lengths > 1))[stays]
    counts = [level.renumbered(new_ids) for level in counts] if known is not vocabulary else counts
    kept = smooth(smoothing, counts, listed.renumbered(new_ids), rare, min_count)
    if base:
        kept = adaptation.back_off_to(base, fitting, new_ids[base_ids], kept)
    arrays |= {"vocabulary": known.stored, **pack_ngrams(kept, len(known))}
    arrays |= pack_trie(known.spellings, len(known.alphabet))
    report(0.2)
    arrays |= train_evidence(
        vocabulary, arrays, stream, listed, min_count, base, lambda share: report(share / 2)
    )
    facts = {
        "order": order,
        "smoothing": smoothing,
        "sentences": tally.sentences + (base.sentences if base else 0),
        "words": tally.length + (base.words if base else 0),
        "vocabulary": len(known) - FIRST_WORD,
        "ngrams": [len(level) for level in kept],
    }
    return Section(VERSIONS["words"], facts | SETTINGS, arrays)
