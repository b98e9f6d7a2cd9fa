"""Arrays that are mapped from files, and taking their pages out of the process's memory."""

import mmap
import threading
from contextlib import suppress
from typing import Any, BinaryIO
from weakref import WeakSet

from numpy.typing import NDArray

_LARGE_BYTES = 1 << 20
_open_maps: "WeakSet[mmap.mmap]" = WeakSet()
_listing = threading.Lock()


def map_file(file: BinaryIO) -> mmap.mmap:
    """The whole file, read-only."""
    mapped = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    with _listing:
        _open_maps.add(mapped)
    return mapped


def release_pages() -> None:
    """Let go of all that has been read from mapped files. Their arrays stay valid: the system
    keeps the pages in its cache, and hands them back when they are read again."""
    _advise(mmap.MADV_DONTNEED)


def map_small_pages() -> None:
    """From now on, reading one item of an open file maps kilobytes of it, and not 2 MB."""
    with suppress(AttributeError, OSError):  # only some builds of Linux have the large pages
        _advise(mmap.MADV_NOHUGEPAGE)


def _advise(advice: int) -> None:
    with _listing:
        maps = list(_open_maps)
    for mapped in maps:
        mapped.madvise(advice)


def done_with(array: NDArray[Any]) -> None:
    """Say that `array` has been read, and is not needed for now. If it is large, and so from a
    large result, all mapped pages are let go."""
    if array.nbytes > _LARGE_BYTES and not array.flags.writeable:
        release_pages()
