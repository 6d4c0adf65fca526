"""The section that gives a model its parts of speech."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np

from segmenter.counting.arrays import Integers
from segmenter.counting.stream import WordStream
from segmenter.errors import InputError
from segmenter.files.corpus_forms import Label, Sentence
from segmenter.files.tag_sets import EDGE, complete
from segmenter.model import Model
from segmenter.model.chains import MOST_LABELS, Chain
from segmenter.model.keyed import GROUP_BITS, pack_keyed
from segmenter.model.sections import VERSIONS, Section
from segmenter.model.words import word_key
from segmenter.output.tag_lists import list_tags
from segmenter.passes.assembly import PipelineBuilder
from segmenter.passes.tagging import Tagger
from segmenter.training.chain_fitting import (
    ITEM,
    MOST_GROUPS,
    Arrays,
    ChainTrainer,
    Items,
    table_bits,
    unpack_groups,
)

# Words are turned into items so many at a time.
CHUNK = 1 << 20
ENOUGH_RARE_WORDS = 1000
NO_LABEL = ("", "")


@dataclass(frozen=True)
class Settings:
    epochs: int = 14
    # A word seen this often may take only the labels that have more than `least_share` of it.
    often: int = 20
    least_share: float = 0
    # Another may take those that have more than this share of the rare words with its hint.
    least_rare_share: float = 0
    bits: int | None = None


@dataclass(frozen=True)
class Labelled:
    """A corpus, with a label's number for each of its stream's items; 0 where none is known."""

    text: WordStream
    labels: Integers

    def words(self, start: int = 0, end: int | None = None) -> list[str]:
        """With a space around each sentence."""
        return list(map([" ", *self.text.words].__getitem__, self.text.numbers[start:end].tolist()))


def number_labels(sentences: Iterable[Sentence]) -> tuple[Labelled, list[Label]]:
    number_of: defaultdict[Label, int] = defaultdict(count(1).__next__, {NO_LABEL: 0})
    labels = [0]

    def words_of(sentence: Sentence) -> list[str]:
        labels.extend(
            map(number_of.__getitem__, sentence.labels or [NO_LABEL] * len(sentence.words))
        )
        labels.append(0)
        return sentence.words

    corpus = Labelled(WordStream.of(map(words_of, sentences)), np.array(labels, np.int64))
    names = [EDGE, *(label for label, number in number_of.items() if number)]
    if len(names) == 1:
        raise InputError("The corpus has no tags. Write it as 我们/r 看/v 书/n, or as CoNLL-U.")
    return corpus, names


def tags_section(
    model: Model, corpus: Labelled, labels: list[Label], base: Section | None
) -> Section:
    if base:
        corpus, labels = _in_terms_of(base, model, corpus, labels)
    if len(labels) > MOST_LABELS:
        raise InputError(f"There are {len(labels) - 1} tags; the limit is {MOST_LABELS - 1}.")
    arrays = fit_tagger(model, corpus, len(labels), Settings(), base=base.arrays if base else None)
    return Section(
        VERSIONS["tags"], {"labels": [" ".join(complete(label)) for label in labels]}, arrays
    )


def fit_tagger(
    model: Model,
    corpus: Labelled,
    labels: int,
    settings: Settings,
    hints: Mapping[str, Hashable] | None = None,
    base: Arrays | None = None,
) -> Arrays:
    """`hints` is what lexicons say of words. Words with the same hint share what is learned."""
    seen = _count_labels(model, corpus)
    every = frozenset(corpus.labels[corpus.labels > 0].tolist())
    keyed_hints = {word_key(model.tables, word): hint for word, hint in (hints or {}).items()}
    for_rare = _labels_of_rare_words(seen, keyed_hints, settings)
    groups, lexicon = (
        _inherit(model, base, labels, seen, every) if base else ([for_rare.get(None, every)], {})
    )
    number_of: dict[tuple[frozenset[int], Hashable], int] = {(groups[0], None): 0}
    for key in [] if base else [*seen, *keyed_hints]:
        times = seen.get(key, Counter())
        allowed = frozenset(n for n in times if times[n] > settings.least_share * times.total())
        hint = keyed_hints.get(key)
        if times.total() < settings.often:
            usual = for_rare.get(hint, groups[0])
            allowed = usual if allowed <= usual else every
        group = allowed, hint
        if group not in number_of and len(groups) < MOST_GROUPS:
            number_of[group] = len(groups)
            groups.append(group[0])
        if number := number_of.get(group):
            lexicon[key] = number
    trainer = ChainTrainer(
        labels,
        groups,
        pack_keyed(lexicon, GROUP_BITS),
        settings.bits or table_bits(len(corpus.labels)),
        base,
    )
    items = _items(model, trainer.chain, corpus)
    edges = np.flatnonzero(corpus.text.numbers == 0)
    return trainer.fit(items, edges[:-1] + 1, edges[1:] + 1, settings.epochs)


def _labels_of_rare_words(
    seen: Mapping[int, Counter[int]], hints: Mapping[int, Hashable], settings: Settings
) -> dict[Hashable, frozenset[int]]:
    """By hint. Leaving out the unlikely ones, such as a particle's, shortens the search."""
    by_hint: defaultdict[Hashable, Counter[int]] = defaultdict(Counter)
    for key, times in seen.items():
        if times.total() < settings.often:
            by_hint[hints.get(key)].update(times)
    return {
        hint: frozenset(n for n in times if times[n] > settings.least_rare_share * times.total())
        for hint, times in by_hint.items()
        if times.total() >= ENOUGH_RARE_WORDS
    }


def _count_labels(model: Model, corpus: Labelled) -> dict[int, Counter[int]]:
    """By a word's key, the commonest first."""
    keys = [0, *(word_key(model.tables, word) for word in corpus.text.words)]
    pairs = corpus.text.numbers.astype(np.int64) * MOST_LABELS + corpus.labels
    distinct, times = np.unique(pairs[corpus.labels > 0], return_counts=True)
    seen: defaultdict[int, Counter[int]] = defaultdict(Counter)
    for place in np.argsort(-times, kind="stable").tolist():
        word, label = divmod(int(distinct[place]), MOST_LABELS)
        seen[keys[word]][label] += int(times[place])
    return dict(seen)


def _items(model: Model, chain: Chain, corpus: Labelled) -> Items:
    builder = PipelineBuilder(model)
    pipeline, tagger = (
        builder.build(["description"]),
        Tagger(builder.decoder, chain, b"\0"),
    )
    storage = bytearray()
    for start in range(0, len(corpus.labels), CHUNK):
        storage += tagger.items(pipeline, corpus.words(start, start + CHUNK))
    items = np.frombuffer(storage, ITEM)
    items["wanted"] = corpus.labels
    return items


def _inherit(
    model: Model, base: Arrays, labels: int, seen: dict[int, Counter[int]], every: frozenset[int]
) -> tuple[list[frozenset[int]], dict[int, int]]:
    """The base's groups, and the group of each word. A word keeps its group if that allows it."""
    groups = unpack_groups(base)
    old = Chain(base, round((base["transitions"].nbytes // 2) ** 0.5))
    groups = [group | every if group == groups[0] else group for group in groups]
    number_of = {group: number for number, group in reversed(list(enumerate(groups)))}
    lexicon = {}
    for key in dict.fromkeys([*seen, *(word_key(model.tables, w) for w in model.vocabulary)]):
        number = min(old.get(key, GROUP_BITS), len(groups) - 1)
        if not groups[number] >= (wanted := groups[number].union(seen.get(key, ()))):
            if wanted not in number_of and len(groups) < MOST_GROUPS:
                number_of[wanted] = len(groups)
                groups.append(wanted)
            number = number_of.get(wanted, 0)
        if number:
            lexicon[key] = number
    return groups, lexicon


def _in_terms_of(
    base: Section, model: Model, corpus: Labelled, labels: Sequence[Label]
) -> tuple[Labelled, list[Label]]:
    """The corpus with the base's numbers for its labels, and then new ones.

    Where the corpus has another set of tags, each of the base's takes the name of the corpus's tag
    that it most often stands for. So the result never mixes two sets.
    """
    old = [(label.split(" ")[0], label.split(" ")[1]) for label in base.facts["labels"]]
    pipeline, numbers = PipelineBuilder(model).build(["tags"]), tuple(map(str, range(len(old))))
    guesses = [
        int(guess)
        for start in range(0, len(corpus.labels), CHUNK)
        for _, guess in list_tags(pipeline, numbers, corpus.words(start, start + CHUNK))
    ]
    pairs = list(zip(guesses, corpus.labels.tolist(), strict=True))
    together = Counter(pair for pair in pairs if all(pair))
    shared = sum(times for (guess, n), times in together.items() if old[guess][0] == labels[n][0])
    if 2 * shared < together.total():
        renamed = {guess: labels[number] for (guess, number), _ in reversed(together.most_common())}
        commonest = labels[together.most_common(1)[0][0][1]]
        old = [EDGE, *(renamed.get(guess, commonest) for guess in range(1, len(old)))]

    def fits(own: Label, label: Label) -> bool:
        return own[0] == label[0] and label[1] in ("", own[1])

    old += [label for label in labels[1:] if not any(fits(own, label) for own in old[1:])]
    first = [0, *(next(n for n in range(1, len(old)) if fits(old[n], x)) for x in labels[1:])]
    numbered = [g if g and n and fits(old[g], labels[n]) else first[n] for g, n in pairs]
    return Labelled(corpus.text, np.array(numbered, np.int64)), old
