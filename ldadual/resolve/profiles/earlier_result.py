"""What an earlier result still says about the present corpus."""

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, counts_of, look_up
from ldadual.columns.packed import pack, unpack
from ldadual.corpus import Corpus
from ldadual.evidence.tables import Evidence
from ldadual.resolve.resolution import (
    FIRST_CORRECTION_SCOPE,
    JUDGED,
    Cause,
    Constraints,
    Earlier,
    Links,
    Persons,
)
from ldadual.resolve.rules import labels_of, spanning
from ldadual.runtime.spill import spilled

# A name is resolved afresh each time that its number of mentions passes a power of this. So no
# decision rests on much less evidence than there is, and a small addition reopens few names.
_GROWTH = 1.5
# The parameter that counts the mentions which updates have added or changed since the last run.
UPDATED = "updated_mentions"
_MOST_UPDATED = 0.05  # past this share of the mentions, a run does not hold to the updates' persons


def separations(constraints: Constraints) -> Links:
    """The mentions that corrections keep apart, noted so that withdrawing one can undo it."""
    marks = constraints.marks
    rows = np.flatnonzero(marks.scope >= FIRST_CORRECTION_SCOPE)
    rows = rows[np.argsort(marks.scope[rows], kind="stable")]
    pairs = np.flatnonzero(np.diff(marks.scope[rows]) == 0)
    return Links.of(marks.mention[rows[pairs]], marks.mention[rows[pairs + 1]], Cause.CORRECTION, 0)


def outgrown(evidence: Evidence, earlier: Earlier) -> Bool:
    """Mark the earlier persons with a name that has grown enough to be resolved afresh.

    The result has one more item, so that it can be indexed with -1 for a new mention.
    """
    block = look_up(evidence.commonness.short, evidence.corpus.name)
    now = counts_of(block)
    before = now - counts_of(block[earlier.mention < 0], len(now))
    steps = np.floor(np.log([before.clip(1), now.clip(1)]) / np.log(_GROWTH))
    due = np.zeros(earlier.persons.groups + 1, bool)
    due[earlier.person[look_up(steps[0] < steps[1], block)]] = True
    return due


def without_other_surname(earlier: Earlier, reopened: Bool) -> Bool:
    """Mark the unchanged mentions of those `reopened` persons that were neither joined to another
    surname nor nearly so. To look for one again would cost almost as much as in a whole run."""
    old, settled = earlier.persons, reopened.copy()
    for links in (old.merges, old.near_misses):
        linked = links.take(links.caused_by(Cause.OTHER_SURNAME, Cause.CORRECTION))
        settled[old.label[linked.left]] = settled[old.label[linked.right]] = False
    return look_up(settled, earlier.person, settled[-1]) & ~earlier.changed


def updated_mentions(earlier: Earlier) -> int:
    """How many mentions updates have added or changed since the last run."""
    return int(earlier.persons.parameters.get(UPDATED, 0))


def is_much_updated(earlier: Earlier) -> bool:
    return updated_mentions(earlier) > _MOST_UPDATED * len(earlier.mention)


def previous_persons(constraints: Constraints, earlier: Earlier, reopened: Bool) -> Int32:
    """Each mention's earlier person, or -1 where there is none, where that person is `reopened`,
    or where a correction may have made it.

    Persons that a constraint links count as one, or holding to them would tear the link's ends out.
    """
    free = (reopened | _recorrected(constraints, earlier))[:-1]
    links = constraints.links.through(earlier.person)
    links = links.take(~(look_up(free, links.left, True) | look_up(free, links.right, True)))
    held_as = np.where(free, np.int32(-1), labels_of(len(free), links))
    return spilled(look_up(held_as, earlier.person))


def carried_over(
    corpus: Corpus, constraints: Constraints, earlier: Earlier, reopened: Bool
) -> tuple[Links, Links, Bool]:
    """The merges and near misses that still stand, and the mentions that must be resolved anew.

    A person is taken apart if it is `reopened`, if it lost a mention, if one of its records
    changed, or if the present constraints disagree with it. A mention that returns is resolved
    anew, but does not take its old person apart.
    """
    old, person = earlier.persons, earlier.person
    present = np.full(len(old.label), -1, np.int32)
    same = (earlier.mention >= 0) & ~earlier.changed
    present[earlier.mention[same]] = np.arange(corpus.mentions, dtype=np.int32)[same]
    undone = reopened | _recorrected(constraints, earlier)
    undone[_held_by_lapsed_ids(constraints, old, present, corpus.mentions)] = True
    undone[old.label[np.flatnonzero(present[: len(present) - earlier.returned] < 0)]] = True

    def standing(links: Links) -> Links:
        now = links.through(np.where(look_up(undone, old.label), np.int32(-1), present))
        return now.take((now.left >= 0) & (now.right >= 0))

    def freed() -> Bool:
        return look_up(undone, person, True) | ~same

    merges = Links.concatenate([constraints.links, standing(old.merges)])
    if len(constraints.links) or len(constraints.marks.mention):
        label, kept = labels_of(corpus.mentions, merges), np.where(freed(), np.int32(-1), person)
        doubted = person[look_up(_in_doubt(corpus, constraints, label, kept), label)]
        if not undone[doubted[doubted >= 0]].all():
            undone[doubted] = True
            merges = Links.concatenate([constraints.links, standing(old.merges)])
        merges = spanning(corpus.mentions, merges)
    near_misses = old.near_misses.take(old.near_misses.caused_by(*JUDGED))
    return merges, standing(near_misses), freed()


def _recorrected(constraints: Constraints, earlier: Earlier) -> Bool:
    """Mark the earlier persons that corrections shaped, if the corrections have changed since."""
    old = earlier.persons
    shaped = np.zeros(old.groups + 1, bool)
    if old.parameters.get("corrections") != constraints.parameters.get("corrections"):
        for links in (old.merges, old.near_misses):
            corrected = links.take(links.caused_by(Cause.CORRECTION))
            shaped[old.label[corrected.left]] = shaped[old.label[corrected.right]] = True
    return shaped


def _held_by_lapsed_ids(
    constraints: Constraints, old: Persons, present: Int32, mentions: int
) -> Int32:
    """Find the earlier persons joined by an author id that no longer binds, as a placeholder."""
    by_id = old.merges.take(old.merges.caused_by(Cause.VENDOR_ID))
    if not len(by_id):
        return np.zeros(0, np.int32)
    group, now = labels_of(mentions, constraints.links), by_id.through(present)
    return old.label[by_id.left[group[now.left] != group[now.right]]]


def _in_doubt(corpus: Corpus, constraints: Constraints, label: Int32, person: Int32) -> Bool:
    """Mark the groups in which the constraints added to an earlier person what may not fit it."""
    doubted = np.zeros(len(label), bool)
    marks = constraints.marks
    doubted[_with_two(label[marks.mention], marks.scope, marks.value)] = True
    grown = np.zeros(len(label), bool)
    links = constraints.links
    grown[label[links.left[person[links.left] != person[links.right]]]] = True
    mentions = np.flatnonzero(look_up(grown, label))
    group, old = label[mentions], person[mentions] >= 0
    doubted[_with_two(group, corpus.record[mentions], mentions)] = True
    doubted[_with_two(group[old], group[old], person[mentions][old])] = True
    names = pack(group, corpus.name[mentions])
    doubted[unpack(np.setdiff1d(names[~old], names[old]))[0]] = True
    return doubted


def _with_two(group: Index, scope: Index, value: Index) -> Index:
    """The groups that have two values in one scope."""
    order = np.lexsort((scope, group))
    group, scope, value = group[order], scope[order], value[order]
    return group[1:][(np.diff(group) == 0) & (np.diff(scope) == 0) & (np.diff(value) != 0)]
