"""`Segmenter`, and the functions that use the bundled model.

Whatever `segment` does not need is imported on first use, so that it starts quickly.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from segmenter.decoding.decoder import Decoder
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.first_use import cached_property
from segmenter.model import MAX_EVIDENCE, Model
from segmenter.output.joining import Joiner as Joiner
from segmenter.output.lists import list_words
from segmenter.output.outputs import Outputs
from segmenter.output.tag_lists import list_entities, list_tags
from segmenter.passes.assembly import GRANULARITIES as GRANULARITIES
from segmenter.passes.assembly import PipelineBuilder
from segmenter.rules.stop_words import NO_WORDS, stop_table
from segmenter.rules.user_words import Pattern, Rules, Words

if TYPE_CHECKING:
    from segmenter.explaining import Explanation
    from segmenter.explaining.scoring import Reading
    from segmenter.tokens import Entity, Token

Tagset = Literal["pku", "upos"]


class Segmenter:
    """Cuts text into words. Immutable, and safe to share between threads and across a fork.

    `model` is a `Model` or a path; None is the bundled one. `user_words` win unless the context is
    clearly against them, `forced_words` always win, and `blocked_words` never come out whole. Each
    is a list of words, a mapping of words to tags, or a `Path` to a list. A user word that is in
    `counts` competes on that count instead. Matches of `patterns` stay whole. `evidence` is the
    weight of the character evidence; None is the model's own, and 0 leaves P(Y) alone to decide.
    The `granularity` "fine" splits the words, and "coarse" joins them into terms and, with
    `whole_names`, into names. "jieba" joins them into the words of jieba's dictionary.
    """

    def __init__(
        self,
        model: Model | StrPath | None = None,
        user_words: Words = (),
        forced_words: Words = (),
        evidence: float | None = None,
        *,
        blocked_words: Words = (),
        patterns: Iterable[Pattern] = (),
        granularity: Literal["fine", "medium", "coarse", "jieba"] = "medium",
        whole_names: bool = True,
        counts: Mapping[str, float] | None = None,
    ) -> None:
        if not isinstance(model, Model):
            model = Model.bundled() if model is None else Model.load(model)
        if evidence is not None and not 0 <= evidence <= MAX_EVIDENCE:
            raise InputError(f"evidence must be from 0 to {MAX_EVIDENCE}, not {evidence}")
        self._model, self._granularity, self._whole_names = model, granularity, whole_names
        self._evidence = model.evidence if evidence is None else float(evidence)
        self._rules = rules = Rules.of(user_words, forced_words, blocked_words, patterns, counts)
        self._decoder = Decoder(model, self._evidence, rules.table(model))
        self._builder = PipelineBuilder(model, self._decoder, rules.distinct_tags, whole_names)
        self._outputs = Outputs(self._builder, granularity)
        self._pipeline = self._outputs.pipeline()

    @property
    def model(self) -> Model:
        return self._model

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments that make this segmenter again, with word lists as their words."""
        return {
            "model": self._model,
            "evidence": self._evidence,
            "granularity": self._granularity,
            "whole_names": self._whole_names,
            **self._rules.arguments,
        }

    def replace(self, **changes: Any) -> Segmenter:
        """A segmenter with these of its `settings` changed."""
        return Segmenter(**self.settings | changes)

    def segment(self, text: str) -> list[str]:
        """The likeliest words. They are slices of the text, and join back to it exactly."""
        return list_words(self._pipeline, text)

    __call__ = segment

    def segment_many(self, texts: Iterable[str], workers: int | None = None) -> Iterator[list[str]]:
        """`segment` of each text: lazily, in order, on `workers` threads (None is every core)."""
        from segmenter.parallel.many_texts import segment_on_threads

        return segment_on_threads(self._pipeline, texts, workers)

    def segment_column(
        self, column: Any, delimiter: str | None = None, workers: int | None = None
    ) -> Any:
        """Cut a pandas or Polars Series, or an Arrow array, into the same kind of column.

        Each row is a list of words, or with `delimiter` one string, without its whitespace.
        """
        from segmenter.parallel.columns import cut_column

        cutter = self._pipeline if delimiter is None else self.joiner(delimiter)
        return cut_column(cutter, column, workers)

    def joiner(
        self,
        delimiter: str = " ",
        *,
        tagset: Tagset | None = None,
        keep_punctuation: bool = True,
        stop_words: Words = NO_WORDS,
    ) -> Joiner:
        """What `segmenter cut` writes with: it joins words into UTF-8, without the GIL."""
        stopped = stop_table(self._model, stop_words)
        return self._outputs.joiner(delimiter, tagset, keep_punctuation, stopped)

    def tokenize(
        self,
        text: str,
        mode: Literal["default", "search"] = "default",
        *,
        keep_whitespace: bool = True,
        keep_punctuation: bool = True,
        stop_words: Words = NO_WORDS,
        new_words: bool = True,
    ) -> list[Token]:
        """The words with their offsets and kinds. Search mode adds the words inside long ones.

        Without `new_words`, a word that the model lacks is cut into known words and characters.
        """
        stopped = None if stop_words is NO_WORDS else stop_table(self._model, stop_words)
        lister = self._outputs.token_lister(
            mode, keep_whitespace, keep_punctuation, stopped, new_words
        )
        return lister.tokens(text)

    def tag(self, text: str | Iterable[str], tagset: Tagset = "pku") -> list[tuple[str, str]]:
        """Each word with its part of speech. `text` may also be words that are already cut."""
        tags = self._builder.tag_names.of(tagset)
        if isinstance(text, str):
            return list_tags(self._outputs.pipeline("tags"), tags, text)
        if isinstance(text, bytes):
            raise TypeError("text must be a str or a list of words, not bytes")
        return list_tags(self._outputs.pipeline("tags", granularity="medium"), tags, list(text))

    def entities(self, text: str) -> list[Entity]:
        """The names, in order. The bundled model's are of people, places and organisations."""
        return list_entities(
            self._outputs.pipeline("names", granularity="medium"), self._builder.name_kinds, text
        )

    @property
    def has_universal_tags(self) -> bool:
        """Whether `tag` takes `tagset="upos"`."""
        return "tags" in self._model.sections and self._builder.tag_names.is_universal

    def having_tags(self, text: str, tags: Collection[str]) -> list[str]:
        """The words, with an empty string in place of each that has none of the tags."""
        return self._outputs.words_having(text, tags)

    def terms(self, text: str, *, stop_words: Words = NO_WORDS) -> list[str]:
        """What a search engine should index, or look for: the same call for documents and queries.

        They are the words, the words inside them, each Han character, and each stretch of letters
        or digits. All are Simplified, narrow and in small letters. A run or a user word that holds
        punctuation, such as C++ or 3.12, is also given with it.
        """
        stopped = None if stop_words is NO_WORDS else stop_table(self._model, stop_words)
        return self._outputs.term_lister(stopped).terms(text)

    def term_positions(self, text: str) -> list[tuple[Any, ...]]:
        """(start, end, term, *words) for each Han character and stretch of letters or digits.

        The offsets are in UTF-8 bytes, and the words are those that start there.
        """
        return self._outputs.term_lister(None).positions(text)

    def count_words(
        self,
        texts: Iterable[str],
        *,
        tags: Collection[str] | None = None,
        stop_words: Words = NO_WORDS,
        keep_punctuation: bool = False,
        workers: int | None = None,
    ) -> Counter[str]:
        """The work of `segmenter.count_words`, on strings alone and with no default stop words."""
        from segmenter.parallel.frequencies import ThreadCounters

        stopped, counters = (
            stop_table(self._model, stop_words),
            ThreadCounters(self._outputs, tags, workers),
        )
        counters.count((0, text) for text in ([texts] if isinstance(texts, str) else texts))
        return counters.spellings(stopped, keep_punctuation)[1]

    def every_word(self, text: str) -> list[str]:
        """Every word of the model's or the user's in the text, whether or not it is meant."""
        from segmenter.output.every_word import every_word

        return every_word(self._decoder, text)

    def is_listed(self, word: str) -> bool:
        """Whether it is one of the user's words, forced words or blocked words."""
        return self._decoder.user is not None and bool(self._decoder.user.rule(word))

    def score(self, words: Sequence[str]) -> float:
        """The log score that `segment` maximises; with `evidence=0` it is log P(words).

        It is minus infinity for words that are no candidate, such as the halves of a number.
        """
        from segmenter.explaining.scoring import score

        return score(self._decoder, words)

    def nbest(self, text: str, k: int = 5) -> list[Reading]:
        """The `k` best segmentations as (words, score), best first. Fewer if there are fewer."""
        from segmenter.explaining.scoring import SPARE_READINGS, best_readings, regrouped

        if self._granularity == "medium":
            return best_readings(self._decoder, text, k)
        return regrouped(self._pipeline, best_readings(self._decoder, text, SPARE_READINGS * k))[:k]

    def posteriors(self, text: str) -> list[tuple[Token, float]]:
        """Each token, with the total probability of all the segmentations that have it.

        At another granularity than medium, it is the least of those of the medium words in it.
        """
        from segmenter.explaining.scoring import least_within, token_posteriors

        if self._granularity == "medium":
            return token_posteriors(self._decoder, self.tokenize(text))
        return least_within(self.tokenize(text), self._medium.posteriors(text))

    @cached_property
    def _medium(self) -> Segmenter:
        return self.replace(granularity="medium")

    def candidates(self, text: str, least: float = 0) -> list[tuple[int, int, float]]:
        """(start, end, probability) for each word of the lattice with at least that probability."""
        from segmenter.explaining.scoring import candidates

        return candidates(self._decoder, text, least)

    def explain(
        self, text: str, k: int = 3, *, against: str | Sequence[str] | None = None
    ) -> Explanation:
        """The `k` best readings word by word, and why the reading `against` loses to the first."""
        from segmenter.explaining import explain

        return explain(self._decoder, text, k, against)

    def __getstate__(self) -> dict[str, Any]:
        return self.settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Segmenter.__init__(self, **settings)

    def __deepcopy__(self, memo: object) -> Segmenter:
        return self

    def __repr__(self) -> str:
        counts = "".join(f", {len(v)} {name}" for name, v in self._rules.arguments.items() if v)
        return (
            f"<Segmenter {self._model!r}, {self._granularity}, evidence={self._evidence}{counts}>"
        )


@cache
def default_segmenter() -> Segmenter:
    return Segmenter()


def outputs_of(segmenter: Segmenter) -> Outputs:
    """For the rest of the package, so that `Segmenter` needs no method for each of its uses."""
    return segmenter._outputs  # noqa: SLF001


def knowing(segmenter: Segmenter, tags: Mapping[str, str | None]) -> Segmenter:
    """With more user words. Those that it has keep their own tags."""
    own = segmenter.settings["user_words"]
    own = own if isinstance(own, dict) else dict.fromkeys(own)
    return segmenter.replace(user_words={**tags, **own}) if tags else segmenter


def or_default(segmenter: Segmenter | None) -> Segmenter:
    """For an argument that may be None."""
    if not (segmenter is None or isinstance(segmenter, Segmenter)):
        raise TypeError(f"segmenter must be a Segmenter or None, not {type(segmenter).__name__}")
    return segmenter or default_segmenter()


def tokenize(
    text: str,
    mode: Literal["default", "search"] = "default",
    *,
    keep_whitespace: bool = True,
    keep_punctuation: bool = True,
    stop_words: Words = NO_WORDS,
    new_words: bool = True,
) -> list[Token]:
    """`Segmenter.tokenize` with the bundled model."""
    return default_segmenter().tokenize(
        text,
        mode,
        keep_whitespace=keep_whitespace,
        keep_punctuation=keep_punctuation,
        stop_words=stop_words,
        new_words=new_words,
    )


def segment_column(column: Any, delimiter: str | None = None, workers: int | None = None) -> Any:
    """`Segmenter.segment_column` with the bundled model."""
    return default_segmenter().segment_column(column, delimiter, workers)


def tag(text: str | Iterable[str], tagset: Tagset = "pku") -> list[tuple[str, str]]:
    """`Segmenter.tag` with the bundled model."""
    return default_segmenter().tag(text, tagset)


def entities(text: str) -> list[Entity]:
    """`Segmenter.entities` with the bundled model."""
    return default_segmenter().entities(text)


def terms(text: str, *, stop_words: Words = NO_WORDS) -> list[str]:
    """`Segmenter.terms` with the bundled model."""
    return default_segmenter().terms(text, stop_words=stop_words)
