"""`rewrite`: read every input, find its records in the result, and only then write."""

import os
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.files.text import TextFile
from ldadual.ingest.formats import wos
from ldadual.ingest.formats.detection import ORDERS, bibliographies_among, detect
from ldadual.ingest.record import BadRecord, Record, past_limit
from ldadual.ingest.stage import input_files
from ldadual.rewrite import bibtex, tables, tagged
from ldadual.rewrite.documents import Document, open_document
from ldadual.rewrite.edits import Edit, Passage, Text
from ldadual.rewrite.finder import Finder, Found
from ldadual.rewrite.names import Renamer
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult

_COVERED = "Scopus, Web of Science, BibTeX, RIS, MEDLINE and tables"


class _Located(NamedTuple):
    """A record of an input that the result knows."""

    file: str
    record: Record
    passage: Passage
    found: Found


def rewrite(
    result: StoredResult,
    inputs: StrPath | Iterable[StrPath],
    folder: StrPath,
    drop_duplicates: bool,
    keep_unknown: bool,
    reading: Mapping[str, Any],
) -> list[Path]:
    """See `Result.rewrite`."""
    reading = result.corpus.parameters | {name: value for name, value in reading.items() if value}
    names = _output_names(inputs)
    documents = {path: open_document(path, reading.get("encoding")) for path in names}
    targets = {path: Path(folder, documents[path].file_name(names[path])) for path in names}
    _check_targets(result, targets, Path(folder))

    finder = Finder(result)
    located = {
        path: list(_locate(document, finder, reading, keep_unknown))
        for path, document in documents.items()
    }
    everything = [record for records in located.values() for record in records]
    dropped = _duplicates(everything) if drop_duplicates else set()
    edits: dict[str, list[Edit]] = defaultdict(list)
    for one in everything:
        renamer = Renamer(one.record.authors, one.found.persons, finder.vendor_id)
        edits[one.file] += (
            one.passage.removed if id(one) in dropped else one.passage.renamed(renamer)
        )
    contents = {path: document.written(edits) for path, document in documents.items()}

    for path, target in targets.items():
        with whole_file(target) as file:
            file.write(contents[path])
        kept = [one.found.persons for one in located[path] if id(one) not in dropped]
        persons = [person for byline in kept for person in byline]
        summary = f"{len(kept):,} records, {len(set(persons) - {None}):,} persons"
        if drop_duplicates:
            summary += f", {len(located[path]) - len(kept):,} duplicates dropped"
        if None in persons:
            summary += f", {persons.count(None):,} names left as they were, as they are no person's"
        log.info("wrote %s: %s", target, summary)
    return list(targets.values())


def _output_names(inputs: StrPath | Iterable[StrPath]) -> dict[Path, str]:
    """Each input file, and its name in the output folder. A folder's files keep their places."""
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


def _locate(
    document: Document, finder: Finder, reading: Mapping[str, Any], keep_unknown: bool
) -> Iterator[_Located]:
    columns = reading.get("columns") or {}
    texts = {file.name: text for file, text in document.texts}
    for file in bibliographies_among((file for file, _ in document.texts), columns):
        if not file.head.strip():
            raise UserError(f"{file.name}: the file is empty")
        format = reading.get("format") or detect(file, columns)
        sound = []
        for passage in _passages(format, file, texts[file.name], reading):
            item = passage.item
            if isinstance(item, Record) and (cause := past_limit(item)):
                item = BadRecord(item.place, cause)
            if isinstance(item, Record):
                sound.append((item, passage))
            elif isinstance(item, BadRecord):
                fault = f"{file.name}: {item.place}: {item.cause}"
                if not reading.get("skip_bad"):
                    raise UserError(f"{fault} (--skip-bad leaves such records as they are)")
                log.warning("left as it is: %s", fault)
        records = [record for record, _ in sound]
        found = finder.find(records, reading.get("name_order") or ORDERS.get(format))
        if unknown := [record for record, known in zip(records, found, strict=True) if not known]:
            _tell_of_unknown(file, unknown, keep_unknown)
        for (record, passage), known in zip(sound, found, strict=True):
            if known:
                yield _Located(file.name, record, passage, known)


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
            columns = reading.get("columns") or {}
            return tables.table_passages(file, columns, reading.get("author_separator"))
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
        "mentions.csv has the person of each of its authors"
    )


def _tell_of_unknown(file: TextFile, records: list[Record], keep: bool) -> None:
    first = records[0]
    more = f" and {len(records) - 1:,} more" if records[1:] else ""
    name = (first.title or first.key or first.doi)[:60]
    fault = f"{file.name}: {first.place}: the result lacks the record {name!r}{more}"
    if not keep:
        raise UserError(
            f"{fault}, or has other authors for it; add the file with `ldadual update`, "
            "or give --keep-unknown to leave such records as they are"
        )
    log.warning("warning: %s; left unchanged", fault)


def _duplicates(records: list[_Located]) -> set[int]:
    """The `id` of all but one record of each work: the one that stands for it, or the first."""
    kept: dict[int, _Located] = {}
    for one in sorted(records, key=lambda one: not one.found.stands_for_work):
        kept.setdefault(one.found.work, one)
    return {id(one) for one in records if kept[one.found.work] is not one and one.passage.removed}
