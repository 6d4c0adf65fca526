"""Compiles every module that imports `cython`. The rest of the build is in pyproject.toml."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("SEGMENTER_CHECKED") == "1"
BUILD = "build/checked" if CHECKED else "build/cython"

if sys.platform == "win32":
    FLAGS = ["/O2", "/FIintrin.h"]
    if sysconfig.get_platform() == "win-arm64":
        FLAGS += ["/DPREFETCH=__prefetch2", "/DPREFETCH_FOR_READING=0"]
    else:
        FLAGS += ["/DPREFETCH=_mm_prefetch", "/DPREFETCH_FOR_READING=_MM_HINT_T0"]
else:
    # No fused multiply-adds, so that training rounds alike on every processor.
    FLAGS = ["-O3", "-g0", "-ffp-contract=off", "-fno-math-errno", "-Wno-sign-compare"]
    # Python builds with -fwrapv, which costs an instruction at every use of a 32-bit index.
    FLAGS.append("-fno-wrapv")
    # Newer compilers refuse this, so older ones should too.
    FLAGS.append("-Werror=incompatible-pointer-types")
    FLAGS += ["-DPREFETCH=__builtin_prefetch", "-DPREFETCH_FOR_READING=0"]

extensions = [
    Extension(".".join(path.with_suffix("").parts), [path.as_posix()], extra_compile_args=FLAGS)
    for path in sorted(Path("segmenter").rglob("*.py"))
    if "\nimport cython\n" in path.read_text(encoding="utf-8")
]
# Cython's own support code, compiled once instead of into every module.
extensions.append(Extension("segmenter._runtime", [f"{BUILD}/_runtime.c"]))

setup(
    ext_modules=cythonize(
        extensions,
        build_dir=BUILD,
        shared_utility_qualified_name="segmenter._runtime",
        compiler_directives={
            "language_level": 3,
            "infer_types": True,
            "cdivision": True,
            "wraparound": False,
            "auto_pickle": False,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
