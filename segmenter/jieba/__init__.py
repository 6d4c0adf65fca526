"""jieba's interface on this segmenter: `import segmenter.jieba as jieba`."""

import logging
import os
import sys

from segmenter.jieba import analyse, posseg
from segmenter.jieba.reading import to_text as strdecode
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
    "get_dict_file",
    "initialize",
    "install",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "set_dictionary",
    "strdecode",
    "suggest_freq",
    "tokenize",
    "user_word_tag_tab",
]

# Of the jieba whose interface this is.
__version__ = "0.42.1"
# Programs load this file from beside `__file__`. It is empty, since the model has the words.
DEFAULT_DICT_NAME = "dict.txt"
DEFAULT_DICT = None
STAND_IN = os.path.join(os.path.dirname(os.path.abspath(__file__)), "stand_in")

add_word = dt.add_word
cut = dt.cut
cut_for_search = dt.cut_for_search
del_word = dt.del_word
get_dict_file = dt.get_dict_file
initialize = dt.initialize
lcut = dt.lcut
lcut_for_search = dt.lcut_for_search
load_userdict = dt.load_userdict
set_dictionary = dt.set_dictionary
suggest_freq = dt.suggest_freq
tokenize = dt.tokenize
user_word_tag_tab = dt.user_word_tag_tab

default_logger = logging.getLogger(__name__)


def install() -> None:
    """From here on, `import jieba` and its submodules give these, in child processes too."""
    ours = sys.modules[__name__]
    if (sys.modules.get("jieba") or ours) is not ours:
        raise RuntimeError(
            "The real jieba is already imported, and code that has it would go on using it. "
            "Call segmenter.jieba.install() before importing anything that imports jieba."
        )
    sys.modules.update({"jieba": ours, "jieba.posseg": posseg, "jieba.analyse": analyse})
    for name in ("analyzer", "tfidf", "textrank"):
        sys.modules[f"jieba.analyse.{name}"] = analyse
    # multiprocessing gives its workers this process's path, and any other child has the variable.
    if STAND_IN not in sys.path:
        sys.path.insert(0, STAND_IN)
    if STAND_IN not in (inherited := os.environ.get("PYTHONPATH", "")).split(os.pathsep):
        os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, [STAND_IN, inherited]))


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
