"""The chain against the paper's formulas, written out plainly."""

import itertools

import numpy as np
import pytest
from scipy.special import gammaln
from scipy.stats import chi2

from ldadual.kernels import gibbs, priors
from ldadual.topics import chain as chain_module
from ldadual.topics.chain import BURN_IN, Chain, ChainState, SamplerLayout
from ldadual.topics.documents import Documents

ROWS = {"packed": 0, "mixed": 1.1, "dense": 10**6}


def documents_of(tokens, words, terms):
    start = np.cumsum([0, *map(len, tokens)])
    return Documents(start, np.concatenate(tokens).astype(np.int32), words, terms)


def random_documents(seed, count=60):
    """Skewed words and names, with an empty document and two long ones."""
    random = np.random.default_rng(seed)
    lengths = [(0, 0), (150, 3), (2, 400), *random.integers(0, 7, (count, 2))]
    tokens = [[*random.zipf(1.4, n) % 30, *30 + random.zipf(1.3, m) % 50] for n, m in lengths]
    return documents_of(tokens, 30, 80)


def chain_of(documents, topics, prior=None, assignments=None, seed=0):
    layout = SamplerLayout.of(documents, topics)
    state = ChainState.fresh(layout, seed, 0)
    if prior is not None:
        state.priors[:] = prior
    if assignments is not None:
        state.assignments[:] = assignments
    return Chain(layout, state)


def tables(documents, topics, assignments):
    """Dense counts: documents by topics, topics by words, topics by names."""
    by_document = np.zeros((len(documents.start) - 1, topics))
    by_term = np.zeros((topics, documents.terms))
    document = np.repeat(np.arange(len(by_document)), np.diff(documents.start))
    np.add.at(by_document, (document, assignments), 1)
    np.add.at(by_term, (assignments, documents.term), 1)
    return by_document, by_term[:, : documents.words], by_term[:, documents.words :]


def log_rising(x, n):
    return gammaln(x + n) - gammaln(x)


def log_probability(counts, prior):
    """Formula 4, 5 or 6, for each prior vector along the last axis."""
    return sum(
        log_rising(prior, row).sum(axis=-1) - log_rising(prior.sum(axis=-1), row.sum())
        for row in counts
    )


def integrate(counts, sigma):
    """For a prior of two components: the evidence, and the mean and mean square of their logs."""
    axis = np.linspace(-5 * sigma, 5 * sigma, 121)
    logs = np.stack(np.meshgrid(axis, axis), axis=-1).reshape(-1, 2)
    density = np.exp(log_probability(counts, np.exp(logs)) - (logs**2).sum(axis=1) / (2 * sigma**2))
    return density.sum(), *(density @ power / density.sum() for power in (logs, logs**2))


def assert_frequencies(seen, probability):
    expected = probability / probability.sum() * seen.sum()
    rare = expected < 5
    seen, expected = (np.append(x[~rare], x[rare].sum() + 1e-9) for x in (seen, expected))
    assert chi2.sf(((seen - expected) ** 2 / expected).sum(), len(seen) - 1) > 1e-4


@pytest.mark.parametrize(
    "rows, alpha, group_rate",
    [
        ("mixed", (0.9, 0.3, 1.6), 0),
        ("packed", (0.9, 0.3, 1.6), 1),
        ("mixed", (0.02, 0.05, 0.01), 1),
        ("dense", (0.2, 0.1, 0.3), 0.4),
    ],
)
def test_frequencies_match_the_enumerated_posterior(rows, alpha, group_rate, monkeypatch):
    monkeypatch.setattr(chain_module, "_TOPICS_PER_PACKED_TOKEN", ROWS[rows])
    monkeypatch.setattr(chain_module, "_TOPICS_WEIGHED", 3 * group_rate)
    documents = documents_of([[1, 3], [0, 2], [0, 0, 2]], 2, 4)
    prior = np.array([*alpha, 0.3, 1.2, 0.15, 0.6])
    posterior = [
        sum(map(log_probability, tables(documents, 3, state), np.split(prior, [3, 5])))
        for state in itertools.product(range(3), repeat=7)
    ]
    chain = chain_of(documents, 3, prior)
    assert {"packed": 0, "mixed": 1, "dense": 4}[rows] == chain.layout.dense.sum()
    several_sweeps = np.tile(chain.documents, 12)  # so that the draws are nearly independent
    drawn = np.empty((25_000, 7), np.int64)
    for row in drawn:
        chain.sweep(several_sweeps)
        row[:] = chain.assignments
    seen = np.bincount(drawn @ 3 ** np.arange(6, -1, -1), minlength=3**7)
    assert_frequencies(seen, np.exp(posterior))


def test_a_long_group_moves_by_its_exact_conditional():
    """With a tiny alpha only whole documents move. These topics fill several vectors."""
    topics, tokens = (
        19,
        [[0] * (8 + t) + [1] * (30 - t) + [2] * 9 + [3] * (1 + t % 4) for t in range(19)],
    )
    documents = documents_of([*tokens, [0] * 20 + [1] * 25 + [2] * 7 + [3] * 2], 2, 4)
    prior = np.array([*np.linspace(1e-7, 3e-7, topics), 0.5, 0.5, 0.2, 0.1])
    fixed = np.repeat(np.arange(topics), list(map(len, tokens)))
    states = [np.append(fixed, [t] * 54) for t in range(topics)]
    parts = np.split(prior, [topics, topics + 2])
    posterior = np.array(
        [sum(map(log_probability, tables(documents, topics, s), parts)) for s in states]
    )
    chain, seen = chain_of(documents, topics, prior, states[0]), np.zeros(topics)
    for _ in range(5000):
        chain.sweep(np.full(12, topics, np.int32))
        seen[chain.assignments[-1]] += 1
    assert_frequencies(seen, np.exp(posterior - posterior.max()))


def test_assignments_and_priors_together_match_numerical_integration():
    documents, sigma = documents_of([[0, 0, 2], [1, 2, 3]], 2, 4), 1.5
    states = list(itertools.product(range(2), repeat=6))
    integrals = [[integrate(counts, sigma) for counts in tables(documents, 2, s)] for s in states]
    posterior = np.array([np.prod([evidence for evidence, _, _ in parts]) for parts in integrals])
    posterior /= posterior.sum()
    mean, square = (
        posterior @ [np.concatenate([part[moment] for part in parts]) for parts in integrals]
        for moment in (1, 2)
    )
    chain, logs, seen = chain_of(documents, 2), [], np.zeros(64)
    for iteration in range(1, 9001):
        chain.sweep(chain.documents)
        chain.update_priors(sigma, iteration)
        logs.append(np.log(chain.priors))
        seen[chain.assignments @ 2 ** np.arange(5, -1, -1)] += 1
    assert np.mean(logs, axis=0) == pytest.approx(mean, abs=0.1)
    assert np.std(logs, axis=0) == pytest.approx(np.sqrt(square - mean**2), rel=0.06)
    assert np.abs(seen / seen.sum() - posterior).sum() < 0.08


def test_beta_and_gamma_match_numerical_integration_on_large_counts():
    words, names = [(90, 2), (40, 30), (0, 55), (25, 1)], [(1, 0), (30, 2), (0, 0), (0, 17)]
    tokens = [np.repeat(range(4), [*w, *a]) for w, a in zip(words, names, strict=True)]
    assignments = np.repeat(range(4), list(map(len, tokens)))
    chain, logs = chain_of(documents_of(tokens, 2, 4), 4, assignments=assignments), []
    for iteration in range(1, 5001):
        chain.update_priors(2.0, iteration)
        logs.append(np.log(chain.priors[4:]))
    _, mean, square = map(
        np.hstack, zip(*(integrate(np.array(c), 2.0) for c in (words, names)), strict=True)
    )
    assert np.mean(logs, axis=0) == pytest.approx(mean, abs=0.1)
    assert np.std(logs, axis=0) == pytest.approx(np.sqrt(square - mean**2), rel=0.08)


def plain_metropolis(counts, value, step, normal, rate, sigma):
    """The proposals of section III-C, and the log of their acceptance ratio."""
    value = value.astype(float)
    proposal = value * np.exp(step * normal)

    def log_density(x):
        rising = log_rising(x[:, None], counts).sum(axis=1)
        return -np.log(x) - np.log(x) ** 2 / (2 * sigma**2) - rate * x + rising

    return proposal, log_density(proposal) - log_density(value) + np.log(proposal / value)


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("margin", [-0.002, 0.002])
def test_prior_kernels_decide_as_their_plain_twin(rows, margin, monkeypatch):
    monkeypatch.setattr(chain_module, "_TOPICS_PER_PACKED_TOKEN", ROWS[rows])
    documents, random = random_documents(1), np.random.default_rng(2)
    chain = chain_of(documents, 11)
    chain.sweep(chain.documents)
    by_document, *by_term = tables(documents, 11, chain.assignments)
    assert by_document.max() >= gibbs.HISTOGRAM_WIDTH
    for counts, kernel, arguments in [
        (
            by_document.T,
            priors.update_alpha,
            (chain._histogram, chain._long_counts[: chain._long_rows]),
        ),
        (np.hstack(by_term).T, priors.update_terms, (chain._cells, chain.layout.row_start, 11)),
    ]:
        value, step, normal = random.normal(size=(3, len(counts))).astype(np.float32)
        value, step = np.exp(2 * value - 2), np.abs(step)
        proposal, log_ratio = plain_metropolis(counts, value, step, normal, 7.0, 2.0)
        expected = (proposal, step * 1.5) if margin > 0 else (value.copy(), step / 1.5)
        on_the_edge = margin - log_ratio
        accepted = kernel(*arguments, value, step, normal.astype(float), on_the_edge, 7.0, 2.0, 1.5)
        assert accepted == (len(counts) if margin > 0 else 0)
        np.testing.assert_allclose((value, step), expected, rtol=1e-5)


@pytest.mark.parametrize("rows", ROWS)
@pytest.mark.parametrize("topics", [1, 5, 43, 300])
def test_counts_and_perplexity_equal_their_plain_twins(rows, topics, monkeypatch):
    monkeypatch.setattr(chain_module, "_TOPICS_PER_PACKED_TOKEN", ROWS[rows] * (topics // 4 + 1))
    monkeypatch.setattr(chain_module, "_DOCUMENTS_PER_CALL", 2)
    documents = random_documents(topics)
    chain = chain_of(documents, topics)
    for iteration in range(1, 9):
        chain.sweep(chain.documents)
        chain.update_priors(2.0, iteration)
    counts = tables(documents, topics, chain.assignments)
    short = np.where(counts[0] < gibbs.HISTOGRAM_WIDTH, counts[0], 0).astype(int)
    histogram = [np.bincount(column, minlength=gibbs.HISTOGRAM_WIDTH)[1:] for column in short.T]
    assert np.array_equal(chain._histogram[:, 1:], histogram)
    smoothed = [n + chain.priors[part] for n, part in zip(counts, chain.layout.parts, strict=True)]
    theta, phi, psi = (n / n.sum(axis=1, keepdims=True) for n in smoothed)
    document = np.repeat(np.arange(len(theta)), np.diff(documents.start))
    probability = (theta @ np.hstack([phi, psi]))[document, documents.term]
    assert chain.perplexity() == pytest.approx(np.exp(-np.log(probability).mean()), rel=1e-9)


def test_a_chain_rebuilt_from_its_state_goes_on_the_same():
    straight = rebuilt = chain_of(random_documents(3), 40)
    for iteration in range(1, 20):
        rebuilt = Chain(rebuilt.layout, rebuilt.state)
        for chain in (straight, rebuilt):
            chain.sweep(chain.documents)
            chain.update_priors(2.0, iteration)
    for field, value in vars(straight.state).items():
        assert np.array_equal(value, getattr(rebuilt.state, field)), field


def test_every_component_moves_and_is_tuned_in_burn_in_only_to_accept_half():
    chain, acceptance = chain_of(random_documents(4, count=400), 12), []
    start = chain.priors.copy()
    for iteration in range(1, BURN_IN + 61):
        chain.sweep(chain.documents)
        acceptance.append(chain.update_priors(2.0, iteration))
        if iteration == BURN_IN:
            tuned = chain.steps.copy()
    assert np.array_equal(chain.steps, tuned)
    assert np.array_equal(chain.priors != start, start > 0)
    assert np.mean(acceptance[BURN_IN:], axis=0) == pytest.approx([0.5] * 3, abs=0.1)
