"""Algorithm 2: profiles of similar names join if enough of the pairs across them say "merge"."""

from dataclasses import dataclass

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.columns.arrays import Index, Int32, Int64, group_by, owners, take_rows
from ldadual.columns.packed import pack, unpack
from ldadual.resolve.paper.candidates import batches, pairs_in_ranges
from ldadual.resolve.paper.features import PairFeatures
from ldadual.resolve.resolution import Cause, Links
from ldadual.runtime.progress import progress
from ldadual.runtime.workers import Workers


@dataclass(eq=False)
class _Job:
    evidence: PairFeatures
    classifier: Classifier
    threshold: float
    start: Int64  # by name, into `members`
    members: Int32  # a name's mentions, profile by profile
    leader: Int32  # by place in `members`: the first mention of that profile under that name


def merge_ratios(
    evidence: PairFeatures,
    classifier: Classifier,
    profile: Int32,
    names: tuple[Index, Index],
    *,
    threshold: float,
    workers: Workers,
) -> Links:
    """Link the profiles of each pair of `names`, scored by the share of pairs that say "merge"."""
    name = evidence.corpus.name
    start, _ = group_by(name, len(evidence.corpus.names))
    members = np.lexsort((profile, name)).astype(np.int32)
    code = pack(name[members], profile[members])
    job = _Job(
        evidence, classifier, threshold, start, members, members[np.searchsorted(code, code)]
    )
    size = np.diff(start)
    pairs = size[names[0]] * size[names[1]]
    tasks, found = batches(pairs), []
    with progress("comparing names", int(pairs.sum()), "pairs") as bar:
        results = workers.map(_compare_batch, job, ((names[0][t], names[1][t]) for t in tasks))
        for task, links in zip(tasks, results, strict=True):
            found.append(links)
            bar.update(int(pairs[task].sum()))
    links = Links.concatenate(found)
    return links.take(profile[links.left] != profile[links.right])


def _compare_batch(job: _Job, names: tuple[Index, Index]) -> Links:
    taken, place = take_rows(job.start, names[0])
    other = names[1][owners(taken)]
    row, right = pairs_in_ranges(job.start[other], job.start[other + 1])
    left = place.astype(np.int32)[row]
    chance = job.evidence.probabilities(job.classifier, job.members[left], job.members[right])
    merged = chance >= job.threshold
    code = pack(job.leader[left[merged]], job.leader[right[merged]])
    code, merges = np.unique(code, return_counts=True)
    first, second = unpack(code)
    size = np.bincount(job.leader)
    return Links.of(first, second, Cause.MERGE_RATIO, merges / (size[first] * size[second]))
