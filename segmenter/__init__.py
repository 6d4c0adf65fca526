"""Chinese word segmentation.

>>> segment("南京市长江大桥")
['南京市', '长江大桥']
"""

from typing import TYPE_CHECKING, Any

from segmenter import _compiled

_compiled.require()

from segmenter.errors import InputError, ModelError, SegmenterError  # noqa: E402
from segmenter.model import Model  # noqa: E402
from segmenter.segmenting import Segmenter, tokenize  # noqa: E402
from segmenter.shortcut import segment  # noqa: E402

if TYPE_CHECKING:
    from segmenter.analysis.discovery import discover
    from segmenter.analysis.keywords import keywords
    from segmenter.evaluation import evaluate
    from segmenter.files.cutting import cut_files
    from segmenter.files.word_lists import read_words
    from segmenter.tokens import Kind, Token
    from segmenter.training import train

__all__ = [
    "InputError",
    "Kind",
    "Model",
    "ModelError",
    "Segmenter",
    "SegmenterError",
    "Token",
    "cut_files",
    "discover",
    "evaluate",
    "keywords",
    "read_words",
    "segment",
    "tokenize",
    "train",
]

# Imported on first use, so that `segment` starts quickly.
_LAZY = {
    "Kind": "segmenter.tokens",
    "Token": "segmenter.tokens",
    "read_words": "segmenter.files.word_lists",
    "cut_files": "segmenter.files.cutting",
    "discover": "segmenter.analysis.discovery",
    "keywords": "segmenter.analysis.keywords",
    "evaluate": "segmenter.evaluation",
    "train": "segmenter.training",
}


def __dir__() -> list[str]:
    return __all__


if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        from importlib import import_module

        if name not in _LAZY:
            raise AttributeError(f"module 'segmenter' has no attribute {name!r}")
        return getattr(import_module(_LAZY[name]), name)
