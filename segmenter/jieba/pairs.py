"""jieba's `pair`, and its own flags in place of PKU's tags."""

import cython

from segmenter.jieba.spaces import split_spaces

FLAG_OF_TAG = cython.declare(dict, {"w": "x", "nx": "eng"})
# jieba has a flag for each of these particles.
FLAG_OF_PARTICLE = cython.declare(
    dict,
    {
        "的": "uj",
        "了": "ul",
        "着": "uz",
        "著": "uz",
        "过": "ug",
        "過": "ug",
        "地": "uv",
        "得": "ud",
    },
)


@cython.cclass
class pair:
    """A word and its flag."""

    word = cython.declare(object, visibility="public")
    flag = cython.declare(object, visibility="public")

    def __init__(self, word, flag):
        self.word, self.flag = word, flag

    def __repr__(self):
        return f"pair({self.word!r}, {self.flag!r})"

    def __str__(self):
        return f"{self.word}/{self.flag}"

    def __iter__(self):
        return iter((self.word, self.flag))

    def __lt__(self, other):
        return self.word < other.word

    def __eq__(self, other):
        return isinstance(other, pair) and (self.word, self.flag) == (other.word, other.flag)

    def __hash__(self):
        return hash(self.word)

    def __reduce__(self):
        return pair, (self.word, self.flag)

    def encode(self, encoding):
        return str(self).encode(encoding)


def as_pairs(tagged: list) -> list:
    pairs = []
    word: str
    tag: str
    for word, tag in tagged:
        flag = FLAG_OF_PARTICLE.get(word, tag) if tag in ("u", "y") else FLAG_OF_TAG.get(tag, tag)
        if len(word) > 1 and not word[0].isalnum():
            pairs += [pair(piece, flag) for piece in split_spaces([word])]
        else:
            made: pair = pair.__new__(pair)
            made.word, made.flag = word, flag
            pairs.append(made)
    return pairs
