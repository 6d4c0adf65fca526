"""jieba's tagger: words with their flags, which are chosen in context."""

from collections.abc import Iterator
from typing import Any

from segmenter.files import StrPath
from segmenter.jieba import tokenizer as plain
from segmenter.jieba.pairs import as_pairs, pair
from segmenter.jieba.reading import Text, to_text

__all__ = ["POSTokenizer", "cut", "dt", "initialize", "lcut", "pair"]


class POSTokenizer:
    """Tags a tokenizer's words. Its other methods, such as `add_word`, are the tokenizer's."""

    def __init__(self, tokenizer: plain.Tokenizer | None = None) -> None:
        self.tokenizer = tokenizer or plain.Tokenizer()

    def __repr__(self) -> str:
        return f"<POSTokenizer tokenizer={self.tokenizer!r}>"

    def __getattr__(self, name: str) -> Any:
        if name == "tokenizer":  # While it is being unpickled.
            raise AttributeError(name)
        return getattr(self.tokenizer, name)

    def initialize(self, dictionary: StrPath | None = None) -> None:
        self.tokenizer.initialize(dictionary)

    def lcut(self, sentence: Text, HMM: bool = True) -> list[pair]:
        return as_pairs(self.tokenizer.tag(to_text(sentence), HMM))

    def cut(self, sentence: Text, HMM: bool = True) -> Iterator[pair]:
        yield from self.lcut(sentence, HMM)


dt = POSTokenizer(plain.dt)
initialize = dt.initialize


def cut(sentence: Text, HMM: bool = True, use_paddle: bool = False) -> Iterator[pair]:
    yield from dt.lcut(sentence, HMM)


def lcut(sentence: Text, HMM: bool = True, use_paddle: bool = False) -> list[pair]:
    return dt.lcut(sentence, HMM)
