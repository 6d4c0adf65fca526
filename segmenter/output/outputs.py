"""The outputs of one segmenter, each on the pipeline that it needs. All are made on first use."""

from array import array
from collections.abc import Collection
from functools import cache, lru_cache
from itertools import chain

from segmenter.decoding.matching import UserWords
from segmenter.model import Model
from segmenter.output.annotations import ConlluJoiner, JsonJoiner
from segmenter.output.joining import Joiner
from segmenter.output.lists import list_words
from segmenter.output.selection import Selection
from segmenter.output.tag_lists import list_tags
from segmenter.output.term_lists import TermLister
from segmenter.output.token_lists import TokenLister
from segmenter.output.word_counts import WordCounter
from segmenter.passes.assembly import PipelineBuilder
from segmenter.passes.pipeline import Pipeline
from segmenter.tokens import Kind

CACHED_OUTPUTS = 16
CACHED_MODELS = 4
# The blocks that have capital letters: alphabets, and then the full-width forms.
CASED = range(0x2D00), range(0xFF00, 0xFF60)


class Outputs:
    def __init__(self, builder: PipelineBuilder, granularity: str) -> None:
        self.builder, self._granularity = builder, granularity
        self.pipeline = cache(self._pipeline)
        self.term_lister = lru_cache(CACHED_OUTPUTS)(self._term_lister)
        self.token_lister = lru_cache(CACHED_OUTPUTS)(self._token_lister)

    def _pipeline(self, *fields: str, granularity: str | None = None) -> Pipeline:
        return self.builder.build(fields, granularity or self._granularity)

    def joiner(
        self, delimiter: str, tagset: str | None, keep_punctuation: bool, stopped: UserWords | None
    ) -> Joiner:
        tags, selection = self._tags(tagset), _selection(keep_punctuation, stopped)
        fields = ["tags"] if tags else ["description"] if selection else []
        return Joiner(self.pipeline(*fields), delimiter, selection, [f"/{tag}" for tag in tags])

    def json_joiner(
        self, tagset: str | None, keep_punctuation: bool, stopped: UserWords | None
    ) -> Joiner:
        pipeline = self.pipeline("description", "new words", *["tags"] * bool(tagset))
        return JsonJoiner(pipeline, _selection(keep_punctuation, stopped), self._tags(tagset))

    def conllu_joiner(self, with_tags: bool) -> Joiner:
        if not with_tags:
            return ConlluJoiner(self.pipeline(), [])
        own = self._tags("pku")
        universal = self._tags("upos") if self.builder.tag_names.is_universal else ["_"] * len(own)
        return ConlluJoiner(self.pipeline("tags"), list(zip(universal, own, strict=True)))

    def _tags(self, tagset: str | None) -> tuple[str, ...]:
        return self.builder.tag_names.of(tagset) if tagset else ()

    def words_having(self, text: str, tags: Collection[str] | None, *fields: str) -> list[str]:
        """The words, with an empty string in place of each that has none of the tags."""
        if tags is None:
            return list_words(self.pipeline(*fields), text)
        marks = tuple(map(str, self.builder.tag_names.among(tags)))
        marked = list_tags(self.pipeline("tags", *fields), marks, text)
        return [word * (mark == "1") for word, mark in marked]

    def counter(self, tags: Collection[str] | None) -> WordCounter:
        if tags is None:
            return WordCounter(self.pipeline(), None)
        selection = Selection((), None, self.builder.tag_names.among(tags))
        return WordCounter(self.pipeline("tags"), selection)

    def _term_lister(self, stopped: UserWords | None) -> TermLister:
        pipeline = self.pipeline("description", "full names")
        return TermLister(pipeline, stopped, _term_folds(self.builder.model))

    def _token_lister(
        self,
        mode: str,
        keep_whitespace: bool,
        keep_punctuation: bool,
        stopped: UserWords | None,
        new_words: bool,
    ) -> TokenLister:
        if mode not in ("default", "search"):
            raise ValueError(f"mode must be 'default' or 'search', not {mode!r}")
        dropped = [Kind.SPACE] * (not keep_whitespace) + [Kind.PUNCTUATION] * (not keep_punctuation)
        pipeline = self.pipeline("description", "new words", *["full names"] * (mode == "search"))
        return TokenLister(
            pipeline, Selection(dropped, stopped, None), mode == "search", not new_words
        )


def _selection(keep_punctuation: bool, stopped: UserWords | None) -> Selection | None:
    dropped = [] if keep_punctuation else [Kind.PUNCTUATION]
    return Selection(dropped, stopped, None) if dropped or stopped else None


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
