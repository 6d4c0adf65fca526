"""Lists of words: of one text, or of many that are decoded in one go without the GIL."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.source import Source, count_characters, source_of
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.output.strings import make_words
from cython.cimports.segmenter.passes.pipeline import Pipeline

MOST_TEXTS = cython.declare(cython.Py_ssize_t, 4096)
ENOUGH_CHARACTERS = cython.declare(cython.Py_ssize_t, 1 << 16)


def list_words(pipeline: Pipeline, text: object) -> list:
    work = pipeline.process(text)
    words = make_words(work.result, 0, work.result.word_count)
    return_workspace(work)
    return words


def regroup_words(pipeline: Pipeline, words: list) -> list:
    """What the passes make of some words that are already cut."""
    work = pipeline.process_words(words)
    words = make_words(work.result, 0, work.result.word_count)
    return_workspace(work)
    return words


@cython.final
@cython.cclass
class Batch:
    """Takes some texts from an iterator. After `decode`, it yields the words of each.

    If taking a text fails, `error` keeps the exception, to be raised after the texts before it.
    """

    is_full = cython.declare(cython.bint, visibility="readonly")
    error = cython.declare(object, visibility="readonly")
    pipeline: Pipeline
    result: Result
    texts: list  # Keeps the sources alive.
    size: cython.Py_ssize_t
    sources: Source[4096]
    first_words: int32_t[4097]

    def __init__(self, pipeline: Pipeline, texts):
        self.pipeline, self.result, self.texts = pipeline, Result(), []
        try:
            for text in texts:
                source = self.sources[len(self.texts)] = source_of(text)
                self.size += count_characters(source)
                self.texts.append(text)
                if self.size >= ENOUGH_CHARACTERS or len(self.texts) == MOST_TEXTS:
                    self.is_full = True
                    break
        except Exception as error:
            self.error = error

    def decode(self):
        work = self.pipeline.begin(self.size)
        count = len(self.texts)
        with cython.nogil:
            for text in range(count):
                self.pipeline.run(self.sources[text], work, self.result)
                self.first_words[text + 1] = self.result.word_count
        return_workspace(work)
        return self

    def __iter__(self):
        # Strings are made as they are asked for, so that they are freed while still in cache.
        for text in range(len(self.texts)):
            yield make_words(self.result, self.first_words[text], self.first_words[text + 1])
