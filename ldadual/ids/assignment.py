"""The stage `assign-ids`: persons inherit the previous result's ids, or get new ones."""

from typing import Any

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Int32,
    Int64,
    UInt64,
    locate,
    look_up,
    offsets,
    owners,
    ranked,
)
from ldadual.columns.strings import Strings
from ldadual.columns.texts import join, mix, replace
from ldadual.corpus import Corpus
from ldadual.files.artifacts import digests
from ldadual.ids.artifact import NUMBERS, Displaced, Ids
from ldadual.ids.display_names import display_names
from ldadual.ids.inheritance import Claims, inherit, retire
from ldadual.ids.labels import carry_labels, spelling_hashes
from ldadual.ids.pieces import ragged_pieces
from ldadual.ids.revival import (
    brings_new_mentions,
    past_persons,
    restore_past,
    revive,
    still_absent,
    with_returned,
)
from ldadual.ids.trail import Trail
from ldadual.resolve.resolution import Persons
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers


def assign_ids(
    corpus: Corpus, persons: Persons, previous: Ids | None = None, *, workers: Workers | None = None
) -> Ids:
    """Give each person an id. With `previous`, persons keep theirs, and none passes to another.

    In a split the largest part keeps the id. In a merge the person that brings most mentions keeps
    its id, and the others' ids are retired. A person that comes back gets its id back. Where a
    correction says that a mention is, or is not, the person with some id, that comes first.
    """
    persons.require_corpus(corpus)
    claims, workers = Claims.of(persons), workers or Workers(1)
    numbers, spelled = workers.side_by_side(
        lambda: _numbers(corpus, persons, previous, claims),
        lambda: spelling_hashes(corpus, persons.label, persons.groups),
    )
    names = _names(corpus, persons.label, numbers["number"], spelled, previous)
    named = np.array(list(claims.names), np.int32)
    claimed = {
        kind: sorted(set(rows[:, 0].tolist()) - {-1})
        for kind, rows in (("claimed", claims.claimed), ("disowned", claims.disowned))
    }
    ids = Ids(
        parameters={kind: found for kind, found in claimed.items() if found},
        inputs=digests(corpus, persons, previous),
        names=spilled(replace(names, named, Strings.of(claims.names.values()))),
        label=persons.label,
        displaced=_displaced(persons),
        **numbers,
    )
    ids.person_labels = carry_labels(corpus, ids, previous, named, spelled, workers)
    return ids


def _names(
    corpus: Corpus, label: Int32, number: Int64, spelled: UInt64, previous: Ids | None
) -> Strings:
    """Choose the display names. A person whose spellings are as they were keeps its name."""
    basis = previous.person_labels.basis if previous and previous.person_labels else None
    if previous is None or basis is None:
        return display_names(corpus.spellings, corpus.forms, corpus.spelling, label)
    row = locate(number, previous.number)
    changed = look_up(basis, row, 0) != spelled
    mentions = np.flatnonzero(look_up(changed, label))
    among_changed = offsets(changed)[label[mentions]]
    names = display_names(corpus.spellings, corpus.forms, corpus.spelling[mentions], among_changed)
    row[changed] = len(previous) + np.arange(len(names))
    return join(previous.names, names).take(row)


def _numbers(
    corpus: Corpus, persons: Persons, previous: Ids | None, claims: Claims
) -> dict[str, Any]:
    """Work out the fields of `Ids` that hold the ids, and those that a later run will need."""
    label = persons.label

    def new_numbers(chosen: Bool, issued: Int64) -> Int64:
        return _new_numbers(
            _contents(corpus.fingerprint, corpus.mention_start, label, chosen), issued
        )

    everyone = np.ones(persons.groups, bool)
    if previous is None:
        none = np.zeros(0, np.int64)
        number = new_numbers(everyone, issued=none)
        return {"trail": Trail.of(corpus), "number": number, "retired": none, "successor": none}

    matching = previous.follow(corpus)
    returned = previous.absent.returned(matching) if previous.absent else np.zeros(0, np.int32)
    known, extended = with_returned(previous, matching, returned)
    predecessor, part = inherit(known, persons, extended, claims)
    number = look_up(known.number, predecessor)
    trail, grown = matching.trail, brings_new_mentions(previous, matching, extended.mention)
    if previous.past or not grown:
        content = _contents(trail.fingerprint, trail.mention_start, label, everyone)
    if previous.past:
        restore_past(previous.past, content, number, label, claims)
    revive(known, extended.later, label, number, claims)
    number[number < 0] = new_numbers(number < 0, np.append(previous.number, previous.retired))

    retired, successor, former = retire(known, label, number, extended.later, part)
    past = None
    if not grown:
        before, those = previous.trail, np.ones(len(previous), bool)
        then = _contents(before.fingerprint, before.mention_start, previous.label, those)
        past = past_persons(previous, then, content, number)
    return {
        "trail": trail,
        "number": number,
        "retired": retired,
        "successor": successor,
        "former": former,
        "absent": still_absent(previous, matching, returned),
        "past": past,
    }


def _displaced(persons: Persons) -> Displaced | None:
    if not (before := persons.unedited):
        return None
    person_on = np.full(len(before.touched) + 1, -1, np.int32)  # by the resolver's group
    person_on[before.group] = np.arange(persons.groups)
    unmoved: Int32 = person_on[before.label]
    mention = np.flatnonzero(unmoved != persons.label).astype(np.int32)
    return Displaced(mention, unmoved[mention])


def _contents(fingerprint: UInt64, mention_start: Int64, label: Int32, chosen: Bool) -> UInt64:
    """A hash of each chosen person's set of mentions, from the fingerprints of their records."""
    total = np.zeros(len(chosen), np.uint64)
    for records, mentions, start in ragged_pieces(mention_start):
        person = label[mentions]
        mention = np.flatnonzero(look_up(chosen, person))
        record = owners(start)[mention]
        hashed = mix([fingerprint[records][record], mention - start[record]])
        np.add.at(total, person[mention], hashed)
    return total[chosen]


def _new_numbers(contents: UInt64, issued: Int64) -> Int64:
    """Draw a distinct number for each person, avoiding those that were `issued` before.

    They are hashed from the persons' mentions, and not counted up. So they do not depend on the
    order of the input, and a run that was rolled back cannot have given them to other persons.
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
