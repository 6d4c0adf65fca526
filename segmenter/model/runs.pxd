from libc.stdint cimport int32_t, uint16_t, uint32_t

from segmenter.model.layout cimport CODE_BITS, SYMBOL
from segmenter.model.characters cimport Text
from segmenter.model.tables cimport entry_of

# In place of a code: an accent that stays with the unit before it, or an invisible character.
cdef enum:
    NO_CODE = 0x10000

cdef struct Run:
    int32_t end
    uint32_t code

cdef Run read_run(Text* text, int32_t start) noexcept nogil

# The unit that starts here. Most are one character, and need no call.
cdef inline Run read_unit(Text* text, int32_t start) noexcept nogil:
    cdef uint32_t entry = entry_of(&text.table, text.characters[start])
    if entry >> CODE_BITS <= SYMBOL:
        return Run(start + 1, <uint16_t>entry)
    return read_run(text, start)
