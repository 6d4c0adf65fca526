"""A spaCy tokenizer. Installing the package registers it as `segmenter.Tokenizer.v1`."""

from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.vocab import Vocab

from segmenter.files import StrPath
from segmenter.files.container import Container
from segmenter.files.writing import replacing
from segmenter.saved import pack_segmenter, self_contained, unpack_segmenter
from segmenter.segmenting import Segmenter

FILE = Container(b"\x89SEGSPAC", 2, "tokenizer", "`nlp.to_disk`")


class DocMaker:
    """Makes a `Doc` whose text is the input exactly. It is saved with its model and its words."""

    def __init__(self, vocab: Vocab, **settings: Any) -> None:
        self.vocab = vocab
        self._settings = settings

    @cached_property
    def segmenter(self) -> Segmenter:
        # Made late: a pipeline loaded from disk still names files that may be gone.
        return Segmenter(**self._settings)

    def __call__(self, text: str) -> Doc:
        words: list[str] = []
        spaces: list[bool] = []
        for word in self.segmenter(text):
            # spaCy keeps the first space after a word as a flag on that word.
            if word[0] == " " and words and word.isspace():
                spaces[-1], word = True, word[1:]
            if word:
                words.append(word)
                spaces.append(False)
        return Doc(self.vocab, words, spaces)

    def to_bytes(self, **options: object) -> bytes:
        return FILE.pack(*pack_segmenter(self.segmenter))

    def from_bytes(self, data: bytes, **options: object) -> "DocMaker":
        return self._restore(data, "The saved tokenizer")

    def to_disk(self, path: StrPath, **options: object) -> None:
        with replacing(path) as stream:
            stream.write(self.to_bytes())

    def from_disk(self, path: StrPath, **options: object) -> "DocMaker":
        return self._restore(FILE.read(path), str(path))

    def _restore(self, data: bytes, name: str) -> "DocMaker":
        with FILE.reading(data, name) as (header, arrays):
            self.segmenter = unpack_segmenter(header, arrays, name)
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {"vocab": self.vocab, "segmenter": self_contained(self.segmenter)}


Tokenizer = DocMaker  # Its name in pickles of pipelines that 0.1.0 made.


def create_tokenizer(
    model: str | None = None,
    user_words: list[str] | str | None = None,
    forced_words: list[str] | str | None = None,
    blocked_words: list[str] | str | None = None,
    patterns: list[str] | None = None,
    evidence: float | None = None,
) -> Callable[[Language], DocMaker]:
    """The settings are `Segmenter`'s. A string in place of a list of words is a file's path."""
    lists = {"user_words": user_words, "forced_words": forced_words, "blocked_words": blocked_words}
    words = {
        name: Path(given) if isinstance(given, str) else given or ()
        for name, given in lists.items()
    }
    return lambda nlp: DocMaker(
        nlp.vocab, model=model, evidence=evidence, patterns=patterns or (), **words
    )
