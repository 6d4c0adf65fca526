"""The one thing that the decoder gives. Passes add to it, and every output is a view of it."""

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t, uint32_t
from cython.cimports.libc.stdlib import free
from cython.cimports.segmenter.decoding.memory import grow, reserve, resize
from cython.cimports.segmenter.decoding.result import Name
from cython.cimports.segmenter.decoding.source import Source, count_characters, widen


@cython.final
@cython.cclass
class Result:
    def add_text(self, source: Source) -> cython.int:
        """Append a text, with no words yet but room for one for each character."""
        end = self.length + count_characters(source)
        if cython.cast(cython.size_t, end) >= self.capacity:
            capacity = self.capacity
            grow(
                cython.address(self.characters),
                cython.address(capacity),
                end,
                cython.sizeof(uint32_t),
            )
            resize(cython.address(self.offsets), capacity, cython.sizeof(int32_t))
            resize(cython.address(self.is_match), capacity, cython.sizeof(uint8_t))
            self.capacity = capacity
        widen(source, self.characters + self.length)
        self.characters[end] = 0
        self.offsets[self.word_count] = self.length
        self.first_character, self.first_word, self.length = self.length, self.word_count, end
        return 0

    def add_name(self, name: Name) -> cython.int:
        names, capacity = cython.address(self.names), cython.address(self.name_capacity)
        reserve(names, capacity, self.name_count, cython.sizeof(Name))
        self.names[self.name_count] = name
        self.name_count += 1
        return 0

    def __dealloc__(self):
        free(self.characters)
        free(self.offsets)
        free(self.is_match)
        free(self.words)
        free(self.names)
