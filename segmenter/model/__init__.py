"""An immutable trained model: its tables, and the file that holds them."""

from __future__ import annotations

import mmap
import os
from collections.abc import Callable, Mapping
from functools import cache
from types import MappingProxyType
from typing import Any, NoReturn, TypeVar

from segmenter.errors import ModelError
from segmenter.files import StrPath
from segmenter.files.container import FAULTS, PREFIX
from segmenter.first_use import cached_property
from segmenter.model.chains import Chain
from segmenter.model.keyed import KeyedTable
from segmenter.model.sections import (
    LABEL_COUNTS,
    LACKS,
    MODEL_FILE,
    Section,
    pack_sections,
    unpack_sections,
)
from segmenter.model.tables import Tables
from segmenter.model.words import unigram_cost

Opened = TypeVar("Opened")

BUNDLED_PATH = os.path.join(os.path.dirname(__file__), "bundled.model")
MAX_EVIDENCE = 100


class Model:
    """A dictionary, an n-gram model and character evidence. Get one from `load` or `train`."""

    name: str
    sections: Mapping[str, Section]
    # The rest are of the section "words".
    arrays: Mapping[str, memoryview]
    tables: Tables
    order: int
    smoothing: str
    evidence: float
    beam: float
    unknown_penalty: float
    sentences: int
    words: int
    _data: bytes | mmap.mmap

    def __init__(self, data: bytes | mmap.mmap, name: str = "The model", *, verify: bool = True):
        if not isinstance(data, bytes) and name is not BUNDLED_PATH:
            data = bytes(memoryview(data))  # The caller could change it.
        sections = unpack_sections(data, name, verify)
        try:
            version, facts, arrays = sections["words"]
            vars(self).update(
                {key: float(facts[key]) for key in ("evidence", "beam", "unknown_penalty")},
                **{key: int(facts[key]) for key in ("order", "sentences", "words")},
                smoothing=facts["smoothing"],
                tables=Tables(arrays, facts["order"], version),
            )
            if not (
                0 <= self.evidence <= MAX_EVIDENCE
                and 0 < self.beam <= 1000
                and 0 <= self.unknown_penalty <= 100
            ):
                raise ValueError("its evidence settings are out of range")
        except FAULTS as error:
            raise MODEL_FILE.corrupt(name, error) from error
        vars(self).update(_data=data, name=name, sections=sections, arrays=arrays)

    @classmethod
    def load(cls, path: StrPath) -> Model:
        """Read a model file and verify it. A bad file raises `ModelError`."""
        return cls(MODEL_FILE.read(path), os.fspath(path))

    @classmethod
    def of(cls, sections: Mapping[str, Section]) -> Model:
        return cls(pack_sections(sections), verify=False)

    @staticmethod
    def bundled() -> Model:
        """The model that ships with the package."""
        return _bundled()

    def save(self, path: StrPath) -> None:
        """Write the model. An older file at `path` stays whole until the new one is."""
        from segmenter.files.writing import replacing

        with replacing(path) as stream:
            stream.write(self._data)

    @property
    def checksum(self) -> str:
        """It differs between models that differ."""
        return self._data[: PREFIX.size].hex()

    def to_bytes(self) -> bytes:
        """The content of the model's file. `Model(data)` reads it back."""
        return self._data[:]

    def save_arpa(self, path: StrPath) -> None:
        """Write the word n-grams in ARPA format, compressed if the name says so."""
        from segmenter.files.writing import refuse_overwrites, writing
        from segmenter.model.arpa import arpa_lines
        from segmenter.model.levels import read_levels

        refuse_overwrites([path], [self.name])
        lines = arpa_lines(self.vocabulary, read_levels(self.arrays, self.name))
        with writing(path) as stream:
            stream.writelines(line.encode("utf-8", "backslashreplace") for line in lines)

    def fold(self, text: str) -> str:
        """The text as the model sees it: Simplified, narrow, visible, with ASCII in capitals."""
        return text.translate(self._folds)

    @cached_property
    def _folds(self) -> dict[int, int | None]:
        pairs = self.arrays["folds"]
        dropped = dict.fromkeys(self.arrays.get("invisible", ()))
        return dict(zip(pairs[::2], pairs[1::2], strict=True)) | dropped

    @cached_property
    def forms(self) -> Mapping[int, tuple[int, ...]]:
        """The other code points that fold to each."""
        pairs = self.arrays["folds"]
        forms: dict[int, tuple[int, ...]] = {}
        for form, folded in zip(pairs[::2], pairs[1::2], strict=True):
            forms[folded] = (*forms.get(folded, ()), form)
        return MappingProxyType(forms)

    def __contains__(self, word: str) -> bool:
        """Whether the vocabulary has the word, in any script or width."""
        return unigram_cost(self.tables, word) is not None

    @cached_property
    def vocabulary(self) -> tuple[str, ...]:
        """The words by id, each in its commonest spelling. The first two are </s> and <unk>."""
        from segmenter.model.vocabulary import unpack_vocabulary

        return unpack_vocabulary(self.arrays, self.name)

    def chain(self, section: str) -> Chain:
        """The tables of the section "fine", "tags" or "names"."""

        def open_chain(found: Section) -> Chain:
            labels = list(map(str.strip, found.facts["labels"]))
            if len(labels) != LABEL_COUNTS.get((section, found.version), len(labels)):
                raise ValueError(f"its {section} have the wrong number of labels")
            if ("traits" in found.arrays) != (section == "names" and found.version > 1):
                raise ValueError(f"its {section} have the wrong tables")
            return Chain(found.arrays, len(labels))

        return self._opened(section, open_chain)

    def terms(self, section: str = "coarse") -> KeyedTable:
        """The table of the section "coarse" or "jieba"."""
        return self._opened(section, lambda found: KeyedTable(found.arrays))

    def _opened(self, section: str, open_tables: Callable[[Section], Opened]) -> Opened:
        """A section is checked on first use, so that `segment` pays nothing for it."""
        if section not in self.sections:
            raise ModelError(f"{self.name} has no {LACKS[section]}.")
        opened: dict[str, Opened] = vars(self).setdefault("_tables", {})
        try:
            if section not in opened:
                opened[section] = open_tables(self.sections[section])
        except FAULTS as error:
            raise MODEL_FILE.corrupt(self.name, error) from error
        return opened[section]

    def info(self) -> dict[str, Any]:
        """The model's settings and sizes, as `segmenter info` prints them."""
        return {
            "format": MODEL_FILE.format_of(self._data),
            "bytes": len(self._data),
            **self.sections["words"].facts,
            "sections": ", ".join(self.sections),
        }

    def __setattr__(self, name: str, value: object = None) -> NoReturn:
        raise AttributeError("a Model cannot be changed; give settings to Segmenter instead")

    __delattr__ = __setattr__

    def __reduce__(self) -> tuple[Any, ...]:
        return (_bundled, ()) if isinstance(self._data, mmap.mmap) else (Model, (self._data,))

    def __deepcopy__(self, memo: object) -> Model:
        return self

    def __repr__(self) -> str:
        return f"<Model order={self.order} smoothing={self.smoothing!r} words={self.words}>"


@cache
def _bundled() -> Model:
    # Only this file is mapped, unverified. The installer has checked its hash, and replaces it
    # without writing into it. Reading it all would double start-up time.
    with open(BUNDLED_PATH, "rb") as stream:
        return Model(
            mmap.mmap(stream.fileno(), 0, access=mmap.ACCESS_READ), BUNDLED_PATH, verify=False
        )
