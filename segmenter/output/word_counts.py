"""Counts words without the GIL, and with no Python string until the end."""

from array import array

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t, uint64_t
from cython.cimports.libc.string import memcmp, memcpy, memset
from cython.cimports.segmenter.decoding.result import Result, clear
from cython.cimports.segmenter.decoding.source import Source, next_line, source_of
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.hashing import prefetch, reduce, scramble
from cython.cimports.segmenter.output.buffers import Buffer, room
from cython.cimports.segmenter.output.selection import Selection, selects
from cython.cimports.segmenter.output.strings import make_word, short_key
from cython.cimports.segmenter.passes.pipeline import Pipeline

# `start` is the word's place among the stored characters. A count of 0 marks a free slot.
Slot = cython.struct(hash=uint64_t, count=uint64_t, start=uint32_t, length=uint32_t)


@cython.final
@cython.cclass
class WordCounter:
    """For one thread. Its memory grows with the distinct words alone.

    `selection` is for what depends on context. It may be None if the pipeline describes no word.
    """

    pipeline: Pipeline
    selection: Selection
    characters: Buffer
    table: Buffer
    spare: Buffer
    hashes: Buffer
    slots: cython.size_t
    used: cython.size_t

    def __init__(self, pipeline: Pipeline, selection: Selection | None):
        if selection is not None:
            selection.check(pipeline)
        self.pipeline, self.selection = pipeline, selection
        self.characters, self.table, self.spare, self.hashes = [Buffer() for _ in range(4)]
        self._grow(1 << 10)

    def add(self, texts: list, groups: list | None = None) -> bytes:
        """Each line by itself, as `segmenter cut` takes them.

        With a number for each text's group, it returns 64 bits for each word that it counted: that
        number, and below it the word's own.
        """
        texts = texts.copy()  # It keeps the sources alive.
        count, storage = len(texts), Buffer()
        pairs: Buffer | None = Buffer() if groups is not None else None
        sources = cython.cast(cython.pointer[Source], room(storage, count * cython.sizeof(Source)))
        numbers: int32_t[::1] = array("i", [*(groups or [0] * count), 0])
        size: cython.Py_ssize_t = 0
        for index in range(min(count, len(numbers))):
            sources[index] = source_of(texts[index])
            size += sources[index].end
        work = self.pipeline.begin(size)
        with cython.nogil:
            for index in range(min(count, numbers.shape[0])):
                while sources[index].start < sources[index].end:
                    clear(work.result)
                    self.pipeline.run(next_line(sources + index), work, work.result)
                    self._count(work.result, pairs, numbers[index])
        return_workspace(work)
        return pairs.take() if pairs is not None else b""

    def counts(self) -> dict:
        """Each word's count, and its number."""
        table = cython.cast(cython.pointer[Slot], self.table.data)
        characters = cython.cast(
            cython.pointer[uint32_t], room(self.characters, 12) - self.characters.size
        )
        counts = {}
        for slot in table[: self.slots]:
            if slot.count:
                counts[make_word(characters + slot.start, slot.length)] = slot.count, slot.start
        return counts

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def _count(self, result: Result, pairs: Buffer | None, group: uint64_t) -> cython.int:
        if 2 * (self.used + result.word_count) > self.slots:
            self._grow(4 * self.used + 2 * result.word_count)
        table, offsets = cython.cast(cython.pointer[Slot], self.table.data), result.offsets
        hashes = cython.cast(cython.pointer[uint64_t], room(self.hashes, 8 * result.word_count))
        for word in range(result.word_count):
            hashes[word] = _hash(
                result.characters + offsets[word], offsets[word + 1] - offsets[word]
            )
            prefetch(table + reduce(hashes[word], self.slots))
        for word in range(result.word_count):
            start: cython.pointer[cython.const[uint32_t]] = result.characters + offsets[word]
            length: int32_t = offsets[word + 1] - offsets[word]
            if self.selection is None or selects(
                self.selection, start, length, result.words + word
            ):
                number = self._count_word(start, length, hashes[word])
                if pairs is not None:
                    cython.cast(cython.pointer[uint64_t], room(pairs, 8))[0] = group << 32 | number
                    pairs.size += 8
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def _count_word(
        self, word: cython.pointer[cython.const[uint32_t]], length: uint32_t, hash: uint64_t
    ) -> cython.longlong:
        """Returns the word's number."""
        table = cython.cast(cython.pointer[Slot], self.table.data)
        stored = cython.cast(cython.pointer[uint32_t], self.characters.data)
        place: cython.size_t = reduce(hash, self.slots)
        while table[place].count and not (
            table[place].hash == hash
            and table[place].length == length
            and (length <= 3 or not memcmp(stored + table[place].start, word, 4 * length))
        ):
            place = place + 1 if place + 1 < self.slots else 0
        if not table[place].count:
            table[place] = Slot(hash=hash, count=0, start=self.characters.size // 4, length=length)
            memcpy(room(self.characters, 4 * length), word, 4 * length)
            self.characters.size += 4 * length
            self.used += 1
        table[place].count += 1
        return table[place].start

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def _grow(self, slots: cython.size_t) -> cython.int:
        old = cython.cast(cython.pointer[Slot], room(self.spare, self.slots * cython.sizeof(Slot)))
        if self.slots:
            memcpy(old, self.table.data, self.slots * cython.sizeof(Slot))
        table = cython.cast(cython.pointer[Slot], room(self.table, slots * cython.sizeof(Slot)))
        memset(table, 0, slots * cython.sizeof(Slot))
        for slot in old[: self.slots]:
            if slot.count:
                place: cython.size_t = reduce(slot.hash, slots)
                while table[place].count:
                    place = place + 1 if place + 1 < slots else 0
                table[place] = slot
        self.slots = slots
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _hash(word: cython.pointer[cython.const[uint32_t]], length: int32_t) -> uint64_t:
    """No two words of up to three characters have the same."""
    hash: uint64_t = short_key(word, min(length, 3))
    for place in range(3, length):
        hash = scramble(hash ^ hash >> 32) + word[place]
    return scramble(hash)


def selected_words(words, pipeline: Pipeline, selection: Selection) -> list:
    """Those that are selected by themselves. The pipeline only describes them."""
    selection.check(pipeline)
    kept = []
    for word in words:
        work = pipeline.process_words([word])
        if selects(selection, work.result.characters, work.result.length, work.result.words):
            kept.append(word)
        return_workspace(work)
    return kept
