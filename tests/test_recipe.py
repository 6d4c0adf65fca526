"""The bundled model's recipe, in miniature: the same list of sources, with a few lines in each."""

import hashlib
import json
import lzma
import os
import subprocess
import sys

import pytest
from conftest import ROOT, SAMPLE

from segmenter import Model, Segmenter, entities, tag

SENTENCES = [
    *SAMPLE.read_text(encoding="utf-8").replace(" ", "").split(),
    "王小明在北京的中国银行工作。",
]
# In place of both teachers, the bundled model.
WAPIC = "import segmenter\nclass Segmenter:\n    segment_raw = staticmethod(segmenter.segment)"
ENTRY = {
    "cc_cedict": "{0} {0} [ci2] /word/\n著名 著名 [zhu4] /famous/",
    "jieba_dict": "{} 100 n",
    "mcbopomofo": "{} 10",
    "admin_regions": "南京市\t1\n玄武区\t1\n汤山镇\t1",
    "surnames": "王\t100",
    "wikipedia_titles": "王大同\n{}",
    "": "{}\t3\tfood",
}

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="The recipe's workers fork.")


def named(text):
    return json.dumps({"text": text, "entities": [name[1:] for name in entities(text)]})


def conllu(text):
    pairs = enumerate(zip(tag(text), tag(text, "upos"), strict=True), 1)
    rows = (f"{n}\t{word}\t_\t{upos}\t{own}" + "\t_" * 5 for n, ((word, own), (_, upos)) in pairs)
    return "\n".join([*rows, ""])


def content(name):
    if "lexicons" in name:
        entry = next(entry for start, entry in ENTRY.items() if start in name)
        return map(entry.format, ["公园", "图书馆", "北京", "银行"])
    if "gold" in name:
        return (" ".join(Segmenter(granularity="fine")(text)) for text in SENTENCES)
    return map(named if ".jsonl" in name else conllu if ".conllu" in name else str, SENTENCES)


def write(path, lines):
    data = "".join(f"{line}\n" for line in lines).encode()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(lzma.compress(data, preset=0) if path.suffix == ".xz" else data)
    return hashlib.sha256(path.read_bytes()).hexdigest()


def layers(text):
    places, names = [], ["O"] * len(text)
    for (word, own), (_, upos) in zip(tag(text), tag(text, "upos"), strict=True):
        places += [("I" if rank else "B", own, upos) for rank in range(len(word))]
    for _, start, end, label in entities(text):
        names[start:end] = [f"B-{label}", *[f"I-{label}"] * (end - start - 1)]
    words, tags, upos = zip(*places, strict=True)
    return {"words": words, "fine": words, "names": names, "tags": tags, "upos": upos}


@pytest.fixture
def build(tmp_path, monkeypatch):
    header, *rows = (ROOT / "data" / "sources.tsv").read_text(encoding="utf-8").splitlines()
    names = [row.split("\t")[0] for row in rows]
    rows = [
        f"{name}\ta test\t{write(tmp_path / 'corpora' / name, content(name))}" for name in names
    ]
    write(tmp_path / "data" / "sources.tsv", [header, *rows])
    own = tmp_path / "data" / "labels"
    write(own / "known_names.tsv.xz", ["李白\tPER", "上海\tLOC", "国务院\tORG", "白菜\tO"])
    write(own / "written.jsonl.xz", [named(SENTENCES[-1])])
    write(own / "titles.txt.xz", ["棉衣 女 冬季 加厚"])
    write(tmp_path / "teachers" / "wapic.py", [WAPIC])
    monkeypatch.syspath_prepend(ROOT / "tools")
    from recipe.labels import LabelFile
    from recipe.lexicons import Lexicons
    from recipe.sources import Sources
    from recipe.texts import Texts

    sources = Sources(tmp_path / "corpora", tmp_path / "data")
    texts = Texts(sources, Lexicons(sources).simplify)
    for part in (texts.sample, dict(texts.treebank)):  # As if it had been stopped in between.
        LabelFile(own / "teacher.tsv.xz").extend({text: layers(text) for text in part})

    def run(*arguments, seed="0"):
        return subprocess.run(
            [sys.executable, ROOT / "tools" / "build_model.py", "--data", "data", *arguments],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": str(tmp_path / "teachers"), "PYTHONHASHSEED": seed},
            capture_output=True,
            text=True,
            check=False,
        )

    return run


def test_a_folder_and_its_archive_give_one_model(build, tmp_path):
    write(tmp_path / "corpora" / "open" / "raw" / "unlisted.txt", ["这句话不在清单里。"] * 9)
    done = build("corpora", "-o", "a.model")
    assert "differs from the bundled model" in done.stdout, done.stderr
    assert build("corpora", "--pack", "all.zip").returncode == 0
    assert build("all.zip", "-o", "b.model", seed="1").returncode == 0
    model = Model.load(tmp_path / "a.model")
    assert model.to_bytes() == (tmp_path / "b.model").read_bytes()
    assert model.sections.keys() == Model.bundled().sections.keys()
    assert "清单" not in model
    assert Segmenter(model).tag(SENTENCES[-1])[:3] == [
        ("王小明", "nr"),
        ("在", "p"),
        ("北京", "ns"),
    ]


def test_a_source_that_is_changed_or_missing_is_named(build, tmp_path):
    path = tmp_path / "corpora" / "open" / "gold" / "gcdt_train.txt"
    path.write_bytes(b"changed")
    assert "gcdt_train.txt in corpora does not have the checksum" in build("corpora").stderr
    path.unlink()
    assert "lacks open/gold/gcdt_train.txt" in build("corpora").stderr
