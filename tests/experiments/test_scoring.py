"""The accuracy experiment's own steps, on the invented sample data."""

import gzip
from dataclasses import replace

import numpy as np
import pytest

import ldadual
from experiments import accuracy, held_out
from experiments.bench import Bench
from experiments.derived import Recipe
from experiments.moves import Career
from experiments.renaming import SHAPES
from experiments.scoring import FOLDS, folds_of_names, resolve_held_out, share_moved
from experiments.sets import ABROAD_SETS, LARGEST, RENAMED_SETS, SETS, UNSEEN, source_of
from ldadual.classifier.classifier import shipped_classifier, surname_classifier
from ldadual.classifier.models import Hyperplane
from ldadual.evaluation.labels import labels_from_table
from ldadual.names import frequencies
from ldadual.resolve.resolution import Cause


@pytest.fixture(scope="module")
def bench(sample_data, tmp_path_factory):
    """The sample data as a labelled set, with the shipped files in the place of trained ones."""
    bench = Bench(tmp_path_factory.mktemp("data"), tmp_path_factory.mktemp("work"), jobs=1)
    for folder in (bench.data / "sample", bench.work / "classifiers", bench.work / "names"):
        folder.mkdir()
    (bench.data / "sample/records.xml").symlink_to(sample_data / "records.xml")
    bench.truth("sample").write_bytes(gzip.compress((sample_data / "truth.csv").read_bytes()))
    left_out = held_out.left_out("sample")
    for stem in (f"{left_out}-0-0", f"{left_out}-1-0", "free"):
        shipped_classifier().save(bench.work / f"classifiers/{stem}.json")
    surname_classifier().save(bench.work / f"classifiers/{left_out}-surnames.json")
    for stem in ("dblp", "without-none"):
        (bench.work / f"names/{stem}.npz").symlink_to(frequencies.SHIPPED)
    return bench


def test_the_experiment_scores_what_run_gives(bench, sample_result, sample_data, cli):
    persons = ldadual.Persons.load(sample_result / "persons.npz")
    found = held_out.resolved(bench, "sample")
    assert np.array_equal(found.label, persons.label)
    assert np.array_equal(found.confidence, persons.confidence)
    printed = cli("evaluate", sample_result, sample_data / "truth.csv").stdout
    rows = accuracy.score_rows(bench, "sample")
    assert [row[1].strip("`") for row in rows] == ["b3", "shared", "variants"]
    assert all(row[2].strip("*") in printed for row in rows)
    assert 0 < float(accuracy.confidence_row(bench, "sample")[1]) < 0.05


def test_no_set_but_the_largest_is_scored_by_a_training_that_saw_it():
    scored = [*SETS, *RENAMED_SETS, *ABROAD_SETS, UNSEEN]
    seen = [n for n in scored if source_of(n) in held_out.TRAININGS[held_out.left_out(n)]]
    assert seen == [LARGEST]


def test_each_fold_of_surnames_is_judged_by_its_own_classifier(bench):
    corpus, usual = bench.corpus("sample"), shipped_classifier()
    nothing = np.zeros(len(usual.features), np.float32)
    never = replace(usual, model=Hyperplane(nothing, nothing, nothing, np.float32(-20)))
    persons = resolve_held_out(corpus, bench.topics("sample"), [usual, never, never], bench.workers)
    scored = persons.merges.take(persons.merges.cause == Cause.SCORE)
    fold = folds_of_names(corpus)[corpus.name]
    assert set(fold) == set(range(FOLDS))
    assert len(scored) and not fold[scored.left].any() and not fold[scored.right].any()


def test_a_derived_bibliography_keeps_each_mentions_label(bench):
    bench.derive("sample", {"cut-1": Recipe("sample", "at_random", 100, 1.0, without="venue")})
    whole, cut = bench.corpus("sample"), bench.corpus("cut-1")
    origin = [whole.find_mention(cut.mention_key(mention)) for mention in range(cut.mentions)]
    assert (cut.records, len(cut.venues)) == (100, 0)
    truth = labels_from_table(whole, bench.truth("sample"))
    assert np.array_equal(bench.labels("cut-1"), truth[origin])


@pytest.mark.parametrize("shape", SHAPES)
def test_a_renamed_person_keeps_a_word_of_the_name(shape):
    name = ("ilsabet", "quorbin")
    renamed = shape(name, "marvendt", np.random.default_rng(0))
    assert renamed != name and set(renamed) & set(name)


def test_invented_consortia_list_labelled_persons_under_their_own_names(bench):
    bench.derive("sample", {"teams-1": Recipe("sample", "whole", 0, consortia=2)})
    corpus, person = bench.corpus("teams-1"), bench.labels("teams-1")
    invented = np.array([key.count("/") == 2 for key in corpus.keys])[corpus.record]
    real, added = (set(zip(person[m], corpus.name[m], strict=True)) for m in (~invented, invented))
    assert added and added <= real and person[invented].min() >= 0


def test_a_mover_has_no_institution_both_before_and_after_some_year():
    years = [2000, 2001, 2002]
    assert Career(years=years, institutions=[{1}, {1, 3}, {2}]).has_moved
    assert not Career(years=years, institutions=[{1}, {2}, {1}]).has_moved


def test_moved_mentions_are_counted_under_the_best_pairing():
    assert share_moved(np.array([0, 0, 1, 1]), np.array([7, 7, 3, 3])) == 0
    assert share_moved(np.array([0, 0, 0, 1, 2]), np.array([0, 0, 1, 1, 1])) == pytest.approx(0.4)
