"""Labels: names that tell persons apart in tools which know nothing but names.

Such a tool may ignore case, accents and punctuation, and cut given names to initials. So persons
who agree in surname and first initial are numbered, in the surname: `Wang, Wei`, `Wang-2, Wen`.

A label *fits* a person if it is made from one of the person's spellings, and has the surname that
the person uses most. A person has the first label ever given to its id that fits, or else a new
one. So a label lasts, and it comes back when the person's id and spellings do.
"""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt64,
    among,
    ascending,
    counts_of,
    locate,
    look_up,
    offsets,
    ranked,
)
from ldadual.columns.strings import Strings
from ldadual.columns.texts import glued, hashes, join, mix, replace
from ldadual.corpus import Corpus
from ldadual.ids.artifact import Ids, PastLabels, PersonLabels
from ldadual.ids.display_names import fullest_in_common_use
from ldadual.ids.overlaps import best_of, count_pairs
from ldadual.ids.pieces import group_pieces, pieces
from ldadual.ids.surnames import around, is_no_surname, short_keys, split_names, surname_keys
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers

_WORTH_PROCESSES = 400_000  # names; splitting fewer is quicker than starting a process


@dataclass(eq=False)
class _Choices:
    """The names that labels may be made from, with a row for each person and spelling."""

    person: Index  # ascending
    surnames: Strings
    given: Strings
    key: UInt64  # as `short_keys` gives it
    best: Index  # for each of the persons, the row that a new label is made from

    @classmethod
    def joined(cls, parts: list["_Choices"]) -> "_Choices":
        firsts = offsets(np.array([len(part.person) for part in parts]))
        return cls(
            np.concatenate([part.person for part in parts]),
            join(*(part.surnames for part in parts)),
            join(*(part.given for part in parts)),
            np.concatenate([part.key for part in parts]),
            np.concatenate([part.best + first for part, first in zip(parts, firsts, strict=False)]),
        )

    def names(self, rows: Index) -> tuple[Strings, Strings]:
        """Return the surnames and the given names in these rows."""
        return self.surnames.take(rows), self.given.take(rows)


def person_labels(ids: Ids) -> PersonLabels:
    """Return the stored labels. For an older file without any, make them from the display names."""
    if ids.person_labels:
        return ids.person_labels
    everyone = np.arange(len(ids))
    names = split_names(ids.names, _usual_forms(ids, everyone))
    choices = _Choices(everyone, *names, short_keys(*names), everyone)
    return _given_out(ids, _no_labels(), np.full(len(ids), -1), choices)


def spelling_hashes(corpus: Corpus, label: Int32, persons: int) -> UInt64:
    """Hash, for each person, its spellings and how often it has each."""
    total = np.zeros(persons, np.uint64)
    spelling = mix([hashes(corpus.spellings), hashes(corpus.forms)])
    for piece in pieces(len(label)):
        np.add.at(total, label[piece], look_up(spelling, corpus.spelling[piece], 0))
    return total


def carry_labels(
    corpus: Corpus, ids: Ids, previous: Ids | None, named: Index, spelled: UInt64, workers: Workers
) -> PersonLabels:
    """Give each person its label. The persons `named` by a curator get one from that name alone.

    `spelled` are the persons' `spelling_hashes`.
    """
    stored = person_labels(previous) if previous else _no_labels()
    holders = previous.number if previous else np.zeros(0, np.int64)
    past = stored.past or PastLabels(Strings.of([]), holders[:0])
    # These are all labels ever given, with those of one id in the order in which they were given.
    texts, holder = join(past.text, stored.text), np.append(past.holder, holders)

    # Most persons of a later run have the same spellings as before, and need no second look.
    basis, earlier = spelled.copy(), locate(ids.number, holders)
    basis[named] += hashes(ids.names.take(named))
    kept = np.where(earlier >= 0, len(past.text) + earlier, -1)
    kept[True if stored.basis is None else look_up(stored.basis, earlier, 0) != basis] = -1
    choices = _choices(corpus, ids, kept < 0, named, workers)
    kept = np.maximum(kept, _first_that_fits(ids, choices, stored, texts, holder))

    every = PersonLabels(texts, stored.key, stored.number, stored.holder)
    labels = _given_out(ids, every, kept, choices)
    labels.basis, labels.past = basis, _past_labels(texts, holder, len(past.text), kept)
    return spilled(labels)


def _no_labels() -> PersonLabels:
    key, number, holder = np.zeros(0, np.uint64), np.zeros(0, np.int32), np.zeros(0, np.int64)
    return PersonLabels(Strings.of([]), key, number, holder)


def _choices(corpus: Corpus, ids: Ids, wanted: Bool, named: Index, workers: Workers) -> _Choices:
    """List the spellings of each `wanted` person that have its most used surname, ties included."""
    mentions = look_up(wanted, ids.label)
    person, spelling, count = count_pairs(ids.label[mentions], corpus.spelling[mentions])
    named = np.sort(named[wanted[named]])
    forms_of_named = _usual_forms(ids, named) if len(named) else Strings.of([])

    def rows_of(piece: slice) -> tuple[Index, Strings, Strings, Index]:
        names, forms = corpus.spellings.take(spelling[piece]), corpus.forms.take(spelling[piece])
        renamed = np.flatnonzero(np.isin(person[piece], named))
        whose = person[piece][renamed]
        names = replace(names, renamed, ids.names.take(whose))
        forms = replace(forms, renamed, forms_of_named.take(np.searchsorted(named, whose)))
        return person[piece], names, forms, count[piece]

    many = len(person) > _WORTH_PROCESSES
    tasks = map(rows_of, group_pieces(person))
    found = workers.here.map(_choices_among, None, tasks, processes=many)
    return spilled(_Choices.joined(list(found)))


def _choices_among(_: Any, task: tuple[Index, Strings, Strings, Index]) -> _Choices:
    """List the `_Choices` of some persons, from a row for each name with how often it is used."""
    person, names, forms, count = task
    surnames, given = split_names(names, forms)
    persons, _, group = ranked(person)
    _, _, variant = ranked(mix([person, surname_keys(surnames, forms)]))
    uses = np.bincount(variant, count).astype(np.int64)[variant] * ~is_no_surname(surnames)
    leading = best_of(group, len(persons), uses, count)[group]
    fits = uses == uses[leading]
    # If the person is mostly `W. Wang`, then `Wang Wei` was split wrongly, so split it again.
    again = {
        row: (surnames[leading[row]], rest)
        for row in np.flatnonzero(~fits).tolist()
        if (rest := around(surnames[leading[row]], f"{given[row]} {surnames[row]}"))
    }
    recut = np.array(list(again), np.int64)
    surnames = replace(surnames, recut, Strings.of(surname for surname, _ in again.values()))
    given = replace(given, recut, Strings.of(rest for _, rest in again.values()))
    fits[recut] = True

    rows = np.flatnonzero(fits)
    best = fullest_in_common_use(group[rows], count[rows], rows, names, forms)
    surnames, given = surnames.take(rows), given.take(rows)
    return _Choices(person[rows], surnames, given, short_keys(surnames, given), best[best >= 0])


def _usual_forms(ids: Ids, persons: Index) -> Strings:
    """Return the normalised form of each of these persons' most used spelling."""
    mentions = np.isin(ids.label, persons, kind="table")
    person, spelling, count = count_pairs(ids.label[mentions], ids.trail.spelling[mentions])
    return ids.trail.forms.take(spelling[best_of(person, len(ids), count)[persons]])


def _first_that_fits(
    ids: Ids, choices: _Choices, stored: PersonLabels, texts: Strings, holder: Index
) -> Index:
    """Find for each person the first of `texts` that its id once held and that fits it, or -1."""
    rows = np.flatnonzero(locate(ids.number[choices.person], holder) >= 0)
    person = choices.person[rows]
    surnames, given = choices.names(rows)
    number = _held_numbers(stored, choices.key[rows], ids.number[person])
    fitting = mix([hashes(_written(surnames, given, number)), ids.number[person]])[number > 0]
    theirs = np.flatnonzero(among(holder, ids.number[person]))
    found = theirs[among(mix([hashes(texts.take(theirs)), holder[theirs]]), fitting)]
    return look_up(found, best_of(locate(holder[found], ids.number), len(ids)))


def _given_out(ids: Ids, stored: PersonLabels, kept: Index, choices: _Choices) -> PersonLabels:
    """Assign the labels. `kept` is each person's row in `stored.text`, or -1 for a new label."""
    new = np.flatnonzero(kept < 0)
    best = choices.best[kept[choices.person[choices.best]] < 0]
    key = choices.key[best]
    holder = ids.number[new]

    number = _held_numbers(stored, key, holder)
    fresh = np.flatnonzero(number == 0)
    size = counts_of(ids.label, len(ids))[new]
    for rank in (holder, -size):  # the person with most mentions goes without a number
        fresh = fresh[ascending(rank[fresh])[1]]
    rivals = among(stored.key, key)
    number[fresh] = _next_numbers(key[fresh], stored.key[rivals], stored.number[rivals])

    written = (_written(*choices.names(best[piece]), number[piece]) for piece in pieces(len(best)))
    rows = kept.copy()
    rows[new] = len(stored.text) + np.arange(len(new))
    return PersonLabels(
        text=join(stored.text, *written).take(rows),
        key=np.append(stored.key, key[fresh]),
        number=np.append(stored.number, number[fresh]),
        holder=np.append(stored.holder, holder[fresh]),
    )


def _past_labels(texts: Strings, holder: Int64, already: int, kept: Index) -> PastLabels | None:
    """Collect the labels no longer in use: the first `already` texts, and those not `kept`."""
    dropped = np.ones(len(texts), bool)
    dropped[kept[kept >= already]] = False
    rows = np.flatnonzero(dropped)
    rows = rows[np.sort(ranked(mix([hashes(texts.take(rows)), holder[rows]]))[1])]
    return PastLabels(texts.take(rows), holder[rows]) if len(rows) else None


def _held_numbers(stored: PersonLabels, key: UInt64, holder: Index) -> Int32:
    """Find the number that each id has had with that surname and initial, or 0."""
    rivals = np.flatnonzero(among(stored.key, key))
    held = locate(mix([key, holder]), mix([stored.key[rivals], stored.holder[rivals]]))
    return look_up(stored.number[rivals], held, 0)


def _next_numbers(key: UInt64, used_key: UInt64, used_number: Int32) -> Index:
    """Give each key, in order, the number after the highest that it has had so far."""
    keys, _, group = ranked(np.append(key, used_key))
    highest = np.zeros(len(keys), np.int32)
    np.maximum.at(highest, group[len(key) :], used_number)
    ordered, order = ascending(group[: len(key)])
    number = np.empty(len(key), np.int32)
    number[order] = highest[ordered] + 1 + np.arange(len(key)) - np.searchsorted(ordered, ordered)
    return number


def _written(surnames: Strings, given: Strings, number: Index) -> Strings:
    """Write `Surname-2, Given`. The number 1 is left out, as is the comma without a given name."""
    marks = ["", "", *(f"-{n}" for n in range(2, number.max(initial=1) + 1))]
    middles = Strings.of(mark + comma for mark in marks for comma in ("", ", "))
    return glued(surnames, middles.take(2 * number + (np.diff(given.start) > 0)), given)
