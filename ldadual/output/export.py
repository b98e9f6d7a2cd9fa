"""The stage `export`: a result as tables."""

from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.ids.artifact import Ids
from ldadual.output.tables import WRITERS
from ldadual.query.options import EXPORT_FORMATS
from ldadual.query.tables import TABLES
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
    """Write the named tables. None replaces an earlier file until all are written."""

    def fill(_: None, table: tuple[str, BinaryIO]) -> None:
        name, file = table
        WRITERS[format](file, TABLES[name](result))
        file.flush()

    with ExitStack() as files:
        paths = {name: Path(folder, f"{name}.{format}") for name in names}
        tables = [(name, files.enter_context(whole_file(path))) for name, path in paths.items()]
        list((workers or Workers(1)).here.map(fill, None, tables))
