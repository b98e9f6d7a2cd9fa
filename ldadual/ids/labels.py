"""Labels: names that tell persons apart in tools which know nothing but names.

Such a tool may ignore case, accents and punctuation, and cut given names to initials. So persons
who agree in surname and first initial are numbered, in the surname: `Wang, Wei`, `Wang-2, Wen`.
"""

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, UInt64, among, ascending, locate, ranked
from ldadual.columns.strings import Strings
from ldadual.columns.texts import glued, hashes, join, look_up, mix
from ldadual.corpus import Corpus
from ldadual.ids.artifact import Ids, PersonLabels
from ldadual.ids.overlaps import best_of, count_pairs
from ldadual.ids.surnames import short_keys, split_names


def person_labels(ids: Ids) -> PersonLabels:
    """The stored labels or, for a file from before there were any, those of a first run."""
    none = PersonLabels(Strings.of([]), *(np.zeros(0, kind) for kind in ("u8", "i4", "i8")))
    return ids.person_labels or _labelled(ids, none, np.full(len(ids), -1))


def carry_labels(corpus: Corpus, ids: Ids, previous: Ids | None, named: Index) -> PersonLabels:
    """Each person keeps the label that its id had in `previous`, or gets one that nobody had.

    A new display name brings a new label only if a curator has `named` the person, or if the
    earlier name is no longer among its spellings.
    """
    if previous is None:
        return person_labels(ids)
    earlier = locate(ids.number, previous.number)
    earlier_name = look_up(hashes(previous.names), earlier, 0)
    renamed = (earlier >= 0) & (hashes(ids.names) != earlier_name)
    mentions = np.flatnonzero(renamed[ids.label])
    person = ids.label[mentions]
    still_used = hashes(corpus.spellings.take(corpus.spelling[mentions])) == earlier_name[person]
    renamed[np.setdiff1d(person[still_used], named)] = False
    return _labelled(ids, person_labels(previous), np.where(renamed, -1, earlier))


def _labelled(ids: Ids, given: PersonLabels, kept: Index) -> PersonLabels:
    """The labels, where `kept` is each person's row in `given.text`, or -1 for a new label."""
    new = np.flatnonzero(kept < 0)
    forms, size = _usual_forms(ids, kept < 0)
    surnames, given_names = split_names(ids.names.take(new), forms)
    key, holder = short_keys(surnames, given_names), ids.number[new]

    # A person who comes back to a surname and initial gets its number back.
    rivals = np.flatnonzero(among(given.key, key))
    held = locate(mix([key, holder]), mix([given.key[rivals], given.holder[rivals]]))
    number = look_up(given.number[rivals], held, 0)
    fresh = np.flatnonzero(held < 0)
    for rank in (holder, -size.astype(np.int64)):  # the largest goes without a number
        fresh = fresh[ascending(rank[fresh])[1]]
    number[fresh] = _next_numbers(key[fresh], given.key[rivals], given.number[rivals])

    rows = kept.copy()
    rows[new] = len(given.text) + np.arange(len(new))
    return PersonLabels(
        text=join(given.text, _written(surnames, number, given_names)).take(rows),
        key=np.append(given.key, key[fresh]),
        number=np.append(given.number, number[fresh]),
        holder=np.append(given.holder, holder[fresh]),
    )


def _usual_forms(ids: Ids, wanted: Bool) -> tuple[Strings, Index]:
    """For each `wanted` person, the form of its most used spelling, and its number of mentions."""
    mentions = wanted[ids.label]
    person, spelling, count = count_pairs(ids.label[mentions], ids.trail.spelling[mentions])
    best = best_of(person, len(ids), count)[wanted]
    return ids.trail.forms.take(spelling[best]), np.bincount(person, count, len(ids))[wanted]


def _next_numbers(key: UInt64, used_key: UInt64, used_number: Int32) -> Index:
    """For each key in turn, the number after the highest that it has had."""
    keys, _, group = ranked(np.append(key, used_key))
    highest = np.zeros(len(keys), np.int32)
    np.maximum.at(highest, group[len(key) :], used_number)
    ordered, order = ascending(group[: len(key)])
    number = np.empty(len(key), np.int32)
    number[order] = highest[ordered] + 1 + np.arange(len(key)) - np.searchsorted(ordered, ordered)
    return number


def _written(surnames: Strings, number: Index, given: Strings) -> Strings:
    """`Surname-2, Given`, less a number of 1, and less the comma where nothing follows it."""
    marks = ["", "", *(f"-{n}" for n in range(2, number.max(initial=1) + 1))]
    middles = Strings.of(mark + comma for mark in marks for comma in ("", ", "))
    return glued(surnames, middles.take(2 * number + (np.diff(given.start) > 0)), given)
