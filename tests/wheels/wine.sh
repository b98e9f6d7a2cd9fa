#!/bin/bash
# Build the Windows wheel on Linux, install it in Windows's Python under Wine, and test it there.
# Usage: wine.sh BIN WORK [pytest's arguments], where BIN holds Linux's python and ldadual.
# It needs micromamba, and Debian's wine, wine64 and gcc-mingw-w64-x86-64-win32.
set -euo pipefail
bin=$(cd "$1" && pwd) && work=$(mkdir -p "$2" && cd "$2" && pwd) && shift 2
root=$(cd "$(dirname "$0")/../.." && pwd)
compiler=x86_64-w64-mingw32-gcc
for program in micromamba wine $compiler; do
    command -v $program >/dev/null || { echo "$program is missing; see $0" >&2; exit 1; }
done
cd "$work"

# Without the first override, importing NumPy crashes Wine 8. The others skip Wine's downloads.
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES="ucrtbase=n,b;mscoree=;mshtml="
export WINEPATH="Z:$work/python;Z:$work/python/Library/bin" LC_ALL=C.UTF-8
unset PYTHONDONTWRITEBYTECODE
test -e python/python.exe ||
    micromamba create --quiet --yes --platform win-64 --prefix "$work/python" \
        --channel conda-forge python=3.11

# Libraries that are written in Rust get random bytes from a part of Windows that Wine 8 lacks.
$compiler -shared -o python/bcryptprimitives.dll -x c - -ladvapi32 <<'END'
unsigned char SystemFunction036(void *bytes, unsigned long length);
int ProcessPrng(void *bytes, unsigned long long length) { return SystemFunction036(bytes, length); }
END

# Under Wine, Python starts only if its standard streams are pipes or a terminal.
windows_python() { true | wine python/python.exe -P "$@" 2>&1 | cat; }

# The sources keep their times, so the kernels are compiled again only when they have changed.
rm -rf source/ldadual source/build/lib*/ldadual/[!k]* built unpacked dist exchange
rm -f libraries/ldadual-*.whl # pip would take the last wheel for the new one
mkdir -p source dist exchange
git -C "$root" ls-files | tar -C "$root" -cf - -T - | tar -C source -xf -
_PYTHON_HOST_PLATFORM=win-amd64 CC=$compiler CFLAGS="-I$work/python/include" \
    LDSHARED="$compiler -shared -L$work/python/libs" \
    "$bin/python" -m build --quiet --wheel --no-isolation --outdir built source
# Linux's setuptools gives the kernels Linux's suffix.
"$bin/python" -m wheel unpack --dest unpacked built/*.whl
for kernel in unpacked/*/ldadual/kernels/*.abi3.so; do mv "$kernel" "${kernel%.abi3.so}.pyd"; done
"$bin/python" -m wheel pack --dest-dir dist unpacked/*

# Linux's pip downloads, since it has this machine's settings, and Windows's pip installs. Linux's
# overlooks what only Windows needs, so that is named here.
"$bin/python" -m pip download --quiet --quiet --disable-pip-version-check --dest libraries \
    --only-binary :all: --platform win_amd64 --python-version 3.11 \
    dist/*.whl pip pytest colorama tzdata
pip=$(ls libraries/pip-*.whl | tail -n 1)/pip
windows_python "$pip" --isolated --quiet install --no-index --no-warn-script-location \
    --find-links libraries --no-compile dist/*.whl pytest
windows_python "$pip" --isolated --quiet install --no-index --no-warn-script-location \
    --no-deps --force-reinstall --no-compile dist/*.whl

# Each system goes on from a result that the other made, and no person may change.
"$bin/ldadual" run "$root/sample_data/records.xml" --out exchange/theirs --quiet
OTHER_SYSTEM="Z:$work/exchange" windows_python -m pytest -p no:cacheprovider source/tests/wheels "$@"
"$bin/ldadual" run "$root/sample_data/records.xml" --out exchange/ours --max-change 0 --quiet
echo "Passed. The wheel is $work/$(ls dist/*.whl)"
