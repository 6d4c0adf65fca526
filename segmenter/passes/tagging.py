"""One chain tagger, which gives words their parts of speech or their places in names."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.chains import EDGE_LABEL, MOST_LABELS, Chain
from cython.cimports.segmenter.model.hashing import prefetch
from cython.cimports.segmenter.model.keyed import GROUP_BITS, entry_for, value_in
from cython.cimports.segmenter.model.layout import BOUNDARY
from cython.cimports.segmenter.passes.kinds import NEW_KIND
from cython.cimports.segmenter.passes.labelling import (
    ITEM_FEATURES,
    MOST_ITEMS,
    Item,
    choose_labels,
    has_choice,
    set_feature,
)
from cython.cimports.segmenter.passes.pipeline import Pass, Pipeline
from cython.cimports.segmenter.passes.tagging import FULL_NAME

# What stands beyond a text's ends, and for whitespace.
EDGE = cython.declare(Word)
EDGE.group = 1 << GROUP_BITS


@cython.final
@cython.cclass
class Tagger(Pass):
    """A label is fixed by `user_labels[the user's tag]` or by `name_labels[the place in a name]`.

    In both, 0 fixes nothing. A user's tag comes out with its own number, after the chain's labels.
    """

    def __init__(
        self,
        decoder: Decoder,
        chain: Chain,
        finds_names: cython.bint,
        user_labels: bytes,
        name_labels: bytes,
    ):
        user_tags: int32_t = decoder.user.tag_count if decoder.user is not None else 0
        if len(user_labels) <= user_tags or max(user_labels + name_labels) >= chain.labels:
            raise ValueError("the fixed labels do not fit the chain")
        self.declare(decoder, ["description"], ["names", "full names"] if finds_names else ["tags"])
        self.tag_count = 0 if finds_names else chain.labels + user_tags
        name_labels = name_labels.ljust(MOST_LABELS, b"\0")
        self.section = self.chain = chain
        self.finds_names, self.user_labels, self.name_labels = finds_names, user_labels, name_labels

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        words, count = result.words + result.first_word, result.word_count - result.first_word
        self.look_up(words, 0, count)
        self.label(words, 0, count, count)
        return 0

    def look_up(self, words: cython.pointer[Word], first: int32_t, end: int32_t) -> cython.void:
        """Set the words' groups."""
        for index in range(first, end):
            key = words[index].key
            group: uint32_t = value_in(entry_for(self.chain, key)[0], key, GROUP_BITS)
            words[index].group = group if group < self.chain.groups else 0

    def label(
        self, words: cython.pointer[Word], first: int32_t, end: int32_t, count: int32_t
    ) -> cython.void:
        """Label some of a text's `count` words."""
        items = cython.declare(Item[MOST_ITEMS])
        before: int32_t = EDGE_LABEL
        while first < end:
            size: int32_t = 0
            while size < MOST_ITEMS - 1 and first + size < end:
                self.fill(items + size, words, first + size, count)
                size += 1
                if size > MOST_ITEMS // 4 and not has_choice(self.chain, items + size - 1):
                    break
            # The path ends with a step to the edge, as it does in training.
            items[size].choices = 2 * EDGE_LABEL
            choose_labels(self.chain, items, size + (first + size == end), before, 0)
            for index in range(size):
                word, before = words + first + index, items[index].label
                if self.finds_names:
                    word.name = before
                else:
                    word.tag = self.chain.labels + word.user_tag - 1 if word.user_tag else before
            first += size

    def fill(
        self,
        item: cython.pointer[Item],
        words: cython.pointer[cython.const[Word]],
        index: int32_t,
        count: int32_t,
    ) -> cython.void:
        word = words + index
        fixed: int32_t = self.user_labels[word.user_tag] or self.name_labels[word.name]
        item.wanted, item.choices = 0, self.chain.group_choices[word.group]
        if fixed or word.first == BOUNDARY:
            item.choices = 2 * fixed
        elif has_choice(self.chain, item):
            left, right = _beside(words, index - 1, count), _beside(words, index + 1, count)
            far_left = left if left == cython.address(EDGE) else _beside(words, index - 2, count)
            far_right = right if right == cython.address(EDGE) else _beside(words, index + 2, count)
            _set_features(self.chain, item, far_left, left, word, right, far_right)

    def items(self, pipeline: Pipeline, words: list) -> bytearray:
        """What the chain is asked about some words, for training. The pipeline describes them."""
        pipeline.require(["description"])
        work = pipeline.process_words(words)
        storage = bytearray(len(words) * cython.sizeof(Item))
        items = cython.cast(cython.pointer[Item], cython.cast(cython.p_char, storage))
        self.look_up(work.result.words, 0, len(words))
        for index in range(len(words)):
            self.fill(items + index, work.result.words, index, len(words))
        return_workspace(work)
        return storage


@cython.final
@cython.cclass
class FullNameFinder(Pass):
    """Search mode wants only these names, so it asks the tagger about the few words that may be."""

    tagger: Tagger

    def __init__(self, tagger: Tagger):
        self.declare(tagger.decoder, ["description"], ["full names"], ["names"])
        self.tagger, self.section = tagger, tagger.section

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        words, count = result.words + result.first_word, result.word_count - result.first_word
        for index in range(count):
            if self._may_be_one(words, index):
                self.tagger.look_up(words, max(index - 2, 0), min(index + 3, count))
                words[index].name = 0
                self.tagger.label(words, index, index + 1, count)
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _may_be_one(self, words: cython.pointer[Word], index: int32_t) -> cython.bint:
        if not (3 <= words[index].units <= 4 and words[index].kind <= NEW_KIND):
            return False
        self.tagger.look_up(words, index, index + 1)
        choices = self.tagger.chain.choices + self.tagger.chain.group_choices[words[index].group]
        return choices[choices[0] + 1] == FULL_NAME  # It sorts last.


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _beside(
    words: cython.pointer[cython.const[Word]], index: int32_t, count: int32_t
) -> cython.pointer[cython.const[Word]]:
    return (
        words + index
        if 0 <= index < count and words[index].first != BOUNDARY
        else cython.address(EDGE)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _set_features(
    chain: Chain,
    item: cython.pointer[Item],
    far_left: cython.pointer[cython.const[Word]],
    left: cython.pointer[cython.const[Word]],
    word: cython.pointer[cython.const[Word]],
    right: cython.pointer[cython.const[Word]],
    far_right: cython.pointer[cython.const[Word]],
) -> cython.void:
    """A saved tagger depends on these, so a change needs a new version of its section."""
    length: uint64_t = min(word.units, 5)
    set_feature(chain, item, 0, word.key, 0)
    set_feature(chain, item, 1, word.first, length)
    set_feature(chain, item, 2, word.last, length > 1)
    set_feature(chain, item, 3, word.group, length)
    set_feature(chain, item, 4, left.key, 0)
    set_feature(chain, item, 5, right.key, 0)
    set_feature(chain, item, 6, word.key, left.group)
    set_feature(chain, item, 7, word.key, right.group)
    set_feature(chain, item, 8, word.group, left.group)
    set_feature(chain, item, 9, word.group, right.group)
    set_feature(chain, item, 10, far_left.key, 0)
    set_feature(chain, item, 11, far_right.key, 0)
    set_feature(chain, item, 12, left.key, word.key)
    set_feature(chain, item, 13, word.key, right.key)
    set_feature(chain, item, 14, right.group, far_right.group)
    set_feature(chain, item, 15, right.last, min(right.units, 3))
    for feature in range(ITEM_FEATURES):
        prefetch(chain.weights + item.features[feature])
