"""What the benchmarks share: the corpora, and ways to time a function or a whole process."""

import argparse
import logging
import lzma
import shutil
import subprocess
import sys
import time
from functools import cache
from pathlib import Path
from typing import NamedTuple

SUITE = {
    "PKU": "research-only/pku_test_gold.txt",
    "MSR": "research-only/msr_test_gold.txt",
    "CityU": "research-only/cityu_test_gold.txt",
    "AS": "research-only/as_test_gold.txt",
    "GSDSimp": "open/gold/ud_gsdsimp_test.txt",
    "GCDT": "open/gold/gcdt_test.txt",
}
PEOPLES_DAILY = "research-only/pd199801_train.txt"
GSDSIMP_TRAIN = "open/gold/ud_gsdsimp_train.txt"
PYTHON = [sys.executable, "-c"]
SEGMENTER = [sys.executable, "-m", "segmenter"]

# A child's peak memory includes its parent's, so a small process does the launching.
LAUNCHER = """
import os, sys, time
start = time.perf_counter()
quiet = [(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)]
child = os.posix_spawn(sys.argv[1], sys.argv[1:], os.environ, file_actions=quiet)
_, status, usage = os.wait4(child, 0)
print(time.perf_counter() - start, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10))
sys.exit(status != 0)
"""


class Usage(NamedTuple):
    seconds: float
    megabytes: float


def main(description, *parts):
    """Run the parts named on the command line, or all, each with the corpora's folder."""
    names = {part.__name__.replace("_", "-"): part for part in parts}
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("corpora", type=Path, help="the folder laid out in docs/benchmarks.md")
    parser.add_argument("parts", nargs="*", help=f"any of: {', '.join(names)}")
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(names):
        parser.error(f"no such part: {', '.join(unknown)}")
    for name in arguments.parts or names:
        names[name](arguments.corpora)


def unsegmented(corpora, *names):
    texts = ((corpora / SUITE.get(name, name)).read_text(encoding="utf-8") for name in names)
    return [line.replace(" ", "") for text in texts for line in text.splitlines()]


def read_xz(path):
    with lzma.open(path, "rt", encoding="utf-8") as lines:
        return [line.strip() for line in lines]


@cache
def real_jieba():
    import jieba

    jieba.setLogLevel(logging.ERROR)
    jieba.initialize()
    return jieba


def over(lines, function):
    """A job that calls the function once for each line."""

    def job():
        for line in lines:
            function(line)

    return job


def seconds(job):
    start = time.perf_counter()
    job()
    return time.perf_counter() - start


def race(*jobs, rounds=15):
    """Each job's best time. They take turns, after a round to warm up."""
    times = [[seconds(job) for job in jobs] for _ in range(rounds + 1)]
    return [min(column) for column in zip(*times[1:], strict=True)]


def run(command):
    report = subprocess.check_output([sys.executable, "-Sc", LAUNCHER, *map(str, command)])
    return Usage(*map(float, report.split()))


def race_processes(*commands, rounds=3, outputs=()):
    """Each round starts without the `outputs`, files or folders."""
    usages = []
    for _ in range(rounds):
        for path in map(Path, outputs):
            shutil.rmtree(path) if path.is_dir() else path.unlink(missing_ok=True)
        usages.append([run(command) for command in commands])
    return [min(column) for column in zip(*usages, strict=True)]


def row(*cells):
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def heading(*titles):
    print()
    row(*titles)
    print("|---" * len(titles) + "|")
