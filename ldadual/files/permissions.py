"""No file that we write is more open than the files that it was made from, or that it replaces.

A piece of work runs inside `derived_from`, and whatever opens an input for it calls `note_sources`.
This rests on POSIX modes. On Windows a new file takes the access rules of its folder.
"""

import os
import stat
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

_sources: ContextVar[list[Path] | None] = ContextVar("sources", default=None)


@contextmanager
def derived_from(*sources: str | os.PathLike[str]) -> Iterator[None]:
    """Make the files that this thread writes meanwhile as private as these files and folders."""
    token = _sources.set([*(_sources.get() or ()), *map(Path, sources)])
    try:
        yield
    finally:
        _sources.reset(token)


def note_sources(*sources: Path) -> None:
    """Add to the sources of the innermost `derived_from`, if there is one."""
    if (known := _sources.get()) is not None:
        known.extend(sources)


def create(path: Path, replaces: Path) -> BinaryIO:
    """Open a new file that is to be renamed to `replaces`, whose mode and group it takes."""
    file = path.open("xb")
    usual = os.fstat(file.fileno())
    old = replaces.stat() if replaces.is_file() else None
    if not old and _permitted(path, usual.st_gid, []) == 0o777:
        return file
    # Whoever opened the empty file could read it later, so another takes its place.
    file.close()
    path.unlink()
    file = open(path, "xb", opener=lambda name, flags: os.open(name, flags, 0o600))  # noqa: SIM115
    restrict(path, (old or usual).st_mode, like=replaces)
    return file


def restrict(path: Path, mode: int, like: Path | None = None) -> None:
    """Give a file or folder `mode`, less the rights of those who cannot read a source or `like`.

    It joins the group of `like` if it may. A file system that has no modes is no error.
    """
    models = [like] if like and like.exists() else []
    with suppress(OSError, AttributeError):  # Windows has no chown
        if models and path.stat().st_gid != models[0].stat().st_gid:
            os.chown(path, -1, models[0].stat().st_gid)
    with suppress(OSError):
        permitted = _permitted(path, path.stat().st_gid, models)
        path.chmod(stat.S_IMODE(mode) & (permitted | stat.S_ISGID) | stat.S_IRUSR | stat.S_IWUSR)


def _permitted(target: Path, group: int, models: list[Path]) -> int:
    """The bits of a mode that `target` may have, if it belongs to `group`."""
    bits, target = 0o777, target.resolve()
    for guard in _guards([*(_sources.get() or ()), *models], target):
        needed = stat.S_IXOTH if stat.S_ISDIR(guard.st_mode) else stat.S_IROTH
        if not guard.st_mode & needed:
            bits &= ~stat.S_IRWXO
        if not guard.st_mode & (needed << 3 if guard.st_gid == group else needed):
            bits &= ~stat.S_IRWXG
    return bits


def _guards(sources: Iterable[Path], target: Path) -> Iterator[os.stat_result]:
    """Each source, and the folders above it. A folder that holds the target too guards both."""
    real = {path.resolve() for path in set(sources) if path.is_file() or path.is_dir()}
    above = {folder for path in real for folder in path.parents}
    for path in (real | above).difference(target.parents):
        with suppress(FileNotFoundError):
            yield path.stat()
