"""Read bibliography files into a corpus, and say what was read and skipped."""

import os
from collections.abc import Iterable, Iterator, Mapping
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import numpy as np

from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.files.parts import Frame, is_hidden, is_no_input
from ldadual.files.permissions import note_sources
from ldadual.ingest.assembly import draft_of, settle
from ldadual.ingest.formats.sources import open_sources
from ldadual.ingest.frames import paths_and_frames
from ldadual.ingest.inputs import ReadingOptions, counted, read_sources
from ldadual.ingest.options import FIELDS, FORMATS
from ldadual.names.parsing import NameOrder
from ldadual.runtime.progress import log, progress
from ldadual.runtime.workers import Workers

_NAME_ORDERS = ("given-first", "surname-first")


def ingest(
    inputs: Any,
    *,
    format: str | None = None,
    encoding: str | None = None,
    name_order: NameOrder | None = None,
    columns: Mapping[str, str] | None = None,
    author_separator: str | None = None,
    skip_bad: bool = False,
    workers: Workers | None = None,
) -> Corpus:
    """Read files, folders of them, or `-` for standard input, into one corpus.

    `ldadual.ingest` describes the options, and also finds the institutions.
    """
    columns = dict(columns or {})
    _check_choice("format", [format], FORMATS)
    _check_choice("name order", [name_order], _NAME_ORDERS)
    _check_choice("field", columns, FIELDS)
    files: list[Path | Frame] = []
    for given in paths_and_frames(inputs, columns):
        files += [given] if isinstance(given, Frame) else input_files(given)
    if not files:
        raise UserError("there are no input files, and no records")
    workers = workers or Workers()
    read, records, skipped = [], 0, 0
    sizes = [
        path.stat().st_size if path.is_file() else 0 for path in files if isinstance(path, Path)
    ]
    with progress("reading", sum(sizes) or None, "bytes") as bar:
        opened = partial(
            open_sources, format=format, encoding=encoding, columns=columns, on_read=bar.update
        )
        sources = chain.from_iterable(map(opened, files))
        for file in read_sources(
            sources, ReadingOptions(columns, author_separator, skip_bad), workers
        ):
            read.append((file.parts, name_order or file.order))
            bar.clear()
            log.info("%s", file.summary())
            records += file.counts["records"]
            skipped += file.counts["skipped"]
    corpus = settle(draft_of(read, workers), workers)
    corpus.parameters = {
        "format": format,
        "encoding": encoding,
        "name_order": name_order,
        "columns": columns,
        "author_separator": author_separator,
        "skip_bad": skip_bad,
    }
    if not corpus.records and skipped:
        raise UserError(f"no record is left after skipping {counted(skipped, 'bad record')}")
    _summarise(corpus, records - corpus.records, skipped)
    return corpus


def input_files(inputs: StrPath | Iterable[StrPath]) -> list[Path]:
    """List the files that `inputs` name. A folder gives all files below it, except hidden ones."""
    files = []
    for path in map(Path, [inputs] if isinstance(inputs, str | os.PathLike) else inputs):
        if str(path) == "-" or not path.is_dir():
            files.append(path)
        elif inside := sorted(_files_under(path)):
            files += inside
        else:
            raise UserError(f"{path}: the folder holds no files to read")
    if not files:
        raise UserError("no input files")
    note_sources(*files)
    return files


def _files_under(folder: Path) -> Iterator[Path]:
    for path in folder.iterdir():
        if is_hidden(path.name):
            continue
        if path.is_dir():
            if not path.is_symlink():
                yield from _files_under(path)
        elif is_no_input(path):
            log.info("%s: left out, as it is not a bibliography", path)
        else:
            yield path


def _check_choice(what: str, given: Iterable[str | None], choices: Iterable[str]) -> None:
    for value in given:
        if value is not None and value not in choices:
            raise UserError(f"unknown {what} {value}; choose from {', '.join(choices)}")


def _summarise(corpus: Corpus, duplicates: int, skipped: int) -> None:
    log.info(
        "read %s, %s and %s",
        counted(corpus.records, "record"),
        counted(corpus.mentions, "mention"),
        counted(len(corpus.names), "name"),
    )
    lacking = {
        "authors": np.diff(corpus.mention_start) == 0,
        "a title": np.diff(corpus.titles.start) == 0,
        "a year": corpus.year == 0,
        "a venue": corpus.venue < 0,
    }
    if gaps := [f"{rows.sum():,} without {what}" for what, rows in lacking.items() if rows.any()]:
        log.info("records kept: %s", ", ".join(gaps))
    if duplicates:
        log.info("%s read once", counted(duplicates, "duplicate record"))
    if others := len(corpus.works.duplicate):
        works = counted(corpus.records - others, "work")
        log.info("%s found by title, authors and place: %s", counted(others, "duplicate"), works)
    if skipped:
        log.warning("%s skipped", counted(skipped, "bad record"))
