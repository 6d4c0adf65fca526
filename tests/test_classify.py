import csv
import json
import math
import pickle
import random
import re
import struct
import subprocess
import sys
import zlib

import numpy as np
import pytest
import regex
from conftest import need

need("sklearn", "pandas")
import pandas as pd
from conftest import ROOT, SAVED
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from test_fuzz import ROUNDS, damaged

from segmenter import InputError, Model, ModelError, Segmenter
from segmenter.classify import TextClassifier
from segmenter.cli.classify_command import METHODS
from segmenter.counting.counts import ID_BITS
from segmenter.files.container import PREFIX

MAIL = ROOT / "data" / "sample_mail.csv"
ROWS = list(csv.DictReader(MAIL.read_text(encoding="utf-8").splitlines()))
TEXTS, LABELS = [row["text"] for row in ROWS], [row["label"] for row in ROWS]
SPAM, HAM = "点击链接免费领取大奖", "明天下午开会讨论报告"


def fitted(method, x, y, **options):
    """From the documents of class x and of class y. Each letter is a word."""
    return TextClassifier(method, **options).fit(
        list(map(" ".join, x + y)), ["x"] * len(x) + ["y"] * len(y)
    )


def assert_posterior(classifier, document, x, y):
    """`x` and `y` are P(class)·P(document | class)."""
    assert classifier.predict_proba([document])[0] == pytest.approx([x / (x + y), y / (x + y)])


def links(classifier):
    words = dict(map(reversed, classifier.word_ids_.items()))
    pairs = (divmod(key, 1 << ID_BITS) for key in classifier.likelihood_.pair_keys.tolist())
    return {words[parent] + words[child] for parent, child in pairs}


def test_multinomial_by_hand():
    # x has a 3 times and b once; y has b and c once. The unseen z counts for nothing.
    classifier = fitted("multinomial", ["aab", "a"], ["bc"])
    assert_posterior(classifier, "a a c z", 2 / 3 * (4 / 7) ** 2 / 7, 1 / 3 * (1 / 5) ** 2 * 2 / 5)


def test_bernoulli_by_hand():
    # P(a, b, c present) is 3/4, 2/4, 1/4 in x and 1/3, 2/3, 2/3 in y.
    classifier = fitted("bernoulli", ["aab", "a"], ["bc"])
    assert_posterior(classifier, "a a c", 2 / 3 * 3 / 4 * 2 / 4 / 4, 1 / 3 / 3 / 3 * 2 / 3)


def test_chain_by_hand():
    # In each class a, b and the end have one predecessor: they keep (1 - 1/2) / 3 each, and share
    # the other half with the unknown word. Every pair is seen once: it keeps 1/2, and leaves 1/2.
    alone = 1 / 6 + 1 / 8
    seen, unseen = 1 / 2 + alone / 2, alone / 2
    classifier = fitted("chain", ["ab"], ["ba"])
    assert_posterior(classifier, "a b", seen**3, unseen**3)
    assert_posterior(classifier, "a b a", seen**2 * unseen**2, unseen**2 * seen**2)
    assert_posterior(classifier, "a b b", seen**3 * unseen, unseen**4)


# Within x, b copies a, and c is independent of both. Within y, c copies b, and a is always absent.
STAR = ["abc", "ab", "c", ""], ["bc", "bc", ""]


def test_spode_by_hand():
    classifier = fitted("spode", *STAR)
    assert links(classifier) == {"BA", "BC"}
    # P(class) · P(b) · P(a | b) · P(not c | b)
    assert_posterior(classifier, "a b", 4 / 7 * 3 / 6 * 3 / 4 * 2 / 4, 3 / 7 * 3 / 5 / 4 / 4)
    # P(class) · P(not b) · P(not a | not b) · P(c | not b)
    assert_posterior(classifier, "c c", 4 / 7 * 3 / 6 * 3 / 4 * 2 / 4, 3 / 7 * 2 / 5 * 2 / 3 / 3)


def test_tan_by_hand():
    # Only x has a, so it is the root. Given the class, a and b share 4 log 2 nats (in x), b and c
    # 1.91 (in y), c and d 4 log 2 (in x) and 0.52 (in y), b and d 0.52, and a with c or d nothing.
    classifier = fitted("tan", ["abcd", "ab", "cd", ""], ["bcd", "bc", ""])
    assert links(classifier) == {"AB", "BC", "CD"}
    # P(class) · P(not a) · P(b | not a) · P(c | b) · P(not d | c)
    x = 4 / 7 * 3 / 6 * 1 / 4 * 2 / 4 * 1 / 4
    assert_posterior(classifier, "b c", x, 3 / 7 * 4 / 5 * 3 / 5 * 3 / 4 * 2 / 4)


def test_the_trees_keep_to_the_most_informative_words():
    classifier = fitted("tan", *STAR, max_words=1)
    assert_posterior(classifier, "a b c", 4 / 7 * 3 / 6, 3 / 7 * 1 / 5)


def test_attributes_by_hand():
    # The hours have mean 2 and variance 1 in x, mean 6 and variance 4 in y. The 7 never varies.
    rows = [("a", hour, 7) for hour in (1, 3, 4, 8)]
    classifier = TextClassifier("multinomial").fit(rows, list("xxyy"))
    assert_posterior(classifier, ("a", 4, 9), math.exp(-4 / 2), math.exp(-4 / 8) / 2)
    with pytest.raises(InputError, match="takes 2 attributes"):
        classifier.predict(["a"])


def test_an_attribute_that_never_varied_in_a_class_does_not_rule_it_out():
    classifier = TextClassifier().fit([("a", 1), ("a", 1), ("b", 0), ("b", 9)], list("xxyy"))
    assert classifier.predict([("a", 1.2)]) == ["x"]


def test_a_rare_flag_does_not_outweigh_the_text():
    rows = [(text, place == 0) for place, text in enumerate(TEXTS)]
    assert TextClassifier().fit(rows, LABELS).predict([(TEXTS[-1], True)]) == ["ham"]


def test_a_tables_columns_go_by_name():
    table = pd.DataFrame({"text": list("abab"), "hour": [1, 9, 2, 8], "size": [9, 1, 8, 2]})
    classifier = TextClassifier().fit(table, list("xyxy"))
    assert classifier.score(table[["size", "hour", "text"]], list("xyxy")) == 1
    with pytest.raises(InputError, match="needs the columns"):
        classifier.predict(table[["text", "hour"]])


def test_a_close_call_gets_the_default():
    # Each a makes x twice as likely.
    classifier = fitted("multinomial", ["a"], ["b"], threshold=4, default="y")
    assert classifier.predict(["a", "a a", "b", ""]).tolist() == ["y", "x", "y", "y"]
    classifier.set_params(default="unsure")
    assert classifier.predict(["a", "b b b"]).tolist() == ["unsure", "y"]
    numbered = TextClassifier("multinomial", None, 4, default="?").fit(["a", "b"], [1, 2])
    assert numbered.predict(["a", "b b"]).tolist() == ["?", 2]
    assert numbered.score(["a", "b b"], [1, 2]) == 0.5


@pytest.mark.parametrize("method", METHODS)
def test_each_method_filters_the_sample_in_either_script(method):
    classifier = TextClassifier(method).fit(TEXTS, LABELS)
    assert classifier.predict([SPAM, HAM]).tolist() == ["spam", "ham"]
    simplified, traditional = classifier.predict_proba([SPAM, "點擊鏈接免費領取大獎"])
    assert simplified == pytest.approx(traditional)
    assert classifier.predict_proba([]).shape == (0, 2)


@pytest.mark.parametrize("method", ["multinomial", "bernoulli", "spode", "tan"])
def test_reasons_add_up_to_what_the_words_changed(method):
    classifier = TextClassifier(method).fit(TEXTS, LABELS)
    text = f"{SPAM}，明天点击"
    with_words, without = classifier.predict_log_proba([text, ""]) @ [-1, 1]
    reasons = classifier.reasons(text, None)
    assert sum(weight for _, weight in reasons) == pytest.approx(with_words - without)
    assert reasons[0].weight > 0


def test_reasons_speak_for_the_answer_given():
    classifier = fitted("multinomial", ["a"], ["b"])
    assert classifier.reasons("b a a z") == [
        ("a", pytest.approx(2 * math.log(2))),
        ("b", pytest.approx(-math.log(2))),
    ]
    classifier.set_params(threshold=9, default="y")
    assert classifier.reasons("b a a z", 1) == [("a", pytest.approx(-2 * math.log(2)))]
    assert TextClassifier().fit(TEXTS, LABELS).reasons(SPAM, 1)[0].word in ("点击", "链接", "领取")


def test_it_is_a_scikit_learn_estimator():
    classifier = TextClassifier(segmenter=Segmenter(user_words=["点击链接"]))
    search = GridSearchCV(
        clone(classifier), {"method": ["chain", "tan"]}, cv=2, error_score="raise"
    )
    table = pd.DataFrame({"body": TEXTS, "length": list(map(len, TEXTS))})
    best = pickle.loads(pickle.dumps(search.fit(table, pd.Series(LABELS)).best_estimator_))
    assert "点击链接" in best.word_ids_
    assert best.score(table, LABELS) > 0.9


@pytest.mark.parametrize(
    ("documents", "labels", "options", "cause"),
    [
        (["a", "b"], ["x", "x"], {}, "Every document has the label 'x'"),
        ([], [], {}, "0 documents"),
        (["a", "b"], ["x"], {}, "2 documents and 1 labels"),
        (["a", "b"], ["x", None], {}, "Document 1 has no label"),
        (["a", "b"], [math.nan, "x"], {}, "Document 0 has no label"),
        (["", " "], ["x", "y"], {}, "no words"),
        ([("a", 1), ("b", math.nan)], ["x", "y"], {}, "finite number"),
        ([("a", 1), "b"], ["x", "y"], {}, "same attributes"),
        (["a", "b"], ["x", "y"], {"threshold": 2}, "needs a default"),
        (["a"] * 2200, [n // 2 for n in range(2200)], {}, "limit is 1,000"),
    ],
)
def test_bad_training_data_is_named(documents, labels, options, cause):
    with pytest.raises(InputError, match=cause):
        TextClassifier(**options).fit(documents, labels)


@pytest.mark.parametrize("method", METHODS)
def test_a_saved_classifier_keeps_its_segmenter(method, small_model, tmp_path):
    segmenter = Segmenter(
        small_model,
        ["点击链接"],
        patterns=[re.compile("免.", re.I), regex.compile(r"领\L<next>", next=["取"])],
    )
    rows = [(text, len(text)) for text in TEXTS]
    classifier = TextClassifier(method, segmenter, 3, default="ham").fit(rows, LABELS)
    classifier.save(tmp_path / "a")
    loaded = TextClassifier.load(tmp_path / "a")
    assert (loaded.predict_proba(rows) == classifier.predict_proba(rows)).all()
    assert loaded.reasons((SPAM, 9)) == classifier.reasons((SPAM, 9))
    assert loaded.get_params() | {"segmenter": segmenter} == classifier.get_params()
    assert loaded.segmenter(SPAM)[:3] == ["点击链接", "免费", "领取"]
    assert loaded.segmenter.model.to_bytes() == small_model.to_bytes()


def test_a_saved_classifier_holds_even_the_bundled_model(tmp_path):
    classifier = TextClassifier().fit(TEXTS, LABELS)
    classifier.save(tmp_path / "a")
    for copy in (TextClassifier.load(tmp_path / "a"), pickle.loads(pickle.dumps(classifier))):
        assert copy.segmenter_.model is not Model.bundled()
        assert (copy.predict_proba(TEXTS) == classifier.predict_proba(TEXTS)).all()


def test_a_classifier_of_format_1_opens():
    classifier = TextClassifier.load(SAVED / "format_1.classifier")
    assert_posterior(classifier, "a b", (1 / 2 + 7 / 48) ** 3, (7 / 48) ** 3)


@pytest.mark.filterwarnings("ignore::RuntimeWarning")
@pytest.mark.parametrize("method", ["chain", "tan"])
def test_a_damaged_file_is_refused_or_answers(method, tmp_path):
    path, rng, refused = tmp_path / "a", random.Random(0), 0
    fitted(method, *STAR).save(path)
    whole = path.read_bytes()
    for _ in range(ROUNDS):
        content = damaged(whole[PREFIX.size :], rng, True)
        checksum = struct.pack("<I", zlib.crc32(content))
        path.write_bytes(whole[:12] + checksum + whole[16 : PREFIX.size] + content)
        try:
            assert len(TextClassifier.load(path).predict(["a b c", ""])) == 2
        except ModelError:
            refused += 1
    assert 0 < refused < ROUNDS
    path.write_bytes(pickle.dumps(np.zeros(9)))
    with pytest.raises(ModelError, match="is not a segmenter classifier"):
        TextClassifier.load(path)


def test_importing_the_package_loads_no_library():
    code = "import segmenter, sys; segmenter.segment('你好'); print(*sys.modules)"
    loaded = set(subprocess.check_output([sys.executable, "-c", code], text=True).split())
    unwanted = {"segmenter.classify", "sklearn", "scipy", "numpy", "regex", "spacy", "dask"}
    assert "segmenter.bundled_segment" in loaded
    assert not loaded & unwanted


def test_every_form_of_a_labelled_file_gives_the_same_classifier(cli, tmp_path):
    def table(delimiter):
        return "".join(delimiter.join(row.values()) + "\r\n" for row in ROWS)

    records = (json.dumps(row | {"hour": int(row["hour"])}) for row in ROWS)
    shouted = table(";").replace("ham;明", " HAM ;明").replace("ham;快", "ｈａｍ.;快")
    forms = {
        "a.tsv": ("label\ttext\thour\n" + table("\t")).encode("utf-16"),
        "b.csv": f"邮件样本\n\nLabel;TEXT;Hour\n{shouted};;\n".encode("gbk"),
        "c.jsonl": "\n".join(records).encode(),
    }
    cli("classify", "train", MAIL, "--attribute", "hour", "-o", "clean")
    for name, data in forms.items():
        (tmp_path / name).write_bytes(data)
        cli("classify", "train", name, "--attribute", "hour", "-o", "other")
        assert (tmp_path / "other").read_bytes() == (tmp_path / "clean").read_bytes()
    assert re.search(r"accuracy +1.000 +24", cli("classify", "eval", "clean", "c.jsonl"))
    assert cli("classify", "predict", "clean", "a.tsv").count("\nspam\t") == 12


def test_predictions_keep_the_text_as_text(cli, tmp_path):
    TextClassifier().fit(TEXTS, LABELS).save(tmp_path / "a")
    options = ["--threshold", "5", "--default", "unsure", "--reasons"]
    printed = cli("classify", "predict", "a", *options, stdin=f"{SPAM}\n=SUM\n".encode())
    header, spam, formula = csv.reader(printed.splitlines(), delimiter="\t")
    assert header == ["label", "probability", "reasons", "line", "text"]
    assert (spam[0], *spam[3:]) == ("spam", "1", SPAM)
    assert "点击(+" in spam[2]
    assert formula == ["unsure", "", "", "2", "'=SUM"]
    assert "--column" in cli("classify", "predict", "a", stdin=MAIL.read_bytes(), status=1)


def test_predictions_read_back_as_they_were(cli, tmp_path):
    TextClassifier().fit(["很好", "太差"], ["+1", "-1"]).save(tmp_path / "a")
    (tmp_path / "a.jsonl").write_text('{"text": "太差\\r"}', "utf-8")
    (tmp_path / "b.txt").write_text("很好,text\n", "utf-8")
    cli("classify", "predict", "a", "a.jsonl", "b.txt", "-o", "out.csv")
    with open(tmp_path / "out.csv", encoding="utf-8", newline="") as file:
        rows = [(row["label"], row["file"], row["text"]) for row in csv.DictReader(file)]
    assert rows == [("-1", "a.jsonl", "太差\r"), ("+1", "b.txt", "很好,text")]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "a.csv is empty"),
        ("text,label\n", "a.csv is empty"),
        ("text,label\n你好,x\n再见,x\n", "Every document has the label 'x'"),
        ("text,label\n你好,x\n再见,\n", "a.csv, line 3: there is no label"),
        ("text,label\n你好,x\n再见,y\n,合计\n", "line 4: no text has the label '合计'"),
        ("text,label\n你好,1\n再见,1.0\n", "Every document has the label '1'"),
        ("text,kind\n你好,x\n", "no column 'label'. Choose a column with --label: 'text', 'kind'"),
    ],
)
def test_a_bad_labelled_file_is_named(cli, tmp_path, content, cause):
    (tmp_path / "a.csv").write_text(content, encoding="utf-8")
    assert cause in cli("classify", "train", "a.csv", "-o", "a", status=1)
    assert not (tmp_path / "a").exists()


def test_labels_may_be_a_table_of_one_column():
    labels = pd.DataFrame({"label": LABELS})
    assert TextClassifier().fit(TEXTS, labels).score(TEXTS, labels) == 1
