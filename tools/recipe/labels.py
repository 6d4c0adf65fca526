"""Labels for each character of a sentence, kept under a digest of it and without its text.

A line has the digest and then, for each layer, one letter for each character: its label's number.
"""

import hashlib
import lzma
from base64 import b64encode
from itertools import pairwise
from string import ascii_lowercase

# fmt: off
LAYERS = {
    # Whether a word begins here, in the bundled model's convention and in the treebank's finer one.
    "words": ["I", "B"],
    "fine": ["I", "B"],
    "names": ["O", "B-PER", "I-PER", "B-LOC", "I-LOC", "B-ORG", "I-ORG"],
    "tags": [
        "w", "n", "nr", "ns", "nt", "nz", "t", "s", "f", "v", "vn", "vd", "a", "an", "ad", "d", "m",
        "q", "r", "p", "c", "u", "y", "e", "nx",
    ],
    "upos": [
        "PUNCT", "NOUN", "PROPN", "VERB", "AUX", "ADJ", "ADV", "ADP", "PART", "PRON", "DET", "NUM",
        "CCONJ", "SCONJ", "SYM", "X", "INTJ",
    ],
}
# fmt: on
LABEL_OF = {layer: dict(zip(ascii_lowercase, own, strict=False)) for layer, own in LAYERS.items()}


def digest(text):
    return b64encode(hashlib.blake2s(text.encode(), digest_size=6).digest()).decode()


class LabelFile:
    """It grows by whole xz streams, so labelling can stop and go on."""

    def __init__(self, path):
        self._path, self._lines = path, {}
        if path.exists():
            with lzma.open(path, "rt", encoding="ascii") as lines:
                self._lines = dict(line.rstrip("\n").split("\t", 1) for line in lines)

    def __contains__(self, text):
        return digest(text) in self._lines

    def __getitem__(self, text):
        """By layer, the labels of its characters."""
        columns = zip(LAYERS, self._lines[digest(text)].split("\t"), strict=True)
        return {
            layer: [LABEL_OF[layer][x] for x in letters] for layer, letters in columns if letters
        }

    def extend(self, labelled):
        new = {
            digest(text): "\t".join(
                "".join(ascii_lowercase[own.index(label)] for label in layers.get(layer, ()))
                for layer, own in LAYERS.items()
            )
            for text, layers in labelled.items()
        }
        self._lines |= new
        with open(self._path, "ab") as stream:
            stream.write(lzma.compress("".join(f"{k}\t{v}\n" for k, v in new.items()).encode()))


def cuts_of(places):
    """The offsets between the words of a layer of B and I."""
    return sorted(
        {0, len(places), *(offset for offset, place in enumerate(places) if place == "B")}
    )


def words_of(text, places):
    return [text[start:end] for start, end in pairwise(cuts_of(places))]


def names_of(places):
    """(start, end, label) from a layer of names."""
    names = []
    for offset, place in enumerate(places):
        if place[0] == "B":
            names.append((offset, offset + 1, place[2:]))
        elif place[0] == "I" and names and names[-1][1] == offset:
            names[-1] = names[-1][0], offset + 1, names[-1][2]
    return names


def places_of(names, length):
    places = ["O"] * length
    for start, end, label in names:
        places[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
    return places
