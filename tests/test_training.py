import random

import pytest
from conftest import SAMPLE
from hypothesis import given
from hypothesis import strategies as st
from oracle import SEEN, SMOOTHINGS, Oracle, toy_model

from segmenter import InputError, Model, Segmenter, train
from segmenter.counting import stream
from segmenter.model.layout import PLACES, UNKNOWN_WORD
from segmenter.model.levels import from_costs
from segmenter.training.alphabet import fold_table

THREE = [["我", "爱", "北京"], ["我", "爱", "上海"], ["他", "爱", "北京"]]
corpora = st.lists(
    st.lists(st.text(SEEN, min_size=1, max_size=2), min_size=2, max_size=5), min_size=1, max_size=20
)


def assert_sums_to_one(model):
    oracle = Oracle(model)
    words = range(len(model.vocabulary))
    histories = [key for key in oracle.ngrams if len(key) < model.order]
    for history in [(), (UNKNOWN_WORD, UNKNOWN_WORD), *histories[:: len(histories) // 30 + 1]]:
        assert sum(oracle.probability(word, history) for word in words) == pytest.approx(
            1, abs=2e-3
        )


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("order", [2, 3])
@pytest.mark.parametrize("min_count", [1, 3])
def test_probabilities_sum_to_one(order, smoothing, min_count):
    assert_sums_to_one(toy_model(order, smoothing, min_count))


@given(corpora, st.sampled_from([2, 3]), st.sampled_from(SMOOTHINGS), st.sampled_from([None, 2, 3]))
def test_probabilities_sum_to_one_on_any_corpus(corpus, order, smoothing, base_order):
    base = base_order and toy_model(base_order)
    assert_sums_to_one(train(corpus, order, smoothing, base, lexicon={"己己": 9, "甲": 2}))


def test_spellings_sum_to_one(small_model):
    places = from_costs(small_model.arrays["spelling_costs"]).reshape(-1, PLACES)
    assert places.sum(axis=0) == pytest.approx([1] * PLACES, abs=1e-3)
    assert from_costs(small_model.arrays["length_costs"]).sum() == pytest.approx(1, abs=1e-3)


@pytest.mark.parametrize(
    ("smoothing", "expected"),
    [
        # Seven words with </s> and <unk>; 爱 was seen 3 times, twice before 北京.
        ("laplace", (2 + 1) / (3 + 7)),
        # Twelve tokens, and two words seen once.
        ("dirichlet", (2 + 100 * 2 / (12 + 2)) / (3 + 100)),
    ],
)
def test_a_probability_worked_out_by_hand(smoothing, expected):
    oracle = Oracle(train(THREE, 2, smoothing))
    assert oracle.probability(oracle.ids["北京"], [oracle.ids["爱"]]) == pytest.approx(
        expected, rel=1e-3
    )


def test_kneser_ney_worked_out_by_hand():
    oracle = Oracle(train([["我", "爱", "你"], ["我", "爱", "她"], ["他", "爱", "你"]], 2))
    # Discounts are 1/2 and 1 for counts of 1 and 2. 你 follows one word; there are 8 pairs.
    expected = (2 - 1) / 3 + (1 + 0.5) / 3 * (1 - 0.5) / 8
    assert oracle.probability(oracle.ids["你"], [oracle.ids["爱"]]) == pytest.approx(
        expected, rel=1e-3
    )


@pytest.mark.parametrize("smoothing", SMOOTHINGS)
@pytest.mark.parametrize("order", [2, 3])
def test_three_sentences_train(order, smoothing):
    model = train(THREE, order, smoothing)
    assert (model.order, model.smoothing, model.sentences, model.words) == (order, smoothing, 3, 9)
    assert Segmenter(model)("他爱上海") == ["他", "爱", "上海"]


def test_a_model_reads_the_other_script(small_model):
    assert Segmenter(small_model)("我們今天在圖書館") == ["我們", "今天", "在", "圖書館"]


def test_a_word_may_hold_a_run():
    dates = Segmenter(train([["在", f"{year}年", "出生"] for year in range(1990, 1999)]))
    assert dates("在２０３１年出生") == ["在", "２０３１年", "出生"]


def test_odd_words_train():
    model = train([["\0", "a\ud800", "<s>", "👍🏽", "𠮷野家"], ["New York", "", "好"]])
    assert {"\0", "a\ud800", "<s>", "𠮷野家", "New", "好"} <= set(model.vocabulary[2:])


def test_folding_twice_changes_nothing():
    assert set(fold_table()).isdisjoint(fold_table().values())


def test_the_same_corpus_gives_the_same_bytes(cli, tmp_path, small_model, monkeypatch):
    for seed in "12":
        monkeypatch.setenv("PYTHONHASHSEED", seed)
        cli("train", SAMPLE, "-o", "again.model")
        assert (tmp_path / "again.model").read_bytes() == small_model.to_bytes()


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("", "empty"),
        (" \n\n", "empty"),
        ("我爱北京\n你好\n", "not segmented"),
        ("我们今天用 Python 分析了很多很多数据。\n今天天气很好，我们去公园。\n", "not segmented"),
        ("好 " + "长" * 1001, "line 1.*1,000"),
    ],
    ids=range(5),
)
def test_a_useless_corpus_is_refused(tmp_path, text, fault):
    (tmp_path / "corpus.txt").write_text(text, encoding="utf-8")
    with pytest.raises(InputError, match=fault):
        train(tmp_path / "corpus.txt")


def test_too_large_a_vocabulary_is_refused_while_reading(monkeypatch):
    monkeypatch.setattr(stream, "MOST_WORDS", 100)
    rng = random.Random(0)
    endless = iter(lambda: [str(rng.random()), "个"], None)
    with pytest.raises(InputError, match="limit of 100 distinct"):
        train(endless)


@pytest.mark.parametrize("option", [{"order": 4}, {"smoothing": "magic"}])
def test_a_bad_option_is_refused(option):
    with pytest.raises(ValueError, match=next(iter(option))):
        train(THREE, **option)


def test_a_lexicon_adds_words(sentences, small_model, tmp_path):
    text = "我们喜欢天文望远镜和书"
    assert "天文望远镜" not in Segmenter(small_model)(text)
    (tmp_path / "words.txt").write_text("天文望远镜 30 n\n", encoding="utf-8")
    for lexicon in (["天文望远镜"], {"天文望远镜": 30}, tmp_path / "words.txt"):
        assert "天文望远镜" in Segmenter(train(sentences, lexicon=lexicon))(text)


def test_adapting_learns_the_domain_and_keeps_the_rest(bundled):
    domain = [
        [who, "在", "图书", "馆", what] for who in ("我", "他们") for what in ("看书", "学习")
    ] * 10
    adapted = Segmenter(train(domain, base="bundled"))
    assert "图书馆" in bundled("她在图书馆工作")
    assert adapted("她在图书馆工作") == ["她", "在", "图书", "馆", "工作"]
    for text in ("南京市长江大桥", "车队从乌鲁木齐开往克拉玛依。", "這家醫院的醫療設備非常先進。"):
        assert adapted(text) == bundled(text)


def test_adapting_carries_a_convention_over_to_unseen_words(bundled):
    domain = [["我", "在", stem, "馆"] for stem in ("图书", "博物", "体育", "美术", "展览", "咖啡")]
    assert bundled("我在水族馆") == ["我", "在", "水族馆"]
    assert Segmenter(train(domain, base="bundled"))("我在水族馆") == ["我", "在", "水族", "馆"]


def test_adapting_gives_up_no_idiom_and_no_more_than_the_corpus_shows(bundled, cli, tmp_path):
    split = [w for w in bundled.model.vocabulary[::40] if len(w) == 4 and w[:2] in bundled.model]
    model = train([["他", "说", word[:2], word[2:]] for word in split], base="bundled")
    assert all(word in model for word in {"灰心丧气", "垂头丧气", "全心全意"} - set(split))
    assert sum(word not in model for word in bundled.model.vocabulary[2:]) > len(split)
    (tmp_path / "few.txt").write_text("我 在 图书 馆\n", "utf-8")
    printed = cli("train", "few.txt", "--base", "bundled", "-o", "a.model")
    assert printed.splitlines()[-1].split() == ["base", "words", "given", "up", "1"]


def test_the_command_sums_up(cli, tmp_path):
    summary = cli("train", SAMPLE, "-o", "a.model", "--order", 3, "--dev", SAMPLE)
    facts = dict(line.rsplit(maxsplit=1) for line in summary.splitlines())
    assert (facts["sentences"], facts["dev F1"]) == ("20", "100.00%")
    assert 1 < float(facts["dev perplexity"]) < int(facts["vocabulary"])
    assert Model.load(tmp_path / "a.model").order == 3
    assert cli("cut", "--model", "a.model", stdin="我们去公园".encode()) == "我们 去 公园\n"


def test_the_command_never_overwrites_its_corpus(cli, tmp_path):
    (tmp_path / "corpus.txt").write_bytes(SAMPLE.read_bytes())
    assert "also an input" in cli("train", "corpus.txt", "-o", "./corpus.txt", status=1)
    assert (tmp_path / "corpus.txt").read_bytes() == SAMPLE.read_bytes()
