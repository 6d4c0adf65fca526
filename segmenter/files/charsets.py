"""Which encoding some bytes are in, and the characters that Windows adds to GBK and Big5."""

import codecs
import locale
import re
from collections.abc import Iterable
from encodings import cp950
from functools import cache
from typing import Any

from segmenter.errors import InputError

SAMPLE_BYTES = 1 << 14
# Fewer different characters than this are too few to tell GBK from Big5.
FEWEST_CHARACTERS = 6
# The detector is no surer than this of bytes that look like neither.
LEAST_CONFIDENCE = 0.004
# Bytes that are nearly all valid UTF-8 are damaged UTF-8, which is an error and no other encoding.
UTF8_SHARE = 0.85
UNICODE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# What people call GBK and Big5 is what Windows writes.
AS_ON_WINDOWS = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950", "big5hkscs": "cp950"}
CODE_PAGES = {*AS_ON_WINDOWS, *AS_ON_WINDOWS.values()}
# The second byte of a character may look like ASCII.
NOT_ASCII = re.compile(rb"[\x80-\xff]+.?", re.DOTALL)
# A character of two bytes. It is captured unless it is the euro sign or a user's own in Big5,
# since for one of those the detector would rule out the right encoding.
STANDARD_PAIR = re.compile(
    rb"\xa3\xe1|([\xa1-\xc7\xc9-\xf9][\x40-\xfe]|[\x81-\xfe][\x80-\xa0])|[\x81-\xfe].", re.DOTALL
)
# Big5's user-defined areas: the first code of each, and where Windows puts it in Unicode.
PRIVATE_AREAS = [(0xFA40, 0xFEFE, 0xE000), (0x8E40, 0xA0FE, 0xE311), (0x8140, 0x8DFE, 0xEEB8)]
PRIVATE_AREAS += [(0xC6A1, 0xC8FE, 0xF6B1)]
SECOND_BYTES = {*range(0x40, 0x7F), *range(0xA1, 0xFF)}


def detect(
    chunks: Iterable[bytes], name: str, *, is_piped: bool = False, unless_unicode: str | None = None
) -> str:
    """Reads until it has a sample, or if it `is_piped`, until whole lines give an answer."""
    head = sample = b""
    for chunk in chunks:
        head += chunk[: SAMPLE_BYTES - len(head)]
        if sample[-1:] > b"\x7f" or not chunk.isascii():
            sample = b"".join(NOT_ASCII.findall(sample + chunk))
        if len(sample) >= SAMPLE_BYTES:
            break
        is_at_line_end = is_piped and chunk.endswith((b"\n", b"\n\0"))
        if is_at_line_end and (found := _judge(head, sample, unless_unicode)):
            return found
    if found := _judge(head, sample[:SAMPLE_BYTES], unless_unicode):
        return found
    # What `echo` writes on Windows is in the system's code page, and too short to judge.
    own = codecs.lookup(locale.getencoding()).name
    if is_piped and b"\0" not in head and own in CODE_PAGES:
        return own
    raise InputError(
        f"{name} is not text in UTF-8 or UTF-16, and is either too short to tell GBK from Big5 "
        "or in neither. Name its encoding with --encoding, such as --encoding gbk."
    )


def _judge(head: bytes, sample: bytes, unless_unicode: str | None) -> str | None:
    """`head` is the start of the file, and `sample` the part of it that is not ASCII."""
    text = sample.decode("utf-8", "ignore")
    broken = len(sample) - len(text.encode())
    if not broken or broken < (1 - UTF8_SHARE) * len(sample.translate(None, bytes(range(0x80)))):
        # A GBK word can be valid UTF-8 by chance, as letters of some alphabet.
        return unless_unicode if unless_unicode and max(text, default="") < "\u0800" else "utf-8"
    if head.startswith(codecs.BOM_UTF8):
        return "utf-8"
    if b"\0" in head or head.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return _likeliest(head, UNICODE)
    pairs = [*filter(None, STANDARD_PAIR.findall(sample))]
    if unless_unicode or len(set(pairs)) < FEWEST_CHARACTERS:
        return unless_unicode
    return _likeliest(b"".join(pairs), ["gb18030", "big5hkscs"])


def _likeliest(data: bytes, encodings: list[str]) -> str | None:
    import chardet

    best = chardet.detect(data, include_encodings=encodings, no_match_encoding=None)
    return best["encoding"] if best["confidence"] > LEAST_CONFIDENCE else None


def decoder_for(encoding: str) -> codecs.IncrementalDecoder:
    try:
        b"\0\0\0\0".decode(encoding, "ignore")  # Refuses codecs such as `hex` that give no text.
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8, gbk or big5.") from None
    name = codecs.lookup(encoding).name
    name = AS_ON_WINDOWS.get(name, name)
    return (Big5Decoder if name == "cp950" else codecs.getincrementaldecoder(name))(__name__)


def decode(data: bytes, encoding: str) -> str:
    try:
        return decoder_for(encoding).decode(data, final=True)
    except UnicodeDecodeError as error:
        raise InputError(f"These bytes are not text ({error}). Decode them first.") from None


class Big5Decoder(cp950.IncrementalDecoder):
    """Python's lacks the user-defined areas, and has kana of its own in one of them."""

    def decode(self, input: Any, final: bool = False) -> str:
        pattern, meant = _user_defined()
        return pattern.sub(lambda found: meant[found[0]], super().decode(input, final))


@cache
def _user_defined() -> tuple[re.Pattern[str], dict[str, str]]:
    """From what Python makes of each such code to Hong Kong's character, or else to Windows'."""
    meant = {}
    for pair, private in _private_characters().items():
        hong_kong = pair.decode("big5hkscs", "ignore")
        meant[pair.decode("cp950", __name__)] = private if hong_kong.isascii() else hong_kong
    return re.compile(f"[{''.join(meant)}]"), meant


@cache
def _private_characters() -> dict[bytes, str]:
    return {
        pair: chr(private)
        for first, last, start in PRIVATE_AREAS
        for private, pair in enumerate(
            (code.to_bytes(2) for code in range(first, last + 1) if code & 0xFF in SECOND_BYTES),
            start,
        )
    }


def _windows_character(error: UnicodeError) -> tuple[str, int]:
    """Python's codecs lack GBK's euro sign, and Big5's user-defined characters."""
    assert isinstance(error, UnicodeDecodeError)
    pair = bytes(error.object[error.start : error.start + 2])
    if error.encoding == "gb18030" and pair[0] == 0x80:
        rest = error.object[error.start + 1 : error.end]
        return "€" + rest.decode("gb18030", __name__), error.end
    if error.encoding == "cp950" and pair in _private_characters():
        return _private_characters()[pair], error.start + 2
    raise error


codecs.register_error(__name__, _windows_character)
