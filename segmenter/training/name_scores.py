"""Scores the names that a segmenter finds against a corpus's, by exact span and label."""

from collections import Counter
from dataclasses import dataclass, field

from segmenter.errors import InputError
from segmenter.files.name_corpora import NameCorpus, Named, read_named
from segmenter.segmenting import Segmenter


@dataclass(frozen=True)
class NameScores:
    """Scores run from 0 to 1. Those of all the names have those of each label in `labels`."""

    gold_names: int
    predicted_names: int
    correct_names: int
    labels: dict[str, "NameScores"] = field(default_factory=dict)

    @property
    def precision(self) -> float:
        return self.correct_names / max(self.predicted_names, 1)

    @property
    def recall(self) -> float:
        return self.correct_names / max(self.gold_names, 1)

    @property
    def f1(self) -> float:
        return 2 * self.correct_names / max(self.gold_names + self.predicted_names, 1)


def evaluate_names(
    system: Segmenter | NameCorpus, gold: NameCorpus, *, encoding: str | None = None
) -> NameScores:
    """Score a `Segmenter`, or another tool's output for the same texts."""
    marked = list(read_named(gold, encoding))
    if isinstance(system, Segmenter):
        given = [Named(text, [name[1:] for name in system.entities(text)]) for text, _ in marked]
    else:
        given = list(read_named(system, encoding))
    if [text for text, _ in given] != [text for text, _ in marked]:
        raise InputError("The output and the gold must hold the same texts, in the same order.")
    tallies = wanted, found, right = Counter[str](), Counter[str](), Counter[str]()
    for (_, names), (_, own) in zip(marked, given, strict=True):
        for tally, spans in zip(tallies, (names, own, set(names) & set(own)), strict=True):
            tally.update(label for _, _, label in spans)
    labels = {x: NameScores(wanted[x], found[x], right[x]) for x in sorted(wanted | found)}
    return NameScores(wanted.total(), found.total(), right.total(), labels)
