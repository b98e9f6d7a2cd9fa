"""Read files, and the pieces of large ones, in parallel, and report what each file held."""

import gc
import logging
import threading
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain, groupby
from typing import NamedTuple

import numpy as np

from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.ingest.builder import part_of, parts_of
from ldadual.ingest.formats.sources import Source, read_items
from ldadual.ingest.pieces import PIECE, Piece, pieces_of
from ldadual.ingest.record import Aliases, BadRecord, Record, past_limit
from ldadual.names.parsing import NameOrder
from ldadual.runtime.progress import log
from ldadual.runtime.spill import bytes_in_memory, spilled
from ldadual.runtime.workers import Workers, heartbeat

_USUAL_CAPS = (10, 20, 25, 30, 50, 100)
_FEWEST_CAPPED_TEAMS = 2  # one team of ten may write many papers
_MOST_HELD = 100_000_000  # bytes of parts, which are then spilled together
_thread = threading.local()  # its `warnings` are those that the thread holds back, if it does


class ReadingOptions(NamedTuple):
    columns: Mapping[str, str]
    author_separator: str | None
    skip_bad: bool


@dataclass
class Contents:
    """What a file, or a piece of it, held."""

    name: str
    format: str
    order: NameOrder | None
    complete: bool  # it reaches to the end of the file
    parts: list[Corpus] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)
    warnings: list[str] = field(default_factory=list)
    error: str = ""

    def summary(self) -> str:
        counts = self.counts
        told = [f"{self.name}: {self.format}", counted(counts["records"], "record")]
        if counts["people"]:
            told.append(f"{counted(counts['people'], 'www or person record')} (not publications)")
        if counts["skipped"]:
            told.append(f"{counts['skipped']:,} skipped")
        if not counts["mentions"]:
            return ", ".join(told)
        shares = (
            f"{what} {_share(counts[what], counts['mentions'])}"
            for what in ("affiliation", "e-mail", "ORCID")
        )
        untied = counts["record affiliations"]
        return (
            f"{', '.join(told)}; mentions with {', '.join(shares)}"
            + f"; {counted(untied, 'record')} with affiliations tied to no author" * bool(untied)
        )


def read_sources(
    sources: Iterable[Source], options: ReadingOptions, workers: Workers
) -> Iterator[Contents]:
    """Yield the contents of each source. Warnings and the first error keep the text's order."""
    parts: list[Corpus] = []
    counts: Counter[str] = Counter()
    in_memory: list[Corpus] = []
    size = 0
    for contents in _read_pieces(sources, options, workers):
        for warning in contents.warnings:
            log.warning("%s", warning)
        if contents.error:
            raise UserError(contents.error)
        parts += contents.parts
        counts += contents.counts
        in_memory += contents.parts
        size += bytes_in_memory(contents.parts)
        if size >= _MOST_HELD:
            spilled(in_memory)
            in_memory, size = [], 0
        if contents.complete:
            _mark_capped_lists(parts)
            contents.parts, contents.counts = parts, counts
            yield contents
            parts, counts = [], Counter()


def _mark_capped_lists(parts: list[Corpus]) -> None:
    """Mark a file's longest lists of authors as cut short, if they pile up at a round number.

    Google Scholar and SciVal stop at ten authors without saying so. Where lists are complete, each
    length is rarer than the one before it.
    """
    lengths = [np.diff(part.mention_start) for part in parts]
    records = np.bincount(np.concatenate(lengths), minlength=1)
    cap = len(records) - 1
    if cap not in _USUAL_CAPS or records[cap] <= records[cap - 2 : cap].sum():
        return
    capped = [(part, length == cap) for part, length in zip(parts, lengths, strict=True)]
    last = (p.spellings.take(p.spelling[p.mention_start[1:][rows] - 1]) for p, rows in capped)
    if len(set(chain.from_iterable(last))) >= _FEWEST_CAPPED_TEAMS:
        for part, rows in capped:
            part.truncated = part.truncated | rows


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _share(some: int, whole: int) -> str:
    """Write a share in percent, rounded to 0% only for none and to 100% only for all."""
    return f"{min(max(some / whole, 0.01), 0.99) if 0 < some < whole else some / whole:.0%}"


def _read_pieces(
    sources: Iterable[Source], options: ReadingOptions, workers: Workers
) -> Iterator[Contents]:
    failures: list[UserError] = []

    def pieces() -> Iterator[Piece]:
        try:
            for source in sources:
                yield from pieces_of(source)
        except UserError as error:  # raised later, since an earlier piece may fail first
            failures.append(error)

    for streamed, group in groupby(pieces(), lambda piece: piece.streamed):
        worth_it, tasks = False, iter(group)
        if not streamed:
            worth_it, tasks = _worth_processes(tasks)
        if worth_it:
            yield from workers.map(_read, options, tasks, processes=True)
        else:
            yield from (_read(options, piece) for piece in tasks)
    if failures:
        raise failures[0]


def _worth_processes(pieces: Iterator[Piece]) -> tuple[bool, Iterator[Piece]]:
    """Tell whether there is enough text to be worth processes, and hand back the pieces."""
    first, size = [], 0
    while size < 3 * PIECE and (piece := next(pieces, None)):
        first.append(piece)
        size += len(piece.head)
    return size >= 3 * PIECE, chain(first, pieces)


def _read(options: ReadingOptions, piece: Piece) -> Contents:
    contents = Contents(piece.name, piece.format, piece.order, piece.last)
    counts = contents.counts
    try:
        with _holding_warnings(contents.warnings), _collecting_no_garbage(not piece.streamed):
            if table := piece.table():
                contents.parts, counts["people"] = [part_of(table, piece.source)], table.people
            else:
                contents.parts = list(parts_of(_good_items(options, piece, counts), piece.source))
    except UserError as error:
        contents.error = piece.in_whole_file(str(error))
    for part in contents.parts:
        counts["records"] += part.records
        counts["mentions"] += part.mentions
        counts["affiliation"] += int(np.count_nonzero(part.affiliation >= 0))
        counts["e-mail"] += int(np.count_nonzero(part.email.index >= 0))
        counts["ORCID"] += int(np.count_nonzero(part.ids.orcid >= 0))
        untied = np.diff(part.record_affiliations.start)
        counts["record affiliations"] += int(np.count_nonzero(untied))
    return contents


def _good_items(
    options: ReadingOptions, piece: Piece, counts: Counter[str]
) -> Iterator[Record | Aliases]:
    """Yield a piece's good items. A bad record is an error, or is skipped with --skip-bad."""
    items = read_items(piece, piece.format, options.columns, options.author_separator)
    for number, item in enumerate(items):
        if not number % 256:
            heartbeat()
        if isinstance(item, Record):
            if not (cause := past_limit(item)):
                yield item
                continue
            item = BadRecord(item.place, cause)
        if isinstance(item, Aliases):
            counts["people"] += 1
            yield item
        elif options.skip_bad:
            counts["skipped"] += 1
            log.warning(
                "skipped %s: %s: %s", piece.name, piece.in_whole_file(item.place), item.cause
            )
        else:
            fault = f"{piece.name}: {item.place}: {item.cause}"
            raise UserError(f"{fault} (--skip-bad leaves such records out)")


@contextmanager
def _collecting_no_garbage(wanted: bool) -> Iterator[None]:
    """Pause the garbage collector. Records form no cycles, and it takes a sixth of the time."""
    paused = wanted and gc.isenabled()
    if paused:
        gc.disable()
    try:
        yield
    finally:
        if paused:
            gc.enable()


@contextmanager
def _holding_warnings(warnings: list[str]) -> Iterator[None]:
    """Collect what this thread logs, so that the main process can log it in order."""
    log.addFilter(_unless_held)
    _thread.warnings = warnings
    try:
        yield
    finally:
        del _thread.warnings


def _unless_held(record: logging.LogRecord) -> bool:
    if held := hasattr(_thread, "warnings"):
        _thread.warnings.append(record.getMessage())
    return not held
