"""The decoder and the passes that follow it: all that an output needs to get its `Result`.

A result always has its words' offsets. Its other fields hold nothing until a pass gives them:

    description  each word's kind, key, units and user's tag
    new words    kinds that tell a new word from a known one
    names        each word's place in a name
    full names   which words are a Chinese surname and a given name
    tags         each word's part of speech
    fine, coarse the words themselves, at that granularity
"""

import cython
from cython.cimports.cpython.object import PyObject
from cython.cimports.segmenter.decoding.decoder import Decoder
from cython.cimports.segmenter.decoding.result import Result
from cython.cimports.segmenter.decoding.source import Source, source_of
from cython.cimports.segmenter.decoding.workspace import Workspace, borrow_workspace
from cython.cimports.segmenter.passes.pipeline import MOST_PASSES

# Below this many characters, handing over the GIL costs more than it frees.
LONG_TEXT = cython.declare(cython.Py_ssize_t, 2048)
# A process that has cut this many characters will probably cut enough to repay a faster copy.
BUSY = cython.declare(cython.Py_ssize_t, 300_000)


@cython.cclass
class Pass:
    def declare(
        self, decoder: Decoder, needs: object, gives: object, spoils: object = ()
    ) -> cython.int:
        """The fields that it reads, those that it sets, and those that it leaves meaningless."""
        self.decoder, self.needs = decoder, frozenset(needs)
        self.gives, self.spoils = frozenset(gives), frozenset(spoils)
        return 0

    def apply(self, result: Result) -> cython.int:
        """Work on the result's last text."""
        with cython.gil:
            raise NotImplementedError


@cython.final
@cython.cclass
class Pipeline:
    def __cinit__(self, decoder: Decoder, *passes):
        if len(passes) > MOST_PASSES:
            raise ValueError(f"a pipeline has up to {int(MOST_PASSES)} passes")
        self.decoder, self.passes, self.pass_count = decoder, passes, len(passes)
        self.fields = frozenset()
        step: Pass
        for place, step in enumerate(passes):
            if step is None or step.decoder is not decoder:
                raise ValueError(f"{step!r} is no pass for this decoder")
            if missing := step.needs - self.fields:
                raise ValueError(f"{type(step).__name__} needs {min(missing)} from an earlier pass")
            self.fields = self.fields - step.spoils | step.gives
            self.tag_count = max(self.tag_count, step.tag_count)
            self.borrowed[place] = cython.cast(cython.pointer[PyObject], step)

    def require(self, fields: object, tags: cython.Py_ssize_t = 0) -> cython.int:
        """For an output that reads these fields, and has a table with so many tags, if any."""
        for field in fields:
            if field not in self.fields:
                raise ValueError(f"the output needs {field}, which no pass gives")
        if "tags" in fields and tags < self.tag_count:
            raise ValueError("the output knows fewer tags than the tagger")
        return 0

    def begin(self, characters: cython.Py_ssize_t) -> Workspace:
        """A borrowed workspace for so much text."""
        step: Pass
        if self.characters_seen < BUSY:
            self.characters_seen += characters
            if self.characters_seen >= BUSY:
                self.decoder.tables.move_to_huge_pages()
                for step in self.passes:
                    if step.section is not None:
                        step.section.move_to_huge_pages()
        return borrow_workspace()

    def process(self, text: object) -> Workspace:
        """A borrowed workspace whose result holds the text's words."""
        source = source_of(text)
        work = self.begin(source.end)
        if source.end < LONG_TEXT:
            self.run(source, work, work.result)
        else:
            with cython.nogil:
                self.run(source, work, work.result)
        return work

    def run(self, source: Source, work: Workspace, result: Result) -> cython.int:
        """Add a text to the result."""
        self.decoder.decode(source, work, result)
        return self._apply_passes(result)

    def process_words(self, words: list) -> Workspace:
        """Like `process`, with these words in place of the decoder's."""
        text = "".join(words)
        if not all(words):
            raise ValueError("a word must not be empty")
        work = self.begin(len(text))
        result = work.result
        result.add_text(source_of(text))
        for index in range(len(words)):
            result.offsets[index + 1] = result.offsets[index] + len(cython.cast(str, words[index]))
            result.is_match[index] = False
        result.word_count = len(words)
        self._apply_passes(result)
        return work

    def _apply_passes(self, result: Result) -> cython.int:
        for place in range(self.pass_count):
            cython.cast(Pass, self.borrowed[place]).apply(result)
        return 0
