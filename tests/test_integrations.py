"""Each runs the real library. The clusters have worker processes of their own."""

import os
import pickle
import subprocess
import sys

from conftest import need

need("dask", "pyspark", "sklearn", "spacy")
import dask.bag
import dask.dataframe
import joblib
import pandas as pd
import pyarrow as pa
import pytest
import spacy
from conftest import SAMPLE, SAVED
from dask.distributed import Client
from hypothesis import given
from hypothesis import strategies as st
from pyarrow import parquet
from pyspark.sql import SparkSession
from sklearn.base import clone
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.model_selection import GridSearchCV
from sklearn.naive_bayes import MultinomialNB
from sklearn.pipeline import make_pipeline

from segmenter import InputError, Model, Segmenter, segment, train
from segmenter.integrations import dask as on_dask
from segmenter.integrations import spark as on_spark

TEXTS = ["我们今天在图书馆看书", None, "", "南京市长江大桥的石墨烯电池"] * 3


@pytest.fixture(scope="module")
def custom(small_model, tmp_path_factory):
    """Its files are gone, so workers can only get the model and the words from the object."""
    folder = tmp_path_factory.mktemp("custom")
    (folder / "words.txt").write_text("石墨烯电池\n", encoding="utf-8")
    small_model.save(folder / "a.model")
    segmenter = Segmenter(folder / "a.model", folder / "words.txt")
    (folder / "words.txt").unlink()
    if os.name == "posix":
        (folder / "a.model").unlink()
    assert segmenter(TEXTS[3]) != Segmenter(user_words=["石墨烯电池"])(TEXTS[3])
    return segmenter


def expected(segmenter):
    return [None if text is None else segmenter(text) for text in TEXTS]


def test_scikit_learn_keeps_the_words_through_clone_processes_and_joblib(custom, tmp_path):
    pipeline = make_pipeline(TfidfVectorizer(tokenizer=custom, token_pattern=None), MultinomialNB())
    search = GridSearchCV(
        clone(pipeline), {"multinomialnb__alpha": [0.1, 1]}, cv=2, n_jobs=2, error_score="raise"
    )
    search.set_params(scoring=lambda fitted, *_: "石墨烯电池" in fitted[0].vocabulary_)
    search.fit(["买石墨烯电池", "看书"] * 2, [0, 1] * 2)
    assert search.cv_results_["mean_test_score"].tolist() == [1, 1]
    joblib.dump(search.best_estimator_, tmp_path / "a.joblib")
    assert joblib.load(tmp_path / "a.joblib")[0].build_analyzer()(TEXTS[3]) == custom(TEXTS[3])


def test_scikit_learn_takes_the_plain_function(tmp_path):
    vectorizer = clone(TfidfVectorizer(tokenizer=segment, token_pattern=None))
    joblib.dump(vectorizer.fit(["南京市长江大桥"]), tmp_path / "a.joblib")
    assert joblib.load(tmp_path / "a.joblib").transform(["南京市"]).nnz == 1


def blank(**settings):
    tokenizer = {"@tokenizers": "segmenter.Tokenizer.v1", **settings}
    return spacy.blank("zh", config={"nlp": {"tokenizer": tokenizer}})


@pytest.fixture(scope="module")
def nlp():
    return blank()


@given(text=st.text("南京市长江大桥 \t\n\u3000a1，👍"))
def test_spacy_keeps_the_text(nlp, bundled, text):
    doc = nlp(text)
    assert doc.text == text
    assert [t.text for t in doc if not t.is_space] == [w for w in bundled(text) if not w.isspace()]


def test_spacy_keeps_the_model_and_words_on_disk(custom, small_model, tmp_path):
    small_model.save(tmp_path / "a.model")
    (tmp_path / "words.txt").write_text("石墨烯电池\n", encoding="utf-8")
    nlp = blank(model=str(tmp_path / "a.model"), user_words=str(tmp_path / "words.txt"))
    nlp.to_disk(tmp_path / "pipeline")
    assert [token.text for token in blank().from_bytes(nlp.to_bytes())(TEXTS[3])] == custom(
        TEXTS[3]
    )
    del nlp
    (tmp_path / "a.model").unlink()
    (tmp_path / "words.txt").unlink()
    # In a process that has not imported this package.
    code = f"import spacy; print(ascii([t.text for t in spacy.load('pipeline')({TEXTS[3]!a})]))"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.strip() == ascii(custom(TEXTS[3]))


def test_a_spacy_tokenizer_of_format_1_opens():
    tokenizer = blank().tokenizer.from_disk(SAVED / "format_1.tokenizer")
    assert [token.text for token in tokenizer("第12号石墨烯电池")] == ["第12号", "石墨烯电池"]


def test_spark_segments_a_column(custom, monkeypatch):
    need("java")
    monkeypatch.setenv("PYSPARK_PYTHON", sys.executable)
    monkeypatch.setenv("SPARK_LOCAL_IP", "127.0.0.1")
    builder = SparkSession.builder.master("local-cluster[2,1,1024]")
    with builder.config("spark.ui.enabled", False).getOrCreate() as spark:
        table = spark.createDataFrame(list(enumerate(TEXTS)), "id int, text string").repartition(4)
        for _ in range(2):
            cut = table.withColumn("words", on_spark.segment_column("text", custom))
            assert [row.words for row in sorted(cut.collect())] == expected(custom)
            monkeypatch.delattr(on_spark.functions, "arrow_udf", raising=False)  # As before 4.1.


@pytest.fixture(scope="module")
def cluster():
    with Client(n_workers=2, threads_per_worker=1, dashboard_address=None) as client:
        assert len({os.getpid(), *client.run(os.getpid).values()}) == 3
        yield client


def test_dask_segments_a_column(cluster, custom, tmp_path):
    table = dask.dataframe.from_pandas(pd.DataFrame({"text": TEXTS}), npartitions=3)
    table["words"] = on_dask.segment_column(table["text"], custom)
    assert pa.array(table.compute()["words"]).to_pylist() == expected(custom)
    table.to_parquet(tmp_path)
    assert parquet.read_table(tmp_path)["words"].to_pylist() == expected(custom)
    assert pd.read_parquet(tmp_path, dtype_backend="pyarrow")["words"][0] == custom(TEXTS[0])


@pytest.mark.parametrize("order", [2, 3])
def test_shards_give_the_model_of_one_process(cluster, sentences, tmp_path, order):
    # More shards than are merged at once, one empty, and two spellings of one word apart.
    shards = [[], [["圖書館", "７", "个"]], *([words] for words in sentences)]
    for number, shard in enumerate(shards):
        (tmp_path / f"{number:02}.txt").write_text("\n".join(map(" ".join, shard)), "utf-8")
    options = {"order": order, "lexicon": ["石墨烯"]}
    assert on_dask.train(tmp_path, **options).to_bytes() == train(tmp_path, **options).to_bytes()


def test_a_bag_may_hold_tagged_lines_or_word_lists(cluster, sentences, small_model):
    tagged = [" ".join(f"{word}/n" for word in words) for words in sentences]
    for items in (tagged, sentences):
        bag = dask.bag.from_sequence(items, npartitions=3)
        assert on_dask.train(bag).to_bytes() == small_model.to_bytes()
    with pytest.raises(InputError, match="several lines"):
        on_dask.train(dask.bag.from_sequence(["我 B", "们 E"], npartitions=1))


def test_sampling_for_the_evidence_leaves_the_ngrams_exact(cluster, small_model):
    lines = dask.bag.read_text(SAMPLE, blocksize=300)
    assert lines.npartitions > 2
    sampled = on_dask.train(lines, sample_words=60)
    assert sampled.info()["words"] == small_model.info()["words"]
    for table in ("vocabulary", "unigrams", "bigrams"):
        assert sampled.arrays[table] == small_model.arrays[table]
    assert sampled.arrays["pairs"] != small_model.arrays["pairs"]
    with pytest.raises(InputError, match="empty"):
        on_dask.train([])


def test_a_saved_spacy_tokenizer_holds_even_the_bundled_model(nlp):
    for copy in (blank().from_bytes(nlp.to_bytes()), pickle.loads(pickle.dumps(nlp))):
        assert copy.tokenizer.segmenter.model is not Model.bundled()
        assert [token.text for token in copy(TEXTS[3])] == segment(TEXTS[3])


def test_spacy_can_set_tags_and_entities_and_has_a_pipe():
    nlp = blank().from_bytes(blank(tags=True, entities=True, granularity="fine").to_bytes())
    (doc,) = nlp.tokenizer.pipe(["王小明  在北京大学"])
    assert [(token.tag_, token.pos_) for token in doc][2:4] == [("_SP", "SPACE"), ("p", "ADP")]
    assert [(name.text, name.start_char) for name in doc.ents] == [("王小明", 0), ("北京大学", 6)]


def test_dask_keeps_a_named_index(tmp_path):
    need("dask", "pyarrow")
    import dask.dataframe as dd
    import pandas as pd
    import pyarrow.parquet as pq

    from segmenter.integrations.dask import segment_column

    texts = pd.Series(["今天下雨"], pd.Index(["a"], name="key"), name="text")
    segment_column(dd.from_pandas(texts, npartitions=1)).to_frame().to_parquet(tmp_path)
    assert pq.read_table(tmp_path).to_pylist() == [{"text": ["今天", "下雨"], "key": "a"}]
