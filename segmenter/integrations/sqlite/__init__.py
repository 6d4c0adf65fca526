"""A tokenizer for SQLite's full-text search, FTS5, through APSW. It needs the `sqlite` extra.

Each Han character, and each stretch of letters or digits, has a position of its own, so that a
phrase of them is never missed. A word stands at the position of its start too, for ranking.

A position that follows punctuation has a mark before its term, so that no phrase runs on into it.
"""

import re
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from typing import Any
from weakref import WeakKeyDictionary, ref

from segmenter.errors import missing_extra

with missing_extra("The SQLite tokenizer", "sqlite"):
    import apsw

from segmenter.han import HAN
from segmenter.integrations.sqlite import stamps
from segmenter.segmenting import Segmenter, or_default

# In a query, it comes before a term that is looked up as it stands.
WHOLE = "="
AFTER_BREAK = "^"
# In UTF-8, what may stand inside a word: spaces, invisible characters, and the dots of a name.
NO_BREAK = re.compile(
    "(?:\\s|{})*".format("|".join("\xa0\xad\u3000\u200b\u200c\u200d\u2060\ufeff·‧・•")).encode()
)

# SQLite keeps a table's tokenizer for as long as the connection, so the tokenizer looks here.
_registered: WeakKeyDictionary[apsw.Connection, tuple[Segmenter, str]] = WeakKeyDictionary()


def register(connection: apsw.Connection, segmenter: Segmenter | None = None) -> None:
    """Let this connection use `tokenize='segmenter'`. Every connection to the table needs it."""
    if not isinstance(connection, apsw.Connection):
        raise TypeError("expected an apsw.Connection: the sqlite3 module cannot add a tokenizer")
    if connection.in_transaction:
        with connection:  # A savepoint writes out the terms that wait in memory.
            pass
    chosen = or_default(segmenter)
    _registered[connection] = chosen, stamps.stamp_of(chosen)
    connection.register_fts5_tokenizer(stamps.TOKENIZER, _make_tokenizer)


def rebuild(connection: apsw.Connection, segmenter: Segmenter | None = None) -> None:
    """Index every table that uses the tokenizer again, all or none, and register the segmenter.

    None is the one that is registered, or else the bundled one.
    """
    if segmenter or connection not in _registered:
        register(connection, segmenter)
    with connection:
        indexes = stamps.indexes(connection)
        for index in indexes:
            index.stamp(_registered[connection][1])
        for index in indexes:
            index.rebuild()


def _make_tokenizer(connection: apsw.Connection, arguments: list[str]) -> Callable[..., list[Any]]:
    if arguments:
        raise ValueError("the tokenizer takes no arguments: give register a Segmenter")
    stamps.require_positions(connection)
    return partial(_tokenize, ref(connection))


def _tokenize(owner: Callable[[], Any], data: bytes, reason: int, locale: str | None) -> list[Any]:
    connection = owner()
    segmenter, stamp = _registered[connection]
    # A byte that is not UTF-8 becomes one "?", so the offsets stay true.
    text = data.decode("utf-8", "surrogateescape").encode("utf-8", "replace").decode()
    if reason & apsw.FTS5_TOKENIZE_DOCUMENT:
        stamps.require_stamp(connection, stamp)
    if not reason & apsw.FTS5_TOKENIZE_QUERY:
        entries = segmenter.term_positions(text)
        for place in _after_breaks(data, entries):
            start, end, term, *words = entries[place]
            entries[place] = start, end, AFTER_BREAK + term, *words
        return entries
    # An index that other words made may lack C++ as a term, so there it is looked for as C.
    if text.startswith(WHOLE) and (text[1:].isalnum() or not stamps.indexes(connection, stamp)):
        return [text[1:]]
    entries = [entry[:3] for entry in segmenter.term_positions(text)]
    for place in [0, *_after_breaks(data, entries)][: len(entries)]:
        entries[place] += (AFTER_BREAK + entries[place][2],)
    return entries


def _after_breaks(data: bytes, entries: list[Any]) -> list[int]:
    """The positions that punctuation parts from the one before, unless both are ASCII."""
    return [
        place
        for place, (last, entry) in enumerate(pairwise(entries), 1)
        if last[1] < entry[0]
        and not (last[2].isascii() and entry[2].isascii())
        and not NO_BREAK.fullmatch(data, last[1], entry[0])
    ]


def match(query: str, segmenter: Segmenter | None = None, *, prefix: bool = False) -> str:
    """A `MATCH` expression for all the words of what a user typed. None of it is an operator.

    With `prefix`, the last word may be unfinished.
    """
    chosen = or_default(segmenter)
    clauses = []
    for word, _, end, _ in chosen.tokenize(query, keep_whitespace=False, keep_punctuation=False):
        if entries := chosen.term_positions(word):
            is_open = (
                prefix and end == len(query) and word[-1].isalnum() and not HAN.match(word[-1])
            )
            clauses.append(_clause(word, entries, is_open))
    return " AND ".join(dict.fromkeys(clauses)) or '""'


def _clause(word: str, entries: list[Any], is_open: bool) -> str:
    """Its characters in a row find it anywhere, and the word as a whole ranks a hit higher."""
    phrase = _quoted(word.lstrip(WHOLE)) + " *" * is_open
    whole = max(entries[0][3:], key=len, default="")
    if whole.endswith(("+", "#")):  # These are no atoms, so only the whole tells C++ from C#.
        return _quoted(WHOLE + whole)
    return f"({phrase} OR {_quoted(WHOLE + whole)})" if whole else phrase


def _quoted(text: str) -> str:
    """SQLite takes neither a NUL nor a lone surrogate."""
    return stamps.quoted(text.replace("\0", " ").encode("utf-8", "replace").decode())
