"""The fine granularity: a chain labels each gap inside a word as joined or cut."""

import cython
from cython.cimports.libc.stdint import int32_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.matching import BLOCKED, note_of
from cython.cimports.segmenter.decoding.memory import reserve
from cython.cimports.segmenter.decoding.result import Result, Word
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.chains import EDGE_LABEL, Chain
from cython.cimports.segmenter.model.characters import Text
from cython.cimports.segmenter.model.hashing import reduce
from cython.cimports.segmenter.model.layout import COST_SCALE, FIRST_WORD
from cython.cimports.segmenter.model.tables import Tables
from cython.cimports.segmenter.model.words import Spelling, extend_key, spell, word_id
from cython.cimports.segmenter.passes.kinds import NEW_KIND, WORD_KIND, Describer
from cython.cimports.segmenter.passes.labelling import Item, add_feature, choose_labels
from cython.cimports.segmenter.passes.pipeline import Pass, Pipeline
from cython.cimports.segmenter.passes.splitting import CACHED_WORDS, CUT, MOST_GAPS_INSIDE


@cython.final
@cython.cclass
class Splitter(Pass):
    """A word's cuts are a bit for each gap. They depend on the word alone, and so are cached."""

    chain: Chain
    describer: Describer
    describes_parts: cython.bint
    # A key's high bits, then its cuts. Each entry is written at once, so threads can share them.
    cache: uint64_t[CACHED_WORDS]

    def __init__(self, chain: Chain, describer: Describer, describes_parts: cython.bint):
        kinds = describer.gives if describes_parts else []
        spoils = ["description", "new words", "tags", "coarse"]
        self.declare(describer.decoder, {"description", *kinds}, ["fine", *kinds], spoils)
        self.section = self.chain = chain
        self.describer, self.describes_parts = describer, describes_parts

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def apply(self, result: Result) -> cython.int:
        text, base, offsets = (
            self.describer.last_text(result),
            result.first_character,
            result.offsets,
        )
        count = place = result.word_count
        for index in range(result.first_word, count):
            word = result.words + index
            cuts = word.cuts = self._cuts(
                cython.address(text), offsets[index] - base, offsets[index + 1] - base, word
            )
            while cuts:
                cuts &= cuts - 1
                place += 1
        reserve(
            cython.address(result.words),
            cython.address(result.word_capacity),
            place,
            cython.sizeof(Word),
        )
        result.word_count, offsets[place] = place, offsets[count]
        # From the end, so that no word is overwritten before it is read.
        for index in range(count - 1, result.first_word - 1, -1):
            if result.words[index].cuts:
                place = self._put_parts(result, cython.address(text), index, place)
            else:
                place -= 1
                offsets[place], result.words[place] = offsets[index], result.words[index]
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _cuts(
        self, text: cython.pointer[Text], start: int32_t, end: int32_t, word: cython.pointer[Word]
    ) -> uint16_t:
        if not (2 <= word.units <= MOST_GAPS_INSIDE + 1 and WORD_KIND <= word.kind <= NEW_KIND):
            return 0
        cached: cython.pointer[uint64_t] = self.cache + reduce(word.key, CACHED_WORDS)
        entry: uint64_t = cached[0]
        if (entry ^ word.key << 16) >> 16:
            entry = cached[0] = word.key << 16 | self._decide(text, start, end)
        cuts: uint16_t = entry & 0xFFFF
        is_barred: cython.bint = (
            cuts
            and self.describer.user is not None
            and self._has_blocked_part(text, start, end, cuts)
        )
        return 0 if is_barred else cuts

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _decide(self, text: cython.pointer[Text], start: int32_t, end: int32_t) -> uint16_t:
        spelling = cython.declare(Spelling)
        items = cython.declare(Item[MOST_GAPS_INSIDE])
        if (
            not spell(text, start, end, cython.address(spelling))
            or spelling.length > MOST_GAPS_INSIDE + 1
        ):
            return 0
        _fill_items(self.chain, self.describer.tables, cython.address(spelling), items)
        choose_labels(self.chain, items, spelling.length - 1, EDGE_LABEL, 0)
        cuts: uint16_t = 0
        for gap in range(spelling.length - 1):
            cuts |= (items[gap].label == CUT) << gap
        return cuts

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _has_blocked_part(
        self, text: cython.pointer[Text], start: int32_t, end: int32_t, cuts: uint32_t
    ) -> cython.bint:
        spelling = cython.declare(Spelling)
        spell(text, start, end, cython.address(spelling))
        first: int32_t = 0
        for gap in range(1, spelling.length + 1):
            if gap == spelling.length or cuts >> (gap - 1) & 1:
                start, end = spelling.offsets[first], spelling.offsets[gap]
                note = note_of(self.describer.user, text.characters + start, end - start)
                if note.rule == BLOCKED and gap - first > 1:
                    return True
                first = gap
        return False

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(check=False)
    def _put_parts(
        self, result: Result, text: cython.pointer[Text], index: int32_t, place: int32_t
    ) -> int32_t:
        """Write a word's parts just before `place`, where it ends. Returns the first's place."""
        spelling = cython.declare(Spelling)
        base, offsets = result.first_character, result.offsets
        starts: uint32_t = result.words[index].cuts << 1 | 1
        spell(text, offsets[index] - base, offsets[place] - base, cython.address(spelling))
        for unit in range(spelling.length - 1, -1, -1):
            if starts >> unit & 1:
                place -= 1
                offsets[place] = base + spelling.offsets[unit]
                if self.describes_parts:
                    self.describer.describe(
                        text,
                        spelling.offsets[unit],
                        offsets[place + 1] - base,
                        result.words + place,
                    )
        return place

    def items(self, word: str) -> tuple:
        """What the chain is asked about a word's gaps, and their offsets, for training."""
        spelling = cython.declare(Spelling)
        work = Pipeline(self.decoder).process_words([word])
        text = self.describer.last_text(work.result)
        spell(cython.address(text), 0, len(word), cython.address(spelling))
        return_workspace(work)
        gaps = spelling.length - 1 if 0 < spelling.length <= MOST_GAPS_INSIDE + 1 else 0
        storage = bytearray(gaps * cython.sizeof(Item))
        if gaps:
            items = cython.cast(cython.pointer[Item], cython.cast(cython.p_char, storage))
            _fill_items(self.chain, self.describer.tables, cython.address(spelling), items)
        return storage, [spelling.offsets[gap + 1] for gap in range(gaps)]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _fill_items(
    chain: Chain, tables: Tables, spelling: cython.pointer[Spelling], items: cython.pointer[Item]
) -> cython.void:
    """A saved chain depends on these features, so a change needs a new version of its section."""
    codes: cython.pointer[uint16_t] = spelling.codes
    length, rows = spelling.length, tables.code_rows
    whole, whole_rarity = _key(codes, length), _rarity(tables, codes, length)
    for gap in range(1, length):
        item, rest = items + gap - 1, length - gap
        before, after = codes[gap - 1], codes[gap]
        # The lengths of the two sides, and how rare each is as a word.
        shape: uint64_t = min(gap, 4) << 4 | min(rest, 4)
        left, right = _rarity(tables, codes, gap), _rarity(tables, codes + gap, rest)
        # The same for the two units on each side, and for the two that the gap would part.
        pair_before = _rarity(tables, codes + gap - 2, 2) if gap > 1 else 15
        pair_after = _rarity(tables, codes + gap, 2) if rest > 1 else 15
        across = _rarity(tables, codes + gap - 1, 2)
        item.wanted, item.feature_count, item.choices = 0, 0, chain.group_choices[0]
        add_feature(chain, item, 0, whole, gap)
        add_feature(chain, item, 1, _key(codes, gap), min(rest, 3))
        add_feature(chain, item, 2, _key(codes + gap, rest), min(gap, 3))
        add_feature(chain, item, 3, before, shape)
        add_feature(chain, item, 4, after, shape)
        add_feature(chain, item, 5, before, after)
        add_feature(chain, item, 6, shape, left << 4 | right)
        add_feature(chain, item, 7, shape, whole_rarity << 4 | across)
        add_feature(chain, item, 8, shape, pair_before << 8 | pair_after << 4 | across)
        add_feature(chain, item, 9, before, right)
        add_feature(chain, item, 10, after, left)
        add_feature(chain, item, 11, codes[0], shape)
        add_feature(chain, item, 12, codes[length - 1], shape)
        add_feature(chain, item, 13, _key(codes + gap - min(gap, 2), min(gap, 2)), 0)
        add_feature(chain, item, 14, _key(codes + gap, min(rest, 2)), 0)
        add_feature(chain, item, 15, rows[before].shape << 4 | rows[after].shape, shape)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _key(codes: cython.pointer[uint16_t], length: int32_t) -> uint64_t:
    key: uint64_t = 0
    for unit in range(length):
        key = extend_key(key, codes[unit])
    return key


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _rarity(tables: Tables, codes: cython.pointer[uint16_t], length: int32_t) -> uint64_t:
    """From 1 for a common word to 10 for the rarest, and 0 for none."""
    word = word_id(tables, codes, length)
    return 0 if word < FIRST_WORD else min(1 + tables.unigrams[word].cost // (2 * COST_SCALE), 10)
