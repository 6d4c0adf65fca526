"""The one place where passes are put in order. `pipeline.py` lists the fields that they give."""

from collections.abc import Iterable, Iterator

from segmenter.decoding.decoder import Decoder
from segmenter.first_use import cached_property
from segmenter.model import Model
from segmenter.model.keyed import TERM_BITS, KeyedTable, pack_keyed
from segmenter.passes.kinds import Describer
from segmenter.passes.merging import Merger
from segmenter.passes.naming import NameFinder
from segmenter.passes.pipeline import Pass, Pipeline
from segmenter.passes.splitting import Splitter
from segmenter.passes.tag_names import TagNames, are_proper, name_kinds, users_name_labels
from segmenter.passes.tagging import Tagger
from segmenter.passes.word_names import WordNameFinder

GRANULARITIES = ("fine", "medium", "coarse", "jieba")


class PipelineBuilder:
    """`user_tags` are those of the decoder's user words, in the order of their numbers."""

    def __init__(
        self,
        model: Model,
        decoder: Decoder | None = None,
        user_tags: tuple[str, ...] = (),
        whole_names: bool = True,
    ) -> None:
        self.model, self.decoder = model, decoder or Decoder(model, model.evidence)
        self._user_tags, self._joins_names = user_tags, whole_names and "names" in model.sections

    def build(self, fields: Iterable[str], granularity: str = "medium") -> Pipeline:
        """With just the passes that it takes to give these fields."""
        passes = [made for _, made in self._plan(fields, granularity)]
        return Pipeline(self.decoder, *reversed(passes))

    def sections(self, fields: Iterable[str], granularity: str) -> set[str]:
        """Those of the model's that such a pipeline reads."""
        return {"words", *(section for section, _ in self._plan(fields, granularity))}

    def _plan(self, fields: Iterable[str], granularity: str) -> Iterator[tuple[str, Pass]]:
        """From the last pass to the first. What one needs is wanted of those before it."""
        if granularity not in GRANULARITIES:
            raise ValueError(
                f"granularity must be one of {', '.join(GRANULARITIES)}, not {granularity!r}"
            )
        wanted = frozenset([*fields, granularity])
        if "names" not in self.model.sections or (self._joins_names and "coarse" in wanted):
            wanted -= {"full names"}  # There are none, or they come with the names.
        if not (self._joins_names and "medium" in wanted):
            wanted -= {"whole names"}
        for field, section, make in reversed(self._STEPS):
            if field in wanted:
                yield section, (made := make(self, wanted))
                wanted = wanted - made.gives | made.needs

    @cached_property
    def tag_names(self) -> TagNames:
        return TagNames(self.model, self._user_tags)

    @cached_property
    def name_kinds(self) -> tuple[str, ...]:
        return name_kinds(self.model)

    def _describer(self, wanted: frozenset[str]) -> Describer:
        return Describer(self.decoder, "new words" in wanted)

    def _name_finder(self, wanted: frozenset[str]) -> Pass:
        chain, only_full_names = self.model.chain("names"), "names" not in wanted
        fixed = users_name_labels(self.model, self._user_tags)
        if self.model.sections["names"].version == 1:
            return WordNameFinder(Tagger(self.decoder, chain, fixed), only_full_names)
        return NameFinder(self.decoder, chain, fixed, are_proper(self.name_kinds), only_full_names)

    def _splitter(self, wanted: frozenset[str]) -> Pass:
        return Splitter(self.model.chain("fine"), self._describer(wanted), "description" in wanted)

    def _merger(self, wanted: frozenset[str]) -> Pass:
        describer, describes = self._describer(wanted), "description" in wanted
        return Merger(self.model.terms(), describer, describes, self._joins_names)

    def _jieba_merger(self, wanted: frozenset[str]) -> Pass:
        describer, describes = self._describer(wanted), "description" in wanted
        return Merger(self.model.terms("jieba"), describer, describes, False)

    def _name_merger(self, wanted: frozenset[str]) -> Pass:
        no_terms = KeyedTable({k: memoryview(v) for k, v in pack_keyed({}, TERM_BITS).items()})
        return Merger(no_terms, self._describer(wanted), "description" in wanted, True)

    def _tagger(self, wanted: frozenset[str]) -> Pass:
        tags, chain = self.tag_names, self.model.chain("tags")
        return Tagger(self.decoder, chain, tags.user_labels, tags.name_labels, tags.common_labels)

    # In order: the field that calls for each pass, the section that it reads, and what makes it
    # from the fields that are wanted of it and of those before it.
    _STEPS = (
        ("description", "words", _describer),
        ("names", "names", _name_finder),
        ("fine", "fine", _splitter),
        ("coarse", "coarse", _merger),
        ("jieba", "jieba", _jieba_merger),
        ("whole names", "names", _name_merger),
        ("full names", "names", _name_finder),
        ("tags", "tags", _tagger),
    )
