"""Why two mentions or persons are together, or apart."""

from dataclasses import dataclass
from itertools import islice

import numpy as np

from ldadual.columns.arrays import Index
from ldadual.errors import UserError
from ldadual.explain.causes import Decisions, Obstacle
from ldadual.explain.questions import AnchoredPortrait, describe_sides
from ldadual.explain.weights import Assessment, weigh_profiles
from ldadual.query.lookup import find_label, find_mention, find_person
from ldadual.query.portraits import known_id_columns, records_of
from ldadual.resolve.resolution import JUDGED, Cause
from ldadual.store.result import StoredResult

_MERGED_BECAUSE = {
    Cause.DUPLICATE: "They are one author on two records of one work.",
    Cause.VENDOR_ID: "Their profiles carry the same author id in the source.",
    Cause.SURE_LINK: "They bear one name and share co-authors that leave no doubt.",
    Cause.LONG_LIST: "They match on one consortium's author lists, at a score of {score:.2f}.",
    Cause.SCORE: "The classifier gave their two profiles a score of {score:.2f}.",
    Cause.OTHER_SURNAME: (
        "Their surnames differ, but they share a word of the name or an e-mail address, and never "
        "stand on one record. The classifier for such pairs gave them a score of {score:.2f}."
    ),
    Cause.CLUSTER: "Clustering their name's records put them together, at a score of {score:.2f}.",
    Cause.MERGE_RATIO: "Enough pairs across their profiles matched, at a score of {score:.2f}.",
}
_ROWS_QUOTED = 3
_ID_COLUMN = {Cause.CURATED_ID: (0, "curated dblp id"), Cause.ORCID: (1, "ORCID")}


@dataclass
class MergeStep:
    """One merge on the way to the deciding merge, which is itself the last step."""

    side: str  # "A", "B", or "A+B" for the deciding merge
    cause: str
    score: float
    mentions: int  # the size of the profile that held A or B
    joined_mentions: int  # the size of the profile that it joined
    joined: str  # that profile's anchor, as KEY#POSITION
    joined_spelling: str


@dataclass
class Explanation:
    together: bool
    cause: str
    reason: str  # the cause, as a sentence
    sides: list[AnchoredPortrait]  # as they were at the deciding merge, or the two persons
    chain: list[MergeStep]
    evidence: Assessment


def explain(result: StoredResult, first: str, second: str) -> Explanation:
    """Explain two mentions (`KEY#POSITION`), two person ids, or one of each."""
    return explain_with_sides(result, first, second)[0]


def explain_with_sides(
    result: StoredResult, first: str, second: str
) -> tuple[Explanation, list[Index]]:
    """Return the explanation, and all the mentions of each of its two sides."""
    result.load_all()
    decisions, one, other = _named(result, first, second)
    left, right = _sides(decisions, one, other)
    together, chain = bool(result.persons.label[one] == result.persons.label[other]), []
    if together:
        merge = decisions.history.deciding(one, other)
        cause, reason = _why_together(decisions, merge)
        chain = [
            *_steps(decisions, "A", one, merge),
            *_steps(decisions, "B", other, merge),
            _step(decisions, "A+B", one, merge),
        ]
    else:
        cause, reason = _why_apart(decisions, left, right)
    explanation = Explanation(
        together=together,
        cause=cause,
        reason=reason,
        sides=describe_sides(result, [left, right], [one, other]),
        chain=chain,
        evidence=weigh_profiles(result, [(left, right)])[0],
    )
    return explanation, [left, right]


def _named(result: StoredResult, first: str, second: str) -> tuple[Decisions, int, int]:
    """Look up two mentions or persons. Return their `Decisions`, and a mention for each.

    A person is represented by its anchor.
    """
    found = [_find(result, text) for text in (first, second)]
    decisions = Decisions(result, np.array([person for person, _ in found]))
    members = [decisions.history.members(person) for person, _ in found]
    one, other = (
        int(own[0]) if mention is None else mention
        for own, (_, mention) in zip(members, found, strict=True)
    )
    if one != other:
        return decisions, one, other
    if found[0] == found[1] or len(members[0]) == 1:
        raise UserError(f"{first} and {second} are the same; give two mentions or two persons")
    # One is a person and the other is that person's anchor, so explain the anchor's first merge.
    partner = int(members[0][1])
    return (decisions, partner, other) if found[0][1] is None else (decisions, one, partner)


def _find(result: StoredResult, text: str) -> tuple[int, int | None]:
    """Find the person that `text` names, and also the mention if it names one."""
    if (person := find_person(result.ids, text)) >= 0:
        return person, None
    if (mention := find_mention(result.corpus, text)) >= 0:
        return int(result.persons.label[mention]), mention
    if (person := find_label(result, text)) >= 0:
        return person, None
    raise UserError(
        f"no mention (KEY#POSITION), person id or label {text!r} in this result; "
        "`ldadual show DIR NAME` lists them"
    )


def _sides(decisions: Decisions, one: int, other: int) -> tuple[Index, Index]:
    history, label = decisions.history, decisions.result.persons.label
    if label[one] == label[other]:
        return _sides_from(decisions, history.deciding(one, other), one)
    return history.members(label[one]), history.members(label[other])


def _sides_from(decisions: Decisions, merge: int, mention: int) -> tuple[Index, Index]:
    """Return the two sides of a merge, starting with the one that held `mention`."""
    larger, smaller = decisions.history.sides(merge)
    return (smaller, larger) if mention in smaller else (larger, smaller)


def _steps(decisions: Decisions, side: str, mention: int, deciding: int) -> list[MergeStep]:
    """List the main merges of `mention`: corrections, and those that doubled its profile or more.

    The others, in which the profile took in a smaller one, can number thousands.
    """
    merges = decisions.history.merges_of(mention)
    causes = decisions.result.persons.merges.cause
    steps = (_step(decisions, side, mention, merge) for merge in merges[merges < deciding])
    return [
        step
        for step, cause in zip(steps, causes[merges], strict=False)
        if step.joined_mentions >= step.mentions or cause == Cause.CORRECTION
    ]


def _step(decisions: Decisions, side: str, mention: int, merge: int) -> MergeStep:
    corpus, merges = decisions.result.corpus, decisions.result.persons.merges
    own, joined = _sides_from(decisions, merge, mention)
    return MergeStep(
        side=side,
        cause=_word(Cause(merges.cause[merge])),
        score=float(merges.score[merge]),
        mentions=len(own),
        joined_mentions=len(joined),
        joined=corpus.mention_key(joined[0]),
        joined_spelling=corpus.spellings[corpus.spelling[joined[0]]],
    )


def _why_together(decisions: Decisions, merge: int) -> tuple[str, str]:
    merges = decisions.result.persons.merges
    cause = Cause(merges.cause[merge])
    if cause == Cause.CORRECTION:
        reason = _correction(decisions, *decisions.history.sides(merge))
    elif cause in _ID_COLUMN:
        kind, (one, other) = _known_ids(decisions, cause, [merges.left[merge], merges.right[merge]])
        reason = f"Their profiles carry the same {kind}, {one}."
        if one != other:
            reason = (
                f"They carry two {kind}s, {one} and {other}, but one name and one e-mail address "
                "or author id."
            )
    else:
        sentence = _MERGED_BECAUSE.get(cause, _MERGED_BECAUSE[Cause.SCORE])
        reason = sentence.format(score=merges.score[merge])
        if cause in JUDGED and merges.score[merge] < _threshold(decisions):
            reason += " That is under the threshold, but an earlier run had them together."
    return _word(cause), reason


def _threshold(decisions: Decisions) -> float:
    """Return the run's threshold, less a margin for the rounding of stored scores."""
    return float(decisions.result.persons.parameters.get("threshold") or 0) - 1e-4


def _why_apart(decisions: Decisions, left: Index, right: Index) -> tuple[str, str]:
    if obstacle := decisions.obstacle(left, right):
        return _word(obstacle.cause), _obstructed(decisions, obstacle, left, right)
    scores = decisions.near_misses(left, right).score
    if len(scores):
        reason = f"Their profiles were compared and left apart, at a score of {scores.max():.2f}."
    else:
        reason = "No rule parts them, but the run found too little in common to consider a merge."
    return _word(Cause.SCORE), reason


def _obstructed(decisions: Decisions, obstacle: Obstacle, left: Index, right: Index) -> str:
    corpus, ends = decisions.result.corpus, [obstacle.left, obstacle.right]
    if obstacle.cause == Cause.SAME_RECORD:
        record = corpus.keys[records_of(corpus, np.array(ends))[0]]
        return f"Both are authors of {record}, and two mentions on one record are two persons."
    if obstacle.cause == Cause.CORRECTION:
        return _correction(decisions, left, right)
    if obstacle.cause == Cause.NAME_CONFLICT:
        one, other = (corpus.spellings[spelling] for spelling in corpus.spelling[ends])
        return f"{one} and {other} cannot be spellings of one name."
    kind, (one, other) = _known_ids(decisions, obstacle.cause, ends)
    return f"They carry different {kind}s, {one} and {other}."


def _correction(decisions: Decisions, left: Index, right: Index) -> str:
    """Quote the correction that names both sides, or else a few that name either."""
    direct, held = decisions.correction_between(left, right), {*left.tolist(), *right.tolist()}
    bearing = (row for row in decisions.corrections if held & {row.left, *row.right})
    quoted = "; ".join(
        f"{row.action},{row.mention},{row.other}{f' ({row.note})' if row.note else ''}"
        for row in ([direct] if direct else islice(bearing, _ROWS_QUOTED))
    )
    return f"A correction says so: {quoted}." if direct else f"It follows from {quoted}."


def _known_ids(decisions: Decisions, cause: Cause, mentions: list[int]) -> tuple[str, list[str]]:
    corpus, (column, kind) = decisions.result.corpus, _ID_COLUMN[cause]
    values = known_id_columns(corpus, np.array(mentions))[column]
    return kind, [corpus.ids.values[value] for value in values]


def _word(cause: Cause) -> str:
    return cause.name if cause == Cause.ORCID else cause.name.lower().replace("_", " ")
