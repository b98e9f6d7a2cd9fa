"""Compile each ext/NAME.pyx to ldadual.kernels.NAME.

LDADUAL_CHECKED=1 adds bounds checks. LDADUAL_OPTIMISE=0 compiles quickly, to slow kernels.
The kernels use Python's stable ABI, so one wheel serves Python 3.11 and every later version.
"""

import os
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("LDADUAL_CHECKED") == "1"
OPTIMISE = os.environ.get("LDADUAL_OPTIMISE", "3")
SHARED = "ldadual.kernels.memoryviews"
FOR_WINDOWS = sysconfig.get_platform() == "win-amd64"


def extension(source: Path) -> Extension:
    name = f"ldadual.kernels.{source.stem}"
    # Fused multiply-adds would round differently from one compiler to the next.
    flags = [f"-O{OPTIMISE}", "-g0", "-ffp-contract=off"]
    if name == SHARED:  # Cython writes this module itself, and no loop of ours runs in it
        source, flags = Path(f"{source.stem}.c"), ["-O1", "-g0"]
    flags.append("-Wno-unused-const-variable")  # docstrings that the stable ABI has no place for
    if FOR_WINDOWS:
        # MinGW does not align the stack for AVX's 32-byte values, so aligned moves would crash.
        flags += ["-DMS_WIN64", "-Wa,-muse-unaligned-vector-move"]
    return Extension(
        name,
        [str(source)],
        include_dirs=["ext"],
        define_macros=[("Py_LIMITED_API", "0x030B0000")],
        py_limited_api=True,
        extra_compile_args=flags,
        libraries=["python3"] if FOR_WINDOWS else [],  # the stable ABI's, and not one version's
        extra_link_args=["-static"] if FOR_WINDOWS else [],  # users don't have MinGW's libraries
    )


setup(
    options={
        # The kernels use GCC's vector types, which Microsoft's compiler lacks.
        "build_ext": {
            "parallel": os.cpu_count(),
            "compiler": "mingw32" if os.name == "nt" else None,
        },
        "bdist_wheel": {"py_limited_api": "cp311"},
    },
    ext_modules=cythonize(
        [extension(source) for source in sorted(Path("ext").glob("*.pyx"))],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["ext"],
        shared_utility_qualified_name=SHARED,
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
)
