import pickle

import pytest
from conftest import SAMPLE
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, Model, ModelError, Segmenter, train
from segmenter.tokens import spans

NAMES = ["fine", "medium", "coarse"]
PIECES = [
    *[
        "图书馆",
        "机器",
        "学习",
        "北京",
        "大学",
        "中国",
        "人民",
        "银行",
        "不",
        "能",
        "的",
        "研究生",
        "命",
        "2",
        "型",
        "糖尿病",
        "T恤",
        "a",
        "。",
    ],
    " ",
    "\u200b",
]
texts = st.lists(st.sampled_from(PIECES) | st.characters(), max_size=14).map("".join)


@pytest.fixture(scope="module")
def cuts():
    return [Segmenter(granularity=name) for name in NAMES]


def ends(words):
    return {end for _, end in spans(words)}


@given(text=texts)
def test_the_three_nest_and_join_back_to_the_text(cuts, text):
    fine, medium, coarse = (cut(text) for cut in cuts)
    assert "".join(fine) == "".join(medium) == "".join(coarse) == text
    assert ends(coarse) <= ends(medium) <= ends(fine)


def test_one_sentence_at_each(cuts):
    assert ["/".join(cut("图书馆不能借阅机器学习的书")) for cut in cuts[1:]] == [
        "图书馆/不/能/借阅/机器/学习/的/书",
        "图书馆/不能/借阅/机器学习/的/书",
    ]
    assert cuts[0]("图书馆") == ["图书", "馆"]


@given(text=texts, name=st.sampled_from([0, 2]))
def test_every_view_has_the_same_words(cuts, text, name):
    cut = cuts[name]
    words = cut(text)
    assert [token.word for token in cut.tokenize(text)] == words
    assert [word for word, _ in cut.tag(text)] == words
    assert [token.word for token, _ in cut.posteriors(text)] == words
    assert next(cut.segment_many([text] * 2, workers=2)) == words
    assert list(cut.segment_many(["图书馆", text], workers=2))[1] == words
    assert pickle.loads(pickle.dumps(cut))(text) == words


@pytest.mark.parametrize("name", NAMES)
def test_the_best_reading_is_the_cut(name):
    cut = Segmenter(granularity=name)
    readings = [words for words, _ in cut.nbest("图书馆用机器学习", 3)]
    assert readings[0] == cut("图书馆用机器学习")
    assert len(set(map(tuple, readings))) == 3


@pytest.mark.parametrize("name", NAMES)
def test_the_users_words_hold(name):
    text = "图书馆的机器学习和博物馆的深度学习"
    cut = Segmenter(None, ["图书馆", "机器"], blocked_words=["深度学习", "博物"], granularity=name)
    assert {"图书馆", "机器"} <= set(cut(text))
    assert {"深度学习", "博物"}.isdisjoint(cut(text))


def test_a_model_that_lacks_one_says_how_to_add_it(small_model):
    for name in ("fine", "coarse"):
        with pytest.raises(ModelError, match=f"--{name}"):
            Segmenter(small_model, granularity=name)
    with pytest.raises(ValueError, match="granularity must be"):
        Segmenter(granularity="big")


def test_a_users_model_can_have_them_and_keeps_them_when_adapted(sentences):
    finer = [" ".join(words).replace("图书馆", "图书 馆").split() for words in sentences]
    model = train(sentences, fine=finer, coarse=["生命科学", "在大学研究"])
    for own in (Model(model.to_bytes()), train([["龘", "来", "了"]], base=model)):
        assert Segmenter(own, granularity="fine")("我们在图书馆") == ["我们", "在", "图书", "馆"]
        assert Segmenter(own, granularity="coarse")("他在大学研究生命科学") == [
            "他",
            "在大学研究",
            "生命科学",
        ]
    with pytest.raises(InputError, match="never cuts"):
        train(sentences, fine=sentences)


def test_the_commands_take_it(cli, tmp_path):
    (tmp_path / "terms.txt").write_text("生命科学\n", encoding="utf-8")
    cli("train", SAMPLE, "--coarse", "terms.txt", "-o", "a.model")
    text = "研究生命科学".encode()
    assert cli("cut", "-m", "a.model", "--granularity", "coarse", stdin=text) == "研究 生命科学\n"
    assert "--fine" in cli("cut", "-m", "a.model", "--granularity", "fine", stdin=text, status=1)


def test_rare_words_can_be_dropped(sentences, small_model):
    model = train(sentences, min_word_count=2, lexicon=["散步"])
    assert {"我们", "散步"} <= set(model.vocabulary) < set(small_model.vocabulary)
    assert Segmenter(model)("我们去散步") == ["我们", "去", "散步"]
