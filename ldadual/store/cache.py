"""Do a stage, or take its files from an earlier run that had the same inputs and parameters."""

import hashlib
import json
import os
import shutil
from collections.abc import Callable, Collection, Sequence
from functools import partial
from itertools import takewhile
from pathlib import Path
from typing import Any

from ldadual.classifier.classifier import Classifier
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, check_stamp, reading, whole_file
from ldadual.ids.artifact import Ids
from ldadual.resolve.resolution import Persons, Profiles
from ldadual.runtime.progress import log
from ldadual.runtime.usage import metered, release_memory
from ldadual.runtime.workers import Workers
from ldadual.topics.model import Topics
from ldadual.version import VERSION

REPORT = "run.json"
_KIND, _FORMAT = "run", 2  # format 1 had no corrections, decisions or warnings
_STAMP = {"kind": _KIND, "format": _FORMAT, "producer": f"ldadual {VERSION}"}
# These carry their digest, so what was just written need not be read again.
_ARTIFACTS: dict[str, type[Artifact]] = {
    "corpus.npz": Corpus,
    "topics.npz": Topics,
    "classifier.json": Classifier,
    "profiles.npz": Profiles,
    "persons.npz": Persons,
    "ids.npz": Ids,
}

Entry = dict[str, Any]


class Journal:
    """The stages of one run, which write to `work`. `current` is the result that it follows."""

    def __init__(self, work: Path, current: Path | None, workers: Workers) -> None:
        self.work, self._workers = work, workers
        self.entries: list[Entry] = []
        self.digests: dict[str, str] = {}  # by file
        self._current = current
        self._reused: dict[str, str] = {}  # the digests that `reuse` has checked
        self._published = _entries_in(current / REPORT) if current else {}
        # Stages that built on another result are of no use after going back one run.
        self._follows = current and current.name
        self._unfinished = _entries_in(work / REPORT, follows=self._follows)
        for unfinished in work.glob(".*.partial"):
            unfinished.unlink()

    def stage(
        self,
        name: str,
        make: Callable[[], object],
        *,
        writes: Sequence[str],
        reads: Sequence[str] = (),
        parameters: dict[str, Any] | None = None,
        repeatable: bool = True,
    ) -> None:
        """Call `make`, unless an earlier run has left the files that it `writes`.

        The previous result is no part of the key: it only keeps persons steady, and a result that
        is used again is as steady as can be. Standard input is not `repeatable`.
        """
        inputs = {file: self.digests[file] for file in reads}
        said = json.dumps([VERSION, _FORMAT, name, inputs, parameters], sort_keys=True)
        key = hashlib.sha256(said.encode()).hexdigest() if repeatable else None
        release_memory()
        with metered() as figures:
            files = self._take_over(name, key, writes) if key else None
            skipped = files is not None
            if files is None:
                make()
                calls = (partial(self._digest_of_new, file) for file in writes)
                files = dict(zip(writes, self._workers.side_by_side(*calls), strict=True))
        entry = {"stage": name, "skipped": skipped, **figures, "key": key, "files": files}
        self.entries.append(entry)
        self.digests |= files
        if skipped:
            log.info("%s: skipped, as its inputs and parameters are unchanged", name)
        else:
            log.info("%s: %.1f s, %d MB", name, figures["seconds"], figures["peak_memory_mb"])
            self._unfinished[name] = entry
            self._write(parameters={}, inputs={}, stages=[*self._unfinished.values()])

    def carry_over(self, *, before: Collection[str], needed: Collection[str]) -> bool:
        """Take the current result's next stages as they are, up to the first that writes a file of
        `before`. Does nothing, and is False, unless they write the `needed` files."""
        waiting = list(self._published.values())[len(self.entries) :]
        entries = list(takewhile(lambda entry: entry["files"].keys().isdisjoint(before), waiting))
        files = {file: digest for entry in entries for file, digest in entry["files"].items()}
        if self._current is None or not files.keys() >= set(needed):
            return False
        for name in files:
            link(self._current / Path(name).name, self.work / Path(name).name)
        self.digests |= files
        for entry in entries:
            self.entries.append(entry | {"skipped": True, "seconds": 0.0})
            log.info("%s: skipped, as its inputs and parameters are unchanged", entry["stage"])
        return True

    def reuse(self, files: Sequence[str], made_from: str) -> bool:
        """Take `files` from the current result, if this version wrote them from an equal file."""
        if self._current is None or not _STAMP.items() <= report_in(self._current).items():
            return False
        then = self._published_files()
        if then.get(made_from) != self.digests[made_from]:
            return False
        try:
            found = {file: content_hash(self._current / file) for file in files}
        except OSError:
            return False
        if not found.items() <= then.items():
            return False
        for file in files:
            link(self._current / file, self.work / file)
        self._reused |= found
        return True

    def rewritten(self, file: str) -> None:
        """Note that a stage's file has been replaced by one that stands for it."""
        self.digests[file] = _digest(self.work / file, verify=False)
        for entry in self.entries:
            if file in entry["files"]:
                entry["files"] = entry["files"] | {file: self.digests[file]}
                self._unfinished[entry["stage"]] = entry
        self._write(parameters={}, inputs={}, stages=[*self._unfinished.values()])

    def repeats(self) -> bool:
        """Whether the stages' files are those of the current result."""
        return self._published_files() == self.digests

    def close(self, keep: Sequence[str], **facts: Any) -> None:
        """Complete run.json, and leave nothing else in `work` but the stages' files and `keep`."""
        self._write(**facts, stages=self.entries)
        for path in self.work.iterdir():
            if path.name not in (REPORT, *self.digests, *keep):
                path.unlink()

    def _digest_of_new(self, file: str) -> str:
        return self._reused.get(file) or _digest(self.work / file, verify=False)

    def _published_files(self) -> dict[str, str]:
        return {f: d for entry in self._published.values() for f, d in entry["files"].items()}

    def _write(self, **facts: Any) -> None:
        content = _STAMP | {"follows": self._follows} | facts
        with whole_file(self.work / REPORT) as file:
            file.write(json.dumps(content, indent=2, default=os.fspath).encode() + b"\n")

    def _take_over(self, name: str, key: str, files: Sequence[str]) -> dict[str, str] | None:
        for folder, entries in ((self._current, self._published), (self.work, self._unfinished)):
            if folder is None or entries.get(name, {}).get("key") != key:
                continue
            try:
                found = {file: _digest(folder / file, verify=True) for file in files}
            except (OSError, UserError):
                continue
            if found == entries[name]["files"]:
                for file in files if folder != self.work else ():
                    link(folder / file, self.work / file)
                return found
        return None


def read_report(path: Path) -> Entry:
    """The contents of a run.json."""
    with reading(path, _KIND):
        return check_stamp(json.loads(path.read_bytes()), _KIND, _FORMAT, path)


def report_in(folder: Path) -> Entry:
    """The contents of a folder's run.json; nothing if it has none that can be read."""
    try:
        return read_report(folder / REPORT)
    except UserError:
        return {}


def content_hash(path: Path) -> str:
    with open(path, "rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _entries_in(path: Path, **required: object) -> dict[str, Entry]:
    """The stages that a run.json lists, by name. One that cannot be read only costs their time."""
    try:
        with reading(path, _KIND):
            report = read_report(path)
            stages = report["stages"] if required.items() <= report.items() else []
            return {entry["stage"]: entry | {"files": dict(entry["files"])} for entry in stages}
    except UserError:
        return {}


def _digest(path: Path, *, verify: bool) -> str:
    kind = _ARTIFACTS.get(path.name)
    if kind is None:
        return content_hash(path)
    return kind.load(path).digest if verify else str(kind.read_stamp(path)["digest"])


def link(source: Path, target: Path) -> None:
    """Two results can share a file, because files are replaced and never written into."""
    target.unlink(missing_ok=True)
    try:
        os.link(source, target)
    except OSError:  # another file system, or one without hard links
        with source.open("rb") as original, whole_file(target) as copy:
            shutil.copyfileobj(original, copy)
