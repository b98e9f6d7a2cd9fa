"""Decide which earlier person's id each person keeps, and where the retired ids lead."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, Int64, locate, look_up
from ldadual.columns.checks import expect_indices
from ldadual.columns.packed import pack
from ldadual.errors import UserError
from ldadual.ids.artifact import Former, Ids, id_number
from ldadual.ids.correspondence import Matching
from ldadual.ids.overlaps import Overlaps, best_of, count_pairs
from ldadual.resolve.resolution import EDITS, Persons


@dataclass(eq=False)
class Claims:
    """What corrections say about persons. Each array has rows of an id's number and a mention."""

    claimed: Int64  # `same`: in a merge, the mention's person keeps this id
    disowned: Int64  # `different`: the mention's person does not get it
    kept: Int64  # `move`, `merge` and `name`: this is the mention's person
    merged: Int64  # `merge`: the same, even if another id brings more mentions
    names: dict[int, str]  # `name`: by person

    @classmethod
    def of(cls, persons: Persons) -> "Claims":
        def rows(pairs: Iterable[Any]) -> Int64:
            table = np.array(list(pairs), np.int64).reshape(-1, 2)
            expect_indices(table[:, 1], len(table), len(persons.label), "parameters")
            return table

        said, edits = persons.parameters, persons.parameters.get(EDITS, {})
        try:
            return cls(
                claimed=rows((id_number(id_), at) for id_, at in said.get("claimed", [])),
                disowned=rows((id_number(id_), at) for id_, at in said.get("disowned", [])),
                kept=rows(edits.get("kept", [])),
                merged=rows(edits.get("merged", [])),
                names={int(persons.label[at]): str(text) for at, text in edits.get("names", [])},
            )
        except (AttributeError, IndexError, OverflowError, TypeError, ValueError) as error:
            raise UserError("damaged persons file (bad parameters); make it again") from error


def inherit(
    previous: Ids, persons: Persons, matching: Matching, claims: Claims
) -> tuple[Int32, Int32]:
    """Match the persons with the earlier ones. In both returned arrays, -1 means none.

    The first gives for each person the earlier one whose id it keeps. The second gives for each
    earlier person the present one that holds most of it.

    Ids pass between the resolver's groups, as if no mention had been moved. So a person keeps its
    id however many mentions a curator moves to it or from it.
    """
    unedited = persons.unedited
    label = unedited.label if unedited else persons.label
    group = unedited.group if unedited else np.arange(persons.groups, dtype=np.int32)

    def named(overlaps: Overlaps, rows: Int64, new: Index) -> Bool:
        """Mark the overlaps between each row's id and that row's group in `new`."""
        if not len(rows):
            return np.zeros(len(overlaps.old), bool)
        old = locate(rows[:, 0], previous.number)
        wanted = pack(old, new)[(old >= 0) & (new >= 0)]
        return np.isin(pack(overlaps.old, overlaps.new), wanted)

    def hosts(rows: Int64) -> Int32:
        return group[persons.label[rows[:, 1]]]

    overlaps = Overlaps.between(previous.resolver_label, label, matching.mention, len(previous))
    overlaps = overlaps.take(~named(overlaps, claims.disowned, label[claims.disowned[:, 1]]))
    kept = named(overlaps, claims.kept, hosts(claims.kept))
    part = overlaps.largest_parts(kept, *_own_mentions(previous, overlaps, label, matching, claims))
    merged = named(overlaps, claims.merged, hosts(claims.merged))
    claimed = named(overlaps, claims.claimed, label[claims.claimed[:, 1]])
    # When a `different` row is withdrawn, the part that it sent away returns to the id it named.
    released = np.isin(overlaps.old, _released(previous, "disowned", claims.disowned))
    predecessor = look_up(overlaps.predecessors(part, merged, claimed, released), group)
    if not (unedited or previous.displaced):
        return predecessor, part

    # The remaining ids go to the persons that corrections made, or that a withdrawal has restored.
    free = np.ones(len(previous) + 1, bool)
    free[predecessor] = free[-1] = False
    asked = locate(claims.kept[:, 0], previous.number), persons.label[claims.kept[:, 1]]
    for old, new in zip(*asked, strict=True):
        if free[old] and predecessor[new] < 0:
            predecessor[new], free[old] = old, False
    overlaps = Overlaps.between(previous.label, persons.label, matching.mention)
    disowned = named(overlaps, claims.disowned, persons.label[claims.disowned[:, 1]])
    overlaps = overlaps.take(~disowned & free[overlaps.old])
    part = overlaps.largest_parts()
    return np.where(predecessor >= 0, predecessor, overlaps.predecessors(part)), part


def _released(previous: Ids, claim: str, now: Int64) -> Index:
    """Find the previous persons whose ids a row had claimed or disowned, but no row does `now`."""
    then = np.array(previous.parameters.get(claim, []), np.int64)
    released = locate(np.setdiff1d(then, now[:, 0]), previous.number)
    return released[released >= 0]


def _own_mentions(
    previous: Ids, overlaps: Overlaps, label: Int32, matching: Matching, claims: Claims
) -> list[Int64]:
    """Count, for each overlap of an id whose `same` rows are withdrawn, the id's own mentions.

    Such a row may have joined a larger person to it, which must not take the id when they part.
    """
    released = _released(previous, "claimed", claims.claimed)
    if not len(released) or previous.former is None:
        return []
    earlier = np.flatnonzero(np.isin(previous.resolver_label, released))
    earlier = np.setdiff1d(earlier[matching.later[earlier] >= 0], previous.former.mention)
    old, new, count = count_pairs(previous.resolver_label[earlier], label[matching.later[earlier]])
    return [look_up(count, locate(pack(overlaps.old, overlaps.new), pack(old, new)), 0)]


def _taken_back(mention: Index, owner: Index, stays: Bool) -> Bool:
    """Mark the mentions that a retired id only got by a merge, from an id that is now revived."""
    first = np.full(mention.max(initial=-1) + 1, len(stays))
    np.minimum.at(first, mention[~stays[owner]], owner[~stays[owner]])
    lent: Bool = owner > first[mention]
    return lent


def retire(
    previous: Ids, label: Int32, number: Int64, later: Int32, part: Int32
) -> tuple[Int64, Int64, Former | None]:
    """Return all retired ids, their successors, and their mentions. `number` has the present ids.

    An id leads to whoever now holds most of its mentions. If it has none left, it leads to wherever
    its earlier successor went.
    """
    lost = locate(previous.number, number) < 0
    ended = lost & (locate(previous.number, previous.retired) < 0)
    retired = np.append(previous.retired, previous.number[ended])
    continued_as = np.where(lost, look_up(number, part), previous.number)
    onward = look_up(continued_as, locate(previous.successor, previous.number))
    successor = np.append(np.where(onward >= 0, onward, previous.successor), continued_as[ended])

    mention = np.flatnonzero(look_up(ended, previous.label))
    owner = (len(previous.retired) + np.cumsum(ended) - 1)[previous.label[mention]]
    if previous.former:
        mention = np.append(previous.former.mention, mention)
        owner = np.append(previous.former.retired, owner)
    stays = locate(retired, number) < 0  # the others have been revived
    retired, successor = retired[stays], successor[stays]
    present = (later[mention] >= 0) & stays[owner] & ~_taken_back(mention, owner, stays)
    if not present.any():
        return retired, successor, None
    former = Former(
        *count_pairs((np.cumsum(stays) - 1)[owner[present]], later[mention[present]])[:2]
    )
    owner, person, count = count_pairs(former.retired, label[former.mention])
    best = best_of(owner, len(retired), count, number[person] == successor[owner])
    return retired, np.where(best >= 0, number[person[best]], successor), former
