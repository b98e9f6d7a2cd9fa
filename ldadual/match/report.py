"""The staff report's three tables: the persons found, their works, and the totals."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ldadual.columns.arrays import Bool, Float64, Index, group_by, offsets, owners, take_rows
from ldadual.columns.packed import distinct_pairs, pack
from ldadual.columns.table import Columns, Row, as_list, as_rows
from ldadual.columns.texts import tidy
from ldadual.errors import UserError
from ldadual.files.tables import column_name
from ldadual.match.roster import RosterEntry, listed_rows
from ldadual.match.staff import Match, Member
from ldadual.output.tables import columns_of
from ldadual.query.authors import Authors
from ldadual.query.figures import Credits
from ldadual.query.filters import Filter
from ldadual.query.options import MATCH_COLUMNS
from ldadual.query.sql import LazyColumns
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult

_OF_WORKS = (*MATCH_COLUMNS[:4], "work", "year", "title", "venue", "doi", "citations", "type")
_FIGURES = ("works", "fractional", "citations", "h_index")
_WORTH_A_LOOK = 0.3  # the confidence from which a person under `maybe` is flagged
_NOBODY: Row = {"label": "", "mostly_at": "", "first_year": None, "last_year": None}


@dataclass(eq=False)
class _Pooled(Credits):
    """The credits of groups of persons. A group has a work once, with all its persons' shares."""

    share: Float64

    @cached_property
    def counted(self) -> Bool:
        first = np.unique(pack(self.member, self.work), return_index=True)[1]
        return np.isin(np.arange(len(self.member)), first)

    @property
    def table(self) -> LazyColumns:
        same = np.unique(pack(self.member, self.work), return_inverse=True)[1]
        return {**super().table, "share": np.bincount(same, self.share)[same]}


class Report:
    """The tables for a roster whose members have been matched.

    `filter` says which works are counted and listed. `employed` keeps only those from an entry's
    years of employment. Neither changes a match.
    """

    def __init__(
        self, result: StoredResult, members: list[Member], filter: Filter, employed: bool
    ) -> None:
        self._result, self._members = result, members
        self._lines = [(member, match) for member in members for match in member.matches]
        credits = Authors(result, filter).credits
        self._credits = credits = credits.where(credits.counted)
        start, places = group_by(credits.member, credits.members)
        start, items = take_rows(start, np.array([m.person for _, m in self._lines], np.int32))
        line, credit = owners(start), places[items]
        if employed and len(line):
            years = np.array([(m.entry.start, m.entry.end) for m, _ in self._lines])[line]
            year = credits.works.year[credits.record[credit]]
            kept = (years[:, 0] == 0) | (year >= years[:, 0])
            kept &= (years[:, 1] == 0) | ((year <= years[:, 1]) & (year > 0))
            line, credit = line[kept], credit[kept]
        # The credits of each line, end to end.
        self._start, self._credit = offsets(np.bincount(line, minlength=len(self._lines))), credit

    def persons(self) -> list[Row]:
        """A line for each match, or one without a person for an entry that has none."""
        works, rows = iter(np.diff(self._start).tolist()), []
        for member in self._members:
            passed_over = member.entry.passed_over
            maybe = [match for match in member.maybe if self._id(match) not in passed_over]
            offered = [
                *map(self._id, member.matches),
                *map(self._result.ids.__getitem__, sorted(member.rejected - member.confirmed)),
                *(f"?{text}" for text in sorted({*passed_over, *map(self._id, maybe)})),
            ]
            worth_a_look = any(match.confidence >= _WORTH_A_LOOK for match in maybe)
            of_row = member.doubts + ["maybe more" if member.matches else "maybe"] * worth_a_look
            lines: Sequence[Match | None] = member.matches or [None]
            for place, match in enumerate(lines):
                doubts = (match.doubts if match else []) + (of_row if place == 0 else [])
                row = self._line(member.entry, match) | {
                    "works": next(works) if match else None,
                    **self._described.get(match.person if match else -1, _NOBODY),
                    "basis": match.basis.partition(",")[0] if match else "",
                    "check": "; ".join(doubts),
                    "wrong": "",
                    "maybe": "; ".join(map(self._suggestion, maybe)) if place == 0 else "",
                    "offered": " ".join(offered),
                }
                rows.append(_with_own_columns(row, member.entry))
        _summarise(rows, len(self._members), sum(bool(m.persons) for m in self._members))
        return rows

    def works(self) -> Columns:
        """The works of each match that counts, the latest first."""
        corpus, figures, rows = self._result.corpus, self._credits.works, []
        for line, (member, match) in enumerate(self._lines):
            if match.person not in member.persons:
                continue
            credits = self._credit[self._start[line] : self._start[line + 1]]
            own, start = self._credits.work[credits], self._line(member.entry, match)
            for work in own[np.lexsort((own, -figures.year[own]))].tolist():
                venue, kind = corpus.venue[work], figures.type[work]
                row = start | {
                    "work": corpus.keys[work],
                    "year": int(figures.year[work]),
                    "title": corpus.titles[work],
                    "venue": corpus.venues[venue] if venue >= 0 else "",
                    "doi": corpus.dois[work],
                    "citations": int(figures.citations[work]),
                    "type": corpus.type.values[kind] if kind >= 0 else "",
                }
                rows.append(_with_own_columns(row, member.entry))
        header = _with_own_columns(dict.fromkeys(_OF_WORKS), self._members[0].entry)
        return columns_of(list(header), rows)

    def totals(self, by: str | None) -> Columns:
        """The figures of each entry, or of each value in the roster's column `by`."""
        members = self._members
        if by is None:
            rows = [
                {"row": m.entry.row, "name": m.entry.name, "persons": len(m.persons)}
                for m in members
            ]
            groups = [[member] for member in members]
        else:
            rows, groups = _grouped(members, by)
        for row, figures in zip(rows, as_rows(self._figures(groups)), strict=True):
            row |= figures
        if by is None:
            rows = [_with_own_columns(r, m.entry) for r, m in zip(rows, members, strict=True)]
        return columns_of(list(rows[0]), rows)

    def _figures(self, groups: Sequence[Sequence[Member]]) -> Columns:
        lines: dict[int, list[int]] = defaultdict(list)
        for line, (member, match) in enumerate(self._lines):
            lines[member.entry.row] += [line] * (match.person in member.persons)
        pairs = [
            (n, line) for n, own in enumerate(groups) for m in own for line in lines[m.entry.row]
        ]
        group, line_of = np.array(pairs, np.int32).reshape(-1, 2).T
        start, items = take_rows(self._start, line_of)
        group, credit = distinct_pairs(group[owners(start)], self._credit[items])
        own = self._credits.take(credit)
        pooled = _Pooled(own.works, len(groups), group, own.record, own.source, own.column("share"))
        figures = pooled.figures(_FIGURES)
        if (own.works.citations >= 0).any():  # then someone with no works has none, not unknown
            for name in ("citations", "h_index"):
                figures[name][figures["works"] == 0] = 0
        return dict(figures)

    def _line(self, entry: RosterEntry, match: Match | None) -> Row:
        return {
            "row": entry.row,
            "name": entry.name,
            "person": self._id(match) if match else "",
            "confidence": round(match.confidence, 3) if match else None,
        }

    def _id(self, match: Match) -> str:
        return self._result.ids[match.person]

    def _suggestion(self, match: Match) -> str:
        return f"{self._id(match)} ({self._result.labels[match.person]}: {match.confidence:.2f})"

    @cached_property
    def _described(self) -> dict[int, Row]:
        """Facts that help a reader to check each matched person. No filter applies to them."""
        persons: Index = np.unique(np.array([match.person for _, match in self._lines], np.int32))
        columns = Authors(self._result).columns(persons)
        names = ("label", "institution", "first_year", "last_year")
        rows = zip(*(as_list(columns[name]) for name in names), strict=True)
        return {
            p: dict(zip(_NOBODY, r, strict=True))
            for p, r in zip(persons.tolist(), rows, strict=True)
        }


def column_called(entry: RosterEntry, name: str) -> str:
    """The header of the user's column that `--by` names."""
    for header in entry.columns:
        if column_name(header).removeprefix("roster") == column_name(name).removeprefix("roster"):
            return header
    others = f"; it has {', '.join(entry.columns)}" if entry.columns else ""
    raise UserError(f"the roster has no column {name!r} to group by{others}")


def _grouped(members: list[Member], by: str) -> tuple[list[Row], list[list[Member]]]:
    """Group by a column, ignoring case and spacing. A cell may list several, between semicolons."""
    header = column_called(members[0].entry, by)
    spelled: dict[str, str] = {}
    groups: dict[str, list[Member]] = defaultdict(list)
    for member in members:
        values = [*filter(None, map(tidy, member.entry.columns[header].split(";")))] or [""]
        for key, value in {value.casefold(): value for value in values}.items():
            spelled.setdefault(key, value)
            groups[key].append(member)
    header = _own_header(header, ("staff", "found", *_FIGURES))
    keys = sorted(groups, key=lambda key: (not key, key))
    rows = [
        {
            header: spelled[key],
            "staff": sum(member.entry.names_somebody for member in groups[key]),
            "found": sum(bool(member.persons) for member in groups[key]),
        }
        for key in keys
    ]
    return rows, [groups[key] for key in keys]


def _with_own_columns(row: Row, entry: RosterEntry) -> Row:
    ours = tuple(row)
    return row | {_own_header(header, ours): cell for header, cell in entry.columns.items()}


@cache
def _own_header(header: str, ours: tuple[str, ...]) -> str:
    """Return a user's header, with `roster_` before it if one of our columns has that name."""
    return f"roster_{header}" if column_name(header) in map(column_name, ours) else header


def _summarise(rows: list[Row], entries: int, found: int) -> None:
    log.info(f"found a person for {found:,} of {entries:,} rows")
    if ambiguous := sorted({row["row"] for row in rows if "ambiguous" in row["check"]}):
        log.warning(
            f"warning: ambiguous: {listed_rows(ambiguous)}; the likeliest persons are listed, but "
            "their works are not counted. Delete the wrong lines, or give an affiliation or an id. "
            "To keep several lines of a row, empty their cells under check"
        )
    if doubtful := sorted({row["row"] for row in rows if row["check"]}):
        log.info(f"the column check asks you to look at {listed_rows(doubtful)}")
