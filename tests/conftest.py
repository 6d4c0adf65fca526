import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from segmenter import Segmenter, train

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "data" / "sample_corpus.txt"
COMMAND = [sys.executable, "-m", "segmenter"]


@pytest.fixture(scope="session")
def sentences():
    return [line.split() for line in SAMPLE.read_text(encoding="utf-8").splitlines()]


@pytest.fixture(scope="session")
def small_model(sentences):
    return train(sentences)


@pytest.fixture(scope="session")
def bundled():
    return Segmenter()


@pytest.fixture
def cli(tmp_path):
    """Runs the command in a process of its own, in the test's folder."""

    def run(*arguments, stdin=b"", status=0, **options):
        done = subprocess.run(
            [*COMMAND, *map(str, arguments)],
            input=stdin,
            capture_output=True,
            cwd=tmp_path,
            **options,
        )
        assert b"Traceback" not in done.stderr
        assert done.returncode == status, done.stderr.decode()
        return (done.stderr if status else done.stdout).decode()

    return run
