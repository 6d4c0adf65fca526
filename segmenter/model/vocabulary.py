"""The vocabulary, stored as a MARISA trie. A word's id is its place in the trie, plus two."""

from __future__ import annotations

import zlib
from collections.abc import Sequence
from typing import TYPE_CHECKING

import marisa_trie

from segmenter.model.file import MODEL_FILE
from segmenter.model.layout import FIRST_WORD

if TYPE_CHECKING:
    from segmenter.model import Model

RESERVED = ["</s>", "<unk>"]


def pack_vocabulary(words: Sequence[str]) -> tuple[bytes, list[int]]:
    """The stored form of some distinct words, and the id that each gets."""
    keys = [word.encode("utf-8", "surrogatepass") for word in words]
    trie = marisa_trie.BinaryTrie(sorted(keys))
    return zlib.compress(trie.tobytes()), [trie[key] + FIRST_WORD for key in keys]


def unpack_vocabulary(model: Model) -> list[str]:
    # MARISA trusts its input, so the stored form carries zlib's own checksum.
    try:
        stored = zlib.decompress(model.arrays["vocabulary"])
        trie = marisa_trie.BinaryTrie().frombytes(stored)
        keys = map(trie.restore_key, range(len(trie)))
        words = RESERVED + [key.decode("utf-8", "surrogatepass") for key in keys]
        if 2 * len(words) != len(model.arrays["unigrams"]):
            raise ValueError("the vocabulary does not fit the n-grams")
    except (zlib.error, RuntimeError, KeyError, ValueError) as error:
        raise MODEL_FILE.corrupt(model.name, error) from error
    return words
