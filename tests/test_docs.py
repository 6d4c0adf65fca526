import inspect
import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from conftest import ROOT, need
from doc_runner import BLOCK

import segmenter
from segmenter import Model, Segmenter
from segmenter.cli import COMMANDS

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])
TEXTS = {page: page.read_text(encoding="utf-8") for page in PAGES}
RUNNABLE = [page for page in PAGES if re.search("```(pycon|python|console)", TEXTS[page])]
# What an example needs, and how it shows.
NEEDS = {
    name: name
    for name in ("apsw", "bm25s", "dask", "pandas", "polars", "pyspark", "spacy", "wordcloud")
}
NEEDS |= {
    "java": "pyspark",
    "pyarrow": "segment_column",
    "sklearn": "sklearn|classify",
    "openpyxl": "openpyxl",
    "python_calamine": "xlsx",
    "xlsxwriter": "xlsx",
}
RUNNER = Path(__file__).with_name("doc_runner.py")


def run(page, folder):
    shutil.copytree(
        ROOT / "data",
        folder / "data",
        ignore=shutil.ignore_patterns("labels"),
        copy_function=shutil.copyfile,
    )
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
    environment = {"PATH": path, "PYSPARK_PYTHON": sys.executable, "SPARK_LOCAL_IP": "127.0.0.1"}
    command = [sys.executable, RUNNER, page]
    return subprocess.check_output(command, cwd=folder, env=os.environ | environment).decode()


@pytest.mark.parametrize("page", RUNNABLE, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_example_runs(page, tmp_path):
    code = "".join(block for language, block in BLOCK.findall(TEXTS[page]) if language != "sh")
    need("bash", *(name for name, sign in NEEDS.items() if re.search(sign, code)))
    failures = run(page, tmp_path)
    assert not failures, failures


def test_a_wrong_example_is_caught(tmp_path):
    need("bash")
    page = tmp_path / "page.md"
    page.write_text("```pycon\n>>> 1 + 1\n3\n```\n```console\n$ echo a\nb\n```\n")
    failures = run(page, tmp_path)
    assert "1 + 1" in failures
    assert "echo a" in failures


def test_the_blocks_not_run_only_install_build_or_measure():
    for language, block in BLOCK.findall("".join(TEXTS.values())):
        assert language in ("pycon", "python", "console", "sh")
        for line in block.splitlines() if language == "sh" else ():
            assert re.search(
                r"pip install|apt-get|pytest|\.ci/run|^tools/|^python benchmarks/", line
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for name, anchor in re.findall(
        r"\]\((?!https:)([^)#]*)#?([^)]*)\)", BLOCK.sub("", TEXTS[page])
    ):
        target = (page.parent / name).resolve() if name else page
        assert target.exists()
        if anchor:
            titles = re.findall(r"^#+ (.*)", TEXTS[target], re.MULTILINE)
            assert anchor in [title.lower().replace(" ", "-") for title in titles]


def test_the_pages_show_the_bundled_model_as_it_is():
    picture = Segmenter().explain("南京市长江大桥", against="南京 市长 江大桥").svg()
    assert (ROOT / "docs" / "lattice.svg").read_text(encoding="utf-8") == picture
    page, info = TEXTS[ROOT / "docs" / "bundled-model.md"], Model.bundled().info()
    assert f"{info['vocabulary']:,} words, in a file of {info['bytes'] / 1e6:.1f} MB" in page
    examples = re.findall(
        r"[\w·]+(?:/[\w·]+)+|天安门广场|长江大桥", page.split("## ")[1], re.UNICODE
    )
    assert len(examples) > 5
    for example in examples:
        assert "/".join(Segmenter()(example.replace("/", ""))) == example


def test_the_reference_has_every_public_name_and_argument():
    page = TEXTS[ROOT / "docs" / "reference.md"]
    public = {name: getattr(segmenter, name) for name in segmenter.__all__}
    members = {
        name: getattr(kind, name, None)
        for kind in (Segmenter, Model)
        for name in [*vars(kind), *kind.__annotations__]
        if not name.startswith("_")
    }
    missing = [
        name for name in [*public, *members, *COMMANDS] if not re.search(rf"[`.]{name}[`(]", page)
    ]
    assert not missing
    for name, value in public.items():
        if inspect.isfunction(value) or value is Segmenter:
            shown = re.search(rf"`{name}\((.*?)\)`", page)[1]
            assert re.findall(r"(?:^|, )(\w+)", shown) == [*inspect.signature(value).parameters]
