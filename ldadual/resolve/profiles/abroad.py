"""The rule that two profiles which are in different countries for years at once are two persons.

The labelled sets have too few such namesakes in one field for a classifier to learn it. One paper
from each country cannot show it, so each country's papers are gathered before the two are compared.
"""

from collections.abc import Sequence

import numpy as np

from ldadual.columns.arrays import Bool, Float32

_YEARS = 3  # `AffiliatedYear` counts each year with the next, so two years in a row make three
_HIGHEST = -2.5  # log-odds; about 7% of such pairs are one person in the labelled sets
_TIES = (
    "coauthor_name_shared",
    "coauthor_initial_shared",
    "email_shared",
    "citation_shared",
)
# Only a sample of a long list counts as co-authors, so shared ones may go unseen. A side with most
# of its papers on such lists therefore counts as tied.
_LISTED = ("byline_listed_left", "byline_listed_right")


def in_other_countries(names: Sequence[str], features: Float32) -> Bool:
    """Mark the pairs whose sides name only different countries, and are tied by no co-author,
    e-mail address or citation. `names` are those of the features."""
    if "address_years_abroad" not in names:  # the classifier is from an earlier version
        return np.zeros(len(features), bool)
    abroad: Bool = features[:, names.index("address_country_shared")] == 0
    rows = features[abroad]
    ties, listed = (rows[:, list(map(names.index, of))] for of in (_TIES, _LISTED))
    abroad[abroad] = ~((ties > 0).any(axis=1) | (listed > 0.5).any(axis=1))
    return abroad


def lowered_if_at_once(
    odds: Float32, abroad: Bool, names: Sequence[str], features: Float32
) -> Float32:
    """Cap the log-odds of those pairs `abroad` that are in their countries at the same time."""
    pairs = np.flatnonzero(abroad)
    if len(pairs):
        pairs = pairs[features[pairs, names.index("address_years_abroad")] >= _YEARS]
        odds = odds.copy()
        odds[pairs] = np.minimum(odds[pairs], _HIGHEST)
    return odds
