"""JSON Lines. A field is found by its place in the line, so the rest can be written back as is."""

import json
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from segmenter.files.text import TextFile

SUFFIXES = (".jsonl", ".ndjson", ".json")
# Numbers are never converted: they may be too long, and their digits are all that is needed.
DECODER = json.JSONDecoder(parse_int=float)
KEY_START = re.compile(r'\s*[{,]\s*(?=")')
COLON = re.compile(r"\s*:\s*")


class Record(NamedTuple):
    file: TextFile
    line: int
    raw: str
    fields: dict[str, Any]

    def key(self, name: str | int | None, option: str) -> str:
        """The field's name as this record spells it, in whatever letter case."""
        if isinstance(name, str) and name in self.fields:
            return name
        alike = [key for key in self.fields if name and key.casefold() == str(name).casefold()]
        if len(alike) == 1:
            return alike[0]
        fault = f"there is no field {name!r}" if name else "this is JSON Lines"
        fields = ", ".join(map(repr, self.fields))
        raise self.file.error(self.line, f"{fault}. Choose a field with {option}: {fields}.")

    def text(self, key: str) -> str | None:
        value = self.fields[key]
        if value is None or isinstance(value, str):
            return value
        raise self.file.error(self.line, f"the field {key!r} is not a string. Choose another.")

    def written(self, key: str) -> str:
        """A string's text, a number or a truth value as the line spells it, or nothing for null."""
        if isinstance(self.fields[key], float | bool):
            return self.raw[slice(*self.span(key))]
        return self.text(key) or ""

    def span(self, key: str) -> tuple[int, int]:
        """Where the field's value lies in `raw`. Of repeated keys the last counts."""
        if isinstance(value := self.fields[key], str) and "\\" not in self.raw:
            # With no escapes the string is there to the letter, so if just once, that is the place.
            before, written, after = self.raw.partition(f'"{value}"')
            if self.raw.find(written, len(before) + 1) < 0:
                return len(before), len(self.raw) - len(after)
        found = (0, 0)
        end = 0
        while opening := KEY_START.match(self.raw, end):
            name, end = DECODER.raw_decode(self.raw, opening.end())
            colon = COLON.match(self.raw, end)
            assert colon  # The whole line has been parsed once.
            _, end = DECODER.raw_decode(self.raw, colon.end())
            if name == key:
                found = (colon.end(), end)
        return found


def read_records(file: TextFile) -> Iterator[Record | None]:
    """A record for each line; None for a blank one."""
    for number, line in enumerate(file.lines(), 1):
        if line.isspace():
            yield None
            continue
        try:
            fields = DECODER.decode(line)
        except (ValueError, RecursionError) as error:
            reason = getattr(error, "msg", "nested too deeply")
            raise file.error(
                number, f"this is not JSON ({reason}). Put one whole object on each line."
            ) from None
        if not isinstance(fields, dict):
            raise file.error(number, "this is not a JSON object. Put one object on each line.")
        yield Record(file, number, line.rstrip("\r\n"), fields)
