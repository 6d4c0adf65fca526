"""The model's parts of speech, which it learns from the teacher's labels on its own words."""

from collections import Counter

import numpy as np
import regex

from segmenter import Segmenter
from segmenter.files.corpus_forms import Sentence
from segmenter.files.tag_sets import complete
from segmenter.model.sections import VERSIONS, Section
from segmenter.tokens import spans
from segmenter.training.taggers import Labelled, Settings, fit_tagger, number_labels

SETTINGS = Settings(epochs=4, often=12, least_share=0.03, least_rare_share=0.008, bits=21)
# One sentence in so many is also learned at the fine granularity, and one at the coarse.
OTHER_GRANULARITIES = 8
TREEBANK_REPEATS = 4
# The rest are noise. With the edge's label, these fill two vectors of sixteen.
KEPT_LABELS = 31
UNKNOWN = ("", "")
BY_FORM = [
    (regex.compile(r"\s+"), UNKNOWN),
    (regex.compile(r"\p{P}+"), ("w", "PUNCT")),
    (regex.compile(r"\d[\d\p{P}‰]*"), ("m", "NUM")),
    (regex.compile(r"[\p{P}\p{S}\p{M}\p{Cf}]+"), ("w", "SYM")),
    (regex.compile(r"\P{Han}+"), ("nx", "X")),
    (
        regex.compile(
            r"[〇○零一二三四五六七八九]{4}年|十?[一二三四五六七八九十]月|[二三]?十[一二三四五六七八九]?日"
        ),
        ("t", "NOUN"),
    ),
]
# Where Universal POS is finer than PKU's tags, the treebank's convention chooses.
FINER = {("v", "AUX"), ("u", "AUX"), ("p", "AUX"), ("c", "SCONJ"), ("r", "DET")}
# It is also the better judge of a word that serves as one of another class.
IN_ANOTHER_ROLE = {("v", "NOUN"): "vn", ("a", "NOUN"): "an", ("vn", "VERB"): "v"}
IN_ANOTHER_ROLE |= {(tag, "VERB"): "v" for tag in ("n", "a", "d")}
IN_ANOTHER_ROLE |= {(tag, "ADJ"): "a" for tag in ("n", "v", "an")}
# 北部 and 中间 are nouns by themselves, as 上 and 之后 are not.
FREE_LOCATIVE = regex.compile(r"[^之以].+")
NOUNS = {"n", "nr", "ns", "nt", "nz"}


def label_of(said, start, end):
    """The tag and the Universal POS tag of `said.text[start:end]`."""
    for form, label in BY_FORM:
        if form.fullmatch(said.text, start, end):
            return label
    tags = said.tags[start:end]
    # A compound that ends in a noun is one.
    tag = tags[-1] if tags[-1] in NOUNS else Counter(tags).most_common(1)[0][0]
    universal = Counter(said.upos[start:end]).most_common(1)[0][0]
    if len(set(said.upos[start:end])) == 1 and "I" not in said.fine[end : end + 1]:
        tag = IN_ANOTHER_ROLE.get((tag, universal), tag)
        if (tag, universal) == ("f", "NOUN") and FREE_LOCATIVE.fullmatch(said.text, start, end):
            tag = "n"
    if tag in ("w", "nx"):
        return UNKNOWN
    return (tag, universal) if (tag, universal) in FINER else complete((tag, ""))


def tags_section(model, sources, lexicons, texts):
    cuts = [Segmenter(model, granularity=name) for name in ("medium", "fine", "coarse")]
    sentences = []
    for number, said in enumerate([*texts.labelled, *texts.labelled_treebank * TREEBANK_REPEATS]):
        for rank, segment in enumerate(cuts):
            if not rank or number % OTHER_GRANULARITIES == rank:
                words = segment(said.text)
                sentences.append(Sentence(words, [label_of(said, *span) for span in spans(words)]))
    sentences += _cantonese(sources)
    times = Counter(label for _, labels in sentences for label in labels)
    kept = {label for label, _ in times.most_common(KEPT_LABELS + 1) if label != UNKNOWN}
    corpus, labels = number_labels(
        Sentence(words, [label if label in kept else UNKNOWN for label in own])
        for words, own in sentences
    )
    # Commonest first, so that a user's tag takes its usual Universal POS tag.
    order = [0, *sorted(range(1, len(labels)), key=lambda number: -times[labels[number]])]
    corpus = Labelled(corpus.text, np.argsort(order)[corpus.labels])
    listed = {word: tag[:2] for word, _, tag in lexicons["jieba_dict"]}
    # Only for the model's words, which are all that adapting it can carry over.
    hints = {
        word: (listed.get(word), texts.tag_alone(word), texts.tag_alone(word, "upos"))
        for word in model.vocabulary
    }
    arrays = fit_tagger(
        model, corpus, len(labels), SETTINGS, {w: h for w, h in hints.items() if any(h)}
    )
    facts = {"labels": [" ".join(labels[number]) for number in order], "follows_names": True}
    return Section(VERSIONS["tags"], facts, arrays)


def _cantonese(sources):
    """HKCanCor's tags are PKU's, with a few finer ones."""
    for words, labels in sources.sentences("hkcancor_train"):
        tags = (tag.lower() for tag, _ in labels)
        tags = (tag if tag in ("nr", "ns", "nt", "nz", "vn", "ad") else tag[:1] for tag in tags)
        yield Sentence(words, [UNKNOWN if tag in "ijlx" else complete((tag, "")) for tag in tags])
