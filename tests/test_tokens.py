from xml.etree import ElementTree

import pytest
from hypothesis import given
from test_segment import any_text

from segmenter import InputError, Segmenter, Token, segment, tokenize, train


@given(any_text)
def test_tokens_are_the_words_with_their_offsets(text):
    tokens, search = tokenize(text), tokenize(text, mode="search")
    assert [token.word for token in tokens] == segment(text)
    assert all(text[start:end] == word for word, start, end, _ in search)
    assert [token.end for token in tokens[:-1]] == [token.start for token in tokens[1:]]
    assert set(tokens) <= set(search)
    assert [token[1:3] for token in search] == sorted({token[1:3] for token in search})


def test_kinds():
    text = "扎尔库茨说：Python 3.14好👍🏽+ a@b.cn——润颜 https://a.cn"
    kinds = {word: kind for word, _, _, kind in Segmenter(user_words=["润颜"]).tokenize(text)}
    assert kinds == {
        "扎尔库茨": "new", "说": "word", "：": "punctuation", "Python": "latin", " ": "space",
        "3.14": "number", "好": "word", "👍🏽": "emoji", "+": "symbol", "a@b.cn": "email",
        "——": "punctuation", "润颜": "user", "https://a.cn": "url",
    }  # fmt: skip


def test_options_drop_tokens_and_keep_offsets(tmp_path):
    (tmp_path / "stop.txt").write_text("这个\nthe\n", encoding="utf-8")
    for stop_words in (["这个", "the"], tmp_path / "stop.txt"):
        found = tokenize(
            "這個，The 問題", keep_whitespace=False, keep_punctuation=False, stop_words=stop_words
        )
        assert found == [Token("問題", 7, 9, "word")]


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("北京大学图书馆", {"北京", "大学", "图书", "图书馆"}, {"京大", "书馆"}),
        ("今天天气", {"今天", "天气"}, {"天天"}),
        ("中华人民共和国", {"中华", "人民", "共和国"}, {"华人"}),
        ("南京市長江大橋", {"南京", "長江", "大橋"}, {"市長"}),
    ],
)
def test_search_finds_the_real_words_inside(text, wanted, unwanted):
    words = {token.word for token in tokenize(text, mode="search")}
    assert words >= wanted
    assert words.isdisjoint(unwanted)


def test_search_follows_the_users_words():
    custom = Segmenter(user_words=["润颜", "润颜乳液", "machine learning"], blocked_words=["长江"])
    words = {
        token.word for token in custom.tokenize("润颜乳液，长江大桥，machine learning", "search")
    }
    assert words >= {"润颜乳液", "润颜", "乳液", "大桥", "machine", "learning"}
    assert "长江" not in words


def test_an_unknown_mode_is_refused():
    with pytest.raises(ValueError, match="mode"):
        tokenize("你好", mode="all")


def test_an_explanation_adds_up_to_the_scores(bundled):
    explanation = bundled.explain("南京市长江大桥", against="南京 市长 江大桥")
    for reading, (words, score) in zip(
        explanation.readings, bundled.nbest("南京市长江大桥", 3), strict=True
    ):
        assert [step.word for step in reading[:-1]] == words
        assert sum(step.total for step in reading) == score
    rival = explanation.against
    assert sum(step.total for step in rival) == bundled.score(["南京", "市长", "江大桥"])
    assert [bool(step.spelling) for step in rival] == [False, False, True, False]
    assert not any(step.user for step in rival)


def test_explain_names_the_order_that_it_backed_off_to(sentences):
    explanation = Segmenter(train(sentences, order=3), evidence=0).explain("我们今天天气每天", 1)
    steps = [(step.word, step.order) for step in explanation.readings[0][:-1]]
    assert steps == [("我们", 2), ("今天", 3), ("天气", 2), ("每天", 1)]


@pytest.mark.parametrize(
    ("against", "fault"), [("南京 市", "does not spell"), ("南京 1 2", "never considered")]
)
def test_a_senseless_rival_is_refused(bundled, against, fault):
    with pytest.raises(InputError, match=fault):
        bundled.explain("南京 12", against=against)


@given(any_text)
def test_the_picture_holds_text_only_as_text(bundled, text):
    explanation = bundled.explain(f"<script>{text}</script>&\x1b[2J", 2)
    tags = {
        element.tag.split("}")[1] for element in ElementTree.fromstring(explanation.svg()).iter()
    }
    assert tags == {"svg", "title", "rect", "line", "text"}
    assert "\x1b" not in str(explanation)


def test_the_explain_command(cli, tmp_path):
    table = cli("explain", "南京市长江大桥", "--against", "南京 市长 江大桥", "-o", "a.svg")
    assert "江大桥?" in table
    assert "The other reading scores -" in table
    assert "<title>南京市/长江大桥</title>" in (tmp_path / "a.svg").read_text(encoding="utf-8")


def test_a_token_hashes_as_its_tuple_does():
    for token in tokenize("涨了3.5%" * 1000):
        assert type(token) is Token
        assert hash(token) == hash(tuple(token))
        assert Token(*token) in {token}
