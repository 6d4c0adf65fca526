"""Sentences, and wrapped lines."""

import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmenter import sentences, unwrap
from segmenter.prose import unwrapping

PARAGRAPHS = [
    "公司主要从事冷链装备的研发、生产和销售，报告期内实现营业收入较上年同期有所增长，主要原因是海外市场的订单明显增加。",
    "董事会认为，本次交易符合公司的长期发展战略，有利于提高资产质量和持续经营能力，不存在损害中小股东利益的情形。",
]


def wrapped(paragraphs, width=20):
    return "".join(f"{p[at : at + width]}\n" for p in paragraphs for at in range(0, len(p), width))


@pytest.mark.parametrize(
    "marked",
    [
        "下雨了。|他说：“走吧。”|我们就走了！",
        "真的吗！？|是（我看过了。）|好。",
        "涨了3.5%，见https://a.cn/x?y=1。|他想……还是算了。",
        "“走吗？”他问。".replace("”", "”|"),
        "It rained. |Dr. Lee left at 3.30 today. |我们也走了。",
        "他读了《你好吗？》这本书。\n|第二行",
    ],
)
def test_where_sentences_end(marked):
    assert sentences(marked.replace("|", "")) == marked.split("|")


@given(st.text('好。！?.”“"（） \n\raA1…', max_size=40))
def test_sentences_join_back(text):
    assert "".join(sentences(text)) == text
    assert all(sentences(text))


@given(st.lists(st.text("好。 a1（\t", max_size=45), max_size=12).map("\n".join))
def test_unwrapping_changes_only_whitespace(text):
    assert "".join(unwrap(text).split()) == "".join(text.split())


def test_only_the_pages_breaks_go():
    apart = [
        "第一节 公司简介",
        *PARAGRAPHS,
        "（一）主要业务",
        "1、冷链装备",
        "营业收入\t1,200.50\t980.00",
    ]
    assert unwrap(wrapped(apart)).splitlines() == apart
    assert unwrap("\n".join(apart)) == "\n".join(apart)


def test_rows_as_wide_as_the_page_stay_apart():
    rows = [f"{name}项目的本期合计\t1,200.5\t98.0" for name in "甲乙丙"]
    assert len(rows[0]) >= 20
    text = wrapped(PARAGRAPHS * 9, len(rows[0])) + "\n".join(rows)
    assert unwrap(text).splitlines() == PARAGRAPHS * 9 + rows


def test_english_words_keep_their_space():
    text = (
        "The board believes that this plan serves the long term interests of all who hold shares."
    )
    assert unwrap(textwrap.fill(f"{text} {text}", 50)) == f"{text} {text}"


def test_a_file_is_unwrapped_in_pieces(monkeypatch):
    monkeypatch.setattr(unwrapping, "JUDGED_CHARACTERS", 400)
    text = wrapped(PARAGRAPHS * 20)
    pieces = list(unwrapping.unwrap_blocks(text.splitlines(keepends=True)))
    assert len(pieces) > 2
    assert "".join(pieces) == unwrap(text)


@pytest.mark.parametrize("command", ["cut", "count", "keywords", "entities", "discover"])
def test_the_commands_unwrap(cli, command):
    paragraphs = [
        *PARAGRAPHS,
        "报告期内公司的主要合作银行没有变化，为中国工商银行和另外两家，授信额度也没有变化。",
    ]
    plain = cli(command, stdin="\n".join([*paragraphs, ""]).encode())
    assert cli(command, "--unwrap", stdin=wrapped(paragraphs).encode()) == plain


def test_cut_writes_sentences(cli):
    text = "下雨了。他说：“走吧。”\n".encode()
    assert cli("cut", "--sentences", stdin=text) == "下雨 了 。\n他 说 ： “ 走 吧 。 ”\n"
    assert cli("cut", "--format", "conllu", stdin=text).count("# text = ") == 2
