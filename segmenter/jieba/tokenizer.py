"""jieba's `Tokenizer`."""

import math
import os
from collections.abc import Iterable, Iterator
from operator import itemgetter

from segmenter.files import StrPath
from segmenter.jieba.dictionary import Dictionary
from segmenter.jieba.reading import Text, read_user_dictionary, to_text
from segmenter.jieba.spaces import split_space_tokens, split_spaces
from segmenter.model import Model
from segmenter.model.layout import COST_SCALE
from segmenter.model.sections import MODEL_FILE
from segmenter.model.words import unigram_cost
from segmenter.segmenting import Segmenter

Span = tuple[str, int, int]

WORD = itemgetter(0)


class Tokenizer:
    """Changing one never changes another. It can be pickled, with its words."""

    def __init__(self, dictionary: StrPath | None = None) -> None:
        self.dictionary: str | None = None
        self._words = Dictionary(Model.bundled())
        self.initialize(dictionary)

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    def segmenter_for(self, text: str) -> Segmenter:
        """A segmenter that cuts this text as the tokenizer now does."""
        return self._words.segmenter_for(text)

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        """`cut_all` gives every dictionary word. `HMM=False` gives no word that is not one."""
        text = to_text(sentence)
        segmenter = self._words.segmenter_for(text)
        if cut_all:
            return split_spaces(segmenter.every_word(text))
        if HMM:
            return split_spaces(segmenter.segment(text))
        return split_spaces(list(map(WORD, segmenter.tokenize(text, new_words=False))))

    def cut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> Iterator[str]:
        yield from self.lcut(sentence, cut_all, HMM)

    def lcut_for_search(self, sentence: Text, HMM: bool = True) -> list[str]:
        """The words, and the real words inside long ones, in order of offset."""
        return [word for word, _, _ in self.tokenize(sentence, "search", HMM)]

    def cut_for_search(self, sentence: Text, HMM: bool = True) -> Iterator[str]:
        yield from self.lcut_for_search(sentence, HMM)

    def tokenize(
        self, unicode_sentence: Text, mode: str = "default", HMM: bool = True
    ) -> Iterator[Span]:
        """(word, start, end), in characters."""
        text = to_text(unicode_sentence)
        yield from split_space_tokens(
            self.segmenter_for(text).tokenize(
                text, "default" if mode == "default" else "search", new_words=HMM
            )
        )

    def add_word(self, word: Text, freq: int | str | None = None, tag: str | None = None) -> None:
        """Make it a user word. A `freq` of 0 blocks it; any other, and the tag, mean nothing."""
        self._words.update([(to_text(word), freq is None or int(freq) != 0)])

    def del_word(self, word: Text) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: Text | Iterable[Text], tune: bool = False) -> int:
        """A count at which a word would beat its pieces, or a tuple of pieces would beat the word.

        With `tune`, a word is added, and the word that a tuple spells is blocked.
        """
        model = self._words.model
        if isinstance(segment, str | bytes):
            word = to_text(segment)
            if tune:
                self.add_word(word)
            pieces = Segmenter(model, blocked_words=[word])(word)
            return max(_expected_count(model, pieces) + 1, _expected_count(model, [word]))
        pieces = list(map(to_text, segment))
        if tune and len(pieces) > 1:
            self.del_word("".join(pieces))
        return min(_expected_count(model, pieces), _expected_count(model, ["".join(pieces)]))

    def load_userdict(self, f: StrPath | Iterable[Text]) -> None:
        """Add lines of `word [count] [tag]`, from a path, an open file or a list."""
        self._words.update(_read(f))

    def set_dictionary(self, dictionary_path: StrPath) -> None:
        """Start afresh from a model file, or from the bundled model and a jieba dictionary."""
        if _is_model_file(dictionary_path):
            self._words = Dictionary(Model.load(dictionary_path))
        else:
            model = Model.bundled()
            # The model weighs the words that it knows better than a dictionary's counts could.
            news = [entry for entry in _read(dictionary_path) if _is_news(model, *entry)]
            self._words = Dictionary(model, news)
        self.dictionary = os.path.abspath(dictionary_path)

    def initialize(self, dictionary: StrPath | None = None) -> None:
        if dictionary and os.path.abspath(dictionary) != self.dictionary:
            self.set_dictionary(dictionary)


def _is_model_file(path: StrPath) -> bool:
    with open(path, "rb") as stream:
        return stream.read(len(MODEL_FILE.magic)) == MODEL_FILE.magic


def _is_news(model: Model, word: str, is_wanted: bool) -> bool:
    return not is_wanted or (len(word) > 1 and word not in model)


def _read(source: StrPath | Iterable[Text]) -> list[tuple[str, bool]]:
    return [(word, count != 0) for word, count, _ in read_user_dictionary(source)]


def _expected_count(model: Model, words: list[str]) -> int:
    """How often the words would stand in a row by chance, in as much text as the model saw."""
    cost = sum(unigram_cost(model.tables, word) or math.inf for word in words)
    return int(model.words * math.exp(-cost / COST_SCALE))


dt = Tokenizer()
