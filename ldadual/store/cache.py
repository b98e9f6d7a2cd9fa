"""The cache of steps. A result's run.json lists each step's key and the digests of its files."""

import hashlib
import json
import os
import shutil
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Any

from xxhash import xxh3_128

from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, check_stamp, checked_digest, reading, whole_file
from ldadual.runtime.backlog import Backlog
from ldadual.runtime.progress import log
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers
from ldadual.store.folder import Destination
from ldadual.version import VERSION

REPORT = "run.json"
_KIND, _FORMAT = "run", 3  # each format only added keys
LARGE = 16_000_000  # bytes; a smaller artifact is written at once

Entry = dict[str, Any]


class Cache:
    """Fills the work folder of one run with new files, and with those of earlier runs.

    A large file is written while the next step runs. Wait for the `backlog` before the folder is
    read as a whole.
    """

    def __init__(self, destination: Destination, workers: Workers) -> None:
        self.work = destination.start()
        self.entries: list[Entry] = []
        self.backlog = Backlog()
        self.unwritten: dict[str, Artifact] = {}  # by file
        self._destination, self._workers = destination, workers
        self._digests: dict[str, str] = {}  # by file in the work folder
        current = destination.current
        self._follows = current and current.name
        self._earlier = {folder: _entries_in(folder) for folder in filter(None, [current])}
        # After a rollback, the steps that built on the withdrawn result are of no use.
        for folder in destination.unfinished:
            self._earlier[folder] = _entries_in(folder, follows=self._follows)

    def key(self, step: str, reads: Sequence[str], options: dict[str, Any]) -> str:
        """Hash everything that decides what a step writes."""
        made = (file for file in reads if file in self._digests or (self.work / file).exists())
        inputs = {file: self.digest(file) for file in made}
        said = json.dumps([step, inputs, options], sort_keys=True)
        return hashlib.sha256(said.encode()).hexdigest()

    def reuse(self, files: Sequence[str], key: str | None, unchanged_in: Path | None) -> bool:
        """Link `files` from an earlier run of this version, if it wrote them under `key`.

        The files of the result `unchanged_in` are taken whatever their key. Damaged files are never
        taken. Returns whether the step can be skipped.
        """
        if unchanged_in and unchanged_in not in self._earlier:
            self._earlier[unchanged_in] = _entries_in(unchanged_in)
        for folder, entries in self._earlier.items():
            for entry in entries:
                fits = folder == unchanged_in or (key and entry.get("key") == key)
                if fits and entry["files"].keys() == set(files) and self._intact(folder, entry):
                    for file in files:
                        link(folder / file, self.work / file)
                    self._digests |= entry["files"]
                    skipped = entry | {"skipped": True, "seconds": 0.0}
                    self.backlog.add(partial(self.entries.append, skipped))
                    log.info("%s: skipped, as its inputs and options are unchanged", entry["stage"])
                    return True
        return False

    def put(self, file: str, artifact: Artifact) -> None:
        """Save an artifact, or link to the file of the work folder that holds it already."""
        twin = next(
            (name for name, d in self._digests.copy().items() if d == artifact.digest), None
        )

        def write() -> None:
            if twin:
                link(self.work / twin, self.work / file)
            else:
                artifact.save(self.work / file)
            self.unwritten.pop(file, None)

        if file.endswith(".npz") and self.can_wait(artifact):
            self._digests[file], self.unwritten[file] = artifact.digest, spilled(artifact)
            self.backlog.add(write, slow=True)
        else:
            write()

    def can_wait(self, artifact: Artifact) -> bool:
        """Whether to leave the writing of an artifact, or of its table, to the `backlog`."""
        spare_thread = self._workers.here.jobs > 1
        return spare_thread and not self._destination.unfinished and artifact.size >= LARGE

    def know(self, digests: dict[str, str]) -> None:
        """Take the digests of files, by name, from the step that has just written them."""
        self._digests |= digests

    def add(self, step: str, files: Sequence[str], key: str | None, figures: Entry) -> None:
        """Note in run.json that a step wrote `files`, so that a stopped run can reuse them."""
        entry = {"stage": step, "skipped": False, **figures, "key": key}
        entry["files"] = {file: self.digest(file) for file in files}

        def note() -> None:
            self.entries.append(entry)
            self.write_report(parameters={}, inputs={})

        self.backlog.add(note)
        log.info("%s: %.1f s, %d MB", step, figures["seconds"], figures["peak_memory_mb"])

    def discard_unfinished(self) -> None:
        """Delete what stopped runs left. Once a step has had to run, theirs are of no use."""
        self._destination.discard_unfinished()

    def repeats(self) -> bool:
        """Tell whether the steps wrote exactly what the current result holds.

        ids.npz is not compared, but only the tables that show the ids. That file also changes one
        run after a row has made a new person, when the row is bound to that person's id.
        """

        def written(entries: list[Entry]) -> list[dict[str, str]]:
            return [entry["files"] for entry in entries if "ids.npz" not in entry["files"]]

        current = self._destination.current
        return written(self._earlier[current] if current else []) == written(self.entries)

    def write_report(self, **facts: Any) -> None:
        content = _stamp() | {"follows": self._follows} | facts | {"stages": self.entries}
        with whole_file(self.work / REPORT) as file:
            file.write(json.dumps(content, indent=2, default=os.fspath).encode() + b"\n")

    def digest(self, file: str) -> str:
        """The digest of a file in the work folder."""
        if file not in self._digests:
            self._digests[file] = _digest(self.work / file, verify=False)
        return self._digests[file]

    def _intact(self, folder: Path, entry: Entry) -> bool:
        try:
            return all(_digest(folder / f, verify=True) == d for f, d in entry["files"].items())
        except (OSError, UserError):
            return False


def read_report(path: Path) -> Entry:
    """The contents of a run.json."""
    with reading(path, _KIND):
        return check_stamp(json.loads(path.read_bytes()), _KIND, _FORMAT, path)


def report_in(folder: Path) -> Entry:
    """The contents of a folder's run.json, or an empty dict if it has none that can be read."""
    try:
        return read_report(folder / REPORT)
    except UserError:
        return {}


def made_by_this_version(report: Entry) -> bool:
    return _stamp().items() <= report.items()


def content_hash(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def link(source: Path, target: Path) -> None:
    """Give `target` the bytes of `source`. Results can share a file, since none is ever changed."""
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(source, target)
    except OSError:  # another file system, or one without hard links
        _copy(source, target)


def carry(source: Path, target: Path, *, shared: bool = True) -> None:
    """Put a file of any version into a new result, as a hard link if `shared` allows that.

    An older corpus is migrated on the way, since it holds e-mail addresses in clear.
    """
    if source.name == "corpus.npz" and Corpus.read_stamp(source)["format"] < Corpus.FORMAT:
        Corpus.load(source).save(target)
    else:
        (link if shared else _copy)(source, target)


def _copy(source: Path, target: Path) -> None:
    with source.open("rb") as original, whole_file(target) as copy:
        shutil.copyfileobj(original, copy)


def _stamp() -> Entry:
    return {"kind": _KIND, "format": _FORMAT, "producer": f"ldadual {VERSION}"}


def _entries_in(folder: Path, **required: object) -> list[Entry]:
    """List the steps in a folder's run.json. A damaged one lists none, so they all run again."""
    report = report_in(folder)
    if not made_by_this_version(report) or not required.items() <= report.items():
        return []
    try:
        return [e | {"stage": e["stage"], "files": dict(e["files"])} for e in report["stages"]]
    except (KeyError, TypeError, ValueError):
        return []


def _digest(path: Path, *, verify: bool) -> str:
    if path.suffix == ".npz":
        return checked_digest(path, verify=verify)
    with open(path, "rb") as file:
        return hashlib.file_digest(file, xxh3_128).hexdigest()
