"""What the chain of names is told of each word: how the labelled text uses it, and who lists it."""

from collections import Counter, defaultdict
from itertools import accumulate

import regex

from recipe.labels import LAYERS
from segmenter import Segmenter
from segmenter.model import chains
from segmenter.passes.name_features import name_key
from segmenter.tokens import spans
from segmenter.training.chain_fitting import MOST_GROUPS
from segmenter.training.name_fitting import WordTraits, pack_lexicon

KINDS = ["", "PER", "LOC", "ORG"]
KIND_OF_TAG = {"nr": 1, "ns": 2, "nt": 3, "nz": 4}
# Added to a kind's number, where a list of names vouches for it.
VOUCHED = 4
# A word seen this often takes its tag from the text, and not from how it looks by itself.
OFTEN = 5
# A word is in no name if that is its share of uses in names, once it is given half a use more.
NEGLIGIBLE = 0.006
# A word ends names if it ends this many of several words, in this share of its uses.
ENDINGS, ENDING_SHARE = 8, 0.08
LATIN_WORD = regex.compile(r"[A-Z][A-Za-z0-9&.-]+|[a-z]+[A-Z]\w*", regex.ASCII)
PLACE_ENDING = regex.compile(r"(?<=..)(?:省|市|区|县|镇|乡|街道)$")


class Uses:
    """Of each word in the labelled text."""

    def __init__(self, segment, labelled):
        self.tags = defaultdict(Counter)
        self.in_names, self.as_name, self.as_ending = Counter(), Counter(), defaultdict(Counter)
        for said in labelled:
            words = segment(said.text)
            for word, (start, end) in zip(words, spans(words), strict=True):
                self.tags[word][said.tags[end - 1]] += 1
                for first, last, kind in said.names:
                    self.in_names[word] += first < end and start < last
                    self.as_name[word] += (first, last) == (start, end)
                    if first < start and last == end:
                        self.as_ending[word][kind] += 1


def listed_names(lexicons):
    """By kind, the lists of whole names: the best known, and then the rest."""
    regions = lexicons.words("admin_regions")
    firms = lexicons.words("listed_firms_short")
    bodies = lexicons.words(
        "wikipedia_org_titles", "universities", "ror_organisations", "brands_nsi"
    )
    large = {PLACE_ENDING.sub("", name) for name in regions if name[-1] in "省市县"}
    return {
        "PER": (set(lexicons.known["PER"]), set()),
        "LOC": (large.union(lexicons.known["LOC"]), regions),
        "ORG": (firms.union(lexicons.known["ORG"]), bodies),
    }


def name_lexicon(model, lexicons, texts):
    segment = Segmenter(model)
    uses, names = Uses(segment, texts.labelled), listed_names(lexicons)
    foreign = lexicons.words("wikipedia_name_parts")
    lists = [
        names["LOC"][1] | lexicons.words("geonames_cities"),
        names["ORG"][1],
        lexicons.words("company_short_names"),
        lexicons.chinese_names | lexicons.words("japanese_person_names"),
        foreign,
        {word for word, kind in lexicons["cc_cedict"] if kind == "common"}.union(
            lexicons.known["O"]
        ),
        lexicons.proper_nouns,
        {word for word, _, tag in lexicons["jieba_dict"] if tag in ("nr", "ns", "nt", "nrt")},
    ]
    vouched = {name: KINDS.index(kind) + VOUCHED for kind in names for name in names[kind][0]}
    listed = set(vouched).union(*(rest for _, rest in names.values()))

    def traits_of(word):
        tags, endings = uses.tags.get(word, Counter()), uses.as_ending.get(word, Counter())
        times = tags.total()
        tag = tags.most_common(1)[0][0] if times >= OFTEN else texts.tag_alone(word)
        kind, is_latin = (
            vouched.get(word, KIND_OF_TAG.get(tag, 0)),
            bool(LATIN_WORD.fullmatch(word)),
        )
        is_listed = word in listed or (is_latin and uses.as_name[word] >= max(2, times / 2))
        ends_names = endings.total() >= max(ENDINGS, ENDING_SHARE * times)
        flags = {
            chains.IN_NO_NAME: uses.in_names[word] + 0.5 < NEGLIGIBLE * times and not is_listed,
            chains.IS_SURNAME: word in lexicons.surnames,
            chains.IS_FOREIGN: word in foreign and len(word) > 2,
            chains.ENDS_NAMES: ends_names,
            chains.IS_LISTED: is_listed,
        }
        return WordTraits(
            sum(flag for flag, holds in flags.items() if holds),
            LAYERS["tags"].index(tag) + 1 if tag else 0,
            KINDS.index(endings.most_common(1)[0][0]) if ends_names else kind,
            sum((word in own) << bit for bit, own in enumerate(lists)),
        )

    traits, starts = {}, set()
    # Of words with one key, such as all the years, the commonest speaks for the rest.
    common = sorted(
        (w for w in uses.tags if uses.tags[w].total() > 1), key=lambda w: -uses.tags[w].total()
    )
    for word in [*common, *model.vocabulary[2:], *sorted(lexicons.surnames)]:
        traits.setdefault(name_key(model.tables, [word]), traits_of(word))
    for name in sorted(listed):
        *stretches, words = accumulate([word] for word in segment(name))
        traits.setdefault(name_key(model.tables, words), traits_of(name))
        starts.update(name_key(model.tables, stretch) for stretch in stretches[1:])
    for key in sorted(starts):
        own = traits.get(key, WordTraits())
        traits[key] = own._replace(flags=own.flags | chains.STARTS_LISTED)
    usual = {own for own, _ in Counter(traits.values()).most_common(MOST_GROUPS * 3 // 4)}
    traits = {key: own if own in usual else own._replace(lists=0) for key, own in traits.items()}
    return pack_lexicon({key: own for key, own in traits.items() if any(own)})
