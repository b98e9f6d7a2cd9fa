"""A roster: a list of people, such as an institute's staff, with whatever is known of each.

The table that `match` writes is a roster too. Its lines with one `row` and `name` are one entry.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any

from ldadual.columns.texts import tidy
from ldadual.corpus.affiliations import without_email
from ldadual.errors import UserError
from ldadual.files.tables import column_name, read_whole_table, whole_number
from ldadual.ids.artifact import id_number
from ldadual.ingest.frames import is_path, plain_rows
from ldadual.ingest.record import doi_in, email_in, orcid_in, year_in
from ldadual.match.headers import known_headers, role_of
from ldadual.match.staff_names import adds_initials, names_of, written_name
from ldadual.query.options import MATCH_COLUMNS
from ldadual.runtime.progress import log

_NAME_COLUMNS = "name, or surname and first name"
_BETWEEN_IDS = re.compile(r"[\s;,|]+")
_BETWEEN_DOIS = re.compile(r"[;,|]?\s+|[;,|](?=10\.\d+/|https?:|doi)", re.IGNORECASE)
# Excel shows a long number as 5.72E+10, and saves it so. That is no id.
_SCOPUS_ID = re.compile(r"(?<![\d.,])\d{10,11}(?![\dE])")
_RESEARCHER_ID = re.compile(r"\b[A-Z]{1,3}-\d{4}-\d{4}\b")
_BETWEEN_YEARS = re.compile(r"\s+(?:to|until|[-–—])\s*|[–—]|(?<=\d{4})-(?!\d\d?\b)")
_NOTHING = frozenset(("", "na", "nil", "none", "null", "present", "current", "now", "tilldate"))
# What a cell under `wrong` may say.
_MARKS = frozenset(("x", "1", "yes", "y", "true", "wrong"))
_NO_MARK = frozenset(("", "0", "no", "n", "false", "ok", "right", "correct"))
_ROWS_NAMED = 10  # in a warning

# For each kind of id: what a warning calls it, and the ids in a cell, as a corpus holds them.
_IDS: dict[str, tuple[str, Callable[[str], Iterable[str]]]] = {
    "email": ("e-mail address", lambda cell: map(email_in, _BETWEEN_IDS.split(cell))),
    "orcid": ("valid ORCID", lambda cell: map(orcid_in, re.split("[;,|]", cell))),
    "scopus": ("Scopus id", lambda cell: map("scopus:{}".format, _SCOPUS_ID.findall(cell))),
    "researcher": (
        "ResearcherID",
        lambda cell: map("wos:{}".format, _RESEARCHER_ID.findall(cell.upper())),
    ),
    "doi": ("DOI", lambda cell: map(doi_in, _BETWEEN_DOIS.split(cell))),
}


@dataclass
class RosterEntry:
    """One member of staff, as the roster gives them."""

    row: int  # from 1
    name: str  # as the roster writes it
    names: list[str]  # without titles; the present one, and then any others
    affiliation: str = ""
    department: str = ""
    start: int = 0  # the first year of employment, or 0
    end: int = 0
    ids: dict[str, list[str]] = field(default_factory=dict)  # by kind, as in `_IDS`
    columns: dict[str, str] = field(default_factory=dict)  # the user's own, by header
    # Person ids from an earlier report.
    confirmed: list[str] = field(default_factory=list)
    rejected: list[str] = field(default_factory=list)
    passed_over: list[str] = field(default_factory=list)  # shown under `maybe`, and left there

    @property
    def names_somebody(self) -> bool:
        """False for a line without a name or an id, such as one of totals under the list."""
        return bool(self.name or self.confirmed or any(self.ids.values()))


def read_roster(roster: Any) -> list[RosterEntry]:
    """The entries of a table's file, of a list of dicts, or of a frame."""
    if is_path(roster):
        header, rows = read_whole_table(roster, known_headers, _NAME_COLUMNS)
    else:
        header, rows = _table_of(roster)
    if not rows:
        raise UserError(f"{roster}: " * is_path(roster) + "the roster has no rows")
    reader = _Reader(header, rows)
    entries = [reader.entry(number, lines) for number, lines in reader.numbered().items()]
    if nameless := [entry.row for entry in entries if not entry.names_somebody]:
        log.warning(f"warning: no name and no id, so not counted as staff: {listed_rows(nameless)}")
    for (column, wanted), numbers in reader.unread.items():
        where = f"the column {column} of {listed_rows(numbers)}"
        log.warning(f"warning: {where} holds no {wanted}, and is not used")
    if 2 * sum(e.name.isascii() and e.name.isalpha() for e in entries) > len(entries):
        log.warning("warning: most names are one word; call the column of given names `first name`")
    return entries


def listed_rows(rows: list[int]) -> str:
    """Row numbers, for a message."""
    more = f" and {len(rows) - _ROWS_NAMED:,} more" if len(rows) > _ROWS_NAMED else ""
    return f"row{'s' * (len(rows) > 1)} {', '.join(map(str, rows[:_ROWS_NAMED]))}{more}"


def _table_of(roster: Any) -> tuple[list[str], list[list[str]]]:
    def text(value: Any) -> str:
        parts = value if isinstance(value, list) else [value]
        return "; ".join(str(part).strip() for part in parts if part is not None)

    rows = list(plain_rows(roster, "roster row"))
    header = list(dict.fromkeys(key for row in rows for key in row))
    if rows and not known_headers(header):
        raise UserError(f"the roster has no column {_NAME_COLUMNS}")
    return header, [[text(row.get(key)) for key in header] for row in rows]


class _Reader:
    def __init__(self, header: list[str], rows: list[list[str]]) -> None:
        self._header, self._rows = header, rows
        self.unread: dict[tuple[str, str], list[int]] = defaultdict(list)
        names = list(map(column_name, header))
        # An office's own column `Person` holds names or staff numbers.
        persons = (row[names.index("person")] for row in rows) if "person" in names else ()
        ours = set()
        if any(id_number(_BETWEEN_IDS.split(cell)[0]) >= 0 for cell in persons):
            ours = {"person", "wrong"}
        if "person" in names and ("offered" in names or "confidence" in names):
            ours = set(map(column_name, MATCH_COLUMNS)) - {"name"}
        self._places: dict[str, list[int]] = defaultdict(list)
        self._passed_on: dict[str, int] = {}
        for place, (title, name) in enumerate(zip(header, names, strict=True)):
            role = name if name in ours else role_of(title)
            self._places[role].append(place)
            is_blank = not (title or any(row[place] for row in rows))
            if not (name in ours or name == "name" or role == "email" or is_blank):
                title = title or f"column {place + 1}"
                self._passed_on[title + f" {place + 1}" * (title in self._passed_on)] = place

    def numbered(self) -> dict[int, list[list[str]]]:
        """Group the lines into numbered entries. One from an earlier report keeps its number."""
        entries: dict[int, list[list[str]]] = {}
        unnumbered: dict[object, list[list[str]]] = defaultdict(list)
        for place, line in enumerate(self._rows):
            number, name = whole_number(self._first(line, "row")), self._first(line, "name")
            if number and self._first(entries.get(number, [line])[0], "name") == name:
                entries.setdefault(number, []).append(line)
            else:
                unnumbered[(number, name) if number else place].append(line)
        entries |= enumerate(unnumbered.values(), max(entries, default=0) + 1)
        return dict(sorted(entries.items()))

    def entry(self, number: int, lines: list[list[str]]) -> RosterEntry:
        line = [next(filter(None, cells), "") for cells in zip(*lines, strict=True)]
        surname = tidy(f"{self._first(line, 'particle')} {self._first(line, 'surname')}")
        given = self._first(line, "given")
        given = given and tidy(f"{given} {self._first(line, 'middle')}")
        if not given and adds_initials(self._first(line, "name"), self._first(line, "initials")):
            given = self._first(line, "initials")
        wholes = self._cells(line, "name") or [""]
        names = [written_name(tidy(without_email(whole)), surname, given) for whole in wholes]
        if surname and given:
            names.append(written_name("", surname, given))
        former = [name for cell in self._cells(line, "former") for name in re.split("[;|/]", cell)]
        return RosterEntry(
            number,
            names[0],
            names_of(names, former),
            "; ".join(self._cells(line, "affiliation")),
            "; ".join(self._cells(line, "department")),
            *self._years(number, line),
            {kind: self._ids(number, line, kind) for kind in _IDS},
            {title: line[place] for title, place in self._passed_on.items()},
            *self._verdicts(number, lines),
        )

    def _verdicts(self, number: int, lines: list[list[str]]) -> tuple[list[str], ...]:
        """Read which person ids the user has confirmed, rejected and passed over.

        If several ambiguous lines remain, the user has not chosen, and their ids are in no list.
        """
        kept, marked, offered, ambiguous = [], [], [], []
        for line in lines:
            persons = _BETWEEN_IDS.split(self._first(line, "person").lower())
            if wrong := [text for text in persons if text and id_number(text) < 0]:
                raise UserError(
                    f"roster row {number}: {wrong[0]!r} under person is no id; "
                    "to reject a line, delete it or put x under wrong"
                )
            mark = self._first(line, "wrong")
            if mark.lower() in _MARKS:
                marked += persons
            elif mark.lower() in _NO_MARK:
                kept += persons
                if any(persons) and "ambiguous" in self._first(line, "check"):
                    ambiguous.append(persons)
            else:
                raise UserError(
                    f"roster row {number}: it is unclear what {mark!r} under wrong means; "
                    "put x there to reject the line, or leave it empty"
                )
            offered += _BETWEEN_IDS.split(self._first(line, "offered"))
        rejected = marked + [text for text in offered if text not in kept]
        passed_over = [text[1:] for text in offered if text[:1] == "?"]
        undecided = set().union(*ambiguous) if len(ambiguous) > 1 else set()
        lists = [text for text in kept if text not in undecided], rejected, passed_over
        return tuple([*dict.fromkeys(t for t in ids if id_number(t) >= 0)] for ids in lists)

    def _ids(self, number: int, line: list[str], kind: str) -> list[str]:
        wanted, read = _IDS[kind]
        ids = []
        for place in self._places[kind]:
            ids += (found := [*filter(None, read(line[place]))])
            if not found:
                self._note_unread(number, place, line[place], wanted)
        return ids

    def _years(self, number: int, line: list[str]) -> tuple[int, int]:
        years = {"start": 0, "end": 0}
        for role in ("period", "start", "end"):
            for place in self._places[role]:
                cells = _BETWEEN_YEARS.split(line[place]) if role == "period" else [line[place]]
                found = dict(zip(years if role == "period" else [role], cells, strict=False))
                years |= {end: year_in(cell) for end, cell in found.items() if year_in(cell)}
                if not any(map(year_in, cells)):
                    self._note_unread(number, place, line[place], "year of four digits")
        return years["start"], years["end"]

    def _note_unread(self, number: int, place: int, cell: str, wanted: str) -> None:
        if column_name(cell) not in _NOTHING:
            self.unread[self._header[place], wanted].append(number)

    def _cells(self, line: list[str], role: str) -> list[str]:
        cells = (tidy(line[place]) for place in self._places[role])
        return [cell for cell in cells if cell.strip("-–. ") and cell.upper() != "N/A"]

    def _first(self, line: list[str], role: str) -> str:
        return next(iter(self._cells(line, role)), "")
