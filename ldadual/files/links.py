"""Symbolic links, with a stand-in for file systems and Windows accounts that cannot make them.

The stand-in is a small text file that holds the target, as in a checkout by Git. Only the fixed
names inside a result folder can be stand-ins, so a user's file is never mistaken for one.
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
    """Test whether a link to a folder can be made in `folder`, and renamed over another link."""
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
    """Read the target of a link or its stand-in. Return None for any other path."""
    if path.is_symlink():
        return path.readlink().as_posix()
    if path.name in (CURRENT, PREVIOUS, NOW) and path.is_file():
        with path.open("rb") as file:
            found = _TARGET.fullmatch(file.read(_LONGEST_TARGET).decode("latin-1"))
        return found[1] if found else None
    return None


def follow(path: Path, links_left: int = 4) -> Path:
    """Resolve the stand-ins in `path`, as the system resolves real links."""
    walked = Path()
    for part in path.parts:
        walked /= part
        if links_left and not walked.is_symlink() and (target := link_target(walked)):
            walked = follow(walked.parent / target, links_left - 1)
    return walked


def locate_file(path: str | os.PathLike[str]) -> Path:
    """Find the file that a path such as out/previous/ids.npz means, with or without real links."""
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
