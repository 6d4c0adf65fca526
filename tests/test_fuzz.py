"""Seeded damage to models and files: each gives a result or a clear error, and never a crash.

FUZZ_ROUNDS sets the length. CONTRIBUTING.md says how to run it with bounds checks on.
"""

import gzip
import os
import random
import struct
import zlib

import pytest
from oracle import ALPHABET, toy_model
from test_corpus_forms import FORMS
from test_user_words import LISTS

from segmenter import InputError, Model, ModelError, Segmenter, cut_files, read_words, train
from segmenter.files.container import PREFIX
from segmenter.files.corpus import read_corpus
from segmenter.model.sections import pack_sections

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", 300))
TEXT = f"{ALPHABET * 3}，a1 👍🏽\0\ud800{ALPHABET[::-1] * 4}𠮷"
SPLINTERS = [b"\0", b"\xff", b"\n", b"\r", b'"', b",", b"\t", b"/", b" ", b"{", b"9", b"-", b"\xe4"]


def damaged(data, rng, keep_size=False):
    data = bytearray(data)
    for _ in range(rng.choice([1, 1, 3, 30])):
        start = rng.randrange(len(data) + 1)
        splinter = rng.choice([*SPLINTERS, rng.randbytes(4), b"\xff" * 8])
        if keep_size:
            data[start : start + len(splinter)] = splinter[: len(data) - start]
        else:
            data[start : start + rng.randrange(3)] = splinter
    return bytes(data)


def damaged_model(model, rng, section="words"):
    """With a correct checksum, so that the damage reaches the tables."""
    arrays = dict(model.sections[section].arrays)
    name = rng.choice(sorted(arrays))
    if rng.random() < 0.2:
        arrays[name] = arrays[name][: rng.randrange(len(arrays[name]))]
    else:
        noise = rng.randbytes(arrays[name].nbytes) if rng.random() < 0.2 else arrays[name]
        arrays[name] = memoryview(damaged(noise, rng, True)).cast(arrays[name].format)
    data = pack_sections(
        {**model.sections, section: model.sections[section]._replace(arrays=arrays)}
    )
    if rng.random() < 0.3:
        data = data[:16] + damaged(data[16:1000], rng, True) + data[1000:]
        data = data[:12] + struct.pack("<I", zlib.crc32(data[PREFIX.size :])) + data[16:]
    return data


@pytest.mark.parametrize("order", [2, 3])
def test_a_damaged_model_is_refused_or_loses_no_text(order):
    rng, refused = random.Random(order), 0
    for _ in range(ROUNDS):
        try:
            model = Model(damaged_model(toy_model(order), rng))
            for evidence in (None, 0):
                segmenter = Segmenter(model, user_words=["甲乙"], evidence=evidence)
                assert "".join(segmenter(TEXT)) == TEXT
                assert "".join(segmenter.nbest(TEXT, 2)[0].words) == TEXT
                assert "".join(token.word for token, _ in segmenter.posteriors(TEXT)) == TEXT
                assert segmenter.tokenize(TEXT, "search")
            model.save_arpa(os.devnull)
        except ModelError:
            refused += 1
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize("section", ["fine", "coarse", "tags", "names", "first names"])
def test_a_damaged_section_is_refused_or_loses_no_text(sentences, section):
    tagged = [[(word, f"t{ord(word[0]) % 14}") for word in words] for words in sentences]
    finer = [list("".join(words)) for words in sentences]
    named = [("".join(words), [(0, 2, "PER"), (2, 3, "LOC"), (4, 6, "ORG")]) for words in sentences]
    whole = train(tagged, tags=True, fine=finer, coarse=["去公园"], names=named)
    if section == "first names":  # Their tables are a tagger's, with 15 labels.
        whole, section = Model.of({**whole.sections, "names": whole.sections["tags"]}), "names"
    text, rng, refused = "".join(sentences[0] + sentences[1]) + TEXT, random.Random(section), 0
    for _ in range(ROUNDS):
        try:
            model = Model(damaged_model(whole, rng, section))
            for granularity in ("fine", "coarse"):
                segmenter = Segmenter(model, granularity=granularity)
                assert "".join(word for word, _ in segmenter.tag(text)) == text
                assert all(
                    text[start:end] == name for name, start, end, _ in segmenter.entities(text)
                )
                assert segmenter.tokenize(text, "search")
        except ModelError:
            refused += 1
    assert 0 < refused < ROUNDS


READERS = {
    "corpus": (
        {f"{name}.txt": text for name, text in FORMS.items()},
        lambda path: list(read_corpus(path)),
    ),
    "words": (LISTS, read_words),
    "text": (
        {"a.txt": FORMS["spaces"], "a.gz": FORMS["spaces"]},
        lambda path: cut_files(path, os.devnull),
    ),
    "table": (
        {"a.csv": LISTS["header.CSV"]},
        lambda path: cut_files(path, os.devnull, column="word"),
    ),
    "json": (
        {"a.jsonl": '{"n": [1, {}], "a": "你好"}\n' * 3},
        lambda path: cut_files(path, os.devnull, field="a"),
    ),
}


@pytest.mark.parametrize("reader", READERS)
def test_a_damaged_file_is_read_or_named(tmp_path, reader):
    samples, read = READERS[reader]
    rng, errors = random.Random(reader), []
    for _ in range(ROUNDS):
        name = rng.choice(sorted(samples))
        data = samples[name].encode(rng.choice(["utf-8", "utf-8", "utf-16", "gb18030"]))
        (tmp_path / name).write_bytes(
            damaged(gzip.compress(data, mtime=0) if name == "a.gz" else data, rng)
        )
        try:
            read(tmp_path / name)
        except InputError as error:
            errors.append((name, str(error)))
    assert all(name in message for name, message in errors)
    assert 0 < len(errors) < ROUNDS
