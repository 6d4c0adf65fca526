"""Kinds of text that the open corpora lack, made from what they have."""

import random
from itertools import pairwise

import regex

from recipe.labels import cuts_of
from recipe.wapic_labels import label_all
from segmenter.tokens import spans

CAPITALS = str.maketrans("一二三四五六七八九十百千两", "壹贰叁肆伍陆柒捌玖拾佰仟贰")
AMOUNT = regex.compile(r"[1-9][0-9]{0,7}")
ADDRESSES = 6000
NAMES = 200_000
TITLES = 20_000
ROADS = ["东路", "西路", "南路", "北路", "中路", "大道", "大街", "东街", "西街", "南街", "北街"]


def with_financial_numerals(sentences):
    """Each sentence that has a sum of money, with the sum written as on a cheque."""
    rng = random.Random(0)
    for words in sentences:
        sums = [
            place
            for place, word in enumerate(words[:-1])
            if words[place + 1] == "元" and AMOUNT.fullmatch(word)
        ]
        if sums and len(words) < 60:
            words = list(words)
            for place in sums:
                amount = rng.randrange(1, 10 ** rng.randint(2, 4)) * 10 ** rng.randint(0, 3)
                words[place : place + 2] = _in_capitals(amount), rng.choice("元元圆")
            yield words


def _in_capitals(amount):
    high, low = divmod(amount, 10_000)
    if high:
        return f"{_in_capitals(high)}万{'零' * (0 < low < 1000)}{_in_capitals(low)}"
    digits = zip(f"{amount:04}", ["千", "百", "十", ""], strict=True)
    text = "".join(
        "零一二三四五六七八九"[int(digit)] + unit * (digit != "0") for digit, unit in digits
    )
    return regex.sub("零+", "零", text).strip("零").translate(CAPITALS)


def addresses(lexicons):
    """Real places in a row, and then a road that is named after another."""
    rng = random.Random(0)
    names = sorted(lexicons.words("admin_regions"))
    levels = [
        [name for name in names if len(name) == 3 and name[-1] in ends]
        for ends in ("市", "区县", "镇乡")
    ]
    for _ in range(ADDRESSES):
        places = [rng.choice(level) for level in levels if rng.random() < 0.7]
        yield [
            *places,
            rng.choice(levels[-1])[:2],
            rng.choice(ROADS),
            str(rng.randint(1, 300)),
            "号",
        ]


def with_other_names(sentences, labelled, lexicons):
    """The words around a person or a place, with a name from the lexicons in its stead.

    The open text has few rare names, so a model would take their characters for words.
    """
    rng = random.Random(0)
    slots = {"PER": [], "LOC": [], "ORG": []}
    for words, said in zip(sentences, labelled, strict=True):
        kinds = {(start, end): kind for start, end, kind in said.names}
        for place, span in enumerate(spans(words)):
            if span in kinds and len(words[place]) > 1:
                slots[kinds[span]].append(
                    (words[max(place - 3, 0) : place], words[place + 1 : place + 4])
                )
    for kind, names, most in [
        ("PER", lexicons.chinese_names, NAMES),
        ("PER", lexicons.words("wikipedia_name_parts"), NAMES // 3),
        ("LOC", lexicons.words("geonames_cities"), NAMES // 5),
    ]:
        drawn = rng.sample(sorted(names), min(most, len(names)))
        for words in label_all(drawn):
            before, after = rng.choice(slots[kind])
            if len(words) == 1:
                yield [*before, *words, *after]


def with_other_goods(titles, labelled, headwords):
    """A shop's title says whom a thing is for, between the thing and its features: 棉衣 女 加厚.

    Prose never has that order, so a model would join the lone character to a neighbour.
    """
    rng = random.Random(0)
    features = [word for words in titles for word in words if len(word) > 1]
    things = {
        said.text[start:end]
        for said in labelled
        for start, end in pairwise(cuts_of(said.words))
        if said.tags[start] == "n" and end == start + 2
    }
    things = sorted(things.intersection(headwords))
    for _ in range(TITLES):
        before, *after = rng.choices(features, k=3)
        yield [before, rng.choice(things), rng.choice("女男"), *after][rng.randrange(2) :]
