"""The pairs of a roster's entry and a person who may be it, and the features of each pair.

A pair is described twice: by itself, and then in the light of the first scores of all pairs. An
entry's *anchor* is its person with the best first score. A person's *rival* is the entry's best
other person, who may also be another part of the same human.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit

from ldadual.columns.arrays import Bool, Float32, Float64, Index, offsets, owners
from ldadual.match import namesakes, ties, workplaces
from ldadual.match.alignment import Words, align
from ldadual.match.namesakes import Namesakes
from ldadual.match.roster import RosterEntry
from ldadual.match.ties import Ties
from ldadual.store.result import StoredResult

OWN_FEATURES = (
    *namesakes.FEATURES,
    *(f"{text}_{name}" for text in ("affiliation", "department") for name in workplaces.FEATURES),
    *("chance_there", "world_chance_there"),  # of namesakes whose addresses fit as well
    *("works", "share_of_works", "years_idle", "years_before_start", "years_after_end"),
)
CONTEXT_FEATURES = (
    *("first_score", "rival_score", "lead", "rivals", "share_of_odds", "other_entry_score"),
    *("colleagues_there", "colleagues_together", "colleagues_lift", "colleagues_as_coauthors"),
    *(f"rival_{name}" for name in ties.FEATURES),
)

SURE = 9.0  # log-odds; scores are cut off here
_FAINT = -2.0  # a rival that scores less than this is not compared with the person
_FEWEST_COLLEAGUES = 8  # with fewer anchors, a roster does not show where its people work


@dataclass(eq=False)
class Candidates:
    ties: Ties
    names: list[Words]  # by entry: its present name
    # By pair, in the order of the entries.
    entry: Index
    person: Index
    features: Float32  # the `OWN_FEATURES`; those of the name are NaN where it does not fit

    @classmethod
    def of(
        cls,
        result: StoredResult,
        ties: Ties,
        entries: Sequence[RosterEntry],
        known: Sequence[Collection[int]],
        rejected: Sequence[Collection[int]],
    ) -> Self:
        """Pair each entry with the persons whose name fits or who are `known`, less `rejected`."""
        spellings = [name for entry in entries for name in entry.names] or ["?"]
        index = Namesakes(result.corpus, result.persons.label, spellings)
        persons, by_name = [], []
        for each, own, others in zip(entries, known, rejected, strict=True):
            named, features = index.of(each.names)
            persons.append(np.setdiff1d([*named, *own], list(others)).astype(np.int32))
            by_name.append(np.full((len(persons[-1]), features.shape[1]), np.nan, np.float32))
            by_name[-1][np.isin(persons[-1], named)] = features[np.isin(named, persons[-1])]
        entry = owners(offsets(np.array([len(own) for own in persons])))
        person, places = np.concatenate(persons), ties.workplaces
        start, end = np.array([(e.start or np.nan, e.end or np.nan) for e in entries])[entry].T
        works, last_year = ties.works[person], ties.last_year[person]
        of_name = np.concatenate(by_name)
        at_institution = places.features([each.affiliation for each in entries], entry, person)
        in_department = places.features([each.department for each in entries], entry, person)
        as_good = workplaces.FEATURES.index("as_good")
        there = np.nansum([at_institution[:, as_good], in_department[:, as_good]], axis=0)
        columns = (
            of_name,
            at_institution,
            in_department,
            of_name[:, :2] + there[:, None],
            works,
            works / np.bincount(entry, works, len(entries))[entry],
            np.fmax.reduce(ties.last_year, initial=np.nan) - last_year,
            (start - last_year).clip(0),
            (ties.first_year[person] - end).clip(0),
        )
        names = [index.words(each.names[0]) if each.names else () for each in entries]
        return cls(ties, names, entry, person, np.column_stack(columns).astype(np.float32))

    @property
    def is_named(self) -> Bool:
        """For each pair, whether one of the person's names fits the entry's."""
        return ~np.isnan(self.features[:, 0])

    def compete(self, one: int, other: int) -> bool:
        """Tell whether two entries are surely two people. One may be listed in two departments."""
        return one != other and not align(self.names[one], self.names[other]).fits

    def in_context(self, score: Float32, pairs: Index) -> Float32:
        """Compute all the features of some `pairs`, given the first `score` of every pair."""
        score = score.clip(-SURE, SURE)
        anchor, runner_up = _best_two(self.entry, score, len(self.names))
        entry, person = self.entry[pairs], self.person[pairs]
        is_anchor = anchor[entry] == pairs
        padded = np.append(score.astype(np.float64), -SURE)  # for the pair -1
        rival = np.where(is_anchor, runner_up[entry], anchor[entry])
        rivals = np.bincount(self.entry, expit(score), len(self.names))[entry] - expit(score[pairs])
        odds = np.log1p(np.bincount(self.entry, np.exp(score), len(self.names)))[entry]
        to_rival = np.full((len(pairs), len(ties.FEATURES)), np.nan)
        matters = padded[rival] > _FAINT
        to_rival[matters] = self.ties.features(person[matters], self.person[rival[matters]])
        columns = (
            self.features[pairs],
            score[pairs],
            padded[rival],
            score[pairs] - padded[rival],
            rivals,
            score[pairs] - odds,
            self._other_claims(score, entry, person),
            self._among_colleagues(np.where(padded[anchor] > 1, anchor, -1), entry, person),
            to_rival,
        )
        return np.column_stack(columns).astype(np.float32)

    def _other_claims(self, score: Float32, entry: Index, person: Index) -> Float64:
        """Find the best score that each person has for an entry that competes with this one."""
        score, found = np.where(self.is_named, score, -SURE), np.full(len(entry), -SURE)
        for claims in _best_two(self.person, score, len(self.ties.works)):
            claim = claims[person]
            for place in np.flatnonzero((claim >= 0) & (score[claim] > found)).tolist():
                if self.compete(entry[place], self.entry[claim[place]]):
                    found[place] = score[claim[place]]
        return found

    def _among_colleagues(self, anchor: Index, entry: Index, person: Index) -> Float64:
        """Describe how well each person fits among the clear matches of the other entries.

        An office's list seldom names its own institution, but those matches show it. The four
        columns are: the share of them who have one of the person's institutions; that share for
        their commonest institution; the logarithm of the first share over the same among all
        persons; and the share of the person's co-authors who are among them.
        """
        features = np.full((len(entry), 4), np.nan)
        colleagues = np.unique(self.person[anchor[anchor >= 0]])
        if len(colleagues) < _FEWEST_COLLEAGUES:
            return features
        own = np.append(self.person.astype(np.int64), -1)[anchor[entry]]
        institutions = self.ties.workplaces.institutions
        if institutions[colleagues].nnz:
            there = institutions[colleagues].sign().sum(axis=0)
            held = institutions[person].sign()
            others = held * there - held * institutions[own.clip(0)].sign() * (own >= 0)[:, None]
            share = others.max(axis=1).toarray().ravel() / len(colleagues)
            features[:, 0] = np.where(np.diff(held.indptr) > 0, share, np.nan)
            features[:, 1] = there.max() / len(colleagues)
            usual = (held * institutions.sign().mean(axis=0)).max(axis=1).toarray().ravel()
            features[:, 2] = np.log((features[:, 0] + 0.01) / (usual + 0.01))
        coauthors = sparse.coo_array(self.ties.coauthors(person))
        row, coauthor = coauthors.row, coauthors.col
        counted = (coauthor != person[row]) & (coauthor != own[row])
        among = np.bincount(row, counted & np.isin(coauthor, colleagues), len(person))
        features[:, 3] = among / np.bincount(row, counted, len(person)).clip(1)
        return features


def _best_two(group: Index, score: Float32, groups: int) -> tuple[Index, Index]:
    """Find each group's pairs with the best and the second best score, or -1."""
    order = np.append(np.lexsort((-score, group)), [-1, -1])
    start = offsets(np.bincount(group, minlength=groups))
    best, second = (np.where(np.diff(start) > n, order[start[:-1] + n], -1) for n in (0, 1))
    return best, second
