"""Rebuilds the bundled model from the files of data/sources.tsv and the labels in data/labels.

It needs the extra `recipe`. The status is 0 if the result equals the bundled model, or is saved.
"""

import argparse
import gc
import sys

from recipe.labels import words_of
from recipe.lexicons import Lexicons
from recipe.name_lexicon import name_lexicon
from recipe.names import train_names
from recipe.sources import DATA, Sources
from recipe.tags import tags_section
from recipe.terms import choose_terms
from recipe.texts import Texts
from recipe.words import train_words

from segmenter import Model, Segmenter
from segmenter.training.granularities import coarse_section, fine_section

GOLD_REPEATS = 3


def with_sections(model, **sections):
    return Model.of({**model.sections, **sections})


def granularities(model, sources, lexicons, texts):
    gold = [words for words, _ in sources.sentences("ud_gsdsimp_train.txt")]
    finer = [*gold * GOLD_REPEATS, *(words_of(said.text, said.fine) for said in texts.labelled)]
    return {
        "fine": fine_section(model, finer),
        "coarse": coarse_section(model, choose_terms(lexicons, Segmenter(model))),
        "jieba": coarse_section(model, sorted(lexicons.words("jieba_dict"))),
    }


def build(sources):
    """Each section learns on the words that the sections before it give."""
    lexicons = Lexicons(sources)
    texts = Texts(sources, lexicons.simplify)
    model = train_words(sources, lexicons, texts)
    model = with_sections(model, **granularities(model, sources, lexicons, texts))
    lexicon = name_lexicon(model, lexicons, texts)
    model = with_sections(model, names=train_names(model, sources, lexicons, texts, lexicon))
    return with_sections(model, tags=tags_section(model, sources, lexicons, texts))


def tables(model):
    """By section. The vocabulary counts by its words, since its bytes depend on zlib's build."""
    return {
        name: (
            section.facts,
            {**section.arrays, "vocabulary": name == "words" and model.vocabulary},
        )
        for name, section in model.sections.items()
    }


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", help="a folder of the sources, or an archive made with --pack")
    parser.add_argument("-o", "--output", help="where to save the model")
    parser.add_argument("--pack", metavar="ZIP", help="only pack the sources, with their credits")
    parser.add_argument("--data", default=DATA, help="the folder of sources.tsv and labels")
    arguments = parser.parse_args()
    sources = Sources(arguments.corpora, arguments.data)
    if arguments.pack:
        return sources.pack(arguments.pack)
    gc.disable()  # It would walk millions of lists, again and again, and free none.
    model = build(sources)
    if arguments.output:
        model.save(arguments.output)
    ours, bundled = tables(model), tables(Model.bundled())
    if differing := sorted(name for name in ours | bundled if ours.get(name) != bundled.get(name)):
        print(f"The result differs from the bundled model in: {', '.join(differing)}.")
        return None if arguments.output else 1
    print("The result has the bundled model's tables.")
    return None


if __name__ == "__main__":
    sys.exit(main())
