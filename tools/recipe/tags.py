"""The model's taggers, which learn from the teachers' votes on its own words."""

import json
import random
from collections import Counter
from itertools import product
from pathlib import Path

import numpy as np

from recipe.lexicons import read_lines
from recipe.name_votes import names_in
from recipe.tag_votes import UNKNOWN, vote
from segmenter import Segmenter
from segmenter.counting.stream import WordStream
from segmenter.files.corpus import read_sentences
from segmenter.files.corpus_forms import Sentence
from segmenter.files.tag_sets import complete
from segmenter.model.sections import VERSIONS, Section
from segmenter.passes import tagging
from segmenter.tokens import spans
from segmenter.training.taggers import Labelled, Settings, fit_tagger, number_labels


def _broken_names():
    """A name that has begun goes on, and only such a one does."""
    for before, label in product(range(tagging.NAME_LABELS), repeat=2):
        is_open = before >= tagging.PERSON and (before - tagging.PERSON) % 4 in (1, 2)
        goes_on = label >= tagging.PERSON and (label - tagging.PERSON) % 4 in (2, 3)
        is_same_kind = (before - tagging.PERSON) // 4 == (label - tagging.PERSON) // 4
        if (is_open or goes_on) and not (is_open and goes_on and is_same_kind):
            yield before, label


TAG_SETTINGS = Settings(epochs=8, often=12, least_share=0.03, least_rare_share=0.008, bits=21)
NAME_SETTINGS = Settings(
    epochs=8,
    often=300,
    least_share=0.001,
    least_rare_share=0.001,
    bits=21,
    forbidden=tuple(_broken_names()),
)
# One sentence in so many is also learned at the fine granularity, and one at the coarse.
OTHER_GRANULARITIES = 6
GOLD_REPEATS = 2
VARIED_SENTENCES = 50_000
FRAGMENTS = 40_000
# Added to the score of every name, since the teachers miss more than they invent.
NAME_BONUS = 15
# The rest are noise. With the edge's label, these fill two vectors of sixteen.
KEPT_LABELS = 31
FIRST_LABELS = {"PER": tagging.PERSON, "LOC": tagging.PLACE, "ORG": tagging.ORGANISATION}


def tags_section(model, corpora, lexicons, opinions):
    cuts = [Segmenter(model, granularity=name) for name in ("medium", "fine", "coarse")]
    sentences = [
        Sentence(words := segment(said.text), [vote(said, *span) for span in spans(words)])
        for number, said in enumerate(opinions)
        for rank, segment in enumerate(cuts)
        if not rank or number % OTHER_GRANULARITIES == rank
    ]
    sentences += _cantonese(corpora)
    times = Counter(label for _, labels in sentences for label in labels)
    kept = [label for label, _ in times.most_common() if label != UNKNOWN][:KEPT_LABELS]
    corpus, labels = number_labels(
        Sentence(words, [label if label in kept else UNKNOWN for label in own])
        for words, own in sentences
    )
    # Commonest first, so that a user's tag takes its usual Universal POS tag.
    order = [0, *sorted(range(1, len(labels)), key=lambda number: -times[labels[number]])]
    corpus = Labelled(corpus.text, np.argsort(order)[corpus.labels])
    listed = {word: tag[:2] for word, _, tag in lexicons["jieba_dict"]}
    hints = _hints(model, lambda word: (listed.get(word), lexicons.entry_tags.get(word)))
    arrays = fit_tagger(model, corpus, len(labels), TAG_SETTINGS, hints)
    return Section(VERSIONS["tags"], {"labels": [" ".join(labels[n]) for n in order]}, arrays)


def _cantonese(corpora):
    """HKCanCor's tags are PKU's, with a few finer ones."""
    for words, labels in read_sentences(Path(corpora, "open/tagged/hkcancor_train.conllu.xz")):
        tags = (tag.lower() for tag, _ in labels)
        tags = (tag if tag in ("nr", "ns", "nt", "nz", "vn", "ad") else tag[:1] for tag in tags)
        yield Sentence(words, [UNKNOWN if tag in "ijlx" else complete((tag, "")) for tag in tags])


def names_section(model, corpora, lexicons, opinions):
    gold = map(json.loads, read_lines(Path(corpora, "open/tagged/uner_gsdsimp_train.jsonl.xz")))
    texts = [(said.text, names_in(said)) for said in opinions]
    texts += [(record["text"], record["entities"]) for record in gold] * GOLD_REPEATS
    texts += _with_other_names(texts, lexicons)
    texts += _fragments(texts)
    segment, is_full_name = Segmenter(model), _full_name_test(lexicons)
    sentences, labels = [], [0]
    for text, names in texts:
        sentences.append(words := segment(text))
        labels += [*_name_labels(words, names, is_full_name), 0]
    corpus = Labelled(WordStream.of(sentences), np.array(labels))
    arrays = fit_tagger(
        model, corpus, tagging.NAME_LABELS, NAME_SETTINGS, _name_hints(model, lexicons)
    )
    starts = [tagging.FULL_NAME, *(first + n for first in FIRST_LABELS.values() for n in (0, 1))]
    arrays["transitions"].reshape(tagging.NAME_LABELS, -1)[:, starts] += NAME_BONUS
    places = [f"{place}-{kind}" for kind in FIRST_LABELS for place in "SBIE"]
    return Section(VERSIONS["names"], {"labels": ["", "O", *places, "full name"]}, arrays)


def _with_other_names(texts, lexicons):
    """Sentences with a name from the lexicons in place of one of theirs."""
    rng = random.Random(0)

    def agreed(tag, kind):
        rows = (row for row in lexicons["jieba_dict"] if int(row[1]) > 5 and row[2].startswith(tag))
        return [word for word, _, _ in rows if lexicons.entry_tags.get(word) == kind]

    listed = {
        "PER": sorted(lexicons.chinese_names) + agreed("nr", "PER") * 10,
        "LOC": agreed("ns", "LOC") * 3 + sorted(lexicons.words("admin_regions")),
        "ORG": sorted(lexicons.words("wikipedia_org_titles")) + agreed("nt", "ORG") * 10,
    }
    named = [(text, sorted(map(tuple, names))) for text, names in texts if names and len(text) < 60]
    varied = []
    for text, names in rng.choices(named, k=VARIED_SENTENCES):
        start, end, kind = chosen = rng.choice(names)
        name = rng.choice(listed[kind])
        shift = len(name) - (end - start)
        others = [
            (s + shift * (s > start), e + shift * (s > start), k)
            for s, e, k in names
            if (s, e, k) != chosen
        ]
        varied.append(
            (text[:start] + name + text[end:], [*others, (start, start + len(name), kind)])
        )
    return varied


def _fragments(texts):
    """Names alone, and sentences cut off at one, as queries and headlines have them."""
    rng = random.Random(1)
    named = [(text, sorted(map(tuple, names))) for text, names in texts if names]
    fragments = []
    for text, names in rng.choices(named, k=FRAGMENTS):
        start, end, _ = rng.choice(names)
        left, right = rng.choice(
            [(start, end), (start, end), (start, len(text)), (0, end), (0, end)]
        )
        inside = [(s - left, e - left, kind) for s, e, kind in names if left <= s and e <= right]
        fragments.append((text[left:right], inside))
    return fragments


def _name_labels(words, names, is_full_name):
    """A name that starts or ends inside a word says nothing of the words that it touches."""
    places = spans(words)
    labels = [0 if word.isspace() else tagging.NO_NAME for word in words]
    for start, end, kind in sorted(names):
        inside = [rank for rank, (left, right) in enumerate(places) if left < end and start < right]
        alone = FIRST_LABELS[kind]
        if (places[inside[0]][0], places[inside[-1]][1]) != (start, end):
            found = [0] * len(inside)
        elif len(inside) > 1:
            found = [alone + 1, *[alone + 2] * (len(inside) - 2), alone + 3]
        else:
            found = [
                tagging.FULL_NAME if kind == "PER" and is_full_name(words[inside[0]]) else alone
            ]
        labels[inside[0] : inside[-1] + 1] = found
    return labels


def _full_name_test(lexicons):
    """Whether a person's name is a Chinese surname and then two characters."""
    surnames = lexicons.surnames
    foreign = lexicons.words("wikipedia_name_parts")
    return lambda name: name[:-2] in surnames and name[:-1] not in surnames and name not in foreign


def _name_hints(model, lexicons):
    """Which lists of names have each of the model's words."""
    lists = {
        "place": lexicons.words("admin_regions", "geonames_cities"),
        "foreigner": lexicons.words("wikipedia_name_parts", "japanese_person_names"),
        "organisation": lexicons.words("wikipedia_org_titles", "brands_nsi"),
        "proper": lexicons.proper_nouns,
        "common": {word for word, kind in lexicons["cc_cedict"] if kind == "common"},
    }
    tags = {
        word: tag for word, _, tag in lexicons["jieba_dict"] if tag in ("nr", "ns", "nt", "nrt")
    }
    said = {word: tag for word, tag in lexicons.entry_tags.items() if tag in (*FIRST_LABELS, "nz")}
    return _hints(
        model,
        lambda word: (tags.get(word), said.get(word), *(word in own for own in lists.values())),
    )


def _hints(model, hint_for):
    """Only for the model's words, which are all that adapting it can carry over."""
    return {word: hint for word in model.vocabulary if any(hint := hint_for(word))}
