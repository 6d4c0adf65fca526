"""Puts together the passes and the output that each method of `Segmenter` needs, on first use."""

from __future__ import annotations

from functools import cached_property, lru_cache
from typing import TYPE_CHECKING

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.matching import UserWords
from segmenter.model import Model
from segmenter.output.joining import Joiner
from segmenter.passes.pipeline import Pipeline
from segmenter.tokens import Kind

if TYPE_CHECKING:
    from segmenter.output.token_lists import TokenLister

CACHED_OUTPUTS = 16


class Views:
    def __init__(self, model: Model, decoder: Decoder) -> None:
        self._model = model
        self._decoder = decoder
        self.words = Pipeline(decoder)
        self.lister = lru_cache(CACHED_OUTPUTS)(self._make_lister)

    @cached_property
    def _kinds(self) -> Pipeline:
        from segmenter.passes.kinds import Describer

        return Pipeline(self._decoder, Describer(self._decoder, True))

    def joiner(self, delimiter: str) -> Joiner:
        return Joiner(self.words, delimiter, None, ())

    def _make_lister(
        self,
        mode: str,
        keep_whitespace: bool,
        keep_punctuation: bool,
        stop_words: UserWords | None,
        new_words: bool,
    ) -> TokenLister:
        from segmenter.output.token_lists import TokenLister
        from segmenter.passes.selection import Selection

        if mode not in ("default", "search"):
            raise ValueError(f"mode must be 'default' or 'search', not {mode!r}")
        dropped = [Kind.SPACE] * (not keep_whitespace) + [Kind.PUNCTUATION] * (not keep_punctuation)
        selection = Selection(dropped, stop_words, None)
        return TokenLister(self._kinds, selection, mode == "search", not new_words)
