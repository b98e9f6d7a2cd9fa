"""How a process treats the memory that it frees. The C library is asked only if it is glibc."""

import ctypes
import gc
import sys

# The settings of `mallopt`, as malloc.h numbers them.
_TRIM_THRESHOLD, _MMAP_THRESHOLD, _MMAP_MAX, _ARENA_MAX = -1, -3, -4, -8


def tune_memory() -> None:
    """Set up a process of our own, before it starts threads. A library call must not do this.

    By default, glibc asks the system for each large array and gives it back afterwards. The system
    then clears the same memory over and over, which took a fifth of an update's time. With one heap
    for all threads and all sizes, freed memory is used again until `release_memory` is called.
    """
    # We make many small objects and few cycles. At Python's usual rate, looking for those takes a
    # third of the time of reading addresses.
    gc.set_threshold(200_000)
    for setting, value in ((_MMAP_MAX, 0), (_ARENA_MAX, 1), (_TRIM_THRESHOLD, 2**31 - 1)):
        _call("mallopt", setting, value)


def spare_memory() -> None:
    """Give each array of over a megabyte back as soon as it is freed. That takes less memory at the
    peak than `tune_memory` does, and more time."""
    _call("mallopt", _MMAP_MAX, 65_536)  # glibc's default
    _call("mallopt", _MMAP_THRESHOLD, 1 << 20)


def release_memory(*, above: int = 0) -> None:
    """Hand freed memory back to the system, if this process holds more bytes than `above`."""
    if own_bytes() > above:
        _call("malloc_trim", 0)


def own_bytes() -> int:
    """The memory that this process holds. On Linux, that leaves out the pages of mapped files,
    since the system can take them back."""
    import psutil

    memory = psutil.Process().memory_info()
    return int(memory.rss - getattr(memory, "shared", 0))


def _call(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)
