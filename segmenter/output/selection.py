"""Which described words an output keeps: by kind, by tag, and by a list of stop words."""

import cython
from cython.cimports.segmenter.decoding.matching import UserWords
from cython.cimports.segmenter.passes.pipeline import Pipeline

from segmenter.tokens import Kind


@cython.final
@cython.cclass
class Selection:
    """`wanted_tags` has a byte for each of the pipeline's tags, or is None for all words."""

    def __init__(self, dropped_kinds, stop_words: UserWords | None, wanted_tags: bytes | None):
        self.dropped_kinds = sum([(kind in dropped_kinds) << bit for bit, kind in enumerate(Kind)])
        self.stop_words, self.wanted_tags = stop_words, wanted_tags
        if wanted_tags is not None:
            self.is_wanted = self.wanted_tags

    def check(self, pipeline: Pipeline) -> cython.int:
        if self.wanted_tags is None:
            return pipeline.require(["description"])
        return pipeline.require(["description", "tags"], len(self.wanted_tags))
