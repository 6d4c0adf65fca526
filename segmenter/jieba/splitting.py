"""The passes over a list of words that bring it to jieba's form."""

import re

import cython

SPACE_PIECE = re.compile(r"\r\n|.", re.DOTALL)


def split_spaces(words: list) -> list:
    """A stretch of whitespace is one token here, and in jieba one for each character or CRLF."""
    word: str
    for word in words:
        if word[0].isspace() and len(word) > 1:
            return split_each(words, _space_pieces)
    return words


def split_each(words: list, pieces_of) -> list:
    """Each word of several characters gives way to its pieces."""
    pieces: list = []
    word: str
    for word in words:
        length: cython.Py_ssize_t = len(word)
        if length > 1:
            pieces.extend(pieces_of(word))
        else:
            pieces.append(word)
    return pieces


def _space_pieces(word: str) -> list:
    return SPACE_PIECE.findall(word) if word.isspace() else [word]
