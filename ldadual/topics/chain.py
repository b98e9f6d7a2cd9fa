"""One Markov chain over the assignments and the priors. Python owns the arrays and the loop."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import (
    Float32,
    Float64,
    Index,
    Int32,
    Int64,
    UInt64,
    look_up,
    offsets,
)
from ldadual.errors import UserError
from ldadual.kernels import gibbs, priors
from ldadual.runtime.workers import heartbeat
from ldadual.topics.documents import Documents

# Proposal steps are tuned in this many first iterations, and fixed afterwards.
BURN_IN = 30
# Records start in one random topic each. A small alpha keeps them whole, and a beta and gamma
# well above their final values let them move freely until the priors have come down.
_START_ALPHA_SUM = 0.1
_START_TERM_PRIOR = 0.3
# Moving a group of tokens at once costs time for every topic. With more topics than this, only a
# share of the documents gets such a move in each sweep.
_TOPICS_WEIGHED = 200
_TOPICS_PER_PACKED_TOKEN = 8  # a term with more than T / 8 tokens has a dense row
_ALPHA_ROUNDS = 3
_DOCUMENTS_PER_CALL = 50_000
_DOCUMENTS_MEASURED = 10_000


@dataclass(eq=False)
class SamplerLayout:
    """The documents and count rows as the kernels read them (ext/counts.pxd), for all chains."""

    topics: int
    words: int
    start: Int64
    token_row: NDArray[np.uint32]
    row_start: Int64  # the offsets of the terms' rows of counts
    frequency: Int32
    dense: NDArray[np.bool_]

    @classmethod
    def of(cls, documents: Documents, topics: int, row: Int32 | None = None) -> "SamplerLayout":
        """Each term has its own row of counts, unless `row` says which terms share one."""
        row = np.arange(documents.terms, dtype=np.int32) if row is None else row
        frequency = np.bincount(row, documents.frequency).astype(np.int64)
        dense = frequency * _TOPICS_PER_PACKED_TOKEN > topics
        padded = topics + -topics % gibbs.ROW_PADDING
        row_start = offsets(gibbs.HEADER_CELLS + np.where(dense, padded, frequency))
        if row_start[-1] >= 2**32:
            raise UserError(f"{topics} topics are too many for this corpus; lower --topics")
        token_row = look_up(row_start.astype(np.uint32)[row], documents.term)
        return cls(
            topics,
            int(row[: documents.words].max(initial=-1)) + 1,
            documents.start,
            token_row,
            row_start,
            frequency.astype(np.int32),
            dense,
        )

    @property
    def parts(self) -> tuple[slice, slice, slice]:
        """Where alpha, beta and gamma lie in a state's `priors` and `steps`."""
        names = self.topics + self.words
        return slice(self.topics), slice(self.topics, names), slice(names, None)


@dataclass(eq=False)
class ChainState:
    """All that a chain needs to go on exactly where it stopped."""

    assignments: NDArray[np.uint16]
    priors: Float32  # alpha, beta and gamma, end to end
    steps: Float32
    generator: UInt64

    @classmethod
    def fresh(cls, layout: SamplerLayout, seed: int, chain: int) -> "ChainState":
        """Start a chain with the initial priors, and with each document in one random topic."""
        random = np.random.Generator(np.random.SFC64([seed, chain]))
        topic = random.integers(layout.topics, size=len(layout.start) - 1, dtype=np.uint16)
        return cls(
            np.repeat(topic, np.diff(layout.start)),
            *starting_priors(layout.topics, layout.frequency),
            random.bit_generator.state["state"]["state"],
        )


def starting_priors(topics: int, frequency: Index) -> tuple[Float32, Float32]:
    """The `priors` and `steps` that a chain starts with, given how often each term occurs."""
    priors = np.full(topics, _START_ALPHA_SUM / topics), (frequency > 0) * _START_TERM_PRIOR
    steps = np.full(topics, 0.3), 2 / np.clip(frequency, 1, 10_000) ** 0.25
    return np.concatenate(priors, dtype=np.float32), np.concatenate(steps, dtype=np.float32)


class Chain:
    """A running chain. It copies `state`, and builds the topic counts from its assignments."""

    def __init__(self, layout: SamplerLayout, state: ChainState) -> None:
        self.layout = layout
        self.assignments = state.assignments.copy()
        self.priors, self.steps = state.priors.copy(), state.steps.copy()
        bits = np.random.SFC64()
        bits.state = {**bits.state, "state": {"state": state.generator}}
        self.random = np.random.Generator(bits)
        self.documents = np.arange(len(layout.start) - 1, dtype=np.int32)

        topics, words, rows = layout.topics, layout.words, layout.row_start[:-1]
        self._parts = layout.parts
        self._components = [int(np.count_nonzero(self.priors[part])) or 1 for part in self._parts]
        self._cells = np.zeros(layout.row_start[-1], np.uint32)
        self._cells.view(np.float32)[rows] = self.priors[topics:]
        self._cells[rows + 1] = layout.frequency
        self._cells.view(np.int32)[rows[layout.dense] + 2] = -1
        self._sampler = gibbs.Sampler(
            layout.start,
            layout.token_row,
            layout.row_start[words],
            topics,
            self.assignments,
            self._cells,
        )
        self._set_priors()

        lengths = np.diff(layout.start)
        self._longer_than = len(lengths) - np.cumsum(np.bincount(lengths))[:-1]
        self._histogram = np.zeros((topics, gibbs.HISTOGRAM_WIDTH), np.int32)
        self._long_counts = np.empty(((lengths // gibbs.HISTOGRAM_WIDTH).sum(), 2), np.int32)
        self._long_rows = 0

    @property
    def state(self) -> ChainState:
        generator = self.random.bit_generator.state["state"]["state"]
        return ChainState(self.assignments, self.priors, self.steps, generator)

    def place(self, documents: Int32) -> None:
        """Start each of these unplaced documents in one topic, taking them in a random order."""
        for batch in _batches(self.random.permutation(documents)):
            self._sampler.place(batch, self._seed())

    def sweep(self, documents: Int32) -> None:
        """Redraw the topics of the documents' tokens, by formulas 7 and 8 and in groups."""
        self._histogram[:] = self._long_rows = 0
        group_rate = _TOPICS_WEIGHED / self.layout.topics
        for batch in _batches(documents):
            self._long_rows += self._sampler.sweep(
                batch,
                group_rate,
                self._seed(),
                self._histogram,
                self._long_counts[self._long_rows :],
            )

    def update_priors(self, sigma: float, iteration: int) -> Float64:
        """Update the priors by formulas 9 to 11 after a full sweep. Return the acceptance rates.

        Their denominators tie the components together. But 1 / rising(S, n) is proportional to
        the integral of q^(S - 1) (1 - q)^(n - 1), so given one q ~ Beta(S, n) for each
        denominator, they come down to exp(-rate * S), where rate is the sum of -ln q.
        """
        widen = 1 + 1 / (iteration + 2) ** 0.5 if iteration <= BURN_IN else 1.0
        accepted = [self._update_alpha(sigma, widen)]
        accepted += [self._update_terms(side, sigma, widen) for side in (0, 1)]
        self._set_priors()
        return np.divide(accepted, self._components)

    def perplexity(self) -> float:
        """Compute the reciprocal of the geometric mean of the tokens' probabilities.

        A large corpus is represented by the same evenly spaced documents every time.
        """
        chosen = self.documents[:: len(self.documents) // _DOCUMENTS_MEASURED + 1].copy()
        tokens = np.sum(self.layout.start[chosen + 1] - self.layout.start[chosen])
        return float(np.exp(-self._sampler.log_likelihood(chosen) / max(tokens, 1)))

    def prior_means(self) -> Float64:
        return np.divide(self._sums, self._components)

    def _update_alpha(self, sigma: float, widen: float) -> float:
        alpha, step = self.priors[self._parts[0]], self.steps[self._parts[0]]
        accepted = 0
        for _ in range(_ALPHA_ROUNDS):
            # -ln Beta(S, n) is a sum over k < n of exponentials with rates S + k, so one gamma
            # draw for each k serves all documents.
            rates = alpha.sum(dtype=np.float64) + np.arange(len(self._longer_than))
            rate = np.sum(self.random.standard_gamma(self._longer_than) / rates)
            accepted += priors.update_alpha(
                self._histogram,
                self._long_counts[: self._long_rows],
                alpha,
                step,
                *self._draws(len(alpha)),
                rate,
                sigma,
                widen,
            )
        return accepted / _ALPHA_ROUNDS

    def _update_terms(self, side: int, sigma: float, widen: float) -> int:
        part, prior_sum = self._parts[1 + side], self._sums[1 + side]
        totals = self._sampler.totals[side]
        totals = totals[totals > 0]
        # The first of those exponentials is drawn apart, since Beta(S, n) underflows for small S.
        rate = self.random.standard_exponential(len(totals)).sum() / (prior_sum or 1)
        rate -= np.log(self.random.beta(prior_sum + 1, totals[totals > 1] - 1)).sum()
        prior = self.priors[part]
        return priors.update_terms(
            self._cells,
            self.layout.row_start[side * self.layout.words :],
            self.layout.topics,
            prior,
            self.steps[part],
            *self._draws(len(prior)),
            rate,
            sigma,
            widen,
        )

    def _set_priors(self) -> None:
        self._sums = [self.priors[part].sum(dtype=np.float64) for part in self._parts]
        self._sampler.set_priors(
            self.priors[self._parts[0]], self._sums[1] or 1, self._sums[2] or 1
        )

    def _draws(self, size: int) -> tuple[Float64, Float64]:
        # Single precision would leave half a random word in the generator, outside `state`.
        return self.random.standard_normal(size), self.random.standard_exponential(size)

    def _seed(self) -> int:
        return int(self.random.bit_generator.random_raw())


def _batches(documents: Int32) -> Iterator[Int32]:
    for first in range(0, len(documents), _DOCUMENTS_PER_CALL):
        heartbeat()
        yield documents[first : first + _DOCUMENTS_PER_CALL]
