"""Join the records that are one work, obeying a curator's `duplicate` and `distinct` rows."""

from collections import defaultdict
from functools import cache
from itertools import product

import numpy as np

from ldadual.columns.arrays import Int32
from ldadual.columns.dictionary import Labels
from ldadual.corpus import Corpus, Verdict
from ldadual.corpus.works import Works
from ldadual.ingest.duplicates.alignment import merge_lists
from ldadual.ingest.duplicates.candidates import candidate_pairs
from ldadual.ingest.duplicates.likeness import Finding, Pair, RecordView
from ldadual.ingest.duplicates.sets import Sets
from ldadual.runtime.progress import progress

_MOST_CHECKED = 8  # records of each of two works that are compared first; chosen by hand


def find_works(corpus: Corpus) -> Works:
    entry = cache(lambda row: RecordView(corpus, row))

    @cache
    def finding(left: int, right: int) -> Finding:
        return Pair(entry(left), entry(right)).finding()

    def compatible(ours: list[int], theirs: list[int]) -> bool:
        """Compare all pairs, or a record that lacks a field could join two that differ in it."""
        pairs = product(ours[:_MOST_CHECKED], theirs[:_MOST_CHECKED])
        return all(finding(*sorted(pair)).strength >= 0 for pair in pairs)

    works, reasons = Sets(), {}
    for action, *keys in reversed(corpus.verdicts):  # so that a later row prevails
        left, right = map(corpus.find_record, keys)
        if min(left, right) >= 0 and action == "distinct":
            works.keep_apart(left, right)
        elif min(left, right) >= 0 and works.join(left, right):
            reasons[left, right] = "correction"

    pairs = list(zip(*(side.tolist() for side in candidate_pairs(corpus)), strict=True))
    with progress("finding duplicates", len(pairs), "pairs") as bar:
        for pair in pairs:
            finding(*pair)
            bar.update()
    for pair in sorted(pairs, key=lambda pair: -finding(*pair).strength):
        wanted = finding(*pair).strength > 0 and not works.together(*pair)
        if wanted and compatible(*map(works.members, pair)) and works.join(*pair):
            reasons[pair] = finding(*pair).reason

    judged = {frozenset(map(corpus.find_record, keys)) for _, *keys in corpus.verdicts}
    doubtful = [
        (pair[0], pair[1], finding(*pair).reason)
        for pair in pairs
        if finding(*pair).doubtful and not works.together(*pair) and frozenset(pair) not in judged
    ]
    return _as_columns(corpus, [list(map(entry, rows)) for rows in works.all()], reasons, doubtful)


def unmet(corpus: Corpus) -> list[tuple[Verdict, str]]:
    """List the verdicts that do not hold, with the cause. Only a pair's last verdict counts."""
    faults = []
    for verdict in {frozenset(verdict[1:]): verdict for verdict in corpus.verdicts}.values():
        action, *keys = verdict
        left, right = records = list(map(corpus.find_record, keys))
        if min(records) < 0:
            faults.append((verdict, f"there is no record {keys[records.index(-1)]}"))
        elif action == "distinct" and left == right:
            faults.append((verdict, "the two have one key; give one of them another in its file"))
        elif (corpus.work[left] == corpus.work[right]) != (action == "duplicate"):
            faults.append((verdict, "later rows contradict it"))
    return faults


def _as_columns(
    corpus: Corpus,
    works: list[list[RecordView]],
    reasons: dict[tuple[int, int], str],
    doubtful: list[tuple[int, int, str]],
) -> Works:
    neighbours = defaultdict(list)
    for (left, right), reason in reasons.items():
        neighbours[left].append((right, reason))
        neighbours[right].append((left, reason))
    duplicates, aligned = [], []
    for entries in works:
        entries.sort(key=_merit)
        reached = [entries[0].row]
        seen = set(reached)
        for row in reached:  # breadth first, to list each record with the link that joined it
            for other, reason in neighbours[row]:
                if other not in seen:
                    seen.add(other)
                    reached.append(other)
                    duplicates.append((other, reached[0], reason))
        first_of: dict[int, int] = {}
        for entry, numbers in zip(entries, merge_lists([e.names for e in entries])[0], strict=True):
            for mention, number in enumerate(numbers, int(corpus.mention_start[entry.row])):
                if first_of.setdefault(number, mention) != mention:
                    aligned.append((mention, first_of[number]))
    duplicates.sort()
    mentions, counterparts = np.array(sorted(aligned), np.int32).reshape(-1, 2).T.copy()
    return Works(*_linked(duplicates), mentions, counterparts, *_linked(doubtful))


def _linked(rows: list[tuple[int, int, str]]) -> tuple[Int32, Int32, Labels]:
    left, right = np.array([row[:2] for row in rows], np.int32).reshape(-1, 2).T.copy()
    return left, right, Labels.of([row[2] for row in rows])


def _merit(entry: RecordView) -> tuple[object, ...]:
    """Sort a work's records, best first: by number of authors, kind of key, and fields given."""
    given = bool(entry.doi), bool(entry.pages.first), bool(entry.volume), bool(entry.venue)
    return -len(entry.persons), -entry.kind, [not field for field in given], entry.row
