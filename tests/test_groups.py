"""A researcher's tables, against plain loops."""

import random
from collections import Counter

import pytest

from segmenter import STOP_WORDS, Segmenter, count_words, entities, keywords, segment, tag
from segmenter.analysis import groups

REVIEWS = [
    "房间很干净，服务也好",
    "快递太慢，快递员态度差",
    "王小明在北京买了手机",
    "北京的房间太贵",
    "",
]
ROWS = [
    (shop, year, random.Random(f"{shop}{year}{n}").choice(REVIEWS))
    for n in range(40)
    for shop in "甲乙"
    for year in ("2023", "2024")
]


@pytest.fixture
def table(cli, tmp_path):
    (tmp_path / "a.csv").write_text(
        "\n".join(map(",".join, [("shop", "year", "text"), *ROWS])), "gbk"
    )

    def run(command, *options):
        printed = cli(command, "a.csv", "--column", "text", *options)
        return [line.split("\t") for line in printed.splitlines()]

    return run


def counted(rows):
    return {tuple(row[:-1]): int(row[-1]) for row in rows}


def counted_words(text):
    return [word for word in segment(text) if word not in STOP_WORDS and word != "，"]


def test_counts_by_columns(table):
    header, *rows = table("count", "--by", "shop", "--by", "year")
    assert header == ["shop", "year", "word", "count"]
    assert counted(rows) == Counter((*row[:2], w) for row in ROWS for w in counted_words(row[2]))


def test_top_and_length_apply_within_each_group(table):
    _, *rows = table("count", "--by", "shop", "--top", 2, "--min-length", 2)
    for shop in "甲乙":
        words = (w for own, _, text in ROWS if own == shop for w in counted_words(text) if w[1:])
        wanted = [times for _, times in Counter(words).most_common(2)]
        assert [int(row[2]) for row in rows if row[0] == shop] == wanted


def test_counts_by_file(cli, tmp_path):
    for name, text in [("a.txt", "手机，手机"), ("b.txt", "手机")]:
        (tmp_path / name).write_text(text, "utf-8")
    printed = cli("count", "a.txt", "b.txt", "--by", "file")
    assert printed == "file\tword\tcount\na.txt\t手机\t2\nb.txt\t手机\t1\n"


def test_many_batches_add_up(monkeypatch, bundled):
    monkeypatch.setattr(groups, "FEWEST_WAITING", 10)
    texts = [((shop,), text) for shop, _, text in ROWS] * 200
    found = groups.count_groups(texts, bundled, stop_words=STOP_WORDS)
    assert {
        (*group, found.words[word]): times
        for group, words, counts in found
        for word, times in zip(words, counts, strict=True)
    } == Counter((*group, word) for group, text in texts for word in counted_words(text))


def test_a_dictionary_gives_a_column_for_each_category(table, tmp_path):
    (tmp_path / "d.csv").write_text(
        "word,category\n很干净,good\n好,good\n差,bad\n贵,bad\n", "utf-8"
    )
    header, *rows = table("count", "--by", "shop", "--dictionary", "d.csv")
    assert header == ["shop", "good", "bad", "words"]
    cut = Segmenter(user_words=["很干净", "好", "差", "贵"])
    for shop, *numbers in rows:
        own = Counter(w for row in ROWS if row[0] == shop for w in cut(row[2]) if w != "，")
        assert own["很干净"]
        wanted = [own["很干净"] + own["好"], own["差"] + own["贵"], own.total()]
        assert list(map(int, numbers)) == wanted


def test_names_are_counted(table):
    header, *rows = table("entities", "--count", "--by", "year")
    assert header == ["year", "name", "label", "count"]
    assert counted(rows) == Counter((y, n.text, n.label) for _, y, t in ROWS for n in entities(t))


def test_append_keeps_the_column(cli, table):
    header, *rows = cli("cut", "a.csv", "--column", "text", "--append").splitlines()
    assert header.split(",")[:3] == ["shop", "year", "text"]
    assert rows == [",".join([*row, " ".join(segment(row[2]))]) for row in ROWS]


def test_spellings_count_together():
    assert count_words(["AI ai AI 质量 質量 質量"]) == {"AI": 3, "質量": 3}


def test_nouns_take_in_verbs_and_adjectives_used_as_nouns():
    text = "促进经济的发展，保障人民的安全，我们要发展经济"
    wanted = Counter(word for word, own in tag(text) if own[0] == "n" or own in ("vn", "an"))
    assert count_words([text], ["n"]) == wanted
    assert wanted["发展"] == wanted["安全"] == 1


def test_keywords_keep_names_whole():
    assert keywords("中国人民银行今天宣布降息，中国人民银行表示", 1)[0].word == "中国人民银行"
