"""The stage `assign-ids`: persons inherit the previous result's ids, or get new ones."""

import numpy as np

from ldadual.columns.arrays import Bool, Int32, Int64, UInt64, locate, offsets, ranked
from ldadual.columns.strings import Strings
from ldadual.columns.texts import look_up, mix, replace
from ldadual.corpus import Corpus
from ldadual.files.artifacts import digests
from ldadual.ids.artifact import NUMBERS, Displaced, Former, Ids
from ldadual.ids.display_names import display_names
from ldadual.ids.inheritance import Claims, inherit, retire
from ldadual.ids.labels import carry_labels
from ldadual.ids.trail import Trail
from ldadual.resolve.resolution import Persons
from ldadual.runtime.workers import Workers


def assign_ids(
    corpus: Corpus, persons: Persons, previous: Ids | None = None, *, workers: Workers | None = None
) -> Ids:
    """Give each person an id. With `previous`, persons keep theirs, and none is given twice.

    In a split the largest part keeps the id. In a merge the person that brings most mentions keeps
    its id, and the others' ids are retired. Where a correction says that a mention is, or is not,
    the person with some id, that comes first.
    """
    persons.require_corpus(corpus)
    claims = Claims.of(persons)
    (trail, number, retired, successor, former), names = (workers or Workers(1)).side_by_side(
        lambda: _numbers(corpus, persons, previous, claims),
        lambda: display_names(corpus.spellings, corpus.forms, corpus.spelling, persons.label),
    )
    named = np.array(list(claims.names), np.int32)
    claimed = sorted(set(claims.claimed[:, 0].tolist()) - {-1})
    ids = Ids(
        parameters={"claimed": claimed} if claimed else {},
        inputs=digests(corpus, persons, previous),
        number=number,
        names=replace(names, named, Strings.of(claims.names.values())),
        retired=retired,
        successor=successor,
        label=persons.label,
        trail=trail,
        displaced=_displaced(persons),
        former=former,
    )
    ids.person_labels = carry_labels(corpus, ids, previous, named=named)
    return ids


def _numbers(
    corpus: Corpus, persons: Persons, previous: Ids | None, claims: Claims
) -> tuple[Trail, Int64, Int64, Int64, Former | None]:
    """The corpus's trail and the persons' ids; then the retired ids, as `retire` gives them."""
    if previous is None:
        none, everyone = np.zeros(0, np.int64), np.ones(persons.groups, bool)
        number = _new_numbers(_hash_mentions(corpus, persons, everyone), issued=none)
        return Trail.of(corpus), number, none, none, None
    matching = previous.follow(corpus)
    predecessor, part = inherit(previous, persons, matching, claims)
    number = look_up(previous.number, predecessor)
    new, issued = predecessor < 0, np.append(previous.number, previous.retired)
    number[new] = _new_numbers(_hash_mentions(corpus, persons, new), issued)
    return matching.trail, number, *retire(previous, persons.label, number, matching.later, part)


def _displaced(persons: Persons) -> Displaced | None:
    if not (before := persons.unedited):
        return None
    person_on = np.full(len(before.touched) + 1, -1, np.int32)  # by the resolver's group
    person_on[before.group] = np.arange(persons.groups)
    unmoved: Int32 = person_on[before.label]
    mention = np.flatnonzero(unmoved != persons.label).astype(np.int32)
    return Displaced(mention, unmoved[mention])


def _hash_mentions(corpus: Corpus, persons: Persons, chosen: Bool) -> UInt64:
    """A hash of each chosen person's set of mentions."""
    mention = np.flatnonzero(chosen[persons.label])
    record = corpus.record[mention]
    hashed = mix([corpus.fingerprint[record], mention - corpus.mention_start[record]])
    total = np.zeros(np.count_nonzero(chosen), np.uint64)
    np.add.at(total, offsets(chosen)[persons.label[mention]], hashed)
    return total


def _new_numbers(contents: UInt64, issued: Int64) -> Int64:
    """Distinct numbers that are not among `issued`.

    They come from the persons' mentions and not from a counter. So they do not depend on the order
    of the input, and a run that was withdrawn, and is forgotten, cannot have given them to others.
    """
    number = np.empty(len(contents), np.int64)
    waiting = np.arange(len(contents))
    while len(waiting):
        contents = mix([contents + np.uint64(1)])
        drawn = (contents % np.uint64(NUMBERS)).astype(np.int64)
        free = np.zeros(len(drawn), bool)
        free[ranked(drawn)[1]] = True
        free &= locate(drawn, issued) < 0
        number[waiting[free]] = drawn[free]
        issued = np.append(issued, drawn[free])
        waiting, contents = waiting[~free], contents[~free]
    return number
