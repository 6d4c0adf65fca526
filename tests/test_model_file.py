import lzma
import math
import pickle
import random
import struct
import sys
import warnings
from array import array
from importlib import import_module

import pytest
from conftest import SAVED, need
from hypothesis import given
from hypothesis import strategies as st
from oracle import SMOOTHINGS, toy_model

from segmenter import Model, ModelError, Segmenter, segment, train
from segmenter.model import BUNDLED_PATH
from segmenter.model.hashing import PerfectHash
from segmenter.model.sections import Section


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
    assert Model.load(BUNDLED_PATH).info()["bytes"] <= 42_000_000


def test_a_file_of_format_1_opens():
    old = Segmenter(Model(lzma.decompress((SAVED / "format_1.model.xz").read_bytes())))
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
    "format 7; this release reads up to 2. Upgrade": lambda data: (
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
    assert (facts["format"], facts["smoothing"], facts["sentences"]) == ("2", "kneser-ney", "20")
    assert "bundled.model" in cli("info")


@pytest.fixture
def kenlm():
    if sys.version_info >= (3, 13):
        pytest.skip("KenLM does not compile for this Python")
    need("kenlm")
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


def test_copying_over_a_loaded_model_leaves_it_working(small_model, tmp_path):
    small_model.save(tmp_path / "a.model")
    in_use = Segmenter(tmp_path / "a.model")
    (tmp_path / "a.model").write_bytes(b"")
    assert in_use("我们去公园") == ["我们", "去", "公园"]


def test_a_model_is_immutable(small_model):
    data = bytearray(small_model.to_bytes())
    for model in (Model.bundled(), Model(data)):
        for name in ("evidence", "tables", "vocabulary", "anything"):
            with pytest.raises(AttributeError):
                setattr(model, name, 0)
        for held in (model.arrays, model.arrays["pairs"], model.sections, model.vocabulary):
            with pytest.raises(TypeError):
                held[0] = 0
    data[:] = b""
    assert Segmenter(model)("我们去公园") == ["我们", "去", "公园"]


def test_a_later_section_is_kept_or_refused_but_never_dropped(small_model, sentences):
    later = Model.of({**small_model.sections, "rhymes": Section(3, {}, {"a": b"abc"})})
    assert bytes(Model(later.to_bytes()).sections["rhymes"].arrays["a"]) == b"abc"
    with pytest.raises(ModelError, match=r"'rhymes'.*Upgrade"):
        train(sentences, base=later)
    with pytest.raises(ModelError, match=r"version 99 of the section 'words'.*Upgrade"):
        Model.of({"words": small_model.sections["words"]._replace(version=99)})


def unpickle(name):
    return pickle.loads(lzma.decompress((SAVED / f"format_1.{name}.xz").read_bytes()))


def test_pickles_of_the_first_release_open():
    old = unpickle("pickle")
    assert old["segment"] is segment
    assert old["tokenize"]("涨了3.5%") == old["tokens"]
    assert old["bundled model"] is Model.bundled()
    assert old["segmenter"]("第12号石墨烯电池今天真")[:4] == ["第12号", "石墨烯电池", "今", "天真"]
    assert "研究所" not in old["segmenter"]("研究所")
    assert old["own model"]("他在大学研究生命") == ["他", "在", "大学", "研究", "生命"]
    assert old["jieba"].lcut("石墨烯电池") == ["石墨烯电池"]
    assert old["jieba"].lcut("图书馆") != ["图书馆"]


def test_a_pickled_classifier_of_the_first_release_answers_as_it_did():
    need("sklearn")
    with warnings.catch_warnings(action="ignore"):  # scikit-learn's own, about its version.
        classifier = unpickle("classifier.pickle")
    assert classifier.predict_proba([("点击链接", 14)])[0, 0] == pytest.approx(0.67201165)


def test_a_pickled_spacy_tokenizer_of_the_first_release_opens():
    need("spacy")
    assert unpickle("tokenizer.pickle").segmenter("石墨烯电池") == ["石墨烯电池"]


@given(
    st.integers(0, 2**64 - 1),
    st.sampled_from(
        [1, 2**16, 2**22, 2**22 + 1, 2**32, 2**44, 832040, pow(0x9E3779B97F4A7C15, -1, 2**64)]
    ),
    st.integers(0, 3000),
)
def test_the_perfect_hash_places_skewed_keys(first, step, count):
    index = PerfectHash(array("Q", [(first + step * n) % 2**64 for n in range(count)]))
    assert len(set(index.slots)) == count


def test_the_perfect_hash_refuses_a_repeated_key():
    with pytest.raises(ValueError, match="distinct"):
        PerfectHash(array("Q", [1, 2, 1]))


def test_words_with_a_pattern_train():
    model = train([[chr(0x4E00 + number) + "江", "市"] for number in range(1250)])
    assert Segmenter(model)("丁江市") == ["丁江", "市"]
