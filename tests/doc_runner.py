"""Runs the examples of one page in order, in the current folder. Prints those that fail.

`pycon` blocks are doctests, `python` blocks are run, and `console` blocks are commands after `$`
with their output. In any output, `...` stands for anything and all whitespace is alike.
"""

import doctest
import re
import subprocess
import sys
from pathlib import Path

BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def run_console(block):
    for step in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]:
        command, _, wanted = step.partition("\n")
        done = subprocess.run(["bash", "-o", "pipefail", "-c", command], capture_output=True)
        found = (done.stdout + done.stderr).decode()
        matches = doctest.OutputChecker().check_output(wanted, found, FLAGS)
        if not matches or bool(done.returncode) != wanted.startswith("Error"):
            print(f"$ {command}\nended with {done.returncode} and printed:\n{found}")


def run_page(path):
    names = {}
    for language, block in BLOCK.findall(path.read_text(encoding="utf-8")):
        if language == "console":
            run_console(block)
        elif language == "python":
            exec(block, names)
        elif language == "pycon":
            test = doctest.DocTestParser().get_doctest(block, names, path.name, None, 0)
            doctest.DocTestRunner(verbose=False, optionflags=FLAGS).run(test, clear_globs=False)
            names = test.globs


if __name__ == "__main__":
    run_page(Path(sys.argv[1]))
