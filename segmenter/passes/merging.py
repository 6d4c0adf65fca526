"""The coarse granularity: each name becomes one word, and then each listed term.

Only whole words are joined, so a term never wins against a likelier reading of its characters. Of
terms that overlap, the leftmost wins, then the longest. The user's words stay as they are.
"""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.matching import BLOCKED, note_of
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.model.hashing import prefetch, scramble
from cython.cimports.segmenter.model.keyed import (
    IS_TERM,
    STARTS_TERM,
    TERM_BITS,
    KeyedTable,
    entry_for,
    value_in,
)
from cython.cimports.segmenter.model.words import MOST_GAPS
from cython.cimports.segmenter.passes.kinds import USER_KIND, Describer
from cython.cimports.segmenter.passes.pipeline import Pass
from cython.cimports.segmenter.passes.tagging import FULL_NAME, kind_of_name, name_end

# A key times POWERS[n], plus the key of a word of n units, is the key of the two joined.
POWERS = cython.declare(uint64_t[MOST_GAPS])
POWERS[0] = 1
for _length in range(1, MOST_GAPS):
    POWERS[_length] = scramble(POWERS[_length - 1])


@cython.final
@cython.cclass
class Merger(Pass):
    terms: KeyedTable
    describer: Describer
    describes_wholes: cython.bint

    def __init__(
        self,
        terms: KeyedTable,
        describer: Describer,
        describes_wholes: cython.bint,
        joins_names: cython.bint,
    ):
        kinds = describer.gives if describes_wholes else []
        names = ["names", "full names"] if joins_names else []
        needs = {"description", *kinds, *names[:1]}
        gives = ["coarse", *kinds, *names] if describes_wholes else ["coarse"]
        spoils = ["description", "new words", "names", "full names", "tags", "fine"]
        self.declare(describer.decoder, needs, gives, spoils)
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
            end = name_end(words, first, count)
            name: int32_t = words[first].name if end > first else 0
            if not name:
                end = self._term_end(words, first, count)
            if end > first + 1 and not self._may_join(result, first, end):
                end, name = first + 1, 0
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
                words[place].name = kind_of_name(name) if name and name != FULL_NAME else name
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
            if not found or name_end(words, index, count) > index:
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
    return key * POWERS[word.units] + word.key
