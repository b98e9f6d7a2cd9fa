"""Every kind of evidence. Their importances were chosen by hand."""

from collections.abc import Collection

from ldadual.evidence import affiliations, coauthors, emails, references, venues, words
from ldadual.evidence.kind import Kind

# Sums run in this order, so it is part of what a classifier knows. Resolved co-authors come last.
KINDS: tuple[Kind, ...] = (
    coauthors.CoauthorName(),
    coauthors.CoauthorInitial(),
    words.TitleWord(),
    words.TitlePhrase(),
    venues.Venue(),
    venues.VenueWord(),
    affiliations.Institution(),
    affiliations.Unit(),
    affiliations.Place(),
    affiliations.Country(),
    affiliations.AddressWord(),
    affiliations.TeamAddress(),
    affiliations.AffiliatedYear(),
    emails.Email(),
    words.Keyword(),
    words.AbstractWord(),
    references.Reference(),
    references.Citation(),
    coauthors.CoauthorProfile(),
)
# The resolver itself reads these: the first and the last.
_ALWAYS = (KINDS[0], KINDS[-1])


def kinds_for(features: Collection[str]) -> tuple[Kind, ...]:
    """The kinds that a classifier with these features needs."""
    return tuple(k for k in KINDS if k in _ALWAYS or any(name in features for name in k.features))
