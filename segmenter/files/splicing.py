"""Takes the texts out of rows and records, and puts the cut ones, in UTF-8, in their places.

This runs for every row, with the GIL, so it is compiled.
"""

from json.encoder import encode_basestring

import cython

from segmenter.files.cells import write_bare_cell, write_cell

BATCH_CHARACTERS = cython.declare(cython.Py_ssize_t, 250_000)


def in_batches(rows, most: cython.Py_ssize_t):
    """Lists of `most` rows or records, or of fewer long ones."""
    batch: list = []
    size: cython.Py_ssize_t = 0
    for row in rows:
        batch.append(row)
        if isinstance(row, tuple):
            for value in cython.cast(list, row[1]):
                size += len(value)
        elif row is not None:
            size += len(row.raw)
        if len(batch) == most or size > BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def texts_in(rows: list, column: cython.Py_ssize_t) -> list:
    texts: list = []
    for row in rows:
        values: list = cython.cast(tuple, row)[1]
        texts.append(values[column] if column < len(values) else "")
    return texts


def splice_rows(
    rows: list, cuts: list, column: cython.Py_ssize_t, delimiter: bytes, has_guard: cython.bint
) -> list:
    """Each row's cells, ready to be written with the delimiter that they were read with."""
    spliced: list = []
    for index in range(len(rows)):
        row: tuple = cython.cast(tuple, rows[index])
        values: list = row[1]
        raw: list = row[2]
        cells: list = [b"" if place == column else _encode(raw[place]) for place in range(len(raw))]
        if column < len(raw) and raw[column]:
            text: str = values[column]
            cut: bytes = cuts[index]
            was_quoted: cython.bint = len(raw[column]) > len(text)
            if not was_quoted and text[0] == '"' and delimiter not in cut:
                cells[column] = write_bare_cell(cut, has_guard)
            else:
                is_quoted: cython.bint = was_quoted or (len(raw) == 1 and not cut)
                cells[column] = write_cell(cut, delimiter, has_guard, is_quoted)
        spliced.append(cells)
    return spliced


def splice_records(records: list, name, cut) -> bytes:
    """`cut` is from a list of texts to a list of their words."""
    texts, frames = [], []
    for record in records:
        text, frame = "", ("", "")
        if record is not None:
            key = record.key(name, "--field")
            text = record.text(key)
            frame = record.around(key) if text else (record.raw, "")
        texts.append(text)
        frames.append(frame)
    cuts: list = cut(texts)
    pieces: list = []
    for index in range(len(texts)):
        before, after = frames[index]
        pieces.append(_encode(before))
        if texts[index]:
            _add_string(pieces, cuts[index])
        pieces.append(_encode(after))
        pieces.append(b"\n")
    return b"".join(pieces)


@cython.cfunc
def _add_string(pieces: list, text: bytes) -> cython.int:
    data: cython.p_uchar = text
    needs_escapes: cython.uchar = False
    for byte in data[: len(text)]:
        # ED starts a surrogate, among others.
        needs_escapes |= (byte < 0x20) | (byte == 0x22) | (byte == 0x5C) | (byte == 0xED)
    if needs_escapes:
        pieces.append(_encode(encode_basestring(text.decode("utf-8", "surrogatepass"))))
    else:
        pieces += (b'"', text, b'"')
    return 0


@cython.cfunc
def _encode(text: str) -> bytes:
    # Only a JSON escape can bring in a lone surrogate, and this writes that escape back.
    return text.encode("utf-8", "backslashreplace")
