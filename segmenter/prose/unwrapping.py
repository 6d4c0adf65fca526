"""Joins the lines that only a page's width has broken."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise

# In columns, of which a Chinese character takes two. No page is narrower.
NARROWEST_PAGE = 30
# A full line of proportional type is within this share of the page's width.
SLACK = 0.08
# The least share of the long lines that are full, in text that has been wrapped.
FULL_SHARE = 0.4
# A file's width is judged afresh after about this many characters.
JUDGED_CHARACTERS = 200_000

LINE = re.compile(r"[^\r\n]*(?:\r\n|[\r\n])|[^\r\n]+")
NARROW = re.compile("[\0-\u10ff]+")
NUMERAL = "[一二三四五六七八九十百]+"
ITEM = re.compile(
    rf"[•●○■□◆◇▪√※·]|[-*+#]+\s|[①-⒛㈠-㈩]|[（(](?:\d{{1,2}}|{NUMERAL}|[a-z])[）)]|{NUMERAL}、"
    rf"|\d{{1,2}}(?:[、）)]|[.．](?!\d)|(?:\.\d{{1,2}})+\s+[^\s%万亿元个倍])|第(?:{NUMERAL}|\d+)[章节条]\s"
)
TABLE_ROW = re.compile(
    r"\S\t|\|.*\||\S {3,}\S|\.{6}|(?: -?\d[\d,.]*%?(?= |$)){3}|[\d,]{4}\.\d\d -?\d"
)
STOP = re.compile(r"[。！？!?.：:][”’」』）)\"]*$")
NO_START = re.compile("[，。、；：！？”’）》】%％]")
LATIN_WORD = re.compile(r"[!-~]*")
NEEDS_SPACE = re.compile(r"[A-Za-z0-9\xc0-\u024f,.;:!?)\"'][A-Za-z\xc0-\u024f(\"]|[A-Za-z,;:]\d")


def unwrap(text: str) -> str:
    """Headings, list items, table rows and the ends of paragraphs keep their line breaks.

    Text whose long lines have no common width was not wrapped, and is left as it is.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    return "".join(map(_joined, _paragraphs(text)))


def unwrap_blocks(blocks: Iterable[str]) -> Iterator[str]:
    """From pieces of whole lines to the same, in bounded memory."""
    ready = waiting = ""
    for block in blocks:
        if len(waiting) - len(ready) >= JUDGED_CHARACTERS and len(block) >= JUDGED_CHARACTERS // 20:
            *whole, last = _paragraphs(waiting)
            yield "".join(map(_joined, whole))
            ready = waiting = "".join(last)
        waiting += block
    if waiting:
        yield unwrap(waiting)


def _paragraphs(text: str) -> Iterator[list[str]]:
    lines = LINE.findall(text)
    bare = [line.rstrip() for line in lines]
    is_full = _fullness(bare)
    margins = Counter(_margin(line) for line in bare if line)
    margin = min(margins, default=0)
    # Where blank lines or indents mark the paragraphs, a full stop at the margin does not.
    marks = sum(not line or _margin(line) > margin for line in bare)
    are_marked = 4 * marks > sum(bool(STOP.search(line)) for line in bare)
    paragraph = lines[:1]
    for (line, following), raw in zip(pairwise(bare), lines[1:], strict=True):
        is_new = (
            not following
            or _margin(following) > max(margin, _margin(line))
            or ITEM.match(following.lstrip())
        )
        is_row = TABLE_ROW.search(line) or TABLE_ROW.search(following)
        is_stopped = STOP.search(line) and not are_marked and not NO_START.match(following)
        if is_new or is_row or is_stopped or not is_full(line, following):
            yield paragraph
            paragraph = []
        paragraph.append(raw)
    yield paragraph


def _margin(line: str) -> int:
    return len(line) - len(line.lstrip())


def _width(line: str) -> int:
    return 2 * len(line) - sum(map(len, NARROW.findall(line)))


def _fullness(lines: list[str]) -> Callable[[str, str], bool]:
    """A test of whether a line has no room for the start of the next."""
    open_lines = [
        line for line in lines[:-1] if not STOP.search(line) and _width(line) >= NARROWEST_PAGE
    ]
    if not open_lines:
        return lambda line, following: False
    # A program that wraps may count characters or columns, and then all its lines are alike.
    for measure in (len, _width):
        ((limit, times),) = Counter(map(measure, open_lines)).most_common(1)
        longer = sum(measure(line) > limit for line in lines)
        if times >= max(2, 0.8 * len(open_lines)) and longer <= times / 20:
            return lambda line, following: measure(line) + _first_word(following) > limit
    widths = sorted(map(_width, open_lines))
    page = widths[len(widths) * 3 // 4]
    long = [width for width in map(_width, lines[:-1]) if width > page / 2]
    full = sum(abs(width - page) <= SLACK * page + 10 for width in long)
    is_wrapped = (
        full >= FULL_SHARE * len(long)
        and sum(w > 1.25 * page for w in map(_width, lines)) <= full / 20
    )
    return lambda line, following: (
        is_wrapped and _width(line) + _first_word(following) > (1 - SLACK) * page
    )


def _first_word(line: str) -> int:
    """The room that its first unbreakable piece needs at the end of another line."""
    return len(LATIN_WORD.findall(line.lstrip()[:40])[0]) + 1


def _joined(lines: list[str]) -> str:
    if len(lines) < 2:
        return "".join(lines)
    pieces = [lines[0].rstrip(), *map(str.strip, lines[1:-1]), lines[-1].lstrip()]
    spaces = (
        " " * bool(NEEDS_SPACE.match(left[-1] + right[0])) for left, right in pairwise(pieces)
    )
    return pieces[0] + "".join(map(str.__add__, spaces, pieces[1:]))
