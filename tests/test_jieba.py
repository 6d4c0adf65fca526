import inspect
import io
import json
import pickle
import random
import subprocess
import sys
from pathlib import Path

from conftest import need

need("jieba")
import jieba as real
import jieba.analyse
import pytest

import segmenter.jieba as ours
from segmenter import InputError, Segmenter
from segmenter.jieba import Tokenizer

SCRIPT = Path(__file__).with_name("jieba_script.py")
METHODS = ["cut", "cut_for_search", "tokenize", "load_userdict", "add_word", "del_word"]
METHODS += ["suggest_freq", "set_dictionary", "initialize"]


def shape(function):
    return [(p.name, p.default, p.kind) for p in inspect.signature(function).parameters.values()]


def test_signatures_are_jiebas():
    for name in [*METHODS, "setLogLevel", "Tokenizer", "enable_parallel", "disable_parallel"]:
        assert shape(getattr(ours, name)) == shape(getattr(real, name)), name
    for name in METHODS:
        assert shape(getattr(Tokenizer, name)) == shape(getattr(real.Tokenizer, name)), name
    for name in ["extract_tags", "tfidf", "textrank", "set_stop_words"]:
        assert shape(getattr(ours.analyse, name)) == shape(getattr(jieba.analyse, name)), name
    # jieba's pass on whatever they are given.
    assert shape(ours.lcut) == shape(real.cut)
    assert shape(ours.lcut_for_search) == shape(real.cut_for_search)


def test_one_script_runs_alike_on_both(tmp_path):
    theirs, mine = (
        json.loads(subprocess.check_output([sys.executable, SCRIPT, module], cwd=tmp_path))
        for module in ("jieba", "segmenter.jieba")
    )
    assert len(mine["values"]) > 15
    assert mine == theirs


def test_full_mode_gives_every_word_and_follows_the_users():
    tokenizer = Tokenizer()
    assert tokenizer.lcut("清华大学，a", True) == ["清华", "清华大学", "华大", "大学", "，", "a"]
    tokenizer.del_word("华大")
    tokenizer.add_word("清华大")
    tokenizer.add_word("学，a")
    assert tokenizer.lcut("清华大学，a", True) == ["清华", "清华大", "清华大学", "大学", "学，a"]


def test_without_hmm_every_word_is_known():
    tokenizer, text = Tokenizer(), "他来到了网易杭研大厦，见到阿尔法贝塔斯基和COVID-19。"
    assert "杭研" in tokenizer.lcut(text)
    words = tokenizer.lcut(text, HMM=False)
    assert "".join(words) == text
    assert "COVID-19" in words
    assert all(len(word) == 1 or word in Segmenter().model for word in words)


def test_search_offsets_are_sorted_and_real():
    spans = list(Tokenizer().tokenize("今天天气好，去中华人民共和国", "search"))
    assert spans == sorted(spans, key=lambda span: span[1:])
    assert ("人民", 9, 11) in spans
    assert "天天" not in Tokenizer().lcut_for_search("今天天气好")


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
@pytest.mark.parametrize("text", ["我們今天在圖書館看書，明天去公園散步。", "长江"])
def test_bytes_in_jiebas_encodings(encoding, text):
    assert ours.lcut(text.encode(encoding)) == ours.lcut(text)


def test_what_is_no_text_is_refused():
    with pytest.raises(TypeError, match="not float"):
        ours.lcut(float("nan"))
    with pytest.raises(InputError, match="not text"):
        ours.lcut(bytes(range(256)))


def test_a_user_dictionary_loses_no_reading(tmp_path):
    content = (
        "\ufeff云原生化 5 n\r\niPhone 15\r\n\r\nmachine learning\r\n自定义词\t3\r\n图书馆 0\r\n"
    )
    (tmp_path / "words").write_bytes(content.encode("gb18030"))
    for source in (
        tmp_path / "words",
        io.StringIO(content),
        io.BytesIO(content.encode()),
        content.splitlines(),
    ):
        tokenizer = Tokenizer()
        tokenizer.load_userdict(source)
        words = set(tokenizer.cut("用iPhone 15在图书馆用machine learning、自定义词和云原生化"))
        assert words >= {"iPhone 15", "machine learning", "自定义词", "云原生化"}
        assert "图书馆" not in words


def test_set_dictionary_takes_a_model_and_forgets_added_words(small_model, tmp_path):
    small_model.save(tmp_path / "a.model")
    tokenizer = Tokenizer()
    tokenizer.add_word("长江大")
    tokenizer.set_dictionary(tmp_path / "a.model")
    assert tokenizer.lcut("南京市长江大桥") == Segmenter(small_model)("南京市长江大桥")
    with pytest.raises(FileNotFoundError, match="absent"):
        tokenizer.set_dictionary(tmp_path / "absent")


def test_tokenizers_are_independent_and_pickle():
    changed = Tokenizer()
    changed.del_word("图书馆")
    assert pickle.loads(pickle.dumps(changed.lcut))("图书馆") == ["图书", "馆"]
    assert Tokenizer().lcut("图书馆") == ours.lcut("图书馆") == ["图书馆"]


def test_a_cut_after_a_change_loads_only_the_words_in_its_text():
    tokenizer = Tokenizer()
    tokenizer.load_userdict(f"北京{number}号" for number in range(2000))
    assert tokenizer.segmenter_for("去北京77号").settings["user_words"] == ("北京77号",)


def test_cuts_between_changes_are_those_of_the_whole_list(sentences):
    rng, text = random.Random(0), "".join(map("".join, sentences))
    tokenizer, rules = Tokenizer(), {}
    for step in range(400):
        start = rng.randrange(len(text) - 12)
        word = text[start : start + rng.randint(1, 4)]
        rules[word] = rng.random() < 0.7
        tokenizer.add_word(word, None if rules[word] else 0)
        if step % 5 == 0:
            blocked = [word for word, is_wanted in rules.items() if not is_wanted]
            whole = Segmenter(
                user_words=rules.keys() - set(blocked),
                blocked_words=blocked,
                granularity="jieba",
                whole_names=False,
            )
            sample = text[max(start - 8, 0) : start + 12]
            assert tokenizer.lcut(sample) == whole(sample)


def test_posseg_has_jiebas_own_flags_and_pairs():
    pairs = ours.posseg.lcut("我的Python，  在北京")
    assert list(map(str, pairs)) == [
        "我/r",
        "的/uj",
        "Python/eng",
        "，/x",
        " /x",
        " /x",
        "在/p",
        "北京/ns",
    ]
    assert pickle.loads(pickle.dumps(pairs)) == list(
        ours.posseg.cut("我的Python，  在北京".encode())
    )
    assert (tuple(pairs[0]), repr(pairs[0])) == (("我", "r"), "pair('我', 'r')")
    assert len({pairs[0], ours.posseg.pair("我", "r")}) == 1


def test_tags_come_from_add_word_and_dictionaries(tmp_path):
    (tmp_path / "main").write_text("我 5 zz\n来 5\n", encoding="utf-8")
    for tokenizer, flag in [(Tokenizer(), "r"), (Tokenizer(tmp_path / "main"), "zz")]:
        tagger = ours.posseg.POSTokenizer(tokenizer)
        tagger.add_word("显眼包", tag="slang")
        tagger.load_userdict(["润颜露 9 nz"])
        assert [pair.flag for pair in tagger.cut("我，显眼包，润颜露")] == [
            flag,
            "x",
            "slang",
            "x",
            "nz",
        ]


def test_keywords_keep_to_flags_and_take_an_idf_file(tmp_path):
    text = "北京的线程很复杂，线程需要调度"
    assert ours.analyse.extract_tags(text, allowPOS=["ns"]) == ["北京"]
    ((pair, weight),) = ours.analyse.textrank(text, withWeight=True, allowPOS=["a"], withFlag=True)
    assert (tuple(pair), weight) == (("复杂", "a"), 1)
    (tmp_path / "idf").write_text("北京 50.5\n线程 0\n调度 1\n", encoding="utf-8")
    ranked = dict(ours.analyse.TFIDF(tmp_path / "idf").extract_tags(text, withWeight=True))
    assert (ranked["北京"] / ranked["调度"], ranked["线程"]) == (pytest.approx(50.5), 0)


def test_counts_matter():
    tokenizer = Tokenizer()
    tokenizer.add_word("江大桥", 1)
    assert tokenizer.lcut("南京市长江大桥") == ["南京市", "长江大桥"]
    assert "江大桥" in tokenizer.lcut("他叫江大桥")
    tokenizer.add_word("借呗", 1)
    assert "借呗" not in tokenizer.lcut("我要租借呗还款")
    tokenizer.add_word("借呗", 10**6)
    assert "借呗" in tokenizer.lcut("我要租借呗还款")


def test_freq_can_be_read_and_written():
    tokenizer = Tokenizer()
    tokenizer.add_word("润颜露", 7)
    assert tokenizer.FREQ["的"] > tokenizer.FREQ["图书馆"] > tokenizer.FREQ["润颜露"] == 7
    assert (ours.get_FREQ("润颜露"), ours.get_FREQ("润颜露", 0)) == (None, 0)
    tokenizer.FREQ["的好"] = 10**7
    assert tokenizer.lcut("他的好")[-1] == "的好"
    del tokenizer.FREQ["的好"]
    assert tokenizer.lcut("他的好") == ["他", "的", "好"]


def test_added_words_can_be_cleared_as_harvesttext_does():
    tokenizer = Tokenizer()
    total = tokenizer.total
    tokenizer.add_word("苹果香蕉", 10_000, "fruit")
    assert (tokenizer.user_word_tag_tab, tokenizer.total) == ({"苹果香蕉": "fruit"}, total + 10_000)
    tokenizer.total -= tokenizer.FREQ["苹果香蕉"]
    del tokenizer.FREQ["苹果香蕉"]
    tokenizer.user_word_tag_tab.pop("苹果香蕉", None)
    assert (tokenizer.lcut("苹果香蕉"), tokenizer.total) == (["苹果", "香蕉"], total)


def test_the_lesser_names():
    assert ours.strdecode("长江".encode("gbk")) == "长江"
    assert ours.posseg.dt.word_tag_tab["北京"] == "ns"
    with ours.get_dict_file() as lines:
        assert any(line.decode().split()[::2] == ["北京", "ns"] for line in lines)


def test_words_are_joined_only_as_jiebas_dictionary_lists_them():
    assert ours.lcut("负载均衡和反向代理") == ["负载", "均衡", "和", "反向", "代理"]
    assert ours.lcut("包不同来到清华大学") == ["包不同", "来到", "清华大学"]
    assert ours.lcut("好……走——") == ["好", "…", "…", "走", "—", "—"]


def test_the_settings_of_analyse_take_effect():
    text = "线程是调度的单位。进程可以有多个线程，线程共享进程的内存。"
    tfidf, ranker = ours.analyse.TFIDF(), ours.analyse.TextRank()
    before = dict(tfidf.extract_tags(text, None, withWeight=True, allowPOS=None))
    assert tfidf.extract_tags(text, topK=-1) == list(before)[:-1]
    tfidf.idf_freq["内存"] = 1000
    after = dict(tfidf.extract_tags(text, None, withWeight=True))
    assert (next(iter(after)), after["线程"]) == ("内存", before["线程"])
    usual = ranker.textrank(text, withWeight=True)
    ranker.span = 2
    assert ranker.textrank(text, withWeight=True) != usual
    assert ranker.textrank(text, allowPOS=None)


def test_a_dictionary_becomes_the_vocabulary(tmp_path):
    lines = ["南京 90", "市长 90", "江大桥 50", "南京市 1", "长江大桥 1", "长" * 5000 + " 3"]
    (tmp_path / "main").write_text("\n".join(lines), encoding="utf-8")
    tokenizer = pickle.loads(pickle.dumps(Tokenizer(tmp_path / "main")))
    assert tokenizer.lcut("南京市长江大桥图书馆", HMM=False) == [
        "南京",
        "市长",
        "江大桥",
        *"图书馆",
    ]
    assert (
        tokenizer.lcut("南京图书馆")
        == [word for word, _, _ in tokenizer.tokenize("南京图书馆")]
        == ["南京", "图书馆"]
    )
    assert (tokenizer.FREQ["南京"], "图书馆" in tokenizer.FREQ) == (90, False)
    tokenizer.load_userdict(tmp_path / "main")


def test_a_main_dictionary_keeps_rare_characters(tmp_path):
    (tmp_path / "a.txt").write_text("𠮷𠮷 50\n我们 9\n", encoding="utf-8")
    assert ours.Tokenizer(tmp_path / "a.txt").lcut("我们𠮷𠮷") == ["我们", "𠮷𠮷"]
