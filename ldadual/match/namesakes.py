"""The persons whom a name from outside the result may stand for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Float64, Index, Int32, group_by, owners, take_rows
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.strings import Strings
from ldadual.columns.texts import join
from ldadual.corpus import Corpus
from ldadual.names.commonness import Commonness
from ldadual.names.index import Focus, find_related
from ldadual.names.parsing import NameOrder, order_shown, parse_name, split_homonym
from ldadual.names.relations import COVERS, Relation
from ldadual.names.words import IS_INITIAL, NameWords

# The log of how much more rarely a person's name differs from a roster's in this way than not at
# all. This and the constants below were chosen by hand, on rosters made from the labelled sets.
_COSTS = {
    Relation.SAME: 0,
    Relation.SPACING: 0,
    Relation.INITIAL: 0.5,
    Relation.MIDDLE_INITIAL: 1,
    Relation.MIDDLE_DROPPED: 2.5,
    Relation.TRANSLITERATION: 3,
    Relation.NICKNAME: 4,
    Relation.SWAPPED: 5,
    Relation.SURNAME_DROPPED: 6,
    Relation.ONE_WORD: 12,
}
_OTHER_COST = 8
_WORLD = 1.5e6  # the persons among whom `Commonness` counts a name's bearers
_UNUSUAL_INITIALS = 2  # the most that initials cost besides, where few names are written so
_TRUST = 0.8  # in the estimate of how rare a name is
_RAREST = 1e-3  # the fewest namesakes by chance that any name is taken to have


@dataclass(eq=False)
class _Names:
    """The corpus's names and then the others, as the code for names reads them."""

    spelling: Int32
    forms: Strings
    spelling_name: Int32
    names: Strings

    @property
    def name(self) -> Int32:
        return self.spelling_name[self.spelling]


class Namesakes:
    """Relates some `spellings` to the names of the persons, where `label` is each mention's."""

    def __init__(self, corpus: Corpus, label: Int32, spellings: Sequence[str]) -> None:
        forms, self._form = np.unique(_forms(spellings), return_inverse=True)
        self._known, added = len(corpus.names), np.arange(len(forms), dtype=np.int32)
        names = _Names(
            np.append(corpus.spelling, len(corpus.forms) + added),
            join(corpus.forms, Strings.of(forms)),
            np.append(corpus.spelling_name, self._known + added),
            join(corpus.names, Strings.of(forms)),
        )
        words = NameWords.of(names)
        wanted = np.arange(len(words)) >= self._known
        self._related = find_related(words, Focus(wanted, np.zeros(0, np.int64)))
        persons = int(label.max(initial=-1)) + 1
        self._by_chance = np.exp(Commonness.of(names, words).bearers) * persons / _WORLD

        # `W. Chen` does not make Wen Chen a candidate for Wei Chen: a person's fuller names speak.
        name, person = distinct_pairs(corpus.name, label)
        self._in_full = words.flags[words.first] & IS_INITIAL == 0
        self._speaks = self._in_full[name] | (np.bincount(person, self._in_full[name]) == 0)[person]
        # Of the given spellings, and of the persons' names.
        shares = (
            np.mean(~self._in_full[self._known :]),
            np.sum(~self._in_full[name] & self._speaks) / max(persons, 1),
        )
        self._initials = -np.log(np.clip(shares, np.exp(-_UNUSUAL_INITIALS), 1))
        self._start, self._person = group_by(name, self._known)[0], person

    def of(self, index: int) -> tuple[Index, Float64]:
        """The persons that a spelling may stand for, and the log-odds of each by the name alone."""
        own, related = self._known + self._form[index], self._related
        rows = np.arange(related.start[own], related.start[own + 1])
        rows = rows[related.name[rows] < self._known]
        name, relation = related.name[rows], related.code[rows] & ~np.uint8(COVERS)
        cost = np.array([_COSTS.get(Relation(code), _OTHER_COST) for code in relation.tolist()])
        cost = cost + (relation == Relation.INITIAL) * self._initials[int(self._in_full[own])]
        start, items = take_rows(self._start, name)
        speaks = self._speaks[items] | ~self._in_full[own]
        of_name, person = owners(start)[speaks], self._person[items[speaks]]

        # The shipped counts know some countries' names poorly, so the result's own count too.
        others = np.bincount(of_name, minlength=len(name)) - 1
        by_chance = np.maximum(self._by_chance[name], self._by_chance[own]) + others.clip(0)
        odds = (-_TRUST * np.log(by_chance + _RAREST) - cost)[of_name]
        best = np.argsort(-odds, kind="stable")
        persons, first = np.unique(person[best], return_index=True)
        return persons, odds[best[first]]


def _forms(spellings: Sequence[str]) -> list[str]:
    """As in a bibliography, the names that show their order settle that of the others."""
    spellings = [split_homonym(spelling)[0] for spelling in spellings]
    votes = Counter(map(order_shown, spellings))
    order: NameOrder = (
        "surname-first" if votes["surname-first"] > votes["given-first"] else "given-first"
    )
    return [parse_name(spelling, order).form for spelling in spellings]
