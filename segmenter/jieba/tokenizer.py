"""jieba's `Tokenizer`."""

import io
import math
import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate
from pathlib import Path

from segmenter.decoding.dictionary import unigram_cost
from segmenter.decoding.every_word import every_word
from segmenter.files.text import ENCODINGS, TextFile, decode
from segmenter.files.word_lists import jieba_entries
from segmenter.jieba.dictionary import Dictionary
from segmenter.jieba.splitting import split_each, split_spaces
from segmenter.model import Model, StrPath
from segmenter.model.file import MODEL_FILE
from segmenter.model.layout import COST_SCALE
from segmenter.segmenting import Segmenter

Text = str | bytes
Span = tuple[str, int, int]

# A word or two is too little to tell more encodings apart.
JIEBA_ENCODINGS = ["utf-8", "gb18030"]


def to_text(text: Text, encodings: Sequence[str] = JIEBA_ENCODINGS) -> str:
    if isinstance(text, str):
        return text
    if isinstance(text, bytes | bytearray):
        return decode(bytes(text), encodings)
    raise TypeError(f"expected str or bytes, not {type(text).__name__}")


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
        words = every_word(segmenter._decoder, text) if cut_all else segmenter.segment(text)
        if not (HMM or cut_all):
            words = split_each(words, segmenter._tokenizer.finder.known_pieces)
        return split_spaces(words)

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
        words = self.lcut(text, HMM=HMM)
        offsets = list(accumulate(map(len, words), initial=0))
        spans = zip(words, offsets, offsets[1:], strict=False)
        if mode == "default":
            yield from spans
            return
        parts_of = self.segmenter_for(text)._tokenizer.finder.parts
        for word, start, end in spans:
            if len(word) > 2 and (parts := parts_of(word)):
                inner = [(part.word, start + part.start, start + part.end) for part in parts]
                yield from sorted([*inner, (word, start, end)], key=lambda span: span[1:])
            else:
                yield word, start, end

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
    return os.path.isfile(path) and MODEL_FILE.map(path)[:8] == MODEL_FILE.magic


def _is_news(model: Model, word: str, is_wanted: bool) -> bool:
    return not is_wanted or (len(word) > 1 and word not in model)


def _read(source: StrPath | Iterable[Text]) -> list[tuple[str, bool]]:
    if isinstance(source, str | os.PathLike):
        os.stat(source)  # Programs catch jieba's FileNotFoundError.
        lines: Iterable[str] = TextFile(Path(source)).lines()
    else:
        text = (
            to_text(source.read(), ENCODINGS)
            if hasattr(source, "read")
            else "\n".join(map(to_text, source))
        )
        lines = io.StringIO(text.removeprefix("\ufeff"), newline=None)
    return [(word, count != 0) for word, count in jieba_entries(lines, both_readings=True)]


def _expected_count(model: Model, words: list[str]) -> int:
    """How often the words would stand in a row by chance, in as much text as the model saw."""
    cost = sum(unigram_cost(model.tables, word) or math.inf for word in words)
    return int(model.words * math.exp(-cost / COST_SCALE))


dt = Tokenizer()
