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
    Walk,
    begin_walk,
    extend,
)
from cython.cimports.segmenter.decoding.scan import scan, source_of
from cython.cimports.segmenter.decoding.workspace import (
    Workspace,
    borrow_workspace,
    return_workspace,
)
from cython.cimports.segmenter.model.hashing import (
    bucket_of,
    open_index,
    prefetch,
    scramble,
    slot_of,
)
from cython.cimports.segmenter.model.tables import Tables, pair_key

from segmenter.model.hashing import PerfectHash

WORDS_PER_BLOCK = 4


@cython.final
@cython.cclass
class UserWords:
    """`rules` has each word's rule; of words that fold alike, the highest rule holds.

    `symbols` numbers the folded characters from 1, and ends with 0. `find_spans` runs patterns.
    """

    def __init__(self, rules: dict, symbols: object, symbol_count: int, find_spans: object):
        present = set(rules.values())
        self.find_spans, self.has_patterns = find_spans, find_spans is not None
        self.has_forced = self.has_patterns or FORCED in present
        self.only_prefers = not self.has_forced and BLOCKED not in present
        self.arrays = _fill(cython.address(self.lexicon), rules, symbols, symbol_count)

    def rule(self, tables: Tables, word) -> int:
        """The rule for a word by itself."""
        source = source_of(word)
        work = borrow_workspace()
        scan(tables, source, work)
        read_symbols(cython.address(self.lexicon), work)
        sift(cython.address(self.lexicon), work)
        rule = listed_rule(self, work, 1, work.unit_count - 1)
        return_workspace(work)
        return rule


@cython.cfunc
def _fill(
    lexicon: cython.pointer[Lexicon], rules: dict, symbol_array: object, symbol_count: int
) -> tuple:
    """Returns the arrays that the lexicon points into."""
    symbols: uint16_t[::1] = symbol_array
    lone_rules: uint8_t[::1] = bytearray(symbol_count + 1)
    sieve: uint64_t[::1] = array("Q", [0]) * (len(rules) // WORDS_PER_BLOCK + 64)
    lexicon.symbols, lexicon.last_symbol = cython.address(symbols[0]), len(symbols) - 1
    lexicon.sieve, lexicon.sieve_blocks = cython.address(sieve[0]), len(sieve)
    lexicon.lone_rules = cython.address(lone_rules[0])
    flags: dict = {}
    word: str
    for word, rule in rules.items():
        first = _symbol(lexicon, ord(word[0]))
        if len(word) == 1:
            lone_rules[first] = max(lone_rules[first], rule)
            continue
        pair = pair_key(first, _symbol(lexicon, ord(word[1])))
        third: uint32_t = _symbol(lexicon, ord(word[2])) + 1 if len(word) > 2 else 0
        sieve[bucket_of(pair, lexicon.sieve_blocks)] |= _sieve_bits(pair, third)
        _add_prefixes(lexicon, flags, word, rule)
    index = PerfectHash(array("Q", flags))
    entries: uint64_t[::1] = index.arrange(
        array("Q", [key << ENTRY_BITS | low for key, low in flags.items()])
    )
    lexicon.entries, lexicon.index = (
        cython.address(entries[0]),
        open_index(index.pilots, index.size),
    )
    return symbols, lone_rules, sieve, entries, index.pilots


@cython.cfunc
def _add_prefixes(
    lexicon: cython.pointer[Lexicon], flags: dict, word: str, rule: int32_t
) -> cython.void:
    """The sieve stands in for the prefixes of one and two characters."""
    hash: uint64_t = 0
    for position in range(len(word)):
        if position > 2:
            flags[hash >> ENTRY_BITS] = flags.get(hash >> ENTRY_BITS, 0) | GOES_ON
        hash = extend(hash, _symbol(lexicon, ord(word[position])))
    known: int32_t = flags.get(hash >> ENTRY_BITS, 0)
    flags[hash >> ENTRY_BITS] = known & GOES_ON | max(known & RULE_MASK, rule)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_symbols(lexicon: cython.pointer[cython.const[Lexicon]], work: Workspace) -> cython.void:
    """Fill `work.symbols`, and ask memory for the blocks that `sift` will read."""
    own, characters, symbols = lexicon[0], work.characters, work.symbols
    previous: uint32_t = 0
    for position in range(work.length):
        symbol = symbols[position] = _symbol(cython.address(own), characters[position])
        prefetch(own.sieve + bucket_of(pair_key(previous, symbol), own.sieve_blocks))
        previous = symbol
    for position in range(work.length, work.length + 3):
        symbols[position] = 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def prefetch_walks(lexicon: cython.pointer[cython.const[Lexicon]], work: Workspace) -> cython.void:
    """Ask memory for the first steps from each of `work.starts`."""
    for start in work.starts[: work.start_count]:
        text, lengths = work.symbols + work.units[start].offset, work.units[start].lengths
        hash = extend(extend(0, text[0]), text[1])
        if lengths & TWO:
            prefetch(_entry(lexicon, hash))
        if lengths & LONGER:
            hash = extend(hash, text[2])
            prefetch(_entry(lexicon, hash))
            prefetch(_entry(lexicon, extend(hash, text[3])))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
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
@cython.inline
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


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def listed_rule(user: UserWords, work: Workspace, start: int32_t, end: int32_t) -> int32_t:
    """The rule for the word that these units spell."""
    lexicon = cython.address(user.lexicon)
    walk = begin_walk(work, start)
    while walk.end < end and (rule := next_match(lexicon, work, cython.address(walk))):
        if walk.end == end:
            return rule
    return NO_RULE


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _symbol(lexicon: cython.pointer[cython.const[Lexicon]], character: uint32_t) -> uint32_t:
    return lexicon.symbols[min(character, lexicon.last_symbol)]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _entry(
    lexicon: cython.pointer[cython.const[Lexicon]], hash: uint64_t
) -> cython.pointer[cython.const[uint64_t]]:
    return lexicon.entries + slot_of(cython.address(lexicon.index), hash >> ENTRY_BITS)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _sieve_bits(pair: uint64_t, third: uint64_t) -> uint64_t:
    """Two bits of the pair's block. `third` is the next symbol plus one, or 0 for none."""
    # The top of the pair's hash has chosen the block, so these come from its middle.
    bits = scramble(pair) + scramble(third)
    one: uint64_t = 1
    return one << (bits >> 26 & 63) | one << (bits >> 32 & 63)
