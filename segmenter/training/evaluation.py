"""Scores a segmentation against a gold one, by character spans, as the SIGHAN bakeoffs did."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise, zip_longest
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.corpus import Corpus, read_corpus, read_sentences
from segmenter.files.corpus_forms import Sentence
from segmenter.files.tag_sets import TAGSETS
from segmenter.model import Model
from segmenter.segmenting import Segmenter
from segmenter.tokens import spans

CONTEXT = 6


class Mistake(NamedTuple):
    """A stretch that was cut differently, with the text around its first occurrence."""

    gold: tuple[str, ...]
    predicted: tuple[str, ...]
    times: int
    before: str
    after: str


@dataclass
class Evaluation:
    """Counts of words, and the scores that follow from them. Scores run from 0 to 1."""

    gold_words: int = 0
    predicted_words: int = 0
    correct_words: int = 0
    crossing_words: int = 0
    unknown_words: int = 0
    correct_unknown_words: int = 0
    # By "pku", for the corpus's own tags, and "upos": the gold words that have one, and the hits.
    tagged_words: Counter[str] = field(default_factory=Counter)
    correct_tags: Counter[str] = field(default_factory=Counter)
    _times: Counter[tuple[tuple[str, ...], ...]] = field(default_factory=Counter, repr=False)
    _contexts: dict[tuple[tuple[str, ...], ...], tuple[str, str]] = field(
        default_factory=dict, repr=False
    )

    @property
    def precision(self) -> float:
        return self.correct_words / self.predicted_words

    @property
    def recall(self) -> float:
        return self.correct_words / self.gold_words

    @property
    def f1(self) -> float:
        return 2 * self.correct_words / (self.gold_words + self.predicted_words)

    @property
    def oov_recall(self) -> float | None:
        """Recall of the gold words that the model lacks. None if there are none, or no model."""
        return self.correct_unknown_words / self.unknown_words if self.unknown_words else None

    @property
    def crossing_errors(self) -> float:
        """Per 1,000 gold words: words that overlap one, with neither containing the other."""
        return 1000 * self.crossing_words / self.gold_words

    @property
    def tag_accuracy(self) -> float | None:
        """Of the corpus's own tags. None unless both sides have tags."""
        return self._accuracy("pku")

    @property
    def upos_accuracy(self) -> float | None:
        """Of Universal POS tags."""
        return self._accuracy("upos")

    def _accuracy(self, tagset: str) -> float | None:
        total = self.tagged_words[tagset]
        return self.correct_tags[tagset] / total if total else None

    def add_tags(self, gold: Sentence, predicted: Sentence) -> None:
        """A gold word that was cut otherwise has the wrong tag."""
        found = dict(zip(spans(predicted.words), predicted.labels or (), strict=False))
        for side, tagset in enumerate(TAGSETS):
            if any(label[side] for label in found.values()):
                for span, label in zip(spans(gold.words), gold.labels or (), strict=False):
                    self.tagged_words[tagset] += bool(label[side])
                    self.correct_tags[tagset] += (
                        bool(label[side]) and span in found and found[span][side] == label[side]
                    )

    def mistakes(self, most: int | None = None) -> list[Mistake]:
        """The commonest first."""
        return [
            Mistake(cuts[0], cuts[1], times, *self._contexts[cuts])
            for cuts, times in self._times.most_common(most)
        ]

    def add(self, gold: list[str], predicted: list[str], known: Callable[[str], bool]) -> None:
        self.gold_words += len(gold)
        self.predicted_words += len(predicted)
        self.unknown_words += len(gold) - sum(map(known, gold))
        text = "".join(gold)
        gold_cuts, cuts = _cuts(gold), _cuts(predicted)
        # Between two cuts on which both agree lies one correct word or one mistake.
        for start, end in pairwise(cut for cut in gold_cuts if cut in cuts):
            wanted = gold[gold_cuts[start] : gold_cuts[end]]
            found = predicted[cuts[start] : cuts[end]]
            if len(wanted) == len(found) == 1:
                self.correct_words += 1
                self.correct_unknown_words += not known(wanted[0])
                continue
            self.crossing_words += _count_crossings(wanted, found)
            mistake = (tuple(wanted), tuple(found))
            self._times[mistake] += 1
            context = text[max(start - CONTEXT, 0) : start], text[end : end + CONTEXT]
            self._contexts.setdefault(mistake, context)


def evaluate(
    system: Callable[[str], Iterable[str]] | Corpus, gold: Corpus, *, encoding: str | None = None
) -> Evaluation:
    """Score a `Segmenter`, any function from text to words, or another tool's output file.

    Where both sides have tags, those are scored too. A `Segmenter` tags the gold's own words.
    """
    sentences = read_sentences(gold, encoding)
    pairs: Iterator[tuple[Sentence, Sentence]]
    if callable(system):
        pairs = ((s, Sentence(" ".join(system("".join(s.words))).split())) for s in sentences)
    else:
        pairs = zip_longest(sentences, read_sentences(system, encoding), fillvalue=Sentence([]))
    known = cache(system.model.__contains__) if isinstance(system, Segmenter) else bool
    tagger = system if isinstance(system, Segmenter) and "tags" in system.model.sections else None
    evaluation = Evaluation()
    for number, (sentence, output) in enumerate(pairs, 1):
        wanted, found = sentence.words, output.words
        if sentence.labels:
            evaluation.add_tags(sentence, _tagged(tagger, wanted) if tagger else output)
        if "".join(wanted) != "".join(found):
            raise InputError(
                f"Sentence {number} differs between the gold ({''.join(wanted)[:30]!r}) and the "
                f"output ({''.join(found)[:30]!r}). Both must hold the same text in order."
            )
        evaluation.add(wanted, found, known)
    if not evaluation.gold_words:
        raise InputError("The gold corpus is empty. It needs sentences with spaces between words.")
    return evaluation


def _tagged(segmenter: Segmenter, words: list[str]) -> Sentence:
    own = segmenter.tag(words)
    universal = (
        segmenter.tag(words, "upos") if segmenter.has_universal_tags else [("", "")] * len(words)
    )
    return Sentence(
        words, [(tag, upos) for (_, tag), (_, upos) in zip(own, universal, strict=True)]
    )


def _cuts(words: list[str]) -> dict[int, int]:
    """For each offset at which a word starts or ends, the number of words before it."""
    return {0: 0} | {end: rank for rank, (_, end) in enumerate(spans(words), 1)}


def _count_crossings(gold: list[str], predicted: list[str]) -> int:
    gold_cuts = _cuts(gold)
    return sum(
        not (start in gold_cuts and end in gold_cuts)
        and any(offset in gold_cuts for offset in range(start + 1, end))
        for start, end in pairwise(_cuts(predicted))
    )


def perplexity(model: Model, corpus: Corpus) -> float:
    """Of the language model, for each word and sentence end. An unknown word pays for its spelling.

    A sentence whose words are no path of the lattice, such as two numbers in a row, is left out.
    """
    plain = Segmenter(model, evidence=0)
    scores = [(plain.score(words), len(words) + 1) for words in read_corpus(corpus)]
    possible = [(score, events) for score, events in scores if score > -math.inf]
    if not possible:
        return math.inf
    return math.exp(-sum(score for score, _ in possible) / sum(events for _, events in possible))
