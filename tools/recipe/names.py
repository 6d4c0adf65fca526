"""The model's names, which it learns from labelled sentences and from variations on them."""

import random
from itertools import pairwise

from recipe.labels import cuts_of
from recipe.name_lexicon import listed_names
from segmenter.files.name_corpora import Named
from segmenter.model.chains import FIRST_NAME, NAME_PLACES
from segmenter.training.name_fitting import names_section

EPOCHS, BITS = 16, 21
# Sentences whose names were labelled by reading them stand so many more times.
READ_REPEATS = 2
WELL_KNOWN_REPEATS = 3
OTHER_NAMES = 20_000
FRAGMENTS = 30_000
LONGEST_VARIED = 50
# Taken from the score of every name: a false one costs a reader more than a missed one.
CAUTION = 40


def train_names(model, sources, lexicons, texts, lexicon):
    rng = random.Random(0)
    read = [said for said in texts.labelled if said.text in texts.named]
    corpus = [Named(said.text, said.names) for said in [*texts.labelled, *read * READ_REPEATS]]
    for name in ("uner_gsdsimp_train", "aishell_ner_train"):
        corpus += map(Named._make, texts.with_names(sources.records(name)).items())
    short = [said for said in read if len(said.text) < LONGEST_VARIED]
    corpus += [*_with_other_names(short, lexicons, rng), *_with_other_nouns(short, lexicons, rng)]
    corpus += _fragments(corpus, rng)
    section = names_section(model, corpus, lexicon, epochs=EPOCHS, bits=BITS)
    section.arrays["transitions"][
        FIRST_NAME : len(section.facts["labels"]) : NAME_PLACES
    ] = -CAUTION
    return section


def _replaced(said, start, end, word, kind):
    shift = len(word) - (end - start)
    before = [name for name in said.names if name[1] <= start]
    after = [(s + shift, e + shift, own) for s, e, own in said.names if s >= end]
    own = [(start, start + len(word), kind)] if kind else []
    return Named(said.text[:start] + word + said.text[end:], [*before, *own, *after])


def _with_other_names(sentences, lexicons, rng):
    """Each has a name from the lists in place of one of its own."""
    for kind, (well_known, rest) in listed_names(lexicons).items():
        slots = [(said, s, e) for said in sentences for s, e, own in said.names if own == kind]
        if kind == "PER":
            rest = lexicons.chinese_names
        others = rng.sample(sorted(rest), min(OTHER_NAMES, len(rest)))
        for name in sorted(well_known) * WELL_KNOWN_REPEATS + others:
            yield _replaced(*rng.choice(slots), name, kind)


def _with_other_nouns(sentences, lexicons, rng):
    """Each has a word that only looks like a name in place of a common noun."""
    slots = [
        (said, start, end)
        for said in sentences
        for start, end in pairwise(cuts_of(said.words))
        if said.tags[start] == "n"
        and end > start + 1
        and not any(s < end and start < e for s, e, _ in said.names)
    ]
    things = {row[0] for row in lexicons["thuocl"] if row[2] in ("food", "animal", "medical")}
    others = rng.sample(sorted(things), min(OTHER_NAMES // 2, len(things)))
    for word in lexicons.known["O"] * WELL_KNOWN_REPEATS + others:
        yield _replaced(*rng.choice(slots), word, None)


def _fragments(corpus, rng):
    """Names alone, and sentences cut off at one, as queries and headlines have them."""
    named = [sentence for sentence in corpus if sentence.names]
    fragments = []
    for text, names in rng.choices(named, k=min(FRAGMENTS, len(named))):
        start, end, _ = rng.choice(names)
        left, right = rng.choice([(start, end), (start, len(text)), (0, end)])
        inside = [(s - left, e - left, kind) for s, e, kind in names if left <= s and e <= right]
        fragments.append(Named(text[left:right], inside))
    return fragments
