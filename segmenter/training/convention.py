"""Learns where a new corpus cuts finer than the base model, and so which base words to give up.

If the corpus writes 图书/馆 and 博物/馆, the base's 水族馆 should be two words too, though the
corpus never has it. Left in the vocabulary, it would outvote any evidence.
"""

import math
from collections import Counter
from collections.abc import Iterable, Iterator

from segmenter.model import Model
from segmenter.model.layout import FIRST_WORD
from segmenter.model.levels import from_costs
from segmenter.segmenting import Segmenter
from segmenter.tokens import spans

# The lengths of the two sides of a gap, whether both are words about as common as the whole, and
# the whole's part of speech.
Shape = tuple[int, int, bool, str]
# A shape, and its side that is a single character, or else its last side.
Affix = tuple[Shape, str]

COMMON_ENOUGH = math.exp(-1)
LONGEST_SIDE = 3
# Each shape starts as if this many words had been seen whole: a few examples change no convention.
SHAPE_PRIOR = 8
# The rate from which a habit carries over to words that the corpus does not have.
HABIT = 0.5
IDIOM_LENGTH = 4
# The weight, in words, of a shape's rate in the rate of one of its affixes.
AFFIX_PRIOR = 2


def fits_convention(base: Model, sentences: Iterable[list[str]]) -> list[bool]:
    """For each word of the base's vocabulary, whether the corpus would leave it whole."""
    words = list(map(base.fold, base.vocabulary[FIRST_WORD:]))
    shares = from_costs(base.arrays["unigrams"])[2 * FIRST_WORD :: 2].tolist()
    probabilities = dict(zip(words, shares, strict=True))
    tags = _tags_alone(base, words)
    observed = _cuts_inside_base_words(base, sentences)
    seen: Counter[Shape | Affix] = Counter()
    cut: Counter[Shape | Affix] = Counter()
    for word, cuts in observed.items():
        for offset, affix in _gaps(word, probabilities, tags):
            seen.update([affix, affix[0]])
            cut.update([affix, affix[0]] * (offset in cuts))

    def is_cut(affix: Affix) -> bool:
        usual = cut[affix[0]] / (seen[affix[0]] + SHAPE_PRIOR)
        return (cut[affix] + AFFIX_PRIOR * usual) / (seen[affix] + AFFIX_PRIOR) > HABIT

    def fits(word: str) -> bool:
        if word in observed:
            return not observed[word]
        if len(word) < 3 or _may_be_idiom(word, tags):
            return True
        return not any(is_cut(affix) for _, affix in _gaps(word, probabilities, tags))

    return list(map(fits, words))


def _tags_alone(base: Model, words: list[str]) -> dict[str, str]:
    """Each word's tag by itself, if the base has tags."""
    if "tags" not in base.sections:
        return {}
    return dict(Segmenter(base).tag([item for word in words if word for item in (word, "\n")])[::2])


def _may_be_idiom(word: str, tags: dict[str, str]) -> bool:
    """Four characters or more may be one, unless they are a noun that ends in a noun."""
    if len(word) < IDIOM_LENGTH or not tags:
        return False
    whole, head = (tags.get(part, "").lower() for part in (word, word[-2:]))
    return not (whole.startswith("n") and head in ("n", "vn", "nn", "noun"))


def _gaps(
    word: str, probabilities: dict[str, float], tags: dict[str, str]
) -> Iterator[tuple[int, Affix]]:
    """Each gap inside a word that has a known word on both sides."""
    least = probabilities.get(word, 0) * COMMON_ENOUGH
    for offset in range(1, len(word)):
        left, right = word[:offset], word[offset:]
        if rarer := min(probabilities.get(left, 0), probabilities.get(right, 0)):
            sides = min(len(left), LONGEST_SIDE), min(len(right), LONGEST_SIDE)
            affix = left if len(left) == 1 < len(right) else right
            yield offset, ((*sides, rarer > least, tags.get(word, "")), affix)


def _cuts_inside_base_words(base: Model, sentences: Iterable[list[str]]) -> dict[str, set[int]]:
    """For each long word that the base finds between two of the corpus's cuts, those within it.

    A cut counts only if the corpus makes it every time.
    """
    segmenter = Segmenter(base)
    found: dict[str, set[int]] = {}
    for words in sentences:
        cuts = {offset for span in spans(words) for offset in span}
        for word, start, end, _ in segmenter.tokenize("".join(words)):
            if len(word) > 2 and start in cuts and end in cuts:
                inner = {offset - start for offset in range(start + 1, end) if offset in cuts}
                found.setdefault(base.fold(word), inner).intersection_update(inner)
    return found
