"""Finds the user's words in a text: by folded characters, from the start of a unit to an end.

A small Bloom filter on their first three characters, the sieve, passes few places. From those a
walk looks up ever longer prefixes, each by its 61-bit hash.
"""

from array import array

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t, uint16_t, uint32_t, uint64_t
from cython.cimports.segmenter.decoding.matching import (
    BLOCKED,
    ENTRY_BITS,
    FORCED,
    GOES_ON,
    LONGER,
    NO_RULE,
    ONE,
    RULE_MASK,
    TWO,
    Lexicon,
    Note,
    Walk,
    extend,
)
from cython.cimports.segmenter.decoding.memory import reserve
from cython.cimports.segmenter.decoding.source import item_at, source_of
from cython.cimports.segmenter.decoding.workspace import Workspace
from cython.cimports.segmenter.model.hashing import (
    bucket_of,
    open_index,
    prefetch,
    scramble,
    slot_of,
)
from cython.cimports.segmenter.model.layout import INVISIBLE
from cython.cimports.segmenter.model.tables import Alphabet, category_of, pair_key

from segmenter.model.hashing import PerfectHash

WORDS_PER_BLOCK = 4


@cython.final
@cython.cclass
class UserWords:
    """`notes` has each word's rule, cost and tag. Of words that fold alike, the highest holds.

    `symbols` numbers the folded characters from 1, and ends with 0. `find_spans` runs patterns.
    """

    def __init__(self, alphabet: Alphabet, notes: dict, symbols: object, find_spans: object):
        present = {note[0] for note in notes.values()}
        self.find_spans, self.characters = find_spans, alphabet.characters
        self.has_forced = find_spans is not None or FORCED in present
        self.has_counts = any(note[1] for note in notes.values())
        self.tag_count = max([note[2] for note in notes.values()], default=0)
        self.only_prefers = not (self.has_forced or self.has_counts or BLOCKED in present)
        self.arrays = alphabet, _fill(cython.address(self.lexicon), notes, symbols)

    def rule(self, word) -> int:
        """The rule for a word by itself."""
        source = source_of(word)
        hash: uint64_t = 0
        for position in range(source.end):
            hash = _extend_visibly(self, hash, item_at(source, position))
        return _note(cython.address(self.lexicon), hash).rule


@cython.cfunc
def _fill(lexicon: cython.pointer[Lexicon], notes: dict, symbol_array: object) -> tuple:
    """Returns the arrays that the lexicon points into."""
    symbols: uint16_t[::1] = symbol_array
    highest: uint16_t = 0
    for character in range(len(symbols)):
        highest = max(highest, symbols[character])
    lone_rules: uint8_t[::1] = bytearray(highest + 1)
    sieve: uint64_t[::1] = array("Q", [0]) * (len(notes) // WORDS_PER_BLOCK + 64)
    lexicon.symbols, lexicon.last_symbol = cython.address(symbols[0]), len(symbols) - 1
    lexicon.sieve, lexicon.sieve_blocks = cython.address(sieve[0]), len(sieve)
    lexicon.lone_rules = cython.address(lone_rules[0])
    flags: dict = {}
    hashes: uint64_t[::1] = array("Q", [0]) * (len(notes) + 1)
    word: str
    rank: cython.Py_ssize_t
    for rank, (word, (rule, _, _)) in enumerate(notes.items()):
        first = _symbol(lexicon, ord(word[0]))
        if len(word) == 1:
            lone_rules[first] = max(lone_rules[first], rule)
        else:
            pair = pair_key(first, _symbol(lexicon, ord(word[1])))
            third: uint32_t = _symbol(lexicon, ord(word[2])) + 1 if len(word) > 2 else 0
            sieve[bucket_of(pair, lexicon.sieve_blocks)] |= _sieve_bits(pair, third)
        hashes[rank] = _add_prefixes(lexicon, flags, word, rule)
    index = PerfectHash(array("Q", flags))
    entries: uint64_t[::1] = index.arrange(
        array("Q", [key << ENTRY_BITS | low for key, low in flags.items()])
    )
    lexicon.entries, lexicon.index = (
        cython.address(entries[0]),
        open_index(index.pilots, index.size),
    )
    storage: uint8_t[::1] = bytearray(index.size * cython.sizeof(Note))
    lexicon.notes = by_slot = cython.cast(cython.pointer[Note], cython.address(storage[0]))
    for rank, (rule, cost, tag) in enumerate(notes.values()):
        note = by_slot + slot_of(cython.address(lexicon.index), hashes[rank] >> ENTRY_BITS)
        if rule >= note.rule:
            note[0] = Note(rule=rule, cost=cost, tag=tag or note.tag)
    return symbols, lone_rules, sieve, entries, storage, index.pilots


@cython.cfunc
def _add_prefixes(
    lexicon: cython.pointer[Lexicon], flags: dict, word: str, rule: int32_t
) -> uint64_t:
    """Returns the word's hash. The sieve stands in for the prefixes of one and two characters."""
    hash: uint64_t = 0
    for position in range(len(word)):
        if position > 2:
            flags[hash >> ENTRY_BITS] = flags.get(hash >> ENTRY_BITS, 0) | GOES_ON
        hash = extend(hash, _symbol(lexicon, ord(word[position])))
    known: int32_t = flags.get(hash >> ENTRY_BITS, 0)
    flags[hash >> ENTRY_BITS] = known & GOES_ON | max(known & RULE_MASK, rule)
    return hash


def read_symbols(lexicon: cython.pointer[cython.const[Lexicon]], work: Workspace) -> cython.int:
    """Fill `work.symbols`, and prefetch the blocks that `sift` will read."""
    reserve(
        cython.address(work.symbols),
        cython.address(work.symbol_capacity),
        work.length,
        cython.sizeof(uint16_t),
    )
    own, characters, symbols = lexicon[0], work.characters, work.symbols
    previous: uint32_t = 0
    for position in range(work.length):
        symbol = symbols[position] = _symbol(cython.address(own), characters[position])
        prefetch(own.sieve + bucket_of(pair_key(previous, symbol), own.sieve_blocks))
        previous = symbol
    for position in range(work.length, work.length + 3):
        symbols[position] = 0
    return 0


def sift(lexicon: cython.pointer[cython.const[Lexicon]], work: Workspace) -> cython.void:
    """Set each unit's `lengths`."""
    own, units, symbols = lexicon[0], work.units, work.symbols
    units[0].lengths = units[work.unit_count - 1].lengths = 0
    for unit in range(1, work.unit_count - 1):
        text = symbols + units[unit].offset
        pair = pair_key(text[0], text[1])
        block = own.sieve[bucket_of(pair, own.sieve_blocks)]
        two, longer = _sieve_bits(pair, 0), _sieve_bits(pair, text[2] + 1)
        units[unit].lengths = (
            ONE * (own.lone_rules[text[0]] != NO_RULE)
            | TWO * (block & two == two)
            | LONGER * (block & longer == longer)
        )


def prefetch_walks(lexicon: cython.pointer[cython.const[Lexicon]], work: Workspace) -> cython.void:
    """Prefetch the first steps from each of `work.starts`."""
    for start in work.starts[: work.start_count]:
        text, lengths = work.symbols + work.units[start].offset, work.units[start].lengths
        hash = extend(extend(0, text[0]), text[1])
        if lengths & TWO:
            prefetch(_entry(lexicon, hash))
        if lengths & LONGER:
            hash = extend(hash, text[2])
            prefetch(_entry(lexicon, hash))
            prefetch(_entry(lexicon, extend(hash, text[3])))


def next_match(
    lexicon: cython.pointer[cython.const[Lexicon]], work: Workspace, walk: cython.pointer[Walk]
) -> int32_t:
    """Go on to the next longer word that ends with a unit. Returns its rule, or NO_RULE."""
    while walk.lengths and walk.position < work.length:
        rule = _step(lexicon, walk, work.symbols[walk.position])
        if walk.position == work.units[walk.end + 1].offset:
            walk.end += 1
            if rule:
                return rule
    return NO_RULE


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _step(
    lexicon: cython.pointer[cython.const[Lexicon]], walk: cython.pointer[Walk], symbol: uint32_t
) -> int32_t:
    """Read one more character. Returns the rule for all that has been read."""
    walk.hash = extend(walk.hash, symbol)
    walk.position += 1
    walk.length += 1
    if walk.length == 1:
        walk.lengths &= ~ONE
        return lexicon.lone_rules[symbol]
    if walk.length == 2 and not walk.lengths & TWO:
        return NO_RULE
    entry = _entry(lexicon, walk.hash)[0]
    flags: int32_t = entry & (GOES_ON | RULE_MASK) if (entry ^ walk.hash) >> ENTRY_BITS == 0 else 0
    walk.lengths &= LONGER if walk.length == 2 or flags & GOES_ON else 0
    return flags & RULE_MASK


def count_cost(user: UserWords, walk: cython.pointer[cython.const[Walk]]) -> int32_t:
    """Of the word that the walk has just matched."""
    return _note(cython.address(user.lexicon), walk.hash).cost if user.has_counts else 0


def note_of(
    user: UserWords, characters: cython.pointer[cython.const[uint32_t]], length: int32_t
) -> Note:
    """For the word that these characters spell. It is all zero if that is not listed."""
    hash: uint64_t = 0
    for position in range(length):
        hash = _extend_visibly(user, hash, characters[position])
    return _note(cython.address(user.lexicon), hash)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _extend_visibly(user: UserWords, hash: uint64_t, character: uint32_t) -> uint64_t:
    symbol = _symbol(cython.address(user.lexicon), character)
    is_hidden: cython.bint = (
        not symbol and category_of(cython.address(user.characters), character) == INVISIBLE
    )
    return hash if is_hidden else extend(hash, symbol)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _note(lexicon: cython.pointer[cython.const[Lexicon]], hash: uint64_t) -> Note:
    slot = slot_of(cython.address(lexicon.index), hash >> ENTRY_BITS)
    if (lexicon.entries[slot] ^ hash) >> ENTRY_BITS:
        return Note(rule=NO_RULE, cost=0, tag=0)
    return lexicon.notes[slot]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _symbol(lexicon: cython.pointer[cython.const[Lexicon]], character: uint32_t) -> uint32_t:
    return lexicon.symbols[min(character, lexicon.last_symbol)]


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _entry(
    lexicon: cython.pointer[cython.const[Lexicon]], hash: uint64_t
) -> cython.pointer[cython.const[uint64_t]]:
    return lexicon.entries + slot_of(cython.address(lexicon.index), hash >> ENTRY_BITS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _sieve_bits(pair: uint64_t, third: uint64_t) -> uint64_t:
    """Two bits of the pair's block. `third` is the next symbol plus one, or 0 for none."""
    # The top of the pair's hash has chosen the block, so these come from its middle.
    bits = scramble(pair) + scramble(third)
    one: uint64_t = 1
    return one << (bits >> 26 & 63) | one << (bits >> 32 & 63)
