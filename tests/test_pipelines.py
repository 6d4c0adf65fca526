"""Passes in any order give an answer or a clear error, and each does its own work."""

import json
import lzma
import pickle
import random
from contextlib import suppress
from itertools import product

import numpy as np
import pytest
from conftest import SAVED
from hypothesis import given
from hypothesis import strategies as st

from segmenter import Model, Segmenter, segment, tokenize, train
from segmenter.decoding.decoder import Decoder
from segmenter.output.joining import Joiner
from segmenter.output.lists import list_words
from segmenter.output.selection import Selection
from segmenter.output.tag_lists import list_entities, list_tags
from segmenter.output.token_lists import TokenLister
from segmenter.passes.assembly import PipelineBuilder
from segmenter.passes.kinds import Describer
from segmenter.passes.pipeline import Pass, Pipeline
from segmenter.saved import pack_segmenter, unpack_segmenter

FIRM = "深圳市岚海精密仪器有限公司"
TEXT = f"王小明在{FIRM}的图书馆用机器学习。"


def every_pass(builder):
    jobs = product([[], ["tags"], ["new words", "description", "full names"]], ["fine", "coarse"])
    made = [step for job in jobs for step in builder.build(*job).passes]
    return list({(type(step), step.gives): step for step in made}.values())


def test_no_order_of_passes_crashes():
    builder = PipelineBuilder(Model.bundled())
    tags, passes = builder.tag_names.of("pku"), every_pass(builder)
    outputs = [
        lambda pipeline: list_tags(pipeline, tags, TEXT),
        lambda pipeline: list_tags(pipeline, tags[:1], TEXT),
        lambda pipeline: list_entities(pipeline, builder.name_kinds, TEXT),
        lambda pipeline: Joiner(pipeline, " ", None, tags).join_lines(TEXT),
        lambda pipeline: TokenLister(pipeline, Selection((), None, None), True, True).tokens(TEXT),
    ]
    built = 0
    for order in product(passes, repeat=3):
        with suppress(ValueError):
            pipeline = Pipeline(builder.decoder, *order)
            built += 1
            assert "".join(list_words(pipeline, TEXT)) == TEXT
            for output in outputs:
                with suppress(ValueError):
                    output(pipeline)
    assert len(passes) ** 3 > 2 * built > 100


def test_a_wrong_pipeline_names_its_fault(small_model):
    builder = PipelineBuilder(Model.bundled())
    describer, *_, tagger = builder.build(["tags"]).passes
    with pytest.raises(ValueError, match="Tagger needs"):
        Pipeline(builder.decoder, tagger, describer)
    for stranger in (None, Pass(), Describer(Decoder(small_model, 1), False)):
        with pytest.raises(ValueError, match="no pass for this decoder"):
            Pipeline(builder.decoder, stranger)
    with pytest.raises(ValueError, match="needs names"):
        list_entities(builder.build(["description"]), builder.name_kinds, TEXT)


def test_a_pipeline_has_only_the_passes_that_it_needs():
    builder = PipelineBuilder(Model.bundled(), whole_names=False)
    assert builder.build([]).passes == ()
    assert builder.sections([], "coarse") == {"words", "coarse"}
    assert builder.sections(["names"], "medium") == {"words", "names"}


def test_coarse_joins_a_name_that_is_no_listed_term_and_still_does_once_saved():
    assert FIRM not in Segmenter(granularity="coarse", whole_names=False)(TEXT)
    coarse = Segmenter(granularity="coarse")
    assert FIRM in coarse(TEXT)
    assert unpack_segmenter(*pack_segmenter(coarse), "a file")(TEXT) == coarse(TEXT)


def test_a_term_with_a_latin_word_joins_no_other(sentences):
    coarse = Segmenter(train(sentences, coarse=["看书call", "看书T"]), granularity="coarse")
    assert (coarse("看书abc")[-1], coarse("看书T")) == ("abc", ["看书T"])


def test_averaging_finds_the_commoner_of_two_noisy_tags():
    words = [chr(0x4E00 + 3 * number) for number in range(1, 100)]
    corpus = [[(word, own), ("。", "w")] for word in words for own in "A" * 6 + "B" * 4]
    corpus = [[(w, t.swapcase() if ord(w) % 2 else t) for w, t in s] for s in corpus]
    mine = Segmenter(train(random.Random(0).sample(corpus, len(corpus)), tags=True))
    assert sum(mine.tag([word, "。"])[0][1] in "Aa" for word in words) >= 95


def test_a_common_word_takes_only_the_tags_that_it_was_seen_with():
    trained = train([[("我", "r"), ("书", "n")]] * 20 + [[("我", "r"), ("跑", "v")]], tags=True)
    section = trained.sections["tags"]
    labels = [label.split()[0] for label in section.facts["labels"]]
    transitions = np.zeros((len(labels),) * 2, np.int16)
    transitions[:, labels.index("v")] = 4000
    arrays = section.arrays | {"transitions": transitions.ravel()}
    eager = Segmenter(Model.of(trained.sections | {"tags": section._replace(arrays=arrays)}))
    assert eager.tag(["书", "龘"]) == [("书", "n"), ("龘", "v")]


@given(st.text('南京市 a1"\\\t\0\x7fé👍', min_size=1, max_size=30))
def test_json_has_the_tokens(cut, text):
    found = json.loads(cut(text, format="jsonl", encoding="utf-8"))["tokens"]
    assert found == [token._asdict() for token in tokenize(text, keep_whitespace=False)]


def test_conllu_counts_lines_across_blocks_and_threads(cut):
    blocks = cut("南京市长江大桥 很长\r\n\n" * 30_000, format="conllu", jobs=3).split("\n\n")
    assert [block.split("\n")[0] for block in blocks[:-1]] == [
        f"# sent_id = {line}" for line in range(1, 60_000, 2)
    ]


def test_results_that_an_earlier_release_pickled_still_open():
    data = lzma.decompress((SAVED / "format_2.results.pickle.xz").read_bytes())
    function, readings, explanation = pickle.loads(data)
    assert function is segment
    assert readings[0].words == [score.word for score in explanation.readings[0][:-1]]
