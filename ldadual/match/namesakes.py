"""The persons whom a name from outside the result may stand for, and how well each name fits."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from math import log
from string import ascii_lowercase

import numpy as np

from ldadual.columns.arrays import Float32, Index, Int32, owners, take_rows, values_by_group
from ldadual.columns.strings import Strings
from ldadual.columns.texts import join
from ldadual.corpus import Corpus
from ldadual.match.alignment import (
    Alignment,
    Words,
    align,
    essential,
    index_keys,
    may_fit,
    runs,
    sound,
)
from ldadual.names.frequencies import GIVEN_MENTIONS, SURNAME_MENTIONS, shipped_frequencies
from ldadual.names.index import Focus, find_related
from ldadual.names.parsing import NameOrder, parse_name, split_homonym
from ldadual.names.relations import COVERS
from ldadual.names.words import NameWords

# These features describe the person's name that fits best. "Chance" is the logarithm of how many
# persons would fit by chance: `here` by the result's own names, `in_world` by the shipped counts.
_OF_NAME = (
    *("chance_here", "chance_in_world", "rarest_here", "rarest_in_world", "shared_words"),
    *("relation", "unrelated", *Alignment._fields[2:]),
)
FEATURES = (*_OF_NAME, "fitting_share", "fuller_misfit", "same_name", "namesakes")

_FEWEST_PERSONS = 2_000  # a smaller result shows little of how rare a word is
_ORDERS: tuple[NameOrder, ...] = ("given-first", "surname-first")


@dataclass(eq=False)
class _Names:
    """The corpus's names followed by the roster's, in the form that `NameWords.of` takes."""

    spelling: Int32
    forms: Strings
    spelling_name: Int32
    names: Strings

    @property
    def name(self) -> Int32:
        return self.spelling_name[self.spelling]


class Namesakes:
    """Relates some `spellings` to the persons' names. `label` is each mention's person."""

    def __init__(self, corpus: Corpus, label: Int32, spellings: Sequence[str]) -> None:
        forms, form = np.unique(_forms(corpus, spellings), return_inverse=True)
        self._known, added = len(corpus.names), np.arange(len(forms), dtype=np.int32)
        self._name_of = dict(zip(spellings, (self._known + form).tolist(), strict=True))
        names = _Names(
            np.append(corpus.spelling, len(corpus.forms) + added),
            join(corpus.forms, Strings.of(forms)),
            np.append(corpus.spelling_name, self._known + added),
            join(corpus.names, Strings.of(forms)),
        )
        self._all = NameWords.of(names)
        self._vocabulary = list(self._all.vocabulary)
        wanted = np.arange(len(self._all)) >= self._known
        self._related = find_related(self._all, Focus(wanted, np.zeros(0, np.int64)))
        self._person_start, self._person, _ = values_by_group(corpus.name, label)
        self._name_start, self._name, self._uses = values_by_group(label, corpus.name)
        self._words, self._bearers = cache(self._words_of), cache(self._count_bearers)
        self._index_names((self._known + added).tolist())

    def of(self, spellings: Sequence[str]) -> tuple[Index, Float32]:
        """The persons that someone with these names may be, and the `FEATURES` of each."""
        fitting: dict[int, tuple[float, ...]] = {}
        for spelling in spellings:
            for name, features in self._fitting(self._name_of[spelling]).items():
                fitting[name] = min(features, fitting.get(name, features))
        persons, rows = self._persons_named(list(fitting)), []
        for first, end in zip(
            *(self._name_start[persons + n].tolist() for n in (0, 1)), strict=True
        ):
            uses = dict(
                zip(*(a[first:end].tolist() for a in (self._name, self._uses)), strict=True)
            )
            best = min((name for name in uses if name in fitting), key=fitting.__getitem__)
            misfits = [name for name in uses if name not in fitting]
            share = 1 - sum(uses[name] for name in misfits) / sum(uses.values())
            fuller = any(self._letters(name) > self._letters(best) for name in misfits)
            same_name = self._person_start[best + 1] - self._person_start[best]
            rows.append((*fitting[best], share, fuller, same_name, len(persons)))
        return persons, np.array(rows, np.float32).reshape(-1, len(FEATURES))

    def words(self, spelling: str) -> Words:
        return self._words(self._name_of[spelling])

    def _fitting(self, own: int) -> dict[int, tuple[float, ...]]:
        """The corpus's names that fit this one, each with its features."""
        related, words = self._related, self._words(own)
        rows = slice(related.start[own], related.start[own + 1])
        codes = (related.code[rows] & ~np.uint8(COVERS)).tolist()
        relations = dict(zip(related.name[rows].tolist(), codes, strict=True))
        keys = {*index_keys(words), *((text, "") for text, _ in runs(words))}
        if len(words) == 1:
            keys |= {(sound(words[0]), letter) for letter in ascii_lowercase}
        found = {}
        for name in {*relations, *(name for key in keys for name in self._by_key.get(key, ()))}:
            if name >= self._known or not (name in relations or self._may_fit(own, name)):
                continue
            alignment = align(words, self._words(name))
            if alignment.fits or name in relations:
                relation = relations.get(name, np.nan), name not in relations
                found[name] = (*self._rarity(alignment), *relation, *alignment[2:])
        return found

    def _may_fit(self, one: int, other: int) -> bool:
        """Names in Han or Hangul differ by their characters, and `Jr.` differs from `Sr.`"""
        script, suffix = self._all.script, self._all.suffix
        return may_fit(self._words(one), self._words(other)) and not (
            (script[one] != script[other] and min(script[one], script[other]) > 1)
            or (suffix[one] != suffix[other] and min(suffix[one], suffix[other]) > 0)
        )

    def _rarity(self, alignment: Alignment) -> tuple[float, ...]:
        persons = max(len(self._name_start) - 1, _FEWEST_PERSONS)
        # One of a word's bearers is the candidate, who is no namesake by chance.
        others = (max(self._bearers(sound(word)) - 1, 0.3) for word in alignment.shared)
        here = [log(count / persons) for count in others]
        world = list(map(_log_share, alignment.shared))
        base = log(persons) + sum(map(_log_share, alignment.initials))
        rarest = min(here, default=0), min(world, default=0)
        return base + sum(here), base + sum(world), *rarest, len(here)

    def _index_names(self, outside: list[int]) -> None:
        """Index the corpus's names that have a word of the `outside` names, or the start of one."""
        sounds = {text for name in outside for text, _ in runs(self._words(name))}
        words = {word for name in outside for word in self._words(name)}
        cuts = ((word[:end], word[end:]) for word in words for end in range(2, len(word) - 1))
        vocabulary = set(self._vocabulary)
        starts = {start for start, rest in cuts if rest in vocabulary}
        wanted = np.array([w in starts or sound(w) in sounds for w in self._vocabulary], bool)
        names = np.unique(owners(self._all.start)[wanted[self._all.word]])
        self._by_key: dict[tuple[str, str], list[int]] = defaultdict(list)
        self._by_sound: dict[str, list[int]] = defaultdict(list)
        for name in names[(names < self._known) & (self._all.suffix[names] >= 0)].tolist():
            for key in index_keys(self._words(name)):
                if key[0] in sounds:
                    self._by_key[key].append(name)
                    self._by_sound[key[0]].append(name)

    def _count_bearers(self, text: str) -> int:
        return len(self._persons_named(self._by_sound.get(text, [])))

    def _persons_named(self, names: list[int]) -> Index:
        return np.unique(self._person[take_rows(self._person_start, np.array(names, np.int32))[1]])

    def _words_of(self, name: int) -> Words:
        words = self._all.word[self._all.start[name] : self._all.start[name + 1]].tolist()
        is_person = self._all.suffix[name] >= 0
        return essential(tuple(self._vocabulary[word] for word in words)) if is_person else ()

    def _letters(self, name: int) -> int:
        return sum(map(len, self._words(name)))


@cache
def _log_share(word: str) -> float:
    """The logarithm of the share of authors, in the shipped counts, with this word or initial."""
    table, columns = shipped_frequencies(), [GIVEN_MENTIONS, SURNAME_MENTIONS]
    count = table.counts[table.row[word], columns].sum() if word in table.row else 0
    return log((count + 1) / table.counts[table.row[""], GIVEN_MENTIONS])


def _forms(corpus: Corpus, spellings: Sequence[str]) -> list[str]:
    """Normalise the spellings, in the order of words under which the corpus knows more of them."""
    bare = [split_homonym(spelling)[0] for spelling in spellings]
    readings = ([parse_name(spelling, order) for spelling in bare] for order in _ORDERS)
    best = max(readings, key=lambda names: sum(corpus.names.find(name.key) >= 0 for name in names))
    return [name.form for name in best]
