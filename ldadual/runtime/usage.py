"""The time and the peak memory of a stretch of work, and handing that memory back."""

import ctypes
import resource
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from ldadual.columns.mapped import release_pages

_PAGES = Path("/proc/self/statm")
_SECONDS_BETWEEN_LOOKS = 0.05
_SECONDS_BETWEEN_RELEASES = 0.003


@contextmanager
def metered() -> Iterator[dict[str, float]]:
    """A dict that holds `seconds` and `peak_memory_mb` once the block has ended.

    The system keeps only the peak of the whole process, and resetting that would mislead whoever
    measures us from outside. So a block that stays below an earlier peak is watched by a thread.
    """
    figures: dict[str, float] = {}
    started, peak_before, watched = time.monotonic(), _process_peak(), _resident()

    def watch() -> None:
        nonlocal watched
        watched = max(watched, _resident())

    with _meanwhile(watch, _SECONDS_BETWEEN_LOOKS):
        yield figures
    peak = _process_peak() if _process_peak() > peak_before else max(watched, _resident())
    figures.update(seconds=round(time.monotonic() - started, 2), peak_memory_mb=round(peak / 1e6))


def release_memory() -> None:
    """Hand back to the system the pages of mapped files, and freed memory. glibc keeps that, often
    a fifth of a stage's peak."""
    release_pages()
    if trim := getattr(ctypes.CDLL(None), "malloc_trim", None):
        trim(0)


def keep_freed_memory(megabytes: int) -> None:
    """Have glibc keep so much freed memory for the next array. By default it hands each large one
    back, and getting fresh pages then takes a tenth of a run's time. This holds for the whole
    process, so it is for those that are ours."""
    if sys.platform == "linux" and (set_option := getattr(ctypes.CDLL(None), "mallopt", None)):
        trim_threshold, most_maps, most_arenas = -1, -4, -8  # as in malloc.h
        for option in ((trim_threshold, megabytes << 20), (most_maps, 0), (most_arenas, 1)):
            set_option(*option)


@contextmanager
def few_mapped_pages() -> Iterator[None]:
    """For a look-up, whose scattered reads would soon map whole files: let go of their pages often.
    The system keeps them in its cache, so that costs little."""
    with _meanwhile(release_pages, _SECONDS_BETWEEN_RELEASES):
        yield


@contextmanager
def _meanwhile(call: Callable[[], None], every_seconds: float) -> Iterator[None]:
    ended = threading.Event()

    def repeat() -> None:
        while not ended.wait(every_seconds):
            call()

    thread = threading.Thread(target=repeat, daemon=True)
    thread.start()
    try:
        yield
    finally:
        ended.set()
        thread.join()


def _process_peak() -> int:
    unit = 1 if sys.platform == "darwin" else 1024
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss * unit


def _resident() -> int:
    """Bytes in memory now. Without /proc, as on macOS, the peak so far stands in."""
    if not _PAGES.exists():
        return _process_peak()
    return int(_PAGES.read_bytes().split()[1]) * resource.getpagesize()
