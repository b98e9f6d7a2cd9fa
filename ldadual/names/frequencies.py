"""How common each given name and surname is, counted from a large bibliography."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ldadual.columns.arrays import Matrix
from ldadual.columns.checks import expect
from ldadual.columns.strings import Strings
from ldadual.files.artifacts import Artifact
from ldadual.names.columns import NameColumns
from ldadual.names.parsing import Name, is_initial

SHIPPED = Path(__file__).parent.with_name("data") / "frequencies-2.npz"
# dblp's alone, of January 2016. They say which words count as common when names are related.
OF_DBLP = SHIPPED.with_name("frequencies.npz")

_FEWEST_NAMES = 3  # a word in fewer is taken for unseen
_MOST_MENTIONS = 20  # of an added name: a consortium's member has hundreds

# The columns of `Frequencies.counts`. Distinct names alone undercount a word such as Wang, whose
# every combination is soon taken, and mentions alone overcount one busy author's.
GIVEN_NAMES, GIVEN_MENTIONS, SURNAME_NAMES, SURNAME_MENTIONS = range(4)


@dataclass(kw_only=True, eq=False)
class Frequencies(Artifact):
    """For each word, the names and mentions that start with it and that end with it.

    An initial's row counts every name that starts with that letter; the row of '' has the totals.
    """

    KIND = "frequencies"

    words: Strings
    counts: Matrix

    def check(self) -> None:
        self.words.check("words")
        expect(self.counts.shape == (len(self.words), 4), "counts")

    @cached_property
    def row(self) -> dict[str, int]:
        return {word: row for row, word in enumerate(self.words)}

    def words_with(self, column: int, at_least: int) -> frozenset[str]:
        return frozenset(self.words.take(np.flatnonzero(self.counts[:, column] >= at_least)))


def with_more_names(table: Frequencies, corpora: Iterable[NameColumns]) -> Frequencies:
    """`table` with the names of other bibliographies added to its counts."""
    columns: list[Counter[str]] = [Counter() for _ in range(4)]
    for corpus in corpora:
        mentions = np.bincount(corpus.spelling, minlength=len(corpus.forms))
        for form, count in zip(corpus.forms, mentions.clip(max=_MOST_MENTIONS), strict=True):
            _count(Name.from_form(form), int(count), columns)
    uses = columns[GIVEN_NAMES] + columns[SURNAME_NAMES]
    words = sorted({*table.row, *(word for word, names in uses.items() if names >= _FEWEST_NAMES)})
    counts = np.array([[column[word] for column in columns] for word in words], np.float32)
    counts[[word in table.row for word in words]] += table.counts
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


@cache
def shipped_frequencies() -> Frequencies:
    return Frequencies.load(SHIPPED)
