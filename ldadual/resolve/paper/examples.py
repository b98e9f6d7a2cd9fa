"""Draw pairs of mentions to train on: from labels, or "free" ones without (section IV-A.4)."""

from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, distinct, group_by, renumber
from ldadual.columns.packed import pack, unpack
from ldadual.corpus import Corpus
from ldadual.names.commonness import Commonness
from ldadual.names.index import find_related
from ldadual.names.words import NameWords
from ldadual.resolve.paper.candidates import similar_names

MOST_PAIRS = 40_000
PARTNERS = 8  # drawn for each mention, so that the largest names do not dominate
RARE = 0.05  # a name with fewer expected bearers than this is assumed to be one person's


class Examples(NamedTuple):
    left: Index
    right: Index
    same: Bool

    def overruled_by(self, other: "Examples") -> "Examples":
        """Combine two sets of examples. For a pair that is in both, the answer of `other` wins."""
        ends = np.sort(np.hstack([other[:2], self[:2]]), axis=0)
        ends, first = np.unique(ends, axis=1, return_index=True)
        return Examples(ends[0], ends[1], np.concatenate([other.same, self.same])[first])


def labelled_examples(corpus: Corpus, person: Int32, random: np.random.Generator) -> Examples:
    """Draw pairs of labelled mentions with the same or similar names, as in section V-D.

    The paper drops the pairs without a similar co-author. We keep them, as they are the hard ones.
    """
    labelled = np.flatnonzero(person >= 0)
    name = corpus.name[labelled]
    start, members = group_by(name, len(corpus.names))
    wanted = np.diff(start) > 0
    first, second = similar_names(corpus, find_related(NameWords.of(corpus)))
    both = wanted[first] & wanted[second]
    across = [
        members[random.integers(start[side[both]], start[side[both] + 1])]
        for side in (first, second)
    ]
    ends = np.concatenate([_partners(name, random), across], axis=1)
    left, right = _thinned(corpus, labelled[ends], MOST_PAIRS, random)
    return Examples(left, right, person[left] == person[right])


def free_examples(corpus: Corpus, random: np.random.Generator) -> Examples:
    """Draw pairs without labels: a rare name is one person, and two unlike names are two."""
    words = NameWords.of(corpus)
    expected = np.exp(Commonness.of(corpus, words).bearers)
    repeated = np.bincount(corpus.name, minlength=len(expected)) > 1
    # Where few names are rare, as with initials, the rarest quarter is used instead.
    limit = max(RARE, np.quantile(expected[repeated], 0.25)) if repeated.any() else RARE
    rare = np.flatnonzero(expected[corpus.name] <= limit)
    one = _thinned(corpus, rare[_partners(corpus.name[rare], random)], MOST_PAIRS // 2, random)

    drawn = random.integers(0, max(corpus.mentions, 1), (2, 2 * one.shape[1]))
    first, surname = words.first[corpus.name[drawn]], words.surname[corpus.name[drawn]]
    unlike = (surname[0] != surname[1]) & (first[0] != first[1]) & (first[0] != surname[1])
    two = _thinned(corpus, drawn[:, unlike], one.shape[1], random)
    left, right = np.concatenate([one, two], axis=1)
    return Examples(left, right, np.arange(len(left)) < one.shape[1])


def _partners(group: Index, random: np.random.Generator) -> Index:
    """Pair each item with several random items of its group. Return the pairs as two rows."""
    group = renumber(group)
    start, members = group_by(group, int(group.max(initial=-1)) + 1)
    item = np.repeat(np.arange(len(group)), PARTNERS)
    return np.stack([item, members[random.integers(start[group[item]], start[group[item] + 1])]])


def _thinned(corpus: Corpus, ends: Index, most: int, random: np.random.Generator) -> Index:
    """Drop repeated pairs and those within one record, and sample at most `most` of the rest."""
    ends = np.sort(ends[:, corpus.record[ends[0]] != corpus.record[ends[1]]], axis=0)
    code = distinct(pack(*ends))
    if len(code) > most:
        code = np.sort(random.choice(code, most, replace=False))
    return np.array(unpack(code), np.int64)
