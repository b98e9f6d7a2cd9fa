"""An index that finds, for each name of a corpus, the names that it does not conflict with."""

from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    UInt8,
    distinct,
    group_by,
    look_up,
    matches,
)
from ldadual.columns.packed import distinct_pairs, pack, pack_unordered, unpack
from ldadual.kernels.relating import Aligner
from ldadual.names.columns import NameColumns
from ldadual.names.keys import Family, Keys
from ldadual.names.loose_keys import LooseKeys
from ldadual.names.relations import Relation, outlines
from ldadual.names.words import NameWords
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers, heartbeat

_PARTS = 64  # the pairs are cut into this many tasks, so that threads share them and Ctrl-C works
# A few common initials and surnames give most of the pairs, so those are made a little at a time.
_PROBES, _LONGEST_RUN = 1 << 15, 1 << 22
_GROUPS_AT_ONCE = 2  # of families of keys; each takes about 100 bytes a name


class Related(NamedTuple):
    """For each name, in ascending order, the other names that it does not conflict with."""

    start: Int64
    name: Int32
    code: UInt8  # a `Relation`, with `relations.COVERS` if the row's name covers this one
    outline: Int32  # four numbers a name: see `relations.outlines`

    @classmethod
    def none(cls, names: int) -> "Related":
        """Build an index in which no name is related to any other."""
        start, outline = np.zeros(names + 1, np.int64), np.zeros(4 * names, np.int32)
        return cls(start, np.zeros(0, np.int32), np.zeros(0, np.uint8), outline)


class Focus(NamedTuple):
    """Limits the search to the names that matter, which is much quicker in a large corpus."""

    wanted: Bool  # by name: whether to find all the names that it relates to
    held: Int64  # packed pairs of a person and a name; one person's names are related too

    @classmethod
    def on(cls, corpus: NameColumns, person: Int32, mentions: Index | Bool) -> "Focus":
        """Focus on the names of `mentions`, and all names of the persons that have one of them."""
        owner, name = distinct_pairs(person, corpus.name)
        wanted = np.bincount(corpus.name[mentions], minlength=len(corpus.names)) > 0
        wanted[name[(np.bincount(owner, wanted[name]) > 0)[owner]]] = True
        return cls(wanted, pack(owner, name)[np.bincount(owner)[owner] > 1])


def find_related(
    words: NameWords, focus: Focus | None = None, workers: Workers | None = None
) -> Related:
    """Relate every two names that share an index key."""
    threads = (workers or Workers(1)).here
    groups = LooseKeys(words, focus and focus.wanted).families()
    few = Workers(min(threads.jobs, _GROUPS_AT_ONCE))
    met = list(chain.from_iterable(few.map(_met_in_group, focus and focus.wanted, groups)))
    if focus:
        person, name = unpack(focus.held)
        met += _met((Keys(person.astype(np.int64), name),) * 2)
    # Each task takes, from every sorted run, the pairs whose lower name lies in one range.
    cuts = pack(np.linspace(0, len(words), _PARTS + 1)[1:-1], 0)
    parts = zip(*(np.split(pairs, np.searchsorted(pairs, cuts)) for pairs in met), strict=True)
    left, right, codes = map(
        np.concatenate, zip(*threads.map(_relate, Aligner(words), parts), strict=True)
    )
    # The pairs ascend, so each name meets its lower relatives in order, and then its higher ones.
    start, order = group_by(np.append(right, left), len(words))
    name, code = np.append(left, right)[order], np.append(codes[:, 1], codes[:, 0])[order]
    return spilled(Related(start, name, code, outlines(words)))


def _met_in_group(wanted: Bool | None, families: Iterator[Family]) -> list[Int64]:
    families = families if wanted is None else _focused(families, wanted)
    return list(chain.from_iterable(map(_met, families)))


def _met(family: Family) -> list[Int64]:
    """Return the packed pairs of names that share a key of this family, in sorted runs."""
    entries, probes = sorted(family, key=lambda side: len(side.key))  # hash the smaller side
    runs, found = [], [np.zeros(0, np.int64)]
    for probe, entry in matches(probes.key, entries.key, batch=_PROBES):
        heartbeat()
        a, b = probes.owner[probe], entries.owner[entry]
        found.append(pack_unordered(a, b)[a < b if probes is entries else a != b])
        if sum(map(len, found)) > _LONGEST_RUN:
            runs.append(spilled(distinct(np.concatenate(found))))
            del found[1:]
    return [*runs, spilled(distinct(np.concatenate(found)))]


def _relate(kernel: Aligner, met: Sequence[Int64]) -> tuple[Int32, Int32, UInt8]:
    """Keep the pairs that do not conflict. Return their names, and their codes in both orders."""
    left, right = unpack(distinct(np.concatenate(met)))
    codes = kernel.relate(left, right)
    keep = codes[:, 0] != Relation.CONFLICT
    return left[keep], right[keep], codes[keep]


def _focused(families: Iterator[Family], wanted: Bool) -> Iterator[Family]:
    for sides in families:
        for few, many in (sides, sides[::-1])[: 1 if sides[0] is sides[1] else 2]:
            if len((few := few.only(look_up(wanted, few.owner))).key):
                yield few, many
