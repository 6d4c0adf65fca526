"""What the chain of names is told about a word's units.

A saved chain depends on all of this, so a change needs a new version of its section.
"""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.result import Word
from cython.cimports.segmenter.model.chains import (
    BEGINS,
    ENDS,
    ENDS_NAMES,
    GOES_ON,
    IN_NO_NAME,
    IS_LISTED,
    IS_SURNAME,
    NO_NAME,
    STARTS_LISTED,
    Chain,
)
from cython.cimports.segmenter.model.hashing import prefetch
from cython.cimports.segmenter.model.keyed import GROUP_BITS, entry_for, value_in
from cython.cimports.segmenter.model.layout import CAPITALS, LATIN
from cython.cimports.segmenter.model.runs import read_unit
from cython.cimports.segmenter.model.words import Spelling, extend_key, joined_key, spell
from cython.cimports.segmenter.passes.kinds import (
    EMAIL_KIND,
    EMOJI_KIND,
    SPACE_KIND,
    SYMBOL_KIND,
    URL_KIND,
)
from cython.cimports.segmenter.passes.labelling import Item, add_feature
from cython.cimports.segmenter.passes.name_features import (
    ENDING_REACH,
    LONGEST_LISTED,
    LONGEST_SPLIT,
    Passage,
)

from segmenter.model.words import encode, word_key

# A word, and what the features read of it.
Sight = cython.struct(key=uint64_t, group=uint64_t, tag=uint64_t, first=uint64_t, last=uint64_t)


def name_key(alphabet, words: list) -> int:
    """By which the lexicon has a word, or several in a row."""
    key: uint64_t = 0
    for word in words:
        own: uint64_t = word_key(alphabet, word)
        codes = encode(alphabet, word)
        if len(codes) == 1 and ord(codes) in (CAPITALS, LATIN):
            own = 0
            for character in word:
                own = extend_key(own, ord(character))
        key = joined_key(key, own, min(len(codes), 256))
    return key


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _key(passage: cython.pointer[Passage], index: int32_t) -> uint64_t:
    """To the rest of the model all words in an alphabet are alike. Here their letters count."""
    word = passage.words + index
    if word.units > 1 or word.first not in (CAPITALS, LATIN):
        return word.key
    key: uint64_t = 0
    for position in range(passage.offsets[index], passage.offsets[index + 1]):
        key = extend_key(key, passage.text.characters[position])
    return key


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _group(chain: Chain, key: uint64_t) -> uint32_t:
    group: uint32_t = value_in(entry_for(chain, key)[0], key, GROUP_BITS)
    return group if group < chain.groups else 0


def look_up_words(
    chain: Chain, passage: cython.pointer[Passage], first: int32_t, end: int32_t
) -> cython.void:
    """Set their groups, and their places in the longest listed names of several words."""
    words = passage.words
    for index in range(first, end):
        prefetch(entry_for(chain, words[index].key))
    for index in range(first, end):
        words[index].group = _group(chain, _key(passage, index))
        words[index].listed = words[index].listed_place = 0
        if index > first and _may_both_be_in_name(chain, words + index - 1):
            prefetch(
                entry_for(
                    chain, joined_key(words[index - 1].key, words[index].key, words[index].units)
                )
            )
    while first + 1 < end:
        last = first
        if _may_both_be_in_name(chain, words + first):
            last = _mark_listed(chain, passage, first, end)
        first = last + 1


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _may_both_be_in_name(chain: Chain, words: cython.pointer[Word]) -> cython.bint:
    return (
        not (chain.traits[words[0].group].flags | chain.traits[words[1].group].flags) & IN_NO_NAME
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _mark_listed(
    chain: Chain, passage: cython.pointer[Passage], first: int32_t, end: int32_t
) -> int32_t:
    """Returns the last word of the name that starts here, or else this word."""
    words, key = passage.words, _key(passage, first)
    last: int32_t = first
    listed: uint32_t = 0
    reach: int32_t = first + LONGEST_LISTED
    for index in range(first + 1, min(reach, end)):
        key = joined_key(key, _key(passage, index), words[index].units)
        group = _group(chain, key)
        if chain.traits[group].flags & IS_LISTED:
            last, listed = index, group
        if not chain.traits[group].flags & STARTS_LISTED:
            break
    for index in range(first, last + 1 if last > first else first):
        words[index].listed = listed
        words[index].listed_place = BEGINS if index == first else ENDS if index == last else GOES_ON
    return last


def starts_with_surname(
    chain: Chain, passage: cython.pointer[Passage], index: int32_t
) -> cython.bint:
    """Whether all but the last two units of a word of three or four are one."""
    key = extend_key(0, passage.words[index].first)
    if passage.words[index].units > 3:
        key = extend_key(
            key, read_unit(cython.address(passage.text), passage.offsets[index] + 1).code
        )
    return chain.traits[_group(chain, key)].flags & IS_SURNAME


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_lone_space(passage: cython.pointer[Passage], index: int32_t) -> cython.bint:
    """Features look past one, as text from a PDF has them around its numbers."""
    return (
        0 <= index < passage.count
        and passage.words[index].kind == SPACE_KIND
        and passage.offsets[index + 1] - passage.offsets[index] == 1
        and passage.text.characters[passage.offsets[index]] == 0x20
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _step(passage: cython.pointer[Passage], index: int32_t, step: int32_t) -> int32_t:
    return index + step * (1 + _is_lone_space(passage, index + step))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sight(chain: Chain, passage: cython.pointer[Passage], index: int32_t) -> Sight:
    if not 0 <= index < passage.count or passage.words[index].kind == SPACE_KIND:
        return Sight(key=0, group=1 << GROUP_BITS, tag=0xFFFF, first=0, last=0)
    word = passage.words + index
    traits = chain.traits[word.group]
    return Sight(
        key=_key(passage, index),
        group=word.group,
        tag=traits.tag << 8 | traits.kind,
        first=word.first,
        last=word.last,
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fixed_label(chain: Chain, passage: cython.pointer[Passage], index: int32_t) -> int32_t:
    """0 if the chain is to choose."""
    word = passage.words + index
    if passage.user_labels[word.user_tag] > NO_NAME:
        return passage.user_labels[word.user_tag]
    if word.kind == SPACE_KIND or chain.traits[word.group].flags & IN_NO_NAME:
        return NO_NAME
    is_at_sign: cython.bint = passage.text.characters[passage.offsets[index]] in (0x40, 0xFF20)
    is_no_word: cython.bint = word.kind in (URL_KIND, EMAIL_KIND, EMOJI_KIND, SYMBOL_KIND)
    return NO_NAME * (passage.are_proper and (is_at_sign or is_no_word))


def add_items(
    chain: Chain,
    passage: cython.pointer[Passage],
    index: int32_t,
    end: int32_t,
    items: cython.pointer[Item],
) -> int32_t:
    """One for each unit of a word, or one for all of it. Returns how many."""
    if _is_lone_space(passage, index):
        return 0
    items.start, items.end, items.wanted = passage.offsets[index], passage.offsets[index + 1], 0
    fixed = _fixed_label(chain, passage, index)
    if fixed:
        items.choices = 2 * fixed
        return 1
    spelling = cython.declare(Spelling)
    is_spelled = spell(
        cython.address(passage.text), items.start, items.end, cython.address(spelling)
    )
    if not is_spelled or spelling.length > LONGEST_SPLIT:
        spelling.length, spelling.codes[0] = 1, passage.words[index].first
        spelling.offsets[0], spelling.offsets[1] = items.start, items.end
    word, count = _sight(chain, passage, index), spelling.length
    previous, following = _step(passage, index, -1), _step(passage, index, 1)
    left, right = _sight(chain, passage, previous), _sight(chain, passage, following)
    far_left = _sight(chain, passage, _step(passage, previous, -1))
    far_right = _sight(chain, passage, _step(passage, following, 1))
    traits, listed = chain.traits[word.group], chain.traits[passage.words[index].listed]
    listing: uint64_t = (listed.kind << 8 | listed.lists) << 8 | passage.words[index].listed_place
    for unit in range(count):
        item, code = items + unit, spelling.codes[unit]
        item.start, item.end = spelling.offsets[unit], spelling.offsets[unit + 1]
        item.choices, item.feature_count, item.wanted = chain.group_choices[0], 0, 0
        before: uint64_t = spelling.codes[unit - 1] if unit else left.last
        after: uint64_t = spelling.codes[unit + 1] if unit + 1 < count else right.first
        # Whether the unit is its word's first and its last; and that with the word's length.
        edges: uint64_t = (unit == 0) << 1 | (unit + 1 == count)
        place: uint64_t = min(count, 5) << 2 | edges
        add_feature(chain, item, 0, code, edges)
        add_feature(chain, item, 1, code, place << 1 | (word.group == 0))
        add_feature(chain, item, 2, before << 16 | code, unit == 0)
        add_feature(chain, item, 3, cython.cast(uint64_t, code) << 16 | after, unit + 1 == count)
        add_feature(chain, item, 4, before, edges)
        add_feature(chain, item, 5, after, edges)
        add_feature(chain, item, 6, word.key, unit)
        add_feature(chain, item, 7, word.tag, place)
        add_feature(chain, item, 8, traits.lists << 8 | traits.flags, place)
        add_feature(chain, item, 9, listing, edges)
    spaces: uint64_t = (index - previous) << 2 | (following - index)
    opening, closing = items, items + count - 1
    is_one: cython.bint = count == 1
    add_feature(chain, opening, 10, left.key, is_one)
    add_feature(chain, opening, 11, left.tag << 16 | word.tag, is_one)
    add_feature(chain, opening, 12, left.key, word.key)
    add_feature(chain, opening, 13, far_left.key, 0)
    add_feature(chain, opening, 14, left.group, is_one)
    add_feature(chain, opening, 15, right.key, word.tag)
    add_feature(chain, opening, 16, word.last, min(count, 4))
    add_feature(chain, opening, 17, _ending_ahead(chain, passage, index, end), word.tag)
    add_feature(chain, opening, 18, spaces, min(left.last, 14) << 4 | min(word.first, 14))
    add_feature(chain, closing, 19, right.key, is_one)
    add_feature(chain, closing, 20, word.tag << 16 | right.tag, is_one)
    add_feature(chain, closing, 21, word.key, right.key)
    add_feature(chain, closing, 22, far_right.key, 0)
    add_feature(chain, closing, 23, right.group, is_one)
    add_feature(chain, closing, 24, left.key, word.tag)
    add_feature(chain, closing, 25, word.first, min(count, 4))
    add_feature(chain, closing, 26, right.tag << 16 | far_right.tag, 0)
    add_feature(chain, closing, 27, left.tag << 16 | far_left.tag, 0)
    return count


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ending_ahead(
    chain: Chain, passage: cython.pointer[Passage], index: int32_t, end: int32_t
) -> uint64_t:
    """How far it is to a word that ends names, and its kind; 0 if there is none in reach."""
    reach: int32_t = index + 1 + ENDING_REACH
    for ahead in range(index + 1, min(reach, end)):
        traits = chain.traits[passage.words[ahead].group]
        if traits.flags & (ENDS_NAMES | IN_NO_NAME):
            return (traits.flags & ENDS_NAMES != 0) * (traits.kind << 8 | ahead - index)
    return 0
