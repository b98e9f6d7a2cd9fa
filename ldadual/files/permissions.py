"""Keep each file that we write as private as the files that it is made from, or replaces.

A command runs inside `derived_from`, and the code that opens an input calls `note_sources`. This
rests on POSIX modes. On Windows a new file takes the access rules of its folder.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

# Real paths: links are resolved once, and not again for each file that is written.
_sources: ContextVar[set[str] | None] = ContextVar("sources", default=None)


@contextmanager
def derived_from(*sources: str | os.PathLike[str]) -> Iterator[None]:
    """Make the files that this thread writes meanwhile as private as these files and folders."""
    token = _sources.set({*(_sources.get() or ()), *map(os.path.realpath, sources)})
    try:
        yield
    finally:
        _sources.reset(token)


def note_sources(*sources: Path) -> None:
    """Add to the sources of the innermost `derived_from`, if there is one."""
    if (known := _sources.get()) is not None:
        known.update(map(os.path.realpath, sources))


def create(path: Path, replaces: Path) -> BinaryIO:
    """Open a new file that is to be renamed to `replaces`, whose mode and group it takes."""
    file = path.open("xb")
    usual = os.fstat(file.fileno())
    old = replaces.stat() if replaces.is_file() else None
    if not old and _permitted(path, usual.st_gid, []) == 0o777:
        return file
    # Someone may have opened the empty file already, and could read it later through that handle.
    # So it is replaced by one that is private from the start.
    file.close()
    path.unlink()
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    restrict(path, (old or usual).st_mode, like=replaces)
    return file


def restrict(path: Path, mode: int, like: Path | None = None) -> None:
    """Set `mode` on a file or folder, but give no rights to those who cannot read the sources.

    `like` counts as one more source, and its group is copied where that is allowed. A file system
    without modes is no error.
    """
    models = [like] if like and like.exists() else []
    with suppress(OSError, AttributeError):  # Windows has no chown
        if models and path.stat().st_gid != models[0].stat().st_gid:
            os.chown(path, -1, models[0].stat().st_gid)
    with suppress(OSError):
        permitted = _permitted(path, path.stat().st_gid, models)
        path.chmod(stat.S_IMODE(mode) & (permitted | stat.S_ISGID) | stat.S_IRUSR | stat.S_IWUSR)


def _permitted(target: Path, group: int, models: list[Path]) -> int:
    """Return the permission bits that `target` may have, if it belongs to `group`."""
    bits = 0o777
    for guard in _guards({*(_sources.get() or ()), *map(os.path.realpath, models)}, target):
        needed = stat.S_IXOTH if stat.S_ISDIR(guard.st_mode) else stat.S_IROTH
        if not guard.st_mode & needed:
            bits &= ~stat.S_IRWXO
        if not guard.st_mode & (needed << 3 if guard.st_gid == group else needed):
            bits &= ~stat.S_IRWXG
    return bits


def _guards(sources: set[str], target: Path) -> Iterator[os.stat_result]:
    """Yield the status of each source and of the folders above it, as all can restrict access.

    A folder that also holds the target is skipped, since it protects the target too.
    """
    real = {path for path in sources if os.path.isfile(path) or os.path.isdir(path)}
    for path in (real | _folders_above(real)) - _folders_above([os.path.realpath(target)]):
        with suppress(FileNotFoundError):
            yield os.stat(path)


def _folders_above(paths: Iterable[str]) -> set[str]:
    folders: set[str] = set()
    for path in paths:
        while (path := os.path.dirname(path)) not in folders:
            folders.add(path)
    return folders
