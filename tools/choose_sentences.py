"""Writes what the teachers are to label: a balanced sample of the open text, and the lexicons.

python tools/choose_sentences.py CORPORA LABELS
"""

import random
import sys
from pathlib import Path

import regex
from recipe.lexicons import Lexicons, read_lines
from recipe.words import raw_files

from segmenter import segment

SENTENCE = regex.compile(r"[^。！？]+[。！？]*[”’）]?")
LENGTHS = range(4, 151)
# The most characters from one file, by the start of its name.
ROOM, USUAL_ROOM = {"wiki": 1_200_000, "law": 150_000, "tech": 200_000}, 500_000


def sample(path, simplify):
    lines = (" ".join(simplify(line).split()) for line in read_lines(path))
    found = dict.fromkeys(sentence for line in lines for sentence in SENTENCE.findall(line))
    sentences = [sentence for sentence in found if len(sentence) in LENGTHS]
    random.Random(0).shuffle(sentences)
    room = ROOM.get(path.name.partition("_")[0], USUAL_ROOM)
    for sentence in sentences:
        if (room := room - len(sentence)) < 0:
            break
        yield sentence


def main(corpora, labels):
    lexicons = Lexicons(corpora)
    simplify = lexicons.simplify
    sentences = [sentence for path in raw_files(corpora) for sentence in sample(path, simplify)]
    random.Random(0).shuffle(sentences)
    lines = (" ".join(" ".join(segment(sentence)).split()) + "\n" for sentence in sentences)
    Path(labels).mkdir(parents=True, exist_ok=True)
    Path(labels, "sentences.txt").write_text("".join(lines), encoding="utf-8")
    Path(labels, "entries.txt").write_text(
        "\n".join([*sorted(lexicons.counts), ""]), encoding="utf-8"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
