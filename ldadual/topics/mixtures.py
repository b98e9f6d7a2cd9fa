"""A chain's estimates (formulas 12 to 14), and records as mixtures of its topics (15 to 17)."""

from collections.abc import Iterable

import numpy as np
from scipy.sparse import csr_array

from ldadual.columns.arrays import Float64, Index, take_rows
from ldadual.corpus import Corpus
from ldadual.topics.model import Topics


class Mixtures:
    """The estimates of one finished chain. Build it once, since that counts the whole corpus.

    Mixtures are dense rows of T numbers, so ask for a block of them at a time. A word or name
    that the model has not seen has no counts and the smallest prior, and changes nothing that is
    stored (section III-F), so no result depends on what was asked before.
    """

    def __init__(self, corpus: Corpus, topics: Topics, chain: int = 0) -> None:
        documents = topics.documents(corpus)
        self._corpus, self._start, self._term = corpus, documents.start, documents.term
        self._words, self._with_names = documents.words, "names" in topics.parameters["fields"]
        # One extra term, after the real ones, stands for every word or name that was not seen.
        self._unseen = documents.terms
        self._counts = topics.term_counts(corpus, chain, 0, documents.terms + 1)
        sides = [topics.beta[chain].astype(np.float64), topics.gamma[chain].astype(np.float64)]
        self._smallest = [side[side > 0].min() if side.any() else 1.0 for side in sides]
        self._prior = np.concatenate([*sides, [0]])
        tokens = [self._counts[: self._words].sum(axis=0), self._counts[self._words :].sum(axis=0)]
        self._totals = np.array(
            [n + (side.sum() or 1) for n, side in zip(tokens, sides, strict=True)]
        )

        weight = tokens[0] + tokens[1] + topics.alpha[chain].astype(np.float64)
        self.topic_probability: Float64 = weight / weight.sum()  # formula 14

        # ln(n + b) = ln b + ln(1 + n / b). The first term is the same for all topics, so it cancels
        # in formula 16. The second, called the lift here, is as sparse as the counts.
        prior = np.repeat(self._prior, np.diff(self._counts.indptr))
        lift = np.log1p(self._counts.data / np.maximum(prior, np.finfo(np.float32).tiny))
        self._lift = csr_array(
            (lift, self._counts.indices, self._counts.indptr), self._counts.shape
        )

    def phi(self, words: Index) -> Float64:
        """Formula 12, as words by topics. A word is an index into the vocabulary, or -1."""
        return self._probabilities(np.where(words < 0, self._unseen, words), side=0)

    def psi(self, names: Index) -> Float64:
        """Formula 13, as names by topics. A name is an index into the names, or -1."""
        return self._probabilities(np.where(names < 0, self._unseen, names + self._words), side=1)

    def of_records(self, records: Index) -> Float64:
        """Formulas 15 and 16, as records by topics."""
        return self._mix(*self._record_sums(records))

    def of_mentions(self, mentions: Index) -> Float64:
        """Return the mixture of each mention's record, leaving out the mention's own name.

        That name would only show that the mentions being compared have similar names.
        """
        records, record = np.unique(self._corpus.record[mentions], return_inverse=True)
        lift, tokens = self._record_sums(records)
        lift, tokens = lift[:, record], tokens[:, record]
        if self._with_names:
            lift[1] -= self._lift[self._corpus.name[mentions] + self._words].toarray()
            tokens[1] -= 1
        return self._mix(lift, tokens)

    def of_new(self, words: Iterable[str], names: Iterable[str]) -> Float64:
        """The mixture of a record outside the corpus, given its words and its names' keys."""
        word = np.array([self._corpus.vocabulary.find(text) for text in words], np.int64)
        name = np.array([self._corpus.names.find(key) for key in names], np.int64)
        if not self._with_names:
            name = name[:0]
        known = (word[word >= 0], name[name >= 0] + self._words)
        lift = np.array([[self._lift[terms].sum(axis=0)] for terms in known])
        return self._mix(lift, np.array([[len(word)], [len(name)]]))[0]

    def similarity(self, left: Float64, right: Float64) -> Float64:
        """Formula 17, for two mixtures, or row by row for two arrays of them."""
        return np.einsum("...t,...t,t->...", left, right, self.topic_probability)

    def _probabilities(self, terms: Index, side: int) -> Float64:
        prior = np.maximum(self._prior[terms], self._smallest[side])
        return (self._counts[terms].toarray() + prior[:, None]) / self._totals[side]

    def _record_sums(self, records: Index) -> tuple[Float64, Index]:
        """For words and for names, each record's sum of lifts and its number of tokens."""
        start, token = take_rows(self._start, records)
        term = self._term[token]
        lift, tokens = [], []
        for on_side in (term < self._words, term >= self._words):
            side_start = np.concatenate([[0], np.cumsum(on_side)])[start]
            held = (np.ones(side_start[-1]), term[on_side], side_start.astype(np.int32))
            lift.append((csr_array(held, (len(records), self._unseen + 1)) @ self._lift).toarray())
            tokens.append(np.diff(side_start))
        return np.array(lift), np.array(tokens)

    def _mix(self, lift: Float64, tokens: Index) -> Float64:
        weight = np.log(self.topic_probability)
        for side in (0, 1):
            mean = lift[side] / np.maximum(tokens[side], 1)[:, None] - np.log(self._totals[side])
            weight = weight + mean * (tokens[side] > 0)[:, None]  # an empty product is 1
        weight = np.exp(weight - weight.max(axis=1, keepdims=True))
        return weight / weight.sum(axis=1, keepdims=True)
