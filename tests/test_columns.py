import numpy as np
import pytest
from conftest import need
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, Segmenter, segment, segment_column

need("pyarrow", "pandas", "polars")
import pandas as pd
import polars as pl
import pyarrow as pa

from segmenter.parallel import columns

TEXTS = ["南京市长江大桥 a", None, "", "é👍𠮷\0好"]
WORDS = [None if text is None else segment(text) for text in TEXTS]


@given(st.lists(st.none() | st.text(), max_size=12), st.integers(0, 3))
def test_each_row_has_the_words_of_its_text(texts, skipped):
    column = pa.array(texts, pa.string())[skipped:]
    words = [text if text is None else segment(text) for text in texts[skipped:]]
    joined = [row if row is None else "／".join(w for w in row if not w.isspace()) for row in words]
    for found, wanted in [(segment_column(column), words), (segment_column(column, "／"), joined)]:
        found.validate(full=True)
        assert isinstance(found, pa.Array)
        assert found.to_pylist() == wanted


@pytest.mark.parametrize("kind", [pa.string(), pa.large_string(), pa.string_view()])
@pytest.mark.parametrize("workers", [1, 3])
def test_many_chunks_keep_their_order(kind, workers):
    column = pa.chunked_array([TEXTS * 20_000, [], TEXTS], kind)
    assert segment_column(column, workers=workers).to_pylist() == WORDS * 20_001


@pytest.mark.parametrize("dtype", [object, "string", "category", pd.ArrowDtype(pa.string())])
def test_pandas_keeps_its_index_name_and_nulls(dtype):
    column = pd.Series([*TEXTS, np.nan], list("vwxyz"), name="评论").astype(dtype)
    words = segment_column(column)
    assert (words.name, list(words.index)) == ("评论", list("vwxyz"))
    assert words.isna().tolist() == [False, True, False, False, True]
    assert words["v"] == WORDS[0]
    assert Segmenter(forced_words=["江大"]).segment_column(column, "/")["v"].endswith("/江大/桥/a")


def test_polars_keeps_its_name_and_nulls():
    words = segment_column(pl.Series("评论", TEXTS))
    assert (words.name, words.to_list()) == ("评论", WORDS)


@pytest.mark.parametrize("column", [pd.Series([np.nan]), pd.Series([None]), pl.Series([None])])
def test_a_column_of_nulls_stays_so(column):
    assert pa.array(segment_column(column)).to_pylist() == [None]


@pytest.mark.parametrize(
    ("column", "row"),
    [
        (pd.Series(["好", 7], ["a", "b"]), "'b' holds 7"),
        (pd.Series(["好", b"x"]), "1 holds b'x'"),
        (pd.Series([np.nan, 2.5], [5, 6]), "6 holds 2.5"),
        (pd.Series(["好", "\ud800"], dtype=object), "1 holds"),
        (pl.Series([None, 7]), "1 holds 7"),
        (pa.array([["好"]]), "0 holds"),
    ],
)
def test_a_cell_that_is_not_text_is_named(column, row):
    with pytest.raises(InputError, match=f"Row {row}"):
        segment_column(column)


@pytest.mark.parametrize(
    "data", [b"\xe4\xb8", b"\x80", b"\xc0\x80", b"\xe4ab", b"\xf7\xbf\xbf\xbf"]
)
def test_invalid_utf8_is_refused(data):
    with pytest.raises(InputError, match="not valid UTF-8"):
        segment_column(pa.array([data]).view(pa.string()))


def test_a_list_is_no_column():
    with pytest.raises(TypeError, match="segment_many"):
        segment_column(TEXTS)


@pytest.mark.parametrize("delimiter", [None, " "])
def test_the_text_under_a_null_is_gone(delimiter):
    texts = pa.array(["秘密", "好"], pa.large_string())
    masked = pa.Array.from_buffers(texts.type, 2, [pa.py_buffer(b"\2"), *texts.buffers()[1:]])
    words = segment_column(masked, delimiter)
    assert words.to_pylist() == [None, "好" if delimiter else ["好"]]
    assert "秘".encode() not in words.buffers()[-1].to_pybytes()


@pytest.mark.parametrize("level", [pl.CompatLevel.oldest(), pl.CompatLevel.newest()])
def test_polars_categoricals_as_arrow_gives_them(level):
    column = pl.Series(TEXTS, dtype=pl.Categorical).to_arrow(compat_level=level)
    assert segment_column(column).to_pylist() == WORDS


def test_a_very_large_column_has_wide_offsets(monkeypatch):
    monkeypatch.setattr(columns, "LARGE_BYTES", 10)
    words = segment_column(pd.Series(TEXTS))
    assert words.dtype == pd.ArrowDtype(pa.large_list(pa.large_string()))
    assert words.take([3, 0]).tolist() == [WORDS[3], WORDS[0]]
