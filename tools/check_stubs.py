"""Checks each compiled module against its stub, with mypy's stubtest."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]

if __name__ == "__main__":
    stubs = sorted((ROOT / "segmenter").rglob("*.pyi"))
    modules = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in stubs]
    command = [sys.executable, "-m", "mypy.stubtest", "--mypy-config-file", "pyproject.toml"]
    command += ["--allowlist", "tools/cython_names.txt", "--concise"]
    sys.exit(subprocess.call([*command, *modules], cwd=ROOT))
