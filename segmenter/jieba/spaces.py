"""Whitespace, …… and —— are one token each here. jieba gives each character, or CRLF."""

import re

import cython

PIECE = re.compile(r"\r\n|.", re.DOTALL)


def split_spaces(words: list) -> list:
    if not _any_repeated(words):
        return words
    return [piece for word in words for piece in _pieces(word)]


def split_space_tokens(tokens: list) -> list:
    """(word, start, end) for each token."""
    spans: list = []
    for token in tokens:
        if _is_repeated(token[0]):
            start = token[1]
            spans += [(m[0], start + m.start(), start + m.end()) for m in PIECE.finditer(token[0])]
        else:
            spans.append(token[:3])
    return spans


@cython.cfunc
def _any_repeated(words: list) -> cython.bint:
    for word in words:  # noqa: SIM110
        if _is_repeated(word):
            return True
    return False


@cython.cfunc
def _pieces(word: str) -> list:
    return PIECE.findall(word) if _is_repeated(word) else [word]


@cython.cfunc
def _is_repeated(word: str) -> cython.bint:
    return len(word) > 1 and (word[0].isspace() or (word[0] in "…—" and not word.strip("…—")))
