"""The stage `evaluate`: a table of mentions, scored against labels or a corpus's own ids."""

from array import array
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from ldadual.columns.arrays import Index, Int64
from ldadual.columns.packed import pack
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evaluation import metrics
from ldadual.evaluation.labels import (
    ID_KINDS,
    LabelTable,
    Numbering,
    id_kinds,
    labels_from_ids,
    read_rows,
)
from ldadual.evaluation.metrics import Score
from ldadual.files.artifacts import StrPath, read_stamp
from ldadual.files.links import follow, locate_file
from ldadual.files.output import plain, table
from ldadual.names.parsing import parse_name, split_homonym
from ldadual.runtime.progress import log

Scores = dict[str, Score]


class NameScore(NamedTuple):
    """One row of the paper's Table II, with the number of persons found."""

    name: str
    mentions: int
    persons: int
    found: int
    precision: float
    recall: float
    f1: float


@dataclass(kw_only=True)
class Evaluation:
    """Scores by measure: pairwise, b3, and where the labels allow them shared and variants."""

    truth: str  # "labels", or the kind of id
    mentions: int  # how many have a label; only those are scored
    scores: Scores
    baseline: Scores  # the scores of taking each spelling for one person
    # the scores of the vendor's own ids, if it has any and they are not the truth
    vendor: Scores | None
    names: list[NameScore]  # those with two persons or more, true or found; the largest first
    made_with_truth: bool | None  # whether the result obeyed the ids that score it; None if unknown

    def as_json(self, *, by_name: bool = False) -> dict[str, Any]:
        def parts(scores: Scores) -> dict[str, Any]:
            return {measure: plain(score._asdict()) for measure, score in scores.items()}

        return {
            **parts(self.scores),
            "baseline": parts(self.baseline),
            **({"vendor": parts(self.vendor)} if self.vendor else {}),
            "mentions": self.mentions,
            "truth": self.truth,
            "made_with_truth": self.made_with_truth,
            **({"names": [plain(row._asdict()) for row in self.names]} if by_name else {}),
        }

    def as_text(self, *, by_name: bool = False) -> str:
        rivals = {"F1, one person per spelling": self.baseline}
        if self.vendor:
            rivals["F1, vendor's ids"] = self.vendor
        rows = [
            [measure, *_decimals(*score, *(rival[measure].f1 for rival in rivals.values()))]
            for measure, score in self.scores.items()
        ]
        source = "labels" if self.truth == "labels" else f"{self.truth} ids"
        parts = [
            f"Mentions scored against {source}: {self.mentions:,}",
            table(rows, ["measure", "precision", "recall", "F1", *rivals]),
        ]
        if by_name and self.names:
            names = [[*row[:4], *_decimals(*row[4:])] for row in self.names]
            parts.append(table(names, [*NameScore._fields[:-1], "F1"]))
        return "\n\n".join(parts)


def evaluate(
    mentions: StrPath, truth: StrPath | None = None, *, ids: str | None = None
) -> Evaluation:
    """Score a result folder, or any table of record, position and person.

    `truth` is a table like that, or a corpus file, whose own ids are then the labels; by default,
    the result's corpus. `ids` picks "dblp", "orcid" or "vendor"; by default the first that it has.
    """
    path, folder = _locate(Path(mentions))
    corpus, kind = _truth_corpus(truth, folder, ids)
    labels = _labels_of_ids(corpus, kind) if corpus and kind else LabelTable.read(truth or path)
    found, spelling, spellings = _assignments(path, labels)
    if not kind:
        labels.check_names(truth or path, spelling, spellings)
    own = labels.spelling >= 0
    if np.any(~own & (spelling < 0)):
        raise UserError(f"{path}: neither this table nor the labels give every mention a name")
    numbers = Numbering()
    number = np.array([numbers[text] for text in labels.spellings + spellings])
    spelling = number[np.where(own, labels.spelling, spelling + len(labels.spellings))]
    group, groups = _groups(labels, spelling, list(numbers))

    def scores(label: Index) -> Scores:
        return _scores(labels.person, label, spelling, group)

    vendor = _vendor_persons(corpus, labels) if corpus and kind != "vendor" else None
    return Evaluation(
        truth=kind or "labels",
        mentions=len(found),
        scores=scores(found),
        baseline=scores(spelling),
        vendor=None if vendor is None else scores(vendor),
        names=_name_scores(labels.person, found, group, groups),
        made_with_truth=_made_with(folder, kind),
    )


def _locate(mentions: Path) -> tuple[Path, Path | None]:
    """Return the table of mentions, and its result's folder if it belongs to a result."""
    mentions = follow(mentions)
    if mentions.is_dir():
        mentions /= "mentions.csv"
    if not mentions.exists() and str(mentions) != "-":
        raise UserError(f"{mentions}: no such table or result folder")
    real = mentions.resolve()
    persons = locate_file(real.parent / "persons.npz")
    if real.name == "mentions.csv" and persons.is_file():
        return mentions, persons.parent
    return mentions, None


def _truth_corpus(
    truth: StrPath | None, folder: Path | None, ids: str | None
) -> tuple[Corpus | None, str | None]:
    """Load the corpus of the result or of the truth. If its ids are the truth, name their kind."""
    beside = folder / "corpus.npz" if folder and (folder / "corpus.npz").is_file() else None
    if truth is not None and Path(truth).is_dir():
        raise UserError(f"{truth}: this is a folder; as TRUTH, give its mentions.csv or corpus.npz")
    if truth is not None and Path(truth).suffix != ".npz":
        if ids:
            raise UserError("--ids takes the truth from a corpus; give it or a table, not both")
        return Corpus.load(beside, verify=False) if beside else None, None
    source = truth or beside
    if source is None:
        raise UserError("give TRUTH: a table of record,position,person, or a corpus with ids")
    corpus = Corpus.load(source)
    kinds = [ids] if ids else id_kinds(corpus)
    if not kinds:
        raise UserError("the corpus has no author ids; give a table of labels as TRUTH")
    return corpus, kinds[0]


def _labels_of_ids(corpus: Corpus, kind: str) -> LabelTable:
    label = labels_from_ids(corpus, kind)
    mention = np.flatnonzero(label >= 0)
    records, record = np.unique(corpus.record[mention], return_inverse=True)
    used, spelling = np.unique(corpus.spelling[mention], return_inverse=True)
    ids, person = np.unique(label[mention], return_inverse=True)
    _, first, group = np.unique(corpus.name[mention], return_index=True, return_inverse=True)
    return LabelTable(
        line=np.zeros_like(mention),
        record=record,
        position=mention - corpus.mention_start[records[record]] + 1,
        person=person,
        spelling=spelling,
        group=group,
        keys=list(corpus.keys.take(records)),
        persons=list(corpus.ids.values.take(ids)),
        spellings=list(corpus.spellings.take(used)),
        groups=list(corpus.spellings.take(used[spelling[first]])),
    )


def _assignments(path: Path, labels: LabelTable) -> tuple[Int64, Int64, list[str]]:
    """Read the table under test: each labelled mention's person and spelling, and the spellings."""
    record_of = {key: record for record, key in enumerate(labels.keys)}
    persons, spellings, cells = Numbering(), Numbering(), array("q")
    for row in read_rows(path):
        if (record := record_of.get(row.record)) is not None:
            spelling = spellings[row.name] if row.name else -1
            cells.extend((record, row.position, row.line, persons[row.person], spelling))
    columns = np.frombuffer(cells, np.int64).reshape(-1, 5).T
    columns = np.array([pack(*columns[:2]), *columns[2:]])
    code, line, person, spelling_of = columns[:, np.argsort(columns[0], kind="stable")]
    wanted = pack(labels.record, labels.position)
    place = np.searchsorted(code, wanted)
    rows = np.searchsorted(code, wanted, side="right") - place
    if rows.max() > 1:
        doubled = rows.argmax()
        raise UserError(
            f"{path}:{line[place[doubled] + 1]}: {labels.mention_key(doubled)} already has a row, "
            f"on line {line[place[doubled]]}"
        )
    if not rows.all():
        raise UserError(
            f"{path}: {(rows == 0).sum():,} of {len(rows):,} labelled mentions have no person "
            f"here, such as {labels.mention_key(rows.argmin())}"
        )
    return person[place], spelling_of[place], list(spellings)


def _groups(labels: LabelTable, spelling: Int64, spellings: list[str]) -> tuple[Int64, list[str]]:
    """Return the groups to score within: those of the labels, or else each mention's name."""
    groups, group = list(labels.groups), labels.group.copy()
    by_name: dict[str, int] = {}
    of_spelling = np.zeros(len(spellings), np.int64)
    for index in np.unique(spelling[group < 0]):
        key = parse_name(split_homonym(spellings[index])[0]).key
        of_spelling[index] = by_name.setdefault(key, len(groups))
        if of_spelling[index] == len(groups):
            groups.append(spellings[index])
    return np.where(group < 0, of_spelling[spelling], group), groups


def _vendor_persons(corpus: Corpus, labels: LabelTable) -> Int64 | None:
    """Group the labelled mentions by the vendor's ids. A mention without one stands alone."""
    if "vendor" not in id_kinds(corpus):
        return None
    mention = labels.mentions_in(corpus)
    vendor = np.where(mention >= 0, corpus.ids.vendor[mention], -1)
    if (vendor < 0).all():
        return None
    if alone := (vendor < 0).sum():
        log.info(
            f"{alone:,} of the mentions scored have no vendor's id, and count as a person each"
        )
    return np.where(vendor < 0, -1 - np.arange(len(vendor)), vendor)


def _made_with(folder: Path | None, kind: str | None) -> bool | None:
    """Tell whether the result obeyed the ids that score it, and warn if it did or may have."""
    if kind is None:
        return None
    advice = "to evaluate against them, resolve with --ignore-ids"
    if folder is None:
        log.warning(
            f"warning: cannot tell whether this table was made with the {kind} ids; {advice}"
        )
        return None
    known = read_stamp(folder / "persons.npz", "persons")["parameters"].get("known_ids")
    used = {k if k in ID_KINDS else "vendor" for k in known} if isinstance(known, list) else ()
    if kind in used:
        log.warning(f"warning: this result was made with the {kind} ids that score it; {advice}")
        return True
    return False


def _scores(true: Index, found: Index, spelling: Index, group: Index) -> Scores:
    scores = {
        "pairwise": metrics.pairwise(true, found),
        "b3": metrics.b3(true, found),
        "shared": metrics.shared(true, found, group),
        "variants": metrics.variants(true, found, spelling),
    }
    return {measure: score for measure, score in scores.items() if score}


def _name_scores(true: Index, found: Index, group: Index, groups: list[str]) -> list[NameScore]:
    scores = metrics.by_group(true, found, group)
    split = (scores.persons > 1) | (scores.found > 1)
    rows = zip(*(column[split].tolist() for column in scores), strict=True)
    named = [NameScore(groups[index], *rest) for index, *rest in rows]
    return sorted(named, key=lambda row: (-row.mentions, row.name))


def _decimals(*scores: float) -> list[str]:
    return [f"{score:.3f}" for score in scores]
