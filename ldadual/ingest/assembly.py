"""Assemble a corpus from the parts that were read, and change it after an update or verdict."""

from collections.abc import Iterable, Sequence

import numpy as np

from ldadual.columns.arrays import Bool, Index, Int32, distinct, look_up, offsets, owners
from ldadual.columns.dictionary import Labels, union
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, join, sort_rows, tidy
from ldadual.corpus import Corpus, Verdict
from ldadual.corpus.corpus import Folded
from ldadual.corpus.selection import concatenate, mentions_on, take
from ldadual.ingest.author_names import with_names
from ldadual.ingest.builder import parts_of
from ldadual.ingest.dblp_ids import newest_aliases, with_dblp_ids
from ldadual.ingest.duplicates.copies import Rivals
from ldadual.ingest.duplicates.fusion import fold_copies
from ldadual.ingest.duplicates.works import find_works
from ldadual.ingest.keys import with_keys, with_suffixes, without_suffixes
from ldadual.ingest.record import Aliases, Record, doi_in
from ldadual.ingest.references import cited_records
from ldadual.names.parsing import NameOrder
from ldadual.runtime.memory import release_memory
from ldadual.runtime.progress import log
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers


def build_corpus(
    records: Iterable[Record | Aliases], *, source: str = "", name_order: NameOrder | None = None
) -> Corpus:
    """Build the corpus of `records`. Without a `name_order`, the prevailing one applies."""
    return settle(draft_of([(list(parts_of(records, source)), name_order)], Workers(1)))


def draft_of(files: list[tuple[list[Corpus], NameOrder | None]], workers: Workers) -> Corpus:
    """Join the files' parts into a draft, copies included. The lists are emptied to free memory."""
    orders = [(sum(part.mentions for part in parts), order) for parts, order in files]
    parts = [part for parts, _ in files for part in parts]
    for held, _ in files:
        held.clear()
    draft = concatenate(parts, union([part.origins.aliases for part in parts])[0], workers)
    del parts
    release_memory()
    return spilled(with_keys(spilled(with_names(draft, orders, workers))))


def merge_corpora(
    old: Corpus, new: Corpus | None, remove: Iterable[str] = (), workers: Workers | None = None
) -> Corpus:
    """Drop the keys in `remove` from `old`, and add the records of `new`, replacing equal keys.

    The result is what reading the final set of records would give.
    """
    records, copies = _rows_named(old, remove)
    if new is None and not len(records) and not len(copies):
        return old
    parts, kept = _unfolded(old)
    kept[0][records] = False
    if old.folded:
        kept[1] &= ~np.isin(old.folded.record, records)
        kept[1][copies] = False
    stored, aliases = sum(part.records for part in parts), old.origins.aliases
    if new is not None:
        new_parts, new_kept = _unfolded(new)
        parts, kept = parts + new_parts, kept + new_kept
        aliases = newest_aliases(aliases, new.origins.aliases)
    rows = sort_rows(join(*(part.keys for part in parts)), np.flatnonzero(np.concatenate(kept)))
    draft = without_suffixes(concatenate(parts, aliases, workers, rows))
    rivals = Rivals(draft, np.ones(draft.records, np.bool_))
    rivals.drop_replaced(rows >= stored)
    return _settled(rivals, workers)


def judge(corpus: Corpus, verdicts: Sequence[Verdict]) -> Corpus:
    """Rebuild the corpus under these verdicts on duplicates, which replace those that it held."""
    if list(verdicts) != corpus.verdicts:
        parts, kept = _unfolded(corpus)
        draft = without_suffixes(concatenate(parts, corpus.origins.aliases))
        draft.parameters = {k: v for k, v in corpus.parameters.items() if k != "verdicts"}
        if verdicts:
            draft.parameters["verdicts"] = list(map(list, verdicts))
        corpus = _settled(Rivals(draft, np.concatenate(kept)))
    return corpus


def settle(draft: Corpus, workers: Workers | None = None) -> Corpus:
    """Finish a draft: fold its copies, make its keys distinct, sort it, and find its works."""
    return _settled(Rivals(draft, np.ones(draft.records, np.bool_)), workers)


def select_records(corpus: Corpus, rows: Index) -> Corpus:
    """Keep only the records at `rows`, in any order, and drop the texts that they do not use."""
    return _completed(take(corpus, distinct(rows)))


def _unfolded(corpus: Corpus) -> tuple[list[Corpus], list[Bool]]:
    """Undo the folding of copies. Return drafts, and which of their rows are records as read."""
    as_read = np.ones(corpus.records, np.bool_)
    if not corpus.folded:
        return [corpus], [as_read]
    as_read[corpus.folded.record] = False
    copies = corpus.folded.copies
    return [corpus, copies], [as_read, np.ones(copies.records, np.bool_)]


def _settled(rivals: Rivals, workers: Workers | None = None) -> Corpus:
    rivals.drop_repeats()
    sets = rivals.copies(rivals.draft.verdicts)
    if not sets:
        return _completed(_in_order(rivals, workers)[0])
    draft, kept = rivals.draft, rivals.kept
    rows = np.array([row for copies in sets for row, _ in copies])
    start = offsets(np.array(list(map(len, sets))))
    copies = take(draft, rows)
    copies.parameters, copies.origins.aliases = {}, Strings.of([])
    combined, mention = fold_copies(copies, start)
    kept[rows] = False
    kept = np.append(kept, np.ones(combined.records, np.bool_))
    corpus, place = _in_order(Rivals(concatenate([draft, combined], draft.origins.aliases), kept))

    record = place[draft.records :]
    mention = look_up(mentions_on(corpus, record)[0], mention)
    reasons = [reason * (n > 0) for copies in sets for n, (_, reason) in enumerate(copies)]
    record = record[owners(start)]
    by_key = sort_rows(copies.keys, np.argsort(record, kind="stable"))
    as_read = take(copies, by_key)
    as_read.cited = np.full(len(as_read.references.values), -1, np.int32)
    corpus.folded = Folded(
        copies=as_read,
        record=record[by_key],
        reason=Labels.of(reasons).take(by_key),
        mention=mention[mentions_on(copies, by_key)[0]],
    )
    # References lead from the combined records, and not from their copies.
    corpus.folded.copies.cited = np.full(len(corpus.folded.copies.references.values), -1, np.int32)
    return _completed(corpus)


def _in_order(rivals: Rivals, workers: Workers | None = None) -> tuple[Corpus, Int32]:
    """Sort the kept records under distinct keys. Also return where each row of the draft went."""
    draft = with_suffixes(rivals.draft, np.flatnonzero(rivals.repeated(rivals.key)))
    rows = sort_rows(draft.keys, np.flatnonzero(rivals.kept))
    place = np.full(draft.records, -1, np.int32)
    place[rows] = np.arange(len(rows))
    return take(draft, rows, workers), place


def _completed(corpus: Corpus) -> Corpus:
    """Add what depends on all records together: dblp ids, citations and works."""
    corpus.ids = with_dblp_ids(corpus)
    corpus.cited = cited_records(corpus)
    corpus.works = find_works(corpus)
    return corpus


def _rows_named(corpus: Corpus, keys: Iterable[str]) -> tuple[Index, Index]:
    """Find the records with these keys or DOIs, and the folded copies with the remaining keys."""
    wanted = [key for key in map(tidy, keys) if key]
    rows = np.array([corpus.keys.find(key) for key in wanted], np.int32)
    unknown = np.flatnonzero(rows < 0)
    if len(unknown):
        dois = Strings.of(doi_in(wanted[index]) or "none" for index in unknown)
        rows[unknown] = find_all(corpus.dois, dois)
    others = [wanted[index] for index in np.flatnonzero(rows < 0)]
    copies = np.zeros(0, np.int64)
    if corpus.folded and others:
        copies = np.flatnonzero(find_all(Strings.of(others), corpus.folded.copies.keys) >= 0)
    if missing := [key for key in others if corpus.find_record(key) < 0]:
        log.warning(
            "warning: no record to remove for %d of the keys: %s%s",
            len(missing),
            ", ".join(missing[:5]),
            ", ..." if len(missing) > 5 else "",
        )
    return rows[rows >= 0], copies
