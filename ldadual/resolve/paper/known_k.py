"""K, the number of persons who share a name, from a table of names or from labels."""

from collections.abc import Iterator, Mapping

import numpy as np

from ldadual.columns.arrays import Int32
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evaluation.labels import COLUMNS, counting_number, labels_from_table
from ldadual.files.artifacts import StrPath
from ldadual.files.tables import TextTable, find_table, read_table
from ldadual.names.parsing import parse_name
from ldadual.runtime.progress import log

KTable = StrPath | Mapping[str, int]


def known_k(corpus: Corpus, table: KTable | None) -> Int32:
    """Read K for each name of the corpus. It is 0 where the table gives none."""
    k = np.zeros(len(corpus.names), np.int32)
    if table is None:
        return k
    if not isinstance(table, Mapping) and _holds_labels(table):
        person = labels_from_table(corpus, table)
        distinct = np.unique([corpus.name[person >= 0], person[person >= 0]], axis=1)
        return np.bincount(distinct[0], minlength=len(k)).astype(np.int32)

    absent = []
    for place, text, persons in _rows(table):
        name = _find(corpus, text)
        if name < 0:
            absent.append(f"{place}: the corpus has no name {text!r}")
        elif k[name] not in (0, persons):
            raise UserError(f"{place}: {text!r} is a name that an earlier row gave K = {k[name]}")
        else:
            k[name] = persons
    if not k.any():
        raise UserError(f"{absent[0]}, nor any other listed" if absent else f"{table}: no rows")
    if absent:
        log.warning(f"warning: {absent[0]}; {len(absent):,} such row(s) are left out")
    return k


def _holds_labels(path: StrPath) -> bool:
    def fit(names: list[str]) -> bool:
        return {"name", "k"} <= set(names) or set(COLUMNS) <= set(names)

    with find_table(path, fit) as table:
        if isinstance(table, TextTable):
            return not {"name", "k"} <= set(table.names)
    raise UserError(f"{path}: found no header with the columns name, k or {', '.join(COLUMNS)}")


def _rows(table: KTable) -> Iterator[tuple[str, str, int]]:
    """Yield the location, the name and the K of each row that has a K."""
    if isinstance(table, Mapping):
        for row, (text, persons) in enumerate(table.items(), 1):
            yield f"k:{row}", text, counting_number(str(persons), "K", "k", row)
        return
    for line, (text, cell) in read_table(table, required=("name", "k")):
        if cell:
            yield f"{table}:{line}", text, counting_number(cell, "K", table, line)


def _find(corpus: Corpus, text: str) -> int:
    """Find a name by its exact spelling in the corpus, or else by parsing it. -1 if absent."""
    spelling = corpus.spellings.find(text)
    if spelling >= 0:
        return int(corpus.spelling_name[spelling])
    return corpus.names.find(parse_name(text).key)
