"""jieba's interface on this segmenter: `import segmenter.jieba as jieba`."""

import logging

from segmenter.jieba import analyse, posseg
from segmenter.jieba.tokenizer import Tokenizer, dt

__all__ = [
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
    "initialize",
    "lcut",
    "lcut_for_search",
    "load_userdict",
    "posseg",
    "setLogLevel",
    "set_dictionary",
    "suggest_freq",
    "tokenize",
]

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


def setLogLevel(log_level: int | str) -> None:
    """Nothing is logged at any level."""
    default_logger.setLevel(log_level)


def enable_parallel(processnum: int | None = None) -> None:
    """Changes nothing. `Segmenter.segment_many` is the way to use several cores."""


def enable_paddle() -> None:
    """Changes nothing: there is one model."""


def disable_parallel() -> None:
    """Changes nothing."""
