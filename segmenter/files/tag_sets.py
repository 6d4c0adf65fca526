"""The PKU tags, and the Universal POS tag that each stands for."""

from typing import Literal

TAGSETS: tuple[Literal["pku", "upos"], ...] = ("pku", "upos")
# Whitespace has this label.
EDGE = ("w", "PUNCT")
LONGEST_PKU_TAG = 4  # such as nrfg
# fmt: off
UNIVERSAL_TAGS = frozenset({
    "ADJ", "ADP", "ADV", "AUX", "CCONJ", "DET", "INTJ", "NOUN", "NUM", "PART", "PRON", "PROPN",
    "PUNCT", "SCONJ", "SYM", "VERB", "X",
})
# By a tag's first two letters, or else by its first.
UNIVERSAL = {
    "a": "ADJ", "ad": "ADV", "an": "NOUN", "b": "ADJ", "c": "CCONJ", "d": "ADV", "e": "INTJ",
    "en": "X", "f": "ADP", "h": "PART", "i": "VERB", "j": "NOUN", "k": "PART", "l": "NOUN",
    "m": "NUM", "n": "NOUN", "nr": "PROPN", "ns": "PROPN", "nt": "PROPN", "nw": "PROPN", "nx": "X",
    "nz": "PROPN", "o": "INTJ", "p": "ADP", "q": "NOUN", "r": "PRON", "s": "NOUN", "t": "NOUN",
    "u": "PART", "v": "VERB", "vd": "ADV", "vn": "NOUN", "w": "PUNCT", "x": "X", "y": "PART",
    "z": "ADJ",
}
# fmt: on


def complete(label: tuple[str, str]) -> tuple[str, str]:
    """A tag and its Universal POS tag, which is looked up if it is empty. It may stay so."""
    tag, universal = label
    if universal or tag in UNIVERSAL_TAGS:
        return tag, universal or tag
    if len(tag) > LONGEST_PKU_TAG:
        return label
    # People's Daily writes a morpheme's tag as `Ng`. Other capitals belong to other sets.
    key = tag.lower() if tag[1:] == "g" else tag
    return tag, UNIVERSAL.get(key[:2]) or UNIVERSAL.get(key[:1], "")
