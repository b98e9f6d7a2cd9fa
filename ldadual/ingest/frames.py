"""Convert a program's frames and lists of dicts to text, which the readers of files then read.

Neither pandas nor Polars is imported. Their frames are recognised by their methods.
"""

import csv
import io
import json
import sys
from collections.abc import Iterable, Iterator, Mapping
from datetime import date
from decimal import Decimal
from os import PathLike
from pathlib import Path
from typing import Any, TypeGuard

import numpy as np

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.parts import Frame
from ldadual.files.tables import column_name

Row = dict[str, Any]

# Where JSON Lines, OpenAlex and CSL-JSON list a record's authors as objects.
_AUTHOR_LISTS = ("authors", "authorships", "author")


def is_path(value: object) -> TypeGuard[StrPath]:
    return isinstance(value, str | PathLike)


def paths_and_frames(inputs: Any, columns: Mapping[str, str] | None) -> list[Path | Frame]:
    """List the inputs: a path, a frame, a list of dicts, or a list of any of those.

    A frame without rows is left out. `columns` are the headers that the user named.
    """
    if is_path(inputs) or _is_frame(inputs) or not _is_sequence(inputs):
        given = [inputs]
    else:
        given = list(inputs)
        if given and isinstance(given[0], Mapping):
            given = [given]
    found: list[Path | Frame] = []
    for number, one in enumerate(given, 1):
        name = f"records {number}" if given[1:] else "records"
        if isinstance(one, Frame):
            found.append(one)
        elif is_path(one):
            found.append(Path(one))
        elif rows := list(plain_rows(one, "record")):
            found.append(frame_of_records(name, rows, columns or {}))
    return found


def frame_of_records(name: str, rows: list[Row], columns: Mapping[str, str]) -> Frame:
    """Write the rows as JSON Lines if they hold lists of authors, and otherwise as a table."""
    lists = [row[key] for row in rows for key in _AUTHOR_LISTS if isinstance(row.get(key), list)]
    as_json = any(isinstance(author, dict) for authors in lists for author in authors)
    if not as_json and any(isinstance(row.get("authors"), list) for row in rows):
        headers = set(map(column_name, _headers(rows)))
        as_json = not columns or not headers.issuperset(map(column_name, columns.values()))
    if not as_json:
        return frame_of_table(name, rows)
    renamed = (row | {field: row[h] for field, h in columns.items() if h in row} for row in rows)
    lines = "".join(json.dumps(row, default=str) + "\n" for row in renamed)
    return Frame(name, lines.encode(), is_table=False)


def frame_of_table(name: str, rows: list[Row]) -> Frame:
    text = io.StringIO()
    writer = csv.DictWriter(text, _headers(rows), quoting=csv.QUOTE_ALL)
    writer.writeheader()
    writer.writerows(rows)
    return Frame(name, text.getvalue().encode(errors="replace"), is_table=True)


def _headers(rows: list[Row]) -> list[str]:
    return list(dict.fromkeys(header for row in rows for header in row))


def is_polars(frame: Any) -> bool:
    return hasattr(frame, "collect_schema") or hasattr(frame, "iter_rows")


def is_pandas(frame: Any) -> bool:
    return hasattr(frame, "reset_index") and hasattr(frame, "columns")


def _is_frame(value: Any) -> bool:
    return is_polars(value) or is_pandas(value)


def _is_sequence(value: Any) -> bool:
    return isinstance(value, Iterable) and not isinstance(value, str | bytes | Mapping)


def plain_rows(rows: Any, what: str) -> Iterator[Row]:
    """Yield the rows of a frame, or of a list of dicts, with only the types that JSON has."""
    if is_polars(rows):
        rows = rows.lazy().collect().iter_rows(named=True)
    elif is_pandas(rows):
        if rows.columns.has_duplicates:
            twice = rows.columns[rows.columns.duplicated()][0]
            raise UserError(f"the {what}s have two columns called {twice}; rename one")
        named = [name for name in rows.index.names if name is not None and name not in rows.columns]
        rows = (rows.reset_index(named) if named else rows).to_dict("records")
    elif not _is_sequence(rows):
        raise UserError(
            f"the {what}s must be a list of dicts, or a pandas or Polars frame, "
            f"not {type(rows).__name__}"
        )
    for number, row in enumerate(rows, 1):
        if not isinstance(row, Mapping):
            raise UserError(f"{what} {number} is {type(row).__name__}; expected a dict")
        yield _plain(row)


def _plain(value: Any) -> Any:
    """Convert a value to JSON's types. NaN and the like become None, and 2019.0 becomes 2019."""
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
