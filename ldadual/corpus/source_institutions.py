"""The organisations that a source names beside the addresses, such as Web of Science's `C3`."""

from typing import NamedTuple

from ldadual.columns.texts import tidy
from ldadual.corpus.affiliations import without_email

_SEPARATOR = "\t"  # no tidy text holds one


class SourceInstitution(NamedTuple):
    """A source's claim that an organisation stands on a record. Any part may be empty."""

    name: str = ""
    id: str = ""  # `https://ror.org/...`, or a scheme and a number, as in `openalex:I123`
    country_code: str = ""  # ISO 3166 alpha-2
    affiliation: str = ""  # the address that the source found it in, if the source says which

    @property
    def text(self) -> str:
        """As a corpus stores it; empty if it has neither name nor id."""
        parts = (without_email(tidy(part)) for part in self)
        return _SEPARATOR.join(parts) if self.name.strip() or self.id.strip() else ""

    @classmethod
    def from_text(cls, text: str) -> "SourceInstitution":
        return cls(*text.split(_SEPARATOR))
