"""Which encoding some bytes are in, and the characters that Windows adds to GBK and Big5."""

import codecs
import locale
import re
from collections.abc import Iterable

from segmenter.errors import InputError

SAMPLE_BYTES = 1 << 14
# Fewer different characters than this are too few to tell GBK from Big5.
FEWEST_CHARACTERS = 6
JUDGED_CHARACTERS = 200
# Bytes that are nearly all valid UTF-8 are damaged UTF-8, which is an error and no other encoding.
UTF8_SHARE = 0.85
BYTE_ORDER_MARKS = {
    codecs.BOM_UTF8: "utf-8",
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# What people call GBK and Big5 is what Windows writes.
AS_ON_WINDOWS = {"gbk": "gb18030", "gb2312": "gb18030", "big5": "cp950"}
CODE_PAGES = {*AS_ON_WINDOWS, *AS_ON_WINDOWS.values()}
# The second byte of a character may look like ASCII.
NOT_ASCII = re.compile(rb"[\x80-\xff]+.?", re.DOTALL)
# A pair of bytes outside Big5's user-defined areas, where one rare character would rule Big5 out.
STANDARD_PAIR = re.compile(
    rb"([\xa1-\xc7\xc9-\xf9][\x40-\xfe]|[\x81-\xfe][\x80-\xa0])|[\x81-\xfe].", re.DOTALL
)
# Big5's user-defined areas: the first code of each, and where Windows puts it in Unicode.
PRIVATE_AREAS = [(0xFA40, 0xFEFE, 0xE000), (0x8E40, 0xA0FE, 0xE311), (0x8140, 0x8DFE, 0xEEB8)]
PRIVATE_AREAS += [(0xC6A1, 0xC8FE, 0xF6B1)]
SECOND_BYTES = [*range(0x40, 0x7F), *range(0xA1, 0xFF)]


def detect(chunks: Iterable[bytes], name: str, *, is_piped: bool = False) -> str:
    """Reads until it has a sample, or if it `is_piped`, until whole lines give an answer."""
    head = sample = b""
    for chunk in chunks:
        head += chunk[: SAMPLE_BYTES - len(head)]
        if sample[-1:] > b"\x7f" or not chunk.isascii():
            sample = b"".join(NOT_ASCII.findall(sample + chunk))
        if len(sample) >= SAMPLE_BYTES:
            break
        if is_piped and chunk.endswith((b"\n", b"\n\0")) and (found := _judge(head, sample)):
            return found
    if found := _judge(head, sample[:SAMPLE_BYTES]):
        return found
    # What `echo` writes on Windows is in the system's code page, and too short to judge.
    own = codecs.lookup(locale.getencoding()).name
    if is_piped and b"\0" not in head and own in CODE_PAGES:
        return own
    raise InputError(
        f"{name} is not text in UTF-8 or UTF-16, and is either too short to tell GBK from Big5 "
        "or in neither. Name its encoding with --encoding, such as --encoding gbk."
    )


def _judge(head: bytes, sample: bytes) -> str | None:
    """`head` is the start of the file, and `sample` the part of it that is not ASCII."""
    for mark, encoding in BYTE_ORDER_MARKS.items():
        if head.startswith(mark):
            return encoding
    broken = len(sample) - len(sample.decode("utf-8", "ignore").encode())
    if not broken or broken < (1 - UTF8_SHARE) * len(sample.translate(None, bytes(range(0x80)))):
        return "utf-8"
    if b"\0" in head:
        return _best_fit(head[: len(head) & ~1], ["utf_16_le", "utf_16_be"])
    pairs = [*filter(None, dict.fromkeys(STANDARD_PAIR.findall(sample)))]
    if len(pairs) < FEWEST_CHARACTERS:
        return None
    # The library judges a short text better if it is repeated.
    return _best_fit(b"".join((pairs * 8)[:JUDGED_CHARACTERS]), ["gb18030", "cp950"])


def _best_fit(data: bytes, encodings: list[str]) -> str | None:
    from charset_normalizer import from_bytes

    best = from_bytes(data, cp_isolation=encodings, threshold=9, preemptive_behaviour=False).best()
    return None if best is None else best.encoding


def decoder_for(encoding: str) -> codecs.IncrementalDecoder:
    try:
        b"\0\0\0\0".decode(encoding, "ignore")  # Refuses codecs such as `hex` that give no text.
    except LookupError:
        raise InputError(f"{encoding!r} is not an encoding. Try utf-8, gbk or big5.") from None
    name = codecs.lookup(encoding).name
    return codecs.getincrementaldecoder(AS_ON_WINDOWS.get(name, name))(__name__)


def decode(data: bytes, encoding: str) -> str:
    try:
        return decoder_for(encoding).decode(data, final=True)
    except UnicodeDecodeError as error:
        raise InputError(f"These bytes are not text ({error}). Decode them first.") from None


def _windows_character(error: UnicodeError) -> tuple[str, int]:
    """Python's codecs lack GBK's euro sign, and Big5's Hong Kong and user-defined characters."""
    assert isinstance(error, UnicodeDecodeError)
    pair = error.object[error.start : error.start + 2]
    if error.encoding == "gb18030" and pair[0] == 0x80:
        rest = error.object[error.start + 1 : error.end]
        return "€" + rest.decode("gb18030", __name__), error.end
    if error.encoding == "cp950" and pair[-1] in SECOND_BYTES:
        code = int.from_bytes(pair)
        for first, last, private in PRIVATE_AREAS:
            if first <= code <= last:
                hong_kong = pair.decode("big5hkscs", "ignore")
                own = chr(private + _big5_rank(code) - _big5_rank(first))
                return own if hong_kong.isascii() else hong_kong, error.start + 2
    raise error


def _big5_rank(code: int) -> int:
    return (code >> 8) * len(SECOND_BYTES) + SECOND_BYTES.index(code & 0xFF)


codecs.register_error(__name__, _windows_character)
