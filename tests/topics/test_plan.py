import pytest

from ldadual.topics.plan import Options, Plan

DEFAULTS = dict.fromkeys(["topics", "chains", "iterations", "sigma"]) | {
    "model": "lda-dual",
    "seed": 0,
}


@pytest.mark.parametrize(
    "records, topics, chains, fewest, most",
    [
        (1, 8, 2, 40, 1000),
        (8_000, 20, 2, 40, 1000),
        (200_000, 58, 4, 40, 100),
        (10**6, 64, 2, 40, 40),
        (10**7, 64, 2, 10, 10),
    ],
)
def test_defaults_follow_the_size_of_the_corpus(records, topics, chains, fewest, most):
    plan = Plan.of(Options(method="profiles", **DEFAULTS), records, 14 * records)
    assert (plan.topics, plan.chains) == (topics, chains)
    assert (plan.fewest_iterations, plan.most_iterations) == (fewest, most)
