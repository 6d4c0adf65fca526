"""Changes to the teacher's labels."""

from itertools import accumulate, pairwise

from recipe.teacher import HAN


def join_listed(words, lexicons):
    """Drop whitespace, and join the two halves of a well-known place or of a word like T恤."""
    joined = []
    for word in words:
        if word.isspace():
            continue
        whole = joined[-1] + word if joined else ""
        is_place = whole in lexicons.places and min(len(joined[-1]), len(word)) > 1
        if is_place or whole in lexicons.letter_words:
            joined[-1] = whole
        else:
            joined.append(word)
    return joined


def mend_crossings(words, gold):
    """The teacher's words, but the gold's wherever the two cross in Han text.

    The gold corpora cut finer or coarser than the teacher, each in its own way, so only their
    verdict on crossings carries over.
    """
    text = "".join(gold)
    cuts, gold_cuts = (set(accumulate(map(len, side), initial=0)) for side in (words, gold))
    for start, end in pairwise(sorted(cuts & gold_cuts)):
        inner = set(range(start + 1, end))
        if inner & cuts and inner & gold_cuts and all(map(HAN.match, text[start:end])):
            cuts = cuts - inner | inner & gold_cuts
    return [text[start:end] for start, end in pairwise(sorted(cuts))]
