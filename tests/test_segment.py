import copy
import json
import multiprocessing
import pickle
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import count, islice
from pathlib import Path

import pytest
import regex
from hypothesis import given
from hypothesis import strategies as st

import segmenter
from segmenter import InputError, Segmenter, segment

CASES = [
    json.loads(line)
    for line in Path(__file__)
    .with_name("hard_cases.jsonl")
    .read_text(encoding="utf-8")
    .splitlines()
]
AWKWARD = (
    "南京市长江大桥這裡𠮷\0\ud800\udfff \n\r\t\u3000\ufeff\u200d\ufe0f\u0301👨🏽🇨a1５.,:/@-+%_'#（"
)
any_text = st.text(st.sampled_from(AWKWARD), max_size=60) | st.text(max_size=60)


def test_the_headline_examples():
    assert segment("南京市长江大桥") == ["南京市", "长江大桥"]
    assert segment("南京市长今天发表讲话") == ["南京", "市长", "今天", "发表", "讲话"]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["id"])
def test_hard_case(case):
    settings = {key: case[key] for key in ("user_words", "granularity") if key in case}
    words = set(Segmenter(**settings)(case["text"]))
    assert words >= set(case["words"])
    assert words.isdisjoint(case["not_words"])


@given(any_text)
def test_no_text_is_lost(small_model, text):
    for words in (segment(text), Segmenter(small_model, evidence=0)(text)):
        assert "".join(words) == text
        assert all(words)


@given(any_text, any_text)
def test_lines_are_independent(first, second):
    first, second = first.strip(), second.strip()
    assert segment(f"{first}\n{second}") == [*segment(first), "\n", *segment(second)]


@pytest.mark.parametrize(
    "run",
    [
        *["3.14", "12,480", "1,234.5", "99.7%", "08:45", "2031-04-09", "2031/4/9", "192.0.2.15"],
        *["３．１４", "５０％", "v2.10.3", "5G", "résumé", "re\u0301sume\u0301", "спасибо", "안녕"],
        *[
            "max_retry_count",
            "__init__",
            "C++",
            "C#",
            "Wi-Fi",
            "COVID-19",
            "don't",
            "AT&T",
            "Node.js",
        ],
        *["https://example.org/a_(b)?x=1&y=%20#z", "www.example.org/a", "example.com/a?b=1"],
        *["first.last+tag@mail.example.org", "12345@example.org"],
        *["👨‍👩‍👧", "👍🏽", "🇨🇳", "1️⃣", "❤️", " \t\r\n\u3000"],
    ],
)
def test_a_run_is_never_cut(small_model, run):
    assert run in segment(f"这是{run}，对吗")
    assert run in Segmenter(small_model, evidence=0)(f"这是{run}。")


@pytest.mark.parametrize(
    "words",
    [
        ["100", "，", "200", "，", "300"],
        ["1", ",", "2"],
        ["1998", "-", "2000"],
        ["(", "http://example.org/a", ")", "."],
        ["#", "iPhone", "#"],
        ["🇨🇳", "🇯🇵"],
        ["😀", "😀"],
        ["2024", "年", "3", "月"],
    ],
)
def test_a_run_takes_no_more_than_its_own(words):
    assert segment("".join(words)) == words


@given(
    st.lists(
        st.sampled_from(["葛\U000e0100", "é", "e\u0301", "👩🏽‍🚀", "🇨🇳", "中", "\r\n", "।", "कि"])
    )
)
def test_no_grapheme_cluster_is_cut(clusters):
    text = "".join(clusters)
    inner = [regex.findall(r"\X", word) for word in segment(text)]
    assert [cluster for word in inner for cluster in word] == regex.findall(r"\X", text)


def test_script_and_width_change_no_cut():
    plain = segment("他看着台湾的ABC软件，说“这里有12个问题”")
    other = segment("他看著臺灣的ＡＢＣ軟件，說「這裡有１２個問題」")
    assert list(map(len, plain)) == list(map(len, other))


@pytest.mark.parametrize("text", [None, b"abc", 7, ["你好"]])
def test_only_str_is_accepted(text):
    with pytest.raises(TypeError, match="must be a str"):
        segment(text)


def test_a_subclass_of_str_is_accepted():
    class Text(str):
        pass

    assert segment(Text("美丽世界")) == ["美丽", "世界"]


@pytest.mark.parametrize(
    "unit", ["哈", "的", "龘", "1", "a", ".", "@", "a.", "a@", "a-", "1,", "\u0301"]
)
def test_a_long_repetition_is_kept_whole(unit):
    assert "".join(segment(unit * 100_000)) == unit * 100_000


def test_a_text_past_the_limit_is_refused():
    with pytest.raises(InputError, match="40,000,000"):
        segment("a" * 40_000_001)


@pytest.mark.parametrize("evidence", [-1, float("nan"), 101])
def test_a_senseless_weight_is_refused(evidence):
    with pytest.raises(ValueError, match="evidence"):
        Segmenter(evidence=evidence)


MANY = [f"第{number}句：{case['text']}" * (number % 5) for number in range(60) for case in CASES]


@pytest.mark.parametrize("workers", [None, 1, 3])
def test_segment_many_keeps_the_order(bundled, workers):
    assert list(bundled.segment_many(MANY, workers)) == list(map(segment, MANY))


def test_segment_many_is_lazy(bundled):
    numbers = count()
    assert list(islice(bundled.segment_many((f"{n}号" for n in numbers), 2), 2))[1] == ["1", "号"]
    assert next(numbers) < 100_000


def test_segment_many_gives_all_that_came_before_a_bad_text(bundled):
    results = bundled.segment_many([*MANY, None, "你好"], 2)
    assert len(list(islice(results, len(MANY)))) == len(MANY)
    with pytest.raises(TypeError):
        next(results)


def test_threads_share_a_segmenter():
    shared = Segmenter(user_words=["润颜"], patterns=[r"第\d+句"])
    texts = ["".join(MANY[start::40]) for start in range(40)]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(shared, texts)) == list(map(shared, texts))


@pytest.mark.parametrize(
    "method", sorted({"fork", "spawn"} & set(multiprocessing.get_all_start_methods()))
)
def test_a_segmenter_goes_to_another_process(small_model, tmp_path, method):
    small_model.save(tmp_path / "small.model")
    (tmp_path / "words.txt").write_text("看书\n", encoding="utf-8")
    custom = Segmenter(
        tmp_path / "small.model", forced_words=tmp_path / "words.txt", patterns=["今天在"]
    )
    (tmp_path / "words.txt").unlink()
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply(custom, ["我们今天在图书馆看书"]) == ["我们", "今天在", "图书馆", "看书"]


def test_a_pickle_does_not_hold_the_bundled_model():
    original = Segmenter(user_words=["润颜"], blocked_words=["乳液"], evidence=1)
    assert len(pickle.dumps(original)) < 1000
    for twin in (
        pickle.loads(pickle.dumps(original)),
        copy.copy(original),
        copy.deepcopy(original),
    ):
        assert twin.settings == original.settings
        assert twin("润颜乳液") == ["润颜", "乳", "液"]


def test_segmenting_imports_nothing_heavy():
    script = "import sys, segmenter; segmenter.segment('你好'); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    heavy = {
        "numpy",
        "regex",
        "click",
        "charset_normalizer",
        "marisa_trie",
        "sklearn",
        "segmenter.classify",
    }
    assert heavy.isdisjoint(loaded)


def test_an_uncompiled_copy_says_what_to_run(tmp_path):
    built = shutil.ignore_patterns("*.so", "*.pyd", "*.model")
    shutil.copytree(
        Path(segmenter.__file__).parent,
        tmp_path / "segmenter",
        ignore=built,
        copy_function=shutil.copyfile,
    )
    done = subprocess.run(
        [sys.executable, "-c", "import segmenter"], cwd=tmp_path, capture_output=True
    )
    assert b"pip install -e ." in done.stderr
