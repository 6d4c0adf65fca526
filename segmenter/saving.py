"""A segmenter as JSON and bytes, with no pickle, for the files that hold one."""

import re
from typing import Any

import regex

from segmenter.model import Model
from segmenter.segmenting import Segmenter

ENGINES: dict[str, Any] = {"re": re, "regex": regex}


def pack_segmenter(segmenter: Segmenter) -> tuple[dict[str, Any], dict[str, Any]]:
    """A header and arrays. The bundled model is left out, since every installation has it."""
    settings = segmenter.settings
    model = settings.pop("model")
    settings["patterns"] = [
        ["re" if isinstance(pattern, re.Pattern) else "regex", pattern.pattern, pattern.flags]
        for pattern in settings["patterns"]
    ]
    return {"segmenter": settings}, {} if model is Model.bundled() else {"model": model.to_bytes()}


def unpack_segmenter(header: dict[str, Any], arrays: dict[str, memoryview], name: str) -> Segmenter:
    settings = header["segmenter"]
    try:
        patterns = [ENGINES[engine].compile(*source) for engine, *source in settings["patterns"]]
    except (re.error, regex.error) as error:
        raise ValueError(error) from error
    model = Model(bytes(arrays["model"]), f"The model in {name}") if "model" in arrays else None
    return Segmenter(**settings | {"model": model, "patterns": patterns})
