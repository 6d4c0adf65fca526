"""TextRank (Mihalcea and Tarau 2004): a random walk between words that stand near each other.

The original keeps to nouns and verbs. This walk is also drawn to rare words, so it needs no tags.
"""

from collections.abc import Sequence

import numpy as np

NO_NODE = -1
DAMPING = 0.85
STEPS = 20


def textrank(numbers: Sequence[int], rarities: list[float], window: int) -> list[float]:
    """Each node's share of the walk, the largest being one. `numbers` has each token's node.

    Two words are linked if they fall within `window` tokens.
    """
    size = len(rarities)
    if not size:
        return []
    nodes = np.asarray(numbers, np.intp)
    earlier = np.concatenate([nodes[:0], *(nodes[:-distance] for distance in range(1, window))])
    later = np.concatenate([nodes[:0], *(nodes[distance:] for distance in range(1, window))])
    linked = (earlier != NO_NODE) & (later != NO_NODE) & (earlier != later)
    earlier, later = earlier[linked], later[linked]
    sources, targets = np.concatenate([earlier, later]), np.concatenate([later, earlier])

    pull = np.array(rarities) / sum(rarities)
    chances = DAMPING * pull[targets] / np.bincount(sources, pull[targets], size)[sources]
    ranks = pull
    for _ in range(STEPS):
        ranks = pull + np.bincount(targets, ranks[sources] * chances, size)
    scaled: list[float] = (ranks / ranks.max()).tolist()
    return scaled
