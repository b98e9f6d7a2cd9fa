"""Turn one kind of the source's own ids into links and marks.

An id joins the mentions that carry it, as far as the constraints of higher rank allow. Each case
in which it has to give way is reported as a `Conflict`.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import combinations, pairwise

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32
from ldadual.columns.dictionary import Labels
from ldadual.columns.packed import pack, unpack
from ldadual.corpus import Corpus
from ldadual.corrections.author_ids import name_words
from ldadual.corrections.groups import CURATED_SCOPE, ORCID_SCOPE, Clash, Groups, groups_among
from ldadual.ids.overlaps import count_pairs
from ldadual.names.parsing import Name
from ldadual.names.relations import conflicting
from ldadual.resolve.resolution import Cause, Links, Marks
from ldadual.resolve.rules import labels_of

# An id that more persons than this carry is a placeholder, and its parts are not all compared.
_MOST_PARTS = 8
_KINDS = {Cause.CURATED_ID: "dblp id", Cause.ORCID: "ORCID", Cause.VENDOR_ID: "author id"}
# Two ids of these kinds are two persons. A vendor often gives one person several.
_SCOPES = {Cause.CURATED_ID: CURATED_SCOPE, Cause.ORCID: ORCID_SCOPE}
_ABOVE_NAMES = (Cause.DUPLICATE, Cause.CURATED_ID)  # these join names that conflict
_REASONS = {
    Cause.SAME_RECORD: "two mentions on one record",
    Cause.CORRECTION: "a correction",
    Cause.DUPLICATE: "their records being duplicates",
    Cause.CURATED_ID: "dblp's curated ids",
    Cause.NAME_CONFLICT: "a name conflict",
    Cause.ORCID: "their ORCIDs",
    Cause.SURE_LINK: "their name and e-mail address",
    Cause.VENDOR_ID: "their name, author id and co-authors",
}


@dataclass(frozen=True)
class Conflict:
    """Two mentions that are apart in spite of one known id, or together in spite of two."""

    kind: Cause  # CURATED_ID, ORCID or VENDOR_ID
    mention: int
    other: int
    ids: tuple[str, str]  # of the two mentions
    overruled_by: Cause

    @property
    def joined(self) -> bool:
        return self.ids[0] != self.ids[1]

    def describe(self, corpus: Corpus) -> str:
        first, second = (
            f"{corpus.mention_key(mention)} ({corpus.spellings[corpus.spelling[mention]]})"
            for mention in (self.mention, self.other)
        )
        kind, reason = _KINDS[self.kind], _REASONS[self.overruled_by]
        if self.joined:
            claim = f"have the {kind}s {self.ids[0]} and {self.ids[1]}, but are joined"
        else:
            claim = f"share the {kind} {self.ids[0]}, but are kept apart"
        return f"{first} and {second} {claim} by {reason}"


@dataclass(eq=False)
class Settled:
    """The constraints so far. Each kind of id adds to them."""

    links: Links
    marks: Marks
    conflicts: list[Conflict]


def apply_ids(
    corpus: Corpus, higher: Settled, kind: Cause, ids: Labels, moved: set[int]
) -> Settled:
    """Add the constraints of `ids`, which has one id or none for each mention.

    For duplicates, the mention that stands for an author of the work serves as the id. `moved`
    holds the mentions that corrections move, whose ids give way to those of other mentions. Most
    ids break no rule, and are bound together as arrays. `_Sorter` takes the others one by one.
    """
    claim = ids.index
    claimants = np.flatnonzero(claim >= 0).astype(np.int32)
    first = np.full(claim.max() + 1, corpus.mentions, np.int32)
    np.minimum.at(first, claim[claimants], claimants)
    star = Links.of(claimants, first[claim[claimants]], kind)
    group = labels_of(corpus.mentions, higher.links)
    cluster = labels_of(corpus.mentions, Links.concatenate([higher.links, star]))
    troubled = _troubled(corpus, higher.marks, kind, claim, group, cluster)[cluster]

    plain = star.take(~troubled[claimants])
    apart = plain.take(group[plain.left] != group[plain.right])
    links = apart.take(np.sort(np.unique(group[apart.left], return_index=True)[1]))

    groups = groups_among(corpus, higher.links, higher.marks, troubled)
    sorter = _Sorter(corpus, groups, kind, ids, moved)
    marked, values = sorter.sort_out(claimants[troubled[claimants]].tolist())
    left, right = np.array(sorter.links, np.int32).reshape(-1, 2).T.copy()
    links = Links.concatenate([higher.links, links, Links.of(left, right, kind)])
    marks = higher.marks
    if kind in _SCOPES:
        mention = np.append(plain.left, marked)
        marks = Marks(
            np.concatenate([marks.mention, mention], dtype=np.int32),
            np.concatenate([marks.scope, np.full(len(mention), _SCOPES[kind])], dtype=np.int32),
            np.concatenate([marks.value, claim[plain.left], values], dtype=np.int32),
        )
    return Settled(links, marks, higher.conflicts + sorter.conflicts)


def join_second_orcids(corpus: Corpus, settled: Settled, shared: Index, cause: Cause) -> Settled:
    """Join two ORCIDs where one person seems to have registered both.

    Their names must not conflict, and they must have a value of `shared` in common: an e-mail
    address, or a vendor's author id. With the latter they also need a common co-author.
    """
    marks = settled.marks
    of_orcid = marks.scope == ORCID_SCOPE
    rows = np.flatnonzero(of_orcid)[shared[marks.mention[of_orcid]] >= 0]
    rows = rows[np.unique(pack(shared[marks.mention[rows]], marks.value[rows]), True)[1]]
    sharers = defaultdict(list)
    for mention in marks.mention[rows].tolist():
        sharers[int(shared[mention])].append(mention)
    pairs = [p for own in sharers.values() if len(own) < _MOST_PARTS for p in combinations(own, 2)]
    if not pairs:
        return settled

    group = labels_of(corpus.mentions, settled.links)
    involved = np.isin(group, group[np.array(pairs)])
    others = Marks(marks.mention[~of_orcid], marks.scope[~of_orcid], marks.value[~of_orcid])
    groups, conflicts = groups_among(corpus, settled.links, others, involved), []
    for one, other in pairs:
        if groups.together(one, other) or groups.clash(one, other, names=True):
            continue
        if cause != Cause.VENDOR_ID or groups.share_coauthor(one, other):
            groups.join(one, other)
            first, second = (corpus.ids.values[corpus.ids.orcid[m]] for m in (one, other))
            conflicts.append(Conflict(Cause.ORCID, one, other, (first, second), cause))
    value, first_value = marks.value.copy(), dict[int, int]()
    for row in np.flatnonzero(of_orcid & involved[marks.mention]).tolist():
        value[row] = first_value.setdefault(groups.leader(int(marks.mention[row])), value[row])
    links = Links.of([c.mention for c in conflicts], [c.other for c in conflicts], Cause.ORCID)
    return Settled(
        Links.concatenate([settled.links, links]),
        Marks(marks.mention, marks.scope, value),
        settled.conflicts + conflicts,
    )


def _troubled(
    corpus: Corpus, marks: Marks, kind: Cause, claim: Index, group: Index, cluster: Index
) -> Bool:
    """Tell which clusters break a rule. A cluster is what would be joined if every id held."""
    claimants = np.flatnonzero(claim >= 0)
    clusters = int(cluster.max()) + 1
    ids_held = np.bincount(count_pairs(cluster[claimants], claim[claimants])[0], minlength=clusters)
    troubled = ids_held > 1
    mentions = np.flatnonzero(ids_held[cluster])
    owner, _, count = count_pairs(cluster[mentions], corpus.record[mentions])
    troubled[owner[count > 1]] = True

    held = np.flatnonzero(ids_held[cluster[marks.mention]])
    in_scope = pack(cluster[marks.mention[held]], marks.scope[held])
    order = np.argsort(in_scope)
    in_scope, value = in_scope[order], marks.value[held[order]]
    differing = (in_scope[1:] == in_scope[:-1]) & (value[1:] != value[:-1])
    troubled[unpack(in_scope[1:][differing])[0]] = True

    if kind not in _ABOVE_NAMES:
        groups = np.bincount(count_pairs(cluster[mentions], group[mentions])[0], minlength=clusters)
        owner, spelling, _ = count_pairs(cluster[mentions], corpus.spelling[mentions])
        doubtful = ((np.bincount(owner, minlength=clusters) > 1) & (groups > 1) & ~troubled)[owner]
        owner, forms = owner[doubtful], list(corpus.forms.take(spelling[doubtful]))
        for start, end in pairwise(np.flatnonzero(np.diff(owner, prepend=-1, append=-1)).tolist()):
            names = list(map(Name.from_form, forms[start:end]))
            if kind != Cause.VENDOR_ID or not set.intersection(*map(name_words, names)):
                troubled[owner[start]] = conflicting(names) is not None
    return troubled


class _Sorter:
    """Binds the ids that meet an obstacle, keeping as much of each together as the ranks allow."""

    def __init__(
        self, corpus: Corpus, groups: Groups, kind: Cause, ids: Labels, moved: set[int]
    ) -> None:
        self.corpus, self.groups, self.kind, self.moved = corpus, groups, kind, moved
        self.claim, self.texts = ids.index, ids.values
        self.links: list[tuple[int, int]] = []
        self.conflicts: list[Conflict] = []

    def sort_out(self, claimants: list[int]) -> tuple[Int32, Int32]:
        """Make the links, and return the mentions to mark with their values.

        Only the largest part of an id is marked, since the others may well carry it by mistake.
        """
        main_parts = {
            value: self._main_part(units) for value, units in sorted(self._units(claimants).items())
        }
        shared: dict[int, int] = {}  # ids that end in one group share a value
        marks = [
            (mention, shared.setdefault(self.groups.leader(mention), value))
            for value, mentions in main_parts.items()
            for mention in mentions
        ]
        mention, value = np.array(marks, np.int32).reshape(-1, 2).T
        return mention, value

    def _units(self, claimants: list[int]) -> dict[int, list[list[int]]]:
        """Cut each id into units. A unit is the id's mentions within one group of higher rank.

        A group with several ids follows its commonest one, and any other id that lies mostly in it.
        That keeps one moved mention, or one wrong id, from dragging two whole persons together. As
        one person often has several ids of a vendor, all of those count, except on moved mentions.
        """
        by_group: dict[int, dict[int, list[int]]] = defaultdict(lambda: defaultdict(list))
        for mention in claimants:
            by_group[self.groups.leader(mention)][int(self.claim[mention])].append(mention)
        total = Counter(self.claim[claimants].tolist())
        units = defaultdict(list)
        for held in by_group.values():
            chief = max(held.values(), key=lambda unit: (len(set(unit) - self.moved), len(unit)))
            for value, unit in held.items():
                one_of_several = self.kind not in _SCOPES and not self.moved.issuperset(unit)
                if unit is chief or one_of_several or 2 * len(unit) > total[value]:
                    units[value].append(unit)
                if unit is not chief and self.kind in _SCOPES:
                    self._report(unit[0], chief[0], self._joined_by(unit[0], chief[0]))
        return units

    def _main_part(self, units: list[list[int]]) -> list[int]:
        """Join one id's units into as few parts as the rules allow, and return the largest."""
        uses = Counter(self.corpus.name[[mention for unit in units for mention in unit]].tolist())

        def doubt(unit: list[int]) -> tuple[bool, int, int]:
            return self.groups.was_sent_away(unit[0]), -uses[self.corpus.name[unit[0]]], -len(unit)

        # Later passes join short forms that a fuller name now covers. For a vendor's id they also
        # join conflicting names that share a word or a co-author.
        parts, before = self._gather(sorted(units, key=doubt), lenient=False), len(units) + 1
        while len(parts) < before:
            before, parts = len(parts), self._gather(parts, lenient=self.kind == Cause.VENDOR_ID)
        main = max(parts, key=len)
        for part in parts:
            if part is not main and (clash := self._clash(part[0], main[0])):
                ours = clash.ours if clash.ours in part else part[0]
                self._report(ours, clash.theirs if clash.theirs in main else main[0], clash.cause)
        return main

    def _gather(self, units: list[list[int]], *, lenient: bool) -> list[list[int]]:
        """Join each unit to the first part that it fits. `lenient` may overrule a name conflict."""

        def fits(unit: list[int], part: list[int]) -> bool:
            clash = self._clash(unit[0], part[0])
            if clash is None or not (lenient and clash.cause == Cause.NAME_CONFLICT):
                return clash is None
            ours, theirs = unit[0], part[0]
            return self.groups.share_word(ours, theirs) or self.groups.share_coauthor(ours, theirs)

        parts: list[list[int]] = []
        for unit in units:
            part = next((part for part in parts[:_MOST_PARTS] if fits(unit, part)), None)
            if part is None:
                parts.append(list(unit))
                continue
            if not self.groups.together(unit[0], part[0]):
                self.links.append((unit[0], part[0]))
                self.groups.join(unit[0], part[0])
            part += unit
        return parts

    def _clash(self, ours: int, theirs: int) -> Clash | None:
        if self.groups.together(ours, theirs):
            return None
        return self.groups.clash(ours, theirs, names=self.kind not in _ABOVE_NAMES)

    def _joined_by(self, mention: int, other: int) -> Cause:
        if self.corpus.counterpart[mention] == self.corpus.counterpart[other]:
            return Cause.DUPLICATE
        dblp = self.corpus.ids.dblp
        curated = dblp[mention] == dblp[other] >= 0 and self.corpus.ids.curated[dblp[mention]]
        return Cause.CURATED_ID if curated else Cause.CORRECTION

    def _report(self, mention: int, other: int, cause: Cause) -> None:
        if self.kind == Cause.DUPLICATE:  # only a correction parts these, and the user knows it
            return
        first, second = (self.texts[self.claim[m]] for m in (mention, other))
        self.conflicts.append(Conflict(self.kind, mention, other, (first, second), cause))
