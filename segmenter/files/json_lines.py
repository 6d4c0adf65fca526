"""JSON Lines. A field is found by its place in the line, so the rest can be written back as is."""

import json
import re

import cython

SUFFIXES = (".jsonl", ".ndjson", ".json")
# Numbers are never converted: they may be too long, and their digits are all that is needed.
DECODER = json.JSONDecoder(parse_int=float)
KEY_START = re.compile(r'\s*[{,]\s*(?=")')
COLON = re.compile(r"\s*:\s*")


@cython.final
@cython.cclass
class Record:
    """One line that is not blank."""

    line = cython.declare(cython.Py_ssize_t, visibility="readonly")
    raw = cython.declare(str, visibility="readonly")
    file: object
    fields = cython.declare(dict, visibility="readonly")

    @cython.ccall
    def key(self, name: object, option: str) -> str:
        """The field's name as this record spells it, in whatever letter case."""
        if name in self.fields:
            return name
        alike = [key for key in self.fields if name and key.casefold() == str(name).casefold()]
        if len(alike) == 1:
            return alike[0]
        fault = f"there is no field {name!r}" if name else "this is JSON Lines"
        fields = ", ".join(map(repr, self.fields))
        raise self.file.error(self.line, f"{fault}. Choose a field with {option}: {fields}.")

    @cython.ccall
    def text(self, key: str) -> str:
        """Null is empty."""
        value = self.fields[key]
        if value is None or isinstance(value, str):
            return value or ""
        raise self.file.error(self.line, f"the field {key!r} is not a string. Choose another.")

    def names(self) -> list:
        return list(self.fields)

    def written(self, key: str) -> str:
        """A string's text, a number or a truth value as the line spells it, or nothing for null."""
        if isinstance(self.fields[key], (float, bool)):
            before, after = self.around(key)
            return self.raw[len(before) : len(self.raw) - len(after)]
        return self.text(key)

    @cython.ccall
    def around(self, key: str) -> tuple:
        """The line before the field's value, and after it. Of repeated keys the last counts."""
        value, raw = self.fields[key], self.raw
        if isinstance(value, str) and "\\" not in raw:
            # With no escapes the string is there to the letter, so if just once, that is the place.
            start: cython.Py_ssize_t = raw.find(value)
            end: cython.Py_ssize_t = start + len(value)
            if value and raw.find(value, start + 1) < 0:
                return raw[: start - 1], raw[end + 1 :]
        found = (raw, "")
        position = 0
        while opening := KEY_START.match(raw, position):
            name, position = DECODER.raw_decode(raw, opening.end())
            before = raw[: COLON.match(raw, position).end()]
            _, position = DECODER.raw_decode(raw, len(before))
            if name == key:
                found = (before, raw[position:])
        return found


def read_records(file):
    """A record for each line; None for a blank one."""
    number: cython.Py_ssize_t = 0
    line: str
    for line in file.lines():
        number += 1
        if line.isspace():
            yield None
            continue
        record: Record = Record.__new__(Record)
        record.file, record.line, record.raw = file, number, line.rstrip("\r\n")
        record.fields = _parse(record)
        yield record


@cython.cfunc
def _parse(record: Record) -> dict:
    raw = record.raw.strip(" \t")
    try:
        fields, end = DECODER.scan_once(raw, 0)
        reason = "Extra data" if end < len(raw) else None
    except (ValueError, StopIteration) as error:
        reason = getattr(error, "msg", "Expecting value")
    except RecursionError:
        reason = "nested too deeply"
    if reason:
        fault = f"this is not JSON ({reason}). Put one whole object on each line."
        raise record.file.error(record.line, fault)
    if not isinstance(fields, dict):
        raise record.file.error(record.line, "this is not a JSON object. Put one on each line.")
    return fields
