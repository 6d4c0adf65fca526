"""Where sentences end."""

import re

from segmenter.han import HAN

CLOSERS = "”’」』）)】］》〉"
ABBREVIATIONS = "Mr|Mrs|Ms|Dr|Prof|St|Jr|Sr|No|Fig|Vol|vs|Inc|Ltd|Co|Corp|al|cf|pp"
# What is passed over whole, or else a line break or a mark that may end a sentence.
MARKS = re.compile(
    rf"""
    (?:https?://|www\.)[!-~]*[\w/]
    | 《[^《》\r\n]{{1,60}}》
    | (?<=\S)[（(][^（）()\r\n]{{1,100}}[）)](?<![。！？]\W)
    | (?<![A-Za-z])(?:{ABBREVIATIONS}|[A-Za-z])\.
    | (?P<line>[\r\n])
    | (?P<stop>
        [。｡！？!?]+
        | (?<=[A-Za-z%)"”’])\.(?=["”’)]*[ ]+["“(]?(?:[A-Z]|{HAN.pattern}))
        | (?<=[A-Za-z ]\d{{4}})\.(?=[ ]+[A-Z])
        | (?<={HAN.pattern})[.．](?![.．A-Za-z0-9])
    )
    """,
    re.VERBOSE | re.ASCII,
)
CLOSING = re.compile(f"(?:[{CLOSERS}。！？!?]|……)*")
SPACE = re.compile(r"\s*")
# After a quotation, these show that the sentence around it goes on.
GOES_ON = re.compile(r"[，,、；;：:的]|[ ]*[a-z]")


def sentences(text: str) -> list[str]:
    """They join back to the text: each keeps its closing marks and the whitespace after it.

    A line break ends one, so `unwrap` text that has been wrapped.
    """
    if not isinstance(text, str):
        raise TypeError(f"text must be a str, not {type(text).__name__}")
    found: list[str] = []
    start, position = 0, _skip(SPACE, text, 0)
    # Straight quotes look alike, so one closes only if the line has opened one.
    quotes = counted = 0
    while mark := MARKS.search(text, position):
        position = mark.end()
        if mark["stop"]:
            position = _skip(CLOSING, text, position)
            quotes, counted = quotes + text.count('"', counted, position), position
            if quotes % 2 and text.startswith('"', position):
                position = _skip(CLOSING, text, position + 1)
            if text[position - 1] not in "。｡" and _goes_on(text, mark.end(), position):
                continue
        if mark["line"]:
            quotes, counted = 0, position
        if mark.lastgroup:
            position = _skip(SPACE, text, position)
            found.append(text[start:position])
            start = position
    return [*found, text[start:]] if start < len(text) else found


def _skip(pattern: re.Pattern[str], text: str, position: int) -> int:
    return found.end() if (found := pattern.match(text, position)) else position


def _goes_on(text: str, stop_end: int, position: int) -> bool:
    following = GOES_ON.match(text, position)
    return bool(following) and (position > stop_end or text[position] != "的")
