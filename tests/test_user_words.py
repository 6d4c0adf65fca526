import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from oracle import ALPHABET, spans, toy_model

from segmenter import InputError, Segmenter, read_words, segment, train
from segmenter.jieba import Tokenizer


def test_a_user_word_yields_to_clear_context():
    with_word = Segmenter(user_words=["天真"])
    assert with_word("今天真热") == ["今天", "真", "热"]
    assert "天真" in with_word("她很天真")
    assert Segmenter(forced_words=["天真"])("今天真热") == ["今", "天真", "热"]


@pytest.mark.parametrize(
    ("word", "written"),
    [
        ("云图数据库", "雲圖數據庫"),
        ("雲圖數據庫", "云图数据库"),
        ("R2版", "Ｒ２版"),
        ("New York", "new　york"),
        ("𠮷野家丼", "𠮷野家丼"),
    ],
)
@pytest.mark.parametrize("option", ["user_words", "forced_words"])
def test_a_word_matches_across_script_width_and_case(option, word, written):
    assert written in Segmenter(**{option: [word]})(f"他说{written}很好")


@pytest.mark.parametrize("option", ["user_words", "forced_words"])
def test_a_word_never_cuts_into_a_run(option):
    text = "打开settings的第28页👍🏽"
    assert Segmenter(**{option: ["tin", "set", "第2", "8页", "👍"]})(text) == segment(text)


def test_a_long_word_stays_whole():
    word = "中华人民共和国第十四届全国人民代表大会第一次会议（闭幕）"
    for option in ("user_words", "forced_words"):
        assert word in Segmenter(**{option: [word]})(f"他出席了{word}。")


@given(
    st.text(ALPHABET, max_size=20),
    st.lists(st.text(ALPHABET, min_size=1, max_size=3), min_size=1, max_size=4),
    st.lists(st.text(ALPHABET, min_size=1, max_size=4), max_size=4),
)
def test_forced_words_win_leftmost_and_longest(text, forced, preferred):
    words = Segmenter(toy_model(3), preferred, forced, blocked_words=preferred[:1])(text)
    longest_first = "|".join(sorted(forced, key=len, reverse=True))
    assert {match.span() for match in re.finditer(longest_first, text)} <= set(spans(words))
    assert "".join(words) == text


@given(
    st.text(ALPHABET, max_size=20),
    st.lists(st.text(ALPHABET, min_size=2, max_size=3)),
    st.lists(st.text(ALPHABET, min_size=1, max_size=3)),
)
def test_a_blocked_word_never_comes_out(text, blocked, preferred):
    words = Segmenter(toy_model(2), user_words=blocked + preferred, blocked_words=blocked)(text)
    assert set(words).isdisjoint(blocked)
    assert "".join(words) == text


def test_pattern_matches_stay_whole():
    patterns = Segmenter(patterns=[r"#[^#]+#", re.compile(r"第\d+条"), r"x*", r"编号\d"])
    assert patterns("#今天 天气#见第12条编号345") == ["#今天 天气#", "见", "第12条", "编号345"]
    with pytest.raises(InputError, match="not a regular expression"):
        Segmenter(patterns=["("])


def test_one_segmenter_never_affects_another():
    before = segment("南京市长江大桥")
    assert Segmenter(forced_words=["江大桥"], blocked_words=["南京市"])("南京市长江大桥") == [
        "南京",
        "市长",
        "江大桥",
    ]
    assert segment("南京市长江大桥") == Segmenter()("南京市长江大桥") == before


@pytest.mark.parametrize("words", ["words.txt", [1], b"abc"])
def test_words_of_the_wrong_type_are_refused(words):
    with pytest.raises(TypeError, match="user_words"):
        Segmenter(user_words=words)


def test_too_long_a_word_is_refused():
    with pytest.raises(InputError, match="limit is 256"):
        Segmenter(user_words=["长" * 257])


WORDS = ["云计算", "machine learning", "安全第一，预防为主", "TCP/IP"]
LISTS = {
    "plain.txt": "云计算\n\nmachine learning \n安全第一，预防为主\nTCP/IP",
    "jieba.txt": "云计算 5\nmachine learning 3 n\n安全第一，预防为主 l\nTCP/IP\n删掉 0 v\n",
    "tabs.txt": "云计算\t5\nmachine learning\t3\n安全第一，预防为主\nTCP/IP\t1\n",
    "bare.csv": "云计算\nmachine learning\n安全第一，预防为主\nTCP/IP\n",
    "header.CSV": 'id,Word,备注\n1,云计算,"a,b"\n,,\n2,machine learning,\n3,安全第一，预防为主,\n4,TCP/IP,\n',
    "title.csv": "行业词表;\n\n词语;词频\n云计算;1 200\nmachine learning;3,0\n安全第一，预防为主;\nTCP/IP;7\n",
    "declared.csv": "sep=;\n云计算;5\nmachine learning;3\n安全第一，预防为主;1\nTCP/IP;7\n",
    "own_header.tsv": "产品\t销量\n云计算\t5\nmachine learning\t3\n安全第一，预防为主\t1\nTCP/IP\t7\n",
}


@pytest.mark.parametrize("name", LISTS)
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gb18030"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_every_form_of_list_gives_the_same_words(tmp_path, name, encoding, newline):
    (tmp_path / name).write_text(LISTS[name], encoding=encoding, newline=newline)
    assert read_words(tmp_path / name) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        "云计算\niPhone 15\n",
        "云计算 5 n\niPhone 15\n华为\n",
        "iPad\niPhone 15\n",
        "华为\n小米 14\n",
        "华为\n显眼包 brand\n",
    ],
)
def test_an_ambiguous_line_is_never_guessed(tmp_path, text):
    path = tmp_path / "words.txt"
    path.write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=r"words.txt, line 2.*--words-format"):
        Segmenter(user_words=path)
    last = text.splitlines()[1]
    assert read_words(path, format="plain")[1] == last
    assert read_words(path, format="jieba")[1] == last.split()[0]


def test_the_commands_take_the_same_options(cli, tmp_path):
    for name, text in {"u": "iPhone 15", "f": "天真", "b": "乳液"}.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    options = [
        "--user-words",
        "u",
        "--forced-words",
        "f",
        "--blocked-words",
        "b",
        "--pattern",
        r"第\d+条",
    ]
    text = "今天真热，乳液第3条iPhone 15".encode()
    assert "line 1" in cli("cut", *options, stdin=text, status=1)
    assert (
        cli("cut", *options, "--words-format", "plain", "-d", "/", stdin=text)
        == "今/天真/热/，/乳/液/第3条/iPhone 15\n"
    )


@pytest.mark.parametrize(
    ("name", "text", "words"),
    [
        ("a.csv", "word,label\n显眼包,0\n石墨烯电池,1", "显眼包/石墨烯电池"),
        ("a.csv", "显眼包\n石墨烯电池\n关键词\n云计算", "显眼包/石墨烯电池/关键词/云计算"),
        ("a.csv", "甲,乙\n词语,词频\n显眼包,5", "显眼包"),
        ("a.csv", "显眼包\n名称\n云计算", "显眼包/名称/云计算"),
        ("a.csv", "显眼包,n\n名称,n\n云计算,n", "显眼包/名称/云计算"),
        ("a.csv", "词语,词频\n显眼包,0\n云计算,3?", "显眼包/云计算"),
        ("a.txt", "显眼包 \t 0\n云计算 \t 7", "显眼包/云计算"),
        ("a.txt", "显眼包 0\n云计算 7", "云计算"),
        ("a.txt", "显眼包 5 n\n云计算 3\tn", "显眼包/云计算"),
        ("a.txt", "显眼包 5 n\n云计算\t3\tn\n小米 14\t3\tn", "显眼包/云计算/小米 14"),
        ("a.txt", "显眼包 n\nm-team n", "显眼包/m-team"),
        ("a.txt", "显眼包 5\n万科A 20", "显眼包/万科A"),
        ("a.txt", "显眼包 nz 100\n希望 v 386 n 96\n博主 nnt 3", "显眼包/希望/博主"),
        ("a.txt", "'xian'yan'bao 显眼包\n'yun 云", "显眼包/云"),
        ("a.txt", "显眼包\txian yan bao\t100\n云\tyun\t1", "显眼包/云"),
        ("a.txt", "显眼包,100\n云计算,0", "显眼包/云计算"),
        ("a.txt", "显眼包 0.5\n云计算 0.0", "显眼包/云计算"),
        ("a.txt", "显眼包 5\n云计算 3?", "显眼包/云计算"),
        ("a.txt", "显眼包 5\n" * 20 + "云计算 3o", "显眼包/" * 20 + "云计算"),
        (
            "a.txt",
            "显眼包\n1,000\n华为 Mate\nrock 'n' roll",
            "显眼包/1,000/华为 Mate/rock 'n' roll",
        ),
    ],
)
def test_a_list_as_people_publish_them(tmp_path, name, text, words):
    (tmp_path / name).write_text(text, encoding="utf-8")
    assert "/".join(read_words(tmp_path / name)) == words


def test_a_mistyped_count_is_an_error_where_counts_matter(tmp_path, sentences):
    (tmp_path / "a.txt").write_text("显眼包\t0\n云计算\t3?", encoding="utf-8")
    with pytest.raises(InputError, match="count of '云计算'"):
        train(sentences, lexicon=tmp_path / "a.txt")
    (tmp_path / "a.txt").write_text("显眼包\t0\n云计算\t3", encoding="utf-8")
    assert "显眼包" in train(sentences, lexicon=tmp_path / "a.txt")


RIME = "# Rime dictionary\n# encoding: utf-8\n---\nname: mine\nsort: by_weight\n...\n\n# 注释\n"
TAGGED_LISTS = {
    "显眼包 brand\n": {"显眼包": "brand"},
    "显眼包 ORG\nOpenAI ORG\n": {"显眼包": "ORG", "OpenAI": "ORG"},
    "长岛冰茶/drink\n": {"长岛冰茶": "drink"},
    "iPhone 15\tnz\n": {"iPhone 15": "nz"},
}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        *TAGGED_LISTS.items(),
        ("花/n 开/v\n春天/T\nX1/nz\n", {"花": "n", "开": "v", "春天": "T", "X1": "nz"}),
        ("iPhone 15\tnz\n小米 14\tnz\n", {"iPhone 15": "nz", "小米 14": "nz"}),
        ("id\tname\t词语\n1\t张三\t显眼包\n", {"显眼包": None}),
        ("word\t词语\ncloud\t云计算\n", {"云计算": None}),
        (RIME + "显眼包\txian yan bao\t100\n云计算\n", {"显眼包": None, "云计算": None}),
    ],
)
def test_words_and_tags_as_other_tools_list_them(tmp_path, text, words):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    listed = Segmenter(user_words=tmp_path / "a.txt").settings["user_words"]
    assert (listed if isinstance(listed, dict) else dict.fromkeys(listed)) == words


@pytest.mark.parametrize(("text", "words"), TAGGED_LISTS.items())
def test_the_jieba_layer_reads_them_alike(text, words):
    tokenizer = Tokenizer()
    tokenizer.load_userdict(text.splitlines())
    word, tag = next(iter(words.items()))
    assert tokenizer.tag(word, True) == [(word, tag)]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("华为\n卡拉/OK\n", "line 2.*plain or lac"),
        ("小米 14\tnz\n", "line 1.*table or jieba"),
        ("词语\t关键词\n奶茶\t咖啡\n", "both '词语' and '关键词'"),
    ],
)
def test_a_list_with_two_readings_is_refused(tmp_path, text, fault):
    (tmp_path / "a.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=fault):
        read_words(tmp_path / "a.txt")


@pytest.mark.parametrize("encoding", ["gbk", "utf-8", "utf-16"])
def test_the_named_encoding_reaches_lists_that_are_not_in_unicode(cli, tmp_path, encoding):
    (tmp_path / "mine").write_text("润颜露", encoding=encoding)
    (tmp_path / "stop").write_text("学习", encoding=encoding)
    options = ["--stop-words", "stop", "--user-words", "mine", "--encoding", "gbk"]
    assert cli("cut", *options, stdin="学习润颜露".encode("gbk")) == "润颜露\n"
