"""A model file is a set of named sections, each with a version. docs/model-format.md has them."""

from __future__ import annotations

import mmap
from collections.abc import Mapping
from types import MappingProxyType
from typing import Any, NamedTuple

from segmenter.errors import ModelError
from segmenter.files.container import Container

MODEL_FILE = Container(b"\x89SEGMENT", 2, "model", "`segmenter train`")
# The newest version of each section that this release knows.
VERSIONS = {"words": 2, "fine": 1, "coarse": 1, "tags": 1, "names": 2, "jieba": 1}

# By section and version. Compiled code knows these chains' labels by number.
LABEL_COUNTS = {("fine", 1): 3, ("names", 1): 15}
# What a model without a section cannot do, and how to get one that can.
LACKS = {
    "fine": "fine granularity. Train it with --fine CORPUS (in Python, fine=), a corpus that is "
    "cut more finely, or with --base bundled",
    "coarse": "coarse granularity. Train it with --coarse LIST (in Python, coarse=), a list of "
    "terms, or with --base bundled",
    "jieba": "list of jieba's words. Train it with --base bundled",
    "tags": "tagger. Train it on a tagged corpus with --tags (in Python, tags=True), or with "
    "--base bundled",
    "names": "tagger of names. Train it with --names CORPUS (in Python, names=), or with "
    "--base bundled",
}


class Section(NamedTuple):
    """`facts` go into the file's header, and each of the `arrays` is a flat buffer of numbers."""

    version: int
    facts: Mapping[str, Any]
    arrays: Mapping[str, Any]


def pack_sections(sections: Mapping[str, Section]) -> bytes:
    header = {
        name: {**section.facts, "version": section.version} for name, section in sections.items()
    }
    arrays = {
        f"{name}/{array}": values
        for name, section in sections.items()
        for array, values in section.arrays.items()
    }
    return MODEL_FILE.pack({"sections": header}, arrays)


def unpack_sections(data: bytes | mmap.mmap, name: str, verify: bool) -> Mapping[str, Section]:
    """Nothing in them can be changed. A section that a later release added is kept, unread."""
    with MODEL_FILE.reading(data, name, verify=verify) as (header, arrays):
        if MODEL_FILE.format_of(data) == 1:
            header, arrays = _from_format_1(header, arrays)
        sections = {}
        for title, facts in header["sections"].items():
            version, newest = facts.pop("version"), VERSIONS.get(title)
            if newest and version > newest:
                raise ModelError(
                    f"{name} has version {version} of the section {title!r}; this release reads "
                    f"up to {newest}. Upgrade the package."
                )
            prefix = title + "/"
            own = {
                key.removeprefix(prefix): arrays[key] for key in arrays if key.startswith(prefix)
            }
            frozen = {key: tuple(v) if isinstance(v, list) else v for key, v in facts.items()}
            sections[title] = Section(version, MappingProxyType(frozen), MappingProxyType(own))
        return MappingProxyType(sections)


def _from_format_1(
    header: dict[str, Any], arrays: dict[str, memoryview]
) -> tuple[dict[str, Any], dict[str, memoryview]]:
    """It was the words alone, and its hash tables had no seed after their pilots."""
    seeded = {
        name: memoryview(bytes(values) + bytes(2)).cast("H")
        for name, values in arrays.items()
        if name.endswith("_pilots")
    }
    renamed = {f"words/{name}": values for name, values in (arrays | seeded).items()}
    return {"sections": {"words": header | {"version": 1}}}, renamed
