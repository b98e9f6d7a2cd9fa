"""The workbench without its server: the published result, its views, and decisions on it."""

import hashlib
import os
import threading
from collections.abc import Callable
from pathlib import Path

from ldadual.errors import UserError
from ldadual.files.links import STORE
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from ldadual.web import corrections, downloads, lists, persons, records
from ldadual.web.apply_job import Applying
from ldadual.web.opened import Data, Opened, Params

VIEWS: dict[str, Callable[[Opened, Params], Data]] = {
    "summary": lists.summary_view,
    "authors": lists.authors_view,
    "shared": lists.shared_view,
    "merged": lists.merged_view,
    "topics": lists.topics_view,
    "review": lists.review_view,
    "changes": lists.changes_view,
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
    """It holds no decision in memory: each call reads what is on disk."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder.absolute()
        self.pending, self.applying = Pending(self.folder), Applying(self.folder)
        self._lock = threading.Lock()
        self._version, self._opened = _version(result := StoredResult.open(folder)), _open(result)

    def current(self) -> tuple[str, Opened]:
        """The result that is published now, and a text that changes when another is."""
        with self._lock:
            result = StoredResult.open(self.folder)
            if (version := _version(result)) != self._version:
                self._version, self._opened = version, _open(result)
            return self._version, self._opened

    def view(self, name: str, params: Params) -> Data:
        version, opened = self.current()
        return {"result": version, "data": VIEWS[name](opened, params)}

    def state(self) -> Data:
        """All that can change under an open page."""
        status = self.applying.status  # first, so that an ended update comes with its result
        version, opened = self.current()
        decisions = self.pending.decisions(opened.result)
        writable = self.pending.writable and os.access(self.folder / STORE, os.W_OK)
        return opened.origin | {
            "result": version,
            "read_only": "" if writable else _READ_ONLY,
            "pending": [corrections.describe_decision(opened, each) for each in decisions],
            "applying": status,
        }

    def decide(self, seen: str, rows: list[tuple[str, str, str]], note: str, replaces: str) -> str:
        """Store a decision that was made on the result `seen`, and return its id."""
        return self.pending.add(self._still(seen), rows, note, replaces=replaces).id

    def withdraw(self, seen: str, row_ids: list[str]) -> str:
        return self.pending.withdraw(self._still(seen), row_ids).id

    def apply(self) -> None:
        if not self.pending.decisions(self.current()[1].result):
            raise UserError("nothing is pending")
        self.applying.start()

    def _still(self, seen: str) -> StoredResult:
        """In another result, a position on a record may stand for someone else."""
        version, opened = self.current()
        if version != seen:
            raise UserError(
                "a new result has been published since this view was drawn; "
                "show the new result, and decide again"
            )
        return opened.result


def _version(result: StoredResult) -> str:
    """Files are replaced and never written into, in a folder of stage files too."""
    files = filter(None, map(result.file, ("persons.npz", "ids.npz", "run.json")))
    facts = [(str(path), path.stat().st_mtime_ns) for path in files]
    return hashlib.sha256(ascii(facts).encode()).hexdigest()[:16]


def _open(result: StoredResult) -> Opened:
    """Refuses a damaged result at once, and does ahead what every search and person needs."""
    opened = Opened(result)
    if len(result.ids):
        persons.person_view(opened, {"id": result.ids[0]})
    return opened
