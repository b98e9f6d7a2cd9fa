"""Read the true person of each mention, from a table of labels or from the corpus's own ids."""

from array import array
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Int32, Int64
from ldadual.columns.packed import pack, unpack
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.tables import read_table, whole_number
from ldadual.names.parsing import parse_name
from ldadual.names.relations import conflict
from ldadual.runtime.progress import log

COLUMNS = ("record", "position", "person")
ID_KINDS = ("dblp", "orcid", "vendor")

_LARGEST_NUMBER = 10**9


class LabelRow(NamedTuple):
    line: int
    record: str
    position: int
    person: str
    name: str  # empty if the table has none, as is `group`
    group: str


class Numbering(dict[str, int]):
    """Numbers texts from 0, in the order that they are first looked up."""

    def __missing__(self, text: str) -> int:
        self[text] = len(self)
        return self[text]


@dataclass(eq=False)
class LabelTable:
    """A table of labels as columns, with a row a mention in the file's order. -1 means empty."""

    line: Int64
    record: Int64  # into `keys`
    position: Int64
    person: Int64  # into `persons`
    spelling: Int64  # into `spellings`
    group: Int64  # into `groups`
    keys: list[str]
    persons: list[str]
    spellings: list[str]
    groups: list[str]

    @classmethod
    def read(cls, path: StrPath) -> "LabelTable":
        keys, persons, spellings, groups = (Numbering() for _ in range(4))
        cells = array("q")
        for row in read_rows(path):
            cells.extend((row.line, keys[row.record], row.position, persons[row.person]))
            cells.append(spellings[row.name] if row.name else -1)
            cells.append(groups[row.group] if row.group else -1)
        if not cells:
            raise UserError(f"{path}: no row gives a mention a person")
        columns = np.frombuffer(cells, np.int64).reshape(-1, 6).T
        line, record, position, person = columns[:4]
        _, first, place = np.unique(pack(record, position), return_index=True, return_inverse=True)
        for again in np.flatnonzero(person != person[first[place]])[:1]:
            raise UserError(
                f"{path}:{line[again]}: {list(keys)[record[again]]}#{position[again]} already has "
                f"another person on line {line[first[place[again]]]}"
            )
        line, record, position, person, spelling, group = columns[:, np.sort(first)]
        texts = list(keys), list(persons), list(spellings), list(groups)
        return cls(line, record, position, person, spelling, group, *texts)

    def mention_key(self, row: int | np.integer) -> str:
        return f"{self.keys[self.record[row]]}#{self.position[row]}"

    def mentions_in(self, corpus: Corpus) -> Int64:
        """Find the mention that each row labels, or -1 if the corpus does not have it."""
        wanted = dict.fromkeys(self.keys, -1)
        for index, key in enumerate(corpus.keys):
            if key in wanted:
                wanted[key] = index
        record = np.array(list(wanted.values()))[self.record]
        mention = corpus.mention_start[record] + self.position - 1
        return np.where((record >= 0) & (mention < corpus.mention_start[record + 1]), mention, -1)

    def check_names(self, path: StrPath, spelling: Int64, spellings: list[str]) -> None:
        """Warn about rows whose name conflicts with that of the author at their position.

        `spelling` gives that author for each row, as an index into `spellings`, or -1.
        """
        rows = np.flatnonzero((self.spelling >= 0) & (spelling >= 0))
        codes, place = np.unique(pack(self.spelling[rows], spelling[rows]), return_inverse=True)
        pairs = [(self.spellings[a], spellings[b]) for a, b in zip(*unpack(codes), strict=True)]
        unlike = np.array(
            [a != b and conflict(parse_name(a), parse_name(b)) for a, b in pairs], bool
        )
        wrong = np.flatnonzero(unlike[place])
        if len(wrong):
            row, (labelled, actual) = rows[wrong[0]], pairs[place[wrong[0]]]
            log.warning(
                f"warning: {path}:{self.line[row]}: {self.mention_key(row)} is {actual!r}, not "
                f"{labelled!r}; {len(wrong):,} row(s) name another author than their position does"
            )


def read_rows(path: StrPath) -> Iterator[LabelRow]:
    """Read a table of record, position and person, skipping the rows without a person."""
    for line, cells in read_table(path, required=COLUMNS, optional=("name", "group")):
        record, position, person, name, group = cells
        if person:
            number = counting_number(position, "the position", path, line)
            yield LabelRow(line, record, number, person, name, group)


def counting_number(cell: str, what: str, path: StrPath, line: int) -> int:
    number = whole_number(cell)
    if not number or number > _LARGEST_NUMBER:
        raise UserError(f"{path}:{line}: {what} is {cell!r}; write a whole number, counting from 1")
    return number


def labels_from_table(corpus: Corpus, path: StrPath) -> Int32:
    """Read a table of labels as a person for each mention, or -1 where it gives none."""
    labels = LabelTable.read(path)
    mention = labels.mentions_in(corpus)
    present = mention >= 0
    if not present.all():
        row = present.argmin()
        absent = f"{path}:{labels.line[row]}: the corpus has no mention {labels.mention_key(row)}"
        if not present.any():
            raise UserError(f"{absent}, nor any other of this table; use the keys of records.csv")
        log.warning(f"warning: {absent}; {(~present).sum():,} such row(s) are left out")
    spelling = np.full(len(mention), -1, np.int64)
    spelling[present] = corpus.spelling[mention[present]]
    labels.check_names(path, spelling, list(corpus.spellings))
    person = np.full(corpus.mentions, -1, np.int32)
    person[mention[present]] = labels.person[present]
    return person


def id_kinds(corpus: Corpus) -> list[str]:
    """List the kinds of id that the corpus has, the most trusted first."""
    return [kind for kind in ID_KINDS if getattr(corpus.ids, kind).max(initial=-1) >= 0]


def labels_from_ids(corpus: Corpus, kind: str) -> Int32:
    """Use one kind of id as labels. Kinds are never mixed, as a person may have one of each."""
    kinds = id_kinds(corpus)
    if kind not in kinds:
        others = f"it has {' and '.join(kinds)} ids" if kinds else "give a table of labels"
        raise UserError(f"the corpus has no {kind} ids; {others}")
    return np.array(getattr(corpus.ids, kind), np.int32)
