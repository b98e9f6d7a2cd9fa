"""The stage `export`: a result as tables."""

import os
from collections.abc import Iterable
from contextlib import ExitStack, closing
from functools import partial
from itertools import chain, groupby
from operator import itemgetter
from pathlib import Path

from xxhash import xxh3_128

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

    Returns the XXH3 digest of each file of text, by its name.
    """
    paths, threads = {n: Path(folder, f"{n}.{format}") for n in names}, (workers or Workers(1)).here
    with ExitStack() as stack:
        files = {name: stack.enter_context(whole_file(path)) for name, path in paths.items()}
        if format == "parquet":
            for name, file in files.items():
                WRITERS[format](file, TABLES[name](result).whole())
                file.flush()
            return {}
        backlog = stack.enter_context(closing(Backlog()))
        tables = ((name, TABLES[name](result)) for name in files)
        parts = ((name, table, rows) for name, table in tables for rows in table.slices())
        digests = {}
        for name, laid_out in groupby(threads.map(_laid_out, format, parts), itemgetter(0)):
            file, digest = files[name], xxh3_128()
            for piece in chain.from_iterable(pieces for _, pieces in laid_out):
                file.write(piece)
                digest.update(piece)
            file.flush()
            backlog.add(partial(os.fsync, file.fileno()), slow=True)  # while the next is laid out
            digests[paths[name].name] = digest.hexdigest()
        backlog.wait()
    return digests


def _laid_out(format: str, part: tuple[str, LazyTable, slice]) -> tuple[str, list[bytes]]:
    name, table, rows = part
    return name, list(lines(table.part(rows), format, header=rows.start == 0))
