"""UTF-8 bytes with a delimiter between the words, and no Python string for any word."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.result import Result, clear
from cython.cimports.segmenter.decoding.source import Source, next_line, source_of
from cython.cimports.segmenter.decoding.workspace import Workspace, return_workspace
from cython.cimports.segmenter.model.layout import SPACE
from cython.cimports.segmenter.model.tables import category_of
from cython.cimports.segmenter.output.buffers import (
    Buffer,
    Snippets,
    add_offset,
    room,
    write_snippet,
    write_utf8,
)
from cython.cimports.segmenter.output.selection import Selection, selects
from cython.cimports.segmenter.passes.pipeline import Pipeline


@cython.cclass
class Joiner:
    """Leaves out whitespace. `marks` has what follows a word with each of the pipeline's tags."""

    def __init__(self, pipeline: Pipeline, delimiter: str, selection: Selection | None, marks):
        pipeline.require(["tags"] * bool(marks), len(marks))
        if selection is not None:
            selection.check(pipeline)
        self.pipeline, self.selection, self.has_tags = pipeline, selection, bool(marks)
        self.endings = Snippets([mark + delimiter for mark in marks or [""]])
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

    def write_lines(self, source: Source, work: Workspace, output: Buffer) -> cython.int:
        while source.start < source.end:
            line = next_line(cython.address(source))
            self.write(line, work, output)
            if line.end < source.end:
                room(output, 1)[0] = b"\n"
                output.size += 1
        return 0

    def write(self, source: Source, work: Workspace, output: Buffer) -> cython.int:
        clear(work.result)
        self.pipeline.run(source, work, work.result)
        before = output.size
        self.write_words(work.result, output)
        output.size -= self.delimiter_size if output.size > before else 0
        return 0

    def write_words(self, result: Result, output: Buffer) -> cython.int:
        """Each with its ending."""
        characters, offsets = result.characters, result.offsets
        cursor = room(output, 4 * result.length + self.endings.longest * result.word_count)
        for word in range(result.word_count):
            if self.keeps(result, word):
                for character in characters[offsets[word] : offsets[word + 1]]:
                    cursor = write_utf8(cursor, character)
                tag: int32_t = result.words[word].tag if self.has_tags else 0
                cursor = write_snippet(cursor, self.endings, tag)
        output.size = cursor - output.data
        return 0

    def keeps(self, result: Result, word: int32_t) -> cython.bint:
        table = cython.address(self.pipeline.decoder.tables.characters)
        start, end = result.offsets[word], result.offsets[word + 1]
        position = start
        while position < end and category_of(table, result.characters[position]) == SPACE:
            position += 1
        return position < end and (
            self.selection is None
            or selects(self.selection, result.characters + start, end - start, result.words + word)
        )
