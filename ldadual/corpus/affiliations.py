"""From the text that holds all of an author's affiliations to each one of them."""

import re

from ldadual.columns.dictionary import Lists
from ldadual.columns.strings import Strings

SEPARATOR = "; "
EMAIL = re.compile(r"(?<![\w.%+'-])\w[\w.%+'-]*@[\w-]+(?:\.[\w-]+)+")

_ANNOUNCED_EMAIL = re.compile(rf"(?i:(?:electronic address|e-?mails?): ?)?{EMAIL.pattern}\.?")


def split_affiliations(joined: Strings) -> Lists:
    return Lists.split(joined, SEPARATOR, without_email).without_repeats()


def without_email(affiliation: str) -> str:
    if "@" in affiliation:
        affiliation = " ".join(_ANNOUNCED_EMAIL.sub("", affiliation).split())
    return affiliation.strip(" ,;")
