"""The evidence for and against two sets of mentions being one person, in a curator's terms."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from ldadual.classifier.classifier import Classifier, surname_classifier
from ldadual.columns.arrays import (
    Float32,
    Index,
    Int32,
    counts_of,
    distinct,
    group_by,
    look_up,
    take_rows,
)
from ldadual.evidence.affiliations import AffiliatedYear
from ldadual.evidence.kind import Mentions
from ldadual.evidence.tables import Evidence
from ldadual.resolve.method import Weighing
from ldadual.resolve.profiles.batch import Known
from ldadual.resolve.profiles.features import RIVALRY, Comparison
from ldadual.resolve.profiles.merging import adjusted
from ldadual.resolve.profiles.passes import FAR_NAMES, NEAR_NAMES
from ldadual.resolve.profiles.state import State
from ldadual.resolve.profiles.surname_pairs import propose
from ldadual.resolve.profiles.surnames import SurnamePairs
from ldadual.resolve.resolution import Marks

# What a curator is told that a feature is about, if it belongs to no kind of token: the first
# prefix that its name has decides.
_SUBJECTS = {
    "coauthor_bridge": "co-authors who write together",
    "coauthors_a_record": "size of the profiles",
    "topic": "topics",
    "year": "years",
    "byline": "places on the lists of authors",
    "surnames_word": "how common the name is",
    "surnames_by_chance": "how common the name is",
    "surnames_rivals": "other profiles of the name",
    "surnames": "how the names differ",
    "peers": "how common the name is",
    "name_doubt": "how the names differ",
    "local": "overall likeness, against rivals",
    "rare": "how common the name is",
    "rival": "other profiles of the name",
    "size": "size of the profiles",
    "name_relation": "how the names differ",
    "pass": "how the names differ",
    "name": "how common the name is",
}
_SHOWN = 12


class Compared(NamedTuple):
    features: Float32  # one row
    comparison: Comparison
    sides: Int32


def weigh(
    evidence: Evidence,
    classifier: Classifier,
    label: Int32,
    pairs: Sequence[tuple[Index, Index]],
    surname_shift: float = 0,
) -> list[Weighing]:
    """Score each two disjoint sets of mentions on evidence alone, among the groups of `label`."""
    weighings = []
    compared = compare_sets(evidence, classifier.features, label, pairs)
    for pair, found in zip(pairs, compared, strict=True):
        judged = classifier.model.log_odds(found.features)
        lowered, shift, _ = adjusted(judged, classifier, found.features)
        usual = judged + shift
        verdicts = [(lowered[0], classifier, found.features)]
        if (rows := _surname_features(evidence, label, *pair)) is not None:
            # The usual classifier has never met names that are not related.
            verdicts = verdicts if _related(evidence, *pair) else []
            judge = surname_classifier()
            verdicts.append((judge.model.log_odds(rows)[0] + surname_shift, judge, rows))
        odds, judge, rows = max(verdicts, key=lambda verdict: verdict[0])
        shared = _shared(evidence, found, Mentions(evidence, np.concatenate(pair), label))
        weights = _by_subject(evidence, judge, rows[0])
        if judge is classifier:
            weights[_SUBJECTS["name"]] += float(shift[0])
        if judge is classifier and lowered[0] < usual[0]:
            weights[AffiliatedYear.SUBJECT] += float(lowered[0] - usual[0])
        weighings.append(Weighing(float(expit(odds)), weights, shared))
    return weighings


def _by_subject(evidence: Evidence, classifier: Classifier, row: Float32) -> dict[str, float]:
    """What the features on each subject add to the log-odds of one row."""
    subjects = {
        name: kind.SUBJECT
        for kind in evidence.kinds
        for name in (*kind.features, f"{kind.NAME}_variety")
    } | _SUBJECTS
    weights: defaultdict[str, float] = defaultdict(float)
    for name, weight in zip(classifier.features, classifier.contributions(row), strict=True):
        subject = next(text for prefix, text in subjects.items() if name.startswith(prefix))
        weights[subject] += float(weight)
    return dict(weights)


def _related(evidence: Evidence, first: Index, second: Index) -> bool:
    """Whether some name of the first mentions equals or is related to one of the second."""
    related, name = evidence.related, evidence.corpus.name
    names = distinct(name[first])
    near = np.append(names, related.name[take_rows(related.start, names)[1]])
    return bool(np.isin(name[second], near).any())


def _surname_features(
    evidence: Evidence, label: Int32, first: Index, second: Index
) -> Float32 | None:
    """The row for the classifier of surnames, if the last pass would propose these two sets."""
    short, name = evidence.commonness.short, evidence.corpus.name
    if np.isin(short[name[first]], short[name[second]]).any():
        return None
    person, seen = label.copy(), np.zeros(len(label), bool)
    person[first], person[second] = label.max() + 1, label.max() + 2
    seen[first] = seen[second] = True
    size = counts_of(person)
    proposals = propose(evidence, person, np.arange(len(size)) > label.max(), seen)
    pairs = SurnamePairs(evidence, Marks(), person, size, seen, proposals)
    for part in pairs.parts():
        kept, columns = pairs.features(part)
        if len(kept.left):
            return np.array([columns[name] for name in surname_classifier().features], np.float32).T
    return None


def compare_sets(
    evidence: Evidence, features: Sequence[str], label: Int32, pairs: Sequence[Sequence[Index]]
) -> Iterator[Compared]:
    """The features of each two sets, with the groups of `label` under related names as rivals."""
    corpus, related = evidence.corpus, evidence.related
    compared = np.concatenate([side for pair in pairs for side in pair])
    known, wanted = (
        Known.of(evidence, label, counts_of(label), compared),
        np.zeros(len(corpus.names), bool),
    )
    names = distinct(corpus.name[compared])
    wanted[names] = wanted[related.name[take_rows(related.start, names)[1]]] = True
    around = np.flatnonzero(look_up(wanted, corpus.name)).astype(np.int32)
    name_start, by_name = group_by(corpus.name[around], len(corpus.names))
    for first, second in pairs:
        names = distinct(corpus.name[np.append(first, second)])
        near = related.name[take_rows(related.start, names)[1]]
        short = evidence.commonness.short
        names = np.union1d(names, near[np.isin(short[near], short[names])])
        mentions = around[np.sort(by_name[take_rows(name_start, names)[1]])]
        profile = label[mentions]
        profile[np.searchsorted(mentions, first)] = -1
        profile[np.searchsorted(mentions, second)] = -2
        state = State.of(evidence, known, Marks(), mentions, profile, np.zeros_like(profile))
        sides = np.sort(state.profile[np.searchsorted(mentions, [first[0], second[0]])])
        comparison, rivalry = Comparison(state), np.zeros((len(state), len(RIVALRY)), np.float32)
        rivalry[sides] = comparison.nearest(sides)[1]
        number = (
            NEAR_NAMES
            if len(set(short[state.batch.names.number[state.name[sides]]])) == 1
            else FAR_NAMES
        )
        yield Compared(
            comparison.features(features, sides[:1], sides[1:], rivalry, number), comparison, sides
        )


def _shared(
    evidence: Evidence, found: Compared, mentions: Mentions
) -> dict[str, list[tuple[str, float]]]:
    """Each token's weight is its part of the cosine of its kind."""
    batch = found.comparison.state.batch
    start, token, value = found.comparison.rows
    a, b = (slice(start[side], start[side + 1]) for side in found.sides)
    common, in_a, in_b = np.intersect1d(token[a], token[b], return_indices=True)
    weight = value[a][in_a] * value[b][in_b]

    # Several kinds may have one subject, and several tokens one text.
    totals: defaultdict[str, defaultdict[str, float]] = defaultdict(lambda: defaultdict(float))
    for number, (kind, table) in enumerate(zip(evidence.kinds, evidence.tables, strict=True)):
        if kind.LISTED and len(table.weight):
            total, rows = totals[kind.SUBJECT], np.flatnonzero(batch.kind[common] == number)
            rows = rows[np.argsort(-weight[rows], kind="stable")[:_SHOWN]]
            items = batch.origin[common[rows]] - evidence.first_token[number]
            for item, part in zip(items.tolist(), weight[rows].tolist(), strict=True):
                total[kind.text(table, mentions, item)] += part
    return {
        subject: sorted(total.items(), key=lambda item: -item[1])
        for subject, total in totals.items()
    }
