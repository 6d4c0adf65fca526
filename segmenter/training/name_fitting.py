"""The section that gives a model its names."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from segmenter.errors import InputError
from segmenter.files.name_corpora import Named
from segmenter.model import Model, chains
from segmenter.model.keyed import GROUP_BITS, pack_keyed
from segmenter.model.sections import VERSIONS, Section
from segmenter.passes.assembly import PipelineBuilder
from segmenter.passes.naming import NameFinder
from segmenter.passes.tag_names import PROPER_KINDS, are_proper, name_kinds
from segmenter.training.chain_fitting import (
    ITEM,
    MOST_GROUPS,
    Arrays,
    ChainTrainer,
    Items,
    table_bits,
)

EPOCHS = 20
MOST_KINDS = (chains.MOST_LABELS - chains.FIRST_NAME) // chains.NAME_PLACES


class WordTraits(NamedTuple):
    """What lists and taggers say of a word, or of several in a row. `chains.pxd` has the fields."""

    flags: int = 0
    tag: int = 0
    kind: int = 0
    lists: int = 0


def pack_lexicon(traits: Mapping[int, WordTraits]) -> Arrays:
    """From each `name_key`. Words with the same traits are a group, and share what is learned."""
    groups = [
        *dict.fromkeys([WordTraits(), *(t for t, _ in Counter(traits.values()).most_common())])
    ]
    if len(groups) > MOST_GROUPS:
        raise ValueError(f"the words have over {MOST_GROUPS:,} sets of traits")
    number_of = {group: number for number, group in enumerate(groups)}
    table = pack_keyed({key: number_of[own] for key, own in traits.items()}, GROUP_BITS)
    return {**table, "traits": np.array(groups, np.uint8).ravel()}


def adapted_names(model: Model, corpus: Sequence[Named]) -> Section:
    """It keeps the model's lexicon of names, and its weights too if the labels are the same."""
    old = model.sections.get("names")
    if old is None or old.version == 1:
        return names_section(model, corpus, pack_lexicon({}))
    lexicon = {name: old.arrays[name] for name in ("entries", "pilots", "traits")}
    if _kinds(corpus) == list(name_kinds(model)):
        return names_section(model, corpus, lexicon, base=old.arrays)
    traits = np.array(lexicon["traits"]).reshape(-1, len(WordTraits._fields))
    traits[:, 0] &= ~chains.IN_NO_NAME & 0xFF  # Any word may be in another kind of name.
    return names_section(model, corpus, lexicon | {"traits": traits.ravel()})


def names_section(
    model: Model,
    corpus: Sequence[Named],
    lexicon: Arrays,
    *,
    epochs: int = EPOCHS,
    bits: int | None = None,
    base: Arrays | None = None,
) -> Section:
    kinds = _kinds(corpus)
    labels = ["", "O", *(f"{place}-{kind}" for kind in kinds for place in "SBIE")]
    groups = [range(1, len(labels))] * (len(lexicon["traits"]) // len(WordTraits._fields))
    bits = bits or table_bits(4 * sum(len(text) for text, _ in corpus))
    trainer, builder = (
        ChainTrainer(len(labels), groups, lexicon, bits, base),
        PipelineBuilder(model),
    )
    finder = NameFinder(builder.decoder, trainer.chain, b"\0", are_proper(kinds), False)
    pipeline, storage, sizes = builder.build(["description"]), bytearray(), []
    for text, names in corpus:
        items = np.frombuffer(finder.items(pipeline, text), ITEM)
        items["wanted"] = _wanted(items, [(s, e, labels.index(f"S-{k}")) for s, e, k in names])
        storage += items.data
        sizes.append(len(items))
    ends = np.cumsum(sizes)
    arrays = trainer.fit(np.frombuffer(storage, ITEM), ends - sizes, ends, epochs)
    return Section(VERSIONS["names"], {"labels": labels}, arrays)


def _kinds(corpus: Sequence[Named]) -> list[str]:
    """The proper ones first."""
    found = {label for _, names in corpus for _, _, label in names}
    if not 0 < len(found) <= MOST_KINDS:
        raise InputError(f"The corpus has {len(found)} kinds of name. It needs 1 to {MOST_KINDS}.")
    proper = [kind for kind in PROPER_KINDS.values() if kind in found]
    return [*proper, *sorted(found.difference(proper))]


def _wanted(items: Items, names: list[tuple[int, int, int]]) -> list[int]:
    """A name that no labels could give, such as half of a number, says nothing of its units."""
    wanted = [chains.NO_NAME] * len(items)
    starts, ends, counts = (items[field].tolist() for field in ("start", "end", "feature_count"))
    for start, end, kind in names:
        first, after = bisect_right(ends, start), bisect_left(starts, end)
        if (
            first < after
            and (starts[first], ends[after - 1]) == (start, end)
            and all(counts[first:after])
        ):
            inner = [kind + chains.GOES_ON] * (after - first - 2)
            several = [kind + chains.BEGINS, *inner, kind + chains.ENDS]
            wanted[first:after] = several if after > first + 1 else [kind + chains.ALONE]
        else:
            wanted[first:after] = [0] * (after - first)
    return wanted
