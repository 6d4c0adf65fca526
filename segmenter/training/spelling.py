"""What unknown words look like: P(spelling) = P(length) · Π P(unit | its place in the word)."""

import numpy as np
from numpy.typing import NDArray

from segmenter.counting.arrays import Reals, to_costs, totals
from segmenter.model import Model, layout
from segmenter.model.levels import from_costs
from segmenter.training.numbering import Vocabulary

# The weight, in words, of a unit's overall frequency in its frequency at one place.
PRIOR = 3000


def pack_spelling(
    vocabulary: Vocabulary, counts: Reals, base: Model | None
) -> dict[str, NDArray[np.unsignedinteger]]:
    # New words resemble rare words more than common ones.
    weights = (counts > 0) / np.maximum(counts, 1)
    weights[: layout.FIRST_WORD] = 0
    places = vocabulary.places(weights)
    anywhere = places.sum(axis=1, keepdims=True) + 1
    places += PRIOR * anywhere / anywhere.sum()
    places /= places.sum(axis=0)
    lengths = totals(vocabulary.lengths, weights, layout.LONGEST_UNKNOWN + 1)
    lengths = lengths[1 : layout.LONGEST_UNKNOWN + 1] + 0.5 ** np.arange(layout.LONGEST_UNKNOWN)
    lengths /= lengths.sum()
    if base:
        inherited = from_costs(base.arrays["spelling_costs"]).reshape(-1, layout.PLACES)
        places[: len(inherited)] += inherited
        lengths += from_costs(base.arrays["length_costs"])
    return {
        "spelling_costs": to_costs(places / places.sum(axis=0)).ravel(),
        "length_costs": to_costs(lengths / lengths.sum()),
        "solitary": solitary_codes(vocabulary),
    }


def solitary_codes(vocabulary: Vocabulary) -> NDArray[np.uint8]:
    """The codes that are always words by themselves: all but Han, unless a longer word has them."""
    places = vocabulary.places(np.ones(len(vocabulary)))
    in_longer_word = places.sum(axis=1) > places[:, layout.ALONE]
    solitary = ~in_longer_word & ~vocabulary.alphabet.codes_in(layout.HAN)
    solitary[[layout.BOUNDARY, layout.URL, layout.EMAIL, layout.EMOJI]] = True
    return np.asarray(solitary, np.uint8)
