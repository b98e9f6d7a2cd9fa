"""Rows that a program hands us, as plain dicts. pandas and Polars are known by their methods."""

import csv
import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from os import PathLike
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np

from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.ingest.stage import ingest, ingest_objects


def is_path(value: object) -> bool:
    return isinstance(value, str | PathLike)


def read_records(records: Any, **reading: Any) -> Corpus:
    """The corpus of files, of a frame or of a list of dicts. `reading` is as for `ingest`.

    Rows in which the authors are no list, as in a frame of a Scopus export, are read as a table.
    """
    if isinstance(records, Iterator):
        records = list(records)
    paths = isinstance(records, list | tuple) and records and all(map(is_path, records))
    if paths or is_path(records):
        return ingest(records, **reading)
    rows = list(plain_rows(records, "record"))
    if not rows:
        raise UserError("there are no records")
    if any(isinstance(value, list) for row in rows for value in row.values()):
        return ingest_objects(rows, name_order=reading.get("name_order"))
    with TemporaryDirectory() as folder:
        path = Path(folder, "records")
        with path.open("w", encoding="utf-8", errors="replace", newline="") as file:
            writer = csv.DictWriter(file, dict.fromkeys(name for row in rows for name in row))
            writer.writeheader()
            writer.writerows(rows)
        reading["encoding"] = "utf-8"
        try:
            return ingest(path, **reading)
        except UserError as error:
            raise UserError(str(error).replace(str(path), "the records, as a table")) from None


def plain_rows(rows: Any, what: str) -> Iterator[dict[str, Any]]:
    """The rows of a frame, or of a list of dicts, with the types that JSON has."""
    if hasattr(rows, "collect") and hasattr(rows, "collect_schema"):  # a lazy frame of Polars
        rows = rows.collect()
    if hasattr(rows, "iter_rows"):
        rows = rows.iter_rows(named=True)
    elif hasattr(rows, "reset_index") and hasattr(rows, "columns"):
        indexed = any(name is not None and name not in rows.columns for name in rows.index.names)
        rows = (rows.reset_index() if indexed else rows).to_dict("records")
    elif not isinstance(rows, Iterable) or isinstance(rows, str | bytes | Mapping):
        raise UserError(
            f"the {what}s must be a list of dicts, or a pandas or Polars frame, "
            f"not {type(rows).__name__}"
        )
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise UserError(f"{what} {number} is {type(row).__name__}; expected a dict")
        yield _plain(row)


def _plain(value: Any) -> Any:
    """A frame holds a missing value as NaN or the like, and then its whole numbers as floats."""
    if type(value) in (str, int, bool, type(None)):
        return value
    if isinstance(value, Mapping):
        return {str(key): _plain(part) for key, part in value.items()}
    if isinstance(value, np.datetime64):
        return None if np.isnat(value) else str(value)
    if hasattr(value, "tolist") or hasattr(value, "to_list"):
        return _plain(value.tolist() if hasattr(value, "tolist") else value.to_list())
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    if _is_missing(value):
        return None
    if isinstance(value, float | Decimal):
        return int(value) if float(value).is_integer() else float(value)
    return value.isoformat() if isinstance(value, date) else value


def _is_missing(value: Any) -> bool:
    pandas = sys.modules.get("pandas")
    return value is getattr(pandas, "NA", None) or value != value
