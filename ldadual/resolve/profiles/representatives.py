"""Which mentions of long lists stand for the rest in a pass.

A consortium's thousandth paper says nothing new about a member, so a pass sees a few of them. It
also sees those that the hard rules need, which therefore hold for all.
"""

import numpy as np

from ldadual.columns.arrays import Bool, Int32, ranked
from ldadual.columns.packed import pack
from ldadual.columns.texts import mix
from ldadual.corpus import Corpus
from ldadual.corpus.selection import mentions_on
from ldadual.evidence.background import Background
from ldadual.kernels import lists
from ldadual.resolve.profiles.consortia import long_lists
from ldadual.resolve.resolution import JUDGED, Cause, Links, Marks
from ldadual.resolve.rules import labels_of

# A member shows a mention for each of this many years, and of affiliations. Anything from 2 to 8
# scores the same, and fewer is quicker.
_SHOWN = 2


def thinned(background: Background, marks: Marks, merges: Links) -> Bool:
    """By mention: it is on a short list, or among the few that stand for a member's long ones.

    A member is what `merges` join without the evidence of co-authors, so it is the same in every
    pass. Its few show each of its names and known ids. They are chosen by their records' content,
    so added records change few of them.
    """
    corpus, records = background.corpus, long_lists(background.corpus)
    if not len(records):
        return np.ones(corpus.mentions, bool)
    judged = merges.caused_by(*JUDGED, Cause.SURE_LINK)
    member = labels_of(corpus.mentions, merges.take(~judged))
    records = records[np.argsort(corpus.fingerprint[records], kind="stable")]
    mentions, start = mentions_on(corpus, records)
    listed, shown = ranked(member[mentions])[2], np.zeros(len(mentions), np.uint8)
    for value, most in (
        (np.repeat(corpus.year[records].astype(np.int32), np.diff(start)), _SHOWN),
        (corpus.affiliation[mentions], _SHOWN),
        (corpus.name[mentions], len(corpus.names)),
    ):
        lists.choose_firsts(listed, value, most, shown)
    seen = np.ones(corpus.mentions, bool)
    seen[mentions] = shown
    first = np.unique(pack(member[marks.mention], marks.scope), return_index=True)[1]
    seen[marks.mention[first]] = True
    return seen


def with_shared_records(corpus: Corpus, profile: Int32, block: Int32, seen: Bool) -> Bool:
    """Add to `seen` enough mentions to show which profiles of a block share a record."""
    if seen.all():
        return seen
    records, code = long_lists(corpus), mix([np.arange(1, len(block) + 1)])
    company = lists.companies(corpus.mention_start, records, profile, block, code)
    mentions = np.flatnonzero(company)
    _, first, same = ranked(company[mentions])
    record, seen = corpus.record[mentions], seen.copy()
    seen[mentions[record == record[first][same]]] = True
    return seen
