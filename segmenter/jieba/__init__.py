"""jieba's interface on this segmenter: `import segmenter.jieba as jieba`."""

import logging
import sys

from segmenter.jieba import analyse, posseg
from segmenter.jieba.tokenizer import Tokenizer, dt

__all__ = [
    "DEFAULT_DICT_NAME",
    "Tokenizer",
    "add_word",
    "analyse",
    "cut",
    "cut_for_search",
    "del_word",
    "disable_parallel",
    "dt",
    "enable_paddle",
    "enable_parallel",
    "get_FREQ",
    "initialize",
    "install",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "set_dictionary",
    "suggest_freq",
    "tokenize",
]

# Of the jieba whose interface this is.
__version__ = "0.42.1"
# Programs load this file from beside `__file__`. It is empty, since the model has the words.
DEFAULT_DICT_NAME = "dict.txt"
DEFAULT_DICT = None

add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize

default_logger = logging.getLogger(__name__)


def install() -> None:
    """From here on, `import jieba` and its submodules give these, in this process."""
    ours = sys.modules[__name__]
    if (sys.modules.get("jieba") or ours) is not ours:
        raise RuntimeError(
            "The real jieba is already imported, and code that has it would go on using it. "
            "Call segmenter.jieba.install() before importing anything that imports jieba."
        )
    sys.modules.update({"jieba": ours, "jieba.posseg": posseg, "jieba.analyse": analyse})
    for name in ("analyzer", "tfidf", "textrank"):
        sys.modules[f"jieba.analyse.{name}"] = analyse


def get_FREQ(k: str, d: int | None = None) -> int | None:
    return dt.FREQ.get(k, d)


def setLogLevel(log_level: int | str) -> None:
    """Nothing is logged at any level."""
    default_logger.setLevel(log_level)


def enable_parallel(processnum: int | None = None) -> None:
    """Changes nothing. `Segmenter.segment_many` is the way to use several cores."""


def enable_paddle() -> None:
    """Changes nothing: there is one model."""


def disable_parallel() -> None:
    """Changes nothing."""
