"""The formats in which `cut` writes words. Each is one row of `FORMATS`."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from json.encoder import encode_basestring as quoted
from typing import NamedTuple

from segmenter.errors import InputError
from segmenter.files.text import split_lines
from segmenter.rules.stop_words import stop_table
from segmenter.rules.user_words import Words
from segmenter.segmenting import Segmenter, Tagset, outputs_of

# From texts to their words, in UTF-8. A line break in a text stays one.
Join = Callable[[list[str]], list[bytes]]
# From some lines, each after its identifier, to the pieces of their output.
Frame = Callable[[Join, list[tuple[str, str]]], Iterable[bytes]]


@dataclass(frozen=True)
class Style:
    """`tagset` is None for no tags."""

    segmenter: Segmenter
    delimiter: str
    tagset: Tagset | None
    keep_punctuation: bool
    stop_words: Words


def _join_words(style: Style) -> Join:
    stopped = stop_table(style.segmenter.model, style.stop_words)
    outputs = outputs_of(style.segmenter)
    return outputs.joiner(style.delimiter, style.tagset, style.keep_punctuation, stopped).join_each


def _join_terms(style: Style) -> Join:
    if style.tagset:
        raise InputError("Search terms have no tags. Leave out --tags.")

    def join(line: str) -> str:
        terms = style.segmenter.terms(line, stop_words=style.stop_words)
        return style.delimiter.join(terms) + "\n" * (line[-1] in "\r\n")

    return lambda texts: [_encode("".join(map(join, split_lines(text)))) for text in texts]


def _join_objects(style: Style) -> Join:
    stopped = stop_table(style.segmenter.model, style.stop_words)
    outputs = outputs_of(style.segmenter)
    return outputs.json_joiner(style.tagset, style.keep_punctuation, stopped).join_each


def _frame_objects(join: Join, lines: list[tuple[str, str]]) -> Iterator[bytes]:
    texts = [text for _, text in lines]
    for text, tokens in zip(texts, join(texts), strict=True):
        yield b'{"text": %b, "tokens": [%b]}\n' % (_encode(quoted(text)), tokens)


def _join_rows(style: Style) -> Join:
    if style.stop_words or not style.keep_punctuation:
        raise InputError("CoNLL-U has every word of its text, so none can be dropped.")
    return outputs_of(style.segmenter).conllu_joiner(bool(style.tagset)).join_each


def _frame_rows(join: Join, lines: list[tuple[str, str]]) -> Iterator[bytes]:
    # The format allows no line separator, and no tab in a field.
    texts = [" ".join(text.split()) for _, text in lines]
    for (identifier, _), text, rows in zip(lines, texts, join(texts), strict=True):
        if rows:
            yield b"%b%b\n" % (_encode(f"# sent_id = {identifier}\n# text = {text}\n"), rows)


def _encode(text: str) -> bytes:
    return text.encode("utf-8", "backslashreplace")


class Format(NamedTuple):
    """One with no `frame` gives a line for a line, and so also fits in a table's cell."""

    joiner: Callable[[Style], Join]
    frame: Frame | None = None
    by_sentence: bool = False


FORMATS = {
    "words": Format(_join_words),
    "terms": Format(_join_terms),
    "jsonl": Format(_join_objects, _frame_objects),
    "conllu": Format(_join_rows, _frame_rows, by_sentence=True),
}
