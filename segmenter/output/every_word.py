"""Every word of the model's or the user's that a text holds, whether or not it is meant."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.matching import (
    BLOCKED,
    NO_RULE,
    Walk,
    begin_walk,
    next_match,
    read_symbols,
    sift,
)
from cython.cimports.segmenter.decoding.scan import begin_text, scan
from cython.cimports.segmenter.decoding.source import source_of
from cython.cimports.segmenter.decoding.stretches import LOOK_AHEAD, STRETCH_UNITS
from cython.cimports.segmenter.decoding.workspace import (
    Workspace,
    borrow_workspace,
    return_workspace,
)
from cython.cimports.segmenter.model.layout import NO_NODE
from cython.cimports.segmenter.model.trie import child_of
from cython.cimports.segmenter.output.strings import make_word


def every_word(decoder: Decoder, text) -> list:
    """By start and then by end. A unit stands alone only where no longer word covers it."""
    work = borrow_workspace()
    work.result.add_text(source_of(text))
    begin_text(work, work.result.characters, work.result.length)
    words: list = []
    # Offsets in the text: of the next unit, and of the end of the words so far.
    position: int32_t = 0
    covered: int32_t = 0
    while position < work.text_length:
        scan(decoder.tables, position, STRETCH_UNITS, work)
        if decoder.user is not None:
            read_symbols(cython.address(decoder.user.lexicon), work)
            sift(cython.address(decoder.user.lexicon), work)
        work.units[1].offset = 0  # It takes any invisible characters before it.
        is_last: cython.bint = position + work.length == work.text_length
        for start in range(1, work.unit_count - (1 if is_last else LOOK_AHEAD)):
            end = _add_words_from(decoder, work, start, words)
            covered = max(covered, work.start + work.units[end].offset)
            if covered <= position:
                words.append(_word(work, start, start + 1))
            position = work.start + work.units[start + 1].offset
        if is_last:
            break
    return_workspace(work)
    return words


@cython.cfunc
def _add_words_from(decoder: Decoder, work: Workspace, start: int32_t, words: list) -> int32_t:
    """Walks the trie and the user's words in step. Returns where the longest word ends, or 0."""
    node: uint32_t = decoder.tables.trie.roots[work.units[start].code]
    walk: Walk = begin_walk(work, start)
    rule: int32_t = _next_rule(decoder, work, cython.address(walk))
    longest: int32_t = 0
    for end in range(start + 2, work.unit_count):
        if node != NO_NODE:
            node = child_of(cython.address(decoder.tables.trie), node, work.units[end - 1].code)
        while rule and walk.end < end:
            rule = _next_rule(decoder, work, cython.address(walk))
        is_listed = rule != NO_RULE and walk.end == end
        is_word = rule != BLOCKED if is_listed else node < decoder.tables.words
        if is_word:
            words.append(_word(work, start, end))
            longest = end
        if node == NO_NODE and not rule:
            break
    return longest


@cython.cfunc
def _next_rule(decoder: Decoder, work: Workspace, walk: cython.pointer[Walk]) -> int32_t:
    if decoder.user is None:
        return NO_RULE
    return next_match(cython.address(decoder.user.lexicon), work, walk)


@cython.cfunc
def _word(work: Workspace, start: int32_t, end: int32_t) -> str:
    offset = work.units[start].offset
    return make_word(work.characters + offset, work.units[end].offset - offset)
