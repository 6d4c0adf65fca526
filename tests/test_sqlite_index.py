"""An index outlives the words that made it."""

import lzma

import pytest
from conftest import SAVED, need

need("apsw")
import apsw

from segmenter import Segmenter, SegmenterError
from segmenter.integrations.sqlite import match, rebuild, register

TEXTS = ["今天买了润颜乳液", "南京市长江大桥", "润颜乳液很好用"]
MINE = Segmenter(user_words=["润颜乳液", "江大桥"])
WRITES = [
    "DELETE FROM notes WHERE rowid = 1",
    "UPDATE notes SET text = '别的' WHERE rowid = 1",
    "INSERT INTO notes (text) VALUES ('润颜乳液')",
]


def connect(path, segmenter=None):
    connection = apsw.Connection(str(path))
    register(connection, segmenter)
    return connection


def fill(connection, name="notes", options=""):
    connection.execute(
        f"CREATE VIRTUAL TABLE {name} USING fts5(text, tokenize='segmenter'{options})"
    )
    connection.executemany(f"INSERT INTO {name} (rowid, text) VALUES (?, ?)", enumerate(TEXTS, 1))
    return connection


def found(connection, query, name="notes"):
    rows = connection.execute(f"SELECT rowid FROM {name}(?) ORDER BY rowid", [query])
    return [number for (number,) in rows]


def check(connection):
    connection.execute("INSERT INTO notes (notes) VALUES ('integrity-check')")


@pytest.fixture(params=["other words", "another model", "an earlier release"])
def changed(request, tmp_path, small_model):
    if request.param == "an earlier release":
        data = lzma.decompress((SAVED / "first.sqlite.xz").read_bytes())
        (tmp_path / "a.db").write_bytes(data)
    else:
        first = Segmenter(None if request.param == "other words" else small_model)
        fill(connect(tmp_path / "a.db", first)).close()
    return connect(tmp_path / "a.db", MINE)


@pytest.mark.parametrize("write", WRITES)
def test_a_write_waits_for_a_rebuild_and_searches_do_not(changed, write):
    with pytest.raises(SegmenterError, match=r"'notes'.*rebuild\(connection"):
        changed.execute(write)
    assert found(changed, match("润颜乳液", MINE)) == [1, 3]
    assert [text for (text,) in changed.execute("SELECT text FROM notes")] == TEXTS
    rebuild(changed)
    assert found(changed, '"=润颜乳液"') == [1, 3]
    changed.execute(write)
    check(changed)


def test_the_same_words_in_another_order_may_write(tmp_path):
    fill(connect(tmp_path / "a.db", MINE)).close()
    connection = connect(tmp_path / "a.db", Segmenter(user_words=["江大桥", "润颜乳液"]))
    connection.row_trace = lambda _, row: {"row": row}
    connection.execute(WRITES[0])
    check(connection)


@pytest.mark.parametrize("begin", ["", "BEGIN"])
def test_a_second_register_takes_effect(begin):
    connection = connect(":memory:")
    connection.execute(begin)
    fill(connection)
    register(connection, MINE)
    with pytest.raises(SegmenterError, match="rebuild"), connection:
        connection.execute(WRITES[0])
    connection.execute("INSERT INTO notes (notes) VALUES ('rebuild')")
    assert found(connection, '"=润颜乳液"') == [1, 3]
    connection.execute(WRITES[0])
    check(connection)


def test_another_connections_rebuild_is_noticed(tmp_path):
    first = fill(connect(tmp_path / "a.db"))
    rebuild(apsw.Connection(str(tmp_path / "a.db")), MINE)
    with pytest.raises(SegmenterError, match="rebuild"):
        first.execute(WRITES[0])


def test_every_table_of_the_tokenizer_is_rebuilt_and_no_other():
    connection = connect(":memory:")
    connection.execute("ATTACH ':memory:' AS other; CREATE VIRTUAL TABLE segmenter USING fts5(a)")
    fill(fill(connection), 'other."我的 表"')
    rebuild(connection, MINE)
    assert found(connection, '"=润颜乳液"', 'other."我的 表"') == [1, 3]
    assert len(connection.execute("SELECT * FROM segmenter_stamps").fetchall()) == 1


def test_a_table_without_its_text_cannot_be_rebuilt():
    connection = fill(connect(":memory:"), options=", content=''")
    with pytest.raises(SegmenterError, match="delete-all"):
        rebuild(connection, MINE)
    assert found(connection, match("大桥")) == [2]


@pytest.mark.parametrize("detail", ["column", "'none'"])
def test_a_table_without_positions_is_refused(detail):
    connection = connect(":memory:")
    with pytest.raises(SegmenterError, match=r"detail=.*`match`"):
        fill(connection, options=f", detail = {detail}")
    assert found(fill(connection), match("大桥")) == [2]


@pytest.mark.parametrize(
    ("query", "prefix", "wanted"),
    [
        ("C++", False, ["学习C++"]),
        ("C#", False, ["学习C#"]),
        ("3.12", False, ["版本3.12"]),
        ("1.2.3", False, ["升级1.2.3"]),
        ("Kube", False, []),
        ("Kube", True, ["部署Kubernetes"]),
        ("海口", False, ["去海\n口", "到海 口"]),
    ],
)
def test_technical_text_is_told_apart(query, prefix, wanted):
    database = apsw.Connection(":memory:")
    register(database)
    database.execute("CREATE VIRTUAL TABLE notes USING fts5(text, tokenize='segmenter')")
    texts = ["学习C++", "学习C#", "版本3.12", "第12章第3节", "升级1.2.3", "升级3.2.1"]
    texts += ["部署Kubernetes", "上海。口岸", "去海\n口", "到海 口"]
    database.executemany("INSERT INTO notes VALUES (?)", zip(texts))
    found = database.execute("SELECT text FROM notes(?)", (match(query, prefix=prefix),))
    assert [text for (text,) in found] == wanted
