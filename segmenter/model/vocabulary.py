"""The vocabulary, stored as a MARISA trie. A word's id is its place in the trie, plus two."""

import zlib
from collections.abc import Mapping, Sequence

import marisa_trie

from segmenter.model.layout import FIRST_WORD
from segmenter.model.sections import MODEL_FILE

RESERVED = ["</s>", "<unk>"]


def pack_vocabulary(words: Sequence[str]) -> tuple[bytes, list[int]]:
    """The stored form of some distinct words, and the id that each gets."""
    keys = [word.encode("utf-8", "surrogatepass") for word in words]
    trie = marisa_trie.BinaryTrie(sorted(keys))
    return zlib.compress(trie.tobytes()), [trie[key] + FIRST_WORD for key in keys]


def unpack_vocabulary(arrays: Mapping[str, memoryview], source: str) -> tuple[str, ...]:
    # MARISA trusts its input, so the stored form carries zlib's own checksum.
    try:
        stored = zlib.decompress(arrays["vocabulary"])
        trie = marisa_trie.BinaryTrie().frombytes(stored)
        keys = map(trie.restore_key, range(len(trie)))
        words = RESERVED + [key.decode("utf-8", "surrogatepass") for key in keys]
        if 2 * len(words) != len(arrays["unigrams"]):
            raise ValueError("the vocabulary does not fit the n-grams")
    except (zlib.error, RuntimeError, KeyError, ValueError) as error:
        raise MODEL_FILE.corrupt(source, error) from error
    return tuple(words)
