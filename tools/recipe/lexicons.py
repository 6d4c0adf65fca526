"""The open lexicons, in Simplified, with counts on the scale of a corpus of ten million words."""

import lzma
from collections import Counter
from dataclasses import dataclass

import regex

from recipe.teacher import HAN, Simplifier

# jieba's count at which a place is well known.
WELL_KNOWN = 100
# T恤, A股, 卡拉OK. Runs of small letters are one class, so 打call would match far too much.
LETTER_WORD = regex.compile(r"[A-Z]+\p{Han}+|\p{Han}+[A-Z]+")


@dataclass(frozen=True)
class Lexicons:
    simplify: Simplifier
    counts: Counter
    places: frozenset
    letter_words: frozenset


def read_lines(path):
    opener = lzma.open if path.suffix == ".xz" else open
    with opener(path, "rt", encoding="utf-8") as lines:
        return [line.strip() for line in lines if not line.isspace()]


def read_lexicons(folder):
    def rows(name, separator=None):
        return [line.split(separator) for line in read_lines(folder / name) if line[0] != "#"]

    headwords = [row[1] for row in rows("cc_cedict.txt.xz")]
    simplify = Simplifier(headwords)
    jieba = rows("jieba_dict.txt.xz")
    entries = [
        *((word, 1.0) for word in headwords),
        *((word, int(count) / 20) for word, count, _ in jieba),
        *((word, float(share) * 1e7) for word, share in rows("wordfreq_zh.tsv.xz", "\t")),
        *((row[0], int(row[1]) / 10) for row in rows("mcbopomofo_phrase_occ.txt.xz") if row[1:]),
        *((row[0], 0.1) for row in rows("admin_regions.tsv.xz", "\t")),
        *((row[0], 0.1) for row in rows("thuocl.tsv.xz", "\t")),
    ]
    counts = Counter()
    for word, count in entries:
        if HAN.search(word) and " " not in word:
            counts[simplify(word)] += count
    return Lexicons(
        simplify,
        counts,
        frozenset(word for word, count, tag in jieba if tag == "ns" and int(count) >= WELL_KNOWN),
        frozenset(filter(LETTER_WORD.fullmatch, [*headwords, *(row[0] for row in jieba)])),
    )
