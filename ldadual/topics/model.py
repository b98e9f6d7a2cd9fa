"""The topics file: the final state of each chain, and the measurements taken along the way."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Annotated, Any, Self

import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Index, Int32, Int64, Matrix, gather, owners
from ldadual.columns.checks import expect, expect_indices
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import Artifact
from ldadual.runtime.spill import spilled
from ldadual.topics.chain import ChainState
from ldadual.topics.documents import FIELDS, Documents, document_offsets

if TYPE_CHECKING:
    from scipy.sparse import csr_array

MOST_TOPICS = 10_000
_STALE_SHARE = 0.25


@dataclass(eq=False)
class Trace:
    """Measurements of each chain after some of the iterations. Iteration 0 is the start."""

    iteration: Int32
    perplexity: Matrix  # chains by points
    # Chains by points by (alpha, beta, gamma); 0 for a prior without components.
    prior_mean: Annotated[NDArray[np.float32], 3]
    acceptance: Annotated[NDArray[np.float32], 3]  # in the iteration measured

    def then(self, later: "Trace") -> "Trace":
        return Trace(
            np.concatenate([self.iteration, later.iteration]),
            np.hstack([self.perplexity, later.perplexity]),
            np.hstack([self.prior_mean, later.prior_mean]),
            np.hstack([self.acceptance, later.acceptance]),
        )

    def check(self, chains: int) -> None:
        shape = (chains, len(self.iteration))
        expect(len(self.iteration) and self.perplexity.shape == shape, "trace")
        expect(self.prior_mean.shape == self.acceptance.shape == (*shape, 3), "trace")


@dataclass(kw_only=True, eq=False)
class Topics(Artifact):
    """Independent chains over one corpus, a row each. Topic numbers differ between chains."""

    KIND = "topics"

    assignments: Annotated[NDArray[np.uint16], 2]  # the topic of each token of `documents`
    alpha: Matrix
    # A term that no document holds has the prior 0, which keeps it out of the model.
    beta: Matrix  # by word of the vocabulary, then by venue
    gamma: Matrix  # by name
    steps: Matrix  # the proposals' step sizes for alpha, beta and gamma, end to end
    generator: Annotated[NDArray[np.uint64], 2]  # the state of NumPy's SFC64
    trace: Trace
    turnover: Int64  # tokens at the last full sampling, and tokens folded in or removed since

    @property
    def chains(self) -> int:
        return self.alpha.shape[0]

    @property
    def topics(self) -> int:
        """T, the number of topics in each chain."""
        return self.alpha.shape[1]

    @property
    def iterations(self) -> int:
        return int(self.trace.iteration[-1])

    @property
    def turnover_share(self) -> float:
        """The tokens folded in or removed since the last full sampling, as a share of it."""
        return int(self.turnover[1]) / max(int(self.turnover[0]), 1)

    @property
    def stale(self) -> bool:
        """Whether so much has been folded in or removed that a full sampling is due."""
        return is_stale(self.turnover)

    def state(self, chain: int) -> ChainState:
        priors = np.concatenate([self.alpha[chain], self.beta[chain], self.gamma[chain]])
        return ChainState(self.assignments[chain], priors, self.steps[chain], self.generator[chain])

    @classmethod
    def of(cls, words: int, topics: int, states: Sequence[ChainState], **others: Any) -> Self:
        """Build topics from the chains' states. `others` are the remaining fields."""
        priors = np.stack([state.priors for state in states])
        alpha, beta, gamma = np.split(priors, [topics, topics + words], axis=1)
        return cls(
            assignments=np.stack([state.assignments for state in states]),
            alpha=alpha,
            beta=beta,
            gamma=gamma,
            steps=np.stack([state.steps for state in states]),
            generator=np.stack([state.generator for state in states]),
            **others,
        )

    def document_start(self, corpus: Corpus) -> Int64:
        """Compute where each record's assignments start, refusing a corpus that does not fit."""
        self.require_made_from(corpus)
        start = document_offsets(corpus, self.parameters["fields"])
        sizes = (start[-1], len(corpus.vocabulary) + len(corpus.venues), len(corpus.names))
        if sizes != (self.assignments.shape[1], self.beta.shape[1], self.gamma.shape[1]):
            raise UserError("damaged topics file (it does not fit its corpus); make it again")
        return start

    def documents(self, corpus: Corpus) -> Documents:
        """Return the documents that were sampled. They are cached, as every count needs them."""
        self.require_made_from(corpus)
        if "_documents" not in self.__dict__:
            self.document_start(corpus)
            self._documents = spilled(Documents.of(corpus, self.parameters["fields"]))
        return self._documents

    def keep(self, documents: Documents) -> None:
        """Take the documents from the caller who has just sampled them."""
        self._documents = documents

    def term_counts(self, corpus: Corpus, chain: int | slice, first: int, end: int) -> "csr_array":
        """Count the tokens by term and topic, for the terms from `first` up to `end`.

        The topics of several chains stand side by side.
        """
        documents = self.documents(corpus)
        tokens = np.pad(documents.frequency, (0, max(end - documents.terms, 0)))
        counts = self._counts(documents.term, tokens, chain)
        return counts if end - first == counts.shape[0] else counts[first:end]

    def word_counts(self, corpus: Corpus, chain: int = 0) -> "csr_array":
        """Count the words by topic: the paper's n_tw, with a row a word."""
        return self.term_counts(corpus, chain, 0, len(corpus.vocabulary))

    def name_counts(self, corpus: Corpus, chain: int = 0) -> "csr_array":
        """Count the names by topic: the paper's m_ta, with a row a name."""
        words = self.beta.shape[1]
        return self.term_counts(corpus, chain, words, words + len(corpus.names))

    def record_counts(self, corpus: Corpus, chain: int = 0) -> "csr_array":
        """Count each record's tokens by topic: the paper's n_dt + m_dt, with a row a record."""
        start = self.documents(corpus).start
        return self._counts(owners(start), np.diff(start), chain)

    def _counts(self, row: Int32, tokens: Int64, chain: int | slice) -> "csr_array":
        from ldadual.columns.sparse import counted_cells  # SciPy is slow to import, for `show`

        return counted_cells(row, tokens, self.assignments[chain], self.topics)

    def title_topics(
        self, corpus: Corpus, records: Index, chain: int = 0
    ) -> tuple[Int64, Int32, Int32]:
        """Return the offsets, words and topics of these records' titles, without counting all."""
        self.require_made_from(corpus)
        if "_start" not in self.__dict__:  # kept, since it takes a pass over all records
            self._start = self.document_start(corpus)
        first = self._start[records]
        word, start = gather(corpus.title_words.word, corpus.title_words.start, records)
        token = np.repeat(first - start[:-1], np.diff(start))
        token += np.arange(len(token))
        return start, word, self.assignments[chain][token].astype(np.int32)

    def check(self) -> None:
        chains, fields = self.chains, self.parameters.get("fields")
        expect(chains >= 1 and 1 <= self.topics <= MOST_TOPICS, "number of chains or topics")
        expect(isinstance(fields, list) and fields[:1] == [FIELDS[0]], "fields")
        expect(len(self.assignments) == len(self.beta) == len(self.gamma) == chains, "chains")
        expect_indices(self.assignments, chains, self.topics, "assignments")
        expect(np.all(self.alpha > 0), "priors")
        for prior in (self.alpha, self.beta, self.gamma):
            expect(prior.size == 0 or (prior.min() >= 0 and np.isfinite(prior.max())), "priors")
        components = self.topics + self.beta.shape[1] + self.gamma.shape[1]
        expect(self.steps.shape == (chains, components), "steps")
        expect(self.generator.shape == (chains, 4), "generator state")
        expect(len(self.turnover) == 2 and self.turnover.min() >= 0, "turnover")
        self.trace.check(chains)


def is_stale(turnover: Int64) -> bool:
    sampled, changed = turnover.tolist()
    return bool(changed > _STALE_SHARE * sampled)
