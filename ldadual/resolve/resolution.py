"""What the resolve stages take and give: constraints, and mentions grouped by a log of merges."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from functools import cached_property, reduce

import numpy as np
from numpy.typing import ArrayLike

from ldadual.columns.arrays import Bool, Float32, Index, Int32, UInt8, counts_of, look_up
from ldadual.columns.checks import expect, expect_indices
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact
from ldadual.runtime.spill import spilled


class Cause(IntEnum):
    """Why two profiles were merged or kept apart. Files store these numbers."""

    SAME_RECORD = 0
    CORRECTION = 1
    CURATED_ID = 2
    NAME_CONFLICT = 3
    ORCID = 4
    SURE_LINK = 5  # one name, and co-authors that leave no doubt
    SCORE = 6  # the classifier's verdict on two profiles
    CLUSTER = 7  # the paper's Algorithm 1
    MERGE_RATIO = 8  # the paper's Algorithm 2
    DUPLICATE = 9  # one author's mentions on two records of one work
    VENDOR_ID = 10  # an author id of Scopus, Web of Science, OpenAlex or the user's table
    LONG_LIST = 11  # matched between two long lists of authors that are largely the same
    OTHER_SURNAME = 12  # the verdict of the classifier for persons with different surnames


JUDGED = (Cause.SCORE, Cause.OTHER_SURNAME)  # by a classifier of the default method


@dataclass(eq=False)
class Links:
    """Pairs of profiles, in order, each profile named by one of its mentions."""

    left: Int32
    right: Int32
    cause: UInt8
    score: Float32  # the expected share of the pairs across the link that are one person

    @classmethod
    def of(
        cls, left: ArrayLike = (), right: ArrayLike = (), cause: ArrayLike = 0, score: ArrayLike = 1
    ) -> "Links":
        """Links from columns; one `cause` or `score` may stand for all."""
        first = np.asarray(left, np.int32)
        return cls(
            first,
            np.asarray(right, np.int32),
            np.full(len(first), cause, np.uint8),
            np.full(len(first), score, np.float32),
        )

    @classmethod
    def concatenate(cls, parts: Sequence["Links"]) -> "Links":
        parts = [part for part in parts if len(part)] or [cls.of()]
        if len(parts) == 1:
            return parts[0]
        return cls(
            np.concatenate([part.left for part in parts]),
            np.concatenate([part.right for part in parts]),
            np.concatenate([part.cause for part in parts]),
            np.concatenate([part.score for part in parts]),
        )

    def __len__(self) -> int:
        return len(self.left)

    def take(self, rows: Index | Bool) -> "Links":
        if rows.dtype == bool and rows.all():
            return self
        return Links(self.left[rows], self.right[rows], self.cause[rows], self.score[rows])

    def caused_by(self, *causes: Cause) -> Bool:
        return np.asarray(reduce(np.logical_or, (self.cause == cause.value for cause in causes)))

    def through(self, mention: Index) -> "Links":
        """The same links, with each end `m` replaced by `mention[m]`."""
        left, right = (
            look_up(mention, end).astype("i4", copy=False) for end in (self.left, self.right)
        )
        return Links(left, right, self.cause, self.score)

    def check(self, mentions: int, what: str) -> None:
        expect_indices(self.left, len(self), mentions, what)
        expect_indices(self.right, len(self), mentions, what)
        expect_indices(self.cause, len(self), len(Cause), what)
        expect(len(self.score) == len(self) and np.all((self.score >= 0) & (self.score <= 1)), what)


FIRST_CORRECTION_SCOPE = 2  # of `Marks`; curated ids have scope 0, and ORCIDs scope 1


def _no_indices() -> Int32:
    return np.zeros(0, np.int32)


@dataclass(eq=False)
class Marks:
    """Mentions that carry different values in one scope are different persons.

    Curated ids share a scope, and so do ORCIDs; each `different` correction has its own.
    """

    mention: Int32 = field(default_factory=_no_indices)
    scope: Int32 = field(default_factory=_no_indices)
    value: Int32 = field(default_factory=_no_indices)


@dataclass(eq=False)
class Constraints:
    """What corrections and known ids settle, already ranked and free of contradictions.

    Mentions that `links` join are never on one record and never differ in a scope of `marks`.
    Their names may conflict: a correction or a curated id outranks that.
    """

    links: Links = field(default_factory=Links.of)
    marks: Marks = field(default_factory=Marks)
    # Copied into the result's parameters: `known_ids` lists the kinds of id that bound anything,
    # and `corrections` is a hash of the rows applied.
    parameters: dict[str, object] = field(default_factory=dict)


@dataclass(kw_only=True, eq=False)
class Resolution(Artifact):
    """Every mention in one group, and the reasons."""

    label: Int32  # by mention; groups are numbered in order of their first mention
    confidence: Float32  # by mention: the expected share of its group that truly belongs with it
    merges: Links  # in the order made; each joins two groups, so replaying them gives `label`
    near_misses: Links  # groups that were compared and left apart, with their best score

    @property
    def groups(self) -> int:
        return int(self.label.max(initial=-1)) + 1

    def require_corpus(self, corpus: Corpus) -> None:
        """Refuse any corpus but the one that this was made from."""
        self.require_made_from(corpus)
        if len(self.label) != corpus.mentions:
            raise UserError(f"damaged {self.KIND} file (bad number of mentions); make it again")

    def check(self) -> None:
        mentions = len(self.label)
        expect_indices(self.label, mentions, mentions, "labels")
        expect(len(self.confidence) == mentions, "confidence")
        expect(np.all((self.confidence >= 0) & (self.confidence <= 1)), "confidence")
        expect(counts_of(self.label).all(), "labels")
        self.merges.check(mentions, "merges")
        self.near_misses.check(mentions, "near misses")


class Profiles(Resolution):
    """Each name split into profiles. One spans names only where a constraint says so."""

    KIND = "profiles"


EDITS = "edits"  # the parameter that says what rows have done that no resolver hears of


@dataclass(eq=False)
class Unedited:
    """What the resolver made of the mentions, before `move` and `merge` rows rearranged them."""

    label: Int32  # by mention: the resolver's group
    group: Int32  # by person: the group that it is built on, or -1
    touched: Bool  # by group: its links were replaced, and these are the resolver's
    merges: Links
    near_misses: Links


@dataclass(kw_only=True, eq=False)
class Persons(Resolution):
    """Profiles joined into persons. Its log starts with the profiles' own merges."""

    KIND = "persons"
    FORMAT = 2  # format 1 was never edited, so it loads as it is

    unedited: Unedited | None = None

    def as_resolved(self) -> "Persons":
        """The persons as the resolver made them, though with the edited ones' confidence."""
        if not (before := self.unedited):
            return self

        def restored(links: Links, replaced: Links) -> Links:
            touched = before.touched[before.label[links.left]]
            touched |= before.touched[before.label[links.right]]
            return Links.concatenate([links.take(~touched), replaced])

        return Persons(
            parameters={key: value for key, value in self.parameters.items() if key != EDITS},
            inputs=self.inputs,
            label=before.label,
            confidence=self.confidence,
            merges=restored(self.merges, before.merges),
            near_misses=restored(self.near_misses, before.near_misses),
        )

    def check(self) -> None:
        super().check()
        if before := self.unedited:
            mentions, groups = len(self.label), len(before.touched)
            expect_indices(before.label, mentions, groups, "unedited labels")
            expect(np.bincount(before.label, minlength=groups).all(), "unedited labels")
            expect_indices(before.group, self.groups, groups, "unedited labels", lowest=-1)
            before.merges.check(mentions, "unedited merges")
            before.near_misses.check(mentions, "unedited near misses")


@dataclass(eq=False)
class Earlier:
    """The previous result, seen from the present corpus."""

    persons: Persons
    mention: Int32  # by present mention: the same mention in the previous corpus, or -1
    changed: Bool  # by present mention: its record is new or differs
    # This many mentions have come back, and are added at the end of the persons' `label`.
    returned: int = 0

    @cached_property
    def person(self) -> Int32:
        """By present mention: its earlier person, or -1."""
        return spilled(look_up(self.persons.label, self.mention))
