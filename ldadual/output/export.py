"""The stage `export`: a result as tables."""

import hashlib
import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.ids.artifact import Ids
from ldadual.output.tables import WRITERS, lines
from ldadual.query.options import EXPORT_FORMATS
from ldadual.query.tables import TABLES, LazyTable
from ldadual.resolve.resolution import Persons
from ldadual.runtime.backlog import Backlog
from ldadual.runtime.workers import Workers
from ldadual.store.result import HeldResult, StoredResult


def export(
    corpus: Corpus, persons: Persons, ids: Ids, folder: StrPath, *, format: str = "csv"
) -> None:
    """Write a result's tables into `folder`, as CSV, JSON Lines or Parquet."""
    if format not in EXPORT_FORMATS:
        raise UserError(f"unknown format {format!r}; choose from {', '.join(EXPORT_FORMATS)}")
    persons.require_corpus(corpus)
    ids.require_persons(persons)
    write_tables(HeldResult(corpus=corpus, persons=persons, ids=ids), folder, TABLES, format)


def write_tables(
    result: StoredResult,
    folder: StrPath,
    names: Iterable[str],
    format: str = "csv",
    workers: Workers | None = None,
) -> dict[str, str]:
    """Write the named tables. No earlier file is replaced until all are written.

    Returns the SHA-256 of each file of text, by its name.
    """
    paths = {name: Path(folder, f"{name}.{format}") for name in names}
    with ExitStack() as stack:
        files = {name: stack.enter_context(whole_file(path)) for name, path in paths.items()}
        backlog, digests = stack.enter_context(closing(Backlog())), {}
        for name, file in files.items():
            table = TABLES[name](result)
            if format == "parquet":
                WRITERS[format](file, table.whole())
            else:
                digests[paths[name].name] = _write_text(file, table, format, workers or Workers(1))
            file.flush()
            backlog.add(partial(os.fsync, file.fileno()), slow=True)  # while the next is laid out
        backlog.wait()
    return digests


def _write_text(file: BinaryIO, table: LazyTable, format: str, workers: Workers) -> str:
    digest = hashlib.sha256()
    for piece in chain.from_iterable(workers.here.map(_laid_out, (table, format), table.slices())):
        file.write(piece)
        digest.update(piece)
    return digest.hexdigest()


def _laid_out(shared: tuple[LazyTable, str], rows: slice) -> list[bytes]:
    table, format = shared
    return list(lines(table.part(rows), format, header=rows.start == 0))
