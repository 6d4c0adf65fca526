"""The words with their tags, and the names among them."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.output.records import as_record_class, make_record
from cython.cimports.segmenter.output.strings import make_word, make_words
from cython.cimports.segmenter.passes.pipeline import Pipeline
from cython.cimports.segmenter.passes.tagging import PERSON, kind_of_name, name_end

from segmenter.tokens import Entity

ENTITY = cython.declare(type, as_record_class(Entity))
LABELS = cython.declare(tuple, ("PER", "LOC", "ORG"))


def list_tags(pipeline: Pipeline, tags: tuple, text) -> list:
    """Of a text or a list of words. `tags` are the pipeline's, by number."""
    pipeline.require(("tags",), len(tags))
    work = pipeline.process_words(text) if isinstance(text, list) else pipeline.process(text)
    result: Result = work.result
    pairs = make_words(result, 0, result.word_count)
    for index in range(result.word_count):
        pairs[index] = pairs[index], tags[result.words[index].tag]
    return_workspace(work)
    return pairs


def list_entities(pipeline: Pipeline, text) -> list:
    pipeline.require(("names",))
    work = pipeline.process(text)
    result: Result = work.result
    entities = []
    first: int32_t = 0
    while first < result.word_count:
        last = name_end(result.words, first, result.word_count)
        if last > first:
            start, end = result.offsets[first], result.offsets[last]
            label = LABELS[(kind_of_name(result.words[first].name) - PERSON) // 4]
            name = make_word(result.characters + start, end - start)
            entities.append(make_record(ENTITY, name, start, end, label))
        first = max(last, first + 1)
    return_workspace(work)
    return entities
