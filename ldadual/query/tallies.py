"""Two kinds of counting that are done on arrays, since SQL would be too slow for a look-up."""

from itertools import pairwise

import numpy as np

from ldadual.columns.arrays import Index, Int32, group_by, owners, ranked
from ldadual.columns.packed import pack, unpack
from ldadual.kernels import matrices

Counts = list[tuple[int, int]]  # items, each with how often it occurs


def leading(
    group: Index, item: Index, groups: int, most: int | None = None, count: Index | None = None
) -> list[Counts]:
    """List each group's `most` frequent items, or all of them, with their counts.

    An item of -1 is skipped. Each row counts once, or `count` times. This is not SQL because a page
    needs a dozen such tallies of few rows, and starting a query takes longer than they do.
    """
    known = item >= 0
    items, _, number = ranked(item[known])
    pairs, _, pair = ranked(pack(group[known], number))
    total = np.bincount(pair, None if count is None else count[known]).astype(np.int64)
    group, number = unpack(pairs)
    order = np.lexsort((-total, group))
    order = order[total[order] > 0]
    rank = np.arange(len(order)) - np.searchsorted(group[order], group[order])
    order = order[rank < (most or len(order))]
    start = np.searchsorted(group[order], np.arange(groups + 1)).tolist()
    counts = list(zip(items[number[order]].tolist(), total[order].tolist(), strict=True))
    return [counts[first:end] for first, end in pairwise(start)]


def shared_works(
    member: Index, work: Index, other_work: Index, other: Index
) -> tuple[Int32, Int32, Int32]:
    """Count the works that each `member` shares with each `other`, in order of the members.

    This is a product of sparse matrices and not a join, which would list 9 million rows for each
    paper of 3,000 authors.
    """
    works, _, numbered = ranked(np.concatenate([work, other_work]))
    work, other_work = np.split(numbered, [len(work)])
    others, _, other = ranked(other)
    work_start, by_work = group_by(other_work, len(works))
    member_start, by_member = group_by(member, 0)
    meetings = np.bincount(member, np.diff(work_start)[work])
    most = int(np.minimum(meetings, len(others)).sum())
    if most > np.iinfo(np.int32).max:
        raise MemoryError
    start = np.empty(len(member_start), np.int32)
    found, count = np.empty(most, np.int32), np.empty(most, np.float32)
    matrix = work_start.astype(np.int32), other[by_work], np.ones(len(other), np.float32)
    scratch = np.zeros(len(others), np.int32)
    matrices.sum_rows(*matrix, member_start, work[by_member], scratch, start, found, count)
    return owners(start), others[found[: start[-1]]], count[: start[-1]].astype(np.int32)
