"""Readings side by side, as text."""

import math
import unicodedata
from itertools import zip_longest

from segmenter.explaining.scoring import WordScore

LEGEND = """\
Scores are natural logarithms, and higher is better. n is the length of the n-gram that gave log P.
? marks an unknown word, whose log P includes its spelling. ! marks a cut or a join that
the evidence rules out."""


def format_table(readings: list[list[WordScore]], against: list[WordScore] | None) -> str:
    titled = [(f"#{rank}", scores) for rank, scores in enumerate(readings, 1)]
    if against:
        titled.insert(1, ("against", against))
    has_user = any(score.user for _, scores in titled for score in scores)
    columns = [_column(title, scores, has_user) for title, scores in titled]
    widths = [max(map(_width, column)) for column in columns]
    lines = [
        " │ ".join(map(_pad, cells, widths)).rstrip()
        for cells in zip_longest(*columns, fillvalue="")
    ]
    verdict = [_verdict(readings[0], against), ""] if against else []
    return "\n".join([*lines, "", *verdict, LEGEND])


def printable(text: str) -> str:
    """With an escape for each character that would steer a terminal or break an XML file."""
    return "".join(
        ascii(character)[1:-1]
        if unicodedata.category(character) in ("Cc", "Cs", "Cn", "Zl", "Zp")
        else character
        for character in text
    )


def _column(title: str, scores: list[WordScore], has_user: bool) -> list[str]:
    names = [
        printable(s.word).replace(" ", "␣") + "?" * bool(s.spelling) + "!" * bool(s.veto)
        for s in scores
    ]
    width = max(map(_width, ["word", *names]))
    rows = [
        f"{_pad(name, width)} {score.ngram + score.spelling:6.2f} "
        + f"{score.order} {score.evidence:+8.2f}"
        + f" {score.user:+6.2f}" * has_user
        for name, score in zip(names, scores, strict=True)
    ]
    total = _sum(scores, "total") - _sum(scores, "veto")
    heading = f"{title}: {total:.2f}" + ", ruled out" * any(score.veto for score in scores)
    return [heading, f"{_pad('word', width)}  log P n evidence" + "   user" * has_user, *rows]


def _verdict(best: list[WordScore], against: list[WordScore]) -> str:
    if [score.word for score in best] == [score.word for score in against]:
        return "The other reading is the best one."
    names = {
        "ngram": "n-grams",
        "spelling": "spelling",
        "evidence": "evidence",
        "user": "user words",
    }
    gaps = {name: _sum(against, part) - _sum(best, part) for part, name in names.items()}
    parts = ", ".join(f"{name} {gap:+.2f}" for name, gap in gaps.items() if gap)
    ruled_out = " The evidence alone rules it out." * any(score.veto for score in against)
    total = sum(gaps.values())
    return f"The other reading scores {total:+.2f} beside the best ({parts or 'a tie'}).{ruled_out}"


def _sum(scores: list[WordScore], part: str) -> float:
    return math.fsum(getattr(score, part) for score in scores)


def _width(text: str) -> int:
    """In a terminal's cells."""
    return sum(
        0
        if unicodedata.combining(character)
        else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )


def _pad(text: str, width: int) -> str:
    return text + " " * (width - _width(text))
