"""A spaCy tokenizer. Installing the package registers it as `segmenter.Tokenizer.v1`."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import filter_spans
from spacy.vocab import Vocab

from segmenter.files import StrPath
from segmenter.files.container import Container
from segmenter.files.tag_sets import TAGSETS
from segmenter.files.writing import replacing
from segmenter.first_use import cached_property
from segmenter.saved import pack_segmenter, self_contained, unpack_segmenter
from segmenter.segmenting import Segmenter

FILE = Container(b"\x89SEGSPAC", 2, "tokenizer", "`nlp.to_disk`")


class DocMaker:
    """Makes a `Doc` whose text is the input exactly. It is saved with its model and its words."""

    # Whether it sets tags, and entities.
    tags = entities = False

    def __init__(
        self, vocab: Vocab, tags: bool = False, entities: bool = False, **settings: Any
    ) -> None:
        self.vocab, self.tags, self.entities = vocab, tags, entities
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
        doc = Doc(self.vocab, words, spaces)
        if self.tags:
            self._set_tags(doc, text)
        if self.entities:
            found = (
                doc.char_span(start, end, label, alignment_mode="expand")
                for _, start, end, label in self.segmenter.entities(text)
            )
            doc.set_ents(filter_spans(filter(None, found)))
        return doc

    def _set_tags(self, doc: Doc, text: str) -> None:
        tokens = [token for token in doc if not token.is_space]
        for tagset in TAGSETS[: 1 + self.segmenter.has_universal_tags]:
            tags = (tag for word, tag in self.segmenter.tag(text, tagset) if not word.isspace())
            for token, tag in zip(tokens, tags, strict=True):
                setattr(token, "pos_" if tagset == "upos" else "tag_", tag)
        for token in filter(lambda token: token.is_space, doc):
            token.tag_, token.pos_ = "_SP", "SPACE"

    def pipe(self, texts: Iterable[str], batch_size: int = 1000) -> Iterator[Doc]:
        return map(self, texts)

    def _saved(self) -> Segmenter:
        return self_contained(self.segmenter, *["tags"] * self.tags, *["names"] * self.entities)

    def to_bytes(self, **options: object) -> bytes:
        header, arrays = pack_segmenter(self._saved())
        return FILE.pack(header | {"tags": self.tags, "entities": self.entities}, arrays)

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
            self.tags, self.entities = bool(header.get("tags")), bool(header.get("entities"))
        return self

    def __getstate__(self) -> dict[str, Any]:
        return {
            "vocab": self.vocab,
            "tags": self.tags,
            "entities": self.entities,
            "segmenter": self._saved(),
        }


Tokenizer = DocMaker  # Its name in pickles of pipelines that 0.1.0 made.


def create_tokenizer(
    model: str | None = None,
    user_words: list[str] | str | None = None,
    forced_words: list[str] | str | None = None,
    blocked_words: list[str] | str | None = None,
    patterns: list[str] | None = None,
    evidence: float | None = None,
    granularity: str = "medium",
    tags: bool = False,
    entities: bool = False,
) -> Callable[[Language], DocMaker]:
    """The settings are `Segmenter`'s. A string in place of a list of words is a file's path."""
    lists = {"user_words": user_words, "forced_words": forced_words, "blocked_words": blocked_words}
    words = {
        name: Path(given) if isinstance(given, str) else given or ()
        for name, given in lists.items()
    }
    return lambda nlp: DocMaker(
        nlp.vocab,
        tags,
        entities,
        granularity=granularity,
        model=model,
        evidence=evidence,
        patterns=patterns or (),
        **words,
    )
