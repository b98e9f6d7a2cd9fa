"""Lock a result folder, and publish a whole result in it by one rename.

Each run writes a new folder in the store, so no file is ever replaced, and no folder is renamed
while it may be read. A published result is deleted only after a newer one has been published.
Outside the store only our own links and copies are made or removed, so a user's files are safe.
"""

import filecmp
import os
import shutil
import uuid
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from ldadual.errors import Busy, UserError
from ldadual.files.artifacts import cannot_write
from ldadual.files.links import (
    CURRENT,
    NOW,
    PREVIOUS,
    STORE,
    has_symbolic_links,
    link_target,
    make_link,
    rename_over,
    sync_folder,
)
from ldadual.files.permissions import create, derived_from, restrict
from ldadual.runtime.progress import log
from ldadual.store.layout import (
    TABLES,
    UNFINISHED,
    WITHDRAWN,
    current_result,
    linked_result,
    published_results,
    stored_results,
)

_LINKS = (PREVIOUS, CURRENT)
_COPIED = [*TABLES, "changes.csv", "run.json"]  # where there are no symbolic links
_ARTIFACTS = "corpus.npz topics.npz persons.npz ids.npz".split()
# These get a link only if the name is free: a user's classifier may well lie in DIR.
_OPTIONAL = "evidence.npz profiles.npz classifier.json corrections.npz".split()


class Destination:
    """A result folder whose lock this process holds."""

    current: Path | None  # the result that a run goes on from
    previous: Path | None
    unfinished: list[Path]  # the work folders of earlier runs that did not publish
    work: Path

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.store = folder / STORE
        self.checkpoint = self.store / "topics.checkpoint"
        self._switch = self.store / "switch"
        self._symbolic = True

    @classmethod
    @contextmanager
    def hold(cls, folder: Path) -> Iterator["Destination"]:
        """Lock `folder`, or raise `Busy`. The system drops the lock however the process ends."""
        from filelock import FileLock, Timeout  # slow to import, and look-ups do without it

        self = cls(folder)
        if folder.exists() and not folder.is_dir():
            raise UserError(f"{folder}: not a folder; --out names the folder for the result")
        self.store.mkdir(parents=True, exist_ok=True)
        try:
            held = FileLock(self.store / "lock").acquire(blocking=False)
        except Timeout:
            raise Busy(f"{folder} is busy: another run is writing to it; try later") from None
        with held:
            self._symbolic = has_symbolic_links(self.store)
            self._recover()
            yield self

    def owns(self, path: Path) -> bool:
        """Whether `path` is a file of a result, or our link to one or copy of one."""
        real = path.resolve()
        if real.parent == self.folder.resolve() and real.name in (*_LINKS, *_COPIED):
            return self._is_ours(real.name)
        kept = filter(None, [self.store.resolve(), self.current, self.previous])
        return any(map(real.is_relative_to, kept))

    def start(self) -> Path:
        """Make the folder for a new result. Only its owner can enter it until it is published."""
        self.work = self._unused_name()
        self.work.with_suffix(UNFINISHED).touch()
        self.work.mkdir(0o700)
        return self.work

    def publish(self, *, repeat: bool = False) -> None:
        """Make the work folder the current result, and the current one the previous.

        With `repeat`, the new result equals the current one. It then only replaces that, so that
        `previous` still leads to a result that differs.
        """
        for path in self.work.rglob("*"):
            old = self.current and self.current / path.relative_to(self.work)
            restrict(path, path.stat().st_mode, like=old)
        restrict(self.work, self.store.stat().st_mode, like=self.current)
        sync_folder(self.work)
        self._switch_to(self.work, self.previous if repeat and self.previous else self.current)
        with suppress(OSError):  # the next run that publishes tries again
            self.checkpoint.unlink(missing_ok=True)
            for result in set(stored_results(self.folder)) - {self.current, self.previous}:
                self._remove(result)

    def roll_back(self) -> None:
        """Make the previous result the current one. The next run to publish deletes the other."""
        if not self.current or self.previous in (None, self.current):
            raise UserError(f"{self.folder} holds no result from before its current one")
        if self.current in stored_results(self.folder):
            self.current.with_suffix(WITHDRAWN).touch()
        assert self.previous is not None
        self._switch_to(self.previous, self.previous)

    def discard_unfinished(self) -> None:
        while self.unfinished:
            self._remove(self.unfinished.pop())

    def _switch_to(self, current: Path, previous: Path | None) -> None:
        """Change `current` and `previous` together, by one rename.

        For the moment, both are made to lead through the link .ldadual/switch/now. That points to a
        folder with the two old targets, and `next` beside it to a folder with the two new ones.
        Renaming `next` to `now` then changes both. Everything that needs disk space is written
        before that, so a full disk stops the run while the old result is still current.
        """
        self._refuse_foreign_files()
        states = {"before": (self.previous, self.current), "after": (previous, current)}
        for link, (state, results) in zip((NOW, "next"), states.items(), strict=True):
            (self._switch / state).mkdir(parents=True)
            for name, result in zip(_LINKS, results, strict=True):
                if result:
                    self._link(self._switch / state / name, _relative(result, self._switch / state))
            sync_folder(self._switch / state)
            self._link(self._switch / link, state)
        waiting = self._prepare_files(current)
        for name in _LINKS if previous else [CURRENT]:
            self._point(name, f"{STORE}/{self._switch.name}/{NOW}/{name}")
        if self._symbolic:  # these lead through `current`, so they change when it does
            self._place_files(waiting)
        for folder in (self._switch, self.store, self.folder):
            sync_folder(folder)
        rename_over(self._switch / "next", self._switch / NOW)
        sync_folder(self._switch)
        self.current, self.previous = current, previous
        try:
            self._place_files([] if self._symbolic else waiting)
        except UserError as error:
            raise UserError(f"the result has changed, but one table is old: {error}") from None
        with suppress(OSError):  # the result is published, and the next run completes the rest
            self._leave_switch()

    def _recover(self) -> None:
        """Find the results, and mend what a stopped run or a copy of the folder left undone."""
        self._adopt_copied_results()
        self._refuse_foreign_files()
        self.current = current_result(self.folder)
        self.previous = linked_result(self.folder, PREVIOUS)
        if self.current and not linked_result(self.folder, CURRENT):
            link = self.folder / CURRENT
            log.warning("warning: %s is missing; going on from %s", link, self.current)
            older = published_results(self.folder)[:-1]
            self.previous = self.previous or next(reversed(older), None)
        self._leave_switch()
        if self.current:
            self._place_files(self._prepare_files(self.current))
            shutil.rmtree(self._switch, ignore_errors=True)
        self.unfinished = [
            result
            for result in stored_results(self.folder)
            if result.with_suffix(UNFINISHED).exists()
        ]
        for result in [r for r in self.unfinished if not (r / "run.json").is_file()]:
            self.unfinished.remove(result)  # it finished no step of its own
            self._remove(result)
        marks = [p for p in self.store.glob("result-*.*") if not p.with_suffix("").exists()]
        for path in (*marks, *self.store.glob(".*.partial")):
            path.unlink()
        for path in (self.store / "work", *self.store.glob("trash-*")):  # `work` was 0.1's
            shutil.rmtree(path, ignore_errors=True)

    def _leave_switch(self) -> None:
        """Point `current` and `previous` straight at their results again."""
        for name, result in zip(_LINKS, (self.previous, self.current), strict=True):
            if not result:
                (self.folder / name).unlink(missing_ok=True)
                continue
            _unmark(result)
            self._point(name, _relative(result, self.folder))
        sync_folder(self.folder)
        if self._switch.exists():
            shutil.rmtree(self._switch)
        for path in (self.folder / name for name in _OPTIONAL):
            if link_target(path) == f"{CURRENT}/{path.name}" and not path.exists():
                path.unlink()

    def _prepare_files(self, result: Path) -> list[str]:
        """Make in the switch folder the links or copies that DIR needs to show `result`.

        Returns the names that change. A copy that cannot be replaced is an error now.
        """
        waiting = []
        for name in (*_COPIED, *_ARTIFACTS, *_OPTIONAL):
            shown, source, new = self.folder / name, result / name, self._switch / name
            there = os.path.lexists(shown)
            if self._symbolic and shown.is_symlink() or there and not self._is_ours(name):
                continue
            wanted = source.is_file() and (self._symbolic or name in _COPIED)
            if not (wanted or there) or wanted and not self._symbolic and _same(shown, source):
                continue
            self._switch.mkdir(exist_ok=True)
            try:
                if there:
                    os.replace(shown, shown)  # Windows refuses this if Excel has the file open
                if wanted and self._symbolic:
                    self._link(new, f"{CURRENT}/{name}")
                elif wanted:
                    _copy(source, new, replaces=shown)
            except OSError as error:
                raise cannot_write(shown, error) from error
            waiting.append(name)
        return waiting

    def _place_files(self, names: list[str]) -> None:
        for name in names:
            try:
                if os.path.lexists(self._switch / name):
                    rename_over(self._switch / name, self.folder / name)
                else:
                    (self.folder / name).unlink()
            except OSError as error:
                raise cannot_write(self.folder / name, error) from error

    def _link(self, path: Path, target: str) -> None:
        make_link(path, target, symbolic=self._symbolic)

    def _point(self, name: str, target: str) -> None:
        link = self.folder / name
        if (link_target(link), link.is_symlink()) != (target, self._symbolic):
            self._link(self.store / name, target)
            rename_over(self.store / name, link)

    def _is_ours(self, name: str) -> bool:
        """Whether DIR/name is a link that we made, or an unchanged copy of a result's file."""
        path, target = self.folder / name, link_target(self.folder / name)
        if name in _LINKS:  # a user may point these at a backup
            return target is not None and (STORE in target or (path / "ids.npz").exists())
        if target or not path.is_file():
            return target == f"{CURRENT}/{name}"
        if name == "classifier.json":  # a user's own is equal to the stored one
            return False
        as_text = f"{CURRENT}/{name}".encode()  # what Git and some ZIP tools make of a link
        if path.stat().st_size == len(as_text) and path.read_bytes() == as_text:
            return True
        return any(_same(path, result / name) for result in stored_results(self.folder)[::-1])

    def _refuse_foreign_files(self) -> None:
        link = self.folder / CURRENT
        if not current_result(self.folder):
            if _holds_result(self.folder):
                raise UserError(
                    f"{self.folder} is a plain copy of a result, and a run would replace its "
                    f"files; to keep its ids, run in the folder that `ldadual backup {self.folder} "
                    "NEW` makes"
                )
            if link_target(link) and not self._switch.exists():
                raise UserError(
                    f"{link} leads nowhere; restore {self.store} from a backup, or remove "
                    f"{CURRENT} to start again with new ids"
                )
        for name in (*_LINKS, *_COPIED, *_ARTIFACTS):
            if os.path.lexists(self.folder / name) and not self._is_ours(name):
                raise UserError(
                    f"{self.folder / name} is not as ldadual made it, and a result would replace "
                    "it; move it away or choose another --out"
                )

    def _adopt_copied_results(self) -> None:
        """Move `current` and `previous` into the store, if zip or scp has made folders of them."""
        for name in _LINKS:
            if not (self.folder / name).is_symlink() and _holds_result(self.folder / name):
                result = self._unused_name()
                (self.folder / name).rename(result)
                self._point(name, _relative(result, self.folder))

    def _unused_name(self) -> Path:
        numbers = (int(path.name.partition("-")[2]) for path in stored_results(self.folder))
        return self.folder.resolve() / STORE / f"result-{max(numbers, default=0) + 1}"

    def _remove(self, result: Path) -> None:
        """Delete a result. It is renamed first, so that it never remains half deleted.

        Windows refuses the rename while a file in it is mapped. The result then stays whole.
        """
        with suppress(OSError):
            trash = result.rename(self.store / f"trash-{uuid.uuid4().hex[:8]}")
            _unmark(result)
            shutil.rmtree(trash, ignore_errors=True)


def _unmark(result: Path) -> None:
    for mark in (UNFINISHED, WITHDRAWN):
        if result.with_suffix(mark).exists():
            result.with_suffix(mark).unlink()


def _relative(target: Path, start: Path) -> str:
    return Path(os.path.relpath(target, start.resolve())).as_posix()


def _holds_result(folder: Path) -> bool:
    return all((folder / name).is_file() for name in (*_ARTIFACTS, "run.json"))


def _same(copy: Path, original: Path) -> bool:
    both = not copy.is_symlink() and copy.is_file() and original.is_file()
    return both and filecmp.cmp(copy, original)


def _copy(source: Path, target: Path, replaces: Path) -> None:
    """Copy a file with its time, so that the two can later be compared without being read."""
    with derived_from(source), source.open("rb") as original, create(target, replaces) as copy:
        shutil.copyfileobj(original, copy)
        copy.flush()
        os.fsync(copy.fileno())
    with suppress(OSError):
        os.utime(target, ns=(source.stat().st_atime_ns, source.stat().st_mtime_ns))
