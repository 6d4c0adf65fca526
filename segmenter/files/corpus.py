"""Segmented corpora, in the forms in which they are published."""

import os
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import chain, islice
from pathlib import Path

from segmenter.errors import InputError
from segmenter.files import json_lines
from segmenter.files.compression import content_suffix
from segmenter.files.text import Progress, TextFile, files_under
from segmenter.model import StrPath

# A file or folder, several of them, or sentences as lists of words.
Corpus = StrPath | Iterable[StrPath | Sequence[str]]
NumberedLines = Iterable[tuple[int, str]]

LONGEST_WORD = 1000
LINES_SAMPLED = 200

TAGGED_WORD = re.compile(r"\[?(.+?)(?:\{[a-z]+[1-5]\})?/[A-Za-z][A-Za-z0-9_]*(?:\]/?[A-Za-z]*)?")
LINE_ID = re.compile(r"\d{8}-\d\d-\d{3}-\d{3}(?:/m)?")
CONLLU_ROW = re.compile(r"(\d+)([-.]\d+)?\t([^\t]+)(?:\t[^\t]*){8}")
# The tag may carry a part of speech: B-NR.
CHARACTER_ROW = re.compile(r"(\S+)\s+([BMIESbmies])(?:[-_]\w+)?")
CHARACTER_TAG = re.compile(r"[BMIES](?:[-_]\w+)?")
CELL = re.compile(r'[^\s,;"]+')
HAN = re.compile("[\u3400-\u9fff]")


def read_corpus(
    corpus: Corpus, encoding: str | None = None, progress: Progress | None = None
) -> Iterator[list[str]]:
    """The sentences. None is empty, and no word is empty or holds whitespace."""
    for item in [corpus] if isinstance(corpus, str | os.PathLike) else corpus:
        if isinstance(item, str | os.PathLike):
            for path in files_under([item]):
                yield from _read_file(TextFile(path, encoding, progress))
        elif words := " ".join(item).split():
            if fault := _length_fault(words):
                raise InputError(f"In a sentence, {fault}")
            yield words


def _read_file(file: TextFile) -> Iterator[list[str]]:
    if content_suffix(file.path) in (".csv", *json_lines.SUFFIXES):
        raise InputError(
            f"{file} is named as a table or as JSON, but a corpus is text. "
            "Save just the segmented sentences, one on each line, as a .txt file."
        )
    return _parse(file, file.lines())


def read_sentence_lines(lines: Iterable[str], name: str) -> Iterator[list[str]]:
    """The sentences of some lines of a corpus, in a form that has one sentence on each."""
    return _parse(TextFile(Path(name)), lines, is_part=True)


def _parse(file: TextFile, text: Iterable[str], *, is_part: bool = False) -> Iterator[list[str]]:
    lines = enumerate(map(str.strip, text), 1)
    # Blank lines count, since they end sentences, but only once the text has begun.
    head = [*islice((pair for pair in lines if pair[1]), 1), *islice(lines, LINES_SAMPLED)]
    parse = _choose_parser([line for _, line in head if line])
    if is_part and parse in (_parse_conllu, _parse_characters):
        raise InputError(f"{file} has sentences of several lines. Give whole files instead.")
    for number, words in parse(file, chain(head, lines)):
        if words:
            if fault := _length_fault(words):
                raise file.error(number, fault)
            yield words


def _length_fault(words: list[str]) -> str | None:
    if (longest := max(map(len, words))) <= LONGEST_WORD:
        return None
    return (
        f"a word has {longest:,} characters; the limit is {LONGEST_WORD:,}. "
        "If the text is not segmented, put a space between its words."
    )


Parser = Callable[[TextFile, NumberedLines], Iterator[tuple[int, list[str]]]]


def _choose_parser(sample: list[str]) -> Parser:
    """The form that most lines have. The parser then holds every line to it."""
    if any(map(CONLLU_ROW.fullmatch, sample)):
        return _parse_conllu
    if 2 * sum(map(_has_character_tag, sample)) > len(sample):
        return _parse_characters
    tokens = [token for line in sample for token in line[:1000].split()]
    if 2 * sum(bool(TAGGED_WORD.fullmatch(token)) for token in tokens) > len(tokens):
        return _parse_tagged
    return _parse_plain


def _has_character_tag(line: str) -> bool:
    """Also in layouts that the parser will refuse, so that they are never read as plain words."""
    cells = CELL.findall(line[:100])
    return bool(CHARACTER_ROW.fullmatch(line)) or (
        2 <= len(cells) <= 4
        and min(map(len, cells)) == 1
        and any(map(CHARACTER_TAG.fullmatch, cells))
    )


def _parse_plain(file: TextFile, lines: NumberedLines) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        words = line.split()
        if line[8:9] == "-" and LINE_ID.fullmatch(words[0]):
            del words[0]
        if _is_another_form(line, words):
            raise file.error(
                number,
                "this line has tags, but the others are plain words. Keep a file to one form.",
            )
        yield number, words


def _is_another_form(line: str, words: list[str]) -> bool:
    if "\t" in line and CONLLU_ROW.fullmatch(line) and "\t_" in line:
        return True
    return (
        line.count("/") >= len(words) > 1
        and bool(HAN.search(line))
        and all(map(TAGGED_WORD.fullmatch, words))
    )


def _parse_tagged(file: TextFile, lines: NumberedLines) -> Iterator[tuple[int, list[str]]]:
    for number, line in lines:
        tokens = line.split()
        if tokens and LINE_ID.fullmatch(tokens[0]):
            del tokens[0]
        words = []
        for token in tokens:
            if not (match := TAGGED_WORD.fullmatch(token)):
                raise file.error(
                    number, f"{token[:40]!r} is not word/tag like the rest. Tag it or remove it."
                )
            words.append(match[1])
        yield number, words


def _parse_conllu(file: TextFile, lines: NumberedLines) -> Iterator[tuple[int, list[str]]]:
    words: list[str] = []
    number = 0
    for number, line in lines:
        if not line or line.startswith("#"):
            continue
        if not (row := CONLLU_ROW.fullmatch(line)):
            raise file.error(
                number, "expected a CoNLL-U row of ten fields with tabs between. Mend or remove it."
            )
        if row[2]:
            continue  # A multiword token, whose words follow, or an empty node.
        if row[1] == "1":
            yield number - 1, words
            words = []
        words += row[3].split()
    yield number, words


def _parse_characters(file: TextFile, lines: NumberedLines) -> Iterator[tuple[int, list[str]]]:
    words: list[list[str]] = []
    last_tag = "S"
    number = 0
    for number, line in lines:
        row = CHARACTER_ROW.fullmatch(line)
        if line and not row:
            raise file.error(
                number, "expected a character, then B, M, E or S. Mend the line or remove it."
            )
        tag = row[2].upper() if row else "S"
        # B may be a whole word, as in the B/I scheme; M must go on.
        continues = tag in "MIE"
        if (continues and last_tag in "ES") or (not continues and last_tag == "M"):
            found = f"the tag {tag}" if row else "the end of the sentence"
            raise file.error(number, f"{found} does not fit the tags before it. Mend the tags.")
        last_tag = tag
        if not row:
            yield number - 1, ["".join(word) for word in words]
            words = []
        elif continues:
            words[-1].append(row[1])
        else:
            words.append([row[1]])
    if last_tag == "M":
        raise file.error(number, "the file ends in the middle of a word. Mend the tags.")
    yield number, ["".join(word) for word in words]
