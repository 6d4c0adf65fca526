"""One line of a dictionary: a word, and what jieba, HanLP or Sogou write beside it."""

import math
import re
from typing import NamedTuple

# fmt: off
TAGS = frozenset({
    "a", "ad", "ag", "an", "b", "bg", "c", "d", "df", "dg", "e", "eng", "f", "g", "h", "i", "j",
    "k", "l", "m", "mg", "mq", "n", "ng", "nr", "nrfg", "nrt", "ns", "nt", "nw", "nx", "nz", "o",
    "p", "q", "r", "rg", "rr", "rz", "s", "t", "tg", "u", "ud", "ug", "uj", "ul", "uv", "uz", "v",
    "vd", "vg", "vi", "vn", "vq", "w", "x", "xc", "y", "z", "zg",
})
# fmt: on
NAME_TAGS = frozenset({"PER", "LOC", "ORG", "TIME"})
# A count may end in a slip of the finger, as `3?` does.
COUNT = r"\d+(?:\.\d+)?(?:[eE][-+]?\d{1,2})?[^\w\s,+%]{0,2}"
TAG = r"[A-Za-z][A-Za-z0-9_]*"
# Of a line's ending, which is all that these are tried on.
LONGEST_ENDING = 200
# A tag and a count for each part of speech, as HanLP has it: `希望 v 386 n 96`.
TAGS_THEN_COUNTS = re.compile(rf"\s([a-z][a-z0-9]{{0,5}})\s+(\d+)(?:\s+{TAG}\s+\d+)*$")
COUNT_THEN_TAG = re.compile(rf"([\s,，;])\s*({COUNT})(?:[\s,，;]+({TAG}))?$")
TAG_ALONE = re.compile(r"[\s,]([A-Za-z]+)$")
# As LAC has it: `长岛冰茶/drink`.
SLASHED = re.compile(rf"(.+)/({TAG})")
CHINESE_THEN_COUNT = re.compile(r"[^\0-\x7f] +\d+$")
PINYIN_FIRST = re.compile(r"(?:'[a-z]+)+\s+|[a-z]+(?:'[a-z]+)+\s+(?=[^\0-\x7f])")
MISTYPED = re.compile(r"\s+[!-~]*\d[!-~]*(?:\s+[a-z]+)?$")


class Entry(NamedTuple):
    """A count of 0 removes the word, and one that cannot be read is NaN."""

    word: str
    count: float | None = None  # type: ignore[assignment]
    tag: str | None = None


class Line(NamedTuple):
    """`entry` is what the `text` means if it is a dictionary's."""

    text: str
    entry: Entry

    @property
    def has_fields(self) -> bool:
        return self.entry.word != self.text

    @property
    def is_certain(self) -> bool:
        """`云计算 5 n` is no one's word."""
        has_both = self.entry.count is not None and self.entry.tag in TAGS
        return has_both or "\t" in self.text or not self.text.startswith(self.entry.word)

    @property
    def is_clear(self) -> bool:
        """In a dictionary `云计算 5` is plainly a word and a count, but `iPhone 15` is not."""
        return self.is_certain or (self.has_fields and not self.entry.word[-1].isascii())

    @property
    def mistyped(self) -> Entry:
        """Its meaning among lines that have counts, though it has none that can be read."""
        slip = MISTYPED.search(self.text, max(len(self.text) - LONGEST_ENDING, 1))
        return Entry(self.text[: slip.start()], math.nan) if slip else self.entry


def parse_line(text: str) -> Line:
    """`text` is stripped, and not empty."""
    if "'" in text and (pinyin := PINYIN_FIRST.match(text)):
        return Line(text, _parse(text[pinyin.end() :]))
    return Line(text, _parse(text))


def is_slashed(text: str) -> bool:
    """Unlike `TCP/IP`, it looks like a word and its tag."""
    return "/" in text and bool((m := SLASHED.fullmatch(text)) and not m[1][-1].isascii())


def parse_slashed(text: str) -> list[Entry]:
    """A line of LAC's, which has a word or several."""
    found = ((word, SLASHED.fullmatch(word)) for word in text.split())
    return [Entry(match[1], None, match[2]) if match else Entry(word) for word, match in found]


def _parse(text: str) -> Entry:
    first, tab, rest = text.partition("\t")
    # A tab ends the word, unless it is a slip for a space, as in `云计算 3⇥n`.
    if tab and not (rest.strip() in TAGS and CHINESE_THEN_COUNT.search(first[-LONGEST_ENDING:])):
        fields = _parse("… " + rest.replace("\t", " "))
        return Entry(first.rstrip(), fields.count or None, fields.tag)
    start = max(len(text) - LONGEST_ENDING, 1)
    if (match := TAGS_THEN_COUNTS.search(text, start)) and _is_tag(match[1], text[: match.start()]):
        return Entry(text[: match.start()].rstrip(), float(match[2]) or None, match[1])
    if match := COUNT_THEN_TAG.search(text, start):
        count = float(match[2]) if match[2][-1].isdigit() else math.nan
        # Only jieba's own `word 0` removes a word.
        removes = match[1].isspace() and match[2] == "0"
        return Entry(text[: match.start()].rstrip(), count if count or removes else None, match[3])
    if (match := TAG_ALONE.search(text, start)) and _is_tag(match[1], text[: match.start()]):
        return Entry(text[: match.start()].rstrip(), None, match[1])
    return Entry(text)


def _is_tag(letters: str, word: str) -> bool:
    """To jieba any small letters are one. After an English word, as `learning` is, they are not."""
    is_chinese = not word.rstrip()[-1].isascii()
    return letters in TAGS or letters in NAME_TAGS or (is_chinese and letters.islower())
