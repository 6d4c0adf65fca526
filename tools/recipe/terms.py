"""The terms and set phrases that the coarse granularity keeps whole."""

import regex

TERM = regex.compile(r"[\p{Han}0-9A-Z]{2,12}")
THUOCL_DOMAINS = {"IT", "animal", "caijing", "car", "chengyu", "food", "law", "medical"}
# A term does not start or end with one of these, or hold one, as a word by itself.
GLUE = set("的了着过和与或及在是把被对从向于为以之而就也都我你他她它这那们吗呢吧啊")
# Joined to an adjective, these would split its count: 好, 很好, 挺好. The first never join.
DEGREES = {"很", "挺", "太", "蛮", "非常", "十分", "比较", "特别"}
LOOSE_DEGREES = {"更", "最", "较", "真", "超", "好", "极"}
NUMERAL = regex.compile(r"[\d〇零一二两三四五六七八九十百千万亿几]+")


def choose_terms(lexicons, segment):
    """Dictionaries' headwords and lists of terms, and the titles that are made of whole words."""
    trusted = {
        *lexicons.words("cc_cedict", "cedpane", "medical_drugs", "medical_icd"),
        *(row[0] for row in lexicons["thuocl"] if row[2] in THUOCL_DOMAINS),
        *(word for word, listings in lexicons.listings.items() if listings > 2),
    }
    titles = lexicons.words("wikipedia_titles", "wiktionary_titles", "brands_nsi")
    for term in sorted(filter(TERM.fullmatch, trusted | titles)):
        if len(words := segment(term)) > 1 and _is_term(words, term in trusted, lexicons):
            yield term


def _is_term(words, is_trusted, lexicons):
    term = "".join(words)
    if NUMERAL.fullmatch(words[0]) and len(words) == 2 and len(words[1]) == 1:
        return False  # A number stands apart from its unit.
    if len(words) == 2 and len(words[1]) < 3 and words[0] in DEGREES | LOOSE_DEGREES:
        return words[0] in LOOSE_DEGREES and term in lexicons.headwords
    if not GLUE.isdisjoint(words):
        return len(term) > 3 and term in lexicons.headwords
    is_compound = len(words[0]) > 1 and all(lexicons.listings[word] > 1 for word in words)
    return is_trusted or (is_compound and len(words) == 2)
