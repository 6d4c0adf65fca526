"""Scores of given segmentations, and the best few. Scores are natural logarithms."""

import math
from collections.abc import Iterator, Sequence
from heapq import heappop, heappush, nsmallest
from itertools import count, pairwise
from typing import NamedTuple

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.graph import Graph, trace
from segmenter.errors import InputError
from segmenter.model.layout import COST_SCALE

LONGEST_TEXT = 200_000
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


def score_words(decoder: Decoder, words: Sequence[str]) -> list[WordScore] | None:
    """Each word's score, then that of the text's end. None if the lattice has no such path."""
    if isinstance(words, str):
        raise TypeError("expected a list of words, not a str")
    words = list(words)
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
    if isinstance(text, str) and len(text) > LONGEST_TEXT:
        raise InputError(
            f"The text has {len(text):,} characters; nbest takes up to {LONGEST_TEXT:,}. "
            "Give it one sentence at a time."
        )
    graph = Graph(decoder, text)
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
        readings.append(
            Reading([text[start:end] for start, end in pairwise(offsets)], -cost / COST_SCALE)
        )
        detours = (
            (extra, place, before)
            for place in range(shared, len(path) - 1)
            for extra, before in graph.detours(path[place])
        )
        for extra, place, before in nsmallest(most - len(readings), detours):
            heappush(queue, (cost + extra, next(ties), path, place + 1, before))
    return readings


def _back_to_origin(graph: Graph, node: int) -> Iterator[int]:
    while node != graph.origin:
        yield node
        node = graph.previous(node)
    yield node
