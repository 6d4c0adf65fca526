"""Names of the user's own kinds: their corpora, their trainer and their scores."""

import json
import lzma
import random
from itertools import product

import numpy as np
import pytest
from conftest import SAVED
from hypothesis import given
from hypothesis import strategies as st

from segmenter import InputError, Model, Segmenter, entities, evaluate_names, train
from segmenter.files.name_corpora import read_named
from segmenter.passes.assembly import PipelineBuilder
from segmenter.passes.naming import NameFinder
from segmenter.training.chain_fitting import ITEM

NAMED = [
    ("每天吃阿莫西林和钙", [(3, 7, "药"), (8, 9, "药")]),
    ("头痛头晕", [(0, 2, "S"), (2, 4, "S")]),
]


def rows(scheme, separator=" "):
    for text, names in NAMED:
        tags = ["O"] * len(text)
        for start, end, label in names:
            alone, begin, middle, last = scheme
            places = begin + middle * (end - start - 2) + last if end > start + 1 else alone
            tags[start:end] = [f"{place}-{label}" for place in places]
        yield from map(separator.join, zip(text, tags, strict=True))
        yield ""


def records(key, shape):
    for text, names in NAMED:
        yield json.dumps({"text": text, key: [shape(*name) for name in names]})


FORMS = {
    "bio.txt": "\n".join(rows("BBII")),
    "bmes.txt": "\n".join(rows("SBME", "\t")),
    "bilou.tsv": "\n".join(rows("UBIL", "\tn\t")),
    "lists.jsonl": "\n".join(records("entities", lambda *name: name)),
    "doccano": "\n".join(records("label", lambda *name: name)),
    "spans.json": "\n".join(records("spans", lambda s, e, x: {"start": s, "end": e, "label": x})),
}


@pytest.mark.parametrize("name", FORMS)
@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("gbk", "\n")])
def test_every_form_gives_the_same_names(tmp_path, name, encoding, newline):
    (tmp_path / name).write_text(FORMS[name], encoding=encoding, newline=newline)
    assert list(read_named(tmp_path / name)) == NAMED


@pytest.mark.parametrize(
    ("line", "fault"),
    [
        ('{"text": "北京", "entities": [[0, 3, "LOC"]]}', "offsets 0 and 3"),
        (
            '{"text": "北京", "entities": [{"start": 0, "end": 1, "label": "L", "text": "北京"}]}',
            "offsets",
        ),
        ('{"text": "北京市", "entities": [[0, 2, "A"], [0, 3, "B"]]}', "overlap"),
        ('{"text": "北京"}', "expected"),
        ("北京 很 大", "expected a character"),
    ],
)
def test_a_faulty_line_is_named(tmp_path, line, fault):
    (tmp_path / "a").write_text(f"\n{line}\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"line 2: .*{fault}"):
        train(names=tmp_path / "a", base="bundled")


def prescriptions(rng, stems, count):
    for _ in range(count):
        before, drug = (
            rng.choice(["每天吃", "医生开了", "请停用"]),
            "".join(rng.sample(stems, 2)) + "片",
        )
        yield f"{before}{drug}，多喝水", [(len(before), len(before) + 3, "DRUG")]


def test_new_labels_carry_over_to_unseen_names(bundled):
    rng, stems = random.Random(0), [chr(0x82A0 + number) for number in range(300)]
    mine = Segmenter(train(names=list(prescriptions(rng, stems[:200], 200)), base="bundled"))
    scores = evaluate_names(mine, list(prescriptions(rng, stems[200:], 50)))
    assert scores.f1 == scores.labels["DRUG"].f1 > 0.95
    assert mine("南京市长江大桥") == bundled("南京市长江大桥")
    assert mine.tag("我爱北京")[-1] == ("北京", "ns")
    assert Segmenter(mine.model, (), {"多喝": "DRUG"}).entities("多喝水") == [
        ("多喝", 0, 2, "DRUG")
    ]


def test_the_same_labels_add_to_what_the_base_knows():
    corpus = [("松松在喵星的汪汪队", [(0, 2, "PER"), (3, 5, "LOC"), (6, 9, "ORG")])]
    mine = Segmenter(train(names=corpus, base="bundled"))
    assert evaluate_names(mine, corpus).f1 == 1
    assert mine.entities(text := "王小明从北京去了中国人民银行") == entities(text)


def test_the_commands_train_and_score_names(cli, tmp_path):
    (tmp_path / "a.bio").write_text(FORMS["bio.txt"], encoding="utf-8")
    (tmp_path / "b.bio").write_text(FORMS["bio.txt"].replace("钙 B-药", "钙 O"), encoding="utf-8")
    assert "segmented corpus" in cli("train", "--names", "a.bio", "-o", "m", status=1)
    cli("train", "--names", "a.bio", "--base", "bundled", "-o", "m")
    assert cli("eval", "a.bio", "-m", "m").endswith("all\t4\t100.00%\t100.00%\t100.00%\n")
    assert "药\t2\t100.00%\t50.00%\t66.67%" in cli("eval", "a.bio", "b.bio")


@given(st.integers(0, 10**6), st.text("我们看书", min_size=1, max_size=4))
def test_the_names_score_as_high_as_the_best_by_brute_force(small_model, seed, text):
    section = train(names=NAMED, base=small_model).sections["names"]
    weights = np.random.RandomState(seed).randint(-99, 99, len(section.arrays["weights"]), np.int8)
    section = section._replace(arrays=section.arrays | {"weights": weights})
    builder = PipelineBuilder(Model.of(small_model.sections | {"names": section}))
    finder = NameFinder(builder.decoder, builder.model.chain("names"), b"\0", False, False)
    items = np.frombuffer(finder.items(builder.build(["description"]), text), ITEM)[:-1]
    labels = section.facts["labels"]

    def score(names):
        path = ["O"] * len(text)
        for start, end, kind in names:
            places = "B" + "I" * (end - start - 2) + "E" if end > start + 1 else "S"
            path[start:end] = [f"{place}-{kind}" for place in places]
        rows = (item["features"][: item["feature_count"]] for item in items)
        return sum(weights[row + labels.index(x)].sum() for row, x in zip(rows, path, strict=True))

    def every_set(start):
        if start == len(text):
            return [[]]
        firsts = product(range(start + 1, len(text) + 1), ["S", "药"])
        named = [[(start, end, kind), *rest] for end, kind in firsts for rest in every_set(end)]
        return every_set(start + 1) + named

    found = [name[1:] for name in Segmenter(builder.model).entities(text)]
    assert score(found) == max(map(score, every_set(0)))


def test_a_name_may_stand_anywhere_in_a_long_clause(small_model):
    mine = Segmenter(
        train(names=[("我看书我我", [(1, 3, "X")]), ("看书", [(0, 2, "X")])], base=small_model)
    )
    for before in range(100, 130):
        assert [name.start for name in mine.entities("我" * before + "看书我")] == [before]


def test_a_model_of_the_second_release_gives_the_answers_that_it_gave():
    model = Model(lzma.decompress((SAVED / "format_2.model.xz").read_bytes()))
    answers = json.loads((SAVED / "format_2.answers.json").read_bytes())
    for granularity, text, tags, names, parts in answers:
        old = Segmenter(model, granularity=granularity)
        found = old.tag(text), old.entities(text), [t.word for t in old.tokenize(text, "search")]
        assert json.loads(json.dumps(found)) == [tags, names, parts]
