import datetime
import json
from collections import Counter

import pytest
from conftest import ROOT, need
from hypothesis import given
from hypothesis import strategies as st

from segmenter import (
    STOP_WORDS,
    InputError,
    Segmenter,
    count_words,
    cut_files,
    read_words,
    tokenize,
)

REVIEWS = "id,text\n007,奶茶不好喝，奶茶太甜\n\n2,=没有奶茶\n"
DAY = datetime.datetime(2031, 4, 9)


@given(st.lists(st.text("奶茶不好喝的，a1 \n👍", max_size=15), max_size=5))
def test_counts_are_those_of_the_words(texts):
    lines = [line for text in texts for line in text.split("\n")]
    tokens = [token for line in lines for token in tokenize(line, keep_whitespace=False)]
    assert count_words(texts, stop_words=(), keep_punctuation=True) == Counter(
        t.word for t in tokens
    )


def test_counts_leave_out_stop_words_but_not_negations(tmp_path):
    (tmp_path / "a.txt").write_text("我們的奶茶不甜，沒有奶茶～The\n", encoding="gbk")
    counts = count_words([tmp_path, None, float("nan")])
    assert list(counts.items()) == [("奶茶", 2), ("不", 1), ("沒有", 1), ("甜", 1)]
    assert {"不", "没", "没有", "无", "别", "未", "not"}.isdisjoint(STOP_WORDS)
    assert count_words("他在北京买了便宜的奶茶", tags=("n",)) == {"北京": 1, "奶茶": 1}


def test_many_distinct_words_on_several_threads():
    lines = [f"word{number % 30_000} 奶茶" for number in range(90_000)]
    counts = count_words(lines, workers=3)
    assert counts == {"奶茶": 90_000} | {f"word{number}": 3 for number in range(30_000)}
    assert list(counts) == list(count_words(lines, workers=1))
    assert count_words("润颜露", segmenter=Segmenter(user_words=["润颜露"])) == {"润颜露": 1}


def test_the_commands_count_and_drop(cli):
    assert (
        cli("count", "--column", "text", "-k", 2, stdin=REVIEWS.encode())
        == "word\tcount\n奶茶\t3\n不\t1\n"
    )
    options = ["--drop-punctuation", "--stop-words", "bundled"]
    assert cli("cut", *options, stdin="我的奶茶，不甜。".encode()) == "奶茶 不 甜\n"


def test_an_answer_can_be_added_as_a_column(cli, tmp_path):
    options = ["--column", "text", "--each", "--append", "-k", 1]
    table = 'title\nid;text;keywords\n"007";奶茶太甜\n;;\n'
    wanted = 'title\nid;text;keywords;keywords_2\n"007";奶茶太甜;;奶茶\n;;;\n'
    assert cli("keywords", *options, stdin=table.encode()) == wanted
    line = cli("keywords", *options, stdin='{"n": 1.10, "text": "奶茶太甜"}\n'.encode())
    assert line.startswith('{"n": 1.10,')
    assert json.loads(line)["keywords"] == "奶茶"


def test_a_prediction_can_be_added_as_a_column(cli):
    need("sklearn")
    mail = ROOT / "data" / "sample_mail.csv"
    cli("classify", "train", mail, "-o", "a")
    header, *rows = cli("classify", "predict", "a", mail, "--append").splitlines()
    assert header == "label,text,hour,prediction,probability"
    assert [row.rsplit(",", 2)[0] for row in rows] == mail.read_text("utf-8").splitlines()[1:]
    assert all(row.split(",")[0] == row.split(",")[-2] for row in rows)


@pytest.fixture
def excel():
    need("openpyxl", "xlsxwriter")
    import openpyxl

    return openpyxl


def save(path, **sheets):
    import xlsxwriter

    with xlsxwriter.Workbook(path, {"default_date_format": "yyyy-mm-dd"}) as book:
        for title, rows in sheets.items():
            sheet = book.add_worksheet(title)
            for number, row in enumerate(rows):
                for column, value in enumerate(row):
                    if isinstance(value, tuple):
                        sheet.write_formula(number, column, value[0], None, value[1])
                    else:
                        (sheet.write_string if isinstance(value, str) else sheet.write)(
                            number, column, value
                        )
    return path


def cells(excel, path):
    rows = list(excel.load_workbook(path).active.iter_rows())
    assert "f" not in {cell.data_type for row in rows for cell in row}
    return [[cell.value for cell in row] for row in rows]


def test_a_workbook_keeps_its_values_and_their_types(excel, tmp_path):
    rows = [
        ["报表"],
        [],
        ["id", "Text", "when", "n"],
        ["007", "今天下雨", DAY, 1.5],
        ["=A1", "=1+1", True, ("=1+2", 3)],
        [8, 12345],
    ]
    save(tmp_path / "a.XLSX", notes=[["说明"]], data=rows)
    cut_files(tmp_path / "a.XLSX", tmp_path / "b.xlsx", column="text")
    assert cells(excel, tmp_path / "b.xlsx")[2:] == [
        rows[2],
        ["007", "今天 下雨", DAY, 1.5],
        ["=A1", "= 1 + 1", True, 3],
        [8, 12345, None, None],
    ]
    cut_files(tmp_path / "a.XLSX", tmp_path / "b.csv", column="text")
    lines = (tmp_path / "b.csv").read_text(encoding="utf-8").splitlines()
    assert lines[0] == "\ufeff报表"
    assert lines[3:] == ["007,今天 下雨,2031-04-09,1.5", "'=A1,'= 1 + 1,TRUE,3", "8,12345"]


def test_every_command_that_writes_a_table_can_write_a_workbook(excel, cli, tmp_path):
    (tmp_path / "a.csv").write_text(REVIEWS, encoding="utf-8")
    (tmp_path / "a.txt").write_text("=今天下雨\n", encoding="utf-8")
    cli("cut", "a.csv", "--column", "text", "-o", "cut.xlsx")
    assert cells(excel, tmp_path / "cut.xlsx")[1::2] == [
        ["007", "奶茶 不 好喝 ， 奶茶 太 甜"],
        [2, "= 没有 奶茶"],
    ]
    cli("count", "cut.xlsx", "--column", "text", "-k", 1, "-o", "count.xlsx")
    assert cells(excel, tmp_path / "count.xlsx") == [["word", "count"], ["奶茶", 3]]
    assert read_words(tmp_path / "count.xlsx") == ["奶茶"]
    cli("cut", "a.txt", "-o", "text.xlsx")
    assert cells(excel, tmp_path / "text.xlsx") == [["= 今天 下雨"]]
    cli("keywords", "cut.xlsx", "--column", "text", "--each", "--append", "-k", 1, "-o", "k.xlsx")
    assert [row[2] for row in cells(excel, tmp_path / "k.xlsx")] == [
        "keywords",
        "奶茶",
        None,
        "奶茶",
    ]
    assert "Cannot write a .xls" in cli("cut", "a.txt", "-o", "a.xls", status=1)


def test_a_doubtful_sheet_is_never_guessed(excel, cli, tmp_path):
    save(tmp_path / "a.xlsx", 一月=[["text"], ["奶茶"]], 二月=[["text"], ["咖啡"]])
    assert "--sheet: '一月', '二月'" in cli("count", "a.xlsx", "--column", "text", status=1)
    for sheet in ("二月", "2"):
        assert (
            cli("count", "a.xlsx", "--column", "text", "--sheet", sheet) == "word\tcount\n咖啡\t1\n"
        )
    assert "no sheet '三月'" in cli("count", "a.xlsx", "--sheet", "三月", status=1)


def test_what_would_lose_data_is_refused(excel, tmp_path):
    book = excel.Workbook()
    for row in (["text", "n"], ["好", "=1+1"]):
        book.active.append(row)
    book.save(tmp_path / "formula.xlsx")
    (tmp_path / "fake.xlsx").write_text("text\n好\n", encoding="utf-8")
    (tmp_path / "long.csv").write_text("text\n" + "好" * 40_000, encoding="utf-8")
    for name, fault in {
        "formula.xlsx": "no saved value",
        "fake.xlsx": "not an .xlsx",
        "long.csv": "32,767",
    }.items():
        with pytest.raises(InputError, match=fault):
            cut_files(tmp_path / name, tmp_path / "out.xlsx", column="text")
    assert not (tmp_path / "out.xlsx").exists()
