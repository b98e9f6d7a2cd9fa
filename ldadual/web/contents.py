"""The data of the HTML report: as much of a result as fits into a budget of bytes."""

import hashlib
import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, groupby, islice, takewhile, zip_longest
from pathlib import Path
from typing import Any

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.ids.artifact import id_number, id_texts
from ldadual.ids.changes import KINDS
from ldadual.names.parsing import fold
from ldadual.query.ranking import Ranking
from ldadual.query.tallies import leading
from ldadual.web import lists, rankings
from ldadual.web.descriptions import describe_mentions, describe_persons, latest_first
from ldadual.web.institutions import describe_institutions
from ldadual.web.opened import Data, Opened, encode, shown
from ldadual.web.report_works import packed_works

BUDGET = 9_000_000  # bytes of data, so that the page stays under 10 MB

# These, and the shares of the budget below, were chosen by hand.
_QUESTIONS = 200
_SHARED_NAMES = 100
_ROWS = 500  # of the ranking, of merged spellings, and of changes
_OTHER_ROWS = 100  # of the ranking in any other order than by works
_UNUSED_SORTS = ("records", "first_year", "active_years", "label")  # the page has no such column
_OF_AN_INSTITUTION = 12  # persons and partners
_LONGEST_TEXT = 300
_RECORDS = 12_000  # in all: a small result lists every record, a large one each person's latest
_FEWEST_RECORDS = 3
_BATCH = 2_000  # persons described at a time
_LATIN = range(0xC0, 0x250)  # letters with diacritics


@dataclass
class _Budget:
    """The bytes that remain, and what did not fit."""

    left: int
    left_out: list[str] = field(default_factory=list)

    def take(self, items: Iterable[Any], share: float) -> list[Any]:
        """Take the first items that fit into this share of the remaining bytes."""
        floor, taken = self.left * (1 - share), []
        for item in (shown(item, _LONGEST_TEXT) for item in items):
            size = len(encode(item).encode()) + 1
            if self.left - size < floor:
                break
            self.left -= size
            taken.append(item)
        return taken

    def take_whole(self, text: str, share: float) -> bool:
        """Take an ASCII text whole if it fits into this share of the rest, and say if it did."""
        fits = len(text) <= self.left * share
        self.left -= len(text) * fits
        return fits

    def tell(self, omitted: int, what: str) -> None:
        """Note how many items of a kind were left out, if any were."""
        if omitted > 0:
            self.left_out.append(f"{what}: {omitted:,}")


def contents(opened: Opened) -> Data:
    """Gather the data that the page's scripts draw, the most needed first."""
    result, size, budget = opened.result, opened.search.size, _Budget(BUDGET)
    rows = result.corrections.rows if result.corrections else []
    stored = budget.take(_answers_among(rows[::-1]), 0.1)

    queue = lists.review_view(opened, {"limit": str(_QUESTIONS)})
    asked = {kind: budget.take(queue[kind], 0.2) for kind in ("questions", "disagreements")}
    if any(len(queue[kind]) == _QUESTIONS or len(asked[kind]) < len(queue[kind]) for kind in asked):
        budget.left_out.append("Further questions")

    ranking = _ranking(opened.authors, budget, 0.15)
    places = _places(opened, budget) if opened.origin["has_addresses"] else {"described": []}
    works = packed_works(opened)
    if not works or not budget.take_whole(works, 0.4):
        works = None
        budget.left_out.append("The filters of the rankings and networks")
    all_topics = lists.topics_view(opened, {})["topics"]
    topics = budget.take(all_topics, 0.2)
    budget.tell(len(all_topics) - len(topics), "The smallest topics")

    names = [lists.shared_name(opened, name) for name in lists.shared_names(opened)[:_SHARED_NAMES]]
    namesakes = [name.pop("largest") for name in names]
    with_ids = (
        name | {"ids": _ids(opened, own)} for name, own in zip(names, namesakes, strict=True)
    )
    shared = budget.take(with_ids, 0.1)
    budget.tell(len(lists.shared_names(opened)) - len(shared), "The less shared names")
    merged = lists.merged_persons(opened)
    budget.tell(len(merged) - _ROWS, "Rows of merged spellings")

    change_counts, all_changes = lists.read_changes(opened)
    by_kind = groupby(all_changes, lambda row: row[0])
    largest = chain.from_iterable(islice(own, _ROWS // len(KINDS)) for _, own in by_kind)
    changes = budget.take(lists.describe_changes(opened, largest), 0.1)
    budget.tell(len(all_changes) - len(changes), "The smaller changes")

    cited = [
        *(side["person"] for question in chain(*asked.values()) for side in question["sides"]),
        *(author["id"] for author in ranking["rows"]),
        *(person["id"] for each in places["described"] for person in each["top_persons"]),
        *(person["id"] for topic in topics for person in topic["persons"]),
        *(row["person"] for row in changes),
    ]
    wanted = _in_order_of_need(opened, [*namesakes, merged[:_ROWS]], cited)
    records = _records_each(size)
    described = budget.take(_described(opened, wanted, records), 0.7)
    listed = budget.take(_listed(opened, wanted[len(described) :]), 1)
    budget.tell(len(listed), "Details of persons whose names can be searched")
    budget.tell(len(size) - len(described) - len(listed), "The smallest persons altogether")
    if records < size.max(initial=0):
        budget.left_out.append(f"All but each person's latest {records:,} records")

    return {
        **shown(lists.summary_view(opened, {})),
        **asked,
        "folder": _folder_hash(result.folder),
        "stored": stored,
        "authors": ranking,
        "places": places,
        "facts": shown(rankings.ranking_facts(opened)),
        "works": works,
        "topics": topics,
        "shared": shared,
        "merged": _ids(opened, merged[:_ROWS]),
        "changes": change_counts | {"rows": changes},
        "persons": described,
        "listed": listed,
        "letters": {letter: fold(letter) for letter in map(chr, _LATIN)},
        "left_out": budget.left_out,
    }


def _ranking(ranking: Ranking, budget: _Budget, share: float) -> Data:
    """Take the top of the ranking in each order that the page offers.

    A member's row is stored once, and each order is a list of indices into the rows.
    """
    total = len(ranking.order())
    heads = {
        f"{sort}{' reversed' * reverse}": ranking.order(
            sort,
            _ROWS if total <= _ROWS or (sort, reverse) == ("works", False) else _OTHER_ROWS,
            reverse=reverse,
        ).tolist()
        for reverse in (False, True)
        for sort in ranking.SORTS
        if sort not in _UNUSED_SORTS
    }
    # Taken rank by rank, so that a tight budget shortens every order alike.
    by_rank = chain.from_iterable(zip_longest(*heads.values()))
    members = [member for member in dict.fromkeys(by_rank) if member is not None]
    rows = budget.take(rankings.ranking_rows(ranking, np.array(members, np.int64)), share)
    place = dict(zip(members, range(len(rows)), strict=False))
    orders = {
        name: [place[member] for member in takewhile(place.__contains__, head)]
        for name, head in heads.items()
    }
    budget.tell(total - len(orders["works"]), f"Rows of the ranking of {ranking.MEMBERS}")
    return {"rows": rows, "orders": orders, "total": total, "coverage": rankings.coverage(ranking)}


def _places(opened: Opened, budget: _Budget) -> Data:
    """Take the rankings and networks of places, and the pages of the largest institutions."""
    places: Data = {"networks": {}}
    for ranking in (opened.institutions, opened.countries):
        places[ranking.MEMBERS] = _ranking(ranking, budget, 0.05)
        network = rankings.network_view(opened, {"of": ranking.MEMBERS})
        places["networks"][ranking.MEMBERS] = shown(network | {"choices": None}, _LONGEST_TEXT)
    largest = opened.institutions.order(top=_ROWS)
    described = budget.take(describe_institutions(opened, largest, _OF_AN_INSTITUTION), 0.1)
    budget.tell(places["institutions"]["total"] - len(described), "Pages of smaller institutions")
    return places | {"described": described}


def _answers_among(rows: Iterable[Any]) -> Iterator[Data]:
    """Yield the stored `same` and `different` rows, so that the page can drop those answers."""
    answers = (row for row in rows if row.action in ("same", "different"))
    return ({"action": row.action, "mention": row.mention, "other": row.other} for row in answers)


def _folder_hash(folder: Path) -> str:
    """Identify the result's folder across runs, without revealing its path to a reader."""
    home = folder.parent if folder.parent.name == ".ldadual" else folder
    return hashlib.sha256(os.fsencode(home)).hexdigest()[:16]


def _ids(opened: Opened, persons: Index) -> list[str]:
    return list(id_texts(opened.result.ids.number[persons]))


def _in_order_of_need(opened: Opened, listed: list[Index], cited: list[str]) -> Index:
    """Order all persons: those that views list, those that they link to, and then by size."""
    numbers = np.array([id_number(text) for text in cited], np.int64)
    linked = np.flatnonzero(np.isin(opened.result.ids.number, numbers))
    wanted = np.concatenate([*listed, linked, np.argsort(-opened.search.size, kind="stable")])
    return wanted[np.sort(np.unique(wanted, return_index=True)[1])]


def _records_each(size: Index) -> int:
    """Work out how many records each person may list."""
    if size.sum() <= _RECORDS:
        return _RECORDS
    return max(_RECORDS // len(size), _FEWEST_RECORDS)


def _batches(persons: Index) -> Iterator[Index]:
    return (persons[first : first + _BATCH] for first in range(0, len(persons), _BATCH))


def _described(opened: Opened, persons: Index, records: int) -> Iterator[Data]:
    for batch in _batches(persons):
        for person, entry in zip(batch, describe_persons(opened, batch), strict=True):
            latest = latest_first(opened, opened.search.members(person))[:records]
            yield entry | {"records": describe_mentions(opened, latest, brief=True)}


def _listed(opened: Opened, persons: Index) -> Iterator[list[Any]]:
    """Yield just enough to search for each person: its id, number of records and spellings."""
    corpus = opened.result.corpus
    for batch in _batches(persons):
        members = [opened.search.members(person) for person in batch]
        owner = np.repeat(np.arange(len(batch)), [len(mentions) for mentions in members])
        spellings = leading(owner, corpus.spelling[np.concatenate(members)], len(batch))
        for text, mentions, own in zip(_ids(opened, batch), members, spellings, strict=True):
            yield [text, len(mentions), *(corpus.spellings[each] for each, _ in own)]
