"""Split the text that holds all of an author's affiliations, and remove e-mail addresses."""

import re

import numpy as np

from ldadual.columns.arrays import offsets
from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings
from ldadual.columns.texts import column_of, numbered, replace, rows_with

SEPARATOR = "; "
EMAIL = re.compile(r"(?<![\w.%+'-])\w[\w.%+'-]*+@[\w-]+(?:\.[\w-]+)+")

_EMAIL_INTRODUCTION = re.compile(
    r"(?:electronic address|e-?mails?(?: address(?:es)?)?) ?: ?\Z", re.IGNORECASE
)
# Some publishers put the owner's initials after an address: `bo@example.org (B.L.)`.
_OWNERS_INITIALS = re.compile(r"\A[ ,]*\((?:[^\W\d_]{1,2}\.-?){2,6}\)")


def split_affiliations(joined: Strings) -> Lists:
    pieces = Lists.split(joined, SEPARATOR)
    texts = pieces.values
    # `without_email` changes few texts, so it is called only on those.
    ends = texts.data[np.stack([texts.start[:-1], texts.start[1:] - 1])]
    untidy = np.flatnonzero(rows_with(texts, b"@") | np.isin(ends, list(b" ,;")).any(axis=0))
    if len(untidy):
        cleaned = column_of(map(without_email, texts.take(untidy)))
        texts, moved = numbered(replace(texts, untidy, cleaned))
        item = moved[pieces.item]
        pieces = Lists(texts, offsets(item >= 0)[pieces.start], item[item >= 0])
    return pieces.without_repeats()


def without_email(text: str) -> str:
    """Remove the e-mail addresses from an affiliation, with the words that introduce them."""
    if "@" not in text or not EMAIL.search(text):
        return text.strip(" ,;")
    parts = (_EMAIL_INTRODUCTION.sub("", _OWNERS_INITIALS.sub("", p)) for p in EMAIL.split(text))
    return ". ".join(filter(None, (part.strip(" ,;.()<>") for part in parts)))
