"""Apply `move`, `merge` and `name` rows to the persons that a resolver made."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from ldadual.corpus import Corpus
from ldadual.corrections.moves import Arrangement, Group, rows_for_resolver
from ldadual.corrections.notices import Notice, NoticeKind
from ldadual.corrections.rows import Correction
from ldadual.corrections.table import about_institutions
from ldadual.resolve.resolution import EDITS, Cause, Constraints, Links, Persons, Unedited
from ldadual.resolve.rules import resolution_of

Parts = dict[Group, list[int]]  # a person's mentions, by the group that they came with


@dataclass(eq=False)
class Curated(Constraints):
    """Constraints, with the rows of corrections that they come from."""

    rows: list[Correction] = field(default_factory=list)


def apply_rows(corpus: Corpus, resolved: Persons, rows: Sequence[Correction]) -> Persons:
    """Apply to a resolver's persons the rows that were not given to it as constraints."""
    persons = resolved
    editing = sum(row.applied and row.about_persons for row in rows)
    if editing > len(rows_for_resolver(rows)):
        arrangement = Arrangement(corpus, resolved.label, rows)
        _report(corpus, arrangement)
        persons = _arranged(corpus, resolved, arrangement)
    for row in rows:
        _warn_if_it_drew_others(corpus, persons, row)
    if said := about_institutions(rows):  # whoever reads the persons applies these
        edits = persons.parameters.get(EDITS, {}) | {"institutions": said}
        persons = replace(persons, parameters=persons.parameters | {EDITS: edits})
    return persons


def _report(corpus: Corpus, arrangement: Arrangement) -> None:
    """Raise an error for a contradiction that involves a new row. Only warn of the others."""
    for refusal in arrangement.refusals:
        if any(row.proposed for row in refusal.rows):
            raise refusal.as_error()
    for refusal in arrangement.refusals:
        refusal.warn()
    for mention, row in arrangement.left_out.items():
        key = corpus.mention_key(mention)
        Notice(NoticeKind.LEFT_OUT, [row], "", [key]).warn(
            f"{row} leaves out {key}, since both persons are authors of that record"
        )


def _arranged(corpus: Corpus, resolved: Persons, arrangement: Arrangement) -> Persons:
    """Rewrite the log of merges so that it gives the persons of the arrangement."""
    label, persons = resolved.label, arrangement.persons()
    moved = np.array(sorted(arrangement.placed), np.int32)
    touched = np.zeros(resolved.groups, bool)
    touched[label[moved]] = True
    joins = []
    for person, parts in persons.items():
        host, *others = sorted(parts, key=lambda group: group != person)
        joins += [(parts[group][0], parts[host][0]) for group in others]
    left, right = np.array(joins, np.int32).reshape(-1, 2).T
    touched[label[left]] = True

    replaced = touched[label[resolved.merges.left]]
    merges = [
        resolved.merges.take(~replaced),
        _without(resolved.merges.take(replaced), set(arrangement.placed)),
        Links.of(left, right, Cause.CORRECTION),
    ]
    hidden = touched[label[resolved.near_misses.left]] | touched[label[resolved.near_misses.right]]
    stand_in = _stand_ins(arrangement, persons)
    near_misses = [
        resolved.near_misses.take(~hidden),
        _through(resolved.near_misses.take(hidden), stand_in),
        _through(Links.of(moved, moved, Cause.CORRECTION, 0), stand_in, right_only=True),
    ]
    edited = resolution_of(
        Persons,
        corpus,
        Links.concatenate(merges),
        Links.concatenate(near_misses),
        parameters=resolved.parameters | {EDITS: _for_ids(arrangement, persons)},
        inputs=resolved.inputs,
    )

    group = np.empty(edited.groups, np.int32)
    group[edited.label] = label
    for person, parts in persons.items():
        group[edited.label[_any_mention(parts)]] = person if isinstance(person, int) else -1
    edited.unedited = Unedited(
        label, group, touched, resolved.merges.take(replaced), resolved.near_misses.take(hidden)
    )
    return edited


def _for_ids(arrangement: Arrangement, persons: dict[Group, Parts]) -> dict[str, Any]:
    """Collect what `assign_ids` and readers need of the rows. A mention stands for its person."""
    kept, merged, names = {}, {}, {}
    unapplied = {refusal.row.id: refusal.problem for refusal in arrangement.refusals}
    for row in arrangement.rows.values():
        side = row.sides[0] if row.kind == "name" else row.sides[1]
        if side.person < 0 and row.kind != "name":
            continue
        group = arrangement.group_named(side)
        person = arrangement.person_of(group)
        if person not in persons:
            if row.kind == "name":
                unapplied[row.id] = f"no mention is left to be person {row.mention}"
                Notice(NoticeKind.EMPTIED, [row], unapplied[row.id]).warn()
            continue
        mention = _any_mention(persons[person])
        if row.kind == "name":
            names[mention] = row.other
        for_resolver = row.kind in ("same", "different") and side.places
        if group == person and side.person >= 0 and not for_resolver:
            kept[side.person] = mention
            if row.kind == "merge":
                merged[mention] = side.person
    said = json.dumps([row.claim for row in arrangement.rows.values()])
    return {
        "rows": hashlib.sha256(said.encode()).hexdigest(),
        "kept": [[number, mention] for number, mention in kept.items()],
        "merged": [[number, mention] for mention, number in merged.items()],
        "names": [[mention, text] for mention, text in names.items()],
        "unapplied": unapplied,
    }


def _without(merges: Links, lifted: set[int]) -> Links:
    """Take the `lifted` mentions out of the merges, and keep all the others joined as before."""
    leader: dict[int, int] = {}

    def lead(mention: int) -> int:
        """Return the mention that represents this one's profile so far, if possible not lifted."""
        path = []
        while mention in leader:
            path.append(mention)
            mention = leader[mention]
        leader.update(dict.fromkeys(path, mention))
        return mention

    ends = np.column_stack([merges.left, merges.right])
    for row, pair in enumerate(ends.tolist()):
        leaders = list(map(lead, pair))
        ends[row] = [
            head if end in lifted else end for end, head in zip(pair, leaders, strict=True)
        ]
        stays, follows = sorted(leaders, key=lifted.__contains__)
        if stays != follows:
            leader[follows] = stays
    kept = np.flatnonzero(~np.isin(ends, list(lifted)).any(axis=1))
    return Links.of(ends[:, 0], ends[:, 1], merges.cause, merges.score).take(kept)


def _stand_ins(arrangement: Arrangement, persons: dict[Group, Parts]) -> dict[int, int]:
    """Map each moved mention to one that stayed in its old group, or to -1."""
    stayed = {group: mentions[0] for parts in persons.values() for group, mentions in parts.items()}
    return {m: stayed.get(int(arrangement.label[m]), -1) for m in arrangement.placed}


def _through(links: Links, stand_in: dict[int, int], *, right_only: bool = False) -> Links:
    """Replace the moved mentions in links by their stand-ins, and drop the links that lack one."""
    left, right = ([stand_in.get(m, m) for m in end.tolist()] for end in (links.left, links.right))
    links = Links.of(links.left if right_only else left, right, links.cause, links.score)
    return links.take((links.left >= 0) & (links.right >= 0))


def _any_mention(parts: Parts) -> int:
    return next(iter(parts.values()))[0]


def _warn_if_it_drew_others(corpus: Corpus, persons: Persons, row: Correction) -> None:
    """Warn if a `same` row with a person also brought along the rest of its mention's person.

    The user may have meant a move. A row between two mentions is meant to join their persons.
    """
    if row.kind != "same" or not row.joined:
        return
    person = persons.label[row.left]
    drawn = [m for m in row.joined[0] if m != row.left and persons.label[m] == person]
    if keys := list(map(corpus.mention_key, drawn)):
        Notice(NoticeKind.DREW_ALONG, [row], "", keys).warn(
            f"{row} drew along {len(keys):,} other mention(s), such as {keys[0]}; `move` moves one "
            "mention alone"
        )
