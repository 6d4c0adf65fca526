"""The names in a sentence, from LAC's and BERT's."""

from itertools import pairwise

KINDS = ("PER", "LOC", "ORG")


def names_in(said):
    """(start, end, kind) for BERT's names, and for those of LAC's that overlap none of them."""
    names = bert_names(said) if said.bert else set()
    taken = {offset for start, end, _ in names for offset in range(start, end)}
    return names | {name for name in lac_names(said) if taken.isdisjoint(range(*name[:2]))}


def lac_names(said):
    tags = said.lac.tags
    return {(s, e, tags[s]) for s, e in pairwise(sorted(said.lac.cuts)) if tags[s] in KINDS}


def bert_names(said):
    names, places = set(), said.bert.names
    for start, place in enumerate(places):
        if place[0] == "B":
            end = start + 1
            while end < len(places) and places[end] == "I" + place[1:]:
                end += 1
            names.add((start, end, place[2:]))
    return names
