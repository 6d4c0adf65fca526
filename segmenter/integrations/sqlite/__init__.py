"""A tokenizer for SQLite's full-text search, FTS5, through APSW. It needs the `sqlite` extra.

Each Han character, and each stretch of letters or digits, has a position of its own, so that a
phrase of them is never missed. A word stands at the position of its start too, for ranking.
"""

from collections.abc import Callable
from typing import Any

from segmenter.errors import missing_extra
from segmenter.segmenting import Segmenter, or_default

with missing_extra("The SQLite tokenizer", "sqlite"):
    import apsw

# In a query, it marks a term that is looked up as it stands. No term holds it.
WHOLE = "="


def register(connection: apsw.Connection, segmenter: Segmenter | None = None) -> None:
    """Let this connection use `tokenize='segmenter'`. Every connection to the table needs it."""
    if not isinstance(connection, apsw.Connection):
        raise TypeError("expected an apsw.Connection: the sqlite3 module cannot add a tokenizer")
    positions = or_default(segmenter).term_positions

    def tokenize(data: bytes, reason: int, locale: str | None) -> list[Any]:
        # A byte that is not UTF-8 becomes one "?", so the offsets stay true.
        text = data.decode("utf-8", "surrogateescape").encode("utf-8", "replace").decode()
        if not reason & apsw.FTS5_TOKENIZE_QUERY:
            return positions(text)
        if text.startswith(WHOLE) and text[1:].isalnum():
            return [text[1:]]
        return [entry[:3] for entry in positions(text)]

    def make(connection: apsw.Connection, arguments: list[str]) -> Callable[..., list[Any]]:
        if arguments:
            raise ValueError("the tokenizer takes no arguments: give register a Segmenter")
        return tokenize

    connection.register_fts5_tokenizer("segmenter", make)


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
