"""The rule that two profiles which are in different countries for years at once are two persons.

The labelled sets have too few such namesakes in one field for a classifier to learn it.
"""

from collections.abc import Sequence

import numpy as np

from ldadual.columns.arrays import Float32

_YEARS = 3  # `AffiliatedYear` counts each year with the next, so two years in a row make three
_HIGHEST = -2.5  # log-odds; about 7% of such pairs are one person in the labelled sets
_TIES = (
    "coauthor_name_shared",
    "coauthor_initial_shared",
    "email_shared",
    "citation_shared",
    # Only a sample of a long list counts as co-authors, so shared ones may go unseen.
    "byline_listed_left",
    "byline_listed_right",
)


def lowered_if_abroad(odds: Float32, names: Sequence[str], features: Float32) -> Float32:
    """Cap the log-odds of those pairs, unless a co-author, an e-mail address or a citation ties
    them. `names` are those of the features."""
    if "address_years_abroad" not in names:  # the classifier is from an earlier version
        return odds
    pairs = np.flatnonzero(features[:, names.index("address_years_abroad")] >= _YEARS)
    ties = features[pairs][:, [names.index(name) for name in _TIES]]
    pairs, odds = pairs[~(ties > 0).any(axis=1)], odds.copy()
    odds[pairs] = np.minimum(odds[pairs], _HIGHEST)
    return odds
