"""The first pass: each word's kind, and the facts that the other passes look it up by."""

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t, uint64_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.matching import FORCED, PREFERRED, note_of
from cython.cimports.segmenter.decoding.memory import reserve
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.model import layout
from cython.cimports.segmenter.model.runs import Text
from cython.cimports.segmenter.model.tables import category_of
from cython.cimports.segmenter.model.words import Spelling, extend_key, spell, word_id
from cython.cimports.segmenter.passes.kinds import (
    EMAIL_KIND,
    EMOJI_KIND,
    LATIN_KIND,
    NEW_KIND,
    NUMBER_KIND,
    PUNCTUATION_KIND,
    SPACE_KIND,
    SYMBOL_KIND,
    URL_KIND,
    USER_KIND,
    WORD_KIND,
)
from cython.cimports.segmenter.passes.pipeline import Pass

KIND_OF_CATEGORY = cython.declare(uint8_t[16])
KIND_OF_CATEGORY[layout.HAN] = WORD_KIND
KIND_OF_CATEGORY[layout.PUNCTUATION] = PUNCTUATION_KIND
KIND_OF_CATEGORY[layout.SYMBOL] = KIND_OF_CATEGORY[layout.MARK] = SYMBOL_KIND
KIND_OF_CATEGORY[layout.DIGIT] = NUMBER_KIND
KIND_OF_CATEGORY[layout.LETTER] = LATIN_KIND
# These runs are known by their code, not by their first character.
KIND_OF_CODE = cython.declare(uint8_t[4])
KIND_OF_CODE[layout.BOUNDARY] = SPACE_KIND
KIND_OF_CODE[layout.URL] = URL_KIND
KIND_OF_CODE[layout.EMAIL] = EMAIL_KIND
KIND_OF_CODE[layout.EMOJI] = EMOJI_KIND


@cython.final
@cython.cclass
class Describer(Pass):
    """Telling a new word from a known one takes a look-up, which most passes can do without."""

    def __init__(self, decoder: Decoder, tells_new_words: cython.bint):
        self.tables, self.user, self.tells_new_words = decoder.tables, decoder.user, tells_new_words

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        reserve(
            cython.address(result.words),
            cython.address(result.word_capacity),
            result.word_count,
            cython.sizeof(Word),
        )
        text, offsets, base = self.last_text(result), result.offsets, result.first_character
        has_patterns: cython.bint = self.user is not None and self.user.find_spans is not None
        for word in range(result.first_word, result.word_count):
            self.describe(
                cython.address(text),
                offsets[word] - base,
                offsets[word + 1] - base,
                result.words + word,
            )
            if has_patterns and result.is_match[word]:
                result.words[word].kind = USER_KIND
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def last_text(self, result: Result) -> Text:
        return Text(
            characters=result.characters + result.first_character, table=self.tables.characters
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def describe(
        self, text: cython.pointer[Text], start: int32_t, end: int32_t, word: cython.pointer[Word]
    ) -> cython.void:
        spelling = cython.declare(Spelling)
        is_whole = spell(text, start, end, cython.address(spelling))
        key: uint64_t = 0
        kind: uint8_t = SPACE_KIND
        if not spelling.length:  # Invisible characters, between words.
            spelling.codes[0], spelling.length, kind = layout.BOUNDARY, 1, PUNCTUATION_KIND
        for unit in range(spelling.length):
            code = spelling.codes[unit]
            key = extend_key(key, code)
            if code <= layout.EMOJI:
                kind = min(kind, KIND_OF_CODE[code])
            else:
                category = category_of(
                    cython.address(text.table), text.characters[spelling.offsets[unit]]
                )
                kind = min(kind, KIND_OF_CATEGORY[category])
        if self.tells_new_words and kind == WORD_KIND:
            is_new: cython.bint = (
                word_id(self.tables, spelling.codes, spelling.length) == layout.UNKNOWN_WORD
            )
            kind = NEW_KIND if is_new or not is_whole else kind
        word.key, word.units, word.user_tag, word.name = key, spelling.length, 0, 0
        word.first, word.last = spelling.codes[0], spelling.codes[spelling.length - 1]
        if self.user is not None:
            note = note_of(self.user, text.characters + start, end - start)
            if note.rule in (PREFERRED, FORCED):
                kind, word.user_tag = USER_KIND, note.tag
        word.kind = kind
