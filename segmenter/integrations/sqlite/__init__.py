"""A tokenizer for SQLite's full-text search, FTS5, through APSW. It needs the `sqlite` extra.

Each Han character, and each stretch of letters or digits, has a position of its own, so that a
phrase of them is never missed. A word stands at the position of its start too, for ranking.
"""

from collections.abc import Callable
from functools import partial
from typing import Any
from weakref import WeakKeyDictionary, ref

from segmenter.errors import missing_extra

with missing_extra("The SQLite tokenizer", "sqlite"):
    import apsw

from segmenter.integrations.sqlite import stamps
from segmenter.segmenting import Segmenter, or_default

# In a query, it marks a term that is looked up as it stands. No term holds it.
WHOLE = "="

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
        return segmenter.term_positions(text)
    if text.startswith(WHOLE) and text[1:].isalnum():
        return [text[1:]]
    return [entry[:3] for entry in segmenter.term_positions(text)]


def match(query: str, segmenter: Segmenter | None = None) -> str:
    """A `MATCH` expression for all the words of what a user typed. None of it is an operator."""
    chosen = or_default(segmenter)
    clauses = []
    for token in chosen.tokenize(query, keep_whitespace=False, keep_punctuation=False):
        atoms = [entry[2] for entry in chosen.term_positions(token.word)]
        phrase, whole = " ".join(atoms), "".join(atoms)
        if len(atoms) > 1 and whole.isalnum():
            clauses.append(f'("{phrase}" OR "{WHOLE}{whole}")')
        elif atoms:
            clauses.append(f'"{phrase}"')
    return " AND ".join(dict.fromkeys(clauses)) or '""'
