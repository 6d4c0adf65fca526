"""Labels the sentences' words with Chinese Treebank tags, by spaCy's `zh_core_web_md`.

python ontonotes.py LABELS
"""

import json
import sys
from pathlib import Path

import spacy
from spacy.tokens import Doc

# As many as BERT labels.
MOST_SENTENCES = 160_000


def main(folder):
    lines = Path(folder, "sentences.txt").read_text(encoding="utf-8").splitlines()
    teacher = spacy.load("zh_core_web_md", enable=["tok2vec", "tagger"])
    sentences = (line.split() for line in lines[:MOST_SENTENCES])
    docs = (Doc(teacher.vocab, words, [False] * len(words)) for words in sentences)
    with open(Path(folder, "ontonotes.jsonl"), "w", encoding="utf-8") as output:
        for doc in teacher.pipe(docs, batch_size=64):
            print(json.dumps([list(map(len, doc)), [token.tag_ for token in doc]]), file=output)


if __name__ == "__main__":
    main(*sys.argv[1:])
