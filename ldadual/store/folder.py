"""The folder that `run` and `update` write to, where one rename publishes a whole result.

    DIR/mentions.csv -> current/mentions.csv      and so on for each file of a result
    DIR/current      -> .ldadual/result-8
    DIR/previous     -> .ldadual/result-7
    DIR/.ldadual/work                             the stages of a run that is not yet published
    DIR/.ldadual/pending                          decisions that no run has applied yet
    DIR/.ldadual/lock

A published folder is never written to, and is deleted only by a run that has just published a
newer one. Outside .ldadual only these links are made or removed, so a user's own files are safe.
"""

import fcntl
import filecmp
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ldadual.errors import Busy, UserError
from ldadual.runtime.progress import log
from ldadual.store.result import CURRENT, TABLES

PREVIOUS = "previous"
STORE = ".ldadual"
_LINKS = (PREVIOUS, CURRENT)
_STATE = "run.json corpus.npz topics.npz persons.npz ids.npz".split()
_EVERY_RESULT = [*TABLES, "changes.csv", *_STATE]
# These get a link only if the name is free: a user's classifier may well lie in DIR.
_SOME_RESULTS = "evidence.npz profiles.npz classifier.json corrections.npz".split()


class Destination:
    """A result folder that this process holds."""

    current: Path | None = None  # the folder of the result that a run goes on from
    previous: Path | None = None

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = folder / STORE
        self.work = self.store / "work"
        self._switch = self.store / "switch"

    @classmethod
    @contextmanager
    def hold(cls, folder: Path) -> Iterator["Destination"]:
        """Lock `folder`, or raise `Busy`. The system drops the lock however the process ends."""
        self = cls(folder)
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder}: not a folder; --out names the folder for the result")
        self.store.mkdir(parents=True, exist_ok=True)
        with open(self.store / "lock", "ab") as lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                raise Busy(f"{folder} is busy: another run is writing to it; try later") from None
            self._relink_copy()
            self._leave_switch()
            self._refuse_foreign_files()
            self._find_results()
            self.work.mkdir(exist_ok=True)
            yield self

    def owns(self, path: Path) -> bool:
        """Whether `path` is, or leads to, a file of a result."""
        real = path.resolve()
        return any(map(real.is_relative_to, [self.store.resolve(), *self._linked()]))

    def publish(self, *, repeat: bool = False) -> None:
        """Make the work folder the current result, and the current one the previous.

        A `repeat` of the current result takes its place, so that the way back is not lost.
        """
        self._refuse_foreign_files()
        for name in _EVERY_RESULT + _SOME_RESULTS:
            if (self.work / name).exists() and not os.path.lexists(self.folder / name):
                (self.folder / name).symlink_to(Path(CURRENT, name))
        result = self._unused_name()
        way_back = self.previous if repeat and self.previous else self.current
        after = {CURRENT: result} | ({PREVIOUS: way_back} if way_back else {})
        # Every link is made before anything moves, since making one is what a full disk stops.
        self._prepare_switch(after)
        sync_folder(self.work)
        self.work.rename(result)
        sync_folder(self.store)
        sync_folder(self.folder)
        (self._switch / "next").replace(self._switch / "now")
        # The run has succeeded. What fails from here on, a later one does again.
        with suppress(OSError):
            sync_folder(self._switch)
            self._leave_switch()
            sync_folder(self.folder)
            self._remove_unlinked()

    def _prepare_switch(self, after: dict[str, Path]) -> None:
        """Lead `current` and `previous` through one link, so that one rename changes both.

        That is .ldadual/switch/now. It leads to a folder with the two links as they are, and
        `next` beside it leads to a folder with the two as they are to be.
        """
        before = {name: (self.folder / name).resolve() for name in _LINKS}
        before = {name: target for name, target in before.items() if (self.folder / name).exists()}
        for link, name, targets in (("now", "before", before), ("next", "after", after)):
            folder = self._switch / name
            folder.mkdir(parents=True)
            for entry, target in targets.items():
                (folder / entry).symlink_to(os.path.relpath(target.resolve(), folder.resolve()))
            sync_folder(folder)
            (self._switch / link).symlink_to(name)
        sync_folder(self._switch)
        sync_folder(self.store)
        for name in after:
            self._point(name, Path(STORE, self._switch.name, "now", name))

    def _leave_switch(self) -> None:
        """Point `current` and `previous` straight at their results again.

        If a run was stopped before it switched, its result becomes the work folder once more.
        """
        unpublished = (self._switch / "next" / CURRENT).resolve()
        if unpublished.is_dir() and not self.work.exists():
            unpublished.rename(self.work)
        for name in _LINKS:
            link = self.folder / name
            if not link.is_symlink() or link.readlink().parts[:2] != (STORE, self._switch.name):
                continue
            target = link.resolve()
            if not target.exists():
                link.unlink()
            elif target.parent == self.store.resolve():
                self._point(name, Path(STORE, target.name))
            else:
                self._point(name, Path(os.path.relpath(target, self.folder.resolve())))
        if self._switch.exists():
            shutil.rmtree(self._switch)

    def _point(self, name: str, target: Path) -> None:
        waiting = self.store / name
        waiting.unlink(missing_ok=True)
        waiting.symlink_to(target)
        waiting.replace(self.folder / name)

    def _find_results(self) -> None:
        """Without the link `current`, the newest stored result stands in for it."""
        current, previous = (self.folder / name for name in (CURRENT, PREVIOUS))
        self.previous = previous.resolve() if previous.is_dir() else None
        if current.is_symlink():
            self.current = current.resolve()
            return
        *older, self.current = [self.previous, *(path.resolve() for path in self._stored())]
        self.previous = self.previous or next(reversed(older), None)
        if self.current:
            log.warning("warning: %s is missing; going on from %s", current, self.current)

    def _stored(self) -> list[Path]:
        """The results in the store, oldest first."""
        return [self.store / f"result-{number}" for number in self._numbers()]

    def _numbers(self) -> list[int]:
        endings = (path.name.removeprefix("result-") for path in self.store.glob("result-*"))
        return sorted(map(int, filter(str.isdecimal, endings)))

    def _unused_name(self) -> Path:
        return self.store / f"result-{max(self._numbers(), default=0) + 1}"

    def _linked(self) -> list[Path]:
        return [(self.folder / name).resolve() for name in _LINKS]

    def _is_our_link(self, name: str) -> bool:
        path = self.folder / name
        if not path.is_symlink():
            return False
        if name in _LINKS:  # a user may point these at a backup
            return STORE in path.readlink().parts or (path / "ids.npz").exists()
        return path.readlink() == Path(CURRENT, name)

    def _refuse_foreign_files(self) -> None:
        if not (self.folder / CURRENT).exists() and _holds_result(self.folder):
            raise UserError(
                f"{self.folder} is a plain copy of a result, and a run would replace its files; "
                f"to keep its ids, run in the folder that `ldadual backup {self.folder} NEW` makes"
            )
        for name in (*_LINKS, *_EVERY_RESULT):
            if os.path.lexists(self.folder / name) and not self._is_our_link(name):
                raise UserError(
                    f"{self.folder / name} is not a link that ldadual made, and a result would "
                    "replace it; move it away or choose another --out"
                )
        link = self.folder / CURRENT
        if link.is_symlink() and not link.is_dir():
            stored = self._stored()
            cure = f"go on from {stored[-1]}" if stored else "start again with new ids"
            raise UserError(
                f"{link} leads nowhere; restore {self.store} from a backup, or "
                f"remove the link to {cure}"
            )

    def _relink_copy(self) -> None:
        """Restore the links of a folder that was copied with them followed, as zip and scp do."""
        for name in _LINKS:
            link, waiting = self.folder / name, self.store / f"{name}.relinked"
            if not link.is_symlink() and _holds_result(link):
                result = self._unused_name()
                waiting.unlink(missing_ok=True)
                waiting.symlink_to(result.relative_to(self.folder))
                link.rename(result)
            # Also completes the step of a run that was killed just here.
            arrived = waiting.is_symlink() and (self.folder / waiting.readlink()).is_dir()
            if arrived and not os.path.lexists(link):
                waiting.replace(link)
        # A user's classifier is the same as the stored one without being a copy of it.
        for name in {*_EVERY_RESULT, *_SOME_RESULTS} - {"classifier.json"}:
            copy, original = self.folder / name, self.folder / CURRENT / name
            both_files = not copy.is_symlink() and copy.is_file() and original.is_file()
            if both_files and filecmp.cmp(copy, original, shallow=False):
                copy.unlink()
                copy.symlink_to(Path(CURRENT, name))

    def _remove_unlinked(self) -> None:
        """Remove the results that no link leads to, and the links that lead to no file."""
        for result in self._stored():
            if result.resolve() not in self._linked():
                shutil.rmtree(result)
        for name in _SOME_RESULTS:
            if self._is_our_link(name) and not (self.folder / name).exists():
                (self.folder / name).unlink()


def _holds_result(folder: Path) -> bool:
    return all((folder / name).is_file() for name in _STATE)


def sync_folder(folder: Path) -> None:
    """Put a folder's entries on disk, so that a power cut cannot reorder the renames."""
    descriptor = os.open(folder, os.O_RDONLY)
    try:
        os.fsync(descriptor)
    finally:
        os.close(descriptor)
