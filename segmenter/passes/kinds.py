"""The first pass: each word's kind, and the facts that the other passes look it up by."""

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t, uint16_t, uint64_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.matching import FORCED, PREFERRED, note_of
from cython.cimports.segmenter.decoding.memory import reserve
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.model import layout
from cython.cimports.segmenter.model.characters import Text, category_at
from cython.cimports.segmenter.model.runs import NO_CODE, read_unit
from cython.cimports.segmenter.model.words import MOST_UNITS, extend_key, word_id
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
        gives = ["description", "new words"] if tells_new_words else ["description"]
        self.declare(decoder, [], gives, ["new words", "names", "full names"])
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

    def last_text(self, result: Result) -> Text:
        return Text(
            characters=result.characters + result.first_character, table=self.tables.characters
        )

    def describe(
        self, text: cython.pointer[Text], start: int32_t, end: int32_t, word: cython.pointer[Word]
    ) -> cython.void:
        codes = cython.declare(uint16_t[MOST_UNITS])
        key: uint64_t = 0
        kind: uint8_t = SPACE_KIND
        units: int32_t = 0
        position = start
        while position < end and units < MOST_UNITS:
            unit = read_unit(text, position)
            if unit.code != NO_CODE:
                codes[units], key = unit.code, extend_key(key, unit.code)
                units += 1
                if unit.code <= layout.EMOJI:
                    kind = min(kind, KIND_OF_CODE[unit.code])
                else:
                    kind = min(kind, KIND_OF_CATEGORY[category_at(text, position)])
            position = unit.end
        if not units:  # Invisible characters, between words.
            codes[0], units, kind = layout.BOUNDARY, 1, PUNCTUATION_KIND
            key = extend_key(key, layout.BOUNDARY)
        if self.tells_new_words and kind == WORD_KIND:
            is_new: cython.bint = word_id(self.tables, codes, units) == layout.UNKNOWN_WORD
            kind = NEW_KIND if is_new or position < end else kind
        word.key, word.units = key, units
        word.user_tag = word.name = word.is_full_name = 0
        word.first, word.last = codes[0], codes[units - 1]
        if self.user is not None:
            note = note_of(self.user, text.characters + start, end - start)
            if note.rule in (PREFERRED, FORCED):
                kind, word.user_tag = USER_KIND, note.tag
        word.kind = kind
