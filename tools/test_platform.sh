#!/usr/bin/env bash
# Builds the package for another platform, on Debian x86-64, checks that its results are the same,
# and runs tests there.
#
#   tools/test_platform.sh windows [PYTEST ARGUMENTS]    under Wine, with code page 936
#   tools/test_platform.sh arm [PYTEST ARGUMENTS]        under QEMU
#
# Run it after `pip install -e .`, whose C files it compiles. It needs micromamba, and the Debian
# packages that CONTRIBUTING.md lists. Set WORK to keep the environment for the next run.
set -euo pipefail
cd "$(dirname "$0")/.."
platform=${1:?Say windows or arm.}
shift
if [[ -z ${WORK:-} ]]; then
    WORK=$(mktemp -d)
    trap 'rm -rf "$WORK"' EXIT
fi
python=$WORK/$platform
checkout=$WORK/$platform-checkout

case $platform in
windows)
    conda_platform=win-64 version=3.13 wheels=(--platform win_amd64 colorama)
    packages=$python/Lib/site-packages suffix=pyd
    compile="x86_64-w64-mingw32-gcc -shared -O1 -DMS_WIN64 -I$python/include -include xmmintrin.h"
    compile+=" -DPREFETCH=_mm_prefetch -DPREFETCH_FOR_READING=_MM_HINT_T0"
    libraries=$python/python313.dll
    tests=(tests)
    export WINEPREFIX=$WORK/wine WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;winedbg.exe=d"
    # Wine takes its code page from the locale.
    mkdir -p "$WORK/locales"
    localedef -i zh_CN -f UTF-8 "$WORK/locales/zh_CN.UTF-8"
    run=(env LOCPATH="$WORK/locales" LC_ALL=zh_CN.UTF-8 wine "$python/python.exe")
    ;;
arm)
    conda_platform=linux-aarch64 version=3.14
    wheels=(--platform manylinux_2_28_aarch64 --platform manylinux2014_aarch64)
    packages=$python/lib/python$version/site-packages suffix=so
    compile="aarch64-linux-gnu-gcc -shared -fPIC -O2 -I$python/include/python$version"
    compile+=" -DPREFETCH=__builtin_prefetch -DPREFETCH_FOR_READING=0"
    libraries=
    run=("$python/bin/emulated")
    tests=(tests/test_{segment,decoding,granularity,tags,training}.py)
    export CONDA_OVERRIDE_GLIBC=2.36
    ;;
*) echo "Say windows or arm." >&2 && exit 2 ;;
esac

if [[ ! -d $python ]]; then
    micromamba create -qy -p "$python" -c conda-forge --platform $conda_platform python=$version
    rm -f "$python/DLLs/_wmi.pyd" # It hangs under Wine.
    python -c 'import tomllib
project = tomllib.load(open("pyproject.toml", "rb"))["project"]
print(*project["dependencies"], *project["optional-dependencies"]["test"], sep="\n")' |
        pip install -q --target "$packages" --python-version $version --only-binary :all: \
            "${wheels[@]}" -r /dev/stdin
fi

if [[ $platform == arm ]]; then
    # Python takes this script for itself, so the processes that it starts are emulated too.
    printf '#!/bin/sh\nexec qemu-aarch64 -L /usr/aarch64-linux-gnu -0 "$0" %q "$@"\n' \
        "$python/bin/python$version" >"${run[0]}"
    chmod +x "${run[0]}"
fi

mkdir -p "$checkout"
find "$checkout" -name '*.py' -delete
git ls-files -z --cached --others --exclude-standard |
    tar -c --null --ignore-failed-read -T - | tar -xC "$checkout"
cp -r ./*.egg-info "$checkout"
realpath --relative-to "$packages" "$checkout" >"$packages/segmenter.pth"

for source in $(cd build/cython && find . -name '*.c'); do
    module=${source%.c}
    [[ $module != */_runtime ]] || module=segmenter/_runtime
    module=$checkout/$module.$suffix
    if [[ build/cython/$source -nt $module ]]; then
        echo "$compile -w -ffp-contract=off build/cython/$source $libraries -o $module"
    fi
done | xargs -r -d '\n' -P "$(nproc)" -n 1 sh -c

python tools/fingerprint.py >"$WORK/expected"
cd "$checkout"
unset SEGMENTER_TEST_ALL PYTHONPATH
# Wine needs pipes, not a terminal, for its standard streams.
"${run[@]}" tools/fingerprint.py </dev/null 2> >(cat >&2) | diff --strip-trailing-cr "$WORK/expected" -
"${run[@]}" -m pytest -q -p no:cacheprovider "${@:-${tests[@]}}" </dev/null 2>&1 | cat
