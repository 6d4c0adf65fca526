import random

import pytest

from segmenter import InputError
from segmenter.files.text import TextFile

TRADITIONAL = "我們今天在圖書館看書，明天去公園散步"
SIMPLIFIED = "我们今天在图书馆看书，明天去公园散步"


@pytest.fixture
def read(tmp_path):
    def run(data, encoding=None):
        (tmp_path / "a").write_bytes(data)
        return "".join(TextFile(tmp_path / "a", encoding).lines())

    return run


@pytest.mark.parametrize(
    ("data", "text"),
    [
        (b"\xa3\xe1", "€"),
        ("～∕﹨￥￠￡⊕⊙‧﹑¯ˍ".encode("cp950"), "～∕﹨￥￠￡⊕⊙‧﹑¯ˍ"),
        (b"\x81\x40", "\ueeb8"),
        (b"\x86\xfe", "\uf265"),
        ("嘅".encode("big5hkscs"), "嘅"),
        ("我の最愛①②Я々".encode("big5hkscs"), "我の最愛①②Я々"),
        (b"\xc8\xa5", "\uf7ef"),
    ],
)
@pytest.mark.parametrize("encoding", [None, "big5", "cp950"])
def test_big5_is_read_as_windows_wrote_it(read, data, text, encoding):
    assert read(TRADITIONAL.encode("cp950") + data + b"1\n", encoding) == f"{TRADITIONAL}{text}1\n"


@pytest.mark.parametrize("after", ["", "5", "50\n", "元", "€"])
@pytest.mark.parametrize("encoding", [None, "gbk", "GB2312", "cp936", "gb18030"])
def test_gbk_may_hold_a_euro_sign(read, after, encoding):
    text = f"{SIMPLIFIED}€{after}"
    assert read(b"\x80".join(part.encode("gbk") for part in text.split("€")), encoding) == text


def test_a_table_with_four_chinese_words_is_read_rightly(read, sentences):
    words = sorted({word for words in sentences for word in words if len(word) == 2})
    rng = random.Random(0)
    for _ in range(40):
        four = rng.sample(words, 4)
        table = "".join(f"{n},{four[n % 4]},{rng.random()}\n" for n in range(200))
        try:
            assert read(table.encode("gbk")) == table
        except InputError:
            assert len(set("".join(four))) < 8


def test_rare_words_are_read_rightly_or_refused(read):
    assert read("薄荷 茯苓 柴胡 半夏".encode("gbk")) == "薄荷 茯苓 柴胡 半夏"
    with pytest.raises(InputError, match="--encoding"):
        read("蒯 殳 夔 厍 郗 逄 訾 阚".encode("gbk"))


def test_the_whole_file_decides(read):
    text = "学习\n" + "plain\n" * 200_000 + SIMPLIFIED
    assert "学习".encode("gbk").decode()  # By chance, it is also UTF-8.
    assert read(text.encode("gbk")) == text


@pytest.mark.parametrize("encoding", ["gbk", "big5"])
def test_a_word_is_too_little_to_judge(read, encoding):
    with pytest.raises(InputError, match="--encoding"):
        read("公園\n".encode(encoding))
    assert read("公園\n".encode(encoding), encoding) == "公園\n"


@pytest.mark.parametrize("text", ["é", "好", "a\0b\0", "\x1b$B", "ѧϰ", "+AGE-"])
def test_valid_utf8_is_utf8(read, text):
    assert read(text.encode()) == text


@pytest.mark.parametrize(
    ("data", "kind"),
    [(b"%PDF-1.7\n", "a PDF"), (b"PK\x03\x04\0word/a", "a Word"), (b"\xd0\xcf\x11\xe0", "xls")],
)
def test_another_kind_of_file_is_named(read, data, kind):
    with pytest.raises(InputError, match=kind):
        read(data)
