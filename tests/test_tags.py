import json
import pickle
import random
import re
from itertools import product

import numpy as np
import pytest
from conftest import ROOT
from hypothesis import given
from hypothesis import strategies as st

from segmenter import (
    InputError,
    Model,
    ModelError,
    Segmenter,
    entities,
    evaluate,
    keywords,
    segment,
    tag,
    train,
)
from segmenter.passes.assembly import PipelineBuilder
from segmenter.passes.tagging import Tagger
from segmenter.training.chain_fitting import ITEM

TAGGED = [
    [(who, "r"), (verb, "v"), *rest]
    for who in ("我", "他们")
    for verb, *rest in [
        ("建议", ("你", "r"), ("休息", "v")),
        ("提", ("了", "u"), ("建议", "n")),
        ("看", ("书", "n")),
    ]
] * 5


@pytest.mark.parametrize("script", [0, 1])
def test_a_words_tag_depends_on_its_context(script):
    word, verb, noun = [
        ("建议", "我建议你早点出发", "他提了三条建议"),
        ("建議", "我建議你早點出發", "他提了三條建議"),
    ][script]
    assert (dict(tag(verb))[word], dict(tag(noun))[word]) == ("v", "n")
    assert (dict(tag(verb, "upos"))[word], dict(tag(noun, tagset="upos"))[word]) == ("VERB", "NOUN")


@given(st.text("我在北京看书3a， \n\u200b👍", max_size=300) | st.text(max_size=20))
def test_tags_never_change_the_cut_and_names_are_slices(text):
    assert [word for word, _ in tag(text)] == segment(text)
    assert tag(segment(text)) == tag(text)
    assert all(text[start:end] == name for name, start, end, _ in entities(text))


def test_words_that_are_already_cut_stay_so():
    assert tag(iter(["农民", "在", "上海"])) == [("农民", "n"), ("在", "p"), ("上海", "ns")]
    assert tag([]) == tag("") == entities("") == []
    with pytest.raises(ValueError, match="empty"):
        tag(["好", ""])
    with pytest.raises(ValueError, match="tagset"):
        tag("好", "ctb")


def test_names_may_span_words_and_are_one_token_at_coarse():
    text = "王小明从北京去了中国人民银行"
    found = [("王小明", 0, 3, "PER"), ("北京", 4, 6, "LOC"), ("中国人民银行", 8, 14, "ORG")]
    assert "中国人民银行" not in segment(text)
    for name in ("fine", "medium", "coarse"):
        assert Segmenter(granularity=name).entities(text) == found
    assert Segmenter(granularity="coarse").tag(text)[-1] == ("中国人民银行", "nt")
    assert pickle.loads(pickle.dumps(entities(text)))[0].label == "PER"


@pytest.mark.parametrize("text", ["王小明", "我爱北京", "我去了中国工商银行"])
def test_a_name_at_the_end_of_a_text_is_found(text):
    assert entities(text) == entities(text + "。") != []


def test_a_users_word_brings_its_tag(tmp_path):
    (tmp_path / "a.txt").write_text("显眼包 5 nr\n躺赢 3 slang\n", encoding="utf-8")
    (tmp_path / "a.csv").write_text("词性,词语\nnr,显眼包\nslang,躺赢\n", encoding="utf-8")
    for words in (
        {"显眼包": "nr", "躺赢": "slang", "又": None},
        tmp_path / "a.txt",
        [tmp_path / "a.csv"],
    ):
        mine = pickle.loads(pickle.dumps(Segmenter(user_words=words)))
        assert mine.tag("顯眼包又躺赢") == [("顯眼包", "nr"), ("又", "d"), ("躺赢", "slang")]
        assert [upos for _, upos in mine.tag("显眼包躺赢", "upos")] == ["PROPN", "X"]
        assert mine.entities("显眼包来了") == [("显眼包", 0, 3, "PER")]


@given(
    st.integers(0, 10**6),
    st.lists(st.sampled_from(["我", "建议", "书", "龘", " "]), min_size=1, max_size=6),
)
def test_the_path_scores_as_high_as_the_best_by_brute_force(seed, words):
    trained = train(TAGGED, tags=True)
    section, rng = trained.sections["tags"], np.random.RandomState(seed)
    labels = [label.split()[0] for label in section.facts["labels"]]
    weights = rng.randint(-127, 128, len(section.arrays["weights"]), np.int8)
    transitions = rng.randint(-400, 400, (len(labels),) * 2, np.int16)
    arrays = section.arrays | {"weights": weights, "transitions": transitions.ravel()}
    model = Model.of(trained.sections | {"tags": section._replace(arrays=arrays)})
    builder = PipelineBuilder(model)
    tagger = Tagger(builder.decoder, model.chain("tags"), b"\0")
    items = np.frombuffer(tagger.items(builder.build(["description"]), words), ITEM)
    choices = [
        arrays["choices"][at + 1 : at + 2 + arrays["choices"][at]].tolist()
        for at in items["choices"]
    ]

    def score(path):
        own = [
            weights[item["features"][: item["feature_count"]] + label].sum()
            for item, label, among in zip(items, path, choices, strict=True)
            if len(among) > 1
        ]
        return sum(own) + transitions[[0, *path], [*path, 0]].sum()

    found = [labels.index(own) for _, own in Segmenter(model).tag(words)]
    assert score(found) == max(score(list(path)) for path in product(*choices))


FORMS = {
    "slash": lambda s: " ".join(f"{word}/{own}" for word, own in s),
    "underscore": lambda s: " ".join(f"{word}_{own}" for word, own in s),
    "brackets": lambda s: " ".join(f"{word}({own})" for word, own in s),
    "conll": lambda s: "".join(
        f"{n}\t{word}\t_\t_\t{own}\t_\t_\t_\n" for n, (word, own) in enumerate(s, 1)
    ),
    "characters": lambda s: "".join(
        f"{c} {'BE'[n] if len(word) > 1 else 'S'}-{own}\n"
        for word, own in s
        for n, c in enumerate(word)
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_tagged_form_trains_the_same_tagger(tmp_path, form):
    (tmp_path / "a.txt").write_text("\n".join(map(FORMS[form], TAGGED)), encoding="utf-8")
    model = train(tmp_path / "a.txt", tags=True)
    assert model.to_bytes() == train(TAGGED, tags=True).to_bytes()
    assert Segmenter(model).tag("我建议你提了建议") == [
        ("我", "r"),
        ("建议", "v"),
        ("你", "r"),
        ("提", "v"),
        ("了", "u"),
        ("建议", "n"),
    ]


def test_the_tagger_learns_what_holds_for_unseen_words():
    rng, stems = random.Random(0), [chr(0x4E00 + 3 * number) for number in range(1, 300)]

    def sentence(stems):
        kinds = rng.choices([("子", "N"), ("化", "V")], k=3)
        return [(rng.choice(stems) + ending, own) for ending, own in kinds]

    mine = Segmenter(train([sentence(stems[:200]) for _ in range(200)], tags=True))
    assert evaluate(mine, [sentence(stems[200:]) for _ in range(50)]).tag_accuracy > 0.97
    with pytest.raises(ModelError, match="no Universal"):
        mine.tag("丁子", "upos")


def test_adapting_learns_new_tags_and_keeps_the_rest(bundled, sentences):
    domain = [[("我", "r"), (verb, "v"), ("奶茶", "drink")] for verb in ("喝", "买", "要")] * 10
    adapted = Segmenter(train(domain, base="bundled", tags=True))
    assert adapted.tag("他在北京喝奶茶")[2:] == [("北京", "ns"), ("喝", "v"), ("奶茶", "drink")]
    kept = [
        new == old
        for words in sentences
        for new, old in zip(adapted.tag(words), bundled.tag(words), strict=True)
    ]
    assert sum(kept) > 0.97 * len(kept)
    assert adapted.model.sections.keys() == bundled.model.sections.keys()


def test_adapting_to_another_set_of_tags_never_mixes_the_two():
    other = [[(word, own.upper() * 2) for word, own in sentence] for sentence in TAGGED]
    adapted = Segmenter(train(other, base="bundled", tags=True))
    assert adapted.tag(["她", "购买", "家具"]) == [("她", "RR"), ("购买", "VV"), ("家具", "NN")]
    assert {own for _, own in adapted.tag("美丽的上海在东边")} <= {"RR", "VV", "NN", "UU"}


def test_what_is_missing_is_named(small_model, sentences):
    with pytest.raises(ModelError, match="--tags"):
        Segmenter(small_model).tag("好")
    with pytest.raises(ModelError, match="--base bundled"):
        Segmenter(small_model).entities("好")
    with pytest.raises(InputError, match="has no tags"):
        train(sentences, tags=True)


def test_the_commands(cli, tmp_path):
    text = "我在 北京。\n".encode()
    assert cli("cut", "--tags", stdin=text) == "我/r 在/p 北京/ns 。/w\n"
    assert (
        cli("cut", "--tagset", "upos", "--drop-punctuation", stdin=text)
        == "我/PRON 在/ADP 北京/PROPN\n"
    )
    assert json.loads(cli("cut", "--tags", "-f", "jsonl", stdin=text))["tokens"][2]["tag"] == "ns"
    assert cli("entities", stdin=b"\n" + text).splitlines() == [
        "name\tlabel\tline\tstart\tend",
        "北京\tLOC\t2\t3\t5",
    ]
    for name in "ab":
        (tmp_path / name).write_bytes(text)
    conllu = cli("cut", "--tags", "-f", "conllu", "a", "b")
    assert "3\t北京\t_\tPROPN\tns\t" in conllu
    assert re.findall("sent_id = (.*)", conllu) == ["1-1", "2-1"]
    (tmp_path / "gold").write_text(conllu.replace("\tns\t", "\tn\t"), encoding="utf-8")
    assert re.search(r"tag accuracy +75.00%\nUPOS accuracy +100.00%", cli("eval", "gold"))
    cli("train", "gold", "--tags", "-o", "a.model")
    assert cli("cut", "--tags", "-m", "a.model", stdin="北京。".encode()) == "北京/n 。/w\n"


def test_keywords_keep_to_tags_and_skip_measurements():
    text = "这款手机有16GB内存和5000mAh电池，支持5G，拍照清晰"
    assert {"16GB", "5000mAh"}.isdisjoint(dict(keywords(text)))
    assert "5G" in dict(keywords(text))
    assert list(dict(keywords(text, tags=["a"]))) == ["清晰"]
    with pytest.raises(InputError, match="No word gets the tag 'noun'"):
        keywords(text, tags=["noun"])


def test_the_docs_list_every_tag_with_a_true_example():
    rows = re.findall(
        r"^\| `(\w+)` \|[^|]*\| ([A-Z, ]+) \| (.*)\*\*(.+)\*\*(.*) \|$",
        (ROOT / "docs" / "tags.md").read_text("utf-8"),
        re.M,
    )
    listed = {f"{own} {upos}" for own, universal, *_ in rows for upos in universal.split(", ")}
    assert listed == set(Model.bundled().sections["tags"].facts["labels"])
    for own, _, before, word, after in rows:
        assert (word, own) in tag(before + word + after)


@pytest.mark.parametrize("word", ["但是", "所以", "而且", "不过", "于是"])
def test_conjunctions_are_not_adverbs(word):
    assert (word, "c") in tag(f"他来了，{word}我们走了。")


@pytest.mark.parametrize(
    "text",
    ["2019 年 12 月 31 日", "please let me know", "★☆→§", "aGVsbG8gV29ybGQ=", "南瓜粥里放松子"],
)
def test_what_is_never_a_name(text):
    assert entities(text) == []


def test_an_at_sign_is_no_part_of_a_name():
    assert [name.text for name in entities("回复@王小明：好的")] == ["王小明"]


@given(
    st.lists(
        st.sampled_from(["王小明", "绵阳市", "教育局", "英伟达", "松子", "在", "说", "，", "萧峰"])
    )
)
def test_tags_and_names_agree(words):
    text = "".join(words)
    kinds = {"nr": "PER", "ns": "LOC", "nt": "ORG"}
    found = entities(text)
    names, start = {(name.start, name.end): name.label for name in found}, 0
    for word, own in tag(text):
        end = start + len(word)
        if (start, end) in names or not any(s < end and start < e for s, e in names):
            assert kinds.get(own) == names.get((start, end))
        start = end


@pytest.mark.parametrize(
    ("own", "label"), [("n", None), ("nrf", "PER"), ("nsf", "LOC"), ("ntc", "ORG")]
)
@pytest.mark.parametrize("word", ["王小明", "松子"])
def test_a_user_words_tag_decides(word, own, label):
    found = Segmenter(user_words={word: own}).entities(f"我喜欢{word}。")
    assert [name.label for name in found] == ([label] if label else [])


def test_coarse_keeps_a_degree_apart_from_its_adjective():
    assert Segmenter(granularity="coarse")("很好，挺好") == ["很", "好", "，", "挺", "好"]
