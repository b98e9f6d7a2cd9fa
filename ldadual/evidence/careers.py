"""When a profile's papers appeared, and where it stands on their lists of authors.

A profile is summed up in one row of numbers, the `COLUMNS`.
"""

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Bool, Float32, Index, look_up
from ldadual.corpus import Corpus
from ldadual.corpus.teams import TEAM

# All are sums over the profile's mentions, except the last two.
COLUMNS = ("dated", "year", "team", "first_author", "last_author", "listed", "start", "end")
FEATURES = ("year_gap", "year_span", "year_distance", "year_rise", "byline_team_difference")
OF_A_SIDE = ("byline_first", "byline_last", "byline_listed", "year_length", "year_pace")


def of_mentions(corpus: Corpus, mentions: Index) -> Float32:
    record = look_up(corpus.record, mentions)
    first, end = (look_up(corpus.mention_start, record + step) for step in (0, 1))
    year, authors = look_up(corpus.year, record), end - first
    columns = (
        year > 0,
        year,
        np.log(authors),
        mentions == first,
        (mentions == end - 1) & (corpus.truncated[record] == 0),
        authors > TEAM,
        np.where(year > 0, year, np.inf),
        year,
    )
    return np.array(columns, np.float32).T


def merged(careers: Float32, members: sparse.csr_array) -> Float32:
    """The careers of groups, each a row of `members` with a 1 for each of its profiles."""
    total: Float32 = members @ careers
    if len(total):
        total[:, -2] = np.minimum.reduceat(careers[members.indices, -2], members.indptr[:-1])
        total[:, -1] = np.maximum.reduceat(careers[members.indices, -1], members.indptr[:-1])
    return total


def of_sides(careers: Float32, size: Index) -> dict[str, Float32]:
    """The shares of each profile's mentions that are first, last, and on long lists; the years
    from its first mention to its last; and its mentions a year."""
    length = np.where(careers[:, 0] > 0, careers[:, -1] - careers[:, -2] + 1, np.nan)
    columns = np.array([*(careers[:, 3:6] / size[:, None]).T, length, size / length], np.float32)
    return dict(zip(OF_A_SIDE, columns, strict=True))


def mostly_on_long_lists(careers: Float32, size: Index) -> Bool:
    return np.asarray(2 * careers[:, COLUMNS.index("listed")] > size)


def features(careers: Float32, size: Index, left: Index, right: Index) -> dict[str, Float32]:
    dated, total, team, first_author, last_author, _, start, end = careers.T
    mean, start, end = np.where(dated > 0, [total / dated.clip(1), start, end], np.nan)
    team, seniority = team / size, (last_author - first_author) / size
    later = mean[left] - mean[right]
    columns = (
        np.maximum(start[left], start[right]) - np.minimum(end[left], end[right]),
        np.maximum(end[left], end[right]) - np.minimum(start[left], start[right]),
        np.abs(later),
        # A career leads from first author to last, and seldom back.
        np.sign(later) * (seniority[left] - seniority[right]),
        np.abs(team[left] - team[right]),
    )
    return dict(zip(FEATURES, columns, strict=True))
