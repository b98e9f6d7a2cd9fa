"""The decisions most worth a curator's time, as rows for the corrections file."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import numpy as np

from ldadual.columns.arrays import Bool, Float32, Index, ranked
from ldadual.columns.packed import unpack
from ldadual.corrections.table import read_corrections
from ldadual.errors import UserError
from ldadual.explain.audit import disagreements
from ldadual.explain.causes import Decisions, DoubtfulPair
from ldadual.explain.questions import Question, open_rows, word_questions
from ldadual.files.artifacts import whole_file
from ldadual.output.tables import csv_text
from ldadual.resolve.resolution import Cause
from ldadual.runtime.progress import log
from ldadual.store.result import StoredResult

_SETTLED = (Cause.CORRECTION, Cause.DUPLICATE, Cause.CURATED_ID, Cause.ORCID, Cause.VENDOR_ID)
_COLUMNS = ("action", "mention", "other", "note")
_LEAST_DOUBT = 0.005  # a smaller doubt would be shown as 0%
_LEADING_DOUBT = 0.25  # from this on, a pair with different surnames leads the queue


@dataclass
class Review:
    questions: list[Question]
    disagreements: list[Question]  # between the evidence and known ids


@dataclass
class ScoredDecisions:
    """Every merge, and every pair left apart, that was decided by a score rather than a rule."""

    merge: Index  # the index in the log of merges, or -1 for a pair left apart
    left: Index  # the two persons of a split
    right: Index
    doubt: Float32  # the chance that the decision is wrong
    at_stake: Index  # the mentions of the smaller side, which would move
    surnames_differ: Bool

    def ranking(self) -> Index:
        """Order the candidates by how many mentions an answer is expected to put right.

        Doubtful pairs with different surnames come first, since no search would show them together.
        """
        leading = self.surnames_differ & (self.doubt >= _LEADING_DOUBT)
        return np.lexsort((-self.doubt * self.at_stake, ~leading))


def review(result: StoredResult, *, limit: int) -> Review:
    """Choose the `limit` questions that should remove most error, and as many doubtful ids."""
    decisions = Decisions(result)
    found = candidates(decisions)
    doubts = open_doubts(decisions, found, found.ranking())
    return Review(
        word_questions(result, list(islice(doubts, limit))),
        word_questions(result, disagreements(decisions, limit)),
    )


def write_questions(result: StoredResult, path: Path, *, limit: int) -> None:
    """Write a corrections file: the stored rows, then a row with no action for each question."""
    stored = result.corrections.rows if result.corrections else []
    if path.is_file() and path.stat().st_size:
        claims = {row.claim for row in stored}
        if any(row.claim not in claims for row in read_corrections(path)):
            raise UserError(
                f"{path} holds answers that no run has stored yet; "
                "give it to `run --corrections` first, or write to another file"
            )
    queue = review(result, limit=limit)
    questions = queue.questions + queue.disagreements
    rows = [row for question in questions for row in open_rows(question)]
    # The stored rows are repeated, since `--corrections` replaces them.
    head = [_COLUMNS, *([getattr(row, name) for name in _COLUMNS] for row in stored)]
    with whole_file(path) as file:
        file.write("".join([csv_text(head), *rows]).encode())
    log.info(f"wrote {len(questions):,} questions to {path}; fill in `same` or `different`")


def candidates(decisions: Decisions) -> ScoredDecisions:
    persons, history = decisions.result.persons, decisions.history
    merges, misses = persons.merges, persons.near_misses
    merge = np.flatnonzero((merges.score <= 1 - _LEAST_DOUBT) & ~np.isin(merges.cause, _SETTLED))

    left, right = unpack(decisions.missed_pairs)
    rows = np.flatnonzero((left != right) & (misses.score >= _LEAST_DOUBT))
    rows = rows[np.argsort(-misses.score[rows], kind="stable")]
    best = rows[
        ranked(decisions.missed_pairs[rows])[1]
    ]  # the highest score of each pair of persons
    left, right = left[best], right[best]

    person = persons.label[merges.left[merge]]
    smaller = np.minimum(history.person_size[left], history.person_size[right])
    return ScoredDecisions(
        merge=np.concatenate([merge, np.full(len(best), -1)]),
        left=np.concatenate([person, left]),
        right=np.concatenate([person, right]),
        doubt=np.concatenate([1 - merges.score[merge], misses.score[best]]),
        at_stake=np.concatenate([history.smaller[merge], smaller]),
        surnames_differ=np.append(merges.cause[merge], misses.cause[best]) == Cause.OTHER_SURNAME,
    )


def open_doubts(
    decisions: Decisions, found: ScoredDecisions, order: Iterable[int]
) -> Iterator[DoubtfulPair]:
    """Yield the candidates in `order`, skipping pairs that a rule or a correction keeps apart.

    Merges need no such test: once answered, a merge has the cause "correction" or no longer exists.
    """
    history = decisions.history
    for row in order:
        doubt = float(found.doubt[row])
        if found.merge[row] >= 0:
            yield DoubtfulPair("merge", *history.sides(found.merge[row]), doubt)
            continue
        left, right = history.members(found.left[row]), history.members(found.right[row])
        if not decisions.obstacle(left, right):
            yield DoubtfulPair("split", left, right, doubt)
