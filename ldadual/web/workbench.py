"""The workbench without its server: the published result, its views, and decisions on it."""

import hashlib
import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np

from ldadual.corrections.notices import Contradiction
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.files.links import STORE
from ldadual.runtime.memory import release_memory
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from ldadual.web import (
    applied,
    corrections,
    downloads,
    institutions,
    lists,
    persons,
    rankings,
    records,
)
from ldadual.web.apply_job import Applying
from ldadual.web.descriptions import describe_mentions
from ldadual.web.opened import Data, Opened, Params
from ldadual.web.wording import describe_message, describe_notice

VIEWS: dict[str, Callable[[Opened, Params], Data]] = {
    "summary": lists.summary_view,
    "authors": partial(rankings.ranking_view, "persons"),
    "institutions": partial(rankings.ranking_view, "institutions"),
    "countries": partial(rankings.ranking_view, "countries"),
    "collaboration": rankings.network_view,
    "institution": institutions.institution_view,
    "shared": lists.shared_view,
    "merged": lists.merged_view,
    "topics": lists.topics_view,
    "review": lists.review_view,
    "changes": applied.changes_view,
    "search": persons.search_view,
    "person": persons.person_view,
    "compare": persons.compare_view,
    "record": records.record_view,
    "duplicates": records.duplicates_view,
    "corrections": corrections.corrections_view,
    "downloads": downloads.downloads_view,
}
_READ_ONLY = (
    "This folder can be browsed but not corrected here. Decisions need the folder that was "
    "given to “ldadual run --out”, and the right to write to it."
)


class Workbench:
    """What the server's routes call. It keeps no decision in memory, but reads them from disk."""

    prepares_updates = False  # whether a process waits for Apply once a page is open

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.pending, self.applying = Pending(self.folder), Applying(self.folder)
        self._lock = threading.Lock()
        self._version, self._opened = _version(result := StoredResult.open(folder)), _open(result)

    def current(self) -> tuple[str, Opened]:
        """Return a version text, which changes when a run publishes, and the published result."""
        with self._lock:
            result = StoredResult.open(self.folder)
            if (version := _version(result)) != self._version:
                self._version, self._opened = version, _open(result)
            return self._version, self._opened

    def view(self, name: str, params: Params) -> Data:
        version, opened = self.current()
        data = VIEWS[name](opened, params)
        release_memory()  # the server may now be idle for hours
        return {"result": version, "data": data}

    def state(self) -> Data:
        """Return all that can change while a page is open."""
        status = self.applying.status  # first, so that an ended update comes with its result
        version, opened = self.current()
        decisions = self.pending.decisions(opened.result)
        writable = self.pending.writable and os.access(self.folder / STORE, os.W_OK)
        if writable and self.prepares_updates:
            self.applying.prepare()
        return opened.origin | {
            "result": version,
            "read_only": "" if writable else _READ_ONLY,
            "pending": [corrections.describe_decision(opened, each) for each in decisions],
            "applying": self._describe_status(opened, status),
        }

    def decide(self, seen: str, rows: list[tuple[str, str, str]], note: str, replaces: str) -> str:
        """Store a decision that was made on the result `seen`, and return its id."""
        return self.pending.add(self._still(seen), rows, note, replaces=replaces).id

    def withdraw(self, seen: str, row_ids: list[str]) -> str:
        return self.pending.withdraw(self._still(seen), row_ids).id

    def restore(self, seen: str, row_ids: list[str]) -> str:
        return self.pending.restore(self._still(seen), row_ids).id

    def mentions(self, seen: str, keys: list[str]) -> list[Data]:
        """Describe mentions, so that a dialog can list the records that are about to move."""
        corpus = self._still(seen).corpus
        found = np.array([corpus.find_mention(key) for key in keys], np.int64)
        return describe_mentions(self.current()[1], found[found >= 0], brief=True)

    def apply(self) -> None:
        """Start an update, unless one is running or nothing is pending, as after a second click."""
        if self.pending.decisions(self.current()[1].result):
            self.applying.start()

    def refusal(self, error: Contradiction) -> Data:
        """Describe why a decision was refused, with the decisions that are in its way."""
        opened = self.current()[1]
        return describe_notice(opened, error.notice, self._in_force(opened))

    def _in_force(self, opened: Opened) -> dict[str, Correction]:
        pending = {
            row.id: row for each in self.pending.decisions(opened.result) for row in each.rows
        }
        return corrections.stored_by_id(opened) | pending

    def _describe_status(self, opened: Opened, status: Data) -> Data:
        def describe(told: Data) -> Data:
            if not told["notice"]:
                return describe_message(opened, told["message"])
            rows = self._in_force(opened)
            return corrections.describe_reported(opened, told["notice"], rows, told["message"])

        def outcome() -> Data:
            error = status["error"] and describe(status["error"])
            return {"error": error, "warnings": list(map(describe, status["warnings"]))}

        if status["running"]:
            return status | {"error": None, "warnings": []}
        return status | opened.kept(("update", status["number"]), outcome)

    def _still(self, seen: str) -> StoredResult:
        """Return the result if it is still the one `seen`. In another, mentions may differ."""
        version, opened = self.current()
        if version != seen:
            raise UserError(
                "a new result has been published since this view was drawn; "
                "show the new result, and decide again"
            )
        return opened.result


def _version(result: StoredResult) -> str:
    """Hash the paths and times of the result's files, which are replaced and never rewritten."""
    files = filter(None, map(result.file, ("persons.npz", "ids.npz", "run.json")))
    facts = [(str(path), path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _open(result: StoredResult) -> Opened:
    """Open one person's page, which refuses a damaged result at once and builds the indexes."""
    opened = Opened(result)
    if len(result.ids):
        persons.person_view(opened, {"id": result.ids[0]})
    return opened
