"""Puts together the passes and the output that each method of `Segmenter` needs, on first use."""

from array import array
from collections.abc import Callable, Collection
from functools import lru_cache
from itertools import chain

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.matching import UserWords
from segmenter.first_use import cached_property
from segmenter.helpers.tag_names import TagNames, name_tagger
from segmenter.model import Model
from segmenter.output.joining import Joiner
from segmenter.output.term_lists import TermLister
from segmenter.output.token_lists import TokenLister
from segmenter.output.word_counts import WordCounter
from segmenter.passes.kinds import Describer
from segmenter.passes.merging import Merger
from segmenter.passes.pipeline import Pass, Pipeline
from segmenter.passes.selection import Selection
from segmenter.passes.splitting import Splitter
from segmenter.passes.tagging import FullNameFinder, Tagger
from segmenter.tokens import Kind

GRANULARITIES = ("fine", "medium", "coarse")
CACHED_OUTPUTS = 16
CACHED_MODELS = 4
# The blocks that have capital letters: alphabets, and then the full-width forms.
CASED = range(0x2D00), range(0xFF00, 0xFF60)


class Views:
    """`user_tags` are those of the user's words, in the order of their numbers."""

    def __init__(
        self,
        model: Model,
        decoder: Decoder,
        granularity: str,
        whole_names: bool,
        user_tags: tuple[str, ...],
    ) -> None:
        if granularity not in GRANULARITIES:
            raise ValueError(
                f"granularity must be one of {', '.join(GRANULARITIES)}, not {granularity!r}"
            )
        self._model, self._decoder = model, decoder
        self._granularity, self._user_tags = granularity, user_tags
        self._joins_names = granularity == "coarse" and whole_names and "names" in model.sections
        self.words = Pipeline(decoder, *self._passes(describes=False))

    def _passes(self, *, describes: bool = True, tells_new_words: bool = False) -> list[Pass]:
        """Those that give the words at the segmenter's granularity."""
        describer = Describer(self._decoder, tells_new_words)
        if self._granularity == "fine":
            return [describer, Splitter(self._model.chain("fine"), describer, describes)]
        if self._granularity == "coarse":
            merger = Merger(self._model.terms(), describer, describes)
            return (
                [describer, self._name_tagger, merger] if self._joins_names else [describer, merger]
            )
        return [describer] if describes else []

    @cached_property
    def described(self) -> Pipeline:
        return Pipeline(self._decoder, *self._passes())

    @cached_property
    def kinds(self) -> Pipeline:
        return Pipeline(self._decoder, *self._passes(tells_new_words=True))

    def _searched(self, *, tells_new_words: bool) -> Pipeline:
        """Also marks the names that have a given name as a part."""
        passes = self._passes(tells_new_words=tells_new_words)
        if "names" in self._model.sections and not self._joins_names:
            passes.append(FullNameFinder(self._name_tagger))
        return Pipeline(self._decoder, *passes)

    @cached_property
    def tag_names(self) -> TagNames:
        return TagNames(self._model, self._user_tags)

    @cached_property
    def tagged(self) -> Pipeline:
        return Pipeline(self._decoder, *self._passes(), self.tag_names.tagger)

    @cached_property
    def tagged_as_cut(self) -> Pipeline:
        return Pipeline(self._decoder, Describer(self._decoder, False), self.tag_names.tagger)

    @cached_property
    def named(self) -> Pipeline:
        """Names are found among the medium words, whatever the granularity."""
        return Pipeline(self._decoder, Describer(self._decoder, False), self._name_tagger)

    @cached_property
    def _name_tagger(self) -> Tagger:
        return name_tagger(self._model, self._user_tags)

    def select(
        self, dropped: Collection[Kind], stop_words: UserWords | None, tags: Collection[str] | None
    ) -> Selection:
        return Selection(dropped, stop_words, None if tags is None else self.tag_names.among(tags))

    def joiner(
        self,
        delimiter: str,
        tagset: str | None,
        keep_punctuation: bool,
        stop_words: UserWords | None,
    ) -> Joiner:
        selection = None
        if stop_words or not keep_punctuation:
            selection = self.select(
                [] if keep_punctuation else [Kind.PUNCTUATION], stop_words, None
            )
        if tagset:
            return Joiner(self.tagged, delimiter, selection, self.tag_names.of(tagset))
        return Joiner(self.described if selection else self.words, delimiter, selection, ())

    def counter(self, tags: Collection[str] | None) -> WordCounter:
        if tags is None:
            return WordCounter(self.words, None)
        return WordCounter(self.tagged, self.select((), None, tags))

    @cached_property
    def as_cut(self) -> Pipeline:
        """For words that are already cut."""
        return Pipeline(self._decoder, Describer(self._decoder, False))

    @cached_property
    def term_lister(self) -> Callable[[UserWords | None], TermLister]:
        pipeline, folds = self._searched(tells_new_words=False), _term_folds(self._model)
        return lru_cache(CACHED_OUTPUTS)(lambda stopped: TermLister(pipeline, stopped, folds))

    @cached_property
    def lister(self) -> Callable[[str, bool, bool, UserWords | None, bool], TokenLister]:
        return lru_cache(CACHED_OUTPUTS)(self._make_lister)

    def _make_lister(
        self,
        mode: str,
        keep_whitespace: bool,
        keep_punctuation: bool,
        stop_words: UserWords | None,
        new_words: bool,
    ) -> TokenLister:
        if mode not in ("default", "search"):
            raise ValueError(f"mode must be 'default' or 'search', not {mode!r}")
        dropped = [Kind.SPACE] * (not keep_whitespace) + [Kind.PUNCTUATION] * (not keep_punctuation)
        pipeline = self._searched(tells_new_words=True) if mode == "search" else self.kinds
        selection = self.select(dropped, stop_words, None)
        return TokenLister(pipeline, selection, mode == "search", not new_words)


@lru_cache(CACHED_MODELS)
def _term_folds(model: Model) -> "array[int]":
    """By code point: its folded form, in small letters."""
    pairs = model.arrays["folds"]
    folds = array("I", range(max(max(pairs, default=0) + 1, CASED[-1].stop)))
    for form, folded in zip(pairs[::2], pairs[1::2], strict=True):
        folds[form] = folded
    for form in filter(lambda form: chr(folds[form]).isupper(), chain(*CASED)):
        folds[form] = ord(chr(folds[form]).lower()[0])
    folds[ord("ς")] = ord("σ")
    return folds
