"""Which words made each index. A database keeps that in a small table of its own.

To delete a row, FTS5 tokenizes it again, and other words than at first would corrupt the index. A
tokenizer is not told which table it serves, so every index of the connection must be in order.
"""

import hashlib
import json
import re
from functools import lru_cache
from typing import Any, NamedTuple

import apsw

from segmenter.errors import SegmenterError
from segmenter.segmenting import Segmenter

TOKENIZER = "segmenter"
STAMPS = "segmenter_stamps"
# It rises whenever the same model and settings give other terms.
TERMS_VERSION = 2
# FTS5 keeps its own records up to this row of a table's data, and the terms after it.
LAST_RECORD = 10
OPTION = re.compile(r"""[(,]\s*(\w+)\s*=\s*["'`[]*\s*(\w*)""")


class Index(NamedTuple):
    connection: apsw.Connection
    schema: str
    name: str
    options: dict[str, str]  # The first word of each.

    def _table(self, suffix: str = "") -> str:
        return f"{quoted(self.schema)}.{quoted(self.name + suffix)}"

    @property
    def is_empty(self) -> bool:
        terms = f"SELECT 1 FROM {self._table('_data')} WHERE id > {LAST_RECORD} LIMIT 1"
        return not _rows(self.connection, terms)

    def stamp(self, stamp: str) -> None:
        table = f"{quoted(self.schema)}.{STAMPS}"
        self.connection.execute(
            f"CREATE TABLE IF NOT EXISTS {table} (name TEXT PRIMARY KEY, stamp TEXT) WITHOUT ROWID;"
            f"REPLACE INTO {table} VALUES (?, ?)",
            (self.name, stamp),
        )

    def rebuild(self) -> None:
        if self.options.get("content") != "":
            self.connection.execute(
                f"INSERT INTO {self._table()} ({quoted(self.name)}) VALUES ('rebuild')"
            )
        elif not self.is_empty:
            raise SegmenterError(
                f"The table {self.name!r} keeps no text to index again. Empty it with FTS5's "
                "command 'delete-all', call rebuild, and then insert its rows again."
            )


@lru_cache(4)
def stamp_of(segmenter: Segmenter) -> str:
    settings = segmenter.settings
    settings["model"] = segmenter.model.checksum
    settings["patterns"] = [(pattern.pattern, pattern.flags) for pattern in settings["patterns"]]
    for name, words in settings.items():
        if name.endswith("_words") and not isinstance(words, dict):
            settings[name] = dict.fromkeys(words)
    return hashlib.sha256(
        json.dumps([TERMS_VERSION, settings], sort_keys=True).encode()
    ).hexdigest()


def indexes(connection: apsw.Connection, without_stamp: str | None = None) -> list[Index]:
    """The tables that use the tokenizer, in every attached database."""
    found = []
    for schema in connection.db_names():
        query = f"SELECT name, sql FROM {quoted(schema)}.sqlite_schema "
        query += f"WHERE rootpage = 0 AND sql LIKE '%{TOKENIZER}%'"
        if without_stamp and connection.table_exists(schema, STAMPS):
            stamped = f"SELECT name FROM {quoted(schema)}.{STAMPS} WHERE stamp = '{without_stamp}'"
            query += f" AND name NOT IN ({stamped})"
        for name, sql in _rows(connection, query):
            options = dict(OPTION.findall(sql.lower()))
            if options.get("tokenize") == TOKENIZER:
                found.append(Index(connection, schema, name, options))
    return found


def require_stamp(connection: apsw.Connection, stamp: str) -> None:
    """Before a write. An empty index takes the stamp, in the write's own transaction."""
    for index in indexes(connection, without_stamp=stamp):
        if not index.is_empty:
            raise SegmenterError(
                f"The table {index.name!r} was indexed with other words, another model or an "
                "earlier release, so a write would corrupt it. Register the segmenter that made "
                "it, or call segmenter.integrations.sqlite.rebuild(connection, segmenter)."
            )
        index.stamp(stamp)


def require_positions(connection: apsw.Connection) -> None:
    """Of a table that is being made. SQLite itself refuses a phrase in an older one."""
    for index in indexes(connection):
        is_new = not connection.table_exists(index.schema, f"{index.name}_config")
        if is_new and (detail := index.options.get("detail", "full")) != "full":
            raise SegmenterError(
                f"The table {index.name!r} has detail={detail}, but `match` needs "
                "the positions of characters. Leave that option out."
            )


def _rows(connection: apsw.Connection, query: str) -> list[Any]:
    cursor = connection.cursor()
    cursor.row_trace = lambda _, row: row  # The connection may have a tracer of its own.
    return cursor.execute(query).fetchall()


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'
