"""The data of the workbench's page for a record, and of the duplicates to judge."""

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.errors import UserError
from ldadual.web.descriptions import affiliations_of, describe_copy, describe_record, named
from ldadual.web.opened import Data, Opened, Params, page_of

# Records of one work; look-alikes that were left apart; copies that were read as one record.
_KINDS = ("joined", "apart", "folded")
_PAIRS_A_PAGE = 10
_AUTHORS_A_PAGE = 50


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
        _pair(opened, kind, row)
        for kind in _KINDS
        for row in np.flatnonzero(np.any(np.array(_ends(opened, kind)) == record, axis=0))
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
    rows = range(len(_ends(opened, kind)[0]))
    listed = page_of(rows, params, lambda own: [_pair(opened, kind, n) for n in own], _PAIRS_A_PAGE)
    return listed | {"counts": {each: len(_ends(opened, each)[0]) for each in _KINDS}}


def _ends(opened: Opened, kind: str) -> tuple[Index, Index]:
    """The two records of each pair. A folded copy is no record, so there they are the same."""
    corpus = opened.result.corpus
    if kind == "folded":
        record = corpus.folded.record[_folded_copies(opened)] if corpus.folded else corpus.work[:0]
        return record, record
    if kind == "apart":
        return corpus.works.doubtful_left, corpus.works.doubtful_right
    return corpus.works.record, corpus.works.duplicate


def _folded_copies(opened: Opened) -> Index:
    """Those that have a reason. The others gave the record its key."""
    folded = opened.result.corpus.folded
    return np.flatnonzero(folded.reason.index >= 0) if folded else np.zeros(0, np.int64)


def _pair(opened: Opened, kind: str, row: int | np.integer) -> Data:
    corpus = opened.result.corpus
    records = [describe_record(opened, end[row]) for end in _ends(opened, kind)]
    if kind == "folded" and corpus.folded:
        copy = _folded_copies(opened)[row]
        records[1], reason = (
            describe_copy(corpus.folded.copies, copy),
            corpus.folded.reason.text(copy),
        )
    else:
        reason = (corpus.works.reason if kind == "joined" else corpus.works.doubtful_reason).text(
            row
        )
    return {"records": records, "together": kind != "apart", "reason": reason}
