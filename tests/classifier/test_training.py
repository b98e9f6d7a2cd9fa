import copy
import json

import numpy as np
import pytest
from scipy.special import expit, logit
from sklearn.ensemble import HistGradientBoostingClassifier
from threadpoolctl import threadpool_limits

from ldadual.classifier import boosting
from ldadual.classifier.classifier import MODELS, Classifier
from ldadual.classifier.pairs import Pairs, outside_fold, surname_hashes
from ldadual.classifier.training import train_classifier
from ldadual.columns.strings import Strings
from ldadual.errors import UserError

NAMES = ["signal.value", "signal.missing", "noise", "absent"]


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    monkeypatch.setattr(boosting, "TREES", 25)


def planted(rows=1500, seed=0, method="paper", **parameters):
    """One person if the first feature is high or the second is missing."""
    random = np.random.default_rng(seed)
    features = random.normal(size=(rows, 4)).astype(np.float32)
    features[random.random(rows) < 0.2, 1] = np.nan
    features[:, 3] = np.nan
    return Pairs(
        parameters={"method": method, **parameters},
        features=features,
        feature_names=Strings.of(NAMES),
        target=((features[:, 0] > 0.5) | np.isnan(features[:, 1])).astype(np.float32),
        weight=np.ones(rows, np.float32),
        surname=np.repeat(random.integers(0, 40, (rows, 1)), 2, axis=1),
    )


@pytest.mark.parametrize("model", MODELS)
def test_a_planted_rule_is_learned_and_survives_the_file(model, tmp_path):
    classifier = train_classifier(planted(), model=model, folds=3)
    fresh = planted(seed=1)
    assert np.mean((classifier.predict(fresh.features) > 0.5) == fresh.target) > 0.97
    assert classifier.scores["folds"] == 3 and classifier.scores["f1"] > 0.95
    classifier.save(tmp_path / "classifier.json")
    loaded = Classifier.load(tmp_path / "classifier.json")
    assert np.array_equal(loaded.predict(fresh.features), classifier.predict(fresh.features))
    assert (loaded.features, loaded.scores) == (tuple(NAMES), classifier.scores)
    assert loaded.digest == train_classifier(planted(), model=model, folds=0).digest


@pytest.mark.parametrize("model", MODELS)
def test_contributions_add_up_to_the_difference_between_two_rows(model):
    pairs = planted()
    pairs.target[::5] = 1 - pairs.target[::5]
    classifier = train_classifier(pairs, model=model, folds=0)
    rows = np.array([[2, 0, 0, np.nan], [-2, 0, 0, np.nan]], np.float32)
    high, low = map(classifier.contributions, rows)
    odds = logit(classifier.predict(rows))
    assert high.sum() - low.sum() == pytest.approx(odds[0] - odds[1], abs=1e-3)
    assert high.argmax() == (high - low).argmax() == 0 and low[0] < 0 == high[3]


def noisy():
    """Rows with few distinct values, so that every booster bins them alike, and weights."""
    pairs, random = planted(4000), np.random.default_rng(1)
    same = (pairs.target > 0) ^ (random.random(len(pairs)) < 0.1)
    return pairs.features[:, :3].round(1).clip(-2, 2), same, random.uniform(0.5, 1.5, len(pairs))


def boosted(rows, same, weight):
    settings = boosting.Settings(trees=25, leaves=4, learning_rate=0.2, feature_share=1)
    forest = boosting.fit_boosted(rows, same, weight, np.arange(3), np.zeros(3, int), 0, settings)
    return expit(forest.log_odds(rows))


def test_boosted_scores_are_those_of_scikit_learn():
    rows, same, weight = noisy()
    twin = HistGradientBoostingClassifier(
        max_iter=25,
        max_leaf_nodes=4,
        learning_rate=0.2,
        l2_regularization=1 + len(rows) / boosting._ROWS_A_PENALTY,
    )
    expected = twin.fit(rows, same, weight).predict_proba(rows)[:, 1]
    assert np.allclose(boosted(rows, same, weight), expected, atol=1e-4)


def test_boosting_on_samples_of_the_rows_gives_much_the_same_scores(monkeypatch):
    whole = boosted(*noisy())
    monkeypatch.setattr(boosting, "_SAMPLE_ROWS", 1500)
    difference = boosted(*noisy()) - whole
    assert 0 < np.abs(difference).mean() < 0.04 and abs(difference.mean()) < 0.015


def test_boosting_does_not_depend_on_the_number_of_threads():
    digests = set()
    for threads in (1, 2):
        with threadpool_limits(threads):
            digests.add(train_classifier(planted(), model="boosted", folds=0).digest)
    assert len(digests) == 1


def test_boosting_obeys_monotone_constraints():
    pairs = planted(method="profiles", monotone={"signal.value": -1})
    rows = np.zeros((50, 4), np.float32)
    rows[:, 0] = np.linspace(-3, 3, 50)
    assert np.all(np.diff(train_classifier(pairs, folds=0).predict(rows)) <= 0)


def test_a_fractional_target_and_a_weight_set_the_probability():
    pairs = planted()
    pairs.features[:, :3] = 1
    pairs.target[:] = np.tile([0.5, 0], 750)
    pairs.weight[:] = np.tile([3, 1], 750)
    probability = train_classifier(pairs, folds=0).predict(pairs.features[:1])
    assert probability == pytest.approx(1.5 / 4, abs=1e-3)


def test_held_out_surnames_and_unused_features_do_not_reach_the_model():
    pairs, spoiled = planted(), planted()
    for part in (pairs, spoiled):
        part.surname[::3, 1] += 1
    held = (pairs.surname % 4 == 1).any(axis=1)
    assert np.array_equal(outside_fold(pairs.surname, 1, 4), ~held)
    spoiled.target[held] = 1 - spoiled.target[held]
    spoiled.features[:, 2] = spoiled.target
    first, second = (
        train_classifier(part, folds=0, hold_out=(1, 4), without=["noi"]).model.to_json()
        for part in (pairs, spoiled)
    )
    assert first == second


def test_cross_validation_cannot_profit_from_knowing_a_surname():
    pairs = planted()
    pairs.features[:, 0] = pairs.surname[:, 0]
    pairs.target[:] = pairs.surname[:, 0] % 2
    classifier = train_classifier(pairs)
    assert np.array_equal(classifier.predict(pairs.features) > 0.5, pairs.target > 0)
    assert classifier.scores["folds"] == 10 and classifier.scores["f1"] < 0.6


def test_a_surname_has_one_hash_in_every_corpus(corpus_of):
    first = surname_hashes(corpus_of([["Ann Öste", "Bo Lund", "Oste, K."]]), np.arange(3))
    second = surname_hashes(corpus_of([["Cy Aal", "Di Lund"]]), np.array([[1]]))
    assert first[0] == first[2] != first[1] == second[0, 0]


def test_training_that_cannot_work_says_why():
    alike = planted()
    alike.target[:] = 1
    for pairs, options, message in [
        (alike, {}, "has 1,500 and 0"),
        ([planted(), planted(method="profiles")], {}, "one --method"),
        (planted(), {"without": ["topic"]}, "no feature starts with 'topic'"),
        (planted(), {"without": ["signal", "noise"]}, "missing from every pair"),
        (planted(), {"hold_out": (2, 2)}, "no fold 2"),
        (planted(), {"folds": 1}, "2 folds or more"),
    ]:
        with pytest.raises(UserError, match=message):
            train_classifier(pairs, **options)


def test_a_classifier_refuses_another_method_and_other_features():
    classifier = train_classifier(planted(), folds=0)
    with pytest.raises(UserError, match="trained for --method paper"):
        classifier.require("profiles", NAMES)
    with pytest.raises(UserError, match="other features"):
        classifier.require("paper", NAMES[1:])


@pytest.mark.parametrize("model", ["tree", "svm"])
def test_a_mutated_file_gives_a_classifier_that_works_or_a_clear_error(model, tmp_path):
    path, pairs = tmp_path / "classifier.json", planted()
    train_classifier(pairs, model=model, folds=0).save(path)
    original = json.loads(path.read_text())
    random = np.random.default_rng(0)
    wrong = [None, "x", [], {}, [[1]], -1, -7, 2, 4, 10**30, 1e99, float("nan")]
    refused = 0
    for _ in range(300):
        stored = copy.deepcopy(original)
        parent, key = stored, "model" if random.random() < 0.7 else random.choice(list(stored))
        while isinstance(part := parent[key], dict | list) and part and random.random() < 0.9:
            keys = list(part) if isinstance(part, dict) else range(len(part))
            parent, key = part, keys[random.integers(len(keys))]
        parent[key] = wrong[random.integers(len(wrong))]
        path.write_text(json.dumps(stored))
        try:
            classifier = Classifier.load(path, verify=False)
        except UserError:
            refused += 1
        else:
            assert np.isfinite(classifier.predict(pairs.features)).all()
    assert refused > 100


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda text: text[:200], "not a classifier file"),
        (lambda text: text.replace('"format": 2', '"format": 3'), "upgrade"),
        (lambda text: text.replace('"bias":0.0', '"bias":1.0'), "checksum"),
        (lambda text: "[]", "not an ldadual file"),
    ],
)
def test_a_damaged_foreign_or_newer_file_is_named_as_such(change, message, tmp_path):
    path = tmp_path / "classifier.json"
    train_classifier(planted(), folds=0).save(path)
    path.write_text(change(path.read_text()))
    with pytest.raises(UserError, match=message):
        Classifier.load(path)


def test_pairs_given_twice_weigh_double():
    yes, no = planted(seed=1), planted(seed=1)
    yes.target[:], no.target[:] = 1, 0
    classifier = train_classifier([yes, no, yes], model="tree", folds=0)
    assert classifier.predict(yes.features).mean() == pytest.approx(2 / 3, abs=0.01)
