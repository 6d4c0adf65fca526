import pickle
import unicodedata

import pytest
from conftest import need
from hypothesis import given
from hypothesis import strategies as st

from segmenter import Segmenter, terms, tokenize


def parts(text):
    return {token.word for token in tokenize(text, "search")}


def test_terms_are_words_parts_and_atoms():
    assert terms("圖書館的RTX4090") == [
        *["图书", "图书馆"],
        *"图书馆的的",
        "rtx4090",
        "rtx",
        "4090",
    ]


@given(st.text(max_size=30) | st.text("南京市长江aZ_-1.'é\u200b\u200d，👍", max_size=20))
def test_no_term_is_punctuation_or_holds_a_space_or_an_invisible_character(text):
    found = terms(text)
    for term in found:
        assert any(unicodedata.category(c)[0] != "P" or c in "‼⁉〰〽" for c in term)
    assert {"\u200b", "\u200d", "\n", "\0", " "}.isdisjoint("".join(found))


def test_runs_and_user_words_are_also_given_whole():
    assert (terms("C++"), terms("C#")) == (["c", "c++"], ["c", "c#"])
    assert sorted(terms("3.12")) == ["12", "3", "3.12"]
    assert "r&b" in Segmenter(user_words=["R&B"]).terms("听R&B")


@pytest.mark.parametrize("noun", ["鞋子", "裤子", "袜子", "靴子", "链子", "镯子", "杯子"])
def test_a_shops_title_keeps_its_noun(noun):
    found = terms(f"{noun}女冬季加厚")
    assert noun in found
    assert "子女" not in found


def test_script_width_and_case_do_not_matter():
    assert terms("軟體ＷｉＦｉ６ ÉCOLE 耳\u200b機") == terms("软体wifi6 école 耳机")


def test_terms_follow_stop_words_and_user_words():
    assert terms("我的目的", stop_words=["的", "我"]) == ["目的", "目"]
    mine = pickle.loads(pickle.dumps(Segmenter(user_words=["润颜乳液"]).terms))
    assert "润颜乳液" in mine("买润颜乳液")
    assert pickle.loads(pickle.dumps(terms)) is terms


@pytest.mark.parametrize(
    ("text", "wanted", "unwanted"),
    [
        ("RTX4090", "RTX 4090", "409"),
        ("HY-28J", "HY 28 28J", "- HY-28"),
        ("nginx_proxy_timeout", "nginx proxy timeout", "_"),
        ("记者赵德海报道", "德海", "赵德 海报"),
        ("帽子女冬季加厚", "帽子", "子女"),
        ("涨了3.14%", "3.14%", "14"),
    ],
)
def test_the_parts_in_search_mode(text, wanted, unwanted):
    assert parts(text) >= set(wanted.split())
    assert parts(text).isdisjoint(unwanted.split())


def test_the_command_writes_terms(cli):
    wanted = " ".join(terms("圖書館，a"))
    assert cli("cut", "-f", "terms", stdin="圖書館，a\n\n".encode()) == f"{wanted}\n\n"
    assert (
        cli("cut", "-f", "terms", "--column", "t", stdin="t\n圖書館，a".encode())
        == f"t\n{wanted}\n"
    )


@pytest.fixture(scope="module")
def search():
    need("apsw")
    import apsw

    from segmenter.integrations.sqlite import match, register

    def run(query, *documents, segmenter=None):
        connection = apsw.Connection(":memory:")
        register(connection, segmenter)
        connection.execute("CREATE VIRTUAL TABLE t USING fts5(text, tokenize='segmenter')")
        connection.executemany("INSERT INTO t VALUES (?)", zip(documents))
        select = "SELECT highlight(t, 0, '[', ']') FROM t WHERE t MATCH ? ORDER BY rank"
        found = [text for (text,) in connection.execute(select, [match(query, segmenter)])]
        connection.execute("INSERT INTO t (t) VALUES ('integrity-check')")
        return found

    return run


@given(
    st.text("南京市长江大桥养生壶圖書館的𠮷", min_size=1, max_size=20),
    st.text("a1，\n ", max_size=3),
    st.data(),
)
def test_any_stretch_of_han_characters_finds_its_document(search, text, around, data):
    start = data.draw(st.integers(0, len(text) - 1))
    query = text[start : data.draw(st.integers(start + 1, len(text)))]
    assert search(query, around + text + around)


@pytest.mark.parametrize(
    ("query", "marked"),
    [
        ("洗车", "é自动[洗车]店"),
        ("4090", "RTX[4090]"),
        ("猫", "[猫]粮"),
        ("德海", "赵[德海]"),
        ("图书馆", "👍去[圖書\n館]"),
        ("養生壺 wifi", "[WiFi]的[养生 壶]"),
        ("hy-28j", "型号[HY-28J]。"),
    ],
)
def test_a_hit_is_marked_in_the_original(search, query, marked):
    assert search(query, marked.replace("[", "").replace("]", ""), "别的") == [marked]


def test_whole_words_rank_above_a_hit_that_straddles_them(search):
    assert search("天天", "今天天气", "好好学习天天向上", "别的", "其他", "另外") == [
        "好好学习[天天]向上",
        "今[天天]气",
    ]


@given(st.text(max_size=12) | st.text('"*^:()=+-好 ORNEA', max_size=12))
def test_whatever_is_typed_is_only_text(search, query):
    assert bool(search(query, query.replace("\0", " "))) == bool(terms(query))
    assert not search("好 OR 坏", "好")
