import ast
from collections import Counter

from conftest import ROOT

SOURCES = sorted((ROOT / "segmenter").rglob("*.py"))


def repeated(names):
    return [name for name, count in Counter(names).items() if count > 1]


def test_no_two_modules_share_a_name():
    assert not repeated(
        path.parent.name if path.stem == "__init__" else path.stem
        for path in SOURCES
        if "stand_in" not in path.parts
    )


def test_no_two_classes_share_a_name():
    nodes = [node for path in SOURCES for node in ast.parse(path.read_bytes()).body]
    assert not repeated(node.name for node in nodes if isinstance(node, ast.ClassDef))


def test_the_map_of_the_code_has_every_folder():
    page = (ROOT / "docs" / "how-it-works.md").read_text(encoding="utf-8")
    tops = {path.relative_to(ROOT / "segmenter").parts[0] for path in SOURCES}
    assert [top for top in tops if f"`{top}" not in page and not top.startswith("__")] == []
