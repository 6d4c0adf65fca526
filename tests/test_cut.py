import bz2
import csv
import gzip
import io
import json
import lzma
import os

import pytest
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, cut_files, segment
from segmenter.files import text as text_files
from segmenter.files.cells import plain_number

TEXT = "我們醫院的設備非常先進。\n\n  請將 Python 軟體更新後重新啟動\n"
WORDS = "我們 醫院 的 設備 非常 先進 。\n\n請 將 Python 軟體 更新 後 重新 啟動\n"
COMPRESSORS = {"": bytes, ".gz": gzip.compress, ".bz2": bz2.compress, ".XZ": lzma.compress}


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "gbk", "gb18030", "big5"]
)
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("suffix", COMPRESSORS)
def test_every_form_of_text_gives_the_same_words(cut, encoding, newline, suffix):
    for text in (TEXT, TEXT.rstrip()):
        data = text.replace("\n", newline).encode(encoding)
        assert cut(COMPRESSORS[suffix](data), f"in.txt{suffix}") == WORDS


@given(
    st.text("南京市长江 a1.\t\n\r\u2028\f\x85é👍\0", max_size=40), st.sampled_from([" ", "", "／"])
)
def test_each_line_gives_the_line_of_its_words(cut, text, delimiter):
    lines = [line.rstrip("\n") for line in io.StringIO(text, newline=None)]
    expected = [
        delimiter.join(word for word in segment(line) if not word.isspace()) + "\n"
        for line in lines
    ]
    assert cut(text, delimiter=delimiter, encoding="utf-8") == "".join(expected)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "gbk"])
@pytest.mark.parametrize("size", [1, 2, 3, 7])
def test_it_does_not_matter_where_reads_end(cut, monkeypatch, encoding, size):
    monkeypatch.setattr(text_files, "BLOCK_BYTES", size)
    assert cut(TEXT.replace("\n", "\r\n").encode(encoding), encoding=encoding) == WORDS


def test_any_number_of_jobs_gives_the_same_bytes(cut):
    text = "".join(f"{number} {TEXT}" for number in range(40_000))
    expected = "".join(f"{number} {WORDS}" for number in range(40_000)).splitlines()
    assert cut(text, jobs=1).splitlines() == cut(text, jobs=4).splitlines() == expected


def test_the_encoding_may_show_only_late(cut):
    assert cut(b"plain\n" * 200_000 + TEXT.encode("gbk")).endswith(WORDS)


@pytest.mark.parametrize(
    ("encoding", "bad"), [("utf-8", b"\xff"), ("gbk", b"\xff"), ("utf-8", b"\xe4\xb8")]
)
@pytest.mark.parametrize("repeats", [3, 30_000])
def test_a_bad_byte_is_an_error_with_its_line(cut, encoding, bad, repeats):
    data = (TEXT * repeats).encode(encoding) + bad
    with pytest.raises(
        InputError, match=f"in.txt, line {3 * repeats + 1}: the bytes {bad.hex(' ')}"
    ):
        cut(data, encoding=encoding if repeats == 3 and encoding == "gbk" else None)


@pytest.mark.parametrize(
    ("data", "options", "fault"),
    [
        (bytes(range(256)) * 9, {}, "not text"),
        (gzip.compress(TEXT.encode())[:-9], {"name": "in.gz"}, "Cannot read .*in.gz"),
        (b"plain", {"name": "in.xz"}, "Cannot read .*in.xz"),
        (b"plain", {"encoding": "hex"}, "not an encoding"),
        (b"ok\n" + b"a" * 20_000_001, {}, "line 2.*20,000,000"),
    ],
    ids=range(5),
)
def test_unreadable_input_is_refused(cut, data, options, fault):
    with pytest.raises(InputError, match=fault):
        cut(data, **options)


def test_standard_input_gives_utf8_under_any_locale(cli):
    environment = os.environ | {"LC_ALL": "C", "PYTHONIOENCODING": "latin-1", "PYTHONUTF8": "0"}
    assert cli("cut", stdin=TEXT.encode("big5"), env=environment) == WORDS
    assert cli("cut") == ""


def test_json_lines_output_has_offsets(cut):
    first, empty = map(json.loads, cut(' 美丽 "世界"\n\n', format="jsonl").splitlines())
    assert first["tokens"][0] == {"word": "美丽", "start": 1, "end": 3, "kind": "word"}
    assert [first["text"][t["start"] : t["end"]] for t in first["tokens"]] == [
        "美丽",
        '"',
        "世界",
        '"',
    ]
    assert empty == {"text": "", "tokens": []}


def test_conllu_output(cut):
    blanks = "\t_" * 7
    assert cut("\n美丽 世界\n", format="conllu") == (
        f"# sent_id = 2\n# text = 美丽 世界\n1\t美丽{blanks}\t_\n2\t世界{blanks}\tSpaceAfter=No\n\n"
    )


@pytest.mark.parametrize("separator", [",", ";", "\t"])
@pytest.mark.parametrize("name", ["in.csv", "in.TSV"])
def test_a_table_keeps_every_other_value(cut, separator, name):
    table = '报表\n\nid| Text |note\n007|美丽世界|"a|""b""\r\nc"\n||\n1e3|"今天\n天气|很好"|5" disk\n8\n'
    wanted = table.replace("美丽世界", "美丽 世界").replace(
        "天气|很好", "天气 很 好" if separator == "\t" else "天气 | 很 好"
    )
    assert cut(table.replace("|", separator), name, column="text") == wanted.replace("|", separator)


@given(st.lists(st.lists(st.text('你好 ,"\n=a', max_size=6), min_size=3, max_size=3), max_size=5))
def test_any_table_keeps_its_other_columns(cut, rows):
    table = io.StringIO()
    csv.writer(table).writerows([["a", "b", "c"], *rows])
    _, *written = csv.reader(
        io.StringIO(cut(table.getvalue(), "in.csv", column="b", encoding="utf-8"))
    )
    assert [row[::2] for row in written] == [row[::2] for row in rows]
    assert all(
        "".join(new[1].lstrip("'").split()) == "".join(old[1].split())
        for new, old in zip(written, rows, strict=True)
    )


@pytest.mark.parametrize("cell", [" =1+1", "\u3000@SUM(A1)", "-5", "+86"])
def test_cutting_makes_no_formula(cut, cell):
    assert cut(f"text\n{cell}\n", "in.csv", column="text").splitlines()[1].startswith("'")


def test_a_table_with_no_header(cli):
    assert (
        cli("cut", "--column", 2, "--no-header", stdin="1\t美丽世界\n".encode()) == "1\t美丽 世界\n"
    )


def test_json_lines_keep_every_other_value(cut):
    line = '{"n": 1.10,"big":1e400, "in": {"text": "美丽世界"}, "text" : "%s", "e": "\\u00e9"}\n\n{"text": null}\n'
    assert (
        cut(line % "\\u7f8e丽世界\\ud800", "in.jsonl", field="text") == line % "美丽 世界 \\ud800"
    )


@pytest.mark.parametrize(
    ("name", "data", "options", "fault"),
    [
        ("in.csv", "标题\nid,正文\n1,你好\n", {}, "--column: 'id', '正文'"),
        ("in.csv", "id;正文\n1;你好\n", {"column": "text"}, "no column 'text'.*'id', '正文'"),
        ("in.csv", "a,a\n1,2\n", {"column": "a"}, "2 columns named"),
        ("in.csv", "id,a\n1,你好,世界\n", {"column": "a"}, "line 2.*3 cells"),
        ("in.csv", 'id,a\n1,"你好\n2,世界\n', {"column": "a"}, "line 2.*quoted"),
        ("in.jsonl", '{"id": 1, "正文": "你好"}\n', {}, "--field: 'id', '正文'"),
        ("in.jsonl", '{"a": "你好"}\n{"b": 1}\n', {"field": "a"}, "line 2.*no field 'a'"),
        ("in.jsonl", '{"a": 7}\n', {"field": "a"}, "not a string"),
        ("in.jsonl", '{"a": "你好"\n', {"field": "a"}, "line 1.*not JSON"),
    ],
)
def test_a_doubtful_record_is_an_error(cut, name, data, options, fault):
    with pytest.raises(InputError, match=fault):
        cut(data, name, **options)


def test_a_folder_is_mirrored_and_a_bad_file_stops_nothing(cli, tmp_path):
    (tmp_path / "in/deep").mkdir(parents=True)
    (tmp_path / "in/a.txt").write_bytes("好\n".encode() * 9 + b"\xff")
    (tmp_path / "in/b.txt").write_bytes(TEXT.encode("big5"))
    (tmp_path / "in/deep/c.txt.gz").write_bytes(gzip.compress(TEXT.encode()))
    errors = cli("cut", "in", "missing.txt", "-o", "in/out", status=1)
    assert "a.txt, line 10" in errors
    assert "missing.txt" in errors
    out = tmp_path / "in/out"
    assert sorted(path.name for path in out.rglob("*")) == ["b.txt", "c.txt.gz", "deep"]
    assert (
        (out / "b.txt").read_bytes()
        == gzip.decompress((out / "deep/c.txt.gz").read_bytes())
        == WORDS.encode()
    )


def test_two_inputs_never_share_an_output(cli, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "x.txt").write_text("x")
    assert "would both be written" in cli("cut", "a/x.txt", "b/x.txt", "-o", "out", status=1)


@pytest.mark.parametrize("jobs", [1, 3])
def test_batches_of_rows_stay_in_step(cut, jobs):
    cells = {
        "我们散步": "我们 散步",
        '"去公园\r"': '"去 公园\n"',
        '"\n去公园\r\n\r\n散步"': '"\n去 公园\n\n散步"',
        "": "",
    }
    rows = list(enumerate([*cells] * 1500))
    table = "n,text\n" + "".join(f"{n},{cell}\n" for n, cell in rows)
    wanted = "n,text\n" + "".join(f"{n},{cells[cell]}\n" for n, cell in rows)
    assert cut(table.encode(), "a.csv", column="text", jobs=jobs) == wanted


def test_a_fields_text_may_stand_elsewhere_in_the_record(cut):
    line = '{"去公园": "去公园", "a": %s, "b": ["去公园"]}\n'
    for written in ('"去公园"', '"\\u53bb公园"'):
        assert cut((line % written).encode(), "a.jsonl", field="a") == line % '"去 公园"'


@pytest.mark.parametrize("column", ["2", "spam"])
def test_a_value_is_not_taken_for_a_columns_name(cut, column):
    with pytest.raises(InputError, match="has no column"):
        cut("label,text,hour\nspam,你好,2\nspam,再见,x\n", "a.csv", column=column)


def test_a_word_list_is_never_overwritten(cli, tmp_path):
    for folder in ("in", "out"):
        (tmp_path / folder).mkdir()
        (tmp_path / folder / "a.txt").write_text("你好\n", encoding="utf-8")
    assert "also an input" in cli("cut", "in", "-o", "out", "--user-words", "out/a.txt", status=1)


@pytest.mark.parametrize(("cell", "number"), [("0,125", 0.125), ("10,125", 10125), ("1,5", 1.5)])
def test_commas_in_numbers(cell, number):
    assert float(plain_number(cell)) == number


@pytest.mark.parametrize(
    ("name", "table", "column"),
    [
        ("a.tsv", "id\t内容\n1\t{}\n2\t标题,内容,作者\n", "内容"),
        ("a.tsv", "内容\n{}\n标题,内容,作者\n", "内容"),
        ("a.txt", "id|内容\n1|{}\n2|标题,内容,作者\n", "内容"),
        ("a.csv", "内容,\nid,内容\n1,{}\n", "内容"),
        ("a.csv", "导出时间,2031-04-09\nid,内容\n1,{}\n", "内容"),
        ("a.csv", ",内容\n0,{}\n1,内容\n", "内容"),
        ("a.txt", "甲,乙\t{}\n丙,丁\t好\n", 2),
        ("a.csv", "1,5;{}\n2,5;好\n", 2),
    ],
)
def test_the_header_and_the_separator_fit_the_whole_table(cut, name, table, column):
    wanted = table.format("今天 下雨").replace("标题,内容,作者", "标题 , 内容 , 作者")
    assert cut(table.format("今天下雨"), name, column=column) == wanted


@pytest.mark.parametrize("last", ['再"见', "再见", '"再见'])
@pytest.mark.parametrize("row", ["{n}\t{text}\n", "{text}\t{n}\n", "{n}\t{text}\t{n}\n"])
def test_a_quote_swallows_no_row_of_a_tsv_without_quoting(cut, row, last):
    def table(texts):
        return "".join(
            row.format(n=n or "id", text=text) for n, text in enumerate(["text", *texts])
        )

    texts = ['"今天下雨', "明天下雨", last]
    assert cut(table(texts), "a.tsv", column="text") == table(" ".join(segment(t)) for t in texts)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk", "big5"])
def test_only_a_csv_file_that_excel_could_read_gets_a_byte_order_mark(cli, tmp_path, encoding):
    for name in ("a.csv", "a.tsv", "a.txt"):
        (tmp_path / name).write_bytes("text\n今天天氣很好，我們去公園散步\n".encode(encoding))
    cli("cut", "a.csv", "--column", "text", "-o", "cut.csv")
    cli("keywords", "a.csv", "--column", "text", "-o", "keywords.csv")
    cli("cut", "a.tsv", "--column", "text", "-o", "cut.tsv")
    cli("cut", "a.txt", "-o", "cut.txt")
    marked = {p.name for p in tmp_path.glob("[ck]*") if p.read_bytes().startswith(b"\xef\xbb\xbf")}
    assert marked == (set() if encoding == "utf-8" else {"cut.csv", "keywords.csv"})
    assert cli("cut", "a.csv", "--column", "text").startswith("text")


@pytest.mark.parametrize("option", ["--column", "--field"])
@pytest.mark.parametrize("data", ['{"text": "今天下雨"}\n', "id,text\n1,今天下雨\n"])
def test_every_command_tells_a_table_from_json_alike(cli, option, data):
    assert cli("cut", option, "text", stdin=data.encode()) == data.replace("今天", "今天 ")
    assert "下雨" in cli("keywords", option, "text", stdin=data.encode())


def test_the_formula_guard_spares_a_lone_sign_and_can_be_turned_off(cut, cli):
    assert cut("text\n +\n- \n=1\n", "a.csv", column="text") == "text\n+\n-\n'= 1\n"
    assert cli("cut", "--column", "a", "--no-formula-guard", stdin=b"a\n=1\n") == "a\n= 1\n"


@pytest.mark.parametrize("jobs", [1, 2])
def test_many_small_files_keep_their_own_words(tmp_path, jobs):
    (tmp_path / "in").mkdir()
    texts = {f"{n}.txt": f"{n} {TEXT}" * (3000 if n == 7 else n % 3) for n in range(250)}
    for name, text in texts.items():
        (tmp_path / "in" / name).write_text(text, encoding="utf-8")
    (tmp_path / "in" / "150.bad").write_bytes(b"\xff")
    with pytest.raises(InputError, match=r"150\.bad"):
        cut_files(tmp_path / "in", tmp_path / "out", jobs=jobs)
    written = {path.name: path.read_bytes().decode() for path in (tmp_path / "out").iterdir()}
    assert written == {name: text.replace(TEXT, WORDS) for name, text in texts.items()}
