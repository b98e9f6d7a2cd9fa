"""Give a person an id that it has had before, after records return or a row is withdrawn."""

from dataclasses import replace

import numpy as np

from ldadual.columns.arrays import Index, Int32, Int64, UInt64, among, locate, look_up, ranked
from ldadual.columns.texts import mix
from ldadual.ids.absent import Absent, Membership
from ldadual.ids.artifact import Displaced, Former, Ids, PastPersons
from ldadual.ids.correspondence import Matching
from ldadual.ids.inheritance import Claims
from ldadual.ids.overlaps import best_of, count_pairs


def with_returned(previous: Ids, matching: Matching, returned: Int32) -> tuple[Ids, Matching]:
    """Extend the previous ids and their matching, as if the `returned` mentions had never left.

    A retired id of theirs counts as a previous person too, so that it can be inherited.
    """
    absent = previous.absent
    if absent is None or returned.max(initial=-1) < 0:
        return previous, matching
    held = np.flatnonzero((returned >= 0) & (absent.tie != Membership.FORMER))
    number = np.append(previous.number, np.setdiff1d(absent.number[held], previous.number))
    added = np.arange(len(held), dtype=np.int32) + np.int32(len(previous.label))
    mention = matching.mention.copy()
    mention[returned[held]] = added

    none = np.zeros(0, np.int32)
    displaced, former = previous.displaced or Displaced(none, none), previous.former
    former = former or Former(none, none)
    moved = added[absent.tie[held] == Membership.MOVED]
    displaced = Displaced(
        np.append(displaced.mention, moved), np.append(displaced.person, np.full_like(moved, -1))
    )
    retired = locate(absent.number, previous.retired)
    theirs = np.flatnonzero((returned >= 0) & (retired >= 0))
    ids = replace(
        previous,
        number=number,
        label=np.append(previous.label, locate(absent.number[held], number).astype(np.int32)),
        displaced=displaced if len(displaced.mention) else None,
        former=Former(
            np.append(former.retired, retired[theirs].astype(np.int32)),
            np.append(former.mention, mention[returned[theirs]]),
        ),
    )
    return ids, replace(matching, mention=mention, later=np.append(matching.later, returned[held]))


def still_absent(previous: Ids, matching: Matching, returned: Int32) -> Absent | None:
    """The previous result's absent mentions that have not `returned`, and those that left now."""
    mention = np.flatnonzero(matching.later < 0)
    person = previous.label[mention]
    number = previous.number[person]
    tie = np.where(
        previous.resolver_label[mention] == person, Membership.RESOLVED, Membership.MOVED
    )
    if former := previous.former:
        rows = matching.later[former.mention] < 0
        mention = np.append(mention, former.mention[rows])
        number = np.append(number, previous.retired[former.retired[rows]])
        tie = np.append(tie, np.full(np.count_nonzero(rows), Membership.FORMER))
    left = Absent.of(previous.trail, mention, number, tie)
    before = previous.absent and previous.absent.where(returned < 0)
    return before.followed_by(left) if before and left else before or left


def restore_past(
    past: PastPersons, content: UInt64, number: Int64, label: Int32, claims: Claims
) -> None:
    """Give a person with exactly the mentions of a past person that one's id, if no row objects.

    `content` is the hash of each person's mentions. The oldest id comes first, so that going back
    to any earlier state gives that state's ids. A person that loses its id to another is left with
    -1.
    """

    def by_person(*tables: Int64) -> dict[int, set[int]]:
        found: dict[int, set[int]] = {}
        for id_, mention in np.concatenate(tables).tolist():
            found.setdefault(int(label[mention]), set()).add(id_)
        return found

    wanted = by_person(claims.claimed, claims.kept) | by_person(claims.merged)
    disowned, claimed = by_person(claims.disowned), set().union(*wanted.values())
    given: dict[int, int] = {}  # by id: its person
    served: set[int] = set()
    persons = locate(past.content, content)
    for person, id_ in np.column_stack([persons, past.number])[persons >= 0].tolist():
        allowed = id_ in wanted[person] if person in wanted else id_ not in claimed
        if (
            allowed
            and id_ not in disowned.get(person, ())
            and not (id_ in given or person in served)
        ):
            given[id_] = person
            served.add(person)
    ids = np.array(list(given), np.int64)
    number[among(number, ids)] = -1
    number[list(given.values())] = ids


def past_persons(previous: Ids, then: UInt64, content: UInt64, number: Int64) -> PastPersons | None:
    """Add to the past persons each previous person whose mentions or id have now changed.

    `then` and `content` are the hashes of the previous and of the present persons' mentions.
    """
    changed = look_up(number, locate(then, content)) != previous.number
    past = previous.past or PastPersons(then[:0], number[:0])
    pairs = np.append(past.content, then[changed]), np.append(past.number, previous.number[changed])
    first = np.sort(ranked(mix(pairs))[1])
    return PastPersons(pairs[0][first], pairs[1][first]) if len(first) else None


def revive(previous: Ids, later: Int32, label: Int32, number: Int64, claims: Claims) -> None:
    """Give a person that has no id the retired id whose mentions it mostly holds, if there is one.

    If A was merged into B, and B into C, then B's former mentions include A's. So the mentions that
    had no older id count first.
    """
    if not (former := previous.former) or number.min(initial=0) >= 0:
        return
    rows = np.flatnonzero(later[former.mention] >= 0)
    retired, mention = former.retired[rows], former.mention[rows]
    oldest = np.full(len(later), len(previous.retired), np.int32)
    np.minimum.at(oldest, mention, retired)
    person = label[later[mention]]
    id_, holder, count = count_pairs(retired, person)
    pair = ranked(retired.astype(np.int64) << 32 | person)[2]
    own = np.bincount(pair, oldest[mention] == retired, len(count)).astype(np.int64)
    best = best_of(id_, len(previous.retired), own, count)
    best = best[(best >= 0) & ~among(previous.retired, number)]
    disowned = {(claim, int(label[at])) for claim, at in claims.disowned.tolist()}
    for at in best[np.argsort(-count[best], kind="stable")].tolist():
        revived = int(previous.retired[id_[at]])
        if number[holder[at]] < 0 and (revived, holder[at]) not in disowned:
            number[holder[at]] = revived


def brings_new_mentions(previous: Ids, matching: Matching, seen: Index) -> bool:
    """Whether a present mention is not among those `seen` before, nor on a copy that was folded."""
    trail = matching.trail
    records = np.searchsorted(trail.mention_start, np.flatnonzero(seen < 0), side="right") - 1
    copies = previous.trail.copy_key
    return bool(len(records) if copies is None else not among(trail.key[records], copies).all())
