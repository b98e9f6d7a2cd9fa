"""The last pass: joining the parts of a person who publishes under two surnames.

Their names may conflict, so the usual classifier, which has only met related names, cannot judge
them. A second one does, which was taught with persons whose names were rewritten.
"""

from bisect import bisect
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.special import expit

from ldadual.columns.arrays import (
    Bool,
    Float32,
    Index,
    Int32,
    Int64,
    chunks,
    counts_of,
    distinct,
    gather,
    group_by,
    look_up,
    owners,
)
from ldadual.evidence import careers
from ldadual.evidence.kinds import KINDS
from ldadual.evidence.tables import Evidence
from ldadual.kernels import joining
from ldadual.names.parsing import Name
from ldadual.names.shared_words import Fit
from ldadual.resolve.profiles.batch import Known
from ldadual.resolve.profiles.blocking import TASK_MENTIONS
from ldadual.resolve.profiles.features import LIKENESS, MONOTONE, Comparison
from ldadual.resolve.profiles.state import State
from ldadual.resolve.profiles.surname_pairs import Proposals
from ldadual.resolve.resolution import Marks
from ldadual.resolve.rules import Doubt
from ldadual.runtime.workers import Workers

# The classifier's parameter that says how common two surnames were in its training: the pairs of
# one person, for each person with several mentions.
TAUGHT_SHARE = "taught_share"
# The result's parameter that holds the `prior_shift` of its corpus.
SURNAME_SHIFT = "surname_shift"

# The sides of the pairs that are judged may hold, in all, this share of the mentions `asked`, or
# this many. In a large corpus, nearly all merges are among the best few proposals.
_BUDGET_SHARE, _LEAST_BUDGET = 0.2, 100_000
# `prior_shift` tries this many shifts for each unit of log-odds. Such a coarse estimate seldom
# changes when a few records are added.
_STEPS = 5

_OF_NAMES = (
    *(f"surnames_{part}" for part in Fit._fields),
    "surnames_word_anywhere",
    "surnames_word_here",
    "surnames_by_chance",
    "surnames_relation",
    "surnames_rivals",
)
SURNAME_FEATURES = (
    *(name for kind in KINDS for name in kind.features if kind.NAME != "spelling"),
    *LIKENESS,
    *careers.FEATURES,
    *(f"{name}_{side}" for name in ("size", "coauthors_a_record") for side in ("left", "right")),
    *_OF_NAMES,
)
SURNAME_MONOTONE = MONOTONE | {
    **dict.fromkeys(("surnames_shared_words", "surnames_shared_initials"), 1),
    **dict.fromkeys(("surnames_word_anywhere", "surnames_word_here", "surnames_by_chance"), -1),
    **{f"surnames_{part}": -1 for part in (*Fit._fields[4:8], "relation", "rivals")},
    "year_gap": 0,
}


def prior_shift(odds: Float32, expected: float) -> float:
    """What to add to the classifier's log-odds, given how common two surnames are in this corpus.

    `odds` are those of all its proposals, and `expected` is how many of them would be one person if
    that were as common here as in training. Expectation-maximisation gives the shift at which the
    scores add up to as many as the shift itself implies. That is too low, since real changes of
    name are less clear than the invented ones of training, while no shift at all is too high for
    most corpora. So half of it is taken.
    """

    def is_too_high(shift: float) -> bool:
        found = expit(odds.astype(np.float64) + shift).sum()
        return bool(np.log((found + 1) / (expected + 1)) < shift)

    lowest, highest = -int(_STEPS * np.log(expected + 2)), int(_STEPS * np.log(len(odds) + 2))
    steps = range(lowest, highest + 1)
    step = lowest + bisect(steps, False, key=lambda step: is_too_high((step + 0.5) / _STEPS))
    return step / (2 * _STEPS)


@dataclass(eq=False)
class SurnamePairs:
    """Proposed pairs of persons, with what is needed to work out their features."""

    evidence: Evidence
    marks: Marks
    person: Int32  # by mention
    size: Int64  # by person
    seen: Bool  # by mention: it takes part in comparisons
    proposals: Proposals
    asked: int = 0  # the number of mentions of the persons that they were sought for
    workers: Workers | None = None

    @cached_property
    def _known(self) -> Known:
        return Known.of(self.evidence, self.person, self.size, self._members[1], self.workers)

    @cached_property
    def _members(self) -> tuple[Int64, Int32]:
        """Offsets by person, and the seen mentions of the persons that are judged."""
        ends = np.append(self._judged.left, self._judged.right)
        judged = counts_of(self.person[ends], len(self._rivals)) > 0
        mentions = np.flatnonzero(look_up(judged, self.person) & self.seen).astype(np.int32)
        start, order = group_by(self.person[mentions], len(self._rivals))
        return start, mentions[order]

    @cached_property
    def _rivals(self) -> Index:
        """By person: the number of proposals that it is in."""
        ends = np.append(self.proposals.left, self.proposals.right)
        return counts_of(self.person[ends], len(self.size))

    @cached_property
    def _seen_size(self) -> Index:
        """By person: the number of its seen mentions."""
        return self.size - counts_of(self.person[~self.seen], len(self.size))

    def _cost(self, pairs: Proposals) -> Index:
        return self._seen_size[self.person[pairs.left]] + self._seen_size[self.person[pairs.right]]

    @cached_property
    def _judged(self) -> Proposals:
        """The proposals within the budget: those by e-mail, then the least likely by chance."""
        pairs = self.proposals
        order = np.argsort(np.where(pairs.word < 0, 0, pairs.by_chance), kind="stable")
        budget = max(_LEAST_BUDGET, _BUDGET_SHARE * self.asked)
        return pairs.take(np.sort(order[np.cumsum(self._cost(pairs)[order]) <= budget]))

    def parts(self) -> list[Proposals]:
        """The proposals that are judged, cut into tasks."""
        if not len(self._judged.left):
            return []
        _ = self._known  # worked out once, before threads share it
        return [self._judged.take(rows) for rows in chunks(self._cost(self._judged), TASK_MENTIONS)]

    def features(self, part: Proposals) -> tuple[Proposals, dict[str, Float32]]:
        """Those of the pairs that no hard rule forbids, and their features."""
        person = self.person
        fits = _fits(self.evidence, part)
        start, members = self._members
        persons = distinct(person[np.append(part.left, part.right)])
        mentions = np.sort(gather(members, start, persons)[0])
        block = np.zeros(len(mentions), np.int32)
        state = State.of(self.evidence, self._known, self.marks, mentions, person[mentions], block)
        profile = np.empty(len(persons), np.int32)
        profile[np.searchsorted(persons, person[state.leader])] = np.arange(len(state))
        sides = (profile[np.searchsorted(persons, person[side])] for side in part[:2])
        left, right = np.sort(list(sides), axis=0)

        kept = np.flatnonzero(_allowed(self.evidence, state, left, right) & (fits[0] + fits[1] > 0))
        kept = kept[np.argsort(left[kept], kind="stable")]
        part, left, right = part.take(kept), left[kept], right[kept]
        words = self.evidence.shared_words
        of_names = (
            *fits[:, kept],
            np.where(part.word >= 0, words.share_anywhere.take(part.word, mode="clip"), 1),
            np.where(part.word >= 0, words.share_here.take(part.word, mode="clip"), 1),
            part.by_chance,
            joining.nearest_relation(state.batch.rules.related, *state.names, left, right),
            np.maximum(self._rivals[person[part.left]], self._rivals[person[part.right]]),
        )
        columns = Comparison(state).between(left, right)
        return part, columns | dict(zip(_OF_NAMES, np.array(of_names, np.float32), strict=True))


def _fits(evidence: Evidence, pairs: Proposals) -> Float32:
    """The parts of `Fit`, by pair."""
    corpus = evidence.corpus
    one, other = (corpus.forms.take(corpus.spelling[side]) for side in pairs[:2])
    fits = [
        Fit.of(Name.from_form(a).words, Name.from_form(b).words)
        for a, b in zip(one, other, strict=True)
    ]
    return np.array(fits, np.float32).reshape(-1, len(Fit._fields)).T


def _allowed(evidence: Evidence, state: State, left: Int32, right: Int32) -> Bool:
    """No marks differ, and the sides have no initial and surname in common. If they had, their
    names would be in plain conflict, or an earlier pass would have judged them."""
    rules, (start, name) = state.batch.rules, state.names
    none = np.zeros_like(start), name[:0]
    allowed = rules.joiner(state.profile, *none).doubts(left, right) != Doubt.FORBIDDEN
    short = evidence.commonness.short[state.batch.names.number]
    ours, own_start = gather(name, start, left)
    theirs, their_start = gather(name, start, right[owners(own_start)])
    row = owners(their_start)
    alike = np.flatnonzero(short[ours[row]] == short[theirs])
    allowed[owners(own_start)[row[alike]]] = False
    return allowed
