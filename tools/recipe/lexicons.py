"""The open lexicons, in Simplified."""

from collections import Counter
from functools import cached_property

import regex

from recipe.wapic_labels import HAN, Simplifier

# jieba's count at which a place is well known.
WELL_KNOWN = 100
# A rarer word of the lexicons joins the vocabulary only if the text has it too.
LEAST_COUNT = 0.12
# Of the weights in the list of surnames.
COMMON_SURNAME = 20
# T恤, A股, 卡拉OK. Runs of small letters are one class, so 打call would match far too much.
LETTER_WORD = regex.compile(r"[A-Z]+\p{Han}+|\p{Han}+[A-Z]+")


class Lexicons:
    """Each is a list of rows, under its file's name. A row starts with a word."""

    def __init__(self, sources):
        self._sources, self._rows = sources, {}
        lines = sources.lines("cc_cedict")
        entries = [line.split()[1:3] for line in lines if line[0] != "#"]
        self.simplify = Simplifier([word for word, _ in entries])
        # CC-CEDICT gives a proper noun's pinyin a capital.
        self._rows["cc_cedict"] = [
            (self.simplify(word), "proper" if pinyin[1].isupper() else "common")
            for word, pinyin in entries
        ]

    def __getitem__(self, name):
        if name not in self._rows:
            separator = "\t" if ".tsv" in self._sources.path_of(name) else None
            rows = (line.split(separator) for line in self._sources.lines(name))
            self._rows[name] = [(self.simplify(word), *rest) for word, *rest in rows]
        return self._rows[name]

    @cached_property
    def known(self):
        """By PER, LOC or ORG, model-labelled lists of names; and under O, words that are none."""
        rows = [line.split("\t") for line in self._sources.own_lines("known_names.tsv.xz")]
        return {kind: [w for w, own in rows if own == kind] for kind in ("PER", "LOC", "ORG", "O")}

    def words(self, *names):
        return {row[0] for name in names for row in self[name]}

    @cached_property
    def counts(self):
        """Of the entries that join the vocabulary, on the scale of ten million words of text."""
        entries = [
            *((row[0], 1.0) for row in self["cc_cedict"]),
            *((row[0], int(row[1]) / 20) for row in self["jieba_dict"]),
            *((row[0], float(row[1]) * 1e7) for row in self["wordfreq_zh"]),
            *((row[0], int(row[1]) / 10) for row in self["mcbopomofo_phrase_occ"] if row[1:]),
            *((row[0], float(row[1]) * 3e6) for row in self["sunpinyin_unigrams"]),
            *((row[0], 0.1) for name in ("admin_regions", "thuocl") for row in self[name]),
            *((row[0], 0.1) for row in self["medical_drugs"]),
            *((row[0], 0.5) for name in ("brands_nsi", "cedpane") for row in self[name]),
            *((row[0], 0.5) for row in self["listed_firms_short"]),
            *((word, 1.0) for words in self.known.values() for word in words),
            *((row[0], 0.1) for row in self["wikipedia_name_parts"] if int(row[1]) > 2),
        ]
        counts = Counter()
        for word, count in entries:
            if HAN.search(word) and " " not in word:
                counts[word] += count
        return counts

    @cached_property
    def entries_to_label(self):
        """The teacher also says what it makes of each likely word by itself."""
        return sorted(
            w for w, count in self.counts.items() if count >= LEAST_COUNT and 2 <= len(w) <= 4
        )

    @cached_property
    def listings(self):
        """How many of the lexicons that people have edited list each word."""
        edited = ["cc_cedict", "cedpane", "wiktionary_titles", "wikipedia_titles", "jieba_dict"]
        edited += ["rime_pinyin_simp", "sunpinyin_unigrams", "mcbopomofo_phrase_occ"]
        return Counter(word for name in edited for word in self.words(name))

    @cached_property
    def headwords(self):
        return self.words("cc_cedict")

    @cached_property
    def proper_nouns(self):
        marked = [row[0] for row in self["cc_cedict"] if row[1] == "proper"]
        marked += [row[0] for row in self["cedpane"] if row[2] == "proper"]
        marked += [word for kind in ("PER", "ORG") for word in self.known[kind]]
        return {*marked, *(row[0] for row in self["brands_nsi"] if row[1].startswith("brands"))}

    @cached_property
    def surnames(self):
        return {
            name
            for name, weight in self["surnames"]
            if len(name) > 1 or float(weight) >= COMMON_SURNAME
        }

    @cached_property
    def chinese_names(self):
        """Mostly: Wikipedia's titles of three characters that start with a surname."""
        titles = self.words("wikipedia_titles")
        return {
            t for t in titles if len(t) == 3 and t[0] in self.surnames and self.listings[t] == 1
        }

    @cached_property
    def places(self):
        return {
            word
            for word, count, tag in self["jieba_dict"]
            if tag == "ns" and int(count) >= WELL_KNOWN
        }

    @cached_property
    def letter_words(self):
        return set(filter(LETTER_WORD.fullmatch, self.words("cc_cedict", "jieba_dict")))
