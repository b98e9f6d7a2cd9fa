"""The data of the workbench's page for a record, and of the duplicates to judge."""

from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.columns.table import as_list
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.web.corrections import stored_by_id
from ldadual.web.descriptions import affiliations_of, describe_copy, describe_record, named
from ldadual.web.opened import Data, Opened, Params, page_of

# The kinds of pair: two records of one work, two similar records that were left apart, and a copy
# that was read into another record because they share an id.
_KINDS = ("joined", "apart", "folded")
_PAIRS_A_PAGE = 10
_AUTHORS_A_PAGE = 50


class _Pair(NamedTuple):
    """Two records, or a record and the `copy` that was folded into it."""

    left: int
    right: int
    reason: str
    copy: int = -1
    verdict: Correction | None = None


def record_view(opened: Opened, params: Params) -> Data:
    corpus, key = opened.result.corpus, params.get("key", "")
    if (record := corpus.find_record(key)) < 0:
        raise UserError(f"this result has no record {key!r}")
    first, end = corpus.mention_start[record : record + 2]

    def authors(mentions: Index) -> list[Data]:
        persons, size = opened.result.persons.label[mentions], opened.search.size
        links = named(opened.result, persons)
        return [
            {
                "position": int(mention - first + 1),
                "mention": corpus.mention_key(mention),
                "spelling": corpus.spellings[corpus.spelling[mention]],
                "affiliations": affiliations_of(opened, mention),
                "confidence": float(opened.result.persons.confidence[mention]),
                "person": link | {"mentions": int(size[person])},
            }
            for mention, person, link in zip(mentions, persons, links, strict=True)
        ]

    pairs = [
        _describe_pair(opened, kind, pair)
        for kind, listed in _pairs(opened).items()
        for pair in listed
        if record in (pair.left, pair.right)
    ]
    return {
        "record": describe_record(opened, record),
        "authors": page_of(np.arange(first, end), params, authors, _AUTHORS_A_PAGE),
        "pairs": pairs,
    }


def duplicates_view(opened: Opened, params: Params) -> Data:
    kind = params.get("kind", _KINDS[0])
    if kind not in _KINDS:
        raise UserError(f"there are no duplicates of the kind {kind!r}")
    pairs = _pairs(opened)

    def describe(own: list[_Pair]) -> list[Data]:
        return [_describe_pair(opened, kind, pair) for pair in own]

    counts = {each: len(listed) for each, listed in pairs.items()}
    return page_of(pairs[kind], params, describe, _PAIRS_A_PAGE) | {"counts": counts}


def _pairs(opened: Opened) -> dict[str, list[_Pair]]:
    """List the pairs of each kind, starting with those that a curator has judged last."""

    def find() -> dict[str, list[_Pair]]:
        corpus, works = opened.result.corpus, opened.result.corpus.works
        verdicts = {
            frozenset((row.mention, row.other)): row
            for row in stored_by_id(opened).values()
            if row.about_records and row.applied
        }
        pairs: dict[str, list[_Pair]] = {kind: [] for kind in _KINDS}
        judged = set()
        for row in reversed(verdicts.values()):
            left, right = corpus.find_record(row.mention), corpus.find_record(row.other)
            if left != right and frozenset((left, right)) not in judged:
                judged.add(frozenset((left, right)))
                kind = "joined" if row.action == "duplicate" else "apart"
                pairs[kind].append(_Pair(left, right, "", verdict=row))
        for kind, lefts, rights, reasons in (
            ("joined", works.record, works.duplicate, works.reason),
            ("apart", works.doubtful_left, works.doubtful_right, works.doubtful_reason),
        ):
            found = map(_Pair, lefts.tolist(), rights.tolist(), as_list(reasons))
            pairs[kind] += [pair for pair in found if frozenset(pair[:2]) not in judged]
        if folded := corpus.folded:
            copies = zip(folded.record.tolist(), as_list(folded.reason), strict=True)
            for copy, (record, reason) in enumerate(copies):
                if reason:  # the copy without a reason is the record itself
                    keys = (corpus.keys[record], folded.copies.keys[copy]) if verdicts else ()
                    verdict = verdicts.get(frozenset(keys))
                    pairs["folded"].append(_Pair(record, record, reason, copy, verdict))
        return pairs

    return opened.kept("pairs of records", find)


def _describe_pair(opened: Opened, kind: str, pair: _Pair) -> Data:
    folded, row = opened.result.corpus.folded, pair.verdict
    records = [describe_record(opened, pair.left), describe_record(opened, pair.right)]
    if kind == "folded" and folded:
        records[1] = describe_copy(folded.copies, pair.copy)
    verdict = row and {
        name: getattr(row, name) for name in ("id", "action", "note", "date", "file")
    }
    return {
        "records": records,
        "together": kind != "apart",
        "reason": pair.reason,
        "verdict": verdict,
    }
