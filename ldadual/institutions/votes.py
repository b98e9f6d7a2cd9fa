"""Decisions by majority and by score, for many rows at once."""

import numpy as np

from ldadual.columns.arrays import Float64, Index, Int32, Int64, counts_of, ranked, tallied
from ldadual.columns.packed import pack, unpack


def majority(row: Index, value: Index, rows: int, share: float = 0.6) -> tuple[Int32, Int64]:
    """Find for each row the value with more than `share` of its votes, or -1; and those votes.

    A vote whose row or value is -1 is not counted.
    """
    counted = (row >= 0) & (value >= 0)
    pairs, votes = tallied(pack(row[counted], value[counted]))
    voter, voted = unpack(pairs)
    clear = votes > share * counts_of(row[counted], rows)[voter]
    winner, support = np.full(rows, -1, np.int32), np.zeros(rows, np.int64)
    winner[voter[clear]], support[voter[clear]] = voted[clear], votes[clear]
    return winner, support


def clear_best(
    row: Index, value: Index, score: Float64, rows: int, least: float, lead: float
) -> Int32:
    """Find for each row the value that scores over `least` and is `lead` ahead of others, or -1."""
    order = np.lexsort((-score, row))
    order = order[np.sort(ranked(pack(row[order], value[order]))[1])]
    row, value, score = row[order], value[order], score[order]
    first = np.diff(row, prepend=-1) > 0
    won = first & (score > least)
    won[:-1] &= first[1:] | (score[:-1] - score[1:] >= lead)
    best = np.full(rows, -1, np.int32)
    best[row[won]] = value[won]
    return best
