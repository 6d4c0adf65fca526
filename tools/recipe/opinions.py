"""What the neural teachers made of each sentence in the folder of labels."""

import json
from itertools import accumulate, pairwise, zip_longest
from pathlib import Path
from typing import NamedTuple

from recipe.lexicons import read_lines


class Opinion(NamedTuple):
    """One teacher's words, as offsets, and its tag and its place in a name for each character."""

    cuts: frozenset
    tags: list
    names: list = ()

    def words(self, text):
        return [text[start:end] for start, end in pairwise(sorted(self.cuts))]


class Opinions(NamedTuple):
    """Only LAC has labelled every sentence. Past the first 160,000, the others are None."""

    text: str
    lac: Opinion
    ontonotes: Opinion | None
    bert: Opinion | None


def read_opinions(folder):
    names = ["sentences.txt", "lac.jsonl", "ontonotes.jsonl", "bert.jsonl"]
    for line, lac, ontonotes, bert in zip_longest(*(read_lines(Path(folder, n)) for n in names)):
        others = (_by_word(ontonotes), _by_character(bert)) if bert else (None, None)
        said = Opinions(line.replace(" ", ""), _by_word(lac), *others)
        if all(len(opinion.tags) == len(said.text) for opinion in said[1:] if opinion):
            yield said


def read_entry_tags(folder):
    """LAC's tag for each lexicon entry that it takes for one word."""
    lines = (read_lines(Path(folder, name)) for name in ("entries.txt", "lac_entries.jsonl"))
    tagged = ((entry, json.loads(line)[1]) for entry, line in zip(*lines, strict=True))
    return {entry: tags[0] for entry, tags in tagged if len(tags) == 1}


def _by_word(line):
    lengths, tags = json.loads(line)
    by_character = [tag for length, tag in zip(lengths, tags, strict=True) for _ in range(length)]
    return Opinion(frozenset(accumulate(lengths, initial=0)), by_character)


def _by_character(line):
    tags, names, places = json.loads(line)
    cuts = {0, len(places), *(offset for offset, place in enumerate(places) if place == "B")}
    return Opinion(frozenset(cuts), tags, names)
