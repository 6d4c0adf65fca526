import re

from segmenter.tokens import Token

PIECE: re.Pattern[str]

def split_spaces(words: list[str]) -> list[str]: ...
def split_space_tokens(tokens: list[Token]) -> list[tuple[str, int, int]]: ...
