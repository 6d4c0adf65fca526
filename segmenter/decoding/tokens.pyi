from collections.abc import Callable

from segmenter.decoding.decoder import Decoder
from segmenter.model.tables import Tables
from segmenter.tokens import Kind, Token

def list_tokens(
    decoder: Decoder,
    text: str,
    keep_whitespace: bool,
    keep_punctuation: bool,
    find_parts: Callable[[str], tuple[Token, ...]] | None,
) -> list[Token]: ...
def kind_of(tables: Tables, word: str) -> Kind: ...
