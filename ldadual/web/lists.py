"""The data of the summary, the review queue, and the lists of names, topics and changes."""

import csv
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.explain.questions import Question, open_rows
from ldadual.explain.review import review
from ldadual.files.tables import unescape_cell
from ldadual.ids.changes import KINDS
from ldadual.ids.overlaps import count_pairs
from ldadual.query.places import countries_named
from ldadual.query.portraits import name_spellings
from ldadual.query.topics import top_persons, topic_shares
from ldadual.version import VERSION
from ldadual.web.descriptions import describe_persons, named
from ldadual.web.opened import Data, Opened, Params, page_of, shown, whole_number

PERSONS_OF_A_NAME = 8
_QUESTIONS = 50  # at first; the page can ask for more
_TOP = 8  # words and persons of a topic


def summary_view(opened: Opened, params: Params) -> Data:
    result = opened.result
    corpus, persons, trace = result.corpus, result.persons, result.topics.trace
    years = corpus.year[corpus.year > 0]
    summary = opened.origin | {
        "version": VERSION,
        "records": corpus.records,
        "mentions": corpus.mentions,
        "names": len(corpus.names),
        "persons": len(result.ids),
        "institutions": len(result.institutions.names),
        "countries": len(countries_named(result.institutions)),
        "shared_names": len(shared_names(opened)),
        "merged_persons": len(merged_persons(opened)),
        "years": sorted({int(years.min()), int(years.max())}) if len(years) else [],
        "method": persons.parameters["method"],
        "topics": result.topics.topics,
        "known_ids": persons.parameters.get("known_ids", []),
        "corrections": len(result.corrections.rows) if result.corrections else 0,
        "confidence": opened.kept(
            "confidence", lambda: np.histogram(persons.confidence, 10, (0, 1))[0].tolist()
        ),
    }
    convergence = [
        [[int(at), round(float(value), 1)] for at, value in points if np.isfinite(value)]
        for points in (zip(trace.iteration, row, strict=True) for row in trace.perplexity)
    ]
    return {"summary": summary, "convergence": convergence}


def review_view(opened: Opened, params: Params) -> Data:
    limit = whole_number(params, "limit") or _QUESTIONS
    queue = opened.kept(("review", limit), lambda: review(opened.result, limit=limit))
    return {
        "questions": [*map(_question, queue.questions)],
        "disagreements": [*map(_question, queue.disagreements)],
        "limit": limit,
    }


def _question(question: Question) -> Data:
    """Describe a question, with a `key` by which the page recognises it in a later result."""
    persons = sorted(side.person for side in question.sides)
    about = persons if question.kind == "split" else [*persons, question.mention]
    key = " ".join([question.kind, *about])
    for spelling in (side.anchor.spelling for side in question.sides):  # it may hold an e-mail
        question = replace(question, note=question.note.replace(spelling, shown(spelling)))
    rows = open_rows(question)
    return vars(question) | {"key": key, "open_rows": rows}


def shared_view(opened: Opened, params: Params) -> Data:
    def rows(names: Index) -> list[Data]:
        entries = [shared_name(opened, name) for name in names]
        largest = [entry.pop("largest") for entry in entries]
        persons = iter(describe_persons(opened, np.concatenate([names[:0], *largest])))
        return [
            entry | {"shown": [*islice(persons, len(own))]}
            for entry, own in zip(entries, largest, strict=True)
        ]

    return page_of(shared_names(opened), params, rows, 10)


def shared_names(opened: Opened) -> Index:
    """The names of several persons, those of most persons first.

    This and `merged_persons` count with arrays: SQL takes three times as long over all mentions.
    """

    def rank() -> Index:
        corpus = opened.result.corpus
        name, _, mentions = count_pairs(corpus.name, opened.result.persons.label)
        persons = np.bincount(name)
        shared = np.flatnonzero(persons > 1)
        return shared[np.lexsort((-np.bincount(name, mentions)[shared], -persons[shared]))]

    return opened.kept("shared names", rank)


def shared_name(opened: Opened, name: int | np.integer) -> Data:
    corpus = opened.result.corpus
    spelling = opened.kept("name spellings", lambda: name_spellings(corpus))
    persons = opened.search.persons_spelled(np.flatnonzero(corpus.spelling_name == name))
    return {
        "name": corpus.spellings[spelling[name]],
        "mentions": int(np.count_nonzero(corpus.name == name)),
        "persons": len(persons),
        "largest": persons[:PERSONS_OF_A_NAME],
    }


def merged_view(opened: Opened, params: Params) -> Data:
    return page_of(merged_persons(opened), params, lambda own: describe_persons(opened, own))


def merged_persons(opened: Opened) -> Index:
    """Rank the persons with several spellings by their mentions outside the main spelling."""

    def rank() -> Index:
        result, size = opened.result, opened.search.size
        person, _, mentions = count_pairs(result.persons.label, result.corpus.spelling)
        main = np.zeros(len(size), np.int64)
        np.maximum.at(main, person, mentions)
        merged = np.flatnonzero(size > main)
        return merged[np.argsort((main - size)[merged], kind="stable")]

    return opened.kept("merged persons", rank)


def topics_view(opened: Opened, params: Params) -> Data:
    def describe() -> list[Data]:
        result = opened.result
        persons = top_persons(result.corpus, result.topics, result.persons.label, _TOP)
        return [
            vars(each) | {"persons": named(result, persons[each.topic])}
            for each in topic_shares(result.corpus, result.topics, _TOP)
        ]

    return {"topics": opened.kept("topics", describe)}


def changes_view(opened: Opened, params: Params) -> Data:
    changes, rows = read_changes(opened)
    wanted = [row for row in rows if params.get("kind") in (None, row[0])]
    return changes | page_of(wanted, params, lambda own: [*describe_changes(opened, own)])


def read_changes(opened: Opened) -> tuple[Data, list[list[str]]]:
    """Count the changes of each kind, and read changes.csv. A first run's rows are left out."""

    def read() -> tuple[Data, list[list[str]]]:
        if not (path := opened.result.file("changes.csv")):
            return {"counts": None}, []
        with path.open(encoding="utf-8-sig", newline="") as file:
            kinds = Counter(cells[0] for cells in islice(filter(None, csv.reader(file)), 1, None))
            first_run = kinds["new"] == len(opened.result.ids) == kinds.total()
            file.seek(0)
            rows = [] if first_run else [*filter(None, csv.reader(file))][1:]
        return {"counts": {kind: kinds[kind] for kind in KINDS}, "first_run": first_run}, rows

    return opened.kept("changes", read)


def describe_changes(opened: Opened, rows: Iterable[list[str]]) -> Iterator[Data]:
    ids = opened.result.ids
    for change, person, name, other, mentions, gained, lost, *_ in rows:
        holder = ids.find(other) if other else -1
        yield {
            "change": change,
            "person": person,
            "name": unescape_cell(name),
            "other": other,
            "other_name": ids.names[holder] if holder >= 0 else "",
            "mentions": int(mentions),
            "gained": int(gained),
            "lost": int(lost),
        }
