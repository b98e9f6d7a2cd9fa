"""Find the mentions of an earlier corpus in the present one: first records, then names on them."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from rapidfuzz.distance import LCSseq

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    UInt64,
    ascending,
    locate,
    scattered,
    take_rows,
)
from ldadual.columns.texts import hashes, mix
from ldadual.corpus import Corpus
from ldadual.ids.trail import Trail
from ldadual.names.parsing import Name
from ldadual.names.relations import conflict
from ldadual.runtime.spill import spilled

# Two records are the same if they agree on one of these sets of fields, tried in order. A key alone
# comes last, because a file's own key such as `smith2020` can pass to another paper. A DOI alone
# comes late, because a book's chapters can share one.
_AGREEMENTS = (
    ("fingerprint",),
    ("key", "title"),
    ("title", "authors", "place"),
    ("doi", "key"),
    ("doi",),
    ("title", "authors"),  # a preprint that has become the journal's paper
    ("key",),
)
_FEWEST_TITLE_WORDS = 3  # a shorter title proves little unless the authors are equal
# A name on more pairs of unmatched records than this is too common to match them by. These limits
# were chosen by hand.
_MOST_PAIRS_A_NAME = 10_000
_FARTHEST_RESPELLING = 8  # positions apart, counting only the names that are unmatched


@dataclass(eq=False)
class Matching:
    """A one-to-one match of some present mentions with some earlier ones."""

    trail: Trail  # of the present corpus
    mention: Int32  # by present mention: the earlier one, or -1
    changed: Bool  # by present mention: its record is new or differs
    later: Int32  # by earlier mention: the present one, or -1; shared where records were folded

    @classmethod
    def unchanged(cls, trail: Trail) -> "Matching":
        each = np.arange(trail.mentions, dtype=np.int32)
        return cls(trail, each, np.zeros(trail.mentions, bool), each)


def follow_corpus(before: Trail, corpus: Corpus) -> Matching:
    """Match the mentions of a corpus with those in the trail of an earlier one."""
    unchanged = locate(corpus.revision, before.fingerprint)  # distinct, as they cover the keys
    return match(before, Trail.of(corpus, before, unchanged), unchanged)


def match(before: Trail, after: Trail, unchanged: Int32 | None = None) -> Matching:
    """Match the mentions of `after` with those of `before`.

    `unchanged` may give for each record the earlier one with its fingerprint, or -1.
    """
    earlier, folded = _match_records(before, after, unchanged)
    new = np.flatnonzero(earlier >= 0)
    old = earlier[new]
    lengths = np.diff(after.mention_start)
    same_authors = before.authors[old] == after.authors[new]
    same_authors &= np.diff(before.mention_start)[old] == lengths[new]

    shift = np.zeros(after.records, np.int32)
    shift[new] = before.mention_start[old] - after.mention_start[new]
    in_place = np.zeros(after.records, bool)
    in_place[new] = same_authors
    mention = np.arange(after.mentions, dtype=np.int32) + np.repeat(shift, lengths)
    mention[~np.repeat(in_place, lengths)] = -1
    for was, now in zip(old[~same_authors].tolist(), new[~same_authors].tolist(), strict=True):
        for place, position in align(before.forms_on(was), after.forms_on(now)).items():
            mention[after.mention_start[now] + position] = before.mention_start[was] + place

    changed = np.ones(after.records, bool)
    changed[new] = (before.fingerprint[old] != after.fingerprint[new]) | ~same_authors

    later = scattered(np.arange(after.mentions, dtype=np.int32), mention, before.mentions)
    for was, now in folded:
        for place, position in align(before.forms_on(was), after.forms_on(now)).items():
            later[before.mention_start[was] + place] = after.mention_start[now] + position
    return Matching(after, *spilled((mention, np.repeat(changed, lengths), later)))


def align(before: Sequence[str], after: Sequence[str]) -> dict[int, int]:
    """Map each earlier position on a record to its present one, leaving out names that are gone.

    Equal names match first, in their order as far as it was kept. A name with no equal matches a
    nearby one that could be a respelling of it.
    """
    old, new = (list(map(Name.from_form, forms)) for forms in (before, after))
    moved = {
        block.a + step: block.b + step
        for block in LCSseq.editops(
            [name.key for name in old], [name.key for name in new]
        ).as_matching_blocks()
        for step in range(block.size)
    }
    free = defaultdict(list)
    for position in _others(len(new), moved.values())[::-1]:
        free[new[position].key].append(position)
    for place in _others(len(old), moved):
        if free[old[place].key]:
            moved[place] = free[old[place].key].pop()

    places = _others(len(old), moved)
    unclaimed = dict(enumerate(_others(len(new), moved.values())))
    for distance in sorted(range(-_FARTHEST_RESPELLING, _FARTHEST_RESPELLING + 1), key=abs):
        for rank, place in enumerate(places):
            near = unclaimed.get(rank + distance)
            if near is not None and place not in moved and not conflict(old[place], new[near]):
                moved[place] = unclaimed.pop(rank + distance)
    return moved


def _others(count: int, taken: Iterable[int]) -> list[int]:
    return sorted(set(range(count)).difference(taken))


def _match_records(
    before: Trail, after: Trail, unchanged: Int32 | None
) -> tuple[Int32, list[tuple[int, int]]]:
    """Find the earlier record of each present one, or -1.

    Also return the pairs of a further earlier record and the present one that it was folded into.
    """
    earlier = np.full(after.records, -1, np.int32) if unchanged is None else unchanged.copy()
    free = np.ones(before.records + 1, bool)
    free[earlier] = False
    old, new = np.flatnonzero(free[:-1]), np.flatnonzero(earlier < 0)
    for fields in _AGREEMENTS:
        left, right = _pair_equal(_signature(before, old, fields), _signature(after, new, fields))
        earlier[new[right]] = old[left]
        old, new = np.delete(old, left), np.delete(new, right)
    folded, taken = _folded(before, old, after), set()
    for was, now in chain(
        folded.items(),
        _republished(before, old, after, new),
        _corrected(before, old[before.derived[old]], after, new),
    ):
        if was not in taken and earlier[now] < 0 and folded.get(was, now) == now:
            taken.add(was)
            earlier[now] = was
    return earlier, [(was, now) for was, now in folded.items() if was not in taken]


def _folded(before: Trail, old: Index, after: Trail) -> dict[int, int]:
    """Map those of the records `old` that are now folded copies to the records that hold them."""
    if after.copy_key is None or after.copy_record is None:
        return {}
    left, right = _pair_equal(before.key[old], after.copy_key)
    return dict(zip(old[left].tolist(), after.copy_record[right].tolist(), strict=True))


def _republished(before: Trail, old: Index, after: Trail, new: Index) -> Iterator[tuple[int, int]]:
    """Pair unmatched records that have the same title words and mostly the same authors.

    A journal sets a preprint's title in its own case and punctuation, and may shorten names.
    """
    old = old[np.bitwise_count(before.title_words[old]) >= _FEWEST_TITLE_WORDS]
    left, right = _pair_equal(before.title_words[old], after.title_words[new])
    for was, now in zip(old[left].tolist(), new[right].tolist(), strict=True):
        ours, theirs = before.forms_on(was), after.forms_on(now)
        if 2 * len(align(ours, theirs)) > max(len(ours), len(theirs)):
            yield was, now


def _signature(trail: Trail, records: Index, fields: Sequence[str]) -> UInt64:
    """Hash the fields of each record. The hash is 0 where the first field is missing."""
    columns = [getattr(trail, field)[records] for field in fields]
    return np.where(columns[0] == 0, np.uint64(0), mix(columns))


def _pair_equal(left: UInt64, right: UInt64) -> tuple[Int32, Int32]:
    """Pair the n-th occurrence of a value in `left` with its n-th in `right`. 0 never pairs."""
    (left, left_order), (right, right_order) = ascending(left), ascending(right)
    at = np.searchsorted(left, right) + np.arange(len(right)) - np.searchsorted(right, right)
    found = np.flatnonzero((at < len(left)) & (right != 0))
    found = found[left[at[found]] == right[found]]
    return left_order[at[found]], right_order[found]


def _corrected(before: Trail, old: Index, after: Trail, new: Index) -> Iterator[tuple[int, int]]:
    """Pair unmatched records of which one could be a corrected form of the other, best first.

    They have the same authors, venue and year, or half of their authors and of their title words.
    """
    if not len(old) or not len(new):
        return
    left, right, shared = _shared_names(before, old, after, new)
    old, new = old[left], new[right]
    lengths = np.diff(before.mention_start)[old], np.diff(after.mention_start)[new]
    authors = np.minimum(shared / np.minimum(*lengths), 1)
    bits = before.title_words[old], after.title_words[new]
    words = np.bitwise_count(bits[0] & bits[1]) / np.maximum(np.bitwise_count(bits[0] | bits[1]), 1)
    same_title, same_authors, same_place = (
        getattr(before, field)[old] == getattr(after, field)[new]
        for field in ("title", "authors", "place")
    )
    alike = (same_authors & same_place) | ((authors >= 0.5) & (words >= 0.5))
    # If the titles differ, two DOIs mean two papers, such as the parts of a series.
    alike &= (before.doi[old] == 0) | (after.doi[new] == 0)
    likeness = 2 * words + authors + 0.25 * same_title + 0.25 * same_authors + 0.25 * same_place
    best = np.flatnonzero(alike)
    best = best[np.lexsort((new[best], old[best], -likeness[best]))]
    yield from zip(old[best].tolist(), new[best].tolist(), strict=True)


def _shared_names(
    before: Trail, old: Index, after: Trail, new: Index
) -> tuple[Index, Index, Index]:
    """Find the pairs of records that share names: their indices in `old` and `new`, and a count."""
    from scipy import sparse  # slow to import, and most runs never get here

    starts, forms = [], []
    for trail, records in ((before, old), (after, new)):
        start, mentions = take_rows(trail.mention_start, records)
        starts.append(start)
        forms.append(hashes(trail.forms)[trail.spelling[mentions]])
    distinct, column = np.unique(np.concatenate(forms), return_inverse=True)
    columns = np.split(column, [len(forms[0])])
    counts = [np.bincount(side, minlength=len(distinct)) for side in columns]
    telling = (counts[0] * counts[1] <= _MOST_PAIRS_A_NAME).astype(np.int32)
    left, right = (
        sparse.csr_array((telling[side], side, start), shape=(len(start) - 1, len(distinct)))
        for side, start in zip(columns, starts, strict=True)
    )
    left.eliminate_zeros()
    shared = (left @ right.T).tocoo()
    return shared.row, shared.col, shared.data
