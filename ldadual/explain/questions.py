"""Word doubts as questions for a curator, and as rows of the corrections file."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.explain.causes import DoubtfulPair, QuestionKind
from ldadual.output.tables import csv_text
from ldadual.query.portraits import Mention, Portrait, describe_mentions, in_common, portray
from ldadual.store.result import StoredResult

_FINDINGS: dict[QuestionKind, str] = {
    "merge": "Merged, but may be two persons",
    "split": "Kept apart, but may be one person",
    "one id": "One known id, but the evidence says two persons",
    "two ids": "Two known ids, but the evidence says one person",
}
_RECORDS = 3  # the most records to list for a side
_COMMON = 5  # the most shared items to list of each kind


@dataclass
class AnchoredPortrait(Portrait):
    person: str  # the id of the person that holds the anchor now
    anchor: Mention  # the mention that stands for the side


@dataclass
class Question:
    """A question for a curator. With an action, `mention`, `other` and `note` are a correction."""

    mention: str
    other: str
    more_mentions: list[str]  # each needs its own row too, since a known id holds it in place
    note: str
    kind: QuestionKind
    finding: str
    doubt: float
    at_stake: int
    sides: list[AnchoredPortrait]
    common: dict[str, list[str]]  # the co-authors, venues and affiliations of both sides


def describe_sides(
    result: StoredResult, profiles: Sequence[Index], anchors: Sequence[int]
) -> list[AnchoredPortrait]:
    portraits = portray(result.corpus, profiles, _RECORDS)
    mentions = describe_mentions(result.corpus, np.array(anchors, np.int64))
    return [
        AnchoredPortrait(**vars(own), person=result.ids[result.persons.label[anchor]], anchor=shown)
        for own, anchor, shown in zip(portraits, anchors, mentions, strict=True)
    ]


def word_questions(result: StoredResult, doubts: Sequence[DoubtfulPair]) -> list[Question]:
    """Turn doubts into questions, each of which names the anchors of its two sides.

    A correction binds only the mentions that it names, and the resolver then runs again. The rest
    of a side follows its anchor more surely than it would any other mention.
    """
    profiles = [side for doubt in doubts for side in (doubt.left, doubt.right)]
    sides = describe_sides(result, profiles, [profile[0] for profile in profiles])
    questions = []
    for doubt, one, other in zip(doubts, sides[::2], sides[1::2], strict=True):
        common = in_common(result.corpus, doubt.left, doubt.right)
        finding = doubt.finding or _FINDINGS[doubt.kind]
        questions.append(
            Question(
                mention=one.anchor.mention,
                other=other.anchor.mention,
                more_mentions=[
                    *map(result.corpus.mention_key, doubt.left[1:] if doubt.held else [])
                ],
                note=f"{finding}: {_sketch(one)} | {_sketch(other)}",
                kind=doubt.kind,
                finding=finding,
                doubt=doubt.doubt,
                at_stake=doubt.at_stake,
                sides=[one, other],
                common={
                    kind: [item.text for item in common[kind][:_COMMON]]
                    for kind in ("co-authors", "venues", "affiliations")
                },
            )
        )
    return questions


def open_rows(question: Question) -> list[str]:
    """Return a question's rows as CSV. Their action is empty, so they do nothing until answered."""
    notes = {question.mention: question.note} | dict.fromkeys(question.more_mentions, "as above")
    return [csv_text([("", mention, question.other, note)]) for mention, note in notes.items()]


def _sketch(side: AnchoredPortrait) -> str:
    anchor = side.anchor
    return ", ".join(
        str(part) for part in (anchor.spelling, anchor.title[:80].rstrip("."), anchor.year) if part
    )
