"""The coarse granularity: each name becomes one word, and then each listed term.

Only whole words are joined, so a term never wins against a likelier reading of its characters. Of
terms that overlap, the leftmost wins, then the longest. The user's words stay as they are.
"""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.matching import BLOCKED, note_of
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.model.chains import NO_NAME
from cython.cimports.segmenter.model.hashing import prefetch
from cython.cimports.segmenter.model.keyed import (
    IS_TERM,
    STARTS_TERM,
    TERM_BITS,
    KeyedTable,
    entry_for,
    value_in,
)
from cython.cimports.segmenter.model.words import joined_key
from cython.cimports.segmenter.passes.kinds import USER_KIND, Describer
from cython.cimports.segmenter.passes.naming import kind_of_name, name_end
from cython.cimports.segmenter.passes.pipeline import Pass


@cython.final
@cython.cclass
class Merger(Pass):
    terms: KeyedTable
    describer: Describer
    describes_wholes: cython.bint
    joins_names: cython.bint

    def __init__(
        self,
        terms: KeyedTable,
        describer: Describer,
        describes_wholes: cython.bint,
        joins_names: cython.bint,
    ):
        kinds = describer.gives if describes_wholes else []
        needs = {"description", *kinds, "names"} if joins_names else {"description", *kinds}
        spoils = ["description", "new words", "tags", "fine"]
        self.declare(describer.decoder, needs, ["coarse", *kinds], spoils)
        self.joins_names = joins_names
        self.section = self.terms = terms
        self.describer, self.describes_wholes = describer, describes_wholes

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        text, base = self.describer.last_text(result), result.first_character
        words, offsets, count = result.words, result.offsets, result.word_count
        for index in range(result.first_word + 1, count):
            prefetch(entry_for(self.terms, _joined(words[index - 1].key, words + index)))
        first = place = result.first_word
        while first < count:
            end = whole_name = name_end(words, first, count)
            if not (self.joins_names and end > first):
                end = self._term_end(words, first, count)
            if end > first + 1 and not self._may_join(result, first, end):
                end = first + 1
            is_plain: cython.bint = words[first].name == words[end - 1].name == NO_NAME
            name: int32_t = (
                kind_of_name(words[first].name) if end == whole_name else NO_NAME * is_plain
            )
            offsets[place] = offsets[first]
            if self.describes_wholes:
                words[place] = words[first]
                if end > first + 1:
                    self.describer.describe(
                        cython.address(text),
                        offsets[first] - base,
                        offsets[end] - base,
                        words + place,
                    )
                words[place].name = name
            first, place = end, place + 1
        result.word_count, offsets[place] = place, offsets[count]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _term_end(self, words: cython.pointer[Word], first: int32_t, count: int32_t) -> int32_t:
        """Of the longest term from this word that takes in no name, or else of the word."""
        key, end = words[first].key, first + 1
        for index in range(first + 1, count):
            key = _joined(key, words + index)
            found: uint32_t = value_in(entry_for(self.terms, key)[0], key, TERM_BITS)
            if not found or (self.joins_names and name_end(words, index, count) > index):
                break
            end = index + 1 if found & IS_TERM else end
            if not found & STARTS_TERM:
                break
        return end

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_join(self, result: Result, first: int32_t, end: int32_t) -> cython.bint:
        if self.describer.user is None:
            return True
        for index in range(first, end):
            if result.words[index].kind == USER_KIND:
                return False
        start, length = result.offsets[first], result.offsets[end] - result.offsets[first]
        return note_of(self.describer.user, result.characters + start, length).rule != BLOCKED


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _joined(key: uint64_t, word: cython.pointer[Word]) -> uint64_t:
    return joined_key(key, word.key, word.units)
