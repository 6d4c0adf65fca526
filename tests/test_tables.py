"""Tables as other programs write them, cut into every form, and read back by another reader."""

import csv
import json

import pytest
from conftest import need
from hypothesis import given, settings
from hypothesis import strategies as st

from segmenter import InputError, cut_files, segment

HEADER = ["id", "text", "note"]
CELLS = st.sampled_from(["", "007", "今天下雨"]) | st.text('今天下雨 a,;|"\n\t', max_size=8)
ROWS = st.lists(st.tuples(st.text("ab", min_size=1, max_size=2), CELLS, CELLS), max_size=6)


def words(text):
    return "\n".join(" ".join(" ".join(segment(line)).split()) for line in text.split("\n"))


def write_with_csv(path, rows, separator):
    with open(path, "w", encoding="utf-8", newline="") as stream:
        csv.writer(stream, delimiter=separator).writerows([HEADER, *rows])


def write_with_pandas(path, rows, separator):
    import pandas as pd

    pd.DataFrame(rows, columns=HEADER).to_csv(
        path, sep=separator, index=False, encoding="utf-8-sig"
    )


def write_with_xlsxwriter(path, rows, _):
    import xlsxwriter

    with xlsxwriter.Workbook(path) as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([HEADER, *rows]):
            sheet.write_row(number, 0, row)


def read_back(path, separator):
    if path.suffix == ".xlsx":
        import openpyxl

        return [[cell or "" for cell in row] for row in openpyxl.load_workbook(path).active.values]
    with open(path, encoding="utf-8-sig", newline="") as stream:
        if path.suffix == ".jsonl":
            return [HEADER, *([json.loads(line)[key] for key in HEADER] for line in stream)]
        return list(csv.reader(stream, delimiter=separator, strict=True))


@pytest.mark.parametrize(
    ("write", "name", "separator"),
    [
        *(
            (write, "a.csv", mark)
            for write in (write_with_csv, write_with_pandas)
            for mark in ",;|\t"
        ),
        (write_with_csv, "a.tsv", "\t"),
        (write_with_pandas, "a.tsv", "\t"),
        (write_with_xlsxwriter, "a.xlsx", None),
    ],
)
@settings(max_examples=20)
@given(rows=ROWS)
def test_only_the_chosen_column_differs(tmp_path_factory, write, name, separator, rows):
    need("pandas", "openpyxl", "python_calamine", "xlsxwriter")
    source = tmp_path_factory.mktemp("table") / name
    write(source, rows, separator)
    for suffix, usual in {".csv": ",", ".tsv": "\t", ".xlsx": None, ".jsonl": None}.items():
        cut_files(source, output := source.with_name("b" + suffix), column="text")
        found = read_back(output, separator if suffix == source.suffix else usual)
        padded = [row + [""] * (3 - len(row)) for row in found]
        assert padded == [HEADER, *([key, words(text), note] for key, text, note in rows)]


@pytest.mark.parametrize("header", [HEADER, None])
def test_line_breaks_in_a_tsv_add_no_rows(cut, header):
    rows = (f'{n}\t"今天\n下雨"\t5\n' if n % 5 < 2 else f"{n}\t好\t5\n" for n in range(2000))
    table = "\t".join(header) + "\n" if header else ""
    found = cut(table + "".join(rows), "a.tsv", "b.jsonl", column="text" if header else 2)
    texts = [[*json.loads(line).values()][1] for line in found.splitlines()]
    assert texts == ["今天\n下雨", "今天\n下雨", "好", "好", "好"] * 400


@pytest.mark.parametrize("gap", [0, 100_000])
def test_a_tsv_with_two_readings_is_refused(cut, gap):
    table = "id\ttext\n" + "0\tplain\n" * gap + '1\t"今天下雨\n2\t再见"\n'
    with pytest.raises(InputError, match=f"line {gap + 2}:.*--no-quoting or --quoting"):
        cut(table, "a.tsv", column="text")
    assert cut(table, "a.tsv", column="text", quoting=False).endswith('1\t" 今天 下雨\n2\t再见 "\n')
    assert cut(table, "a.tsv", column="text", quoting=True).endswith('1\t"今天 下雨\n2 再见"\n')


def test_a_later_row_settles_the_quotes_of_an_earlier_one(cut):
    lines = cut('a\tb\n"甲"\t好\n"乙"丙\t好\n', "a.tsv", "b.jsonl", column="b").splitlines()
    assert [json.loads(line)["a"] for line in lines] == ['"甲"', '"乙"丙']


def test_every_command_can_be_told_about_quotes(cli):
    table = 'id,text\n1,"奶茶\n2,奶茶\n'.encode()
    assert "--no-quoting" in cli("count", "--column", "text", stdin=table, status=1)
    assert cli("count", "--column", "text", "--no-quoting", stdin=table).endswith("奶茶\t2\n")


def test_plain_text_becomes_a_table_of_one_column(cut):
    assert cut("=1+1\n\n今天,下雨\n", output="p.csv") == '\'= 1 + 1\n""\n"今天 , 下雨"\n'
    assert cut("今天下雨\n", output="p.jsonl") == '{"text": "今天 下雨"}\n'


def test_json_keys_are_distinct(cut):
    found = cut("报表\n,a,a,text\n1,2,3,今天下雨\n\n4\n", "a.csv", "b.jsonl", column="text")
    assert list(map(json.loads, found.splitlines())) == [
        {"1": "1", "a": "2", "a_2": "3", "text": "今天 下雨"},
        {"1": "4", "a": "", "a_2": "", "text": ""},
    ]


@pytest.mark.parametrize("options", [{"keep_punctuation": False}, {"delimiter": ""}])
def test_a_bare_quote_hides_no_formula(cut, options):
    assert cut('text\n"=1+1"是公式\n', "a.tsv", column="text", **options).startswith("text\n'")


def test_json_lines_never_go_into_a_file_named_as_a_table(cut):
    with pytest.raises(InputError, match="stays so"):
        cut('{"a": "好"}', "a.jsonl", "b.csv", field="a")


def test_a_long_cell_leaves_the_csv_module_as_it_was(cut):
    limit = csv.field_size_limit()
    assert cut(f'a\n"{"x" * 200_000}"\n', "a.csv", column="a") == f'a\n"{"x" * 200_000}"\n'
    assert csv.field_size_limit() == limit
