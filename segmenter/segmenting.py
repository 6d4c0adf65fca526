"""`Segmenter`, and the functions that use the bundled model.

Whatever `segment` does not need is imported on first use, so that it starts quickly.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, Any, Literal

from segmenter.decoding.decoder import Decoder
from segmenter.errors import InputError
from segmenter.files import StrPath
from segmenter.helpers.stop_words import NO_WORDS, stop_table
from segmenter.helpers.user_words import Pattern, Rules, Words
from segmenter.helpers.views import Views
from segmenter.model import MAX_EVIDENCE, Model
from segmenter.output.joining import Joiner as Joiner
from segmenter.output.lists import list_words

if TYPE_CHECKING:
    from segmenter.helpers.explaining import Explanation
    from segmenter.helpers.scoring import Reading
    from segmenter.tokens import Token


class Segmenter:
    """Cuts text into words. Immutable, and safe to share between threads and across a fork.

    `model` is a `Model` or a path; None is the bundled one. `user_words` win unless the context is
    clearly against them, `forced_words` always win, and `blocked_words` never come out whole; each
    is a list of words or a `Path` to one. Matches of `patterns` stay whole. `evidence` is the
    weight of the character evidence; None is the model's own, and 0 leaves P(Y) alone to decide.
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
    ) -> None:
        if not isinstance(model, Model):
            model = Model.bundled() if model is None else Model.load(model)
        if evidence is not None and not 0 <= evidence <= MAX_EVIDENCE:
            raise InputError(f"evidence must be from 0 to {MAX_EVIDENCE}, not {evidence}")
        self._model = model
        self._evidence = model.evidence if evidence is None else float(evidence)
        self._rules = rules = Rules.of(user_words, forced_words, blocked_words, patterns)
        self._decoder = Decoder(model, self._evidence, rules.table(model))
        self._views = Views(model, self._decoder)
        self._pipeline = self._views.words

    @property
    def model(self) -> Model:
        return self._model

    @property
    def settings(self) -> dict[str, Any]:
        """The arguments that make this segmenter again, with word lists as their words."""
        return {"model": self._model, "evidence": self._evidence, **self._rules._asdict()}

    def segment(self, text: str) -> list[str]:
        """The likeliest words. They are slices of the text, and join back to it exactly."""
        return list_words(self._pipeline, text)

    __call__ = segment

    def segment_many(self, texts: Iterable[str], workers: int | None = None) -> Iterator[list[str]]:
        """`segment` of each text: lazily, in order, on `workers` threads (None is every core)."""
        from segmenter.helpers.parallel import segment_on_threads

        return segment_on_threads(self._pipeline, texts, workers)

    def segment_column(
        self, column: Any, delimiter: str | None = None, workers: int | None = None
    ) -> Any:
        """Cut a pandas or Polars Series, or an Arrow array, into the same kind of column.

        Each row is a list of words, or with `delimiter` one string, without its whitespace.
        """
        from segmenter.helpers.columns import cut_column

        cutter = self._pipeline if delimiter is None else self.joiner(delimiter)
        return cut_column(cutter, column, workers)

    def joiner(self, delimiter: str = " ") -> Joiner:
        """What `segmenter cut` writes with: it joins words into UTF-8, without the GIL."""
        return self._views.joiner(delimiter)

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
        lister = self._views.lister(mode, keep_whitespace, keep_punctuation, stopped, new_words)
        return lister.tokens(text)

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
        from segmenter.helpers.scoring import score

        return score(self._decoder, words)

    def nbest(self, text: str, k: int = 5) -> list[Reading]:
        """The `k` best segmentations as (words, score), best first. Fewer if there are fewer."""
        from segmenter.helpers.scoring import best_readings

        return best_readings(self._decoder, text, k)

    def posteriors(self, text: str) -> list[tuple[Token, float]]:
        """Each token, with the total probability of all the segmentations that have it."""
        from segmenter.helpers.scoring import token_posteriors

        return token_posteriors(self._decoder, self.tokenize(text))

    def candidates(self, text: str, least: float = 0) -> list[tuple[int, int, float]]:
        """(start, end, probability) for each word of the lattice with at least that probability."""
        from segmenter.helpers.scoring import candidates

        return candidates(self._decoder, text, least)

    def explain(
        self, text: str, k: int = 3, *, against: str | Sequence[str] | None = None
    ) -> Explanation:
        """The `k` best readings word by word, and why the reading `against` loses to the first."""
        from segmenter.helpers.explaining import explain

        return explain(self._decoder, text, k, against)

    def __getstate__(self) -> dict[str, Any]:
        return self.settings

    def __setstate__(self, settings: dict[str, Any]) -> None:
        Segmenter.__init__(self, **settings)

    def __deepcopy__(self, memo: object) -> Segmenter:
        return self

    def __repr__(self) -> str:
        counts = "".join(f", {len(v)} {name}" for name, v in self._rules._asdict().items() if v)
        return f"<Segmenter {self._model!r}, evidence={self._evidence}{counts}>"


@cache
def default_segmenter() -> Segmenter:
    return Segmenter()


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
