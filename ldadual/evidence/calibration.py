"""What one person looks like in this corpus, measured without labels.

Two mentions of a rare name are nearly always one person, so they show how often one person's
records share a co-author, and how alike their topics are. Mentions of commoner names that share no
co-author are alike only as far as they are one person, which shows how ambiguous such names are.
"""

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Bool, Float32, Float64, Index
from ldadual.columns.texts import hashes
from ldadual.evidence.background import Background

MEASURES = ("rare_linked", "topic_rare", "topic_peers", "topic_peers_to_rare", "peers_linked")

_SAMPLE = 150_000  # mentions
_RARE = np.log(0.1)  # expected bearers
_LEVELS = np.arange(-6, 8.5, 0.5)  # of the logarithm of bearers
_REACH = 1.5  # how far apart in that logarithm two names are still peers
_PRIOR_PAIRS = 10  # a tiny corpus gets the usual values, which weigh as much as this many pairs
_USUAL_LINKED, _USUAL_RARE, _USUAL_PEERS = 0.6, 0.5, 0.2


def calibrate(background: Background) -> Float32:
    """Compute the `MEASURES`, a row for each name."""
    corpus, bearers = background.corpus, background.commonness.bearers
    left, right = _pairs(background)
    linked = _coauthors(background, left).multiply(_coauthors(background, right)).sum(axis=1) > 0
    a, b = (background.space.of_text(corpus, corpus.record[side]) for side in (left, right))
    cosine, level = np.einsum("ij,ij->i", a, b), bearers[corpus.name[left]]
    told = a.any(axis=1) & b.any(axis=1)

    def mean(values: Float32, weight: Float32 | Bool, usual: float) -> float:
        return float(
            (np.sum(values * weight) + usual * _PRIOR_PAIRS) / (weight.sum() + _PRIOR_PAIRS)
        )

    # Where names are initials, few are rare, and the rarest tenth has to do.
    rare = level <= max(_RARE, np.quantile(level, 0.1) if len(level) else _RARE)
    rare_topic = mean(cosine, rare & told, _USUAL_RARE)
    apart = told & ~linked

    def among_peers(values: Float32, chosen: Bool, usual: float) -> Float64:
        """By name: the mean of the chosen pairs' values, among names about as common."""
        nearness = (np.exp(-(((level[chosen] - at) / _REACH) ** 2)) for at in _LEVELS)
        return np.interp(bearers, _LEVELS, [mean(values[chosen], w, usual) for w in nearness])

    rare_linked = mean(linked, rare, _USUAL_LINKED)
    peers = among_peers(cosine, apart, _USUAL_PEERS)
    peers_linked = among_peers(linked, np.ones(len(level), bool), rare_linked)
    columns = (
        rare_linked,
        rare_topic,
        peers,
        peers / max(rare_topic, 0.05),
        peers_linked / rare_linked,
    )
    return np.column_stack(np.broadcast_arrays(*columns)).astype(np.float32)


def _pairs(background: Background) -> tuple[Index, Index]:
    """Pairs of mentions of one name, chosen by content so that added records change few of them."""
    corpus = background.corpus
    chosen = hashes(corpus.names) % np.uint64(1 << 20) < _SAMPLE / max(corpus.mentions, 1) * (
        1 << 20
    )
    mentions = np.flatnonzero(chosen[corpus.name])
    mentions = mentions[~np.isin(mentions, corpus.works.mention)]  # a work counts once
    name, record = corpus.name[mentions], corpus.record[mentions]
    order = np.lexsort((corpus.fingerprint[record], name))
    follows = np.flatnonzero((np.diff(name[order]) == 0) & (np.diff(record[order]) != 0))
    return mentions[order[follows]], mentions[order[follows + 1]]


def _coauthors(background: Background, mentions: Index) -> sparse.csr_array:
    start, other, weight = background.coauthors(mentions)
    short = background.commonness.short[background.corpus.name[other]]
    return sparse.csr_array((weight, short, start), (len(mentions), len(background.corpus.names)))
