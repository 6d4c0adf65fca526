"""Where URLs and e-mail addresses start and end."""

import cython
from cython.cimports.libc.stdint import int32_t
from cython.cimports.libc.string import strstr
from cython.cimports.segmenter.model.characters import Text, at, category_at, is_wide, narrow
from cython.cimports.segmenter.model.layout import DIGIT, LETTER

LONGEST_MAILBOX = cython.declare(int32_t, 64)
LONGEST_DOMAIN = cython.declare(int32_t, 255)
FIRST_DOMAINS = cython.declare(cython.p_const_char, b".cn.io.com.net.org.")
# With these, a host needs no scheme. Endings of file names, such as js, md and py, are left out.
DOMAINS = cython.declare(
    cython.p_const_char,
    b".ai.app.art.asia.at.au.be.biz.blog.br.ca.cc.cd.ch.cloud.club.cn.co.com.de.dev.do.edu.es.eu.fm"
    b".fr.fun.gd.gg.gl.gov.hk.icu.id.im.in.info.ink.int.io.is.it.jp.kr.la.link.live.ltd.ly.me.mo"
    b".mobi.moe.ms.my.net.news.nl.nz.one.online.org.page.ph.pro.pub.pw.red.ren.ru.run.sg.shop.site"
    b".so.space.store.tech.th.tk.to.top.tv.tw.uk.us.vc.video.vip.vn.wang.wiki.work.ws.xin.xyz.",
)


def starts_url(text: cython.pointer[Text], start: int32_t, end: int32_t) -> cython.bint:
    """Whether the word is a scheme, a www host, or a known domain before a path or a port."""
    if _spells(text, end, b"://") or (end - start > 4 and _spells(text, start, b"www.")):
        return True
    if not text.table.has_bare_urls:
        return at(text, end) == "/" and _ends_in(text, start, end, FIRST_DOMAINS)
    if at(text, end) == ":" and category_at(text, end + 1) == DIGIT:
        return _ends_in(text, start, end, DOMAINS) or (_spells(text, start, b"localhost:"))
    has_query: cython.bint = at(text, end) == "?" and _is_parameter(text, end + 1)
    return (at(text, end) == "/" or has_query) and _ends_in(text, start, end, DOMAINS)


def is_ip_address(text: cython.pointer[Text], start: int32_t, end: int32_t) -> cython.bint:
    """Whether a number has the three dots of one."""
    dots: int32_t = 0
    for position in range(start, end):
        dots += at(text, position) == "."
    return dots == 3 and text.table.has_bare_urls and _is_ascii_alphanumeric(text, end + 1)


def url_end(text: cython.pointer[Text], position: int32_t) -> int32_t:
    """A URL stops at the first non-ASCII character, less the punctuation of its sentence."""
    first = end = position
    depth: int32_t = 0
    has_wide_letters = is_wide(text, position)
    while True:
        character = narrow(text, position) if has_wide_letters else at(text, position)
        depth += (character in "([") - (character in ")]")
        if not " " < character <= "~" or character in '"<>`{}|\\^' or depth < 0:
            return end
        if has_wide_letters and character in ",;!(":
            return end
        if text.table.has_bare_urls and position > first and _is_pasted_after(text, position):
            return end
        position += 1
        if character not in ".,;:!?'([":
            end = position


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_pasted_after(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    """Whether an emote such as [doge], or a second URL, starts here."""
    before = at(text, position - 1)
    if at(text, position) == "[":  # It may also open an IPv6 host, or stand in `ids[0]=`.
        is_host: cython.bint = before == "/" and at(text, position - 2) == "/"
        return not is_host and not _is_parameter(text, position)
    if before in ",;":
        end = position
        while end - position < LONGEST_DOMAIN and (
            _is_ascii_alphanumeric(text, end) or at(text, end) in ".-"
        ):
            end += 1
        return end > position and starts_url(text, position, end)
    # After = or /, it is where this URL leads.
    return before not in "=/?" and (
        _spells(text, position, b"http://") or _spells(text, position, b"https://")
    )


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_parameter(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    """Whether a short name and an equals sign come next."""
    end = position
    while end - position < LONGEST_MAILBOX and (
        _is_ascii_alphanumeric(text, end) or at(text, end) in "[]"
    ):
        end += 1
    return end > position and at(text, end) == "="


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _ends_in(
    text: cython.pointer[Text], start: int32_t, end: int32_t, domains: cython.p_const_char
) -> cython.bint:
    """Whether the word's last label is one of the domains."""
    label = cython.declare(cython.char[10])
    dot = end - 1
    while dot > start and end - dot < 7 and narrow(text, dot) != ".":
        dot -= 1
    if dot == start or narrow(text, dot) != ".":
        return False
    for position in range(dot, end):
        label[position - dot] = min(cython.cast(int32_t, narrow(text, position)), 0x7F) | 0x20
    label[end - dot], label[end - dot + 1] = b".", 0
    return strstr(domains, label) is not cython.NULL


def email_end(text: cython.pointer[Text], start: int32_t) -> int32_t:
    """The end of an e-mail address that starts here, else `start`."""
    at_sign = start
    while at_sign - start < LONGEST_MAILBOX and (
        _is_ascii_alphanumeric(text, at_sign) or at(text, at_sign) in ".+-_%"
    ):
        at_sign += 1
    if at(text, at_sign) != "@" or not _is_ascii_alphanumeric(text, at_sign + 1):
        return start
    end = at_sign + 1
    has_dot: cython.bint = False
    while end - at_sign < LONGEST_DOMAIN and (
        _is_ascii_alphanumeric(text, end)
        or (at(text, end) in ".-" and _is_ascii_alphanumeric(text, end + 1))
    ):
        has_dot |= at(text, end) == "."
        end += 1
    return end if has_dot else start


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _is_ascii_alphanumeric(text: cython.pointer[Text], position: int32_t) -> cython.bint:
    return at(text, position) <= "z" and category_at(text, position) in (LETTER, DIGIT)


@cython.cfunc
@cython.nogil
@cython.exceptval(check=False)
def _spells(
    text: cython.pointer[Text], position: int32_t, letters: cython.p_const_char
) -> cython.bint:
    """Whether the text has these lower-case letters and marks here, in any case and width."""
    matched: int32_t = 0
    while letters[matched]:
        if cython.cast(int32_t, narrow(text, position + matched)) | 0x20 != letters[matched]:
            return False
        matched += 1
    return True
