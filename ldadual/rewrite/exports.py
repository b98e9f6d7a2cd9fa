"""`rewrite`: read every input, find its records, check the rewritten text, and only then write."""

import logging
import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.text import TextFile
from ldadual.ingest.formats import wos
from ldadual.ingest.formats.detection import bibliographies_among, detect
from ldadual.ingest.formats.sources import read_items
from ldadual.ingest.record import Record
from ldadual.ingest.stage import input_files
from ldadual.rewrite import bibtex, tables, tagged
from ldadual.rewrite.checking import Expected, MisreadError, check_records
from ldadual.rewrite.documents import Document, open_document
from ldadual.rewrite.edits import Edit, Passage, Text
from ldadual.rewrite.finder import Finder, Found
from ldadual.rewrite.names import Renamer
from ldadual.rewrite.persons import PersonNames
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult

_COVERED = "Scopus, Web of Science, BibTeX, RIS, MEDLINE and tables"


@dataclass
class _Located:
    """A record of an input, and what the result knows of it, if anything."""

    file: str
    format: str
    record: Record
    passage: Passage
    found: Found | None
    dropped: bool = False


def rewrite(
    result: StoredResult,
    inputs: StrPath | Iterable[StrPath],
    folder: StrPath,
    drop_duplicates: bool,
    keep_unknown: bool,
    reading: Mapping[str, Any],
) -> list[Path]:
    """See `Result.rewrite`."""
    finder, persons = Finder(result, reading, "left as they are"), PersonNames(result)
    names = _output_names(inputs)
    documents = {path: open_document(path, finder.reading.get("encoding")) for path in names}
    targets = {path: Path(folder, documents[path].file_name(names[path])) for path in names}
    _check_targets(result, targets, Path(folder))

    located = {path: list(_locate(documents[path], finder, keep_unknown)) for path in names}
    if drop_duplicates:
        _mark_duplicates(one for records in located.values() for one in records)
    contents = {}
    for path, document in documents.items():
        rewritten = partial(_rewritten, document, located[path], persons, finder.reading)
        try:
            contents[path] = rewritten(plain_lists=False)
        except MisreadError:  # a table's commas, say, may not keep these labels apart
            contents[path] = rewritten(plain_lists=True)

    for path, target in targets.items():
        with whole_file(target) as file:
            file.write(contents[path])
        log.info("wrote %s: %s", target, _summary(located[path], drop_duplicates))
    return list(targets.values())


def _rewritten(
    document: Document,
    records: list[_Located],
    persons: PersonNames,
    reading: Mapping[str, Any],
    plain_lists: bool,
) -> bytes:
    """Apply the edits, check the outcome by reading it back, and return its bytes."""
    edits: dict[str, list[Edit]] = defaultdict(list)
    expected: dict[str, list[Expected]] = defaultdict(list)
    for one in records:
        if one.dropped:
            edits[one.file] += one.passage.removed
            continue
        authors = one.record.authors
        numbers = one.found.persons if one.found else [-1] * len(authors)
        renamer = Renamer(authors, numbers, persons, plain_lists)
        expected[one.file].append(Expected(one.record, [*map(renamer.name, range(len(authors)))]))
        if one.found:
            edits[one.file] += one.passage.renamed(renamer)
    formats = {one.file: one.format for one in records}

    def check(file: TextFile) -> None:
        if file.name in expected:
            columns, separator = reading.get("columns") or {}, reading.get("author_separator")
            with _without_warnings():
                items = read_items(file, formats[file.name], columns, separator)
                check_records(file.name, items, expected[file.name])

    return document.compress(document.written(edits, check))


@contextmanager
def _without_warnings() -> Iterator[None]:
    """Silence the reader's warnings, which reading the original has already given."""
    silence = logging.Filter("nothing")
    log.addFilter(silence)
    try:
        yield
    finally:
        log.removeFilter(silence)


def _summary(records: list[_Located], drop_duplicates: bool) -> str:
    kept = [one.found.persons for one in records if one.found and not one.dropped]
    persons = [person for byline in kept for person in byline]
    summary = f"{len(kept):,} records, {len(set(persons) - {-1}):,} persons"
    if drop_duplicates:
        summary += f", {sum(one.dropped for one in records):,} duplicates dropped"
    if -1 in persons:
        summary += f", {persons.count(-1):,} names left as they were, as they are no person's"
    return summary


def _output_names(inputs: StrPath | Iterable[StrPath]) -> dict[Path, str]:
    """Map each input file to its name in the output folder, keeping the paths within a folder."""
    names: dict[Path, str] = {}
    given = [inputs] if isinstance(inputs, str | os.PathLike) else list(inputs)
    if not given:
        raise UserError("no input files")
    for path in map(Path, given):
        if str(path) == "-":
            raise UserError("standard input has no name to be written under; give a file")
        for file in input_files(path):
            names[file] = str(file.relative_to(path)) if path.is_dir() else file.name
    return names


def _check_targets(result: StoredResult, targets: dict[Path, Path], folder: Path) -> None:
    if folder.exists() and not folder.is_dir():
        raise UserError(f"{folder}: this is a file; give a folder to write into")
    sources: dict[Path, Path] = {}
    for path, target in targets.items():
        result.spare(target)
        if target.exists() and any(target.samefile(other) for other in targets):
            raise UserError(f"{target} is an input, and is never overwritten; give another folder")
        if sources.setdefault(target, path) != path:
            raise UserError(
                f"{sources[target]} and {path} would both be written as {target}; "
                "rename one, or give the folder that holds both"
            )


def _locate(document: Document, finder: Finder, keep_unknown: bool) -> Iterator[_Located]:
    columns = finder.reading.get("columns") or {}
    texts = {file.name: text for file, text in document.texts}
    for file in bibliographies_among((file for file, _ in document.texts), columns):
        if not file.head.strip():
            raise UserError(f"{file.name}: the file is empty")
        format = finder.reading.get("format") or detect(file, columns)
        sound = [
            (record, passage)
            for passage in _passages(format, file, texts[file.name], finder.reading)
            if (record := finder.sound_record(file, passage.item))
        ]
        records = [record for record, _ in sound]
        found = finder.find(file, format, records, None if keep_unknown else "--keep-unknown")
        for (record, passage), known in zip(sound, found, strict=True):
            yield _Located(file.name, format, record, passage, known)


def _passages(
    format: str, file: TextFile, text: Text, reading: Mapping[str, Any]
) -> Iterable[Passage]:
    match format:
        case "wos":
            table = wos.find_table(file)
            return tables.wos_passages(file, table) if table else tagged.wos_passages(file, text)
        case "scopus":
            return tables.scopus_passages(file)
        case "table":
            return tables.table_passages(file, reading)
        case "embase-rows":
            return tables.embase_passages(file)
        case "bibtex":
            return bibtex.passages(file, text)
        case "ris":
            return tagged.ris_passages(file, text)
        case "medline":
            return tagged.medline_passages(file, text)
    raise UserError(
        f"{file.name}: the format {format} cannot be rewritten, only {_COVERED}; "
        "`ldadual combine` writes its records in one of those formats"
    )


def _mark_duplicates(records: Iterable[_Located]) -> None:
    """Drop all but the fullest record of each work."""
    works: dict[int, list[_Located]] = defaultdict(list)
    for one in records:
        if one.found:
            works[one.found.work].append(one)
    for copies in works.values():
        fullest = max(copies, key=_fullness)
        for one in copies:
            one.dropped = one is not fullest and bool(one.passage.removed)


def _fullness(one: _Located) -> tuple[int, ...]:
    """Rank a copy: by the large fields that other tools analyse, its authors, then the rest."""
    record = one.record
    addresses = record.affiliations or any(author.affiliation for author in record.authors)
    large = addresses, record.references, record.abstract, record.keywords
    small = record.doi, record.venue, record.year, record.volume, record.pages
    return (
        bool(record.authors),
        sum(map(bool, large)),
        len(record.authors),
        sum(map(bool, small)) + (record.citations is not None),
        bool(one.found and one.found.stands_for_work),
    )
