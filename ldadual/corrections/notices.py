"""Warnings and refusals about rows of corrections, both as a message and as data."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any

from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.runtime.progress import log

_MOST_ROWS_CITED = 20


class NoticeKind(StrEnum):
    """What a notice is about. A comment says what its `mentions` are, or when it is given."""

    MISSING = "missing"  # the row names something that has gone, or was never there
    ONE_RECORD = "one record"  # two authors of one record, who would be one person
    SAME_AND_DIFFERENT = "same and different"  # the mention that rows disagree about
    ONE_WORK_AND_TWO = "one work and two"
    EMPTIED = "emptied"  # other rows take every mention from the person that the row names
    LEFT_OUT = "left out"  # the mention that a merge cannot take, as its record has both persons
    DREW_ALONG = "drew along"  # those that followed the mention of a `same` row
    TAKEN = "taken"  # those that other rows take from the person that the row names
    WITHDRAWN = "withdrawn"  # by a table that replaces the stored rows
    DECLINED = "declined"  # a table holds a row that was withdrawn in the workbench


@dataclass(frozen=True)
class Notice:
    kind: NoticeKind
    rows: Sequence[Correction]  # those that are in the way, and last the one that it is about
    cause: str  # in the words of the command line
    mentions: Sequence[str] = ()  # each as KEY#POSITION

    @property
    def row(self) -> Correction:
        return self.rows[-1]

    @property
    def problem(self) -> str:
        """Why the row does not apply."""
        others = cite(self.rows[:-1], self.row.file)
        return f"{self.cause} (see {others})" if others else self.cause

    def as_error(self) -> "Contradiction":
        cure = "change or remove a row" if self.row.file else "undo a decision first"
        message = f"contradiction in {cite(self.rows, self.row.file)}: {self.cause}; {cure}"
        return Contradiction(self._in_file(message), self)

    def warn(self, message: str = "") -> None:
        """Log `message`, by default that the row is not applied. The record carries this notice."""
        message = self._in_file(message or f"{self.row} is not applied: {self.problem}")
        log.warning("warning: %s", message, extra={"notice": self})

    def as_json(self) -> dict[str, Any]:
        return {
            "kind": self.kind.value,
            "row": self.row.id,
            "in_the_way": [row.id for row in self.rows[:-1]],
            "mentions": list(self.mentions),
        }

    def _in_file(self, message: str) -> str:
        return f"{self.row.file}: {message}" if self.row.file else message


class Contradiction(UserError):
    """An error about rows that cannot all hold."""

    def __init__(self, message: str, notice: Notice) -> None:
        super().__init__(message)
        self.notice = notice


def cite(rows: Iterable[Correction], file: str) -> str:
    """List rows in a message about `file`. A row from another file is given with that file."""
    cited = [f"{row} of {row.file}" if row.file not in ("", file) else str(row) for row in rows]
    more = len(cited) - _MOST_ROWS_CITED
    return " and ".join(cited[:_MOST_ROWS_CITED] + [f"{more} more"] * (more > 0))
