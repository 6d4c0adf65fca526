"""Names by version 1 of their section, in which a tagger labels whole words."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.result import Name, Result, Word
from cython.cimports.segmenter.model.chains import FIRST_NAME
from cython.cimports.segmenter.passes.kinds import NEW_KIND
from cython.cimports.segmenter.passes.naming import kind_of_name, name_end
from cython.cimports.segmenter.passes.pipeline import Pass
from cython.cimports.segmenter.passes.tagging import Tagger

# The last label: one word that is a Chinese surname and a given name of two characters.
FULL_NAME = cython.declare(int32_t, 14)


@cython.final
@cython.cclass
class WordNameFinder(Pass):
    """With `only_full_names`, it asks the tagger about just the few words that may be one."""

    tagger: Tagger
    only_full_names: cython.bint

    def __init__(self, tagger: Tagger, only_full_names: cython.bint):
        gives = ["full names"] if only_full_names else ["full names", "names"]
        self.declare(tagger.decoder, ["description"], gives, ["names", "tags"])
        self.tagger, self.section, self.only_full_names = tagger, tagger.section, only_full_names

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        words, count = result.words + result.first_word, result.word_count - result.first_word
        offsets, result.name_count = result.offsets + result.first_word, 0
        if self.only_full_names:
            for index in range(count):
                if self._may_be_full_name(words, index):
                    self.tagger.look_up(words, max(index - 2, 0), min(index + 3, count))
                    self.tagger.label(words, index, index + 1, count)
                    words[index].is_full_name = words[index].tag == FULL_NAME
            return 0
        self.tagger.look_up(words, 0, count)
        self.tagger.label(words, 0, count, count)
        for index in range(count):
            words[index].is_full_name = words[index].tag == FULL_NAME
            words[index].name = FIRST_NAME if words[index].is_full_name else words[index].tag
        for index in range(count):
            end = name_end(words, index, count)
            if end > index:
                result.add_name(Name(offsets[index], offsets[end], kind_of_name(words[index].name)))
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_be_full_name(self, words: cython.pointer[Word], index: int32_t) -> cython.bint:
        if not (3 <= words[index].units <= 4 and words[index].kind <= NEW_KIND):
            return False
        self.tagger.look_up(words, index, index + 1)
        choices = self.tagger.chain.choices + self.tagger.chain.group_choices[words[index].group]
        return choices[choices[0] + 1] == FULL_NAME
