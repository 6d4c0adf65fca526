"""The sentences that have labels, or are to get them, in Simplified."""

import json
import random
from collections import Counter
from functools import cached_property
from typing import NamedTuple

import regex

from recipe.labels import LabelFile, names_of, places_of

SENTENCE = regex.compile(r"[^。！？]+[。！？]*[”’）]?")
LENGTHS = range(4, 151)
# The most characters that the teacher labels of one file, by the start of its name.
ROOM = {"wiki": 500_000, "law": 100_000, "tech": 100_000, "news_voa": 1_000_000}
ROOM |= {"transcripts": 300_000, "news_tainan": 300_000, "gov": 250_000, "dialog": 200_000}
USUAL_ROOM = 400_000
NAME_CORPORA = ["names_model_labelled_train", "names_model_written_train"]


class Labelled(NamedTuple):
    """A sentence's names as (start, end, label), and its other layers by character."""

    text: str
    names: list
    words: list
    fine: list
    tags: list
    upos: list


class Texts:
    def __init__(self, sources, simplify):
        self._sources, self._simplify = sources, simplify
        self.raw_files = [name for name in sources.under("*raw") if "cantonese" not in name]
        self.teachers_labels = LabelFile(sources.data / "labels" / "teacher.tsv.xz")

    def _sentences(self, lines):
        tidy = (" ".join(self._simplify(line).split()) for line in lines)
        found = (sentence.strip() for line in tidy for sentence in SENTENCE.findall(line))
        return [sentence for sentence in dict.fromkeys(found) if len(sentence) in LENGTHS]

    @cached_property
    def _by_file(self):
        return {name: self._sentences(self._sources.lines(name)) for name in self.raw_files}

    @cached_property
    def sample(self):
        """Of the raw text, balanced between its files; and all that has its names marked."""
        sample = list(self.named)
        for name, sentences in self._by_file.items():
            room = next((ROOM[start] for start in ROOM if name.startswith(start)), USUAL_ROOM)
            for sentence in random.Random(0).sample(sentences, len(sentences)):
                if (room := room - len(sentence)) < 0:
                    break
                sample.append(sentence)
        sample = list(dict.fromkeys(sample))
        return random.Random(0).sample(sample, len(sample))

    @cached_property
    def labelled(self):
        """The sample. What was labelled by reading it overrules the teacher."""
        return [self._with_labels(text, self.corrected.get(text, {})) for text in self.sample]

    @cached_property
    def labelled_treebank(self):
        """The teacher gives what the treebank's own labels lack."""
        return [
            self._with_labels(text, {"fine": own["fine"], "upos": own["upos"]})
            for text, own in self.treebank
        ]

    def _with_labels(self, text, own):
        layers = self.teachers_labels[text] | own
        return Labelled(text, **layers | {"names": self.named.get(text, names_of(layers["names"]))})

    def tag_alone(self, word, layer="tags"):
        """The teacher's tag for a lexicon entry by itself, if it has labelled that."""
        if word not in self.teachers_labels:
            return None
        tags = self.teachers_labels[word][layer]
        return tags[-1] if layer == "tags" else Counter(tags).most_common(1)[0][0]

    def with_names(self, records):
        return {self._simplify(r["text"]): list(map(tuple, r["entities"])) for r in records}

    @cached_property
    def named(self):
        """The model-labelled names of each of some sentences, in this project's convention."""
        records = [record for name in NAME_CORPORA for record in self._sources.records(name)]
        return self.with_names(
            [*records, *map(json.loads, self._sources.own_lines("written.jsonl.xz"))]
        )

    @cached_property
    def corrected(self):
        """The model-labelled words and tags of each of some sentences."""
        labels = LabelFile(self._sources.data / "labels" / "corrected.tsv.xz")
        lists = [self.named, self._sentences(self.named), *self._by_file.values()]
        return {text: labels[text] for texts in lists for text in texts if text in labels}

    @cached_property
    def treebank(self):
        """GSDSimp's sentences, without spaces, with its words, its tags and their names."""
        blocks = "\n".join(self._sources.all_lines("ud_gsdsimp_train.conllu")).strip().split("\n\n")
        found = []
        for block, record in zip(blocks, self._sources.records("uner_gsdsimp_train"), strict=True):
            rows = (row.split("\t") for row in block.splitlines())
            words = [(row[1].replace(" ", ""), row[3]) for row in rows]
            names = zip(
                places_of(record["entities"], len(record["text"])), record["text"], strict=True
            )
            layers = {
                "fine": ["I" if rank else "B" for word, _ in words for rank in range(len(word))],
                "upos": [tag for word, tag in words for _ in word],
                "names": [place for place, character in names if character != " "],
            }
            if len(layers["names"]) == len(layers["fine"]):
                found.append(("".join(word for word, _ in words), layers))
        return found
