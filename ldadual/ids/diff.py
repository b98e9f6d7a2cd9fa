"""`diff`: the changes between any two results, which need not share their ids."""

from pathlib import Path

import numpy as np

from ldadual.columns.arrays import Int32, offsets
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, hashes, mix
from ldadual.errors import UserError
from ldadual.evaluation.labels import LabelTable
from ldadual.files.artifacts import StrPath
from ldadual.files.links import follow, locate_file
from ldadual.ids.artifact import Ids, id_number
from ldadual.ids.changes import Changes, Side, changes_since, tabulate
from ldadual.ids.correspondence import match
from ldadual.ids.display_names import display_names
from ldadual.ids.overlaps import Overlaps
from ldadual.ids.trail import Trail, hash_authors
from ldadual.ingest.record import DERIVED_PREFIX
from ldadual.names.parsing import parse_name


def compare(before: StrPath, after: StrPath) -> Changes:
    """List the changes from one result to another. Each is a result folder or a mentions table."""
    paths = follow(Path(before)), follow(Path(after))
    if all(locate_file(path / "ids.npz").is_file() for path in paths):
        old, new = (Ids.load(path / "ids.npz") for path in paths)
        if new.inputs.get(Ids.KIND) == old.digest:
            return changes_since(old, new)
        return _by_overlap(Side.of(old), Side.of(new), match(old.trail, new.trail).mention)
    tables = [LabelTable.read(_table_in(path)) for path in paths]
    named = all(table.spellings for table in tables)
    (old_side, old_trail), (new_side, new_trail) = (_from_table(table, named) for table in tables)
    return _by_overlap(old_side, new_side, match(old_trail, new_trail).mention)


def _by_overlap(before: Side, after: Side, mention: Int32) -> Changes:
    """Pair persons as `assign_ids` would, except that an ldadual id on both sides is one person.

    Other identifiers, such as row numbers, are not trusted, as they are often equal by chance.
    """
    overlaps = Overlaps.between(before.label, after.label, mention)
    part = overlaps.largest_parts()
    twin = find_all(after.ids, before.ids)
    kept = np.flatnonzero(twin >= 0)
    if not len(kept) or id_number(before.ids[kept[0]]) < 0:
        return tabulate(before, after, overlaps, overlaps.predecessors(part), part)
    part[kept] = twin[kept]
    predecessor = overlaps.predecessors(part)
    predecessor[twin[kept]] = kept
    return tabulate(before, after, overlaps, predecessor, part)


def _table_in(path: Path) -> Path:
    if not path.is_dir():
        return path
    if not (path / "mentions.csv").is_file():
        raise UserError(f"{path}: no result here; give a result folder or a mentions table")
    return path / "mentions.csv"


def _from_table(table: LabelTable, named: bool) -> tuple[Side, Trail]:
    """Build a table's persons and trail. Unless `named`, authors are matched by position alone."""
    order = np.lexsort((table.position, table.record))
    label, spelling = table.person[order].astype(np.int32), table.spelling[order]
    names = [parse_name(text) for text in [*table.spellings, ""]]
    spelling[spelling < 0] = len(table.spellings)
    forms = Strings.of(name.form for name in names)
    shown = display_names(Strings.of([*table.spellings, ""]), forms, spelling, label)
    if named:
        name = hashes(Strings.of(name.key for name in names))[spelling]
    else:
        used, spelling = np.unique(table.position[order], return_inverse=True)
        # the name of a group matches only itself
        forms = Strings.of(f"{position},group" for position in used)
        name = hashes(forms)[spelling]
    mention_start = offsets(np.bincount(table.record))
    key, authors = hashes(Strings.of(table.keys)), hash_authors(name, mention_start)
    missing = np.zeros(len(key), np.uint64)
    trail = Trail(
        fingerprint=mix([key, authors]),
        key=key,
        derived=np.array([named and text.startswith(DERIVED_PREFIX) for text in table.keys]),
        doi=missing,
        title=missing,
        title_words=missing,
        authors=authors,
        place=missing,
        mention_start=mention_start,
        spelling=spelling.astype(np.int32),
        forms=forms,
    )
    return Side(Strings.of(table.persons), shown, label), trail
