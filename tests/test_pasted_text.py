import lzma

import pytest
from conftest import SAVED
from hypothesis import given
from hypothesis import strategies as st

from segmenter import Model, Segmenter, segment, tokenize

INVISIBLE = "\u200b\u200c\u200d\u2060\ufeff\xad\u200e"


def visible(text):
    return text.translate(dict.fromkeys(map(ord, INVISIBLE)))


@given(st.text("耳机的降噪效果不错ab1.%/ " + INVISIBLE, max_size=20))
def test_invisible_characters_change_no_cut(text):
    mine = Segmenter(user_words=["机的降"], patterns=["错a"])
    words = mine(text)
    assert "".join(words) == text
    assert list(filter(None, map(visible, words))) == mine(visible(text))
    assert all(word == word.strip(INVISIBLE) or not visible(word) for word in words)
    best, score = mine.nbest(text, 1)[0]
    assert mine.score(words) == pytest.approx(score) == mine.score(best)
    assert [token.word for token, _ in mine.posteriors(text)] == words


def test_they_are_dropped_by_fold_and_with_punctuation():
    assert Model.bundled().fold(f"耳{INVISIBLE}機") == "耳机"
    assert "耳\u200b机" in Model.bundled()
    tokens = tokenize("耳\u200b机\ufeff坏了", keep_punctuation=False)
    assert [(token.word, token.kind) for token in tokens][:2] == [
        ("耳\u200b机", "word"),
        ("坏", "word"),
    ]


def test_a_users_word_may_hold_them_and_an_emoji_keeps_its_joiners():
    family = "👨\u200d👩\u200d👧"
    mine = Segmenter(user_words=["润\u200b颜露", f"{family}装"])
    assert mine(f"润颜\xad露\u200b{family}装") == ["润颜\xad露", "\u200b", f"{family}装"]
    assert mine.tokenize("润颜\xad露")[0].kind == "user"


def test_one_late_in_a_long_text_changes_nothing_before_it():
    text = "今天天气很好。" * 10_000
    assert segment(text + "耳\u200b机")[:-1] == segment(text)


def test_radicals_fold_as_the_characters_that_they_look_like():
    assert Model.bundled().fold("⻓⻢⺠⻘⻜⼈") == "长马民青飞人"
    assert segment("校⻓⻢上就到")[:2] == ["校⻓", "⻢上"]


@pytest.mark.parametrize(
    "text",
    [
        "看|b23.tv/Ab3xQ|里",
        "看|youtu.be/a_1|。",
        "是|example.com:8080/api|，",
        "是|example.com:8080|，",
        "是|localhost:3000/a|的",
        "是|10.0.0.1:8080/api|的",
        "是|example.com?q=1|的",
        "看|http://t.cn/A6|[|doge|]",
        "看|http://a.cn/?q=1|[|doge|]|[|doge|]",
        "看|http://a.cn/?ids[0]=1&b[]=2|吧",
        "看|http://[::1]:80/a|吧",
        "有|http://a.org/x|,|http://b.org/y|两|个",
        "有|http://a.org/x|https://b.org/y",
        "有|t.cn/x|;|b23.tv/y",
        "有|https://a.org/web/2031/https://b.org/?to=http://c.org/1,2",
    ],
)
def test_where_a_url_starts_and_ends(text):
    tokens = tokenize(text.replace("|", ""))
    assert "|".join(token.word for token in tokens) == text
    assert tokens[1].kind == "url"


@pytest.mark.parametrize("text", ["Node.js/React", "a.txt/b.py", "v1.2/3", "1.5/kg", "note.md:12"])
def test_what_only_looks_like_a_url(text):
    assert "url" not in [token.kind for token in tokenize(text)]


def test_a_model_of_the_first_release_cuts_as_it_did():
    old = Segmenter(Model(lzma.decompress((SAVED / "format_1.model.xz").read_bytes())))
    assert old("b23.tv/A http://t.cn/A[doge] a.com/b") == [
        "b23.tv",
        "/",
        "A",
        " ",
        "http://t.cn/A[doge]",
        " ",
        "a.com/b",
    ]
    assert old("大\u200b学") == ["大", "\u200b", "学"]
