"""Finds names. A chain labels each unit, so a name need not start or end with a word."""

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.result import Name, Result, Word
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.chains import (
    ALONE,
    BEGINS,
    ENDS,
    FIRST_NAME,
    GOES_ON,
    IS_FOREIGN,
    IS_LISTED,
    NO_NAME,
    Chain,
)
from cython.cimports.segmenter.model.characters import Text, category_at
from cython.cimports.segmenter.model.layout import HAN
from cython.cimports.segmenter.passes.kinds import NEW_KIND
from cython.cimports.segmenter.passes.labelling import MOST_ITEMS, Item, choose_labels, has_choice
from cython.cimports.segmenter.passes.name_features import (
    LONGEST_SPLIT,
    Passage,
    add_items,
    look_up_words,
    starts_with_surname,
)
from cython.cimports.segmenter.passes.naming import kind_of_name
from cython.cimports.segmenter.passes.pipeline import Pass, Pipeline


@cython.final
@cython.cclass
class NameFinder(Pass):
    """`user_labels` has, by the user's tag, a name's label, NO_NAME, or 0 to leave it open.

    `are_proper` says that the names are of people first, and then of other things with proper
    names. With `only_full_names`, it labels just the few words that may be one.
    """

    chain: Chain
    user_labels: cython.const[uint8_t][::1]
    are_proper: cython.bint
    only_full_names: cython.bint

    def __init__(
        self,
        decoder: Decoder,
        chain: Chain,
        user_labels: bytes,
        are_proper: cython.bint,
        only_full_names: cython.bint,
    ):
        user_tags: int32_t = decoder.user.tag_count if decoder.user is not None else 0
        if len(user_labels) <= user_tags or max(user_labels) >= chain.labels or not chain.traits:
            raise ValueError("the fixed labels do not fit the chain")
        gives = ["full names"] if only_full_names else ["full names", "names"]
        self.declare(decoder, ["description"], gives, ["names"])
        self.section = self.chain = chain
        self.user_labels, self.are_proper = user_labels, are_proper
        self.only_full_names = only_full_names

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        whole = self._passage(result)
        passage, result.name_count = cython.address(whole), 0
        if not self.only_full_names:
            look_up_words(self.chain, passage, 0, passage.count)
            for index in range(passage.count):
                passage.words[index].name = NO_NAME
            return self._find(result, passage, 0, passage.count)
        for index in range(passage.count if self.are_proper else 0):
            if self._may_be_full_name(passage, index):
                look_up_words(self.chain, passage, max(index - 4, 0), min(index + 5, passage.count))
                self._find(result, passage, index, index + 1)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _passage(self, result: Result) -> Passage:
        return Passage(
            text=Text(characters=result.characters, table=self.decoder.tables.characters),
            words=result.words + result.first_word,
            offsets=result.offsets + result.first_word,
            count=result.word_count - result.first_word,
            user_labels=cython.address(self.user_labels[0]),
            are_proper=self.are_proper,
        )

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_be_full_name(self, passage: cython.pointer[Passage], index: int32_t) -> cython.bint:
        word = passage.words + index
        is_shaped: cython.bint = 3 <= word.units <= 4 and word.kind <= NEW_KIND
        return is_shaped and starts_with_surname(self.chain, passage, index)

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def _find(
        self, result: Result, passage: cython.pointer[Passage], first: int32_t, end: int32_t
    ) -> cython.int:
        items = cython.declare(Item[MOST_ITEMS])
        before: int32_t = NO_NAME
        start: int32_t = 0
        following = word = first
        while following < end:
            size: int32_t = 0
            while following < end and size + LONGEST_SPLIT < MOST_ITEMS:
                size += add_items(self.chain, passage, following, end, items + size)
                following += 1
                if size > MOST_ITEMS // 4 and not has_choice(self.chain, items + size - 1):
                    break
            items[size].choices = 2 * NO_NAME  # After the last word, every name has ended.
            choose_labels(self.chain, items, size + (following == end), before, 0)
            for index in range(size):
                before = items[index].label
                place = before - kind_of_name(before) if before >= FIRST_NAME else GOES_ON
                start = items[index].start if place in (ALONE, BEGINS) else start
                if place in (ALONE, ENDS):
                    while passage.offsets[word + 1] <= start:
                        word += 1
                    name = Name(start=start, end=items[index].end, label=kind_of_name(before))
                    self._add(result, passage, word, name)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def _add(
        self, result: Result, passage: cython.pointer[Passage], first: int32_t, name: Name
    ) -> cython.int:
        """`first` is the word in which it starts."""
        words, offsets, last = passage.words, passage.offsets, first
        while offsets[last + 1] < name.end:
            last += 1
        if not self._stands(passage, first, name, first == last):
            return 0
        result.add_name(name)
        is_whole: cython.bint = offsets[first] == name.start and offsets[last + 1] == name.end
        for index in range(first, last + 1):
            place: int32_t = BEGINS if index == first else ENDS if index == last else GOES_ON
            words[index].name = name.label + (ALONE if first == last else place) if is_whole else 0
        if self.are_proper and words[first].name == FIRST_NAME:
            is_foreign = self.chain.traits[words[first].group].flags & IS_FOREIGN
            words[first].is_full_name = not is_foreign and self._may_be_full_name(passage, first)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _stands(
        self, passage: cython.pointer[Passage], first: int32_t, name: Name, is_one_word: cython.bint
    ) -> cython.bint:
        """A user's tag decides for a word. Letters and digits alone are a name only if listed."""
        word: cython.pointer[Word] = passage.words + first
        if is_one_word and self.user_labels[word.user_tag]:
            return self.user_labels[word.user_tag] != NO_NAME
        for position in range(name.start, name.end):
            if category_at(cython.address(passage.text), position) == HAN:
                return True
        is_listed: cython.bint = (
            self.chain.traits[word.group].flags & IS_LISTED or word.listed_place == BEGINS
        )
        return is_listed or not self.are_proper

    def items(self, pipeline: Pipeline, text) -> bytearray:
        """What the chain is asked about a text, for training. The pipeline describes its words."""
        pipeline.require(["description"])
        work = pipeline.process(text)
        passage = self._passage(work.result)
        storage = bytearray((len(text) + 1) * cython.sizeof(Item))
        items = cython.cast(cython.pointer[Item], cython.cast(cython.p_char, storage))
        look_up_words(self.chain, cython.address(passage), 0, passage.count)
        size: int32_t = 0
        for index in range(passage.count):
            size += add_items(
                self.chain, cython.address(passage), index, passage.count, items + size
            )
        items[size].choices, items[size].start, items[size].end = 2 * NO_NAME, len(text), len(text)
        return_workspace(work)
        return storage[: (size + 1) * cython.sizeof(Item)]
