"""Every kind of evidence. Their importances, which rank rivals, were chosen by hand."""

from ldadual.evidence import affiliations, coauthors, emails, references, spellings, venues, words
from ldadual.evidence.kind import Kind

# The resolver counts on co-authors' names coming first, and on resolved co-authors coming last.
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
    affiliations.CoauthorInstitution(),
    affiliations.AffiliatedYear(),
    spellings.Spelling(),
    emails.Email(),
    words.AbstractWord(),
    references.Reference(),
    references.Citation(),
    coauthors.CoauthorProfile(),
)
