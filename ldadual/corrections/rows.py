"""One row of corrections, and the mentions that its cells stand for."""

import hashlib
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from ldadual.corpus import Corpus

# Files store an action by its place here, so a new one goes at the end. `table.py` says what its
# cells may hold. Only the first five are bound to mentions; the others' cells stay text.
ACTIONS = ("same", "different", "move", "merge", "name", "duplicate", "distinct", "institution")
NEW = "new"  # in place of a person, it gives the mention a person of its own


class SeenMention(NamedTuple):
    """A mention that a row stands for, as it was last seen."""

    mention: int  # in the present corpus; -1 while it is gone
    key: str
    position: int  # from 0
    authors: str  # the name forms on its record, one a line


@dataclass(frozen=True, eq=False)
class Referent:
    """What a cell stands for: one mention, or a person with the mentions that the resolver gave it.

    A person that only corrections have made has no places, and neither has `new` or a text.
    """

    person: int = -1  # the number of its id
    places: tuple[SeenMention, ...] = ()

    @cached_property
    def mentions(self) -> tuple[int, ...]:
        """Those that are in the present corpus."""
        return tuple(place.mention for place in self.places if place.mention >= 0)

    @property
    def mention(self) -> int:
        """The mention, or -1 if it has gone or if this stands for a person."""
        return self.places[0].mention if self.places and self.person < 0 else -1

    @property
    def gone(self) -> bool:
        return bool(self.places) and not self.mentions


@dataclass(frozen=True)
class Correction:
    """One row. Its *sides*, `first` and `second`, are what its two cells refer to, once bound."""

    action: str
    mention: str
    other: str
    note: str = ""
    date: str = ""
    file: str = ""  # the name of its table; empty for a decision made in the workbench
    line: int = 0
    first: Referent | None = None
    second: Referent | None = None
    problem: str = ""  # why it is not applied
    identity: str = ""  # a row of the workbench has one; a row of a table is known by its text
    names: tuple[str, ...] = ()  # of the persons in its two cells, as they were when it was made

    # These hold for one run, and are not stored.
    fresh: bool = False  # the previous result did not have the row
    proposed: bool = False  # the log does not have it either, so it can still be refused
    # For a row that joins two persons for the first time: the mentions that each had before.
    joined: tuple[tuple[int, ...], ...] = field(default=(), repr=False)

    @property
    def kind(self) -> str:
        """The action, except that `same` between two persons is a merge."""
        return "merge" if self.action == "same" and "#" not in self.mention else self.action

    @property
    def same(self) -> bool:
        """Whether the row puts mentions together."""
        return self.kind in ("same", "move", "merge")

    @property
    def about_persons(self) -> bool:
        return self.action in ACTIONS[:5]

    @property
    def about_records(self) -> bool:
        return self.action in ("duplicate", "distinct")

    @property
    def about_a_mention(self) -> bool:
        return self.kind in ("same", "different", "move")

    @property
    def applied(self) -> bool:
        return not self.problem

    @property
    def sides(self) -> tuple[Referent, Referent]:
        return self.first or _NOTHING, self.second or _NOTHING

    @property
    def person(self) -> int:
        """The number of the id that `other` led to, or -1."""
        return self.sides[1].person

    @property
    def left(self) -> int:
        """The present mention that `mention` stands for, the first if it is a person, or -1."""
        return next(iter(self.sides[0].mentions), -1)

    @property
    def right(self) -> tuple[int, ...]:
        """The present mention that `other` stands for or, for a person, its mentions but `left`."""
        left, mentions = self.left, self.sides[1].mentions
        return mentions if self.person < 0 else tuple(m for m in mentions if m != left)

    @property
    def claim(self) -> tuple[str, str, str]:
        """The row's action and cells in a normal form, so that equal rows compare as equal."""
        if not self.about_persons:
            return self.action, self.mention, self.other
        other = self.other if self.action == "name" else _without_case(self.other)
        return self.action, _without_case(self.mention), other

    @cached_property
    def id(self) -> str:
        """The id by which the log and every result know this row."""
        return self.identity or hashlib.sha256("\n".join(self.claim).encode()).hexdigest()[:16]

    @property
    def text(self) -> str:
        return f"{self.action},{self.mention},{self.other}"

    def cells_in(self, corpus: Corpus) -> tuple[str, ...]:
        """`mention` and `other`, with each mention written where it now stands in `corpus`."""
        return tuple(
            corpus.mention_key(side.mention) if "#" in cell and side.mention >= 0 else cell
            for cell, side in zip((self.mention, self.other), self.sides, strict=True)
        )

    def __str__(self) -> str:
        return f"line {self.line} ({self.text})" if self.file else f"the decision {self.text}"


_NOTHING = Referent()


def _without_case(cell: str) -> str:
    """Lower the case of an id or of `new`. A mention keeps its case, since keys differ by it."""
    return cell if "#" in cell else cell.lower()
