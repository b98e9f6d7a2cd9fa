"""The costs of wrong and missed merges, from the pairs to the persons."""

from dataclasses import replace

import pytest
from scipy.special import logit

import ldadual
from ldadual.resolve.method import Problem
from ldadual.resolve.profiles.costs import FITTED
from ldadual.store.result import StoredResult


def with_costs(classifier, *costs):
    return replace(classifier, parameters=classifier.parameters | {"costs": list(costs)})


def test_your_own_classifier_gets_them_from_its_pairs(sample_result, sample_data, tmp_path):
    result = StoredResult.open(sample_result)
    pairs = ldadual.featurize(result.corpus, result.topics, labels=sample_data / "truth.csv")
    ldadual.train_classifier(pairs, model="tree", folds=0).save(tmp_path / "own.json")
    own = ldadual.Classifier.load(tmp_path / "own.json")
    assert own.parameters["costs"] == result.classifier.parameters["costs"] == FITTED


def test_too_few_costs_are_refused(sample_result):
    result = StoredResult.open(sample_result)
    classifier = with_costs(result.classifier, 1, 2)
    with pytest.raises(ldadual.UserError, match="has 2 costs, and needs 7"):
        ldadual.resolve_sharing(result.corpus, result.topics, classifier=classifier)


def test_a_cost_moves_the_merges_and_the_explained_score_alike(sample_result):
    result = StoredResult.open(sample_result)
    corpus, topics, merges = result.corpus, result.topics, result.profiles.merges
    groups, odds = [], []
    for cost in (0, -4):  # the first cost is that of a pair with one name
        classifier = with_costs(result.classifier, cost, *[0] * 6)
        groups.append(ldadual.resolve_sharing(corpus, topics, classifier=classifier).groups)
        pair = merges.left[-1:], merges.right[-1:]
        [found] = result.method.explain(Problem(corpus, topics, classifier), result.persons, [pair])
        odds.append((logit(found.score), sum(found.contributions.values())))
    assert groups[0] < groups[1]
    assert [after - before for before, after in zip(*odds, strict=True)] == pytest.approx(
        [-4, -4], abs=0.01
    )
