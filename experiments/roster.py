"""Train the model of `match --roster`, and measure it with each bibliography left out.

    python -m experiments.roster --shared ../shared --work work/roster [--write]

A row scores the F1 of its labelled papers against the labelled papers of the persons that it gets.
A quarter of the rows are absent: the persons that hold their papers are hidden.
"""

import logging
import zlib
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np

import ldadual
from experiments import patronymics
from experiments.accuracy import show
from experiments.staff_lists import Labelled, Style, Trial
from ldadual.classifier.boosting import Settings, fit_boosted
from ldadual.classifier.models import Forest
from ldadual.columns.arrays import Bool, Float32, Float64, Index
from ldadual.match.model import FEATURES, SHIPPED, RosterModel, hopeful
from ldadual.match.staff import Member
from ldadual.runtime.workers import Workers

SCORED = ("university", "journals", "medline-orcid", "university-renamed")
SETS = (*SCORED, "archaeology", "business-renamed", "arnetminer")
STYLES = {
    "Name": Style(),
    "Name, institution": Style(institution=1),
    "Name, one confirmed person": Style(confirmed=1),
}
CONFIDENCES = (0.1, 0.3, 0.5, 0.7, 0.9, 0.97, 1)

_TRAINING = Style(
    institution=0.55,
    department=0.3,
    years=0.3,
    moved=0.03,
    misnamed=0.05,
    abbreviated=0.06,
    absent=0.3,
    newcomer=0.06,
    prolific=0.5,
)
_FOLDS = 2  # of surnames
_BOOSTING = Settings(trees=120, leaves=12, learning_rate=0.1, feature_share=1.0)
_RISING = """shared_words fitting_share works share_of_works affiliation_best affiliation_mean
    department_best department_mean first_score lead share_of_odds colleagues_there colleagues_lift
    colleagues_as_coauthors
    rival_coauthors rival_coauthor_likeness rival_title_likeness rival_venue_likeness
    rival_address_likeness rival_institution_likeness rival_resolver_score""".split()
_FALLING = """chance_there world_chance_there
    chance_here chance_in_world rarest_here rarest_in_world respelled roster_only
    author_only author_only_words fuller_misfit same_name namesakes affiliation_as_good
    department_as_good years_idle years_before_start years_after_end rivals other_entry_score
    rival_years_apart rival_barred""".split()
_MONOTONE = np.array([(name in _RISING) - (name in _FALLING) for name in FEATURES])


@dataclass
class Examples:
    """A trial, with the right answer for each of its pairs."""

    trial: Trial
    same: Bool
    is_known: Bool
    fold: Index  # by entry

    @classmethod
    def of(cls, data: Labelled, trial: Trial) -> "Examples":
        """A person is the row's if most of its labelled mentions are. One with no label is taken
        for a stranger, unless it shares a co-author or an institution with the row's own."""
        pairs = trial.staff.candidates
        people = np.array(trial.people)[pairs.entry]
        labels = [data.labels.get(person) for person in pairs.person.tolist()]
        same = [bool(n) and 2 * n[p] >= n.total() for n, p in zip(labels, people, strict=True)]
        unlabelled = np.flatnonzero([not own for own in labels])
        main = np.array([data.person[data.mentions[person][0]] for person in trial.people])
        ties = data.ties.features(pairs.person[unlabelled], main[pairs.entry[unlabelled]])
        is_known = np.ones(len(people), bool)
        is_known[unlabelled] = ~((ties[:, 0] > 0) | (ties[:, 5] > 0))
        fold = np.array([zlib.crc32(name.encode()) % _FOLDS for name in trial.surname])
        return cls(trial, np.array(same), is_known, fold)

    def usable(self, without_fold: int) -> Bool:
        return self.is_known & (self.fold[self.trial.staff.candidates.entry] != without_fold)


def labelled(name: str, shared: Path, work: Path) -> Labelled:
    """The set's result, which is made once, with the shipped classifier and no ids."""
    source = shared / "data" / name
    if name.endswith("-renamed"):
        source = work / f"{name}-data"
        if not (source / "truth.csv.gz").exists():
            original = shared / "data" / name.removesuffix("-renamed")
            patronymics.rename(original, shared / "data" / "journals", source)
    if not (work / name).exists():
        ldadual.run(
            next(source.glob("records.*")), work / name, ignore_ids=True, workers=Workers(1)
        )
    return Labelled(work / name, source / "truth.csv.gz")


def training_examples(name: str, data: Labelled) -> list[Examples]:
    style = _TRAINING
    if name == "arnetminer":  # only its labelled mentions have an affiliation
        style = style._replace(institution=0, department=0)
    rosters = [(style._replace(least_papers=1), 400, False)]
    rosters.append((style, 300 if name == "arnetminer" else 1000, False))
    if data.home >= 0:
        rosters.append((style._replace(moved=0), 1500, True))
        rosters.append((style._replace(moved=0, least_papers=1), 700, True))
    trials = (data.trial(s, rows, n, at_home) for n, (s, rows, at_home) in enumerate(rosters, 1))
    return [Examples.of(data, trial) for trial in trials]


def train(examples: list[Examples], without_fold: int = -1) -> RosterModel:
    draw = np.random.default_rng(0)
    own = [each.trial.staff.candidates.features for each in examples]
    usable = [each.usable(without_fold) for each in examples]
    same = np.concatenate([each.same for each in examples])
    # Most pairs are plainly wrong, so a third of the wrong ones stands for them all.
    kept = np.concatenate(usable) & (same | (draw.random(len(same)) < 1 / 3))
    first = _fit(np.concatenate(own)[kept], same[kept], np.where(same[kept], 1.0, 3))

    rows, answers = [], []
    for each, features, wanted in zip(examples, own, usable, strict=True):
        score = first.log_odds(features)
        pairs = hopeful(score)
        pairs = pairs[wanted[pairs]]
        rows.append(each.trial.staff.candidates.in_context(score, pairs))
        answers.append(each.same[pairs])
        # A short roster says nothing of colleagues.
        alone = (draw.random(len(each.fold)) < 0.2)[each.trial.staff.candidates.entry[pairs]]
        rows[-1][np.ix_(alone, [name.startswith("colleagues") for name in FEATURES])] = np.nan
    same = np.concatenate(answers)
    return RosterModel(first, _fit(np.concatenate(rows), same, np.ones(len(same))))


def _fit(rows: Float32, same: Bool, weight: Float64) -> Forest:
    columns = np.flatnonzero(~np.isnan(rows).all(axis=0))
    return fit_boosted(rows, same, weight, columns, _MONOTONE[: rows.shape[1]], 0, _BOOSTING)


def measure(
    data: Labelled, examples: Examples, models: list[RosterModel]
) -> tuple[list[str], Float64]:
    """The figures of one roster, and its pairs' chances. Each fold has its own model."""
    trial, pairs = examples.trial, examples.trial.staff.candidates
    chance, scores, given = np.zeros(len(pairs.entry)), [], np.zeros(len(trial.people), bool)
    for fold, model in enumerate(models):
        own = examples.fold == fold
        chance[own[pairs.entry]] = trial.staff.decide(model)[own[pairs.entry]]
        for index in np.flatnonzero(own):
            member = trial.staff.members[index]
            given[index] = bool(member.persons)
            if not trial.absent[index]:
                scores.append(_f1(data, trial.people[index], member))
    common = trial.absent & np.array([*map(data.has_namesake, trial.people)])
    shares = (f"{1 - given[rows].mean():.3f} of {rows.sum()}" for rows in (trial.absent, common))
    return [f"{np.mean(scores):.3f} of {len(scores)}", *shares], chance


def _f1(data: Labelled, label: int, member: Member) -> float:
    right = sum(data.labels[person][label] for person in member.persons)
    given = sum(data.labels[person].total() for person in member.persons)
    return 2 * right / (given + len(data.mentions[label]))


def calibration(chance: Float64, same: Bool) -> list[str]:
    ranges = (np.digitize(chance, CONFIDENCES) == n for n in range(1, len(CONFIDENCES)))
    return [
        f"{chance[rows].mean():.2f} / {same[rows].mean():.2f}" if rows.sum() >= 30 else ""
        for rows in ranges
    ]


@click.command(help=__doc__)
@click.option("--shared", type=Path, required=True, help="The folder that holds data/.")
@click.option("--work", type=Path, required=True, help="Where the results are made and reused.")
@click.option("--write", is_flag=True, help="Replace the shipped model with one trained on all.")
def main(shared: Path, work: Path, write: bool) -> None:
    logging.getLogger("ldadual").setLevel(logging.ERROR)
    sets = {name: labelled(name, shared, work) for name in SETS}
    examples = {name: training_examples(name, data) for name, data in sets.items()}
    if write:
        train(sum(examples.values(), [])).save(SHIPPED)
    scores, calibrations, trained = [], [], {}
    for name in SCORED:
        data, source = sets[name], name.removesuffix("-renamed")
        if source not in trained:
            others = [e for other in SETS if not other.startswith(source) for e in examples[other]]
            trained[source] = [train(others, fold) for fold in range(_FOLDS)]
        chances, answers = [], []
        titles = list(STYLES)
        for title in (titles[0], titles[1 if len(data.corpus.affiliations) else 2]):
            scored = Examples.of(data, data.trial(STYLES[title], 1000, 0, source == "university"))
            figures, chance = measure(data, scored, trained[source])
            scores.append([f"`{name}`", title, *figures])
            if not STYLES[title].confirmed:
                chances.append(chance[scored.is_known])
                answers.append(scored.same[scored.is_known])
        calibrations.append([f"`{name}`", *calibration(*map(np.concatenate, (chances, answers)))])
    header = ("Set", "The roster has", "Mean F1", "Absent: nobody", "With a namesake: nobody")
    show("Scores", header, scores)
    show("Confidence: said / true", ("Set", *(f"From {n}" for n in CONFIDENCES[:-1])), calibrations)


if __name__ == "__main__":
    main()
