"""Cuts a pandas, Polars or Arrow column on its Arrow buffers. It needs the `arrow` extra."""

from functools import partial
from itertools import pairwise
from typing import Any

import numpy as np

from segmenter.errors import InputError, missing_extra
from segmenter.output.arrow_buffers import joined_buffers, list_buffers
from segmenter.output.joining import Joiner
from segmenter.passes.pipeline import Pipeline
from segmenter.threads import convert_blocks, count_workers

with missing_extra("A column", "arrow"):
    import pyarrow as pa

# Of text, in one thread's piece of work.
PIECE_BYTES = 1 << 17
# Past this, the 32-bit offsets of one Arrow array might not be enough for the whole column.
LARGE_BYTES = 1 << 30
WORDS, LARGE_WORDS = pa.list_(pa.string()), pa.large_list(pa.large_string())


def cut_column(cutter: Pipeline | Joiner, column: Any, workers: int | None) -> Any:
    libraries = {kind.__module__.partition(".")[0] for kind in type(column).__mro__}
    is_series = any(kind.__name__ == "Series" for kind in type(column).__mro__)
    if isinstance(column, pa.Array | pa.ChunkedArray):
        words = _cut(cutter, column, workers)
        return words if isinstance(column, pa.ChunkedArray) else words.combine_chunks()
    if is_series and "pandas" in libraries:
        import pandas as pd

        words = _cut(cutter, _from_pandas(column), workers)
        return pd.Series(pd.arrays.ArrowExtensionArray(words), column.index, name=column.name)
    if is_series and "polars" in libraries:
        import polars as pl

        texts = column.to_arrow() if column.dtype != pl.Object else _from_cells(column.to_list())
        return pl.Series(column.name, _cut(cutter, texts, workers))
    raise TypeError(
        f"expected a pandas or Polars Series or an Arrow array, not {type(column).__name__}. "
        "For a list of texts, call segment_many."
    )


def _from_pandas(column: Any) -> Any:
    try:
        # Told to expect strings, Arrow would take bytes for them.
        if _holds_text(texts := pa.array(column, from_pandas=True)):
            return texts
    except (pa.ArrowException, UnicodeError, OverflowError):
        pass
    return _from_cells(column.astype(object).where(column.notna(), None).tolist(), column.index)


def _from_cells(cells: list[Any], labels: Any = None) -> Any:
    """The slow way, which can say which cell is at fault."""
    for place, cell in enumerate(cells):
        is_text = isinstance(cell, str) and cell == cell.encode("utf-8", "replace").decode()
        if not (is_text or cell is None or (isinstance(cell, float) and np.isnan(cell))):
            raise _not_text(place, cell, labels)
    return pa.array(cells, pa.large_string(), from_pandas=True)


def _not_text(place: int, cell: object, labels: Any) -> InputError:
    row = place if labels is None else labels[place : place + 1].tolist()[0]
    return InputError(
        f"Row {row!r} holds {cell!a:.40}, which is not text. Convert it, or clear it."
    )


def _holds_text(array: Any) -> bool:
    kind = array.type.value_type if pa.types.is_dictionary(array.type) else array.type
    return kind in (pa.string(), pa.large_string(), pa.string_view())


def _cut(cutter: Pipeline | Joiner, texts: Any, workers: int | None) -> Any:
    if not _holds_text(texts):
        texts = _from_cells(texts.to_pylist())
    chunks = texts.chunks if isinstance(texts, pa.ChunkedArray) else [texts]
    pieces = [piece for chunk in chunks if len(chunk) for piece in _pieces(_as_strings(chunk))]
    done: list[Any] = []
    threads = min(count_workers(workers), len(pieces))
    convert_blocks(pieces, partial(_cut_piece, cutter), done.append, threads, lambda _: True)
    words = pa.chunked_array(done, pa.string() if isinstance(cutter, Joiner) else WORDS)
    if words.nbytes > LARGE_BYTES:
        return words.cast(LARGE_WORDS if words.type == WORDS else pa.large_string())
    return words


def _as_strings(texts: Any) -> Any:
    """With 64-bit offsets, and with no text under a null."""
    if pa.types.is_dictionary(texts.type):
        return _as_strings(texts.dictionary).take(texts.indices)
    try:
        texts = texts.cast(pa.large_string())
    except pa.ArrowNotImplementedError:  # Before pyarrow 18, from a string view.
        return pa.array(texts.to_pylist(), pa.large_string())
    return texts.take(np.arange(len(texts))) if texts.null_count else texts


def _row_offsets(texts: Any) -> Any:
    return np.frombuffer(texts.buffers()[1], np.int64, len(texts) + 1, 8 * texts.offset)


def _pieces(texts: Any) -> list[Any]:
    offsets = _row_offsets(texts)
    starts = np.searchsorted(offsets, np.arange(offsets[0], offsets[-1], PIECE_BYTES))
    return [texts[start:end] for start, end in pairwise(sorted({0, *starts.tolist(), len(texts)}))]


def _cut_piece(cutter: Pipeline | Joiner, texts: Any) -> Any:
    rows, data = _row_offsets(texts), texts.buffers()[2] or pa.py_buffer(b"")
    view = memoryview(data).cast("B") if data.size else memoryview(b"")
    validity = texts.is_valid().buffers()[1] if texts.null_count else None
    if isinstance(cutter, Joiner):
        buffers = map(pa.py_buffer, joined_buffers(cutter, view, rows))
        return pa.Array.from_buffers(pa.string(), len(texts), [validity, *buffers])
    first_words, starts = map(pa.py_buffer, list_buffers(cutter, view, rows))
    own_data = data[int(rows[0]) : int(rows[-1])]
    words = pa.Array.from_buffers(pa.string(), starts.size // 4 - 1, [None, starts, own_data])
    return pa.Array.from_buffers(WORDS, len(texts), [validity, first_words], children=[words])
