"""Look a file's records up in a result: whose each name is, and which work each record is of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ldadual.columns.texts import find_all, look_up
from ldadual.corpus import Corpus
from ldadual.ingest.assembly import draft_of
from ldadual.ingest.builder import parts_of
from ldadual.ingest.duplicates.alignment import merge_lists
from ldadual.ingest.duplicates.likeness import Entry
from ldadual.ingest.keys import without_suffixes
from ldadual.ingest.record import KeyKind, Record
from ldadual.names.parsing import NameOrder, fold
from ldadual.rewrite.names import Person
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult

# An id that we make up has two digits more than the vendor's own, so that it is nobody's.
_MADE_UP = {"scopus": "9{:012}", "openalex": "A9{:011}"}


class Found(NamedTuple):
    persons: list[Person | None]  # by author
    work: int
    stands_for_work: bool


class Finder:
    def __init__(self, result: StoredResult) -> None:
        self._result, self._corpus = result, result.corpus
        self._vendor_ids: dict[str, dict[int, str]] = {}

    def find(self, records: Sequence[Record], order: NameOrder | None) -> list[Found | None]:
        """For each record of one file, what the result knows of it, or None."""
        corpus, folded = self._corpus, self._corpus.folded
        draft = draft_of([(list(parts_of(records, "")), order)], Workers(1))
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

    def vendor_id(self, vendor: str, person: int) -> str:
        """The person's most used id of this vendor, unless another person uses that more."""
        if vendor not in self._vendor_ids:
            self._vendor_ids[vendor] = self._share_out(f"{vendor}:")
        made_up = _MADE_UP[vendor].format(self._result.ids.number[person])
        return self._vendor_ids[vendor].get(person, made_up)

    @cached_property
    def _fingerprints(self) -> np.ndarray:
        return without_suffixes(self._corpus).fingerprint

    def _found(self, record: int, mentions: Sequence[int], leads: bool) -> Found:
        numbers = look_up(self._result.persons.label, np.array(mentions, np.int64)).tolist()
        labels, work = self._result.labels, int(self._corpus.work[record])
        persons = [Person(labels[number], number) if number >= 0 else None for number in numbers]
        return Found(persons, work, leads and work == record)

    def _other_versions(self, draft: Corpus, rows: list[int]) -> Iterator[Found | None]:
        """Records that were read otherwise, by an earlier release or from another export.

        One with the same key, DOI or title counts if it is the same paper and has every author.
        """
        corpus, index = self._corpus, np.array(rows)
        by_doi = find_all(corpus.dois, draft.dois.take(index))
        by_title = find_all(corpus.titles, draft.titles.take(index))
        for row, doi, title in zip(rows, by_doi.tolist(), by_title.tolist(), strict=True):
            keyed = corpus.find_record(draft.keys[row])
            doi = doi if draft.dois[row] else -1
            title = title if draft.titles[row] and corpus.year[title] == draft.year[row] else -1
            lasting = draft.origins.key_kind[row] >= KeyKind.VENDOR
            fitting = (
                self._aligned(Entry(draft, row), record)
                for record in (keyed, doi, title)
                if record >= 0
                and (lasting and record == keyed or _title(draft, row) == _title(corpus, record))
            )
            yield next(filter(None, fitting), None)

    def _aligned(self, entry: Entry, record: int) -> Found | None:
        (stored, read), _ = merge_lists([Entry(self._corpus, record).names, entry.names])
        first = int(self._corpus.mention_start[record])
        mention = {number: first + position for position, number in enumerate(stored)}
        if not mention.keys() >= set(read):
            return None
        return self._found(record, [mention[number] for number in read], False)

    def _share_out(self, prefix: str) -> dict[int, str]:
        corpus, label = self._corpus, self._result.persons.label
        sources = [(corpus, label)]
        if corpus.folded:  # a combined mention keeps the id of only one of its copies
            sources.append((corpus.folded.copies, look_up(label, corpus.folded.mention)))
        uses: Counter[tuple[str, int]] = Counter()
        for source, person in sources:
            values, vendor = list(source.ids.values), source.ids.vendor
            known = (vendor >= 0) & (person >= 0)
            pairs = zip(vendor[known].tolist(), person[known].tolist(), strict=True)
            uses.update((values[v], p) for v, p in pairs if values[v].startswith(prefix))
        given: dict[int, str] = {}
        taken = set()
        for value, holder in sorted(uses, key=lambda pair: (-uses[pair], pair)):
            if holder not in given and value not in taken:
                given[holder] = value.removeprefix(prefix)
                taken.add(value)
        return given


def _rows_with(fingerprints: np.ndarray, draft: Corpus) -> dict[int, int]:
    rows = np.flatnonzero(np.isin(fingerprints, draft.fingerprint))
    return dict(zip(fingerprints[rows].tolist(), rows.tolist(), strict=True))


def _title(corpus: Corpus, row: int) -> str:
    return "".join(filter(str.isalnum, fold(corpus.titles[row])))
