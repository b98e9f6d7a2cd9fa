"""Move large arrays out of memory, into temporary files that are mapped in their place.

The system keeps a mapped file in memory while there is room, and takes the pages back when there is
not. Spilling is for arrays that are finished and must wait, such as the columns of an artifact.
"""

import mmap
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import is_dataclass
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from ldadual.files.artifacts import cannot_write
from ldadual.runtime.memory import release_memory

Value = TypeVar("Value")

SMALLEST = 16_000_000  # bytes; less than this is not worth a file
# Memory that was handed back must be cleared before its next use, so a small process keeps it.
_WORTH_RELEASING = 600_000_000  # bytes; chosen by timing an update
_ALIGNMENT = 64

_folder: ContextVar[Path | None] = ContextVar("folder", default=None)


@contextmanager
def spilling_into(folder: Path) -> Iterator[None]:
    """Let this thread, and the tasks that it starts, spill into `folder`.

    Choose one on the disk of the output. The system's temporary folder often lies in memory.
    """
    token = _folder.set(folder)
    try:
        yield
    finally:
        _folder.reset(token)


def spilled(value: Value) -> Value:
    """Return an array, or a tuple, list or dataclass of them, with the arrays mapped and read-only.

    A dataclass is changed in place. Outside `spilling_into`, nothing is done.
    """
    arrays, folder = _in_memory(value), _folder.get()
    if not folder or sum(array.nbytes for array in arrays.values()) < SMALLEST:
        return value
    release_memory(above=_WORTH_RELEASING)
    places = {}
    try:
        # Nobody else can open the file, and the system deletes it when its last array is freed.
        with TemporaryFile(dir=folder) as file:
            for key, array in arrays.items():
                file.write(bytes(-file.tell() % _ALIGNMENT))
                places[key] = file.tell()
                file.write(np.ascontiguousarray(array).data)
            file.flush()
            content = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
    except OSError as error:
        raise cannot_write(folder, error) from error

    def mapped(array: NDArray[Any]) -> NDArray[Any]:
        if id(array) not in places:
            return array
        flat = np.frombuffer(content, array.dtype, array.size, places[id(array)])
        return flat.reshape(array.shape)

    changed: Value = _each_array(value, mapped)
    return changed


def bytes_in_memory(value: object) -> int:
    """The size of the arrays that `spilled` would move."""
    return sum(array.nbytes for array in _in_memory(value).values())


def _in_memory(value: object) -> dict[int, NDArray[Any]]:
    """Find the arrays by their ids. One that is read-only is mapped or shared, and is left out."""
    found = {}

    def note(array: NDArray[Any]) -> NDArray[Any]:
        if array.flags.writeable and array.size:
            found[id(array)] = array
        return array

    _each_array(value, note)
    return found


def _each_array(value: Any, change: Callable[[NDArray[Any]], NDArray[Any]]) -> Any:
    if isinstance(value, np.ndarray):
        return change(value)
    if isinstance(value, tuple | list):
        items = [_each_array(item, change) for item in value]
        return type(value)(*items) if hasattr(value, "_fields") else type(value)(items)
    if is_dataclass(value):
        vars(value).update({name: _each_array(part, change) for name, part in vars(value).items()})
    return value
