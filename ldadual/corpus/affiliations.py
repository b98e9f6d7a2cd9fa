"""Split the text that holds all of an author's affiliations, and remove e-mail addresses."""

import re

from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings

SEPARATOR = "; "
EMAIL = re.compile(r"(?<![\w.%+'-])\w[\w.%+'-]*+@[\w-]+(?:\.[\w-]+)+")

_EMAIL_INTRODUCTION = re.compile(
    r"(?:electronic address|e-?mails?(?: address(?:es)?)?) ?: ?\Z", re.IGNORECASE
)
# Some publishers put the owner's initials after an address: `bo@example.org (B.L.)`.
_OWNERS_INITIALS = re.compile(r"\A[ ,]*\((?:[^\W\d_]{1,2}\.-?){2,6}\)")


def split_affiliations(joined: Strings) -> Lists:
    return Lists.split(joined, SEPARATOR, without_email).without_repeats()


def without_email(text: str) -> str:
    """Remove the e-mail addresses from an affiliation, with the words that introduce them."""
    if "@" not in text or not EMAIL.search(text):
        return text.strip(" ,;")
    parts = (_EMAIL_INTRODUCTION.sub("", _OWNERS_INITIALS.sub("", p)) for p in EMAIL.split(text))
    return ". ".join(filter(None, (part.strip(" ,;.()<>") for part in parts)))
