"""How common each given name and surname is, counted from a large bibliography."""

from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import numpy as np

from ldadual.columns.arrays import Matrix
from ldadual.columns.checks import expect
from ldadual.columns.strings import Strings
from ldadual.files.artifacts import Artifact

SHIPPED = Path(__file__).parent.with_name("data") / "frequencies.npz"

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


@cache
def shipped_frequencies() -> Frequencies:
    return Frequencies.load(SHIPPED)
