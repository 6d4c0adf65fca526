import lzma
import math
import random
import struct
import sys
from importlib import import_module
from pathlib import Path

import pytest
from oracle import SMOOTHINGS, toy_model

from segmenter import Model, ModelError, Segmenter, train
from segmenter.model import BUNDLED_PATH


def test_a_model_survives_saving(small_model, tmp_path):
    small_model.save(tmp_path / "a.model")
    loaded = Model.load(tmp_path / "a.model")
    assert loaded.info() == small_model.info()
    assert Segmenter(loaded)("我们去公园") == ["我们", "去", "公园"]


def test_saving_over_a_model_in_use_leaves_it_working(small_model, tmp_path):
    small_model.save(tmp_path / "a.model")
    in_use = Segmenter(tmp_path / "a.model")
    toy_model(2).save(tmp_path / "a.model")
    assert in_use("我们去公园") == ["我们", "去", "公园"]


def test_the_bundled_model_is_sound_and_small():
    assert Model.load(BUNDLED_PATH).info()["bytes"] <= 32_000_000


def test_a_file_of_format_1_opens():
    old = Segmenter(
        Model(lzma.decompress(Path(__file__).with_name("format_1.model.xz").read_bytes()))
    )
    words = ["他", "在", "大学", "研究", "生命", "科学"]
    assert old("".join(words)) == words
    assert old.score(words) == pytest.approx(16.55, abs=0.01)
    assert "图书馆" in old.model.vocabulary


DAMAGE = {
    "truncated": lambda data: data[: len(data) // 2],
    "truncated: it has only 0": lambda data: b"",
    "truncated: it has only 12": lambda data: data[:12],
    "corrupt": lambda data: data[:-9] + bytes([data[-9] ^ 1]) + data[-8:],
    "corrupt .its checksum": lambda data: data + b"\n",
    "not a segmenter model": lambda data: "我 爱 北京".encode() * 9,
    "format 7; this release reads up to 1. Upgrade": lambda data: (
        data[:8] + struct.pack("<I", 7) + data[12:]
    ),
}


@pytest.mark.parametrize("fault", DAMAGE)
def test_a_bad_file_is_named_with_its_fault(small_model, tmp_path, fault):
    (tmp_path / "bad.model").write_bytes(DAMAGE[fault](small_model.to_bytes()))
    with pytest.raises(ModelError, match=f"bad.model is.* {fault}"):
        Model.load(tmp_path / "bad.model")


def test_a_missing_file_is_named(cli, tmp_path):
    for path in (tmp_path / "none.model", tmp_path):
        with pytest.raises(ModelError, match=f"{path.name}.*segmenter train"):
            Segmenter(path)
    assert "none.model" in cli("info", "none.model", status=1)


def test_info(cli, small_model, tmp_path):
    small_model.save(tmp_path / "a.model")
    facts = dict(line.split(maxsplit=1) for line in cli("info", "a.model").splitlines())
    assert (facts["format"], facts["smoothing"], facts["sentences"]) == ("1", "kneser-ney", "20")
    assert "bundled.model" in cli("info")


@pytest.fixture
def kenlm():
    if sys.version_info >= (3, 13):
        pytest.skip("KenLM does not compile for this Python")
    return import_module("kenlm")


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize(("order", "min_count"), [(2, 1), (3, 1), (3, 2)])
def test_kenlm_reads_our_probabilities(kenlm, order, smoothing, min_count, tmp_path):
    model = toy_model(order, smoothing, min_count)
    model.save_arpa(tmp_path / "a.arpa")
    theirs, ours = kenlm.Model(str(tmp_path / "a.arpa")), Segmenter(model, evidence=0)
    rng = random.Random(0)
    for length in range(200):
        words = rng.choices(model.vocabulary[2:], k=length % 8)
        assert theirs.score(" ".join(words)) * math.log(10) == pytest.approx(
            ours.score(words), abs=1e-3
        )


def test_arpa_spells_words_as_the_corpus_did(kenlm, cli, tmp_path):
    train([["著名", "，", "<s>", "</s>"], ["臺灣", "<unk>"]]).save(tmp_path / "a.model")
    cli("arpa", "--model", "a.model", "-o", "a.arpa")
    theirs = kenlm.Model(str(tmp_path / "a.arpa"))
    assert all(word in theirs for word in ("著名", "，", "臺灣", "\\<s>"))
