"""Reports as text for a terminal."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from ldadual.files.output import clip, inert, table
from ldadual.query.portraits import Counted, Portrait

if TYPE_CHECKING:
    from ldadual.explain.explanation import Explanation
    from ldadual.explain.questions import AnchoredPortrait, Question
    from ldadual.explain.review import Review
    from ldadual.query.show import Answer, Person
    from ldadual.query.topics import Topic

_VENUE_WIDTH = 28
_SIDE_WIDTH = 44
# The main columns of a ranking, with their headings.
_PLACE_COLUMNS = {
    **{name: name for name in ("institution", "country", "works", "fractional", "citations")},
    **{"h_index": "h", "persons": "persons", "international": "international", "years": "years"},
}
_AUTHOR_COLUMNS = {
    "label": "label",
    "person": "id",
    "works": "works",
    "fractional": "fractional",
    "first_author": "first",
    "last_author": "last",
    "citations": "citations",
    "h_index": "h",
    "years": "years",
    "country": "country",
    "by_spelling": "works by spelling",
}


def found_lines(found: "Answer") -> Iterator[str]:
    if found.note:
        yield inert(found.note)
    if len(found.persons) > 1:
        yield f"{len(found.persons):,} persons for {inert(found.query)}\n"
        rows = (
            (p.id, p.label, p.mentions, _span(p), _counted(p.coauthors[:3])) for p in found.persons
        )
        yield table(rows, ["id", "label", "records", "years", "main co-authors"]) + "\n"
    for person in found.persons:
        yield from _person_lines(person)
    if found.near_names:
        yield inert(f"Near names: {'; '.join(found.near_names)}")


def ranking_lines(ranking: list[dict[str, Any]], sort: str) -> Iterator[str]:
    """Lay out the main columns of a ranking, leaving out any that is empty in every row."""
    if not ranking:
        yield "There is no work to count."
        return
    rows = [row | _worded_figures(row) for row in ranking]
    columns = _AUTHOR_COLUMNS if "person" in rows[0] else _PLACE_COLUMNS
    if any(row["retracted"] for row in rows):
        columns = columns | {"retracted": "retracted"}
    if sort in ("records", "active_years"):
        columns = columns | {sort: sort}
    shown = [name for name in columns if any(row.get(name) not in (None, "") for row in rows)]
    cells = (
        [rank, *("" if row[name] is None else row[name] for name in shown)]
        for rank, row in enumerate(rows, 1)
    )
    yield table(cells, ["", *(columns[name] for name in shown)])


def _worded_figures(row: dict[str, Any]) -> dict[str, str]:
    years = sorted({row["first_year"], row["last_year"]} - {None})
    worded = {"fractional": f"{row['fractional']:.1f}", "years": "-".join(map(str, years))}
    if "international" in row:
        return worded | {"international": f"{row['international']:.0%}"}
    sharers = f" ({row['persons_by_spelling']:,} persons)" * (row["persons_by_spelling"] > 1)
    return worded | {
        "by_spelling": f"{row['works_by_spelling']:,} as {row['main_spelling']}{sharers}"
    }


def explanation_lines(explanation: "Explanation") -> Iterator[str]:
    standing = "Together" if explanation.together else "Apart"
    yield inert(f"{standing} ({explanation.cause}). {explanation.reason}") + "\n"
    yield "The two profiles at the deciding merge:" if explanation.together else "The two persons:"
    yield _side_by_side(explanation.sides) + "\n"
    if len(explanation.chain) > 1:
        yield "The chain of merges:"
        steps = (
            (step.side, step.mentions, step.joined_mentions, step.cause, f"{step.score:.2f}")
            + (f"{step.joined_spelling}, {step.joined}",)
            for step in explanation.chain
        )
        yield table(steps, ["profile of", "mentions", "joined", "cause", "score", "around"]) + "\n"
    evidence = explanation.evidence
    yield f"The evidence alone scores {evidence.score:.2f}. Weights above 0 speak for one person:"
    weights = (
        (kind, f"{weight:+.2f}", _bar(weight))
        for kind, weight in evidence.weights.items()
        if abs(weight) >= 0.005
    )
    yield table(weights, ["evidence", "log-odds", ""]) + "\n"
    shared = [
        (kind if item is items[0] else "", f"{item.weight:.2f}", item.text)
        for kind, items in evidence.shared.items()
        for item in items
    ]
    yield table(shared, ["in common", "weight", ""]) if shared else "They have nothing in common."


def topic_lines(topics: "list[Topic]") -> Iterator[str]:
    rows: list[tuple[object, ...]] = []
    for topic in topics:
        rows.append((topic.topic, f"{topic.share:.1%}", ", ".join(topic.words)))
        rows.append(("", "", f"by {'; '.join(topic.authors)}"))
    yield table(rows, ["topic", "share", "top words and top authors"])


def review_lines(review: "Review") -> Iterator[str]:
    if review.questions:
        yield "Doubtful merges and splits, the most worth answering first:"
        yield _question_table(review.questions)
    else:
        yield "No merge or split is in doubt."
    if review.disagreements:
        yield "\nWhere the evidence disagrees with known ids:"
        yield _question_table(review.disagreements)
    yield from (inert(q.finding) for q in review.disagreements if q.kind == "conflict")


def _person_lines(person: "Person") -> Iterator[str]:
    years = f", {_span(person)}" if person.years else ""
    records = f"{person.mentions:,} record{'s' * (person.mentions > 1)}"
    yield inert(f"{person.name}  {person.id}  {records}{years}, confidence {person.confidence:.2f}")
    facts = [
        *_facts(person).items(),
        *(
            ("" if rank else "topic words", f"{', '.join(topic.words)} ({topic.share:.0%})")
            for rank, topic in enumerate(person.topics)
        ),
    ]
    yield from (inert(f"  {term:<13}{text}") for term, text in facts if text)
    rows = (
        (record.year or "", record.mention, clip(record.venue, _VENUE_WIDTH), record.title)
        for record in person.records
    )
    yield from (f"    {line}" for line in table(rows).split("\n"))
    if more := person.mentions - len(person.records):
        yield f"    and {more:,} more: give --all, or the id"
    yield ""


def _facts(profile: Portrait) -> dict[str, str]:
    return {
        "spellings": _counted(profile.spellings),
        "known ids": ", ".join(profile.known_ids),
        "co-authors": _counted(profile.coauthors),
        "venues": _counted(profile.venues),
        "affiliations": _counted(profile.affiliations),
    }


def _side_by_side(sides: "list[AnchoredPortrait]") -> str:
    one, other = (
        {
            "mention": side.anchor.mention,
            "title": side.anchor.title,
            "person": side.person,
            "records": f"{side.mentions:,}",
            "years": _span(side),
            **_facts(side),
        }
        for side in sides
    )
    rows = ((term, one[term], other[term]) for term in one if one[term] or other[term])
    width = max(_SIDE_WIDTH, len(one["mention"]), len(other["mention"]))  # keys stay whole
    return table(rows, ["", "A", "B"], [None, width, width])


def _question_table(questions: "list[Question]") -> str:
    rows = (
        (question.kind, f"{question.doubt:.0%}", question.at_stake, question.mention)
        + (question.other, " / ".join(f"{s.name} ({s.mentions:,})" for s in question.sides))
        for question in questions
    )
    return table(rows, ["now", "doubt", "at stake", "mention", "other", "sides (records)"])


def _counted(items: list[Counted]) -> str:
    return "; ".join(f"{item.text} ({item.records:,})" for item in items)


def _span(profile: Portrait) -> str:
    ends = {min(profile.years), max(profile.years)} if profile.years else set()
    return "-".join(map(str, sorted(ends)))


def _bar(weight: float) -> str:
    return ("+" if weight > 0 else "-") * min(round(abs(weight) * 4), 30)
