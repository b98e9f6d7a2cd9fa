import platform
import subprocess
import sys

import numpy as np
import pytest

from ldadual.runtime.memory import release_memory
from ldadual.runtime.usage import metered


@pytest.mark.skipif(sys.platform != "linux", reason="only glibc is asked to hand memory back")
def test_a_stage_does_not_inherit_an_earlier_stages_peak():
    with metered() as large:
        held = np.ones(100_000_000, np.uint8)
    del held
    release_memory()
    with metered() as small:
        pass
    assert large["peak_memory_mb"] - small["peak_memory_mb"] > 80


REUSING = """
import numpy as np, psutil
from ldadual.runtime.memory import release_memory, tune_memory
tune_memory()
resident = lambda: print(psutil.Process().memory_info().rss // 10**6)
for _ in range(2):
    np.ones(100_000_000, np.uint8)
    resident()
for above in (10**9, 0):
    release_memory(above=above)
    resident()
"""


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="only glibc is tuned")
def test_a_tuned_process_uses_freed_memory_again_until_it_is_released():
    once, twice, kept, released = map(
        int, subprocess.check_output([sys.executable, "-c", REUSING]).split()
    )
    assert twice - once < 20
    assert twice - kept < 20
    assert twice - released > 80
