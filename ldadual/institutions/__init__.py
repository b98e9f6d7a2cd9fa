"""From affiliations to institutions and countries. docs/institutions.md has the method."""

from ldadual.corpus.institutions import Institutions
from ldadual.institutions.corrections import corrected
from ldadual.institutions.stage import address_words, institutions_of, with_institutions

__all__ = ["Institutions", "address_words", "corrected", "institutions_of", "with_institutions"]
