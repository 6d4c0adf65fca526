"""One tag for a word, from three teachers that cut otherwise and have tags of their own."""

from collections import Counter

import regex

from segmenter.files.tag_sets import complete

UNKNOWN = ("", "")
# Each teacher's tags, as PKU's. LAC's others are PKU's already.
FROM_LAC = {"PER": "nr", "LOC": "ns", "ORG": "nt", "TIME": "t", "nw": "nz", "xc": "y"}
# fmt: off
FROM_ONTONOTES = {
    "AD": "d", "AS": "u", "BA": "p", "CC": "c", "CD": "m", "CS": "c", "DEC": "u", "DEG": "u",
    "DER": "u", "DEV": "u", "DT": "r", "ETC": "u", "IJ": "e", "JJ": "a", "LB": "p", "LC": "f",
    "M": "q", "MSP": "u", "NN": "n", "NR": "nz", "NT": "t", "OD": "m", "ON": "o", "P": "p",
    "PN": "r", "SB": "p", "SP": "y", "VA": "a", "VC": "v", "VE": "v", "VV": "v",
}
# By the treebank's own tag, which follows the Universal one in BERT's labels.
FROM_BERT = {
    "AS": "u", "BB": "p", "CC": "c", "CD": "m", "DEC": "u", "DEV": "u", "DT": "r", "IN": "p",
    "JJ": "a", "MD": "v", "NN": "n", "NNB": "q", "NNP": "nz", "PRD": "r", "PRP": "r", "RB": "d",
    "SFA": "a", "SFN": "n", "SFV": "v", "UH": "y", "VC": "v", "VV": "v", "WP": "r",
}
CLASSES = {
    **dict.fromkeys(["n", "nr", "ns", "nt", "nz", "vn", "an", "s", "t", "q"], "n"),
    **dict.fromkeys(["d", "ad", "vd"], "d"),
    **dict.fromkeys(["e", "o", "y"], "y"),
}
# fmt: on
TAG_OF_NAME = {"PER": "nr", "LOC": "ns", "ORG": "nt"}
# Where Universal POS is finer than PKU, BERT chooses.
FINER = {("v", "AUX"), ("u", "AUX"), ("p", "AUX"), ("c", "SCONJ"), ("r", "DET")}
BY_FORM = [
    (regex.compile(r"\p{P}+"), ("w", "PUNCT")),
    (regex.compile(r"\d[\d\p{P}‰]*"), ("m", "NUM")),
    (regex.compile(r"[\p{P}\p{S}\p{M}\p{Cf}]+"), ("w", "SYM")),
    (regex.compile(r"\P{Han}+"), ("nx", "X")),
]


def vote(said, start, end):
    """The label of `said.text[start:end]`."""
    for form, label in BY_FORM:
        if form.fullmatch(said.text, start, end):
            return label
    bert = _head(said.bert.tags[start:end], "PART-SFN")
    lac = _head(said.lac.tags[start:end], "n")
    # Of a longer word of its own, a teacher's tag says little about this one.
    is_berts_word = {start, end} <= said.bert.cuts
    is_lacs_word = {start, end} <= said.lac.cuts
    ontonotes = FROM_ONTONOTES.get(_head(said.ontonotes.tags[start:end], "NN"))
    ballots = [
        (FROM_LAC.get(lac, lac), 1.1 if is_lacs_word else 0.3),
        (FROM_BERT.get(bert.partition("-")[2]), 1.2 if is_berts_word else 0.4),
        (ontonotes, 1),
    ]
    totals = Counter()
    for tag, weight in ballots:
        if tag and tag != "w":
            totals[CLASSES.get(tag, tag)] += weight
    if not totals:
        return UNKNOWN
    ((winner, _),) = totals.most_common(1)
    if totals.keys() == {"n", "v"} and is_berts_word and (berts := ballots[1][0]):
        winner = CLASSES.get(berts, berts)  # It is the best judge of a verb that serves as a noun.
    if is_lacs_word and lac == "c" and winner in ("d", "p", "n"):
        winner = "c"  # The other two sets count 但是 and 所以 as adverbs.
    agreeing = [
        tag for tag, _ in ballots[not is_lacs_word :] + ballots if CLASSES.get(tag, tag) == winner
    ]
    tag = _refined(agreeing, ballots[0][0] if is_lacs_word else None, lac, said.bert.names[end - 1])
    if tag == "y" and ontonotes in ("e", "o"):
        tag = ontonotes
    finer = tag, bert.partition("-")[0]
    return finer if finer in FINER else complete((tag, ""))


def _head(tags, nominal):
    """Of a word's characters' tags. A compound that ends in a noun is one."""
    return tags[-1] if tags[-1] in (nominal, "NOUN-NN") else Counter(tags).most_common(1)[0][0]


def _refined(agreeing, own, lac, name):
    """PKU has tags for a verb or an adjective in the role of another class, and for names."""
    tag = agreeing[0]
    if tag in ("n", "d") and own in ("v", "a"):
        return own + tag
    if "t" in agreeing[1:] and tag == "n":
        return "t"
    if tag in ("nz", "nr", "ns", "nt") and not own:
        return TAG_OF_NAME.get(name[2:]) or TAG_OF_NAME.get(lac, "nz")
    return TAG_OF_NAME.get(name[2:], tag) if tag == "nz" else tag
