"""Read the inputs again, group their records by work, and write each work once."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any

from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, whole_file
from ldadual.ingest.formats.sources import open_sources
from ldadual.ingest.stage import input_files
from ldadual.rewrite.combine.addresses import WorkAddresses
from ldadual.rewrite.combine.citations import Citations
from ldadual.rewrite.combine.formats import FORMATS
from ldadual.rewrite.combine.works import CombinedWorks, Copy
from ldadual.rewrite.finder import Finder
from ldadual.rewrite.persons import PersonNames
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult


def combine(
    result: StoredResult,
    inputs: StrPath | Iterable[StrPath],
    path: StrPath,
    skip_unknown: bool,
    reading: Mapping[str, Any],
) -> int:
    """See `Result.combine`."""
    target, files = Path(path), input_files(inputs)
    ending = target.suffix.lower()
    if ending not in FORMATS:
        raise UserError(
            f"{target}: unknown ending; give .txt for Web of Science's plain text, "
            ".csv for Scopus's table, or .ris"
        )
    result.spare(target)
    if target.exists() and any(file.exists() and target.samefile(file) for file in files):
        raise UserError(f"{target} is an input, and is never overwritten; give another name")

    copies, formats = _copies(files, Finder(result, reading, "left out"), skip_unknown)
    works, names, addresses = (
        CombinedWorks(result, copies),
        PersonNames(result),
        WorkAddresses(result),
    )
    citations = Citations(works, names, as_wos=ending == ".txt", mixed=len(formats) > 1)
    header, entry, footer = FORMATS[ending]
    with whole_file(target) as file:
        file.write(header.encode())
        for work in sorted(copies):
            places = addresses.of(works.records_of(work), copies[work])
            file.write(entry(works[work], places, citations.of(work), names).encode())
        file.write(footer.encode())

    records, others = sum(map(len, copies.values())), len(set(result.corpus.work)) - len(copies)
    log.info(
        "wrote %s: %s works from %s records, with %s references to works in the file%s",
        *(target, f"{len(copies):,}", f"{records:,}", f"{citations.count:,}"),
        f"; {others:,} more works of the result are in none of these inputs" * bool(others),
    )
    return len(copies)


def _copies(
    files: list[Path], finder: Finder, skip_unknown: bool
) -> tuple[dict[int, list[Copy]], set[str]]:
    """Return the copies of each work, and the formats of the inputs that have references."""
    copies: dict[int, list[Copy]] = defaultdict(list)
    formats = set()
    names = "format", "encoding", "columns", "author_separator"
    options = {name: finder.reading.get(name) for name in names}
    for source in (source for file in files for source in open_sources(file, **options)):
        sound = (finder.sound_record(source.file, item) for item in source.items)
        records = [record for record in sound if record]
        unless = None if skip_unknown else "--skip-unknown"
        found = finder.find(source.file, source.format, records, unless)
        for record, known in zip(records, found, strict=True):
            if known:
                formats |= {source.format} if record.references else set()
                copies[known.work].append(Copy.of(record, known))
    return dict(copies), formats
