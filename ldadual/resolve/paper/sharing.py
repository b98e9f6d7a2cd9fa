"""The name sharing problem: each name's mentions, compared in pairs and cut into K profiles."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array
from scipy.spatial.distance import squareform
from scipy.special import expit, logit
from threadpoolctl import threadpool_limits

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import (
    Float32,
    Float64,
    Index,
    Int32,
    Int64,
    group_by,
    owners,
    take_rows,
)
from ldadual.corpus import Corpus
from ldadual.names.commonness import Commonness
from ldadual.names.words import NameWords
from ldadual.resolve.paper.candidates import batches, pairs_in_ranges
from ldadual.resolve.paper.features import PairFeatures
from ldadual.resolve.paper.history import EarlierLinks
from ldadual.resolve.paper.spectral import agglomerate, clusters_of, partition
from ldadual.resolve.resolution import Cause, Constraints, Links
from ldadual.resolve.rules import labels_of
from ldadual.runtime.progress import progress
from ldadual.runtime.workers import Workers

# If K is unknown, two clusters are one person when their mean chance of "merge" reaches a bar. The
# bar's log-odds rise linearly with the logarithm of the name's expected bearers.
BAR_AT_ONE_BEARER = -1.0
BAR_SLOPE = 0.5
HIGHEST_BAR = -0.5


@dataclass(eq=False)
class _Known:
    """What the constraints say about pairs of mentions."""

    group: Int32  # by mention: its group of mentions that the constraints link
    mark_start: Int64  # by group
    scope: Int32
    value: Int32

    @classmethod
    def of(cls, corpus: Corpus, constraints: Constraints) -> "_Known":
        group, marks = labels_of(corpus.mentions, constraints.links), constraints.marks
        distinct = np.unique([group[marks.mention], marks.scope, marks.value], axis=1)
        return cls(group, group_by(distinct[0], corpus.mentions)[0], distinct[1], distinct[2])

    def impose(self, chance: Float32, mentions: Index) -> None:
        """Set the chance to 1 or 0 for pairs that constraints settle, so the rest follow them."""
        group = self.group[mentions]
        chance[group[:, None] == group] = 1
        if np.any(self.mark_start[group + 1] > self.mark_start[group]):
            start, marks = take_rows(self.mark_start, group)
            for scope in np.unique(self.scope[marks]):
                within = self.scope[marks] == scope
                place, value = owners(start)[within], self.value[marks[within]]
                chance[np.ix_(place, place)] *= value[:, None] == value


@dataclass(kw_only=True, eq=False)
class _Job:
    evidence: PairFeatures
    classifier: Classifier
    known: _Known
    earlier_person: Int32
    start: Int64  # by name, into `members`
    members: Int32
    k: Int32  # by name; 0 if unknown
    bar: Float32  # by name, as log-odds
    threshold: float
    cut: str


def propose_profiles(
    evidence: PairFeatures,
    classifier: Classifier,
    constraints: Constraints,
    history: EarlierLinks,
    *,
    k: Int32,
    threshold: float,
    cut: str,
    workers: Workers,
) -> tuple[Links, Links]:
    """Return the links that build each name's profiles, and each profile's nearest miss."""
    corpus = evidence.corpus
    start, members = group_by(corpus.name, len(corpus.names))
    bearers = Commonness.of(corpus, NameWords.of(corpus)).bearers
    job = _Job(
        evidence=evidence,
        classifier=classifier,
        known=_Known.of(corpus, constraints),
        earlier_person=history.person,
        start=start,
        members=members,
        k=k,
        bar=np.minimum(BAR_AT_ONE_BEARER + BAR_SLOPE * bearers, HIGHEST_BAR),
        threshold=threshold,
        cut=cut,
    )
    size = np.diff(start)
    names = np.flatnonzero(history.touched & (size > 1))
    pairs = size[names] * (size[names] - 1) // 2
    tasks = batches(pairs)
    merges, near_misses = (
        [links.take((links.cause == Cause.CLUSTER) & ~history.touched[corpus.name[links.left]])]
        for links in (history.merges, history.near_misses)
    )
    # LAPACK rounds differently on each number of threads.
    with threadpool_limits(1), progress("splitting names", int(pairs.sum()), "pairs") as bar:
        results = workers.map(_split_batch, job, (names[task] for task in tasks))
        for task, (made, missed) in zip(tasks, results, strict=True):
            merges.append(made)
            near_misses.append(missed)
            bar.update(int(pairs[task].sum()))
    return _by_name(corpus, merges), _by_name(corpus, near_misses)


def _by_name(corpus: Corpus, parts: list[Links]) -> Links:
    links = Links.concatenate(parts)
    return links.take(np.argsort(corpus.name[links.left], kind="stable"))


def _split_batch(job: _Job, names: Index) -> tuple[Links, Links]:
    merges, near_misses = [], []
    for name, mentions, chance in _chances(job, names):
        job.known.impose(chance, mentions)
        cluster, steps = _clusters(job, name, mentions, chance)
        merges.append(_links(mentions, steps, job.bar[name]))
        if len(steps) < len(mentions) - 1:
            near_misses.append(_links(mentions, _nearest(chance, cluster), job.bar[name]))
    return Links.concatenate(merges), Links.concatenate(near_misses)


def _chances(job: _Job, names: Index) -> Iterator[tuple[int, Int32, Float32]]:
    """Yield each name, its mentions, and the square matrix of their chances of "merge"."""
    taken, place = take_rows(job.start, names)
    row, column = pairs_in_ranges(place + 1, job.start[names + 1][owners(taken)])
    chance = job.evidence.probabilities(
        job.classifier, job.members[place][row], job.members[column]
    )
    del row, column
    first = 0
    for name in names.tolist():
        mentions = job.members[job.start[name] : job.start[name + 1]]
        end = first + len(mentions) * (len(mentions) - 1) // 2
        yield name, mentions, squareform(chance[first:end])
        first = end


def _clusters(job: _Job, name: int, mentions: Index, chance: Float32) -> tuple[Int32, Float64]:
    """Cluster one name's mentions. Also return the steps of average linkage that build them."""
    size, k, bar = len(mentions), int(job.k[name]), expit(job.bar[name])
    person = job.earlier_person[mentions]
    if k:
        cluster = partition(chance, k, job.threshold, job.cut)
    elif person.max() >= 0:
        # Cutting afresh would move old mentions, so only the new ones are placed.
        old, steadied = np.flatnonzero(person >= 0), chance.copy()
        steadied[np.ix_(old, old)] = np.where(person[old, None] == person[old], 1, -1)
        steps = agglomerate(steadied)
        cluster = clusters_of(steps[steps[:, 2] >= bar], size)
    else:
        steps = agglomerate(chance)
        k = size - int((steps[:, 2] >= bar).sum())
        if k == 1:
            return np.zeros(size, np.int32), steps
        cluster = partition(chance, k, job.threshold, job.cut)
    return cluster, agglomerate(chance, cluster)[: size - cluster.max() - 1]


def _nearest(chance: Float32, cluster: Int32) -> Float64:
    """Pair each cluster with its nearest. Return their first mentions and their mean chance."""
    _, first, size = np.unique(cluster, return_index=True, return_counts=True)
    averaging = csr_array((1 / size[cluster], (cluster, np.arange(len(cluster)))))
    mean = averaging @ (averaging @ chance).T
    np.fill_diagonal(mean, -1)
    a, b = np.unique(np.sort([np.arange(len(size)), mean.argmax(axis=1)], axis=0), axis=1)
    return np.column_stack([first[a], first[b], mean[a, b]])


def _links(mentions: Index, steps: Float64, bar: float) -> Links:
    """Turn steps into links, with scores shifted so that a mean chance at the bar gives 0.5."""
    left, right = mentions[steps[:, :2].astype(int)].T
    return Links.of(left, right, Cause.CLUSTER, expit(logit(steps[:, 2].clip(0, 1)) - bar))
