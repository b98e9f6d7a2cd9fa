"""Training rows: the pairs that merging really meets, with the labels' answer to each.

Labels decide nothing while merging, so no label reaches a feature.
"""

from dataclasses import dataclass
from functools import partial

import numpy as np
from scipy import sparse
from scipy.special import expit

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs, surname_hashes
from ldadual.columns.arrays import Bool, Float32, Float64, Index, Int32, ranked
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.evidence.tables import Evidence
from ldadual.files.artifacts import digests
from ldadual.resolve.method import Answers, Problem
from ldadual.resolve.profiles.costs import FITTED
from ldadual.resolve.profiles.features import FEATURES, MONOTONE
from ldadual.resolve.profiles.merging import Pass, Round, Task, rounds
from ldadual.resolve.profiles.passes import FAR_NAMES, NEAR_NAMES, WITHIN_NAMES, Resolver
from ldadual.resolve.profiles.weights import compare_sets
from ldadual.resolve.resolution import Cause, Constraints, Links
from ldadual.resolve.rules import join

# Lower than for resolving, so that the rows cover the states that any threshold reaches.
_THRESHOLD = 0.35
# A corpus gives this many rows, and this much weight, times the square root of the number of its
# labelled mentions.
_ROWS = 100
_LOOKS_LIKE_ONE = 0.5  # two profiles with a higher score than this look like one person


@dataclass
class _Rows:
    features: Float32
    target: Float32
    weight: Float64
    appeal: Float64  # how much the row is worth keeping: its weight, and how wrong its score is
    priority: Float64  # appeal over a uniform draw; the highest form a priority sample
    mentions: Int32  # one of each side

    @classmethod
    def all_alike(cls, features: Float32, target: Float32, mentions: Int32) -> "_Rows":
        ones = np.ones(len(target))
        return cls(features, target, ones, ones, ones, mentions)

    @classmethod
    def best(cls, parts: list["_Rows"], count: int) -> "_Rows":
        columns = [np.concatenate(c) for c in zip(*(vars(p).values() for p in parts), strict=True)]
        kept = np.argsort(-cls(*columns).priority, kind="stable")[:count]
        return cls(*(column[kept] for column in columns))


def labelled_pairs(problem: Problem, evidence: Evidence, answers: Answers, seed: int) -> Pairs:
    """Resolve the corpus, and sample the pairs that the classifier scores."""
    corpus, classifier, judged = problem.corpus, problem.classifier, answers.judged
    person = np.full(corpus.mentions, -1, np.int32) if answers.person is None else answers.person
    copies = np.flatnonzero(corpus.counterpart != np.arange(corpus.mentions))
    aligned = Links.of(corpus.counterpart[copies], copies, Cause.DUPLICATE)
    aligned = join(corpus, Constraints(), Links.of(), aligned, evidence.related)
    resolver = Resolver(evidence, Constraints(), classifier, _THRESHOLD, problem.workers, aligned)
    label = partial(_merge_and_label, person, answers.split)
    resolver.link_sure_pairs()
    count = int(_ROWS * np.sqrt(np.sum(person >= 0)))
    parts = [_no_rows(classifier)]
    for number in (WITHIN_NAMES, NEAR_NAMES, FAR_NAMES):
        for rows in resolver.merge_with(number, partial(label, count + 1, seed)):
            parts.append(rows)
            if sum(len(part.target) for part in parts) > 3 * count:
                parts = [_Rows.best(parts, count + 1)]
    rows = _Rows.best(parts, count + 1)
    # A row that was unlikely to be kept gets more weight, to stand for the like rows that were not.
    if len(rows.target) > count:
        rows.weight *= np.maximum(1, rows.priority[-1] / rows.appeal)
        rows = _Rows.best([rows], count)
    rows.weight *= len(rows.weight) / max(rows.weight.sum(), 1e-9)
    if judged is not None and len(judged[0]):
        rows = _Rows.best([rows, _judged_rows(resolver, *judged)], count + len(judged[0]))
    return Pairs(
        parameters={
            "method": "profiles",
            "monotone": MONOTONE,
            "seed": seed,
            "costs": FITTED if set(FEATURES) <= set(classifier.features) else None,
        },
        inputs=digests(corpus, problem.topics, classifier),
        features=rows.features,
        feature_names=Strings.of(classifier.features),
        target=rows.target,
        weight=rows.weight.astype(np.float32),
        surname=surname_hashes(corpus, rows.mentions),
    )


def _no_rows(classifier: Classifier) -> _Rows:
    features, mentions = (
        np.zeros((0, len(classifier.features)), np.float32),
        np.zeros((0, 2), np.int32),
    )
    return _Rows.all_alike(features, np.zeros(0, np.float32), mentions)


def _merge_and_label(
    person: Int32, split: bool, count: int, seed: int, work: Pass, task: Task
) -> tuple[Links, Links, _Rows]:
    mentions = task.state.batch.mentions
    generator = np.random.default_rng([seed, work.number, mentions[0]])
    merges, parts = [], [_no_rows(work.classifier)]
    for done in rounds(work, task):
        merges.append(done.merges)
        parts.append(_label(done, person[mentions], split, generator))
    return Links.concatenate(merges), Links.of(), _Rows.best(parts, count)


def _label(done: Round, person: Int32, split: bool, generator: np.random.Generator) -> _Rows:
    """Make the rows of one round."""
    state = done.state
    held = (state.profile >= 0) & (person >= 0)
    cells = (
        np.ones(held.sum()),
        (state.profile[held], np.unique(person[held], return_inverse=True)[1]),
    )
    persons = sparse.csr_array(cells, (len(state), max(held.sum(), 1)))
    labelled = persons.sum(axis=1)
    pairs = np.flatnonzero(labelled[done.left] * labelled[done.right])
    # The pairs get their random numbers in an order that does not depend on the layout of the
    # state.
    rank = ranked(pack(state.size.max() - state.size, state.leader))[2]
    pairs = pairs[np.argsort(pack(rank[done.left[pairs]], rank[done.right[pairs]]))]
    left, right = done.left[pairs], done.right[pairs]
    together = persons[left].multiply(persons[right]).sum(axis=1)
    target = (together / labelled[left] / labelled[right]).clip(0, 1)
    # A larger profile has more at stake, and no single block may outweigh the rest.
    crowd = np.bincount(state.block[left])[state.block[left]]
    weight = np.sqrt(labelled[right] / crowd) * np.log2(1 + labelled[left])
    score = expit(done.odds[pairs])
    if split:
        # Two labels on profiles that look like one person say nothing, so the score stands in.
        target = np.where(score > _LOOKS_LIKE_ONE, np.maximum(target, score), target)
    appeal = weight * (0.05 + np.sqrt(np.abs(target - score)))
    return _Rows(
        done.features[pairs],
        target.astype(np.float32),
        weight,
        appeal,
        appeal / (1 - generator.random(len(pairs))),
        np.column_stack([state.leader[left], state.leader[right]]),
    )


def _judged_rows(resolver: Resolver, left: Index, right: Index, same: Bool) -> _Rows:
    """Make a row for each answer, from the two profiles or, if that is one, the two mentions."""
    label = resolver.profiles()
    sets = [
        tuple(
            np.flatnonzero(label == label[m]) if label[a] != label[b] else np.array([m])
            for m in (a, b)
        )
        for a, b in zip(left, right, strict=True)
    ]
    compared = compare_sets(resolver.evidence, resolver.classifier.features, label, sets)
    features = np.vstack([found.features for found in compared])
    mentions = np.column_stack([left, right]).astype(np.int32)
    return _Rows.all_alike(features, same.astype(np.float32), mentions)
