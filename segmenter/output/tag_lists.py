"""The words with their tags, and the names among them."""

import cython
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.workspace import return_workspace
from cython.cimports.segmenter.model.chains import FIRST_NAME, NAME_PLACES
from cython.cimports.segmenter.output.records import as_record_class, make_record
from cython.cimports.segmenter.output.strings import make_word, make_words
from cython.cimports.segmenter.passes.pipeline import Pipeline

from segmenter.tokens import Entity

ENTITY = cython.declare(type, as_record_class(Entity))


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


def list_entities(pipeline: Pipeline, kinds, text) -> list:
    """`kinds` has the label of each kind of name."""
    pipeline.require(("names",))
    work = pipeline.process(text)
    result: Result = work.result
    entities = []
    for name in result.names[: result.name_count]:
        string = make_word(result.characters + name.start, name.end - name.start)
        label = kinds.__getitem__((name.label - FIRST_NAME) // NAME_PLACES)
        entities.append(make_record(ENTITY, string, name.start, name.end, label))
    return_workspace(work)
    return entities
