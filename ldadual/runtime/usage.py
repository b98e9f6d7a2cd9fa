"""The time and the peak memory of a stretch of work."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from ldadual.runtime.memory import own_bytes

_SECONDS_BETWEEN_LOOKS = 0.05


@contextmanager
def metered() -> Iterator[dict[str, float]]:
    """A dict that holds `seconds` and `peak_memory_mb` once the block has ended.

    The system keeps only the peak of the whole process, so a thread watches that of the block.
    """
    ended, started = threading.Event(), time.monotonic()
    figures: dict[str, float] = {}
    peak = 0

    def look() -> None:
        nonlocal peak
        peak = max(peak, own_bytes())

    def watch() -> None:
        while not ended.wait(_SECONDS_BETWEEN_LOOKS):
            look()

    watcher = threading.Thread(target=watch, daemon=True)
    watcher.start()
    try:
        yield figures
    finally:
        ended.set()
        watcher.join()
    look()
    figures.update(seconds=round(time.monotonic() - started, 2), peak_memory_mb=round(peak / 1e6))
