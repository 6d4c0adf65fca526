"""Runs of characters that are never cut: numbers, words in alphabets, URLs, e-mail, emoji, space.

No character is read more than a fixed number of times, so scanning is linear.
"""

import cython
from cython.cimports.libc.stdint import int32_t, uint32_t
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
from cython.cimports.segmenter.model.runs import NO_CODE, Run, Text
from cython.cimports.segmenter.model.tables import category_of, entry_of

LONGEST_MAILBOX = cython.declare(int32_t, 64)
LONGEST_DOMAIN = cython.declare(int32_t, 255)
FULL_WIDTH_SHIFT = cython.declare(uint32_t, 0xFEE0)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def read_run(text: cython.pointer[Text], start: int32_t) -> Run:
    """The run that starts here. It is at least one character long."""
    category = _category(text, start)
    if category == SPACE:
        return Run(end=_skip(text, start, SPACE), code=BOUNDARY)
    if category in (PICTOGRAPH, FLAG):
        return Run(end=_emoji_end(text, start), code=EMOJI)
    if category not in (DIGIT, LETTER):
        is_attached: cython.bint = category == INVISIBLE or (
            start > 0 and _category(text, start - 1) != SPACE
        )
        return Run(end=start + 1, code=NO_CODE if is_attached else UNSEEN_SYMBOL)
    if _at(text, start + 1) in "\ufe0f\u20e3" and category == DIGIT:
        return Run(end=_skip(text, start + 1, MARK), code=EMOJI)  # A keycap.
    run = _read_number(text, start) if category == DIGIT else _read_word(text, start, start)
    if _at(text, run.end) in "@.+-_%":
        end = _email_end(text, start)
        if end > run.end:
            return Run(end=end, code=EMAIL)
    return run


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _read_number(text: cython.pointer[Text], start: int32_t) -> Run:
    digits_end = _skip(text, start, DIGIT)
    end = _date_end(text, start, digits_end)
    group = digits_end - start
    while _continues_number(text, end, group):
        group = _skip(text, end + 1, DIGIT) - end - 1
        end += group + 1
    if _category(text, end) == LETTER:
        return _read_word(text, start, end)  # 5G, 3fa9c2
    if _at(text, end) in "%％‰":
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
    separator = _narrow(text, position)
    if separator not in ".,:/" or _category(text, position + 1) != DIGIT:
        return False
    if separator in "./":
        return True
    # Among narrow digits, a wide comma or colon belongs to the sentence: 100，200，300.
    if _is_wide(text, position) and not _is_wide(text, position - 1):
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
        if _narrow(text, end) != "-" or not _has_digits(text, end + 1, 1, 2):
            return year_end
        end = _skip(text, end + 1, DIGIT)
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
        while _is_hyphen(text, compound_end) and _category(text, compound_end + 1) in (
            LETTER,
            DIGIT,
        ):
            compound_end = _word_end(text, compound_end + 1)
        if not _is_hyphen(text, compound_end):
            end = compound_end
    if _starts_url(text, start, end):
        return Run(end=_url_end(text, end), code=URL)
    if _narrow(text, end) == "+" and _narrow(text, end + 1) == "+":
        end += 2  # C++
    elif end == start + 1 and _narrow(text, start) in "CFcf" and _narrow(text, end) == "#":
        end += 1
    if end == start + 1:
        # A single letter keeps its identity, for T恤 and A股.
        return Run(
            end=end, code=entry_of(cython.address(text.table), text.characters[start]) & 0xFFFF
        )
    for position in range(start, end):
        if not "A" <= _narrow(text, position) <= "Z":
            return Run(end=end, code=LATIN)
    return Run(end=end, code=CAPITALS)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _word_end(text: cython.pointer[Text], position: int32_t) -> int32_t:
    while _category(text, position) in (LETTER, DIGIT, MARK) or _continues_word(text, position):
        position += 1
    return position


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_hyphen(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    return _at(text, position) == "-" or (
        _at(text, position) == "－" and position > 0 and _is_wide(text, position - 1)
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _continues_word(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    """Whether this is the punctuation inside Node.js, v2.10.3, don't or AT&T."""
    joiner = _at(text, position)
    if joiner in "'’&":
        return _category(text, position + 1) == LETTER
    if joiner == "." or (joiner == "．" and _is_wide(text, position - 1)):
        return _category(text, position + 1) in (LETTER, DIGIT)
    return False


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _starts_url(text: cython.pointer[Text], start: int32_t, end: int32_t) -> cython.bint:
    """Whether the word is a scheme, a www host, or a common domain before a path."""
    if _spells(text, end, b"://") or (end - start > 4 and _spells(text, start, b"www.")):
        return True
    if end - start < 4 or _at(text, end) != "/":
        return False
    return (
        _spells(text, end - 3, b".cn")
        or _spells(text, end - 3, b".io")
        or _spells(text, end - 4, b".com")
        or _spells(text, end - 4, b".net")
        or _spells(text, end - 4, b".org")
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _url_end(text: cython.pointer[Text], position: int32_t) -> int32_t:
    """A URL stops at the first non-ASCII character, less the punctuation of its sentence."""
    end = position
    depth: int32_t = 0
    is_wide = _is_wide(text, position)
    while True:
        character = _narrow(text, position) if is_wide else _at(text, position)
        depth += (character in "([") - (character in ")]")
        if not " " < character <= "~" or character in '"<>`{}|\\^' or depth < 0:
            return end
        if is_wide and character in ",;!(":
            return end
        position += 1
        if character not in ".,;:!?'([":
            end = position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _email_end(text: cython.pointer[Text], start: int32_t) -> int32_t:
    """The end of an e-mail address that starts here, else `start`."""
    at_sign = start
    while at_sign - start < LONGEST_MAILBOX and (
        _is_ascii_alphanumeric(text, at_sign) or _at(text, at_sign) in ".+-_%"
    ):
        at_sign += 1
    if _at(text, at_sign) != "@" or not _is_ascii_alphanumeric(text, at_sign + 1):
        return start
    end = at_sign + 1
    has_dot: cython.bint = False
    while end - at_sign < LONGEST_DOMAIN and (
        _is_ascii_alphanumeric(text, end)
        or (_at(text, end) in ".-" and _is_ascii_alphanumeric(text, end + 1))
    ):
        has_dot |= _at(text, end) == "."
        end += 1
    return end if has_dot else start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _emoji_end(text: cython.pointer[Text], start: int32_t) -> int32_t:
    """One grapheme cluster: a flag, or pictographs with their modifiers and joiners."""
    if _category(text, start) == FLAG:
        return start + 1 + (_category(text, start + 1) == FLAG)
    end = _skip(text, start + 1, MARK)
    while True:
        # A joiner is invisible, or in version 1 a mark.
        after: int32_t = end + (_at(text, end) == "\u200d")
        if _at(text, after - 1) != "\u200d" or _category(text, after) != PICTOGRAPH:
            return end
        end = _skip(text, after + 1, MARK)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _at(text: cython.pointer[Text], position: int32_t) -> cython.Py_UCS4:
    return text.characters[position]


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _category(text: cython.pointer[Text], position: int32_t) -> uint32_t:
    return category_of(cython.address(text.table), text.characters[position])


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_wide(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    return "！" <= _at(text, position) <= "～"


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _narrow(text: cython.pointer[Text], position: int32_t) -> cython.Py_UCS4:
    return text.characters[position] - FULL_WIDTH_SHIFT * _is_wide(text, position)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _is_ascii_alphanumeric(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    return _at(text, position) <= "z" and _category(text, position) in (LETTER, DIGIT)


@cython.cfunc
@cython.inline
@cython.nogil
@cython.exceptval(check=False)
def _skip(text: cython.pointer[Text], position: int32_t, category: uint32_t) -> int32_t:
    while _category(text, position) == category:
        position += 1
    return position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _has_digits(
    text: cython.pointer[Text], position: int32_t, fewest: int32_t, most: int32_t
) -> cython.bint:
    count: int32_t = 0
    while count <= most and _category(text, position + count) == DIGIT:
        count += 1
    return fewest <= count <= most


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spells(
    text: cython.pointer[Text], position: int32_t, letters: cython.p_const_char
) -> cython.bint:
    """Whether the text has these lower-case letters and marks here, in any case and width."""
    matched: int32_t = 0
    while letters[matched]:
        if cython.cast(int32_t, _narrow(text, position + matched)) | 0x20 != letters[matched]:
            return False
        matched += 1
    return True
