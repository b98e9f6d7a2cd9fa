"""Symbolic and hard links, and what takes their place where a file system or a user has none.

There a symbolic link is a small text file that holds its target, as in a checkout by Git. Only the
names of a result folder can be such stand-ins, so no file of a user's is ever taken for one.
"""

import errno
import os
import re
import time
from contextlib import suppress
from pathlib import Path

CURRENT, PREVIOUS, STORE, NOW = "current", "previous", ".ldadual", "now"
_TARGET = re.compile(r"((\.ldadual|\.\./\.\.)/result-\d+|\.ldadual/switch/now/\w+|before|after)\s*")
_LONGEST_TARGET = 100
_RETRY_SECONDS = (0.02, 0.1, 0.3)


def has_symbolic_links(folder: Path) -> bool:
    """Whether one link to a folder can be made here, and renamed over another."""
    first, second = folder / "probe-1", folder / "probe-2"
    try:
        for probe in (first, second):
            probe.unlink(missing_ok=True)
            probe.symlink_to(".", target_is_directory=True)
        first.replace(second)
        return second.is_symlink()
    except (OSError, NotImplementedError) as error:
        if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
            raise  # a full disk says nothing about links
        return False
    finally:
        for probe in (first, second):
            with suppress(OSError):
                probe.unlink(missing_ok=True)


def make_link(path: Path, target: str, *, symbolic: bool) -> None:
    """Make a link or its stand-in. `target` is relative to its folder, with forward slashes."""
    path.unlink(missing_ok=True)
    if symbolic:
        path.symlink_to(target)
        return
    with path.open("x", encoding="utf-8", newline="") as file:
        file.write(target)
        file.flush()
        os.fsync(file.fileno())


def rename_over(source: Path, target: Path) -> None:
    """Replace `target`. Windows refuses while a reader or a virus scanner has it open, so wait."""
    for seconds in _RETRY_SECONDS:
        with suppress(PermissionError):
            return os.replace(source, target)
        time.sleep(seconds)
    os.replace(source, target)


def link_target(path: Path) -> str | None:
    """What a link or its stand-in leads to, as `make_link` takes it. None for anything else."""
    if path.is_symlink():
        return path.readlink().as_posix()
    if path.name in (CURRENT, PREVIOUS, NOW) and path.is_file():
        with path.open("rb") as file:
            found = _TARGET.fullmatch(file.read(_LONGEST_TARGET).decode("latin-1"))
        return found[1] if found else None
    return None


def follow(path: Path, links_left: int = 4) -> Path:
    """`path`, with each stand-in on the way replaced by what it leads to."""
    walked = Path()
    for part in path.parts:
        walked /= part
        if links_left and not walked.is_symlink() and (target := link_target(walked)):
            walked = follow(walked.parent / target, links_left - 1)
    return walked


def locate_file(path: str | os.PathLike[str]) -> Path:
    """The file that a path such as out/ids.npz or out/previous/ids.npz means on any file system."""
    given = Path(path)
    if given.exists():
        return given
    found = (follow(given), follow(given.parent / CURRENT / given.name))
    return next(filter(Path.exists, found if (given.parent / STORE).is_dir() else found[:1]), given)


def sync_folder(folder: Path) -> None:
    """Put a folder's entries on disk, so that a power cut cannot reorder the renames.

    Windows and some network file systems refuse that, and keep the order by themselves.
    """
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)
