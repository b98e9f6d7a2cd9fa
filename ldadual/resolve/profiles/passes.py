"""A resolution under way: sure links, three passes over ever wider blocks, and other surnames."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

import numpy as np
from scipy.special import expit, logit

from ldadual.classifier.classifier import Classifier, surname_classifier
from ldadual.columns.arrays import (
    Bool,
    Float32,
    Int32,
    Int64,
    ascending,
    counts_of,
    distinct,
    look_up,
    occurring,
    owners,
    ranked,
)
from ldadual.columns.packed import pack, pack_unordered
from ldadual.evidence.tables import Evidence
from ldadual.resolve.profiles.batch import Known
from ldadual.resolve.profiles.blocking import HeldNames, tasks
from ldadual.resolve.profiles.consortia import link_lists
from ldadual.resolve.profiles.merging import (
    NEAR_MISS,
    Pass,
    Task,
    best_first,
    favourites,
    merge_blocks,
    steadiness,
)
from ldadual.resolve.profiles.representatives import thinned, with_shared_records
from ldadual.resolve.profiles.state import State
from ldadual.resolve.profiles.surname_pairs import Proposals, propose
from ldadual.resolve.profiles.surnames import TAUGHT_SHARE, SurnamePairs, prior_shift
from ldadual.resolve.resolution import Cause, Constraints, Links
from ldadual.resolve.rules import Rules, labels_of
from ldadual.runtime.progress import progress
from ldadual.runtime.workers import Workers

Result = TypeVar("Result")

WITHIN_NAMES, NEAR_NAMES, FAR_NAMES = range(3)
_DESCRIPTIONS = ("splitting names", "joining near names", "joining far names")
# The first pass cannot see rivals under other names, so it leaves doubtful pairs to the second.
# It makes an exception for members of consortia. Their lists often hold a near namesake at the same
# institution, who would otherwise take their papers in another consortium before they could.
_CAUTION = 1.5  # log-odds
# One shared co-author is a sure link if the two names have no more expected bearers than these.
_SURE_NAME = np.log(5)
_SURE_COAUTHOR = np.log(1)
_SURE_SCORE = 0.999
# In an update, a person that has grown by less than this share is not reconsidered for that.
_GROWTH = 0.1
_SURNAME_ROUNDS = 3


@dataclass(eq=False)
class Resolver:
    """Holds the merges made so far, and adds to them."""

    evidence: Evidence
    constraints: Constraints
    classifier: Classifier
    threshold: float
    workers: Workers
    merges: Links
    near_misses: Links = field(default_factory=Links.of)
    previous: Int32 | None = None  # by mention: its person in the previous result, or -1
    asking: Bool | None = None  # by mention: new, or freed from its person; by default, all
    one_surname: Bool | None = None  # by mention: it need not look for another surname again
    surname_shift: float | None = None  # as `prior_shift` gives it; by default, it is estimated
    # Some merges, the profiles that they make, and their sizes.
    _replayed: tuple[Links, Int32, Int64] | None = None

    def split_names(self) -> None:
        self.link_sure_pairs()
        self.merge(WITHIN_NAMES)

    def join_names(self) -> None:
        self.merge(NEAR_NAMES)
        self.merge(FAR_NAMES)
        self.join_surnames()

    def link_sure_pairs(self) -> None:
        """Match the long lists of each consortium. Then join the mentions of an uncommon name that
        share a rare co-author."""
        given = self.evidence, self.constraints, self.merges, self.asking, self.previous
        self._add([link_lists(*given)])
        profile = self.profiles()
        asking = self._asking(profile)
        name, _ = self.workers.side_by_side(
            lambda: HeldNames(self.evidence, profile, asking).by_name(), lambda: self._seen
        )
        block = np.where(self.evidence.commonness.bearers[name] <= _SURE_NAME, name, np.int32(-1))
        work = (self.evidence, self.constraints, profile)
        parts = self._tasks(block, profile, asking)
        self._add(list(self.workers.here.map(_sure_links, work, parts)))

    def merge(self, number: int) -> None:
        """Make one pass."""
        for _ in self.merge_with(number, _merge_only):
            pass

    def merge_with(
        self, number: int, function: Callable[[Pass, Task], tuple[Links, Links, Result]]
    ) -> Iterator[Result]:
        """Make one pass, with `function` merging each task's blocks; yield what else it gives."""
        caution = _CAUTION if number == WITHIN_NAMES else 0
        parts, prepare = self._plan(number)
        work = Pass(self.classifier, self._log_odds + caution, number, caution)
        results = self.workers.map(function, work, parts, prepare=prepare)
        merges, near_misses = [], [self.near_misses]
        with progress(_DESCRIPTIONS[number], sum(map(len, parts)), "mentions") as bar:
            for part, done in zip(parts, results, strict=True):
                merges.append(done[0])
                near_misses.append(done[1])
                yield done[2]
                bar.update(len(part))
        self.near_misses = Links.concatenate(near_misses)
        self._add(merges)

    def surname_features(self, asking: Bool) -> Iterator[tuple[Proposals, dict[str, Float32]]]:
        """Pairs of persons with different surnames and their features, a task at a time."""
        person = self.profiles()
        proposals = propose(self.evidence, person, asking, self._seen, self.workers)
        given = self.evidence, self.constraints.marks, person, self._size, self._seen, proposals
        pairs = SurnamePairs(*given, asked=int(self._size[asking].sum()), workers=self.workers)
        return self.workers.here.map(SurnamePairs.features, pairs, pairs.parts())

    def join_surnames(self) -> None:
        """Join the persons with different surnames that are each other's best match. Then try
        again for those that have grown, since a person may have had three."""
        if self.asking is not None and self.one_surname is not None:
            self.asking = self.asking & ~self.one_surname
        asking = self._asking(self.profiles())
        for _ in range(_SURNAME_ROUNDS):
            person, (links, odds) = self.profiles(), self._scored_surnames(asking)
            left, right = person[links.left], person[links.right]
            steadied = odds + steadiness(self._previous(person), left, right)
            order = best_first(steadied)
            favourite = favourites(left[order], right[order], len(asking))
            made = order[favourite.all(axis=0) & (steadied[order] >= self._log_odds)]
            missed = order[favourite.any(axis=0) & (odds[order] >= NEAR_MISS)]
            self.near_misses = Links.concatenate([self.near_misses, links.take(missed)])
            if not len(made):
                return
            self._add([links.take(made)])
            asking = occurring(self.profiles()[links.left[made]], len(self._size))

    def _scored_surnames(self, asking: Bool) -> tuple[Links, Float32]:
        """The proposed pairs of persons with different surnames, and their log-odds."""
        classifier, parts = surname_classifier(), [np.zeros(0, np.float32)]
        proposed = []
        for pairs, columns in self.surname_features(asking):
            rows = np.array([columns[name] for name in classifier.features], np.float32).T
            parts.append(classifier.model.log_odds(rows))
            proposed.append(Links.of(pairs.left, pairs.right, Cause.OTHER_SURNAME))
        links, odds = Links.concatenate(proposed), np.concatenate(parts)
        if self.surname_shift is None:
            persons = np.sum(asking & (self._size > 1))
            self.surname_shift = prior_shift(odds, persons * classifier.parameters[TAUGHT_SHARE])
        odds += self.surname_shift
        return Links.of(links.left, links.right, Cause.OTHER_SURNAME, expit(odds)), odds

    def latest_near_misses(self) -> Links:
        """For each two groups that were left apart, the last score that they were given."""
        label, links = self.profiles(), self.near_misses
        a, b = label[links.left], label[links.right]
        last = ranked(pack_unordered(a, b)[::-1])[1]
        return links.take(distinct(len(links) - 1 - last))

    def profiles(self) -> Int32:
        if self._replayed is None or self._replayed[0] is not self.merges:
            profile = labels_of(self.evidence.corpus.mentions, self.merges)
            self._replayed = self.merges, profile, counts_of(profile)
        return self._replayed[1]

    @property
    def _size(self) -> Int64:
        self.profiles()
        assert self._replayed is not None
        return self._replayed[2]

    def _add(self, found: list[Links]) -> None:
        profile, size, links = self.profiles(), self._size, Links.concatenate(found)
        if not len(links):
            return
        self.merges = Links.concatenate([self.merges, links])
        joined = labels_of(len(size), links.through(profile))
        size = np.bincount(joined, size).astype(np.int64)
        self._replayed = self.merges, look_up(joined, profile), size

    @property
    def _log_odds(self) -> float:
        """The threshold, as log-odds."""
        return float(logit(np.clip(self.threshold, 1e-12, 1 - 1e-12)))

    def _previous(self, profile: Int32) -> Int32:
        """By profile: a person that it had in the previous result, or -1."""
        previous = np.full(len(self._size), -1, np.int32)
        if self.previous is not None:
            np.maximum.at(previous, profile, self.previous)
        return previous

    def _asking(self, profile: Int32) -> Bool:
        size = self._size
        if self.asking is None:
            return size > 0
        return counts_of(profile[self.asking], len(size)) > _GROWTH * size

    def _tasks(self, block: Int32, profile: Int32, asking: Bool) -> list[Int32]:
        seen = with_shared_records(self.evidence.corpus, profile, block, self._seen)
        return tasks(block, profile, asking, seen)

    @cached_property
    def _seen(self) -> Bool:
        return thinned(self.evidence, self.constraints.marks, self.merges)

    def _plan(self, number: int) -> tuple[list[Int32], Callable[[Int32], Task]]:
        """Return the mentions of each task of a pass, and a function that makes the task."""
        profile = self.profiles()
        asking = self._asking(profile)
        (block, home), previous = self.workers.side_by_side(
            lambda: self._blocks(number, profile, asking), lambda: self._previous(profile)
        )
        parts = self._tasks(block, profile, asking)
        around = np.concatenate([profile[:0], *parts])
        known = Known.of(self.evidence, profile, self._size, around, self.workers)
        given = (self.evidence, known, self.constraints.marks)

        def prepare(mentions: Int32) -> Task:
            own = profile[mentions]
            blocks = ranked(block[own])[2]
            state = State.of(*given, mentions, own, blocks)
            first = profile[state.leader]
            return Task(state, asking[first], home[first], previous[first])

        return parts, prepare

    def _blocks(self, number: int, profile: Int32, asking: Bool) -> tuple[Int32, Int32]:
        """Each profile's block and home, as `Task` has them."""
        names = HeldNames(self.evidence, profile, asking)
        if number == FAR_NAMES:
            return names.by_far_names(asking, self._seen, self.workers), names.home
        block = names.by_name() if number == WITHIN_NAMES else names.by_initial(asking)
        return block, np.full(len(asking), -1, np.int32)


def _merge_only(work: Pass, task: Task) -> tuple[Links, Links, None]:
    return *merge_blocks(work, task), None


def _sure_links(work: tuple[Evidence, Constraints, Int32], mentions: Int32) -> Links:
    evidence, constraints, profile = work
    name, bearers = evidence.corpus.name, evidence.commonness.bearers
    start, other, _ = evidence.coauthors(mentions)
    other = look_up(name, other)
    rare = bearers[other] <= _SURE_COAUTHOR
    owner = owners(start)[rare]
    key, order = ascending(pack(name[mentions][owner], other[rare]))
    follows = np.flatnonzero(np.diff(key) == 0)
    links = Links.of(owner[order[follows]], owner[order[follows + 1]], Cause.SURE_LINK, _SURE_SCORE)
    rules = Rules.among(evidence.corpus, evidence.related, constraints.marks, mentions)
    local = ranked(profile[mentions])[2]
    return links.take(rules.possible(local, links)).through(mentions)
