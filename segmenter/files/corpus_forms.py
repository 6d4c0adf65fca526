"""The forms in which corpora are published, and how each is told from a file's first lines."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import filterfalse, pairwise
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.tag_sets import UNIVERSAL_TAGS
from segmenter.files.text import TextFile
from segmenter.han import HAN

# The corpus's own tag, and a Universal POS tag. Either may be empty.
Label = tuple[str, str]
NumberedLines = Iterable[tuple[int, str]]


class Sentence(NamedTuple):
    words: list[str]
    labels: list[Label] | None = None


Sentences = Iterator[tuple[int, Sentence]]
Parser = Callable[[TextFile, NumberedLines], Sentences]

TAG = r"[A-Za-z][A-Za-z0-9_-]*"
TAGGED_WORDS = {
    "word/tag": re.compile(rf"\[?(.+?)(?:\{{[a-z]+[1-5]\}})?/({TAG})(?:\]/?[A-Za-z]*)?"),
    "word(tag)": re.compile(rf"(.+)\(({TAG})\)(?:\[[-+\w,]+\])?"),
    "word_tag": re.compile(rf"(.+?)_({TAG})"),
    "word#tag": re.compile(rf"(.+)#({TAG})"),
}
# What may stand between words in place of a space, with spaces around it or not.
SEPARATORS = "/|／｜"
LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}(?:/m)?")
# Its number, a mark of a multiword token or an empty node, its word, its lemma, and two tags.
CONLL_ROW = re.compile(r"(\d+)([-.]\d+)?\t([^\t]+)\t[^\t]*\t([!-~]*)\t([!-~]*)(?:\t[^\t]*){1,9}")
# The tag may carry a part of speech: B-NR.
CHARACTER_ROW = re.compile(r"(\S+)\s+([BMIESbmies])(?:[-_](\w+))?")
CHARACTER_TAG = re.compile(r"[BMIES](?:[-_]\w+)?|O")
CELL = re.compile(r'[^\s,;"]+')
# Chinese words seldom hold letters or ASCII punctuation. Where nearly all do, those are markup.
MARKUP = re.compile(r"[!-/:-~（）【】]")
NEARLY_ALL = 0.9
# In words: one odd sentence proves nothing.
FEWEST_JUDGED = 5


def choose_parser(file: TextFile, sample: list[str]) -> Parser:
    """The form that most lines have. The parser then holds every line to it."""
    rows = [line for line in sample if not line.startswith("#")]
    if 2 * sum(bool(CONLL_ROW.fullmatch(line)) for line in rows) > len(rows) or not rows:
        return _parse_conll
    if 2 * sum(map(_has_character_tag, sample)) > len(sample):
        if any(line.split()[-1] == "O" for line in sample):
            raise InputError(
                f"{file} marks names, not words. Learn them with --names (in Python, names=)."
            )
        return _parse_characters
    tokens = [token for line in sample for token in line[:1000].split()]
    for form, pattern in TAGGED_WORDS.items():
        found = list(filter(None, map(pattern.fullmatch, tokens)))
        if 2 * len(found) > len(tokens):
            places = (CHARACTER_ROW.fullmatch(f"{match[1]} {match[2]}") for match in found)
            is_by_character = all(place and len(place[1]) == 1 for place in places)
            return partial(_parse_tagged_characters if is_by_character else _parse_tagged, form)
    text = "\n".join(line[:1000] for line in sample)
    separator = max(SEPARATORS, key=text.count)
    spaces = len(re.findall(rf"[^\s{separator}][^\S\n]+(?=[^\s{separator}])", text))
    if text.count(separator) > max(2 * spaces, len(sample) / 2):
        return partial(_parse_separated, separator)
    _require_no_markup(file, [line[:1000].split() for line in sample])
    return _parse_plain


def _require_no_markup(file: TextFile, sentences: list[list[str]]) -> None:
    """Tags or marks in a form that no parser knows, whether on the words or between them."""
    chinese = [word for words in sentences for word in words if HAN.search(word)]
    pairs = (pair for words in sentences for pair in pairwise(words))
    following = [after for word, after in pairs if HAN.search(word)]
    for words, judged in [(chinese, chinese), (filterfalse(HAN.search, following), following)]:
        marked = list(filter(MARKUP.search, words))
        if len(judged) >= FEWEST_JUDGED and len(marked) >= NEARLY_ALL * len(judged):
            raise InputError(
                f"Nearly every word of {file} has a tag or a mark, such as {marked[0][:30]!r}, in "
                "a form that is not known. Write it as 我们 看 书, or as 我们/r 看/v 书/n."
            )


def _has_character_tag(line: str) -> bool:
    """Also in layouts that the parser will refuse, so that they are never read as plain words."""
    cells = CELL.findall(line[:100])
    return bool(CHARACTER_ROW.fullmatch(line)) or (
        2 <= len(cells) <= 4
        and min(map(len, cells)) == 1
        and any(map(CHARACTER_TAG.fullmatch, cells))
    )


def _tokens(line: str) -> list[str]:
    tokens = line.split()
    return tokens[1:] if line[8:9] == "-" and LINE_ID.fullmatch(tokens[0]) else tokens


def _parse_plain(file: TextFile, lines: NumberedLines) -> Sentences:
    for number, line in lines:
        words = _tokens(line)
        if _is_another_form(line, words):
            raise file.error(
                number,
                "this line has tags, but the others are plain words. Keep a file to one form.",
            )
        yield number, Sentence(words)


def _is_another_form(line: str, words: list[str]) -> bool:
    if "\t_" in line and CONLL_ROW.fullmatch(line):
        return True
    return (
        len(words) > 1
        and words[0][-1].isascii()
        and bool(HAN.search(line))
        and any(all(map(pattern.fullmatch, words)) for pattern in TAGGED_WORDS.values())
    )


def _parse_separated(separator: str, file: TextFile, lines: NumberedLines) -> Sentences:
    """In `看/ // 书` the separator is also a word, and in `1/2/ 个` it is part of one."""
    mark = re.escape(separator)
    spaced_word = re.compile(rf"(\S+?)\s*(?:{mark}(?:\s+|$)|\s+|$)")
    for number, line in lines:
        if re.search(rf"{mark}\s", line):
            yield number, Sentence(spaced_word.findall(line))
        else:
            yield number, Sentence(line.replace(separator, " ").split())


def _parse_tagged(form: str, file: TextFile, lines: NumberedLines) -> Sentences:
    pattern = TAGGED_WORDS[form]
    for number, line in lines:
        words, labels = [], []
        for token in _tokens(line):
            if not (match := pattern.fullmatch(token)):
                raise file.error(
                    number, f"{token[:40]!r} is not {form} like the rest. Tag it or remove it."
                )
            words.append(match[1])
            labels.append((match[2], ""))
        yield number, Sentence(words, labels)


def _parse_tagged_characters(form: str, file: TextFile, lines: NumberedLines) -> Sentences:
    """`迈/b 向/e 的/s`"""
    for number, (characters, labels) in _parse_tagged(form, file, lines):
        rows = (f"{c} {tag}" for c, (tag, _) in zip(characters, labels or (), strict=True))
        yield from _parse_characters(file, ((number, row) for row in rows))


def _parse_conll(file: TextFile, lines: NumberedLines) -> Sentences:
    words: list[str] = []
    labels: list[Label] = []
    number = 0
    for number, line in lines:
        if not line or line.startswith("#"):
            continue
        if not (row := CONLL_ROW.fullmatch(line)):
            raise file.error(
                number, "expected a CoNLL row, with tabs between its fields. Mend or remove it."
            )
        rank, is_extra, word, coarse, own = row.groups()
        if is_extra:
            continue  # A multiword token, whose words follow, or an empty node.
        if rank == "1":
            yield number - 1, Sentence(words, labels)
            words, labels = [], []
        tag = own if own not in "_" else coarse if coarse not in "_" else ""
        for piece in word.split():
            words.append(piece)
            labels.append((tag, coarse if coarse in UNIVERSAL_TAGS else ""))
    yield number, Sentence(words, labels)


def _parse_characters(file: TextFile, lines: NumberedLines) -> Sentences:
    words: list[list[str]] = []
    labels: list[Label] = []
    last_place = "S"
    number = 0
    for number, line in lines:
        row = CHARACTER_ROW.fullmatch(line)
        if line and not row:
            raise file.error(
                number, "expected a character, then B, M, E or S. Mend the line or remove it."
            )
        place = row[2].upper() if row else "S"
        # B may be a whole word, as in the B/I scheme; M must go on.
        continues = place in "MIE"
        if (continues and last_place in "ES") or (not continues and last_place == "M"):
            found = f"the tag {place}" if row else "the end of the sentence"
            raise file.error(number, f"{found} does not fit the tags before it. Mend the tags.")
        last_place = place
        if not row:
            yield number - 1, Sentence(list(map("".join, words)), labels)
            words, labels = [], []
        elif continues:
            words[-1].append(row[1])
        else:
            words.append([row[1]])
            labels.append((row[3] or "", ""))
    if last_place == "M":
        raise file.error(number, "the file ends in the middle of a word. Mend the tags.")
    yield number, Sentence(list(map("".join, words)), labels)


SEVERAL_LINES = (_parse_conll, _parse_characters)
