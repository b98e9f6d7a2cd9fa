"""From a path to the bibliographies in it, each with its format and its records."""

import importlib
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ldadual.errors import UserError
from ldadual.files.parts import Frame, text_parts
from ldadual.files.text import TextFile
from ldadual.ingest.formats.detection import ORDERS, bibliographies_among, detect
from ldadual.ingest.formats.tagged_vendors import TAGGED_VENDORS
from ldadual.ingest.options import FORMATS
from ldadual.ingest.record import Item
from ldadual.names.parsing import NameOrder


@dataclass
class Source:
    """One bibliography: a file, a file in a ZIP archive, or a sheet."""

    name: str  # as the corpus stores it; messages use `file.name`
    file: TextFile
    format: str
    order: NameOrder | None  # if the format fixes it
    items: Iterator[Item]  # nothing is read until they are asked for


def open_sources(
    path: Path | Frame,
    *,
    format: str | None = None,
    encoding: str | None = None,
    columns: Mapping[str, str] | None = None,
    author_separator: str | None = None,
    on_read: Callable[[int], Any] | None = None,
) -> Iterator[Source]:
    """Yield each bibliography in a file. Read the items of one before asking for the next."""
    name, columns = "stdin" if str(path) == "-" else path.name, columns or {}
    for file in bibliographies_among(text_parts(path, encoding=encoding, on_read=on_read), columns):
        if not file.head.strip():
            raise UserError(f"{file.name}: the file is empty")
        found = format or detect(file, columns)
        items = read_items(file, found, columns, author_separator)
        stored = f"{name}/{file.member}" if file.member else name
        yield Source(stored, file, found, ORDERS.get(found), items)


def read_items(
    file: TextFile, format: str, columns: Mapping[str, str], separator: str | None
) -> Iterator[Item]:
    read = importlib.import_module(f"ldadual.ingest.formats.{FORMATS[format]}").read
    extra = (columns, separator) if format == "table" else (format,) * (format in TAGGED_VENDORS)
    yield from read(file, *extra)
