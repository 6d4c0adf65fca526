"""The one place where passes are put in order. `pipeline.py` lists the fields that they give."""

from collections.abc import Iterable, Iterator

from segmenter.decoding.decoder import Decoder
from segmenter.first_use import cached_property
from segmenter.model import Model
from segmenter.passes.kinds import Describer
from segmenter.passes.merging import Merger
from segmenter.passes.pipeline import Pass, Pipeline
from segmenter.passes.splitting import Splitter
from segmenter.passes.tag_names import NAME_OF_TAG, TagNames
from segmenter.passes.tagging import FullNameFinder, Tagger

GRANULARITIES = ("fine", "medium", "coarse")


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
        for field, section, make in reversed(self._STEPS):
            if field in wanted:
                yield section, (made := make(self, wanted))
                wanted = wanted - made.gives | made.needs

    @cached_property
    def tag_names(self) -> TagNames:
        return TagNames(self.model, self._user_tags)

    def _describer(self, wanted: frozenset[str]) -> Describer:
        return Describer(self.decoder, "new words" in wanted)

    def _name_tagger(self, wanted: frozenset[str]) -> Tagger:
        fixed = bytes([0, *(NAME_OF_TAG.get(tag, 0) for tag in self._user_tags)])
        return Tagger(self.decoder, self.model.chain("names"), True, fixed, b"")

    def _splitter(self, wanted: frozenset[str]) -> Pass:
        return Splitter(self.model.chain("fine"), self._describer(wanted), "description" in wanted)

    def _merger(self, wanted: frozenset[str]) -> Pass:
        describer, describes = self._describer(wanted), "description" in wanted
        return Merger(self.model.terms(), describer, describes, self._joins_names)

    def _full_name_finder(self, wanted: frozenset[str]) -> Pass:
        return FullNameFinder(self._name_tagger(wanted))

    def _tagger(self, wanted: frozenset[str]) -> Pass:
        return Tagger(self.decoder, self.model.chain("tags"), False, *self.tag_names.fixed_labels)

    # In order: the field that calls for each pass, the section that it reads, and what makes it
    # from the fields that are wanted of it and of those before it.
    _STEPS = (
        ("description", "words", _describer),
        ("names", "names", _name_tagger),
        ("fine", "fine", _splitter),
        ("coarse", "coarse", _merger),
        ("full names", "names", _full_name_finder),
        ("tags", "tags", _tagger),
    )
