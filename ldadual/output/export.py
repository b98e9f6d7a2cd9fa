"""The stage `export`: a result as tables."""

from collections.abc import Iterable
from contextlib import ExitStack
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
) -> None:
    """Write the named tables. No earlier file is replaced until all are written."""
    with ExitStack() as stack:
        files = {n: stack.enter_context(whole_file(Path(folder, f"{n}.{format}"))) for n in names}
        tables = ((file, TABLES[name](result)) for name, file in files.items())
        if format == "parquet":
            for file, table in tables:
                WRITERS[format](file, table.whole())
        else:
            parts = ((file, each, rows) for file, each in tables for rows in each.slices())
            for file, text in (workers or Workers(1)).here.map(_laid_out, format, parts):
                file.writelines(text)
        for file in files.values():
            file.flush()


def _laid_out(format: str, part: tuple[BinaryIO, LazyTable, slice]) -> tuple[BinaryIO, list[bytes]]:
    file, table, rows = part
    return file, list(lines(table.part(rows), format, header=rows.start == 0))
