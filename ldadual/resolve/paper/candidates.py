"""Choose the pairs that the paper's method compares, batch them, and refuse too many."""

from itertools import pairwise
from typing import NoReturn

import numpy as np

from ldadual.columns.arrays import Index, Int32, group_by, offsets, owners, take_rows
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.names.index import Related
from ldadual.resolve.paper.distance import name_distance

MAX_DISTANCE = 3.0

LARGEST_NAME = 5_000  # mentions; the eigenvectors take cubic time and square memory
MOST_PAIRS = 200_000_000
MOST_COMPARISONS = 20_000_000_000  # comparisons of one mention's co-author with another's

_PAIRS_A_TASK = 1 << 19
_PAIRS_AN_ITEM = 100  # an item's overhead, counted in pairs; it limits a task's mentions too


def similar_names(
    corpus: Corpus, related: Related, max_distance: float = MAX_DISTANCE
) -> tuple[Int32, Int32]:
    """Find the pairs of names that have spellings within `max_distance`, the lower number first.

    Names that conflict could never be joined, so only those that the index relates are measured.
    """
    first, second = owners(related.start), related.name
    first, second = first[first < second], second[first < second]
    start, spellings = group_by(corpus.spelling_name, len(corpus.names))
    taken, left = take_rows(start, first)
    pair = owners(taken)
    taken, right = take_rows(start, second[pair])
    row = owners(taken)
    distance = name_distance(corpus, spellings[left[row]], spellings[right])
    close = np.unique(pair[row[distance <= max_distance]])
    return first[close], second[close]


def pairs_in_ranges(begin: Index, end: Index) -> tuple[Int32, Int32]:
    """List, in order, every pair (i, j) with `begin[i] <= j < end[i]`."""
    start = offsets(end - begin)
    row = owners(start)
    return row, np.arange(start[-1], dtype=np.int32) + (begin - start[:-1]).astype(np.int32)[row]


def batches(pairs: Index) -> list[slice]:
    """Cut items into slices of about one task each, given each item's number of pairs."""
    cost = offsets(pairs + _PAIRS_AN_ITEM)[:-1] // _PAIRS_A_TASK
    cuts = np.flatnonzero(np.diff(cost, prepend=-1, append=-1))
    return [slice(first, end) for first, end in pairwise(cuts.tolist())]


def check_limit(corpus: Corpus, similar: tuple[Index, Index] | None = None) -> None:
    """Refuse a corpus with too many pairs within its names, and across the `similar` ones."""
    size = np.bincount(corpus.name, minlength=len(corpus.names))
    if size.max(initial=0) > LARGEST_NAME:
        spelling = corpus.spellings[np.argmax(corpus.spelling_name == size.argmax())]
        _refuse(f"{spelling} has {size.max():,} mentions", f"{LARGEST_NAME:,} a name")
    others = np.diff(corpus.mention_start)[corpus.record] - 1
    coauthors = np.bincount(corpus.name, others, len(size))
    pairs = int((size * (size - 1) // 2).sum())
    comparisons = (coauthors**2 * (1 - 1 / np.maximum(size, 1))).sum() / 2
    if similar:
        first, second = similar
        pairs += int(size[first] @ size[second])
        comparisons += coauthors[first] @ coauthors[second]
    if pairs > MOST_PAIRS:
        _refuse(f"this corpus has at least {pairs:,} pairs of mentions", f"{MOST_PAIRS:,}")
    if comparisons > MOST_COMPARISONS:
        found = f"this corpus has at least {comparisons:,.0f} pairs of co-authors"
        _refuse(found, f"{MOST_COMPARISONS:,}")


def _refuse(found: str, limit: str) -> NoReturn:
    raise UserError(
        f"--method paper compares all pairs under equal or similar names: {found}, "
        f"past its limit of {limit}; use --method profiles"
    )
