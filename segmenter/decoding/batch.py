"""Many texts decoded in one stretch without the GIL."""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
from cython.cimports.libc.stdlib import free, malloc
from cython.cimports.libc.string import memcpy
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.scan import Source, source_of
from cython.cimports.segmenter.decoding.strings import list_words
from cython.cimports.segmenter.decoding.workspace import (
    Workspace,
    borrow_workspace,
    return_workspace,
)

MOST_TEXTS = cython.declare(cython.Py_ssize_t, 4096)
ENOUGH_CHARACTERS = cython.declare(cython.Py_ssize_t, 1 << 16)


@cython.final
@cython.cclass
class Batch:
    """Takes some texts from an iterator. After `decode`, it yields the words of each.

    If taking a text fails, `error` keeps the exception, to be raised after the texts before it.
    """

    is_full = cython.declare(cython.bint, visibility="readonly")
    error = cython.declare(object, visibility="readonly")
    decoder: Decoder
    texts: list  # Keeps the sources alive.
    sources: Source[4096]
    word_counts: int32_t[4096]
    # Of all the texts, end to end. A text has no more words than characters.
    characters: cython.pointer[uint32_t]
    ends: cython.pointer[int32_t]

    def __cinit__(self, decoder: Decoder, texts):
        self.decoder = decoder
        self.texts = []
        size: cython.Py_ssize_t = 0
        try:
            for text in texts:
                self.sources[len(self.texts)] = source_of(text)
                size += self.sources[len(self.texts)].end
                self.texts.append(text)
                if size >= ENOUGH_CHARACTERS or len(self.texts) == MOST_TEXTS:
                    self.is_full = True
                    break
        except Exception as error:
            self.error = error
        # `list_words` reads a little past the last word.
        self.characters = cython.cast(cython.pointer[uint32_t], malloc(4 * (size + 3)))
        self.ends = cython.cast(cython.pointer[int32_t], malloc(4 * (size + 1)))
        if not self.characters or not self.ends:
            raise MemoryError

    def __dealloc__(self):
        free(self.characters)
        free(self.ends)

    def decode(self):
        work: Workspace = borrow_workspace()
        count = len(self.texts)
        characters, ends = self.characters, self.ends
        with cython.nogil:
            for text in range(count):
                self.decoder.decode(self.sources[text], work)
                memcpy(characters, work.characters, 4 * work.length)
                memcpy(ends, work.ends, 4 * work.word_count)
                self.word_counts[text] = work.word_count
                characters += work.length
                ends += work.word_count
        return_workspace(work)
        return self

    def __iter__(self):
        # Strings are made as they are asked for, so that they are freed while still in cache.
        characters: cython.pointer[uint32_t] = self.characters
        ends: cython.pointer[int32_t] = self.ends
        for text in range(len(self.texts)):
            yield list_words(characters, ends, self.word_counts[text])
            characters += self.sources[text].end
            ends += self.word_counts[text]
