"""The words with their offsets and kinds."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.characters import Text
from cython.cimports.segmenter.output.parts import Parts, find_known_pieces, find_parts
from cython.cimports.segmenter.output.records import as_record_class, make_record
from cython.cimports.segmenter.output.selection import Selection, selects
from cython.cimports.segmenter.output.strings import make_word, make_words, prefetch_words
from cython.cimports.segmenter.passes.kinds import NEW_KIND, Describer
from cython.cimports.segmenter.passes.pipeline import Pipeline

from segmenter.tokens import Kind, Token

TOKEN = cython.declare(type, as_record_class(Token))
KINDS = cython.declare(tuple, tuple(Kind))


@cython.final
@cython.cclass
class TokenLister:
    """`with_parts` is search mode. `known_only` cuts each new word into known ones."""

    pipeline: Pipeline
    describer: Describer
    selection: Selection
    with_parts: cython.bint
    known_only: cython.bint
    is_plain: cython.bint

    def __init__(
        self,
        pipeline: Pipeline,
        selection: Selection,
        with_parts: cython.bint,
        known_only: cython.bint,
    ):
        selection.check(pipeline)
        self.pipeline, self.selection = pipeline, selection
        self.describer = Describer(pipeline.decoder, True)
        self.with_parts, self.known_only = with_parts, known_only
        drops_any: cython.bint = selection.dropped_kinds or selection.stop_words is not None
        self.is_plain = not (with_parts or known_only or drops_any)

    def tokens(self, text) -> list:
        work = self.pipeline.process(text)
        result: Result = work.result
        tokens = self._one_each(result) if self.is_plain else self._chosen(result)
        return_workspace(work)
        return tokens

    @cython.cfunc
    def _one_each(self, result: Result) -> list:
        tokens, offsets = make_words(result, 0, result.word_count), result.offsets
        for index in range(result.word_count):
            kind = KINDS[result.words[index].kind]
            tokens[index] = make_record(
                TOKEN, tokens[index], offsets[index], offsets[index + 1], kind
            )
        return tokens

    @cython.cfunc
    def _chosen(self, result: Result) -> list:
        source = self.describer.last_text(result)
        pieces = cython.declare(Parts)
        tokens: list = []
        prefetch_words(result, 0, result.word_count)
        for index in range(result.word_count):
            start, end, word = (
                result.offsets[index],
                result.offsets[index + 1],
                result.words + index,
            )
            if not self.known_only or word.kind != NEW_KIND:
                self._add_with_parts(tokens, cython.address(source), start, end, word)
                continue
            find_known_pieces(
                self.pipeline.decoder, cython.address(source), start, end, cython.address(pieces)
            )
            for piece in range(pieces.count):
                self.describer.describe(
                    cython.address(source), pieces.starts[piece], pieces.ends[piece], word
                )
                self._add_with_parts(
                    tokens, cython.address(source), pieces.starts[piece], pieces.ends[piece], word
                )
        return tokens

    @cython.cfunc
    def _add_with_parts(
        self,
        tokens: list,
        text: cython.pointer[Text],
        start: int32_t,
        end: int32_t,
        word: cython.pointer[Word],
    ) -> cython.int:
        parts = cython.declare(Parts)
        inner = cython.declare(Word)
        if not self.with_parts or end - start < 3:
            return self._add(tokens, text, start, end, word)
        find_parts(self.pipeline.decoder, text, start, end, word, cython.address(parts))
        for part in range(parts.count):
            inner = word[0]
            if parts.ends[part] - parts.starts[part] < end - start:
                self.describer.describe(
                    text, parts.starts[part], parts.ends[part], cython.address(inner)
                )
            self._add(tokens, text, parts.starts[part], parts.ends[part], cython.address(inner))
        return 0

    @cython.cfunc
    def _add(
        self,
        tokens: list,
        text: cython.pointer[Text],
        start: int32_t,
        end: int32_t,
        word: cython.pointer[Word],
    ) -> cython.int:
        if selects(self.selection, text.characters + start, end - start, word):
            string = make_word(text.characters + start, end - start)
            tokens.append(make_record(TOKEN, string, start, end, KINDS[word.kind]))
        return 0
