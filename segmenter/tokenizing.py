"""Tokens with the options of `tokenize`."""

from segmenter.decoding.decoder import Decoder
from segmenter.decoding.tokens import list_tokens
from segmenter.model import Model
from segmenter.search import PartFinder
from segmenter.stop_words import stop_test
from segmenter.tokens import Token
from segmenter.user_words import Words


class Tokenizer:
    def __init__(self, model: Model, decoder: Decoder) -> None:
        self._model = model
        self._decoder = decoder
        self.finder = PartFinder(model, decoder)

    def __call__(
        self, text: str, mode: str, keep_whitespace: bool, keep_punctuation: bool, stop_words: Words
    ) -> list[Token]:
        if mode not in ("default", "search"):
            raise ValueError(f"mode must be 'default' or 'search', not {mode!r}")
        find_parts = self.finder.parts if mode == "search" else None
        tokens = list_tokens(self._decoder, text, keep_whitespace, keep_punctuation, find_parts)
        if is_stop := stop_test(self._model, stop_words):
            return [token for token in tokens if not is_stop(token.word)]
        return tokens
