"""Choose a record's team: the few who stand in for a long list, as co-authors and in topics."""

import numpy as np

from ldadual.columns.arrays import Bool, Int64, gather
from ldadual.columns.texts import hashes
from ldadual.corpus.corpus import Corpus

TEAM = 24  # authors; chosen by hand


def team_sizes(corpus: Corpus) -> Int64:
    return np.minimum(np.diff(corpus.mention_start), TEAM)


def in_team(corpus: Corpus) -> Bool:
    """Tell which mentions are in their record's team.

    A long list keeps the names with the lowest hashes, so that two papers of one collaboration have
    largely the same team.
    """
    start, kept = corpus.mention_start, np.ones(corpus.mentions, bool)
    large = np.flatnonzero(np.diff(start) > TEAM)
    listed = np.zeros(len(corpus.names), bool)
    listed[gather(corpus.name, start, large)[0]] = True
    code = np.zeros(len(listed), np.uint64)
    code[listed] = hashes(corpus.names.take(np.flatnonzero(listed)))
    for first, end in zip(start[large].tolist(), start[large + 1].tolist(), strict=True):
        own = code[corpus.name[first:end]]
        lowest = np.flatnonzero(own <= np.partition(own, TEAM - 1)[TEAM - 1])
        kept[first:end] = False
        kept[first + lowest[np.argsort(own[lowest], kind="stable")[:TEAM]]] = True
    return kept
