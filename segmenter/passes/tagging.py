"""A chain that labels words: their parts of speech."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.chains import EDGE_LABEL, MOST_LABELS, NO_NAME, Chain
from cython.cimports.segmenter.model.keyed import GROUP_BITS, entry_for, value_in
from cython.cimports.segmenter.model.layout import BOUNDARY
from cython.cimports.segmenter.passes.labelling import (
    MOST_ITEMS,
    Item,
    add_feature,
    choose_labels,
    has_choice,
)
from cython.cimports.segmenter.passes.pipeline import Pass, Pipeline

# What stands beyond a text's ends, and for whitespace.
EDGE = cython.declare(Word)
EDGE.group = 1 << GROUP_BITS


@cython.final
@cython.cclass
class Tagger(Pass):
    """A label is fixed by `user_labels[the user's tag]` or by `name_labels[the place in a name]`.

    In both, 0 fixes nothing. With `common_labels` it follows the names in full: a word that is in
    none has `common_labels[label]` in place of a label.
    """

    def __init__(
        self,
        decoder: Decoder,
        chain: Chain,
        user_labels: bytes,
        name_labels: bytes = b"",
        common_labels: bytes = b"",
    ):
        user_tags: int32_t = decoder.user.tag_count if decoder.user is not None else 0
        fixed = user_labels + name_labels + common_labels
        if (
            len(user_labels) <= user_tags
            or max(fixed) >= chain.labels
            or chain.traits is not cython.NULL
        ):
            raise ValueError("the fixed labels do not fit the chain")
        self.declare(
            decoder, ["description", "names"] if common_labels else ["description"], ["tags"]
        )
        self.section = self.chain = chain
        self.tag_count = chain.labels + user_tags
        self.user_labels, self.name_labels = user_labels, name_labels.ljust(MOST_LABELS, b"\0")
        self.common_labels = common_labels + bytes(range(len(common_labels), MOST_LABELS))

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        words, count = result.words + result.first_word, result.word_count - result.first_word
        self.look_up(words, 0, count)
        self.label(words, 0, count, count)
        for index in range(count):
            word = words + index
            if word.user_tag:  # It has its own number, after the chain's labels.
                word.tag = self.chain.labels + word.user_tag - 1
            elif word.name == NO_NAME:
                word.tag = self.common_labels[word.tag]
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
        """Set the tags of some of a text's `count` words."""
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
                before = words[first + index].tag = items[index].label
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
        item.wanted, item.feature_count, item.choices = 0, 0, self.chain.group_choices[word.group]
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
    add_feature(chain, item, 0, word.key, 0)
    add_feature(chain, item, 1, word.first, length)
    add_feature(chain, item, 2, word.last, length > 1)
    add_feature(chain, item, 3, word.group, length)
    add_feature(chain, item, 4, left.key, 0)
    add_feature(chain, item, 5, right.key, 0)
    add_feature(chain, item, 6, word.key, left.group)
    add_feature(chain, item, 7, word.key, right.group)
    add_feature(chain, item, 8, word.group, left.group)
    add_feature(chain, item, 9, word.group, right.group)
    add_feature(chain, item, 10, far_left.key, 0)
    add_feature(chain, item, 11, far_right.key, 0)
    add_feature(chain, item, 12, left.key, word.key)
    add_feature(chain, item, 13, word.key, right.key)
    add_feature(chain, item, 14, right.group, far_right.group)
    add_feature(chain, item, 15, right.last, min(right.units, 3))
