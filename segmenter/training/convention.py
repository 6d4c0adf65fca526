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

# The lengths of the two sides of a gap, and whether both are words about as common as the whole.
Shape = tuple[int, int, bool]
# A shape, and the side of it that is a single character, if one is.
Affix = tuple[Shape, str]

COMMON_ENOUGH = math.exp(-1)
LONGEST_SIDE = 3
# Each shape starts as if this many words had been seen whole: a few examples change no convention.
SHAPE_PRIOR = 8
# The weight, in words, of a shape's rate in the rate of one of its affixes.
AFFIX_PRIOR = 2


def fits_convention(base: Model, sentences: Iterable[list[str]]) -> list[bool]:
    """For each word of the base's vocabulary, whether the corpus would leave it whole."""
    words = list(map(base.fold, base.vocabulary[FIRST_WORD:]))
    shares = from_costs(base.arrays["unigrams"])[2 * FIRST_WORD :: 2].tolist()
    probabilities = dict(zip(words, shares, strict=True))
    observed = _cuts_inside_base_words(base, sentences)
    seen: Counter[Shape | Affix] = Counter()
    cut: Counter[Shape | Affix] = Counter()
    for word, cuts in observed.items():
        for offset, affix in _gaps(word, probabilities):
            seen.update([affix, affix[0]])
            cut.update([affix, affix[0]] * (offset in cuts))

    def is_cut(affix: Affix) -> bool:
        usual = cut[affix[0]] / (seen[affix[0]] + SHAPE_PRIOR)
        return (cut[affix] + AFFIX_PRIOR * usual) / (seen[affix] + AFFIX_PRIOR) > 0.5

    def fits(word: str) -> bool:
        if word in observed:
            return not observed[word]
        return len(word) < 3 or not any(is_cut(affix) for _, affix in _gaps(word, probabilities))

    return list(map(fits, words))


def _gaps(word: str, probabilities: dict[str, float]) -> Iterator[tuple[int, Affix]]:
    """Each gap inside a word that has a known word on both sides."""
    least = probabilities.get(word, 0) * COMMON_ENOUGH
    for offset in range(1, len(word)):
        left, right = word[:offset], word[offset:]
        if rarer := min(probabilities.get(left, 0), probabilities.get(right, 0)):
            shape = min(len(left), LONGEST_SIDE), min(len(right), LONGEST_SIDE), rarer > least
            yield offset, (shape, right if len(right) == 1 else left if len(left) == 1 else "")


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
