"""An immutable trained model: its tables, and the file that holds them."""

from __future__ import annotations

import mmap
import os
from functools import cache, cached_property
from typing import Any

from segmenter.model.file import MODEL_FILE
from segmenter.model.tables import Tables

StrPath = str | os.PathLike[str]

BUNDLED_PATH = os.path.join(os.path.dirname(__file__), "bundled.model")
MAX_EVIDENCE = 100


class Model:
    """A dictionary, an n-gram model and character evidence. Get one from `load` or `train`."""

    def __init__(self, data: bytes | mmap.mmap, name: str = "The model", *, verify: bool = True):
        self._data = data
        self.name = name
        with MODEL_FILE.reading(data, name, verify=verify) as (self.header, self.arrays):
            self.order: int = self.header["order"]
            self.smoothing: str = self.header["smoothing"]
            self.evidence = float(self.header["evidence"])
            self.beam = float(self.header["beam"])
            self.unknown_penalty = float(self.header["unknown_penalty"])
            self.sentences = int(self.header["sentences"])
            self.words = int(self.header["words"])
            if not (
                0 <= self.evidence <= MAX_EVIDENCE
                and 0 < self.beam <= 1000
                and 0 <= self.unknown_penalty <= 100
            ):
                raise ValueError("its evidence settings are out of range")
            self.tables = Tables(self.arrays, self.order)

    @classmethod
    def load(cls, path: StrPath) -> Model:
        """Map a model file into memory and verify it. A bad file raises `ModelError`."""
        return cls(MODEL_FILE.map(path), os.fspath(path))

    @staticmethod
    def bundled() -> Model:
        """The model that ships with the package."""
        return _bundled()

    def save(self, path: StrPath) -> None:
        """Write the model. An older file at `path` stays whole until the new one is."""
        from segmenter.files.writing import replacing

        with replacing(path) as stream:
            stream.write(self._data)

    def to_bytes(self) -> bytes:
        """The content of the model's file. `Model(data)` reads it back."""
        return self._data[:]

    def save_arpa(self, path: StrPath) -> None:
        """Write the word n-grams in ARPA format, compressed if the name says so."""
        from segmenter.files.writing import refuse_overwrites, writing
        from segmenter.model.arpa import arpa_lines

        refuse_overwrites([path], [self.name])
        with writing(path) as stream:
            stream.writelines(line.encode("utf-8", "backslashreplace") for line in arpa_lines(self))

    @cached_property
    def folds(self) -> dict[int, int]:
        """What each code point folds to, where that is another."""
        pairs = self.arrays["folds"]
        return dict(zip(pairs[::2], pairs[1::2], strict=True))

    @cached_property
    def forms(self) -> dict[int, list[int]]:
        """The other code points that fold to each."""
        forms: dict[int, list[int]] = {}
        for form, folded in self.folds.items():
            forms.setdefault(folded, []).append(form)
        return forms

    def fold(self, text: str) -> str:
        """The text as the model sees it: Simplified, narrow, and with ASCII in capitals."""
        return text.translate(self.folds)

    def __contains__(self, word: str) -> bool:
        """Whether the vocabulary has the word, in any script or width."""
        from segmenter.decoding.dictionary import unigram_cost

        return unigram_cost(self.tables, word) is not None

    @cached_property
    def vocabulary(self) -> list[str]:
        """The words by id, each in its commonest spelling. The first two are </s> and <unk>."""
        from segmenter.model.vocabulary import unpack_vocabulary

        return unpack_vocabulary(self)

    def info(self) -> dict[str, Any]:
        """The model's settings and sizes, as `segmenter info` prints them."""
        return {"format": MODEL_FILE.format, "bytes": len(self._data), **self.header}

    def __reduce__(self) -> tuple[Any, ...]:
        return (_bundled, ()) if self.name is BUNDLED_PATH else (Model, (self.to_bytes(),))

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __repr__(self) -> str:
        return f"<Model order={self.order} smoothing={self.smoothing!r} words={self.words}>"


@cache
def _bundled() -> Model:
    # The installer has checked this file's hash; reading it all would double start-up time.
    return Model(MODEL_FILE.map(BUNDLED_PATH), BUNDLED_PATH, verify=False)
