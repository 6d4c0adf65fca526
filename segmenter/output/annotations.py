"""Joiners that write each word with its fields: as rows of CoNLL-U, or as objects of JSON."""

from json.encoder import encode_basestring as quoted

import cython
from cython.cimports.libc.stdint import int32_t, uint8_t
from cython.cimports.libc.string import memcpy, strlen
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.output.buffers import (
    Buffer,
    Snippets,
    room,
    write_snippet,
    write_utf8,
)
from cython.cimports.segmenter.output.joining import Joiner
from cython.cimports.segmenter.passes.pipeline import Pipeline

from segmenter.tokens import Kind

# In bytes: the most that a word needs beside its characters and its ending.
FIELDS_SIZE = cython.declare(cython.size_t, 100)
KINDS = cython.declare(Snippets, Snippets(Kind))
ASCII_IN_JSON = cython.declare(Snippets, Snippets([quoted(chr(n))[1:-1] for n in range(0x80)]))


@cython.final
@cython.cclass
class ConlluJoiner(Joiner):
    """`tags` has a Universal POS tag and the model's own for each of the pipeline's."""

    def __init__(self, pipeline: Pipeline, tags):
        marks = [f"\t_\t{universal}\t{own}\t_\t_\t_\t_\t" for universal, own in tags]
        super().__init__(pipeline, "" if tags else "\t_" * 7 + "\t", None, marks)
        self.delimiter_size = 0

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def write_words(self, result: Result, output: Buffer) -> cython.int:
        size = 4 * result.length + (self.endings.longest + FIELDS_SIZE) * result.word_count
        cursor, offsets = room(output, size), result.offsets
        rank: int32_t = 0
        for word in range(result.word_count):
            if self.keeps(result, word):
                rank += 1
                cursor = _write_ascii(_write_number(cursor, rank), "\t")
                for character in result.characters[offsets[word] : offsets[word + 1]]:
                    cursor = write_utf8(cursor, character)
                tag: int32_t = result.words[word].tag if self.has_tags else 0
                cursor = write_snippet(cursor, self.endings, tag)
                if result.characters[offsets[word + 1]] == 0x20:
                    cursor = _write_ascii(cursor, "_\n")
                else:
                    cursor = _write_ascii(cursor, "SpaceAfter=No\n")
        output.size = cursor - output.data
        return 0


@cython.final
@cython.cclass
class JsonJoiner(Joiner):
    def __init__(self, pipeline: Pipeline, selection, tags):
        pipeline.require(["description"])
        super().__init__(pipeline, "}, ", selection, [f', "tag": {quoted(tag)}' for tag in tags])
        self.delimiter_size = len(", ")

    @cython.cfunc
    @cython.nogil
    @cython.exceptval(-1, check=True)
    def write_words(self, result: Result, output: Buffer) -> cython.int:
        size = 6 * result.length + (self.endings.longest + FIELDS_SIZE) * result.word_count
        cursor, offsets = room(output, size), result.offsets
        for word in range(result.word_count):
            if self.keeps(result, word):
                cursor = _write_ascii(cursor, '{"word": "')
                for character in result.characters[offsets[word] : offsets[word + 1]]:
                    if character < 0x80:
                        cursor = write_snippet(cursor, ASCII_IN_JSON, character)
                    else:
                        cursor = write_utf8(cursor, character)
                cursor = _write_number(_write_ascii(cursor, '", "start": '), offsets[word])
                cursor = _write_number(_write_ascii(cursor, ', "end": '), offsets[word + 1])
                cursor = _write_ascii(cursor, ', "kind": "')
                cursor = _write_ascii(write_snippet(cursor, KINDS, result.words[word].kind), '"')
                tag: int32_t = result.words[word].tag if self.has_tags else 0
                cursor = write_snippet(cursor, self.endings, tag)
        output.size = cursor - output.data
        return 0


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_ascii(
    cursor: cython.pointer[uint8_t], text: cython.p_const_char
) -> cython.pointer[uint8_t]:
    size = strlen(text)
    memcpy(cursor, text, size)
    return cursor + size


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _write_number(cursor: cython.pointer[uint8_t], number: int32_t) -> cython.pointer[uint8_t]:
    if number > 9:
        cursor = _write_number(cursor, number // 10)
    cursor[0] = 0x30 + number % 10
    return cursor + 1
