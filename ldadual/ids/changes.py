"""What happened to each person between two results."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Index, Int32, ascending, locate, look_up
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns, texts_at
from ldadual.columns.texts import hashes, join
from ldadual.ids.artifact import Ids
from ldadual.ids.overlaps import Overlaps

KINDS = ("merged", "split", "gone", "changed", "new")  # in the order of the table


@dataclass(eq=False)
class Side:
    """The persons of one result."""

    ids: Strings
    names: Strings
    label: Int32  # by mention

    @classmethod
    def of(cls, ids: Ids) -> "Side":
        return cls(ids.texts(), ids.names, ids.label)


@dataclass(eq=False)
class Changes:
    """A row for each person that has changed, and the number of mentions that are affected."""

    # By row.
    kind: Index  # into KINDS
    person: Strings
    name: Strings
    other: Strings  # the successor of a merged person, or the origin of one split off
    mentions: Index
    gained: Index
    lost: Index

    earlier: int  # mentions of the earlier result
    moved: int  # those of them that changed person or vanished
    vanished: int
    records: int = 0  # of the earlier result, if a run has counted them
    dropped: int = 0  # those of them that have no mention left

    @property
    def share(self) -> float:
        """The share of the earlier mentions that changed person or vanished."""
        return self.moved / max(self.earlier, 1)

    @property
    def drops_too_much(self) -> bool:
        """Whether over a tenth of the earlier records have gone."""
        return 10 * self.dropped > self.records

    def counts(self) -> dict[str, int]:
        """The number of persons with each kind of change."""
        return dict(zip(KINDS, np.bincount(self.kind, minlength=len(KINDS)).tolist(), strict=True))

    def summary(self) -> str:
        persons = ", ".join(f"{count:,} {kind}" for kind, count in self.counts().items() if count)
        line = f"persons: {persons or 'no change'}"
        if self.earlier:
            line += (
                f"; of {self.earlier:,} earlier mentions, {self.moved - self.vanished:,} changed "
                f"person and {self.vanished:,} vanished ({self.share:.2%} in all)"
            )
        return line

    def figures(self) -> dict[str, object]:
        mentions = {"earlier": self.earlier, "moved": self.moved, "vanished": self.vanished}
        return {"persons": self.counts(), "mentions": mentions, "share": self.share}

    def columns(self) -> Columns:
        """The table changes.csv."""
        names = ("person", "name", "other", "mentions", "gained", "lost")
        change = Strings.of(KINDS).take(self.kind)
        return {"change": change, **{name: getattr(self, name) for name in names}}


def changes_since(previous: Ids | None, ids: Ids) -> Changes:
    """The changes that led from `previous` to `ids`, which were assigned after them."""
    after = Side.of(ids)
    if previous is None:
        nothing = np.zeros(0, np.int32)
        before = Side(Strings.of([]), Strings.of([]), nothing)
        overlaps = Overlaps.between(nothing, ids.label, np.full(len(ids.label), -1))
        return tabulate(before, after, overlaps, np.full(len(ids), -1), nothing)
    matching = previous.follow_trail(str(ids.inputs.get("corpus")), lambda: ids.trail)
    predecessor = locate(ids.number, previous.number)
    successor = look_up(locate(ids.successor, ids.number), locate(previous.number, ids.retired))
    overlaps = Overlaps.between(previous.label, ids.label, matching.mention)
    return tabulate(Side.of(previous), after, overlaps, predecessor, successor)


def tabulate(
    before: Side, after: Side, overlaps: Overlaps, predecessor: Index, successor: Index
) -> Changes:
    """List the changes. `predecessor` is the earlier person that each later one continues, or -1.

    For each earlier person that is not continued, `successor` is the later one that took it over,
    or -1.
    """
    stayed = overlaps.take(predecessor[overlaps.new] == overlaps.old)
    kept = np.zeros(len(after.ids), np.int64)
    kept[stayed.new] = stayed.count
    continued = predecessor >= 0
    gained = overlaps.new_size - kept
    lost = look_up(overlaps.old_size, predecessor, 0) - kept
    renamed = look_up(hashes(before.names), predecessor, 0) != hashes(after.names)
    renamed &= len(before.names.data) > 0 and len(after.names.data) > 0  # a table may have none
    origin = np.where(continued, -1, overlaps.origins())
    ended = np.ones(len(before.ids), bool)
    ended[predecessor[continued]] = False

    # A merged or gone person is an earlier one; the other rows tell of later persons.
    old = np.flatnonzero(ended)
    new = np.flatnonzero(~continued | renamed | (gained > 0) | (lost > 0))
    merged, split, gone, changed, fresh = range(len(KINDS))
    kind = np.append(
        np.where(successor[old] >= 0, merged, gone),
        np.select([continued[new], origin[new] >= 0], [changed, split], fresh),
    )
    none = np.zeros(len(old), np.int64)
    mentions = np.append(none, overlaps.new_size[new])
    gained = np.append(none, gained[new])
    lost = np.append(overlaps.old_size[old], lost[new])
    order = ascending(pack(kind, np.iinfo(np.int32).max - gained - lost))[1]
    return Changes(
        kind[order],
        _stacked(before.ids, old, after.ids, new, order),
        _stacked(before.names, old, after.names, new, order),
        _stacked(after.ids, successor[old], before.ids, origin[new], order),
        mentions[order],
        gained[order],
        lost[order],
        earlier=len(before.label),
        moved=len(before.label) - int(kept.sum()),
        vanished=len(before.label) - int(overlaps.count.sum()),
    )


def _stacked(top: Strings, top_rows: Index, rest: Strings, rows: Index, order: Index) -> Strings:
    """Join some rows of `top` and some of `rest`, and put them in `order`. Row -1 is empty."""
    return join(texts_at(top, top_rows), texts_at(rest, rows)).take(order)
