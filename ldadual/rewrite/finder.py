"""Look up a file's records in a result, to find each record's work and each author's person."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ldadual.columns.texts import find_all, hashes, mix
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.text import TextFile
from ldadual.ingest.assembly import draft_of
from ldadual.ingest.builder import parts_of
from ldadual.ingest.duplicates.alignment import merge_lists
from ldadual.ingest.duplicates.likeness import RecordView
from ldadual.ingest.formats.detection import ORDERS
from ldadual.ingest.keys import without_suffixes
from ldadual.ingest.record import BadRecord, Item, KeyKind, Record, past_limit
from ldadual.names.parsing import letters
from ldadual.runtime.progress import log
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

_MOST_WITH_ONE_TITLE = 20  # records of one year that are tried; chosen by hand


class Found(NamedTuple):
    """What a result knows of one record of an input."""

    persons: list[int]  # by author; -1 for one that the result left out of the record
    mentions: list[int]  # by author, with -1 in the same places
    work: int
    stands_for_work: bool


class Finder:
    """Finds records in a result, reading them with the options that it was made with.

    `reading` holds the options of `ingest` that differ from those. `fate` says, in messages, what
    happens to a record that is unreadable or unknown if the user allows it.
    """

    def __init__(self, result: StoredResult, reading: Mapping[str, Any], fate: str) -> None:
        self._result, self._corpus, self._fate = result, result.corpus, fate
        self.reading = result.corpus.parameters | {n: v for n, v in reading.items() if v}

    def sound_record(self, file: TextFile, item: Item) -> Record | None:
        """Return the item if it is a record. A bad one is an error, unless --skip-bad is given."""
        if isinstance(item, Record) and (cause := past_limit(item)):
            item = BadRecord(item.place, cause)
        if isinstance(item, BadRecord):
            fault = f"{file.name}: {item.place}: {item.cause}"
            if not self.reading.get("skip_bad"):
                raise UserError(f"{fault} (with --skip-bad, such records are {self._fate})")
            log.warning("%s: %s", self._fate, fault)
        return item if isinstance(item, Record) else None

    def find(
        self, file: TextFile, format: str, records: Sequence[Record], unless: str | None
    ) -> list[Found | None]:
        """Look up each record of one file. An unknown record gives None.

        `unless` names the option that would allow unknown records, and makes one an error. Pass
        None if the user has given that option.
        """
        found = self._find(records, self.reading.get("name_order") or ORDERS.get(format))
        if unknown := [record for record, known in zip(records, found, strict=True) if not known]:
            first, more = unknown[0], f" and {len(unknown) - 1:,} more" * bool(unknown[1:])
            name = (first.title or first.key or first.doi)[:60]
            fault = f"{file.name}: {first.place}: the result lacks the record {name!r}{more}"
            if unless:
                raise UserError(
                    f"{fault}, or has other authors for it; add the file with `ldadual update`, "
                    f"or give {unless}, with which such records are {self._fate}"
                )
            log.warning("warning: %s; %s", fault, self._fate)
        return found

    def _find(self, records: Iterable[Record], order: Any) -> list[Found | None]:
        corpus, folded = self._corpus, self._corpus.folded
        # These fields are no part of a fingerprint, and are the slowest to store.
        bare = (replace(record, abstract="", keywords=(), references=()) for record in records)
        draft = draft_of([(list(parts_of(bare, "")), order)], Workers(1))
        rows = _rows_with(self._fingerprints, draft)
        copies = _rows_with(folded.copies.fingerprint, draft) if folded else {}
        found: list[Found | None] = []
        for fingerprint in draft.fingerprint.tolist():
            if folded and (copy := copies.get(fingerprint)) is not None:
                mentions = folded.mention[slice(*folded.copies.mention_start[copy : copy + 2])]
                leads = not folded.reason.text(copy)
                found.append(self._found(int(folded.record[copy]), mentions.tolist(), leads))
            elif (record := rows.get(fingerprint)) is not None:
                own = range(*corpus.mention_start[record : record + 2])
                found.append(self._found(record, own, True))
            else:
                found.append(None)
        if changed := [row for row, known in enumerate(found) if known is None]:
            for row, known in zip(changed, self._other_versions(draft, changed), strict=True):
                found[row] = known
        return found

    @cached_property
    def _fingerprints(self) -> np.ndarray:
        return without_suffixes(self._corpus).fingerprint

    def _found(self, record: int, mentions: Sequence[int], leads: bool) -> Found:
        label, work = self._result.persons.label, int(self._corpus.work[record])
        persons = [int(label[mention]) if mention >= 0 else -1 for mention in mentions]
        return Found(persons, list(mentions), work, leads and work == record)

    def _other_versions(self, draft: Corpus, rows: list[int]) -> Iterator[Found | None]:
        """Find records that the result has in another version, as from another export.

        A stored record with the same key, DOI or title counts if it is the same paper and has every
        author.
        """
        corpus, index = self._corpus, np.array(rows)
        by_doi = find_all(corpus.dois, draft.dois.take(index))
        wanted = _title_and_year(draft)[index]
        stored = _title_and_year(corpus)
        by_title = defaultdict(list)
        for record in np.flatnonzero(np.isin(stored, wanted)).tolist():
            by_title[int(stored[record])].append(record)
        for row, doi, title in zip(rows, by_doi.tolist(), wanted.tolist(), strict=True):
            keyed = corpus.find_record(draft.keys[row])
            doi = doi if draft.dois[row] else -1
            titled = by_title[title][:_MOST_WITH_ONE_TITLE] if draft.titles[row] else []
            lasting = draft.origins.key_kind[row] >= KeyKind.VENDOR
            fitting = (
                self._aligned(RecordView(draft, row), record)
                for record in (keyed, doi, *titled)
                if record >= 0
                and (lasting and record == keyed or _title(draft, row) == _title(corpus, record))
            )
            yield next(filter(None, fitting), None)

    def _aligned(self, entry: RecordView, record: int) -> Found | None:
        (stored, read), _ = merge_lists([RecordView(self._corpus, record).names, entry.names])
        first = int(self._corpus.mention_start[record])
        mention = {number: first + position for position, number in enumerate(stored)}
        if not mention.keys() >= set(read):
            return None
        return self._found(record, [mention[number] for number in read], False)


def _rows_with(fingerprints: np.ndarray, draft: Corpus) -> dict[int, int]:
    rows = np.flatnonzero(np.isin(fingerprints, draft.fingerprint))
    return dict(zip(fingerprints[rows].tolist(), rows.tolist(), strict=True))


def _title_and_year(corpus: Corpus) -> np.ndarray:
    return mix([hashes(corpus.titles), corpus.year])


def _title(corpus: Corpus, row: int) -> str:
    return letters(corpus.titles[row])
