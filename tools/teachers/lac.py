"""Labels sentences and lexicon entries with Baidu's LAC: tags and names. Needs Python 3.7.

python lac.py LABELS
"""

import json
import sys
from pathlib import Path

from LAC import LAC

BATCH = 200


def label(teacher, source, target):
    lines = source.read_text(encoding="utf-8").splitlines()
    with open(target, "w", encoding="utf-8") as output:
        for first in range(0, len(lines), BATCH):
            texts = [line.replace(" ", "") for line in lines[first : first + BATCH]]
            for words, tags in teacher.run(texts):
                print(json.dumps([list(map(len, words)), tags]), file=output)


def main(folder):
    teacher = LAC(mode="lac")
    label(teacher, Path(folder, "entries.txt"), Path(folder, "lac_entries.jsonl"))
    label(teacher, Path(folder, "sentences.txt"), Path(folder, "lac.jsonl"))


if __name__ == "__main__":
    main(*sys.argv[1:])
