"""Rebuilds the bundled model from the open corpora and the teachers' labels.

It needs the `recipe` extra. docs/bundled-model.md says how to make the labels.

python tools/build_model.py CORPORA LABELS [OUTPUT]
"""

import gc
import hashlib
import sys
from pathlib import Path

from recipe.lexicons import Lexicons
from recipe.opinions import read_entry_tags, read_opinions
from recipe.tags import names_section, tags_section
from recipe.terms import choose_terms
from recipe.words import train_words

from segmenter import Model, Segmenter
from segmenter.files.corpus import read_corpus
from segmenter.model import BUNDLED_PATH
from segmenter.training.granularities import coarse_section, fine_section

GOLD_REPEATS = 3


def with_section(model, name, section):
    return Model.of({**model.sections, name: section})


def build(corpora, labels):
    """Each section learns on the words that the sections before it give."""
    lexicons, opinions = Lexicons(corpora, read_entry_tags(labels)), list(read_opinions(labels))
    judged = [said for said in opinions if said.bert]
    model = train_words(corpora, lexicons, judged)
    gold = list(read_corpus(Path(corpora, "open", "gold", "ud_gsdsimp_train.txt")))
    finer = [*gold * GOLD_REPEATS, *(said.bert.words(said.text) for said in judged)]
    model = with_section(model, "fine", fine_section(model, finer))
    terms = choose_terms(lexicons, Segmenter(model))
    model = with_section(model, "coarse", coarse_section(model, terms))
    model = with_section(model, "names", names_section(model, corpora, lexicons, opinions))
    return with_section(model, "tags", tags_section(model, corpora, lexicons, judged))


def main(corpora, labels, output=BUNDLED_PATH):
    gc.disable()  # It would walk millions of lists, again and again, and free none.
    model = build(corpora, labels)
    model.save(output)
    print(hashlib.sha256(Path(output).read_bytes()).hexdigest(), output)


if __name__ == "__main__":
    main(*sys.argv[1:])
