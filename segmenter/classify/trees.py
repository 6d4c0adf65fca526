"""The presence of each informative word depends on the class and on that of one other word."""

from collections.abc import Callable
from itertools import product

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, minimum_spanning_tree
from scipy.special import rel_entr
from sklearn.feature_selection import chi2

from segmenter.classify.likelihood import Likelihood
from segmenter.classify.streams import Documents, both_present
from segmenter.counting.arrays import Flags, Integers, Reals
from segmenter.counting.counts import Ngrams
from segmenter.model.layout import BOUNDARY_WORD, FIRST_WORD

# The most informative word.
ROOT = 0


def spode(documents: Documents, labels: Integers, max_words: int) -> Likelihood:
    """Every word depends on the one that tells most about all the others."""
    return _network(documents, labels, max_words, _star)


def tan(documents: Documents, labels: Integers, max_words: int) -> Likelihood:
    """Tree-augmented naive Bayes (Friedman, Geiger and Goldszmidt 1997)."""
    return _network(documents, labels, max_words, _spanning_tree)


def _star(information: Reals) -> Integers:
    return np.full(len(information), information.sum(axis=0).argmax())


def _spanning_tree(information: Reals) -> Integers:
    # SciPy finds the least tree, and takes a zero for no edge.
    tree = minimum_spanning_tree(np.triu(information.max() + 1 - information, 1))
    parents: Integers = breadth_first_order(tree, ROOT, directed=False)[1]
    parents[ROOT] = ROOT
    return parents


def _network(
    documents: Documents, labels: Integers, max_words: int, shape: Callable[[Reals], Integers]
) -> Likelihood:
    """`shape` gives each word's parent. The root is its own."""
    presence = documents.presence()
    scores, _ = chi2(presence[:, FIRST_WORD:], labels)
    ids = FIRST_WORD + np.argsort(-scores, kind="stable")[:max_words]
    chosen = presence[:, ids].sorted_indices()
    classes = [chosen[labels == label] for label in np.unique(labels)]
    information = np.asarray(sum(map(_information, classes))) / len(labels)
    np.fill_diagonal(information, 0)
    parents = shape(information)
    is_root = parents == np.arange(len(ids))

    # Each is by word and class: log P(the word is absent or present | its parent is).
    (neither, word_only), (parent_only, both) = np.stack(
        [_conditionals(members, parents, is_root) for members in classes], axis=-1
    )
    words = np.zeros((documents.width, len(classes)))
    words[BOUNDARY_WORD] = neither.sum(axis=0)
    words[ids] = word_only - neither
    np.add.at(words, ids[parents], parent_only - neither)
    keys = Ngrams.keys_of(np.column_stack([ids[parents], ids]))
    pairs = both - word_only - parent_only + neither
    return Likelihood(True, words, keys[~is_root], csr_array(pairs[~is_root]))


def _table(size: int, first: Reals, second: Reals, both: Reals) -> list[list[Reals]]:
    """The documents in which the first word is absent or present, and the second."""
    return [[size - first - second + both, second - both], [first - both, both]]


def _information(members: csr_array) -> Reals:
    """The mutual information of every two words within one class, times its documents."""
    size, present = members.shape[0], members.sum(axis=0)
    table = _table(size, present[:, None], present, (members.T @ members).toarray())
    margins = (size - present, present)
    total = np.zeros_like(table[1][1])
    for first, second in product(range(2), repeat=2):
        total += rel_entr(table[first][second], np.outer(margins[first], margins[second]) / size)
    return total


def _conditionals(members: csr_array, parents: Integers, is_root: Flags) -> Reals:
    """Within one class, by the parent's state, the word's state and the word. Laplace-smoothed."""
    present = members.sum(axis=0)
    # A parent that is always absent leaves the root to depend on the class alone.
    both = both_present(members, parents, np.arange(len(parents))).sum(axis=0) * ~is_root
    counts = np.array(_table(members.shape[0], present[parents] * ~is_root, present, both)) + 1
    counts[1][:, is_root] = counts[0][:, is_root]
    return np.asarray(np.log(counts / counts.sum(axis=1, keepdims=True)), np.float64)
