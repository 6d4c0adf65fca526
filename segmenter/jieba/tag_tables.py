"""jieba's tables of tags, as views of a tokenizer's dictionary."""

from collections.abc import Callable, Iterator, MutableMapping

from segmenter.jieba.dictionary import Dictionary
from segmenter.jieba.pairs import as_pairs
from segmenter.segmenting import default_segmenter


class AddedTags(MutableMapping[str, str]):
    """`user_word_tag_tab`. It asks for the dictionary each time, since that can be replaced."""

    def __init__(self, dictionary: Callable[[], Dictionary]) -> None:
        self._dictionary = dictionary

    def __getitem__(self, word: str) -> str:
        if tag := self._dictionary().tag_of(word, if_added=True):
            return tag
        raise KeyError(word)

    def __setitem__(self, word: str, tag: str) -> None:
        self._dictionary().set_tag(word, tag)

    def __delitem__(self, word: str) -> None:
        AddedTags.__getitem__(self, word)
        self._dictionary().set_tag(word, None)

    def __iter__(self) -> Iterator[str]:
        return iter(self._dictionary().added_tags())

    def __len__(self) -> int:
        return sum(1 for _ in self)


class AllTags(AddedTags):
    """`word_tag_tab`. A word that was given no tag has the one that it gets by itself."""

    def __getitem__(self, word: str) -> str:
        self._dictionary()[word]
        return self._dictionary().tag_of(word) or as_pairs(default_segmenter().tag([word]))[0].flag

    def __iter__(self) -> Iterator[str]:
        return iter(self._dictionary())
