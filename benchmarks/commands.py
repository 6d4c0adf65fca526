"""Time and peak memory of whole processes, beside scripts that do the same with a peer."""

import csv
import json
from itertools import cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

from common import (
    PEOPLES_DAILY,
    PYTHON,
    SEGMENTER,
    SUITE,
    heading,
    main,
    race_processes,
    read_xz,
    row,
    unsegmented,
)

CUT_LINES = """
import pathlib, sys, rjieba
source, target = map(pathlib.Path, sys.argv[1:])
pairs = [(source, target)]
if source.is_dir():
    target.mkdir(exist_ok=True)
    pairs = [(path, target / path.name) for path in source.iterdir()]
for source, target in pairs:
    with open(source, encoding="utf-8") as lines, open(target, "w", encoding="utf-8") as out:
        for line in lines:
            out.write(" ".join(rjieba.cut(line)))
"""
CUT_CSV = """
import csv, sys, rjieba
with open(sys.argv[1], encoding="utf-8") as rows, open(sys.argv[2], "w", encoding="utf-8") as out:
    csv.writer(out).writerows([key, " ".join(rjieba.cut(text))] for key, text in csv.reader(rows))
"""
CUT_JSON = """
import json, sys, rjieba
with open(sys.argv[1], encoding="utf-8") as lines, open(sys.argv[2], "w", encoding="utf-8") as out:
    for record in map(json.loads, lines):
        record["text"] = " ".join(rjieba.cut(record["text"]))
        out.write(json.dumps(record, ensure_ascii=False) + "\\n")
"""
COUNT = """
import collections, sys, rjieba
counts = collections.Counter()
for line in open(sys.argv[1], encoding="utf-8"):
    counts.update(rjieba.cut(line))
sys.stdout.writelines(f"{word}\\t{count}\\n" for word, count in counts.most_common())
"""
COUNT_BY = """
import collections, csv, sys, rjieba
groups = collections.defaultdict(collections.Counter)
for group, text in csv.reader(open(sys.argv[1], encoding="utf-8")):
    groups[group].update(rjieba.cut(text))
for group, counts in groups.items():
    sys.stdout.writelines(f"{group}\\t{word}\\t{count}\\n" for word, count in counts.most_common())
"""
SET_DICTIONARY = """
import importlib, sys, tempfile
jieba = importlib.import_module(sys.argv[1])
jieba.setLogLevel(60)
with tempfile.TemporaryDirectory() as jieba.dt.tmp_dir:  # So that no run has a cache.
    jieba.set_dictionary(sys.argv[2])
    jieba.lcut("南京市长江大桥")
"""
JIEBA_SEGMENTS = """
import sys, jieba
jieba.setLogLevel(60)
for line in open(sys.argv[1], encoding="utf-8"):
    jieba.lcut(line.replace(" ", ""))
"""


def compare(work, ours, peer_name, peer, rounds=5, outputs=()):
    ours, peer = race_processes(ours, peer, rounds=rounds, outputs=outputs)
    row(
        work,
        f"{ours.seconds:.3f} s, {ours.megabytes:.0f} MB",
        peer_name,
        f"{peer.seconds:.3f} s, {peer.megabytes:.0f} MB",
        f"{peer.seconds / ours.seconds:.2f}×",
    )


def start_table():
    heading("Work", "segmenter", "Beside", "Peer", "Speed ratio")


def real_lines(corpora, megabytes):
    """All the news and test text, repeated as needed. It is far larger than any cache of ours."""
    lines = unsegmented(corpora, PEOPLES_DAILY, *SUITE)
    share = megabytes * 1e6 / sum(len(line.encode()) + 1 for line in lines)
    return islice(cycle(lines), round(share * len(lines)))


def write_lines(path, lines):
    with open(path, "w", encoding="utf-8") as stream:
        stream.writelines(line + "\n" for line in lines)
    return path


def cold_start(corpora):
    start_table()
    ours = [*PYTHON, "import segmenter; segmenter.segment('南京市长江大桥是一座桥。')"]
    compare(
        "Cold start",
        ours,
        "rjieba",
        [*PYTHON, "import rjieba; rjieba.cut('南京市长江大桥是一座桥。')"],
        20,
    )


def cut(corpora):
    lines = list(real_lines(corpora, 50))
    start_table()
    with TemporaryDirectory() as name:
        folder = Path(name)
        with open(folder / "in.csv", "w", encoding="utf-8", newline="") as table:
            csv.writer(table).writerows([("id", "text"), *enumerate(lines)])
        records = (
            json.dumps({"id": n, "text": line}, ensure_ascii=False) for n, line in enumerate(lines)
        )
        (folder / "small").mkdir()
        for number in range(5000):
            write_lines(folder / "small" / f"{number}.txt", lines[5 * number : 5 * number + 5])
        for work, source, script, options in [
            ("`cut`, 50 MB", write_lines(folder / "in.txt", lines), CUT_LINES, []),
            ("`cut --column`, 50 MB of CSV", folder / "in.csv", CUT_CSV, ["--column", "text"]),
            (
                "`cut --field`, 50 MB of JSON Lines",
                write_lines(folder / "in.jsonl", records),
                CUT_JSON,
                ["--field", "text"],
            ),
            ("`cut`, 5,000 files of 5 lines", folder / "small", CUT_LINES, []),
        ]:
            ours = [*SEGMENTER, "cut", source, "-o", f"{source}.ours", *options]
            peer = [*PYTHON, script, source, f"{source}.peer"]
            outputs = [f"{source}.ours", f"{source}.peer"]
            compare(work, ours, "an rjieba script", peer, outputs=outputs)
        compare("The same again, over their output", ours, "an rjieba script", peer)
        ours, peer = [*SEGMENTER, "count", folder / "in.txt"], [*PYTHON, COUNT, folder / "in.txt"]
        compare("`count`, 50 MB", ours, "rjieba and `Counter`", peer)


def count_by(corpora):
    start_table()
    with TemporaryDirectory() as folder:
        with open(path := Path(folder, "in.csv"), "w", encoding="utf-8", newline="") as table:
            rows = zip(cycle(range(1000)), real_lines(corpora, 50))
            csv.writer(table).writerows([("group", "text"), *rows])
        ours = [*SEGMENTER, "count", path, "--column", "text", "--by", "group"]
        work = "`count --by`, 50 MB of CSV in 1,000 groups"
        compare(work, ours, "rjieba and `Counter`", [*PYTHON, COUNT_BY, path], 3)


def set_dictionary(corpora):
    start_table()
    with TemporaryDirectory() as folder:
        entries = read_xz(corpora / "open/lexicons/jieba_dict.txt.xz")
        path = write_lines(Path(folder, "dict.txt"), entries)
        ours, peer = (
            [*PYTHON, SET_DICTIONARY, name, path] for name in ("segmenter.jieba", "jieba")
        )
        compare("`set_dictionary`, with jieba's own", ours, "jieba", peer, 3)


def train(corpora):
    start_table()
    with TemporaryDirectory() as folder:
        ours = [*SEGMENTER, "train", corpora / PEOPLES_DAILY, "-o", Path(folder, "a.model")]
        compare(
            "`train`, 1.1 M words",
            ours,
            "jieba segmenting them",
            [*PYTHON, JIEBA_SEGMENTS, corpora / PEOPLES_DAILY],
            2,
        )


if __name__ == "__main__":
    main(__doc__, cold_start, cut, count_by, set_dictionary, train)
