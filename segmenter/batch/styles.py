"""How one line's words are written."""

from dataclasses import dataclass
from json.encoder import encode_basestring as quoted
from typing import Protocol

from segmenter.errors import InputError
from segmenter.files.text import split_lines
from segmenter.first_use import cached_property
from segmenter.helpers.user_words import Words
from segmenter.segmenting import Segmenter, Tagset
from segmenter.tokens import Token, spans

FORMATS = ("words", "terms", "jsonl", "conllu")


class Joins(Protocol):
    def join_lines(self, text: str) -> bytes: ...
    def join_each(self, texts: list[str]) -> list[bytes]: ...


@dataclass(frozen=True)
class Style:
    """`tagset` is None for no tags."""

    segmenter: Segmenter
    format: str
    delimiter: str
    tagset: Tagset | None
    keep_punctuation: bool
    stop_words: Words

    def __post_init__(self) -> None:
        if self.format not in FORMATS:
            raise ValueError(f"format must be one of {', '.join(FORMATS)}, not {self.format!r}")
        if "\n" in self.delimiter or "\r" in self.delimiter:
            raise InputError(
                "A line break in the delimiter would add lines. Try the conllu format."
            )
        if self.format == "terms" and self.tagset:
            raise InputError("Search terms have no tags. Leave out --tags.")
        if self.format == "conllu" and (self.stop_words or not self.keep_punctuation):
            raise InputError("CoNLL-U has every word of its text, so none can be dropped.")
        self.joiner  # noqa: B018  # A model that lacks a tagger fails now, before any output.

    @property
    def is_delimited(self) -> bool:
        return self.format in ("words", "terms")

    @cached_property
    def joiner(self) -> Joins:
        if self.format == "terms":
            return TermJoiner(self)
        return self.segmenter.joiner(
            self.delimiter,
            tagset=self.tagset,
            keep_punctuation=self.keep_punctuation,
            stop_words=self.stop_words,
        )

    def as_json(self, line: str) -> str:
        tokens = self._tokens(line)
        tags = [
            f', "tag": {quoted(tag)}' if tag else ""
            for tag in self._tags(line, tokens, self.tagset)
        ]
        objects = [
            f'{{"word": {quoted(word)}, "start": {start}, "end": {end}, "kind": "{kind}"{tag}}}'
            for (word, start, end, kind), tag in zip(tokens, tags, strict=True)
        ]
        return f'{{"text": {quoted(line)}, "tokens": [{", ".join(objects)}]}}\n'

    def as_conllu(self, line: str, identifier: str) -> str:
        # The format allows no line separator, and no tab in a field.
        text = " ".join(line.split())
        tokens = self._tokens(text)
        has_universal = self.tagset and self.segmenter.has_universal_tags
        universal = self._tags(text, tokens, "upos" if has_universal else None)
        own = self._tags(text, tokens, self.tagset and "pku")
        rows = [
            f"{rank}\t{token.word}\t_\t{upos or '_'}\t{xpos or '_'}\t_\t_\t_\t_\t"
            + ("_\n" if text.startswith(" ", token.end) else "SpaceAfter=No\n")
            for rank, (token, upos, xpos) in enumerate(zip(tokens, universal, own, strict=True), 1)
        ]
        return f"# sent_id = {identifier}\n# text = {text}\n{''.join(rows)}\n" if rows else ""

    def _tokens(self, text: str) -> list[Token]:
        return self.segmenter.tokenize(
            text,
            keep_whitespace=False,
            keep_punctuation=self.keep_punctuation,
            stop_words=self.stop_words,
        )

    def _tags(self, text: str, tokens: list[Token], tagset: Tagset | None) -> list[str]:
        if not tagset:
            return [""] * len(tokens)
        tagged = self.segmenter.tag(text, tagset)
        tag_at = dict(
            zip(spans(word for word, _ in tagged), (tag for _, tag in tagged), strict=True)
        )
        return [tag_at[token.start, token.end] for token in tokens]


@dataclass(frozen=True)
class TermJoiner:
    style: Style

    def join_lines(self, text: str) -> bytes:
        terms, join = self.style.segmenter.terms, self.style.delimiter.join
        lines = (
            join(terms(line, stop_words=self.style.stop_words)) + "\n" * (line[-1] in "\r\n")
            for line in split_lines(text)
        )
        return "".join(lines).encode("utf-8", "backslashreplace")

    def join_each(self, texts: list[str]) -> list[bytes]:
        return list(map(self.join_lines, texts))
