"""The flat trie that the decoder walks."""

from array import array

import cython
from cython.cimports.libc.stdint import uint32_t, uint64_t
from cython.cimports.segmenter.model.hashing import open_index
from cython.cimports.segmenter.model.layout import NO_NODE, NODE_BITS
from cython.cimports.segmenter.model.trie import Trie, branch_key

from segmenter.errors import InputError
from segmenter.model.hashing import PerfectHash


def pack_trie(words: list, codes: int) -> dict:
    """The arrays of a trie over distinct words, each a string of codes below `codes`."""
    spellings: list = words.copy()
    nodes: dict = dict(zip(spellings, range(len(spellings)), strict=True))
    roots = array("I", [NO_NODE]) * codes
    keys, branches = array("Q"), array("Q")
    spelling: str
    node: uint64_t
    # New prefixes join the list as it is walked, and get their own branch in turn.
    for node, spelling in enumerate(spellings):
        if len(spelling) == 1:
            roots[ord(spelling)] = node
        elif spelling:
            prefix = spelling[: len(spelling) - 1]
            parent: uint64_t = nodes.setdefault(prefix, len(spellings))
            if parent == cython.cast(uint64_t, len(spellings)):
                spellings.append(prefix)
            key = branch_key(parent, ord(spelling[len(prefix)]))
            keys.append(key)
            branches.append(key << NODE_BITS | node)
        if len(spellings) >= NO_NODE:
            raise InputError(f"The words have over {NO_NODE:,} distinct prefixes. Use fewer words.")
    index = PerfectHash(keys)
    return {"trie_roots": roots, "trie_pilots": index.pilots, "trie": index.arrange(branches)}


def open_trie(arrays: object, codes: cython.size_t) -> Trie:
    """A view of `pack_trie`'s arrays, which the caller keeps alive."""
    roots: cython.const[uint32_t][::1] = arrays["trie_roots"]
    branches: cython.const[uint64_t][::1] = arrays["trie"]
    if len(roots) != codes:
        raise ValueError("the trie does not match the alphabet")
    index = open_index(arrays["trie_pilots"], len(branches))
    return Trie(roots=cython.address(roots[0]), branches=cython.address(branches[0]), index=index)
