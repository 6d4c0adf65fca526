"""Runs of characters that are never cut: numbers, words in alphabets, URLs, e-mail, emoji, space.

No character is read more than a fixed number of times, so scanning is linear.
"""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.segmenter.model.addresses import email_end, is_ip_address, starts_url, url_end
from cython.cimports.segmenter.model.characters import Text, at, category_at, is_wide, narrow, skip
from cython.cimports.segmenter.model.layout import (
    BOUNDARY,
    CAPITALS,
    DIGIT,
    EMAIL,
    EMOJI,
    FLAG,
    FOUR_DIGITS,
    INVISIBLE,
    LATIN,
    LETTER,
    MARK,
    NUMBER,
    ONE_DIGIT,
    PERCENTAGE,
    PICTOGRAPH,
    SPACE,
    TWO_DIGITS,
    UNSEEN_SYMBOL,
    URL,
)
from cython.cimports.segmenter.model.runs import NO_CODE, Run
from cython.cimports.segmenter.model.tables import entry_of


def read_run(text: cython.pointer[Text], start: int32_t) -> Run:
    """The run that starts here. It is at least one character long."""
    category = category_at(text, start)
    if category == SPACE:
        return Run(end=skip(text, start, SPACE), code=BOUNDARY)
    if category in (PICTOGRAPH, FLAG):
        return Run(end=_emoji_end(text, start), code=EMOJI)
    if category not in (DIGIT, LETTER):
        is_attached: cython.bint = category == INVISIBLE or (
            start > 0 and category_at(text, start - 1) != SPACE
        )
        return Run(end=start + 1, code=NO_CODE if is_attached else UNSEEN_SYMBOL)
    if at(text, start + 1) in "\ufe0f\u20e3" and category == DIGIT:
        return Run(end=skip(text, start + 1, MARK), code=EMOJI)  # A keycap.
    run = _read_number(text, start) if category == DIGIT else _read_word(text, start, start)
    if at(text, run.end) in "@.+-_%":
        end = email_end(text, start)
        if end > run.end:
            return Run(end=end, code=EMAIL)
    return run


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_number(text: cython.pointer[Text], start: int32_t) -> Run:
    digits_end = skip(text, start, DIGIT)
    end = _date_end(text, start, digits_end)
    group = digits_end - start
    while _continues_number(text, end, group):
        group = skip(text, end + 1, DIGIT) - end - 1
        end += group + 1
    if at(text, end) == "/" and is_ip_address(text, start, end):
        return Run(end=url_end(text, end), code=URL)
    if category_at(text, end) == LETTER:
        return _read_word(text, start, end)  # 5G, 3fa9c2
    if at(text, end) in "%％‰":
        return Run(end=end + 1, code=PERCENTAGE)
    if end > digits_end or group not in (1, 2, 4):
        return Run(end=end, code=NUMBER)
    # Days, months and years are told from amounts by their length.
    return Run(end=end, code=ONE_DIGIT if group == 1 else TWO_DIGITS if group == 2 else FOUR_DIGITS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _continues_number(text: cython.pointer[Text], position: int32_t, group: int32_t) -> cython.bint:
    """Whether a separator here joins the `group` digits before it to more digits."""
    separator = narrow(text, position)
    if separator not in ".,:/" or category_at(text, position + 1) != DIGIT:
        return False
    if separator in "./":
        return True
    # Among narrow digits, a wide comma or colon belongs to the sentence: 100，200，300.
    if is_wide(text, position) and not is_wide(text, position - 1):
        return False
    return separator == ":" or (group <= 3 and _has_digits(text, position + 1, 3, 3))


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _date_end(text: cython.pointer[Text], start: int32_t, year_end: int32_t) -> int32_t:
    """The end of a date like 2031-04-09, else `year_end`: other hyphens mark ranges."""
    if year_end - start != 4:
        return year_end
    end = year_end
    for _ in range(2):
        if narrow(text, end) != "-" or not _has_digits(text, end + 1, 1, 2):
            return year_end
        end = skip(text, end + 1, DIGIT)
    return end


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_word(text: cython.pointer[Text], start: int32_t, end: int32_t) -> Run:
    """A word whose characters up to `end` are already read."""
    end = _word_end(text, end)
    # Hyphens join Wi-Fi and COVID-19. Where one is left over at either end, they are dashes.
    if not (start and _is_hyphen(text, start - 1)):
        compound_end = end
        while _is_hyphen(text, compound_end) and category_at(text, compound_end + 1) in (
            LETTER,
            DIGIT,
        ):
            compound_end = _word_end(text, compound_end + 1)
        if not _is_hyphen(text, compound_end):
            end = compound_end
    if starts_url(text, start, end):
        return Run(end=url_end(text, end), code=URL)
    if narrow(text, end) == "+" and narrow(text, end + 1) == "+":
        end += 2  # C++
    elif end == start + 1 and narrow(text, start) in "CFcf" and narrow(text, end) == "#":
        end += 1
    if end == start + 1:
        # A single letter keeps its identity, for T恤 and A股.
        return Run(
            end=end, code=entry_of(cython.address(text.table), text.characters[start]) & 0xFFFF
        )
    for position in range(start, end):
        if not "A" <= narrow(text, position) <= "Z":
            return Run(end=end, code=LATIN)
    return Run(end=end, code=CAPITALS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_end(text: cython.pointer[Text], position: int32_t) -> int32_t:
    while category_at(text, position) in (LETTER, DIGIT, MARK) or _continues_word(text, position):
        position += 1
    return position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_hyphen(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    return at(text, position) == "-" or (
        at(text, position) == "－" and position > 0 and is_wide(text, position - 1)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _continues_word(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    """Whether this is the punctuation inside Node.js, v2.10.3, don't or AT&T."""
    joiner = at(text, position)
    if joiner in "'’&":
        return category_at(text, position + 1) == LETTER
    if joiner == "." or (joiner == "．" and is_wide(text, position - 1)):
        return category_at(text, position + 1) in (LETTER, DIGIT)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _emoji_end(text: cython.pointer[Text], start: int32_t) -> int32_t:
    """One grapheme cluster: a flag, or pictographs with their modifiers and joiners."""
    if category_at(text, start) == FLAG:
        return start + 1 + (category_at(text, start + 1) == FLAG)
    end = skip(text, start + 1, MARK)
    while True:
        # A joiner is invisible, or in version 1 a mark.
        after: int32_t = end + (at(text, end) == "\u200d")
        if at(text, after - 1) != "\u200d" or category_at(text, after) != PICTOGRAPH:
            return end
        end = skip(text, after + 1, MARK)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_digits(
    text: cython.pointer[Text], position: int32_t, fewest: int32_t, most: int32_t
) -> cython.bint:
    count: int32_t = 0
    while count <= most and category_at(text, position + count) == DIGIT:
        count += 1
    return fewest <= count <= most
