import datetime
import gzip
import json
import re
import zipfile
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
SHEET = "xl/worksheets/sheet1.xml"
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


def test_a_lone_text_is_counted_by_its_words():
    assert Segmenter().count_words("奶茶很甜") == {"奶茶": 1, "很": 1, "甜": 1}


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
    need("openpyxl", "python_calamine", "xlsxwriter")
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


# A value, its number format, and its text.
FORMATTED = [
    *((45000, style, "2023-03-15") for style in (14, 27, 31, 36, 50, 57, 58, 'yyyy"年"m"月"')),
    (45000.5, 22, "2023-03-15 12:00:00"),
    (0.5, 32, "12:00:00"),
    (1.5, "h:mm", "36:00:00"),
    (1.5, "[h]:mm", "36:00:00"),
    (20240101, 14, "20240101"),
    (-1, 14, "-1"),
    (1.234567890123457e18, 0, "1.234567890123457E+18"),
    (-0.00005, 0, "-0.00005"),
    (7, "000", "007"),
    (0.25, 9, "0.25"),
    ("a_x000D_b", 0, "a_x000D_b"),
    ("max005F_1", 49, "max005F_1"),
]


def save_formatted(path, **options):
    import xlsxwriter

    with xlsxwriter.Workbook(path, options) as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ["text", "value"])
        for row, (value, style, _) in enumerate(FORMATTED, 1):
            sheet.write_url(row, 0, f"https://example.org/?q={row}#a", string="今天下雨")
            sheet.write(row, 1, value, book.add_format({"num_format": style}))
    return path


def make_strict(path):
    with zipfile.ZipFile(path) as archive:
        parts = {name: archive.read(name).decode() for name in archive.namelist()}
    with zipfile.ZipFile(path, "w") as archive:
        for name, xml in parts.items():
            for part in ("spreadsheetml", "officeDocument"):
                xml = xml.replace(
                    f"schemas.openxmlformats.org/{part}/2006", f"purl.oclc.org/ooxml/{part}"
                )
            archive.writestr(name, xml)


@pytest.mark.filterwarnings("ignore:Cell .* is marked as a date")
@pytest.mark.parametrize("is_strict", [False, True])
def test_every_value_keeps_its_meaning_its_format_and_its_link(excel, tmp_path, is_strict):
    def content(path):
        (sheet,) = book = excel.load_workbook(path)
        styles = [book._cell_styles[cell.style_id].numFmtId for cell in sheet["B"]]  # noqa: SLF001
        with zipfile.ZipFile(path) as archive:
            numbers = re.findall(r'"B\d+"(?: s="\d+")?><v>([^<]*)', archive.read(SHEET).decode())
        links = [(cell.hyperlink.target, cell.hyperlink.location) for cell in sheet["A"][1:]]
        return styles, [cell.number_format for cell in sheet["B"]], numbers, links

    wanted = content(source := save_formatted(tmp_path / "a.xlsx"))
    if is_strict:
        make_strict(source)
    cut_files(source, tmp_path / "b.xlsx.gz", column="text")
    (tmp_path / "b.xlsx").write_bytes(gzip.decompress((tmp_path / "b.xlsx.gz").read_bytes()))
    assert content(tmp_path / "b.xlsx") == wanted
    for name in ("a.xlsx", "b.xlsx"):
        cut_files(tmp_path / name, tmp_path / "c.csv", column="text")
        lines = (tmp_path / "c.csv").read_text(encoding="utf-8").splitlines()
        assert lines[1:] == [f"今天 下雨,{text}" for _, _, text in FORMATTED]


@pytest.mark.filterwarnings("ignore:Cell .* is marked as a date")
def test_dates_that_count_from_1904_keep_their_day(excel, tmp_path):
    cut_files(
        save_formatted(tmp_path / "a.xlsx", date_1904=True), tmp_path / "b.xlsx", column="text"
    )
    assert cells(excel, tmp_path / "b.xlsx")[1][1] == datetime.datetime(2027, 3, 16)


def test_numbers_stay_numbers_in_json(excel, tmp_path):
    save(tmp_path / "a.xlsx", data=[["text", "n", "when", "ok"], ["今天下雨", 3, DAY, True]])
    cut_files(tmp_path / "a.xlsx", tmp_path / "b.jsonl", column="text")
    line = '{"text": "今天 下雨", "n": 3, "when": "2031-04-09", "ok": true}\n'
    assert (tmp_path / "b.jsonl").read_text(encoding="utf-8") == line


def test_an_opendocument_sheet_in_a_folder_becomes_a_workbook(excel, tmp_path):
    row = '<table:table-row><table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell><table:table-cell office:value-type="date" office:date-value="2031-04-09"/></table:table-row>'
    sheet = (
        f'<table:table table:name="a">{row.format("text")}{row.format("今天下雨")}</table:table>'
    )
    (tmp_path / "in").mkdir()
    with zipfile.ZipFile(tmp_path / "in" / "a.ods", "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{sheet}</office:spreadsheet>")
    cut_files(tmp_path / "in", tmp_path / "out", column="text")
    assert cells(excel, tmp_path / "out" / "a.xlsx")[1] == ["今天 下雨", DAY]
