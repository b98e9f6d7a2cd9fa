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
