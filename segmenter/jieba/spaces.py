"""A stretch of whitespace is one token here, and in jieba one for each character or CRLF."""

import re

import cython

PIECE = re.compile(r"\r\n|.", re.DOTALL)


def split_spaces(words: list) -> list:
    if not _any_long_space(words):
        return words
    return [piece for word in words for piece in _pieces(word)]


def split_space_tokens(tokens: list) -> list:
    """(word, start, end) for each token."""
    spans: list = []
    for token in tokens:
        if _is_long_space(token[0]):
            start = token[1]
            spans += [(m[0], start + m.start(), start + m.end()) for m in PIECE.finditer(token[0])]
        else:
            spans.append(token[:3])
    return spans


@cython.cfunc
def _any_long_space(words: list) -> cython.bint:
    for word in words:  # noqa: SIM110
        if _is_long_space(word):
            return True
    return False


@cython.cfunc
def _pieces(word: str) -> list:
    return PIECE.findall(word) if _is_long_space(word) else [word]


@cython.cfunc
def _is_long_space(word: str) -> cython.bint:
    return len(word) > 1 and word[0].isspace()
