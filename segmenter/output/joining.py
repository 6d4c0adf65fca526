"""UTF-8 bytes with a delimiter between the words, and no Python string for any word."""

from array import array
from itertools import accumulate

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t
from cython.cimports.segmenter.decoding.result import Result, clear
from cython.cimports.segmenter.decoding.source import Source, next_line, source_of
from cython.cimports.segmenter.decoding.workspace import Workspace, return_workspace
from cython.cimports.segmenter.model.layout import SPACE
from cython.cimports.segmenter.model.tables import category_of
from cython.cimports.segmenter.output.buffers import Buffer, add_offset, room, write_utf8
from cython.cimports.segmenter.passes.pipeline import Pipeline
from cython.cimports.segmenter.passes.selection import Selection, selects


@cython.final
@cython.cclass
class Joiner:
    """Leaves out whitespace. With `tags`, the pipeline's tags by number, it writes word/tag."""

    def __init__(self, pipeline: Pipeline, delimiter: str, selection: Selection | None, tags):
        self.pipeline, self.selection, self.has_tags = pipeline, selection, bool(tags)
        marks = [f"/{tag}" for tag in tags] or [""]
        endings = [(mark + delimiter).encode("utf-8", "backslashreplace") for mark in marks]
        self.endings = b"".join(endings) + b"\0"
        self.ending_offsets = array("i", accumulate(map(len, endings), initial=0))
        self.longest_ending = max(map(len, endings))
        self.delimiter_size = len(delimiter.encode("utf-8", "backslashreplace"))

    def join_lines(self, text) -> bytes:
        """Each line's words. Every LF, CRLF or CR becomes LF."""
        source = source_of(text)
        work, output = self.pipeline.begin(source.end), Buffer()
        with cython.nogil:
            self.write_lines(source, work, output)
        return_workspace(work)
        return output.take()

    def join_each(self, texts: list) -> list:
        """`join_lines` of each text."""
        texts = texts.copy()  # It keeps the sources alive.
        count, storage, output, offsets = len(texts), Buffer(), Buffer(), Buffer()
        sources = cython.cast(cython.pointer[Source], room(storage, count * cython.sizeof(Source)))
        size: cython.Py_ssize_t = 0
        for index in range(count):
            sources[index] = source_of(texts[index])
            size += sources[index].end
        work = self.pipeline.begin(size)
        with cython.nogil:
            add_offset(offsets, 0)
            for index in range(count):
                self.write_lines(sources[index], work, output)
                add_offset(offsets, output.size)
        return_workspace(work)
        data, starts = (
            cython.cast(cython.p_char, output.data),
            cython.cast(cython.pointer[int32_t], offsets.data),
        )
        return [data[starts[index] : starts[index + 1]] for index in range(count)]

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def write_lines(self, source: Source, work: Workspace, output: Buffer) -> cython.int:
        while source.start < source.end:
            line = next_line(cython.address(source))
            self.write(line, work, output)
            if line.end < source.end:
                room(output, 1)[0] = b"\n"
                output.size += 1
        return 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def write(self, source: Source, work: Workspace, output: Buffer) -> cython.int:
        clear(work.result)
        self.pipeline.run(source, work, work.result)
        characters, offsets, count = (
            work.result.characters,
            work.result.offsets,
            work.result.word_count,
        )
        endings: cython.pointer[cython.const[uint8_t]] = cython.address(self.endings[0])
        ending_offsets: cython.pointer[cython.const[int32_t]] = cython.address(
            self.ending_offsets[0]
        )
        first: cython.pointer[uint8_t] = room(
            output, 4 * work.result.length + self.longest_ending * count
        )
        cursor = first
        for word in range(count):
            if self._keeps(work.result, word):
                for position in range(offsets[word], offsets[word + 1]):
                    cursor = write_utf8(cursor, characters[position])
                tag: int32_t = work.result.words[word].tag if self.has_tags else 0
                for byte in range(ending_offsets[tag], ending_offsets[tag + 1]):
                    cursor[0] = endings[byte]
                    cursor += 1
        output.size += cursor - first - (self.delimiter_size if cursor > first else 0)
        return 0

    @cython.cfunc
    @cython.inline
    @cython.nogil
    @cython.exceptval(check=False)
    def _keeps(self, result: Result, word: int32_t) -> cython.bint:
        table = cython.address(self.pipeline.decoder.tables.characters)
        start, end = result.offsets[word], result.offsets[word + 1]
        position = start
        while position < end and category_of(table, result.characters[position]) == SPACE:
            position += 1
        return position < end and (
            self.selection is None
            or selects(self.selection, result.characters + start, end - start, result.words + word)
        )
