"""Find the mentions that each correction stands for, and follow them from corpus to corpus."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Int32, locate
from ldadual.columns.strings import Strings
from ldadual.columns.texts import hashes
from ldadual.corpus import Corpus, Verdict
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.notices import Notice, NoticeKind
from ldadual.corrections.rows import NEW, Correction, Referent, SeenMention
from ldadual.corrections.table import CorrectionsTable, about_institutions, rows_in_force
from ldadual.ids.artifact import Ids, id_number
from ldadual.ids.correspondence import align
from ldadual.ids.overlaps import members_of
from ldadual.ingest.duplicates.works import unmet
from ldadual.institutions.corrections import unmet_texts
from ldadual.institutions.stage import institutions_of
from ldadual.runtime.progress import log


def bind_corrections(
    corpus: Corpus,
    table: CorrectionsTable | None = None,
    *,
    add: CorrectionsTable | None = None,
    stored: Corrections | None = None,
    previous: Ids | None = None,
) -> Corrections | None:
    """Bind the corrections in force to the mentions of `corpus`.

    They are the rows of `table`, or else the `stored` ones, followed by the rows of the table
    `add`. A row that is also stored keeps the mentions that it was first bound to. `previous` are
    the ids of the last result: rows name its persons, and mentions are followed from it.
    """
    if table is None and add is None and stored is None:
        return None
    rows = rows_in_force(stored.rows if stored else [], table, add)
    return bind_rows(corpus, rows, stored, previous)


def bind_rows(
    corpus: Corpus, rows: Sequence[Correction], stored: Corrections | None, previous: Ids | None
) -> Corrections:
    """Bind `rows`, and warn of each that does not apply."""
    bound = with_unmet_institutions(corpus, Binder(corpus, stored, previous).bind(rows))
    first_applied = [
        n for n, row in enumerate(rows) if row.fresh or None in (row.first, row.second)
    ]
    if previous and (joining := [n for n in first_applied if _joins(bound[n])]):
        joined = _earlier_persons(corpus, previous, [bound[number] for number in joining])
        for number, persons in zip(joining, joined, strict=True):
            bound[number] = replace(bound[number], joined=persons)
    for row in bound:
        if row.problem:
            Notice(NoticeKind.MISSING, [row], row.problem).warn()
    log.info(f"corrections: {sum(row.applied for row in bound):,} of {len(bound):,} rows applied")
    return Corrections.of(bound, corpus)


def with_unmet_institutions(corpus: Corpus, rows: Sequence[Correction]) -> list[Correction]:
    """Return the rows, with a `problem` on each `institution` row whose text matches nothing."""
    marked, numbers = list(rows), [n for n, row in enumerate(rows) if row.action == "institution"]
    for each in unmet_texts(institutions_of(corpus), about_institutions(rows)) if numbers else ():
        row = rows[numbers[each]]
        problem = f"there is no institution, affiliation or spelling {row.mention!r}"
        marked[numbers[each]] = replace(row, problem=problem)
    return marked


def _joins(row: Correction) -> bool:
    return row.kind == "same" and row.applied and row.person >= 0 and bool(row.right)


def _earlier_persons(
    corpus: Corpus, previous: Ids, rows: list[Correction]
) -> Iterator[tuple[tuple[int, ...], ...]]:
    """Yield for each row the two previous persons that it joins, as their present mentions.

    A row whose ends were not in two different persons yields an empty tuple.
    """
    matching = previous.follow(corpus)
    ends = matching.mention[np.array([(row.left, row.right[0]) for row in rows])]
    persons = np.where(ends >= 0, previous.label[ends], -1) if len(previous.label) else ends
    members = members_of(previous.label, set(persons[persons >= 0].tolist()))
    for pair in persons.tolist():
        two = pair if min(pair) >= 0 and pair[0] != pair[1] else []
        present = (matching.later[members[person]] for person in two)
        yield tuple(tuple(mentions[mentions >= 0].tolist()) for mentions in present)


class _NotFound(Exception):
    """A row names something that is not there, or not yet."""


class Binder:
    """Finds in `corpus` the mention or person that each cell of a row names: the cell's *side*.

    A row from `stored` or from the log has its sides already, and they are followed to this corpus.
    """

    def __init__(self, corpus: Corpus, stored: Corrections | None, previous: Ids | None) -> None:
        self.corpus, self.stored, self.previous = corpus, stored, previous
        bound_to = stored.inputs.get("corpus") if stored else None
        self._places_are_present = bound_to == corpus.digest
        self._places_are_previous = bool(previous and bound_to == previous.inputs.get("corpus"))
        self._places: dict[int, SeenMention] = {}  # by present mention
        if stored and self._places_are_present:
            stored.require_mentions(corpus.mentions)
            sides = {side for row in stored.rows for side in row.sides}
            self._places = {p.mention: p for side in sides for p in side.places if p.mention >= 0}
        elif stored and previous and self._places_are_previous:
            stored.require_mentions(len(previous.label))
        self._followed: dict[Referent, Referent] = {}
        self._persons: dict[int, Referent] = {}  # by the number of the id
        self._members: dict[int, Int32] = {}  # by previous person, in the previous corpus
        self._shown: dict[int, Int32] = {}  # like `_members`, but after moves and merges
        self._live: dict[int, int] = {}  # by the number of an id: its previous person, or -1
        self._holders: dict[str, int] = {}  # like `_live`, by an id as typed, even if retired
        self._made: set[int] = set()  # the previous persons that moves made
        self._authors: dict[int, str] = {}  # by record

    def bind(self, rows: Sequence[Correction]) -> list[Correction]:
        self._look_up_persons(rows)
        made = self._persons_made_by_moves(self.stored.rows if self.stored else rows)
        self._made = set(made.values())
        return [self._row(row, made.get(row.id, -1)) for row in rows]

    def _row(self, row: Correction, made: int) -> Correction:
        if not row.about_persons:
            return replace(row, problem=self._unmet_verdict(row) if row.about_records else "")
        sides: list[Referent | None] = []
        missing = ""
        for text, side in ((row.mention, row.first), (row.other, row.second)):
            try:
                is_text = row.kind == "name" or side is None and text.lower() == NEW
                sides.append(Referent() if sides and is_text else self._side(row, text, side))
            except _NotFound as cause:
                sides.append(None)
                missing = missing or str(cause)
        first, second = sides
        if first is None or second is None:
            # A mention stays bound while the row waits. A person is looked up when it applies.
            first, second = (side if side and side.person < 0 else None for side in sides)
            return replace(row, first=first, second=second, problem=missing)
        if row.first is None or row.second is None:
            row = self._with_persons_as_shown(row)
        if made >= 0 and (self.stored is None or not row.fresh):
            second = self._person(made)
        problem = self._what_went(first, row.mention) or self._what_went(second, row.other)
        if row.action == "different" and not row.fresh and first.mention == second.mention >= 0:
            problem = "its two records have been folded into one"
        return replace(row, first=first, second=second, problem=problem)

    def _unmet_verdict(self, row: Correction) -> str:
        if row.claim not in self.corpus.verdicts:
            return "the corpus was made without it; give `ldadual ingest` the same corrections"
        return self._unmet.get(row.claim, "")

    @cached_property
    def _unmet(self) -> dict[Verdict, str]:
        return dict(unmet(self.corpus))

    def _side(self, row: Correction, text: str, side: Referent | None) -> Referent:
        """Bind one cell.

        The person of a `move` or `name` row is whoever has that id now. Any other side keeps the
        mentions that it was first bound to.
        """
        if side is None:
            return self._named(text, row)
        if row.kind in ("move", "name") and (now := self._as_it_is_now(side)):
            return now
        return self._unfolded(text, side) or self._follow(side, pending=row.fresh)

    def _with_persons_as_shown(self, row: Correction) -> Correction:
        """Note the persons' names in the previous result and, for a merge, their mentions."""
        cells = row.mention, "" if row.kind == "name" else row.other
        persons = [self._holders.get(cell, -1) for cell in cells]
        if self.previous is None or max(persons) < 0:
            return row
        names = row.names or tuple(self.previous.names[p] if p >= 0 else "" for p in persons)
        shown = (self._later[self._shown[p]].tolist() for p in persons if row.kind == "merge")
        return replace(row, names=names, joined=tuple(map(tuple, shown)))

    def _named(self, text: str, row: Correction) -> Referent:
        """Bind a cell for the first time."""
        if "#" in text:
            return self._mention(text)
        if self.previous is None:
            raise _NotFound(f"there is no previous result in which to find person {text}")
        person = self._holders.get(text, -1)
        if person < 0:
            raise _NotFound(f"the previous result has no person {text}")
        side = self._person(person)
        if side.gone:
            raise _NotFound(f"all the mentions of {text} have gone")
        if text is row.mention and row.kind == "merge" and person == self._holders.get(row.other):
            return self._before_its_merge(id_number(text)) or side
        if not side.places and person not in self._made:
            # No move made this person, so it is found through one of its mentions.
            mention = int(self._later[self.previous.label == person].max())
            return Referent(places=(self.place(mention),)) if mention >= 0 else side
        return side

    def _unfolded(self, text: str, side: Referent) -> Referent | None:
        """Move a side back to the record that its row names, if that is no longer a folded copy."""
        if self.previous is None or side.mention < 0 or self.previous.trail.copy_key is None:
            return None
        key = text.rpartition("#")[0]
        if key == side.places[0].key or (record := self.corpus.keys.find(key)) < 0:
            return None
        if hashes(Strings.of([key]))[0] not in self.previous.trail.copy_key:
            return None
        mention = self._on_record(side.places[0], record)
        return Referent(places=(self.place(mention),)) if mention >= 0 else None

    def _as_it_is_now(self, side: Referent) -> Referent | None:
        person = self._live.get(side.person, -1)
        now = self._person(person) if person >= 0 else None
        return now if now and now.mentions else None

    def _person(self, person: int) -> Referent:
        """Return the side that stands for a person of the previous result."""
        assert self.previous is not None
        number = int(self.previous.number[person])
        if number not in self._persons:
            self._persons[number] = self._side_of(number, self._members.get(person))
        return self._persons[number]

    def _before_its_merge(self, number: int) -> Referent | None:
        """Return a retired id with its former mentions, for a merge that was applied before."""
        assert self.previous is not None
        side = self._side_of(number, self.previous.former_mentions(number))
        return side if side.mentions else None

    def _side_of(self, number: int, earlier: Int32 | None) -> Referent:
        if earlier is None or not len(earlier):
            return Referent(number)
        mentions = np.unique(self._later[earlier])
        places = map(self.place, mentions[mentions >= 0].tolist())
        return Referent(number, tuple(places) or (SeenMention(-1, "", 0, ""),))

    def _look_up_persons(self, rows: Sequence[Correction]) -> None:
        """Find the mentions of all the persons that `rows` name, in one pass over the labels."""
        if self.previous is None:
            return
        cells = [(t, s) for r in rows for t, s in ((r.mention, r.first), (r.other, r.second))]
        numbers = list({side.person for _, side in cells if side} - {-1, *self._live})
        found = locate(np.array(numbers, np.int64), self.previous.number)
        self._live |= zip(numbers, found.tolist(), strict=True)
        texts = {text for text, side in cells if side is None and id_number(text) >= 0}
        self._holders |= {text: self.previous.find(text) for text in texts - self._holders.keys()}
        persons = {*self._live.values(), *self._holders.values()} - {-1, *self._members}
        if persons:
            self._members |= members_of(self.previous.resolver_label, persons)
        merged = (cell for row in rows if row.kind == "merge" for cell in (row.mention, row.other))
        if persons := {self._holders.get(cell, -1) for cell in merged} - {-1, *self._shown}:
            self._shown |= members_of(self.previous.label, persons)

    def _persons_made_by_moves(self, rows: Sequence[Correction]) -> dict[str, int]:
        """Map each `move` row's id to the previous person that it made, if it made one.

        That is how `new` comes to stand for an id, which later rows can name.
        """
        if self.previous is None:
            return {}
        merged = {row.sides[0].person for row in rows if row.kind == "merge"} - {-1}
        last = {self._in_previous(row): row for row in rows if row.about_a_mention and row.applied}
        last.pop(-1, None)
        return {
            row.id: int(self.previous.label[mention])
            for mention, row in last.items()
            if row.kind == "move" and row.person not in merged
            if self.previous.made_by_corrections[self.previous.label[mention]]
            if row.person < 0 or not row.sides[1].places
        }

    def _in_previous(self, row: Correction) -> int:
        if row.first is None:
            return self._written_in_previous(row.mention)
        return row.left if self._places_are_previous else -1

    def _follow(self, side: Referent, *, pending: bool) -> Referent:
        """Find a side's mentions in the present corpus. One that has gone is kept, with index -1.

        A `pending` side was never bound, and its places are known only by key and names.
        """
        if side not in self._followed:
            found = [self._find(place, pending) for place in side.places]
            places = (
                self.place(mention) if mention >= 0 else place._replace(mention=-1)
                for place, mention in zip(side.places, found, strict=True)
            )
            self._followed[side] = Referent(side.person, tuple(places))
        return self._followed[side]

    def _find(self, place: SeenMention, pending: bool) -> int:
        if pending and self.previous and (record := self._previous_record(place.key)) >= 0:
            position = _position_among(place, self.previous.trail.forms_on(record))
            if position >= 0:
                return int(self._later[self.previous.trail.mention_start[record] + position])
        if self._places_are_present and not pending:
            return place.mention
        if self._places_are_previous and place.mention >= 0 and not pending:
            return int(self._later[place.mention])
        return self._on_record(place, self.corpus.find_record(place.key))

    def _on_record(self, place: SeenMention, record: int) -> int:
        position = _position_among(place, self._names_on(record).split("\n")) if record >= 0 else -1
        return int(self.corpus.mention_start[record]) + position if position >= 0 else -1

    def _mention(self, text: str) -> Referent:
        """Bind `KEY#POSITION` by the previous result if possible, since the user saw that one."""
        key, _, position = text.rpartition("#")
        if self.previous and self._written_in_previous(text) >= 0:
            authors = "\n".join(self.previous.trail.forms_on(self._previous_record(key)))
            seen = Referent(places=(SeenMention(-1, key, int(position) - 1, authors),))
            return self._follow(seen, pending=True)
        if (mention := self.corpus.find_mention(text)) >= 0:
            return Referent(places=(self.place(mention),))
        if self.corpus.keys.find(key) >= 0:
            raise _NotFound(f"record {key} has no author at position {position}")
        raise _NotFound(f"there is no record {key}")

    def _written_in_previous(self, text: str) -> int:
        """The mention of the previous result that was written `text`, or -1."""
        key, _, position = text.rpartition("#")
        if self.previous is None or not position.isdecimal():
            return -1
        if (record := self._previous_record(key)) < 0:
            return -1
        first, end = self.previous.trail.mention_start[record : record + 2].tolist()
        return first + int(position) - 1 if 1 <= int(position) <= end - first else -1

    def _previous_record(self, key: str) -> int:
        assert self.previous is not None
        if self.previous.inputs.get("corpus") == self.corpus.digest:
            return self.corpus.keys.find(key)
        records = np.flatnonzero(self.previous.trail.key == hashes(Strings.of([key]))[0])
        return int(records[0]) if len(records) else -1

    def _what_went(self, side: Referent, text: str) -> str:
        """Say why a side has no mention left, or return '' if it has one."""
        if not side.gone:
            return ""
        if "#" not in text:
            return f"all the mentions of {text} have gone"
        place = side.places[0]
        if self.corpus.find_record(place.key) < 0:
            return f"record {place.key} has gone"
        return f"the name that stood at {place.key}#{place.position + 1} has gone"

    def place(self, mention: int) -> SeenMention:
        """Describe a present mention with all that is needed to find it in a later corpus."""
        if mention not in self._places:
            start = self.corpus.mention_start
            record = int(np.searchsorted(start, mention, side="right")) - 1
            key, position = self.corpus.keys[record], mention - int(start[record])
            self._places[mention] = SeenMention(mention, key, position, self._names_on(record))
        return self._places[mention]

    def _names_on(self, record: int) -> str:
        if record not in self._authors:
            first, end = self.corpus.mention_start[record : record + 2]
            forms = self.corpus.forms.take(self.corpus.spelling[first:end])
            lines = np.insert(forms.data, forms.start[1:-1], ord("\n"))
            self._authors[record] = lines.tobytes().decode(errors="replace")
        return self._authors[record]

    @cached_property
    def _later(self) -> Int32:
        """For each mention of the previous result, the present one or -1."""
        assert self.previous is not None
        return self.previous.follow(self.corpus).later


def _position_among(place: SeenMention, forms: list[str]) -> int:
    before = place.authors.split("\n")
    if before == forms:
        return place.position if place.position < len(forms) else -1
    return align(before, forms).get(place.position, -1)
