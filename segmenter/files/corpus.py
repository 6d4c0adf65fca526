"""Segmented corpora, from files or from Python."""

import os
from collections.abc import Iterable, Iterator, Sequence
from itertools import chain, islice
from typing import Any

from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.files.corpus_forms import SEVERAL_LINES, Sentence, choose_parser
from segmenter.files.documents import Form, form_of
from segmenter.files.paths import files_under
from segmenter.files.text import Progress, TextFile

# A file or folder, several of them, or sentences as lists of words or of (word, tag).
Corpus = StrPath | Iterable[StrPath | Sequence[str] | Sequence[tuple[str, str]]]

LONGEST_WORD = 1000
LINES_SAMPLED = 200


def read_corpus(
    corpus: Corpus, encoding: str | None = None, progress: Progress | None = None
) -> Iterator[list[str]]:
    """Each sentence's words."""
    return (words for words, _ in read_sentences(corpus, encoding, progress))


def read_sentences(
    corpus: Corpus, encoding: str | None = None, progress: Progress | None = None
) -> Iterator[Sentence]:
    """None is empty, and no word is empty or holds whitespace."""
    for item in [corpus] if isinstance(corpus, str | os.PathLike) else corpus:
        if isinstance(item, str | os.PathLike):
            for path in files_under([item]):
                yield from _read_file(TextFile(path, encoding, progress))
        elif (sentence := _as_sentence(list(item))).words:
            if fault := _length_fault(sentence.words):
                raise InputError(f"In a sentence, {fault}")
            yield sentence


def _as_sentence(items: list[Any]) -> Sentence:
    if not items or isinstance(items[0], str):
        return Sentence(" ".join(items).split())
    pairs = [(word, (tag, "")) for text, tag in items for word in text.split()]
    return Sentence([word for word, _ in pairs], [label for _, label in pairs])


def _read_file(file: TextFile) -> Iterator[Sentence]:
    # A .tsv may be CoNLL, or have tabs between its words.
    if form_of(file, has_column=False) is not Form.TEXT and file.suffix != ".tsv":
        raise InputError(
            f"{file} is named as a table or as JSON, but a corpus is text. "
            "Save just the segmented sentences, one on each line, as a .txt file."
        )
    return parse_corpus(file, file.lines())


def read_sentence_lines(lines: Iterable[str], name: str) -> Iterator[list[str]]:
    """The sentences of some lines of a corpus, in a form that has one sentence on each."""
    return (words for words, _ in parse_corpus(TextFile(name), lines, is_part=True))


def parse_corpus(
    file: TextFile, text: Iterable[str], *, is_part: bool = False
) -> Iterator[Sentence]:
    lines = enumerate(map(str.strip, text), 1)
    # Blank lines count, since they end sentences, but only once the text has begun.
    head = [*islice((pair for pair in lines if pair[1]), 1), *islice(lines, LINES_SAMPLED)]
    parse = choose_parser(file, [line for _, line in head if line])
    if is_part and parse in SEVERAL_LINES:
        raise InputError(f"{file} has sentences of several lines. Give whole files instead.")
    for number, sentence in parse(file, chain(head, lines)):
        if sentence.words:
            if fault := _length_fault(sentence.words):
                raise file.error(number, fault)
            yield sentence


def _length_fault(words: list[str]) -> str | None:
    if (longest := max(map(len, words))) <= LONGEST_WORD:
        return None
    return (
        f"a word has {longest:,} characters; the limit is {LONGEST_WORD:,}. "
        "If the text is not segmented, put a space between its words."
    )
