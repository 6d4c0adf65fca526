"""Labels raw text with wapic, and brings its labels into this project's convention."""

from functools import cache
from itertools import accumulate, pairwise
from multiprocessing import Pool

import regex

from segmenter.model.words import unit_offsets
from segmenter.training.alphabet import CharacterSet, fold_table

# These fold to one character, but Simplified text has both: 著名 and 看着, 乾隆 and 干净.
TWO_WAY = "著乾藉"
HAN = regex.compile(r"[\p{Han}○]")
NUMERAL = regex.compile(r"[〇○零一二三四五六七八九十]")
DOUBLED_MARKS = ("——", "……")


@cache
def _wapic():
    import wapic

    return wapic.Segmenter()


@cache
def _scanner():
    return CharacterSet("").scanner_table()


@cache
def _to_simplified():
    """What the teacher was trained on: Simplified Han, narrow digits and letters, curly quotes."""
    return {
        form: form - 0xFEE0 if "０" <= chr(form) <= "ｚ" else target
        for form, target in fold_table().items()
        if form > 0x7F
        and chr(form) not in TWO_WAY
        and (chr(form).isalnum() or chr(form) in "「」『』‧・•")
    }


class Simplifier:
    """Converts to Simplified, character for character."""

    def __init__(self, simplified_words):
        keepers = [word for word in simplified_words if len(word) > 1 and set(word) & set(TWO_WAY)]
        longest_first = sorted(keepers, key=lambda word: (-len(word), word))
        self._kept = regex.compile("|".join([*map(regex.escape, longest_first), f"([{TWO_WAY}])"]))

    def __call__(self, text):
        simplified = text.translate(_to_simplified())
        if not any(character in simplified for character in TWO_WAY):
            return simplified
        return self._kept.sub(lambda m: m[0].translate(fold_table()) if m[1] else m[0], simplified)


def label(text):
    """The teacher's words. It decides only between Han characters; the scanner does the rest."""
    # `segment` would hide the digits from the teacher, which then joins 1992/年和/1993.
    cuts = set(accumulate(map(len, _wapic().segment_raw(text))))
    units = [text[start:end] for start, end in pairwise(unit_offsets(_scanner(), text))]
    words, position = units[:1], 0
    for previous, unit in pairwise(units):
        position += len(previous)
        if HAN.match(previous) and HAN.match(unit):
            joined = position not in cuts or _within_year(previous, unit)
        else:
            joined = words[-1] + unit in DOUBLED_MARKS
        if joined:
            words[-1] += unit
        else:
            words.append(unit)
    return words


def _within_year(previous, unit):
    """The teacher takes the zero of 二〇〇一 for a symbol."""
    return bool({previous, unit} & {"〇", "○"} and NUMERAL.match(previous) and NUMERAL.match(unit))


def label_all(texts):
    _wapic(), _scanner()  # Loaded before the fork, so the workers share them.
    with Pool() as pool:
        return pool.map(label, texts, chunksize=500)
