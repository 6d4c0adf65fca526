"""The buffers of Arrow arrays, from those of an array of strings: no Python string is made."""

import cython
from cython.cimports.libc.stdint import int32_t, int64_t, uint8_t
from cython.cimports.segmenter.decoding.result import clear
from cython.cimports.segmenter.decoding.source import UTF8, Source, utf8_size
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.output.buffers import Buffer, add_offset, room
from cython.cimports.segmenter.output.joining import Joiner
from cython.cimports.segmenter.passes.pipeline import Pipeline


def list_buffers(
    pipeline: Pipeline, data: cython.const[uint8_t][::1], rows: cython.const[int64_t][::1]
) -> tuple:
    """Row i is `data[rows[i]:rows[i + 1]]`. Returns each row's first word, and each word's start.

    Words join back to their text, so they need no data of their own. Starts count from `rows[0]`.
    """
    work = pipeline.begin(rows[len(rows) - 1] - rows[0])
    first_words, starts = Buffer(), Buffer()
    result = work.result
    with cython.nogil:
        add_offset(first_words, 0)
        add_offset(starts, 0)
        for row in range(rows.shape[0] - 1):
            clear(result)
            pipeline.run(_row(data, rows, row), work, result)
            ends = cython.cast(
                cython.pointer[int32_t], room(starts, result.word_count * cython.sizeof(int32_t))
            )
            # Branch-free: every character writes the end of the word that it is in.
            size: int32_t = rows[row] - rows[0]
            word: int32_t = 0
            for position in range(result.length):
                size += utf8_size(result.characters[position])
                ends[word] = size
                word += result.offsets[word + 1] == position + 1
            starts.size += word * cython.sizeof(int32_t)
            add_offset(first_words, starts.size // cython.sizeof(int32_t) - 1)
    return_workspace(work)
    return first_words.take(), starts.take()


def joined_buffers(
    joiner: Joiner, data: cython.const[uint8_t][::1], rows: cython.const[int64_t][::1]
) -> tuple:
    """The offsets and the data of an array with each row's words joined."""
    work = joiner.pipeline.begin(rows[len(rows) - 1] - rows[0])
    offsets, output = Buffer(), Buffer()
    with cython.nogil:
        add_offset(offsets, 0)
        for row in range(rows.shape[0] - 1):
            joiner.write(_row(data, rows, row), work, output)
            add_offset(offsets, output.size)
    return_workspace(work)
    return offsets.take(), output.take()


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _row(
    data: cython.const[uint8_t][::1], rows: cython.const[int64_t][::1], row: cython.Py_ssize_t
) -> Source:
    start = cython.address(data[0]) if data.shape[0] else cython.NULL
    return Source(data=start, width=UTF8, start=rows[row], end=rows[row + 1])
