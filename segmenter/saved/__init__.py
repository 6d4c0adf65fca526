"""A segmenter as JSON and bytes, with no pickle, for the files that hold one."""

import re
from typing import Any

import regex

from segmenter.model import Model
from segmenter.segmenting import Segmenter, outputs_of

ENGINES: dict[str, Any] = {"re": re, "regex": regex}


def self_contained(segmenter: Segmenter, *fields: str) -> Segmenter:
    """The same, with its own copy of all that it cuts by, which no later release can change.

    It can also still give these fields, such as "tags".
    """
    if segmenter.model is not Model.bundled():
        return segmenter
    sections = segmenter.model.sections
    needed = outputs_of(segmenter).builder.sections(fields, segmenter.settings["granularity"])
    return segmenter.replace(model=Model.of({name: sections[name] for name in sorted(needed)}))


def pack_segmenter(segmenter: Segmenter) -> tuple[dict[str, Any], dict[str, Any]]:
    """A header and arrays. Even the bundled model is in them, since the next one will differ."""
    settings = self_contained(segmenter).settings
    model = settings.pop("model")
    settings["patterns"] = list(map(_describe, settings["patterns"]))
    return {"segmenter": settings}, {"model": model.to_bytes()}


def unpack_segmenter(header: dict[str, Any], arrays: dict[str, memoryview], name: str) -> Segmenter:
    settings = header["segmenter"]
    try:
        patterns = [
            ENGINES[engine].compile(source, flags, **lists)
            for engine, source, flags, lists in settings["patterns"]
        ]
    except (re.error, regex.error) as error:
        raise ValueError(error) from error
    # In format 1, no model meant the bundled one.
    model = Model(bytes(arrays["model"]), f"The model in {name}") if "model" in arrays else None
    return Segmenter(**settings | {"model": model, "patterns": patterns})


def _describe(pattern: Any) -> list[Any]:
    if isinstance(pattern, re.Pattern):
        return ["re", pattern.pattern, pattern.flags, {}]
    lists = {name: sorted(words) for name, words in pattern.named_lists.items()}
    return ["regex", pattern.pattern, pattern.flags, lists]
