import os
import shutil
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import settings

from segmenter import Segmenter, cut_files, train

settings.register_profile("seeded", derandomize=True, database=None, deadline=None, max_examples=60)
settings.load_profile("seeded")

ROOT = Path(__file__).parents[1]
SAMPLE = ROOT / "data" / "sample_corpus.txt"
SAVED = ROOT / "tests" / "saved"
COMMAND = [sys.executable, "-m", "segmenter"]


def need(*names):
    """Skips a test, or a whole file, that needs what is not installed. In CI, that is a failure."""
    for name in names:
        if not (shutil.which(name) if name in ("java", "bash") else find_spec(name)):
            reason = f'{name} is not installed; `pip install -e ".[test-all]"` has every package'
            if os.environ.get("SEGMENTER_TEST_ALL"):
                pytest.fail(reason)
            pytest.skip(reason, allow_module_level=True)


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


@pytest.fixture(scope="module")
def cut(tmp_path_factory):
    """Cuts a file with this content, and gives the output's."""
    folder = tmp_path_factory.mktemp("cut")

    def run(data, name="in.txt", output="out", **options):
        (folder / name).write_bytes(data.encode() if isinstance(data, str) else data)
        cut_files(folder / name, folder / output, **options)
        return (folder / output).read_bytes().decode()

    return run
