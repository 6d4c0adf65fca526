"""Terms for a search index: words, their parts and their atoms, folded and in small letters."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.matching import UserWords, note_of
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.source import utf8_size
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.characters import Text, category_at
from cython.cimports.segmenter.model.layout import HAN, LETTER, PUNCTUATION, SYMBOL
from cython.cimports.segmenter.output.buffers import Buffer, room
from cython.cimports.segmenter.output.parts import Parts, atom_end, find_parts, is_content
from cython.cimports.segmenter.output.strings import make_word, prefetch_words
from cython.cimports.segmenter.passes.kinds import (
    LATIN_KIND,
    NEW_KIND,
    NUMBER_KIND,
    URL_KIND,
    USER_KIND,
)
from cython.cimports.segmenter.passes.pipeline import Pipeline

# By code point, the strings that have been made. Most terms are one character.
CHARACTERS = cython.declare(list, [None] * 0xA000)


@cython.final
@cython.cclass
class TermLister:
    """An atom is a Han character, an emoji, or a stretch of letters or of digits.

    `folds` has the folded form of each code point, up to the last that has one.
    """

    pipeline: Pipeline
    stop_words: UserWords
    folds: cython.const[uint32_t][::1]

    def __init__(self, pipeline: Pipeline, stop_words: UserWords | None, folds):
        pipeline.require(["description"])
        self.pipeline, self.stop_words, self.folds = pipeline, stop_words, folds

    def terms(self, text) -> list:
        """Each word and its parts, then its atoms. So a word of one atom stands twice."""
        work = self.pipeline.process(text)
        result: Result = work.result
        source, scratch = self._text(result), Buffer()
        parts = cython.declare(Parts)
        terms: list = []
        prefetch_words(result, 0, result.word_count)
        for index in range(result.word_count):
            start, end = result.offsets[index], result.offsets[index + 1]
            if self._is_stopped(cython.address(source), start, end):
                continue
            self._find_compounds(result, cython.address(source), index, cython.address(parts))
            for part in range(parts.count):
                self._add(
                    terms, cython.address(source), parts.starts[part], parts.ends[part], scratch
                )
            before, word_start = len(terms), start
            while start < end:
                next_start = atom_end(cython.address(source), start, end)
                if category_at(cython.address(source), start) == HAN and self.stop_words is None:
                    terms.append(self._han_term(source.characters[start]))
                elif is_content(cython.address(source), start):
                    self._add(terms, cython.address(source), start, next_start, scratch)
                start = next_start
            is_marked = self._add_marked(terms, result, index, word_start, scratch)
            if not (parts.count or is_marked) and len(terms) == before + 1:
                terms.append(terms[before])
        return_workspace(work)
        return terms

    def positions(self, text) -> list:
        """For each atom: its offsets in UTF-8, itself, and the words and parts that it starts."""
        work = self.pipeline.process(text)
        result: Result = work.result
        source, scratch = self._text(result), Buffer()
        parts = cython.declare(Parts)
        positions: list = []
        size: cython.Py_ssize_t = 0
        for index in range(result.word_count):
            start, end = result.offsets[index], result.offsets[index + 1]
            self._find_compounds(result, cython.address(source), index, cython.address(parts))
            part: int32_t = 0
            is_first: cython.bint = True
            while start < end:
                next_start, first_byte = atom_end(cython.address(source), start, end), size
                for position in range(start, next_start):
                    size += utf8_size(source.characters[position])
                if is_content(cython.address(source), start):
                    entry = [
                        first_byte,
                        size,
                        self._fold(cython.address(source), start, next_start, scratch),
                    ]
                    while part < parts.count and parts.starts[part] < next_start:
                        self._add(
                            entry,
                            cython.address(source),
                            parts.starts[part],
                            parts.ends[part],
                            scratch,
                        )
                        part += 1
                    # The C++ of Visual-C++ can be looked for by itself.
                    if is_first or (
                        next_start < end and source.characters[next_start] in (0x2B, 0x23)
                    ):
                        self._add_marked(
                            entry,
                            result,
                            index,
                            result.offsets[index] if is_first else start,
                            scratch,
                        )
                    is_first = False
                    positions.append(tuple(entry))
                start = next_start
        return_workspace(work)
        return positions

    @cython.cfunc
    def _add_marked(
        self, terms: list, result: Result, index: int32_t, start: int32_t, scratch: Buffer
    ) -> cython.bint:
        """A run or a user word with its punctuation, from `start` on, if it has any."""
        kind, end = result.words[index].kind, result.offsets[index + 1]
        if kind != USER_KIND and not URL_KIND <= kind <= NUMBER_KIND:
            return False
        source = self._text(result)
        text = cython.address(source)
        has_marks: cython.bint = False
        has_content: cython.bint = False
        for position in range(start, end):
            has_marks |= _is_mark(text, position)
            has_content |= is_content(text, position)
        if has_marks and has_content and not self._is_stopped(text, start, end):
            terms.append(self._fold(text, start, end, scratch, True))
        return has_marks

    @cython.cfunc
    def _han_term(self, character: uint32_t) -> object:
        folded: uint32_t = self.folds[character] if character < self.folds.shape[0] else character
        if folded >= len(CHARACTERS):
            return chr(folded)
        if CHARACTERS[folded] is None:
            CHARACTERS[folded] = chr(folded)
        return CHARACTERS[folded]

    @cython.cfunc
    @cython.exceptval(check=False)
    def _text(self, result: Result) -> Text:
        return Text(characters=result.characters, table=self.pipeline.decoder.tables.characters)

    @cython.cfunc
    @cython.exceptval(check=False)
    def _is_stopped(self, text: cython.pointer[Text], start: int32_t, end: int32_t) -> cython.bint:
        return (
            self.stop_words is not None
            and note_of(self.stop_words, text.characters + start, end - start).rule
        )

    @cython.cfunc
    @cython.exceptval(check=False)
    def _find_compounds(
        self,
        result: Result,
        text: cython.pointer[Text],
        index: int32_t,
        parts: cython.pointer[Parts],
    ) -> cython.void:
        """Of a word and its parts, those with several atoms. A number or an address has none."""
        start, end, word = result.offsets[index], result.offsets[index + 1], result.words + index
        parts.count = kept = 0
        if end - start == 2 and category_at(text, start) == category_at(text, start + 1) == HAN:
            parts.count, parts.starts[0], parts.ends[0] = 1, start, end  # The commonest case.
            return
        if end - start > 1 and (word.kind <= NEW_KIND or word.kind == LATIN_KIND):
            find_parts(self.pipeline.decoder, text, start, end, word, parts)
        for part in range(parts.count):
            start, end = parts.starts[part], parts.ends[part]
            parts.starts[kept], parts.ends[kept] = start, end
            atoms: int32_t = 0
            while start < end and atoms < 2:
                atoms += is_content(text, start)
                start = atom_end(text, start, end)
            kept += atoms > 1
        parts.count = kept

    @cython.cfunc
    def _add(
        self, terms: list, text: cython.pointer[Text], start: int32_t, end: int32_t, scratch: Buffer
    ) -> cython.int:
        if not self._is_stopped(text, start, end):
            terms.append(self._fold(text, start, end, scratch))
        return 0

    @cython.cfunc
    def _fold(
        self,
        text: cython.pointer[Text],
        start: int32_t,
        end: int32_t,
        scratch: Buffer,
        with_marks: cython.bint = False,
    ) -> str:
        """Without whatever is no part of an atom, unless it is to keep punctuation."""
        folded = cython.cast(cython.pointer[uint32_t], room(scratch, 4 * (end - start + 3)))
        length: int32_t = 0
        for position in range(start, end):
            character: uint32_t = text.characters[position]
            folded[length] = self.folds[character] if character < self.folds.shape[0] else character
            length += is_content(text, position) or (with_marks and _is_mark(text, position))
        return make_word(folded, length)


@cython.cfunc
@cython.exceptval(check=False)
def _is_mark(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    category = category_at(text, position)
    return category in (PUNCTUATION, SYMBOL, LETTER) and not is_content(text, position)
