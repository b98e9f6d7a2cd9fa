"""SQL over arrays. DuckDB reads them where they lie, so a result needs no database of its own."""

import re
import threading
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

import duckdb
import nanoarrow as arrow
import numpy as np
from numpy.typing import NDArray

from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.table import Column, Columns, texts_at

# A column may be given as a function, which is called only for a query that names the column.
LazyColumns = Mapping[str, Column | Callable[[], Column]]

_SETTINGS: dict[str, Any] = {
    "threads": 1,  # so sums of floats are always taken in one order, and --jobs is obeyed
    "perfect_ht_threshold": 24,  # groups that are numbered below 2 ** 24 need no hashing
    "temp_directory": "",  # by default DuckDB would write into the working directory
    "autoinstall_known_extensions": False,
    "autoload_known_extensions": False,
    "python_enable_replacements": False,
}
_OPENING = threading.Lock()


def select(query: str, **given: Any) -> dict[str, NDArray[Any]]:
    """The columns that `query` selects. Several threads may call this at once.

    Each argument that is a dict of columns is a table of that name. Any other is a parameter,
    written `$name`; that is the only way in which a user's text may reach a query. A number that
    is -1 in an array is NULL in SQL, and the other way round.
    """
    words = set(re.findall(r"\$?\w+", query))
    with _usual_errors(), _cursor() as cursor:
        for name, table in given.items():
            if isinstance(table, dict) and name in words:
                named = [column for column in table if column in words]
                cursor.register(name, _ArrowTable({column: table[column] for column in named}))
        parameters = {name: value for name, value in given.items() if f"${name}" in words}
        found = cursor.execute(query, parameters).fetchnumpy()
    return {name: np.ma.filled(column, -1) for name, column in found.items()}


def copy_as_parquet(columns: Columns, path: Path) -> None:
    """Write a Parquet file, in which a missing number or text is null."""
    cells = (
        f'nullif("{name}", \'\') AS "{name}"'
        if isinstance(column, Strings | Labels)
        else f'"{name}"'
        for name, column in columns.items()
    )
    with _usual_errors(), duckdb.connect(config=_SETTINGS) as database, database.cursor() as cursor:
        cursor.register("cells", _ArrowTable(columns))
        query = f"COPY (SELECT {', '.join(cells)} FROM cells) TO $path (FORMAT parquet)"
        cursor.execute(query, {"path": str(path)})


def _cursor() -> duckdb.DuckDBPyConnection:
    with _OPENING:
        return _database().cursor()


@cache
def _database() -> duckdb.DuckDBPyConnection:
    """Open the one database in memory. It holds no data, and may open no file."""
    return duckdb.connect(config=_SETTINGS).execute("SET enable_external_access = false")


@contextmanager
def _usual_errors() -> Iterator[None]:
    """Raise Python's own exceptions for Ctrl-C, a lack of memory and a full disk."""
    try:
        yield
    except duckdb.OutOfMemoryException as error:
        raise MemoryError from error
    except duckdb.IOException as error:
        raise OSError(str(error).rpartition(": ")[2]) from error
    except RuntimeError as error:
        if isinstance(error.__cause__, KeyboardInterrupt | SystemExit):
            raise error.__cause__ from None
        raise


class _ArrowTable:
    """Columns behind Arrow's C interface, through which DuckDB reads them without a copy."""

    def __init__(self, columns: LazyColumns) -> None:
        arrays = {
            name: _arrow(each() if callable(each) else each) for name, each in columns.items()
        }
        (rows,) = {len(array) for array in arrays.values()}
        schema = arrow.struct({name: array.schema for name, array in arrays.items()})
        self._table = _from_buffers(schema, rows, [None], children=arrays.values())

    def __arrow_c_schema__(self) -> object:
        return self._table.schema.__arrow_c_schema__()

    def __arrow_c_stream__(self, requested_schema: object = None) -> object:
        return arrow.c_array_stream(self._table).__arrow_c_stream__()


def _arrow(column: Column) -> Any:
    if isinstance(column, Lists):
        items, kind = (
            _arrow(column.values.take(column.item)),
            arrow.large_list(arrow.large_string()),
        )
        return _from_buffers(kind, len(column), [None, column.start], children=[items])
    if isinstance(column, Labels):
        column = texts_at(column.values, column.index)
    if isinstance(column, Strings):
        return _from_buffers(arrow.large_string(), len(column), [None, column.start, column.data])
    if column.dtype == bool:
        return _from_buffers(arrow.bool_(), len(column), [None, _bits(column)])
    known = _bits(column >= 0) if column.min(initial=0) < 0 else None
    kind = getattr(arrow, column.dtype.name)()
    return _from_buffers(kind, len(column), [known, np.ascontiguousarray(column)])


def _bits(flags: NDArray[np.bool_]) -> NDArray[np.uint8]:
    return np.packbits(flags, bitorder="little")


def _from_buffers(kind: Any, rows: int, buffers: list[Any], **more: Any) -> Any:
    """Offsets were checked when their file was loaded, so Arrow need not read them again."""
    return arrow.c_array_from_buffers(kind, rows, buffers, validation_level="none", **more)
