"""Takes the texts out of a file's rows or records, and puts the cut ones back in their places.

This runs for every row, with the GIL, so it is compiled. A batch is a list of texts, and a list
with a frame for each: what stands around it.
"""

from json.encoder import encode_basestring

import cython

from segmenter.files.cells import write_cell

BATCH_CHARACTERS = cython.declare(cython.Py_ssize_t, 250_000)


def row_batches(rows, column: cython.Py_ssize_t, most: cython.Py_ssize_t):
    """A row's frame is its raw cells. A batch has `most` rows, or fewer long ones."""
    texts, frames = [], []
    size: cython.Py_ssize_t = 0
    for row in rows:
        values: list = row[1]
        texts.append(values[column] if column < len(values) else "")
        frames.append(row[2])
        for value in values:
            size += len(value)
        if len(texts) == most or size > BATCH_CHARACTERS:
            yield texts, frames
            texts, frames, size = [], [], 0
    if texts:
        yield texts, frames


def splice_rows(
    texts: list,
    frames: list,
    cuts: list,
    column: cython.Py_ssize_t,
    delimiter: bytes,
    has_guard: cython.bint,
) -> bytes:
    pieces: list = []
    cells: list
    text: str
    cut: bytes
    for index in range(len(texts)):
        text, cells, cut = texts[index], frames[index], cuts[index]
        for place in range(len(cells)):
            if place != column or not text:
                pieces.append(_encode(cells[place]))
            else:
                was_quoted: cython.bint = len(cells[place]) > len(text)
                # A TSV file that lets a cell start with a bare quote has no quoting.
                is_bare: cython.bint = not was_quoted and text[0] == '"' and b"\t" not in cut
                pieces.append(cut if is_bare else write_cell(cut, delimiter, has_guard, was_quoted))
            pieces.append(delimiter if place + 1 < len(cells) else b"\n")
    return b"".join(pieces)


def record_batches(records, name, most: cython.Py_ssize_t):
    """A record's frame is the line before its text and after it."""
    texts, frames = [], []
    size: cython.Py_ssize_t = 0
    for record in records:
        text, frame = "", ("", "")
        if record is not None:
            key = record.key(name, "--field")
            text = record.text(key)
            frame = record.around(key) if text else (record.raw, "")
            size += len(record.raw)
        texts.append(text)
        frames.append(frame)
        if len(texts) == most or size > BATCH_CHARACTERS:
            yield texts, frames
            texts, frames, size = [], [], 0
    if texts:
        yield texts, frames


def splice_records(texts: list, frames: list, cuts: list) -> bytes:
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
@cython.inline
def _encode(text: str) -> bytes:
    # Only a JSON escape can bring in a lone surrogate, and this writes that escape back.
    return text.encode("utf-8", "backslashreplace")
