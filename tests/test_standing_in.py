"""Other people's packages, unchanged, on `segmenter.jieba.install()`. Each has its own process."""

import json
import os
import subprocess
import sys

import pytest
from conftest import COMMAND, need

INSTALL = "import segmenter.jieba; segmenter.jieba.install()\n"


@pytest.fixture
def run(tmp_path):
    def result(code, first=INSTALL):
        (tmp_path / "script.py").write_text(
            f"{first}{code}\nimport json; print(json.dumps(result))", "utf-8"
        )
        command, environment = [sys.executable, "script.py"], os.environ | {"TMPDIR": str(tmp_path)}
        return json.loads(
            subprocess.check_output(command, cwd=tmp_path, env=environment).splitlines()[-1]
        )

    return result


def test_every_way_of_importing_gives_ours(run):
    code = """
import jieba, jieba.analyse, jieba.posseg as pseg
from jieba.analyse.tfidf import TFIDF
segmenter.jieba.install()
result = [jieba is segmenter.jieba, pseg.__name__, TFIDF is jieba.analyse.TFIDF]
"""
    assert run(code) == [True, "segmenter.jieba.posseg", True]


def test_it_says_so_if_the_real_one_is_already_imported(run):
    need("jieba")
    code = "try:\n    segmenter.jieba.install()\nexcept RuntimeError as error:\n    result = str(error)"
    assert "already imported" in run(code, "import jieba, segmenter.jieba\n")


def test_textrank4zh(run):
    need("textrank4zh")
    code = """
import networkx
networkx.from_numpy_matrix = networkx.from_numpy_array  # It needs this with real jieba too.
from textrank4zh import TextRank4Keyword
ranker = TextRank4Keyword()
ranker.analyze("线程是调度的单位。进程可以有多个线程，线程共享进程的内存。", window=2)
result = [item.word for item in ranker.get_keywords(1)], ranker.words_no_filter[0]
"""
    assert run(code) == [["线程"], ["线程", "是", "调度", "的", "单位"]]


def test_whoosh(run):
    need("whoosh")
    code = """
from jieba.analyse import ChineseAnalyzer
from whoosh import fields, index, qparser
schema = fields.Schema(text=fields.TEXT(stored=True, analyzer=ChineseAnalyzer()))
with index.create_in(".", schema).writer() as writer:
    for text in ("北京大学的图书馆 Libraries", "今天天气很好"):
        writer.add_document(text=text)
with index.open_dir(".").searcher() as searcher:
    parse = qparser.QueryParser("text", schema).parse
    result = [[hit.highlights("text") for hit in searcher.search(parse(q))] for q in ("图书", "library", "天天")]
"""
    books, english, none = run(code)
    assert ">图书</b>馆" in books[0]
    assert ">Libraries</b>" in english[0]
    assert not none


def test_sphinxs_chinese_search(run, tmp_path):
    need("sphinx")
    (tmp_path / "conf.py").write_text("language = 'zh_CN'")
    (tmp_path / "index.rst").write_text(
        "Title\n=====\n\n我们在图书馆研究算法。\n", encoding="utf-8"
    )
    assert run("from sphinx.cmd.build import main\nresult = main(['-q', '.', 'out'])") == 0
    script = (tmp_path / "out" / "searchindex.js").read_text(encoding="utf-8")
    assert {"图书馆", "图书", "算法"} <= json.loads(script[script.index("{") : -1])["terms"].keys()


def test_wordfreq_gives_the_figures_that_it_does_with_jieba(run):
    need("wordfreq", "jieba")
    code = "import wordfreq\nresult = [wordfreq.zipf_frequency(w, 'zh') for w in wordfreq.top_n_list('zh', 5000)]"
    pairs = list(zip(run(code), run(code, first=""), strict=True))
    assert len(pairs) == 5000
    assert sum(abs(ours - theirs) <= 0.1 for ours, theirs in pairs) >= 4990


@pytest.fixture(params=["with the real jieba", "without it"])
def real_or_not(request, tmp_path, monkeypatch):
    """Without it, a module that fails takes its place, behind the stand-in on the path."""
    if request.param == "with the real jieba":
        need("jieba")
    else:
        (tmp_path / "absent").mkdir()
        (tmp_path / "absent" / "jieba.py").write_text("raise ModuleNotFoundError('jieba')")
        monkeypatch.setenv("PYTHONPATH", str(tmp_path / "absent"))


@pytest.mark.usefixtures("real_or_not")
@pytest.mark.parametrize(
    ("package", "call"),
    [
        ("joblib", "joblib.Parallel(2)(joblib.delayed(name)(n) for n in (1, 2))"),
        ("multiprocessing", "list(multiprocessing.get_context('spawn').Pool(2).map(name, (1, 2)))"),
    ],
)
def test_workers_inherit_it(tmp_path, package, call):
    need(package)
    (tmp_path / "work.py").write_text(
        "def name(_):\n    import jieba.posseg as p\n    return p.__name__"
    )
    code = f"{INSTALL}import {package}\nfrom work import name\nprint(*{call})"
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=tmp_path, text=True)
    assert printed.split() == ["segmenter.jieba.posseg"] * 2


@pytest.mark.usefixtures("real_or_not")
def test_run_reaches_mkdocs(tmp_path):
    need("material")
    (tmp_path / "docs").mkdir()
    (tmp_path / "docs" / "index.md").write_text("# Title\n\n南京市长今天研究生命起源", "utf-8")
    (tmp_path / "mkdocs.yml").write_text("site_name: a\ntheme: material\nplugins: [search]")
    build = [*COMMAND, "run", sys.executable, "-m", "mkdocs", "build", "--quiet"]
    subprocess.run(build, cwd=tmp_path, check=True)
    index = json.loads((tmp_path / "site" / "search" / "search_index.json").read_bytes())
    assert "南京\u200b市长\u200b" in index["docs"][0]["text"]


def test_run_passes_on_the_status(cli):
    code = "import sys, jieba; sys.exit(7 * (jieba.__name__ == 'segmenter.jieba'))"
    cli("run", sys.executable, "-c", code, status=7)
    assert "no command" in cli("run", "no-such-command", status=127)
