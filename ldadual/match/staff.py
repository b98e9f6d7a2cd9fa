"""Decide which persons belong to the people on a roster."""

from collections import defaultdict
from dataclasses import dataclass, field
from itertools import combinations

import numpy as np

from ldadual.columns.arrays import Bool, Float64, Index
from ldadual.corrections.constraints import kinds_used
from ldadual.match.candidates import Candidates
from ldadual.match.known import RosterIds
from ldadual.match.model import RosterModel
from ldadual.match.roster import RosterEntry
from ldadual.match.ties import Ties
from ldadual.store.result import StoredResult

LIKELY = 0.5  # from this confidence on, a person's works are the entry's
SURE = 0.9  # below this, the user is asked to look
_POSSIBLE = 0.1  # from this on, a person who is not listed is named under `maybe`
_MOST_RIVALS = 10


@dataclass
class Match:
    person: int
    confidence: float
    basis: str  # `confirmed`, `name`, or a kind of id
    doubts: list[str] = field(default_factory=list)


@dataclass
class Member:
    """An entry of the roster, and what was found for it."""

    entry: RosterEntry
    confirmed: set[int]
    rejected: set[int]
    split_off: set[int]  # persons that the last run took out of a confirmed one
    holders: dict[int, str]  # the persons with one of its ids
    matches: list[Match] = field(default_factory=list)  # the best first
    maybe: list[Match] = field(default_factory=list)
    doubts: list[str] = field(default_factory=list)

    @property
    def persons(self) -> list[int]:
        """The matched persons whose works count."""
        return [match.person for match in self.matches if match.confidence >= LIKELY]


class Staff:
    """Matches a roster with a result. `members` has one for each entry, in the roster's order."""

    def __init__(
        self, result: StoredResult, entries: list[RosterEntry], ties: Ties | None = None
    ) -> None:
        self._ties, self._known = ties or Ties(result), RosterIds(result, entries)
        self._binding = kinds_used(result.persons)
        self.members = [self._member(entry) for entry in entries]
        settled = [{*m.confirmed, *m.split_off, *m.holders} for m in self.members]
        rejected = [member.rejected - member.confirmed for member in self.members]
        self.candidates = Candidates.of(result, self._ties, entries, settled, rejected)
        self._start = np.searchsorted(self.candidates.entry, np.arange(len(entries) + 1))

    def decide(self, model: RosterModel) -> Float64:
        """Fill in the members' matches, and return the chance of each pair of `candidates`."""
        basis = [text for index in range(len(self.members)) for text in self._bases(index)]
        known: Bool = np.array([text not in ("name", "split") for text in basis], bool)
        chance = model.chances(self.candidates, known)
        split = np.array([text == "split" for text in basis], bool)
        chance[split] = chance[split].clip(LIKELY)
        pairs = np.flatnonzero(chance >= _POSSIBLE)
        pairs = pairs[
            np.lexsort((-self._ties.works[self.candidates.person[pairs]], -chance[pairs]))
        ]
        options: dict[int, list[Match]] = defaultdict(list)
        for pair in pairs.tolist():
            match = Match(int(self.candidates.person[pair]), float(chance[pair]), basis[pair])
            options[int(self.candidates.entry[pair])].append(match)
        barred, taken = self._barred(options), self._taken(chance)
        for index, member in enumerate(self.members):
            lost = {match.person for match in options[index] if (index, match.person) in taken}
            self._choose(member, options[index], barred, lost)
        self._note_doubts()
        return chance

    def _member(self, entry: RosterEntry) -> Member:
        now = self._known.persons_now
        confirmed = {person for text in entry.confirmed for person in now(text)}
        rejected = {person for text in entry.rejected for person in now(text)}
        split_off = {part for text in entry.confirmed for part in self._known.split_from(text)}
        return Member(entry, confirmed, rejected, split_off, self._known.holders(entry))

    def _bases(self, index: int) -> list[str]:
        """Say for each of an entry's candidates what a match would rest on."""
        member, pairs = self.members[index], slice(*self._start[index : index + 2])
        persons = self.candidates.person[pairs].tolist()
        by_chance = zip(persons, self.candidates.features[pairs, 0].tolist(), strict=True)
        named = {person: chance for person, chance in by_chance if not np.isnan(chance)}
        bases = dict.fromkeys(member.split_off, "split")
        for byline in self._known.bylines(member.entry):
            if fitting := sorted(named.keys() & set(byline.tolist())):
                bases[min(fitting, key=named.__getitem__)] = "doi"
        # Sources give a corresponding author's address to co-authors too.
        has_named_holder = not named.keys().isdisjoint(member.holders)
        for person, kind in member.holders.items():
            if person in named or not (kind == "email" and has_named_holder):
                bases[person] = kind if person in named else f"{kind}, not name"
        bases |= dict.fromkeys(member.confirmed, "confirmed")
        return [bases.get(person, "name") for person in persons]

    def _barred(self, options: dict[int, list[Match]]) -> set[frozenset[int]]:
        """Find the pairs of an entry's persons that cannot be the same individual."""
        persons = ([match.person for match in own] for own in options.values())
        pairs: Index = np.array([p for own in persons for p in combinations(own, 2)], np.int32)
        pairs = pairs.reshape(-1, 2)
        return set(map(frozenset, pairs[self._ties.barred(*pairs.T)].tolist()))

    def _taken(self, chance: Float64) -> set[tuple[int, int]]:
        """Find the pairs of an entry and a person on whom a competing entry has a better claim."""
        candidates, claims = self.candidates, defaultdict(list)
        for pair in np.flatnonzero((chance >= _POSSIBLE) & candidates.is_named).tolist():
            claims[int(candidates.person[pair])].append((chance[pair], int(candidates.entry[pair])))
        taken = set()
        for person, own in claims.items():
            best, winner = max(own)
            losers = (i for said, i in own if said < best and candidates.compete(i, winner))
            taken |= {(index, person) for index in losers if best >= LIKELY}
        return taken

    def _choose(
        self, member: Member, options: list[Match], barred: set[frozenset[int]], lost: set[int]
    ) -> None:
        """Sort a member's `options` into its matches and those that it lists under `maybe`."""
        member.matches, member.maybe, member.doubts = [], [], []
        orcids, vendor_ids = set(member.entry.ids["orcid"]), set(member.entry.ids["scopus"])
        for match in sorted(options, key=lambda match: match.basis != "confirmed"):
            own_orcids = self._known.ids_of(match.person, "orcid")
            own_ids = self._known.ids_of(match.person, "scopus")
            is_guess = match.basis in ("name", "split")
            if is_guess and orcids and own_orcids and orcids.isdisjoint(own_orcids):
                continue
            # One human often has two of a vendor's ids, so another id only raises the bar.
            schemes = _schemes(vendor_ids) & _schemes(own_ids)
            needed = SURE if match.basis == "name" and schemes else LIKELY
            is_barred = any({match.person, m.person} in barred for m in member.matches)
            if match.basis == "confirmed" or not (
                match.confidence < needed or is_barred or match.person in lost
            ):
                member.matches.append(match)
                orcids |= own_orcids if "orcid" in self._binding else set()
                vendor_ids |= {text for text in own_ids if _schemes({text}) <= {*self._binding}}
            elif match.person not in lost and (match.basis != "name" or not is_barred):
                member.maybe.append(match)
        del member.maybe[_MOST_RIVALS:]
        said = [match.confidence for match in member.maybe]
        if not member.matches and said and max(said) < LIKELY <= sum(said) - _POSSIBLE:
            member.matches, member.maybe = member.maybe, []

    def _note_doubts(self) -> None:
        was_checked = any(m.entry.confirmed or m.entry.rejected for m in self.members)
        rows = defaultdict(list)
        for member in self.members:
            for person in member.persons:
                rows[person].append(member.entry.row)
        for member in self.members:
            if not all(map(self._known.persons_now, member.entry.confirmed)):
                member.doubts.append("a confirmed person is gone")
            for match in member.matches:
                others = [row for row in rows[match.person] if row != member.entry.row]
                is_new = match.basis != "confirmed"
                doubts = {
                    "new": is_new and was_checked and match.basis != "split",
                    "ambiguous": match.confidence < LIKELY,
                    "unsure": LIKELY <= match.confidence < SURE,
                    "split from a confirmed person": match.basis == "split",
                    "merged with a rejected person": match.person in member.rejected,
                    "another name": match.basis.endswith("not name"),
                    f"also row {', '.join(map(str, others[:3]))}": is_new and bool(others),
                }
                match.doubts = [doubt for doubt, holds in doubts.items() if holds]


def _schemes(ids: set[str]) -> set[str]:
    return {text.partition(":")[0] for text in ids}
