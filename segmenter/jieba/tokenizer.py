"""jieba's `Tokenizer`."""

import io
import math
import os
from collections.abc import Iterable, Iterator, MutableMapping
from itertools import groupby
from operator import itemgetter
from typing import BinaryIO

from segmenter.files import StrPath
from segmenter.files.entries import Entry
from segmenter.jieba.dictionary import Dictionary
from segmenter.jieba.reading import Text, read_main_dictionary, read_user_dictionary, to_text
from segmenter.jieba.spaces import split_space_tokens, split_spaces
from segmenter.jieba.tag_tables import AddedTags, AllTags
from segmenter.model import Model
from segmenter.model.sections import MODEL_FILE
from segmenter.rules.user_words import collect_words
from segmenter.segmenting import Segmenter, default_segmenter
from segmenter.tokens import spans

Span = tuple[str, int, int]

WORD = itemgetter(0)


class Tokenizer:
    """Changing one never changes another. It can be pickled, with its words."""

    initialized = True  # There is no cache to build.

    def __init__(self, dictionary: StrPath | None = None) -> None:
        self.dictionary: str | None = None
        self._words = Dictionary(Model.bundled())
        self.initialize(dictionary)

    def __repr__(self) -> str:
        return f"<Tokenizer dictionary={self.dictionary!r}>"

    def segmenter_for(self, text: str) -> Segmenter:
        """A segmenter that cuts this text as the tokenizer now does."""
        return self._words.segmenter_for(text)

    @property
    def FREQ(self) -> MutableMapping[str, int]:
        """Each word's count."""
        return self._words

    @property
    def total(self) -> int:
        return self._words.total

    @total.setter
    def total(self, total: int) -> None:
        self._words.set_total(total)

    @property
    def user_word_tag_tab(self) -> MutableMapping[str, str]:
        return AddedTags(lambda: self._words)

    @property
    def word_tag_tab(self) -> MutableMapping[str, str]:
        return AllTags(lambda: self._words)

    def get_dict_file(self) -> BinaryIO:
        """The main dictionary: a word, its count and its tag on each line."""
        if self._words.main and self.dictionary:
            return open(self.dictionary, "rb")
        words = Dictionary(self._words.model)
        lines = (f"{word} {words[word]} {tag}\n" for word, tag in AllTags(lambda: words).items())
        return io.BytesIO("".join(lines).encode())

    def lcut(
        self, sentence: Text, cut_all: bool = False, HMM: bool = True, use_paddle: bool = False
    ) -> list[str]:
        """`cut_all` gives every dictionary word. `HMM=False` gives no word that is not one."""
        text = to_text(sentence)
        segmenter = self._words.segmenter_for(text)
        if cut_all:
            return split_spaces(segmenter.every_word(text))
        if not HMM:
            return split_spaces(list(map(WORD, segmenter.tokenize(text, new_words=False))))
        words = segmenter.segment(text)
        return split_spaces(self._with_new_words(words) if self._words.main else words)

    def _with_new_words(self, words: list[str]) -> list[str]:
        """The bundled model cuts each stretch of lone characters again, as jieba's HMM does."""
        found = []
        for is_lone, group in groupby(words, lambda word: len(word) == 1 and word.isalpha()):
            stretch = list(group)
            is_open = is_lone and len(stretch) > 1 and "".join(stretch) not in self._words
            for word in default_segmenter()("".join(stretch)) if is_open else stretch:
                found += list(word) if is_open and self._words.get(word) == 0 else [word]
        return found

    def tag(self, text: str, HMM: bool) -> list[tuple[str, str]]:
        """For `posseg`. A model with no tagger borrows the bundled one."""
        segmenter = self._words.segmenter_for(text)
        if "tags" in segmenter.model.sections:
            return segmenter.tag(text if HMM else self.lcut(text, HMM=False))
        tagged = default_segmenter().tag(self.lcut(text, HMM=HMM))
        return [(word, self._words.tag_of(word) or tag) for word, tag in tagged]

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
        segmenter = self.segmenter_for(text)
        tokens = segmenter.tokenize(
            text, "default" if mode == "default" else "search", new_words=HMM
        )
        if not (HMM and self._words.main):
            yield from split_space_tokens(tokens)
            return
        words = self.lcut(text)
        found = {
            *spans(words),
            *((t.start, t.end) for t in tokens if len(t.word) > 1 and not t.word.isspace()),
        }
        yield from ((text[start:end], start, end) for start, end in sorted(found))

    def add_word(self, word: Text, freq: int | str | None = None, tag: str | None = None) -> None:
        """With no `freq` it is preferred, with one it competes on that count, and 0 blocks it."""
        (text,) = collect_words([to_text(word)], "the dictionary") or ("",)
        self._words.add([Entry(text, None if freq is None else int(freq), tag)])

    def del_word(self, word: Text) -> None:
        self.add_word(word, 0)

    def suggest_freq(self, segment: Text | Iterable[Text], tune: bool = False) -> int:
        """A count at which a word would beat its pieces, or a tuple of pieces would beat the word.

        With `tune`, a word is added, and the word that a tuple spells is blocked.
        """
        if isinstance(segment, str | bytes):
            word = to_text(segment)
            pieces = Segmenter(self._words.model, blocked_words=[word])(word)
            count = max(self._expected_count(pieces) + 1, self._words.get(word, 1))
            if tune:
                self.add_word(word)
            return count
        pieces = list(map(to_text, segment))
        count = min(self._expected_count(pieces), self._words.get("".join(pieces), 0))
        if tune and len(pieces) > 1:
            self.del_word("".join(pieces))
        return count

    def _expected_count(self, words: list[str]) -> int:
        """How often the words would stand in a row by chance."""
        return int(self.total * math.prod(self._words.get(word, 1) / self.total for word in words))

    def load_userdict(self, f: StrPath | Iterable[Text]) -> None:
        """Add lines of `word [count] [tag]`, from a path, an open file or a list."""
        self._words.add(read_user_dictionary(f))

    def set_dictionary(self, dictionary_path: StrPath) -> None:
        """Start afresh from a model file, or with a jieba dictionary's words as the vocabulary."""
        if _is_model_file(dictionary_path):
            self._words = Dictionary(Model.load(dictionary_path))
        elif main := read_main_dictionary(dictionary_path):
            from segmenter.training.from_counts import model_of_counts

            self._words = Dictionary(model_of_counts(main.counts), main=main)
        else:  # Such as the file that DEFAULT_DICT_NAME names.
            self._words = Dictionary(Model.bundled())
        self.dictionary = os.path.abspath(dictionary_path)

    def check_initialized(self) -> None:
        pass

    def initialize(self, dictionary: StrPath | None = None) -> None:
        if dictionary and os.path.abspath(dictionary) != self.dictionary:
            self.set_dictionary(dictionary)


def _is_model_file(path: StrPath) -> bool:
    with open(path, "rb") as stream:
        return stream.read(len(MODEL_FILE.magic)) == MODEL_FILE.magic


dt = Tokenizer()
