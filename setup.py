"""Compile each ext/NAME.pyx to ldadual.kernels.NAME.

LDADUAL_CHECKED=1 adds bounds checks. LDADUAL_OPTIMISE=0 compiles quickly, to slow kernels.
"""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("LDADUAL_CHECKED") == "1"
OPTIMISE = os.environ.get("LDADUAL_OPTIMISE", "3")

setup(
    options={"build_ext": {"parallel": os.cpu_count()}},
    ext_modules=cythonize(
        [
            # Fused multiply-adds would round differently from one compiler to the next.
            Extension(
                f"ldadual.kernels.{source.stem}",
                [str(source)],
                include_dirs=["ext"],
                extra_compile_args=[f"-O{OPTIMISE}", "-g0", "-ffp-contract=off"],
            )
            for source in sorted(Path("ext").glob("*.pyx"))
        ],
        build_dir="build/checked" if CHECKED else "build/cython",
        include_path=["ext"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "wraparound": False,
            "cdivision": True,
        },
    ),
)
