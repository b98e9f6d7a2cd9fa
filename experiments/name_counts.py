"""Counting given names and surnames, for the table that the package ships."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.names.frequencies import (
    GIVEN_MENTIONS,
    GIVEN_NAMES,
    SURNAME_MENTIONS,
    SURNAME_NAMES,
    Frequencies,
)
from ldadual.names.parsing import Name, is_initial

_FEWEST_NAMES = 3  # a word in fewer is taken for unseen
_MOST_ADDED_MENTIONS = 20  # of one spelling: a consortium's member has hundreds


def counted(corpora: Iterable[Corpus], added_to: Frequencies | None = None) -> Frequencies:
    """The counts of the names in these bibliographies, with those of a table if one is given."""
    columns: list[Counter[str]] = [Counter() for _ in range(4)]
    for corpus in corpora:
        mentions = np.bincount(corpus.spelling, minlength=len(corpus.forms))
        mentions = mentions.clip(max=_MOST_ADDED_MENTIONS) if added_to else mentions
        for form, count in zip(corpus.forms, mentions.tolist(), strict=True):
            _count(Name.from_form(form), count, columns)
    uses, known = columns[GIVEN_NAMES] + columns[SURNAME_NAMES], added_to.row if added_to else {}
    words = sorted({*known, *(word for word, names in uses.items() if names >= _FEWEST_NAMES)})
    counts = np.array([[column[word] for column in columns] for word in words], np.float32)
    if added_to:
        counts[[word in known for word in words]] += added_to.counts
    return Frequencies(words=Strings.of(words), counts=counts)


def _count(name: Name, mentions: int, columns: list[Counter[str]]) -> None:
    if name.group or len(name.words) < 2:
        return
    first = name.words[0]
    for word in {"", first, first[0] if is_initial(first[0]) else ""}:
        columns[GIVEN_NAMES][word] += 1
        columns[GIVEN_MENTIONS][word] += mentions
    for word in ("", name.surname):
        columns[SURNAME_NAMES][word] += 1
        columns[SURNAME_MENTIONS][word] += mentions
