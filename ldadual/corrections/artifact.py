"""The stored corrections: rows, with the mentions of one corpus that they stand for."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import pairwise
from typing import Any

import numpy as np

from ldadual.columns.arrays import Bool, Int32, Int64, UInt8, offsets
from ldadual.columns.checks import expect, expect_indices, expect_offsets
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.corrections.rows import ACTIONS, Correction, Referent, SeenMention
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact, digests
from ldadual.ids.artifact import NUMBERS

# In training, this keeps one row about a prolific person from outweighing the others.
_MOST_PAIRS_A_ROW = 20
_TEXTS = ("mention", "other", "note", "date", "file", "problem")


def _with_more_actions(arrays: dict[str, Any], parameters: dict[str, Any]) -> None:
    """Migrate format 1. It had only `same` and `different`, and kept places (`tie_*`) by row."""
    for name in [name for name in arrays if name.startswith("tie_")]:
        arrays[name.replace("tie_", "place_")] = arrays.pop(name)
    start, mention, person = arrays.pop("place_start"), arrays["place_mention"], arrays["person"]
    bound = np.diff(start) > 0
    first = start[:-1][bound]
    applied = [
        b > a and mention[a] >= 0 and mention[a + 1 : b].max() >= 0 for a, b in pairwise(start)
    ]
    arrays |= {
        "action": np.where(arrays.pop("same"), 0, 1).astype(np.uint8),
        "first": np.where(bound, 2 * np.cumsum(bound) - 2, -1).astype(np.int32),
        "second": np.where(bound, 2 * np.cumsum(bound) - 1, -1).astype(np.int32),
        "person": np.column_stack([np.full(len(first), -1), person[bound]]).reshape(-1),
        "place_start": np.append(np.column_stack([first, first + 1]), start[-1]),
    }
    for name, texts in (
        ("date", [""] * len(bound)),
        ("file", [str(parameters.get("file"))] * len(bound)),
        ("problem", ["" if held else "something that it names is not there" for held in applied]),
    ):
        arrays |= {f"{name}.{part}": array for part, array in vars(Strings.of(texts)).items()}


@dataclass(kw_only=True, eq=False)
class Corrections(Artifact):
    """The rows in force, bound to the mentions of one corpus."""

    KIND = "corrections"
    FORMAT = 3  # format 2 lacked `identity` and `names`
    MIGRATIONS = {1: _with_more_actions}

    # By row.
    action: UInt8  # into ACTIONS
    mention: Strings
    other: Strings
    note: Strings
    date: Strings
    file: Strings
    line: Int32
    problem: Strings
    first: Int32  # a side, or -1
    second: Int32

    # By side, which is a `Referent`. Rows that name one person share its side.
    person: Int64
    place_start: Int64

    # By place, which is a `SeenMention`.
    place_mention: Int32
    place_key: Strings
    place_position: Int32
    place_authors: Strings

    # By row.
    identity: Strings | None = None
    names: Strings | None = None  # one a line

    @classmethod
    def of(cls, rows: Sequence[Correction], corpus: Corpus) -> "Corrections":
        sides = list(
            dict.fromkeys(side for row in rows for side in (row.first, row.second) if side)
        )
        number = {None: -1} | {side: number for number, side in enumerate(sides)}
        places = [place for side in sides for place in side.places]
        texts: dict[str, Any] = {n: Strings.of(getattr(row, n) for row in rows) for n in _TEXTS}
        made = cls(
            inputs=digests(corpus),
            action=np.array([ACTIONS.index(row.action) for row in rows], np.uint8),
            line=np.array([row.line for row in rows], np.int32),
            first=np.array([number[row.first] for row in rows], np.int32),
            second=np.array([number[row.second] for row in rows], np.int32),
            person=np.array([side.person for side in sides], np.int64),
            place_start=offsets(np.array([len(side.places) for side in sides], np.int64)),
            place_mention=np.array([place.mention for place in places], np.int32),
            place_key=Strings.of(place.key for place in places),
            place_position=np.array([place.position for place in places], np.int32),
            place_authors=Strings.of(place.authors for place in places),
            identity=Strings.of(row.identity for row in rows),
            names=Strings.of("\n".join(row.names) for row in rows),
            **texts,
        )
        vars(made)["rows"] = list(rows)  # these keep the fields that are not stored
        return made

    @cached_property
    def rows(self) -> list[Correction]:
        mentions, positions = self.place_mention.tolist(), self.place_position.tolist()
        places = list(map(SeenMention, mentions, self.place_key, positions, self.place_authors))
        spans = zip(self.person.tolist(), pairwise(self.place_start.tolist()), strict=True)
        sides = [*(Referent(person, tuple(places[a:b])) for person, (a, b) in spans), None]
        texts: dict[str, list[Any]] = {name: list(getattr(self, name)) for name in _TEXTS}
        if self.identity is not None and self.names is not None:
            texts["identity"] = list(self.identity)
            texts["names"] = [tuple(lines.split("\n")) if lines else () for lines in self.names]
        rows = [
            Correction(
                ACTIONS[self.action[row]],
                line=int(self.line[row]),
                first=sides[self.first[row]],
                second=sides[self.second[row]],
                **{name: column[row] for name, column in texts.items()},
            )
            for row in range(len(self.action))
        ]
        seen: set[str] = set()
        for number, row in enumerate(rows):  # an older file may hold one text twice
            if row.id in seen:
                rows[number] = replace(row, identity=f"{row.id}-{number}")
            seen.add(row.id)
        return rows

    def pairs(self) -> tuple[Int32, Int32, Bool]:
        """Turn the rows into training labels: pairs of mentions, and whether each is one person.

        A person is represented only by those of its mentions that no row names, since the others
        may have left it. If a mention was moved several times, only the last move counts.
        """
        rows = [row for row in self.rows if row.applied and row.about_persons]
        named = {side.mention for row in rows for side in row.sides}
        last = {row.sides[0].mention: row for row in rows}
        pairs = []
        for row in rows:
            if row.kind == "move" and last[row.left] is not row:
                continue
            ours, theirs = (
                [m for m in side.mentions if side.person < 0 or m not in named]
                for side in row.sides
            )
            step = -(-len(theirs) // _MOST_PAIRS_A_ROW) or 1
            for number, other in enumerate(theirs[::step] if ours else []):
                pairs.append((ours[number % len(ours)], other, row.same))
        left, right, same = np.array(pairs, np.int32).reshape(-1, 3).T
        return left[left != right], right[left != right], same[left != right].astype(bool)

    def require_mentions(self, mentions: int) -> None:
        """Refuse places outside a corpus of that many mentions."""
        if self.place_mention.max(initial=-1) >= mentions:
            raise UserError("damaged corrections file (bad places); hand in the table again")

    def check(self) -> None:
        rows, sides, places = len(self.action), len(self.person), len(self.place_mention)
        expect_indices(self.action, rows, len(ACTIONS), "actions")
        for what in _TEXTS:
            getattr(self, what).check(what, rows)
        for texts in (self.identity, self.names):
            if texts is not None:
                texts.check("rows", rows)
        expect(len(self.line) == rows, "lines")
        for column in (self.first, self.second):
            expect_indices(column, rows, sides, "sides", lowest=-1)
        expect_indices(self.person, sides, NUMBERS, "persons", lowest=-1)
        expect_offsets(self.place_start, sides, places, "places")
        expect(np.all((self.person >= 0) | (np.diff(self.place_start) <= 1)), "places")
        self.place_key.check("places", places)
        self.place_authors.check("places", places)
        expect_indices(self.place_mention, places, 2**31, "places", lowest=-1)
        expect_indices(self.place_position, places, 2**31, "places")
        expect(all(map(_is_whole, self.rows)), "rows")


def _is_whole(row: Correction) -> bool:
    """Tell whether a row that applies has all the mentions that its action needs."""
    if not row.applied or not row.about_persons:
        return True
    first, second = row.sides
    ours = first.mention >= 0 if row.about_a_mention else first.person >= 0 or first.mention >= 0
    theirs = row.kind in ("move", "name") or second.person >= 0 or second.mention >= 0
    return ours and theirs and not first.gone and not second.gone
