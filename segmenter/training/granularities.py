"""The sections that give a model its fine and its coarse granularity."""

from collections import Counter
from collections.abc import Iterable
from itertools import accumulate

import numpy as np

from segmenter.decoding.decoder import Decoder
from segmenter.errors import InputError
from segmenter.model import Model
from segmenter.model.keyed import GROUP_BITS, IS_TERM, STARTS_TERM, TERM_BITS, pack_keyed
from segmenter.model.layout import CAPITALS, LATIN
from segmenter.model.sections import VERSIONS, Section
from segmenter.model.words import encode, word_key
from segmenter.passes.kinds import Describer
from segmenter.passes.splitting import CUT, JOIN, Splitter
from segmenter.segmenting import Segmenter
from segmenter.tokens import spans
from segmenter.training.chain_fitting import ITEM, ChainTrainer, table_bits

EPOCHS = 10
MOST_BITS = 19
# To a model, any Latin word is one of these two, so a term with one would match far too much.
WILDCARDS = {chr(CAPITALS), chr(LATIN)}


def fine_section(model: Model, sentences: Iterable[list[str]]) -> Section:
    """Learns where a finer corpus cuts inside the model's words."""
    seen = _inner_cuts(Segmenter(model), sentences)
    if not any(cuts for _, cuts in seen):
        raise InputError("The fine corpus never cuts inside a word. It needs a finer convention.")
    trainer = ChainTrainer(
        CUT + 1,
        [(JOIN, CUT)],
        pack_keyed({}, GROUP_BITS),
        min(table_bits(4 * len(seen)), MOST_BITS),
    )
    splitter = Splitter(trainer.chain, Describer(Decoder(model, model.evidence), False), False)
    storage, wanted, sizes = bytearray(), list[int](), []
    for word, cuts in seen:
        items, gaps = splitter.items(word)
        storage += items
        wanted += [CUT if gap in cuts else JOIN for gap in gaps]
        sizes.append(len(gaps))
    table = np.frombuffer(storage, ITEM)
    table["wanted"] = wanted
    ends = np.cumsum(sizes)
    # Common words count for more, but not so much that they drown those that new words resemble.
    repeats = np.sqrt(np.array(list(seen.values()))).astype(int)
    arrays = trainer.fit(table, np.repeat(ends - sizes, repeats), np.repeat(ends, repeats), EPOCHS)
    return Section(VERSIONS["fine"], {"labels": ["", "join", "cut"]}, arrays)


def _inner_cuts(
    segmenter: Segmenter, sentences: Iterable[list[str]]
) -> dict[tuple[str, tuple[int, ...]], int]:
    """Each word's commonest set of inner cuts, and how many times it has those."""
    seen: Counter[tuple[str, tuple[int, ...]]] = Counter()
    for words in sentences:
        cuts = set(accumulate(map(len, words), initial=0))
        own = segmenter.segment("".join(words))
        for word, (start, end) in zip(own, spans(own), strict=True):
            if len(word) > 1 and start in cuts and end in cuts:
                inner = tuple(gap for gap in range(1, len(word)) if start + gap in cuts)
                seen[segmenter.model.fold(word), inner] += 1
    commonest: dict[str, tuple[int, ...]] = {}
    for (word, inner), _ in seen.most_common():
        commonest.setdefault(word, inner)
    return {pair: seen[pair] for pair in commonest.items()}


def coarse_section(model: Model, terms: Iterable[str]) -> Section:
    """The terms that the model cuts, and the stretches of words with which longer ones start."""
    segmenter, flags = Segmenter(model), dict[int, int]()
    count = 0
    for term in terms:
        words = segmenter.segment(term)
        if len(term) > 1 and WILDCARDS.isdisjoint(encode(model.tables, term)):
            count += 1
            for stretch in [*accumulate(words)][1:] or [term]:
                key = word_key(model.tables, stretch)
                flags[key] = flags.get(key, 0) | (IS_TERM if stretch == term else STARTS_TERM)
    return Section(VERSIONS["coarse"], {"terms": count}, pack_keyed(flags, TERM_BITS))
