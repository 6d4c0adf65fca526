"""Has the teacher label whatever data/labels/teacher.tsv.xz lacks. It needs the extra `relabel`.

It can be stopped, and goes on where it was. WORK is a folder for the fine-tuned teacher.

python tools/relabel.py CORPORA WORK
"""

import sys
from pathlib import Path

import torch
from recipe.labels import places_of
from recipe.lexicons import Lexicons
from recipe.sources import Sources
from recipe.teacher import Teacher
from recipe.texts import Texts

CHARACTERS_AT_ONCE = 150_000


def public_lessons(sources, texts):
    spoken = sources.records("aishell_ner_train")
    names = [(r["text"], {"names": places_of(r["entities"], len(r["text"]))}) for r in spoken]
    return texts.treebank * 2 + names


def own_lessons(sources, texts):
    """The corpora disagree on what a name is, so the teacher ends on this project's convention."""
    lessons = {text: {"names": places_of(names, len(text))} for text, names in texts.named.items()}
    for text, layers in texts.corrected.items():
        lessons[text] = lessons.get(text, {}) | layers
    treebank = [(text, {"fine": own["fine"], "upos": own["upos"]}) for text, own in texts.treebank]
    return [*lessons.items(), *treebank]


def trained_teacher(sources, texts, work):
    teacher = Teacher()
    for lessons in (public_lessons, own_lessons):
        if (path := Path(work, f"{lessons.__name__}.pt")).exists():
            teacher.load_state_dict(torch.load(path))
        else:
            teacher.learn(lessons(sources, texts))
            path.parent.mkdir(parents=True, exist_ok=True)
            torch.save(teacher.state_dict(), path)
    return teacher.quantized()


def main(corpora, work):
    sources = Sources(corpora)
    lexicons = Lexicons(sources)
    texts = Texts(sources, lexicons.simplify)
    teacher, labels = trained_teacher(sources, texts, work), texts.teachers_labels
    wanted = [*lexicons.entries_to_label, *texts.sample, *dict(texts.treebank)]
    missing = [text for text in wanted if text not in labels]
    while missing:
        batch, size = [], 0
        while missing and size < CHARACTERS_AT_ONCE:
            batch.append(missing.pop())
            size += len(batch[-1])
        labels.extend(teacher.label(batch))
        print(f"{len(missing):,} texts are left", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
