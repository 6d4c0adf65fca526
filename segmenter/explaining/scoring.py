"""Scores of given segmentations, and the best few. Scores are natural logarithms."""

import math
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush, nsmallest
from itertools import count, pairwise
from typing import NamedTuple

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.graph import Graph, posteriors, trace
from segmenter.decoding.scan import visible_offsets
from segmenter.errors import InputError
from segmenter.model.layout import COST_SCALE
from segmenter.output.lists import regroup_words
from segmenter.passes.pipeline import Pipeline
from segmenter.tokens import Token, spans

LONGEST_TEXT = 200_000
# Posteriors are found for so many characters at a time, with this many tokens on each side.
BLOCK, CONTEXT = 10_000, 50
LONGEST_RUN = 1000
# At another granularity some readings become the same, so this many times more are sought.
SPARE_READINGS = 4
END_OF_TEXT = "</s>"


class Reading(NamedTuple):
    """One way to cut a text."""

    words: list[str]
    score: float


class WordScore(NamedTuple):
    """What one word adds to a score."""

    word: str
    order: int  # The length of the n-gram that the language model had for it.
    ngram: float  # log P(word | the words before), or that of <unk> for an unknown word.
    spelling: float  # log P(its characters | <unk>).
    evidence: float  # Weighted.
    user: float  # The advantage of a user word.
    veto: float  # For going against a gap that the evidence settled.

    @property
    def total(self) -> float:
        return self.ngram + self.spelling + self.evidence + self.user + self.veto


class Visible:
    """A text that is short enough for its whole lattice, less its invisible characters."""

    def __init__(self, decoder: Decoder, text: str, caller: str) -> None:
        if isinstance(text, str) and len(text) > LONGEST_TEXT:
            raise InputError(
                f"The text has {len(text):,} characters; {caller} takes up to {LONGEST_TEXT:,}. "
                "Give it one sentence at a time."
            )
        self._original = text
        self.offsets = visible_offsets(decoder.tables, text)
        self.text = text if self.offsets is None else "".join(text[at] for at in self.offsets)

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where some of the visible characters stand in the original."""
        return (self.offsets[start], self.offsets[end - 1] + 1) if self.offsets else (start, end)

    def cut(self, cuts: list[int]) -> list[str]:
        """The original's words, for cuts in the visible text."""
        if self.offsets is not None:
            ends = {end for span in pairwise(cuts) for end in self.span(*span)}
            cuts = sorted({0, *ends, len(self._original)})
        return [self._original[start:end] for start, end in pairwise(cuts)]

    def hide_in(self, words: list[str]) -> list[str]:
        """The visible words, for those of the original."""
        cuts = [bisect_left(self.offsets or [], start) for start, _ in spans(words)]
        return [
            self.text[start:end] for start, end in pairwise([*cuts, len(self.text)]) if start < end
        ]


def score_words(decoder: Decoder, words: Sequence[str]) -> list[WordScore] | None:
    """Each word's score, then that of the text's end. None if the lattice has no such path."""
    if isinstance(words, str):
        raise TypeError("expected a list of words, not a str")
    words = list(words)
    whole = Visible(decoder, "".join(words), "score")
    if whole.offsets is not None:
        words = whole.hide_in(words)
    if (steps := trace(decoder, words)) is None:
        return None
    return [
        WordScore(word, order, *[-cost / COST_SCALE for cost in costs])
        for word, (order, *costs) in zip([*words, END_OF_TEXT], steps, strict=True)
    ]


def score(decoder: Decoder, words: Sequence[str]) -> float:
    scores = score_words(decoder, words)
    return -math.inf if scores is None else sum(word.total for word in scores)


def best_readings(decoder: Decoder, text: str, most: int) -> list[Reading]:
    """Any path is a cheaper one with one more detour, taken nearer the start than its others."""
    if most < 0:
        raise ValueError(f"k must not be negative, but is {most}")
    visible = Visible(decoder, text, "nbest")
    graph = Graph(decoder, visible.text)
    ties = count()
    # Cost, tie-break, the parent path's nodes, how many of them stay, and the node after those.
    queue: list[tuple[int, int, list[int], int, int]] = [
        (graph.cost(graph.goal), next(ties), [], 0, graph.goal)
    ]
    readings: list[Reading] = []
    while queue and len(readings) < most:
        cost, _, parent, shared, node = heappop(queue)
        path = [*parent[:shared], *_back_to_origin(graph, node)]
        offsets = [graph.offset(node) for node in reversed(path[1:])]
        readings.append(Reading(visible.cut(offsets), -cost / COST_SCALE))
        detours = (
            (extra, place, before)
            for place in range(shared, len(path) - 1)
            for extra, before in graph.detours(path[place])
        )
        for extra, place, before in nsmallest(most - len(readings), detours):
            heappush(queue, (cost + extra, next(ties), path, place + 1, before))
    return readings


def regrouped(pipeline: Pipeline, readings: list[Reading]) -> list[Reading]:
    """At the pipeline's granularity, each with the score of its best medium reading."""
    best: dict[tuple[str, ...], Reading] = {}
    for words, total in readings:
        words = regroup_words(pipeline, words)
        best.setdefault(tuple(words), Reading(words, total))
    return list(best.values())


def _back_to_origin(graph: Graph, node: int) -> Iterator[int]:
    while node != graph.origin:
        yield node
        node = graph.previous(node)
    yield node


def candidates(decoder: Decoder, text: str, least: float) -> list[tuple[int, int, float]]:
    visible = Visible(decoder, text, "candidates")
    found = posteriors(decoder, visible.text, least)
    return [(*visible.span(s, e), p) for s, e, p in found] if visible.offsets else found


def token_posteriors(decoder: Decoder, tokens: list[Token]) -> list[tuple[Token, float]]:
    found: list[tuple[Token, float]] = []
    while (first := len(found)) < len(tokens):
        end = bisect_left(tokens, tokens[first].start + BLOCK, first + 1, key=lambda t: t.start)
        around = tokens[max(first - CONTEXT, 0) : end + CONTEXT]
        # A run is never cut, so the start of a very long one can stand for it all.
        words = [token.word[:LONGEST_RUN] for token in around]
        chances = {(s, e): p for s, e, p in candidates(decoder, "".join(words), 0)}
        places = spans(words)[min(first, CONTEXT) :]
        found += zip(tokens[first:end], (chances.get(span, 1.0) for span in places), strict=False)
    return found


def least_within(
    tokens: list[Token], medium: list[tuple[Token, float]]
) -> list[tuple[Token, float]]:
    """Each token, with the least probability of the medium words that it overlaps."""
    ends = [token.end for token, _ in medium]
    overlaps = (
        medium[bisect_left(ends, t.start + 1) : bisect_left(ends, t.end) + 1] for t in tokens
    )
    return [
        (token, min(p for _, p in words)) for token, words in zip(tokens, overlaps, strict=True)
    ]
