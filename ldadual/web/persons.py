"""The data of the workbench's search, a person's page, and two persons side by side."""

from typing import get_args

import numpy as np

from ldadual.columns.arrays import Bool, Index, take_rows
from ldadual.errors import UserError
from ldadual.explain.explanation import explain_with_sides
from ldadual.names.parsing import Name, fold
from ldadual.query.figures import Credits
from ldadual.query.filters import find_institution
from ldadual.query.lookup import find_mention, find_person, retirement
from ldadual.query.portraits import records_of
from ldadual.query.search import Hits, Of
from ldadual.web.corrections import stored_about
from ldadual.web.descriptions import (
    affiliations_of,
    at_institution,
    describe_mentions,
    describe_persons,
    describe_profiles,
    describe_record,
    latest_first,
    named,
)
from ldadual.web.institutions import institution_rows
from ldadual.web.opened import PAGE_SIZE, Data, Opened, Params, page_of

# All chosen by hand, for what fits on a page.
_SIMILAR = 20
_LEAST_SURE = 5
_SURE = 0.95  # a record with this confidence is never listed as least sure
_IN_A_GROUP = 10  # rows for each kind of search hit, if there are several kinds
_SEARCHED: dict[str | None, Of] = {of: of for of in get_args(Of)}


def search_view(opened: Opened, params: Params) -> Data:
    query = params.get("q", "")
    try:
        found = opened.search.find(query, _SEARCHED.get(params.get("of")))
    except UserError as gone:
        return {"groups": [], "note": f"{gone}."}
    found = [hits for hits in found if params.get("by") in (None, hits.by)]

    def group(hits: Hits) -> Data:
        def rows(items: Index) -> list[Data]:
            if hits.of == "persons":
                return describe_persons(opened, items)
            if hits.of == "institutions":
                return institution_rows(opened, items)
            return [describe_record(opened, record) for record in items]

        size = PAGE_SIZE if len(found) == 1 else _IN_A_GROUP
        listed = page_of(hits.items, params, rows, size)
        return listed | {"by": hits.by, "of": hits.of, "exact": int(hits.exact)}

    return {"groups": [*map(group, found)], "note": retirement(opened.result.ids, query)}


def person_view(opened: Opened, params: Params) -> Data:
    result, text = opened.result, params.get("id", "")
    person = _find(opened, text)
    mentions = opened.search.members(person)
    record = records_of(result.corpus, mentions)
    confidence = result.persons.confidence[mentions]
    doubtful = np.argsort(confidence, kind="stable")[: min(_LEAST_SURE, len(mentions) - 1)]
    return {
        "note": retirement(opened.result.ids, text),
        "person": describe_persons(opened, np.array([person]), most=None)[0],
        "figures": _figures(opened, mentions, record),
        "records": _records(opened, mentions, params),
        "least_sure": describe_mentions(
            opened, mentions[doubtful[confidence[doubtful] < _SURE]], brief=True
        ),
        "similar": _similar(opened, person),
        "corrections": len(stored_about(opened, person)),
    }


def compare_view(opened: Opened, params: Params) -> Data:
    """Compare the persons or mentions `a` and `b`. Without `b`, suggest persons for it."""
    result, first, second = opened.result, params.get("a"), params.get("b")
    if not first or not second:
        if not first:
            return {"similar": []}
        person = _find(opened, first)
        return {"person": named(result, [person])[0], "similar": _similar(opened, person)}
    explanation, profiles = explain_with_sides(result, first, second)
    anchors = [side.anchor.mention for side in explanation.sides]
    label = result.persons.label
    smaller = min(profiles, key=len) if explanation.together else label[:0]
    sides = zip(describe_profiles(opened, profiles, most=None), profiles, anchors, strict=True)
    return {
        "together": explanation.together,
        "reason": explanation.reason,
        "evidence": explanation.evidence,
        "smaller_part": [*map(result.corpus.mention_key, smaller)],
        "sides": [
            {
                "person": person,
                "mention": anchor,
                "records": describe_mentions(opened, latest_first(opened, own)[:PAGE_SIZE]),
            }
            for person, own, anchor in sides
        ],
    }


def _find(opened: Opened, text: str) -> int:
    """The person with this id or mention."""
    result = opened.result
    if (person := find_person(result.ids, text)) >= 0:
        return person
    if (mention := find_mention(result.corpus, text)) >= 0:
        return int(result.persons.label[mention])
    raise UserError(f"this result has no person {text!r}")


def _figures(opened: Opened, mentions: Index, record: Index) -> Data:
    credits = Credits(opened.works, 1, np.zeros(len(record), np.int32), record, mentions)
    figures = credits.figures(("works", "citations", "h_index", "retracted"))
    counts = {name: int(values[0]) for name, values in figures.items()}
    return {name: count for name, count in counts.items() if count >= 0}


def _records(opened: Opened, mentions: Index, params: Params) -> Data:
    """List a page of a person's records, narrowed and ordered as `params` ask."""
    corpus, confidence = opened.result.corpus, opened.result.persons.confidence
    narrowed_to = params.get("is", "")
    if by := params.get("by"):
        mentions = mentions[_having(opened, mentions, by, narrowed_to)]
        if by == "co-author":
            narrowed_to = opened.result.ids.names[_find(opened, narrowed_to)]
    if words := fold(params.get("has", "")).split():
        rows = describe_mentions(opened, mentions, brief=True)
        texts = (fold(f"{row['title']} {row['venue']} {row['year']}") for row in rows)
        mentions = mentions[np.array([all(w in text for w in words) for text in texts], bool)]
    mentions = latest_first(opened, mentions)
    keys = {"doubt": confidence[mentions], "cited": -corpus.citations[records_of(corpus, mentions)]}
    if params.get("order") in keys:
        mentions = mentions[np.argsort(keys[params["order"]], kind="stable")]
    listed = page_of(mentions, params, lambda own: describe_mentions(opened, own))
    all_mentions = [*map(corpus.mention_key, mentions)]
    return listed | {"narrowed_to": narrowed_to, "all_mentions": all_mentions}


def _having(opened: Opened, mentions: Index, kind: str, value: str) -> Bool:
    """Tell which mentions have this spelling, venue, affiliation, institution or co-author."""
    corpus = opened.result.corpus
    if kind == "spelling":
        return np.array(
            [text == value for text in corpus.spellings.take(corpus.spelling[mentions])]
        )
    if kind == "venue":
        venue = corpus.venue[records_of(corpus, mentions)]
        return (venue >= 0) & (venue == corpus.venues.find(value))
    if kind == "affiliation":
        return np.array([value in affiliations_of(opened, mention) for mention in mentions])
    if kind == "institution":
        institution = find_institution(opened.result.institutions, value)
        return at_institution(opened.result, mentions, institution)
    if kind == "co-author":
        record, theirs = records_of(corpus, mentions), opened.search.members(_find(opened, value))
        shared = np.isin(corpus.work[record], corpus.work[records_of(corpus, theirs)])
        return shared & opened.works.is_work[record]
    raise UserError(f"records cannot be narrowed by {kind!r}")


def _similar(opened: Opened, person: int) -> list[Data]:
    """List the persons who may be this one: by a shared id, by the run's scores, then by name.

    Two authors of one record are two persons, so co-authors are left out.
    """
    result, search = opened.result, opened.search
    corpus, label, mentions = result.corpus, result.persons.label, search.members(person)
    why: dict[int, str] = {}
    for kind, column in (("ORCID", corpus.ids.orcid), ("id in the source", corpus.ids.vendor)):
        own = np.unique(column[mentions])
        for value in own[own >= 0]:
            why |= dict.fromkeys(label[column == value].tolist(), f"The same {kind}")
    misses = result.persons.near_misses
    left, right = opened.kept("near misses", lambda: (label[misses.left], label[misses.right]))
    rows = np.flatnonzero((left == person) != (right == person))
    for row in rows[np.argsort(-misses.score[rows], kind="stable")]:
        other = int(left[row] + right[row] - person)
        why.setdefault(other, f"Left apart at a score of {misses.score[row]:.2f}")

    spellings, uses = np.unique(corpus.spelling[mentions], return_counts=True)
    namesakes = np.flatnonzero(np.isin(corpus.spelling_name, corpus.spelling_name[spellings]))
    forms = search.other_forms(Name.from_form(corpus.forms[spellings[uses.argmax()]]))
    for used, reason in ((namesakes, "The same name"), (forms, "Another form of the name")):
        for other in search.persons_spelled(used).tolist():
            why.setdefault(other, reason)

    on_one_record = set(
        label[take_rows(corpus.mention_start, records_of(corpus, mentions))[1]].tolist()
    )
    others = [other for other in why if other not in on_one_record][:_SIMILAR]
    described = describe_persons(opened, np.array(others, np.int64))
    return [entry | {"why": why[other]} for other, entry in zip(others, described, strict=True)]
