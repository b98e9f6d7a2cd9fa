"""One space for the topics of all chains, in which topics that share terms lie close together.

A term stands for its distribution over every chain's topics. The principal axes of the records
then average the chains' noise away, and make a profile's topics a short, dense vector.
"""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from ldadual.columns.arrays import (
    Float32,
    Float64,
    Index,
    Int32,
    Matrix,
    ascending,
    gather,
    offsets,
    ranked,
)
from ldadual.columns.checks import expect
from ldadual.columns.sparse import SparseRows, rows_between, times
from ldadual.corpus import Corpus
from ldadual.topics.model import Topics

WIDTH = 64  # a multiple of 8, for the kernels
# The three constants below were chosen by hand.
_SAMPLE = 30_000  # records
_COAUTHOR_WEIGHT = 0.6
_LONG_TEXT = 16  # words; a longer abstract weighs no more than this many


@dataclass(eq=False)
class TopicSpace:
    axes: Matrix  # all chains' topics by WIDTH
    terms: Matrix  # by WIDTH: words, venues and, once settled, words of keywords and abstracts
    name_topics: SparseRows  # names by all chains' topics
    texts: Matrix | None = None  # `of_text` for every record; only a refined space keeps them

    @classmethod
    def of(cls, corpus: Corpus, topics: Topics) -> "TopicSpace":
        first_name = topics.beta.shape[1]
        names = topics.term_counts(corpus, slice(None), 0, first_name + len(corpus.names))
        names.data = names.data.astype(np.float32)
        terms = rows_between(names, 0, first_name)
        names = rows_between(names, first_name, names.shape[0])
        size = (terms.sum(axis=0) + names.sum(axis=0) + 1).astype(np.float64)
        terms, names = _shares(terms, topics.chains, 2), _shares(names, topics.chains, 2)
        # The sample is chosen by a hash of the content, so it hardly changes when records are
        # added.
        sample = _terms_of(corpus, ascending(corpus.fingerprint)[1][:_SAMPLE]) @ terms
        axes = _principal_axes(sample, size / size.sum())
        return cls(axes, times(terms, axes), SparseRows.of(names))

    def check(self, corpus: Corpus) -> None:
        topics, words = len(self.axes), len(corpus.vocabulary)
        expect(self.axes.shape[1] == WIDTH, "axes")
        titles = words + len(corpus.venues)
        everything = titles + len(corpus.keyword_words.values) + len(corpus.abstract.values)
        expect(self.terms.shape in ((titles, WIDTH), (everything, WIDTH)), "terms")
        expect(self.texts is None or self.texts.shape == (corpus.records, WIDTH), "texts")
        self.name_topics.check("topics of names", len(corpus.names), topics)

    def of_text(self, corpus: Corpus, records: Index) -> Float32:
        """Return a unit vector for the topics of each record's text, or zero if it has no words."""
        if self.texts is not None:
            return self.texts[records]
        words = len(corpus.vocabulary) + len(corpus.venues)
        if len(self.terms) > words:
            return unit_rows(times(sparse.hstack(texts_of(corpus, records), "csr"), self.terms))
        venues, _, venue = ranked(corpus.venue[records] + 1)
        found = times(_venue_terms(corpus, venues - 1), self.terms).take(venue, axis=0)
        found += times(_title_terms(corpus, records), self.terms)
        return unit_rows(found)

    def of_names(self, names: sparse.csr_array) -> Float32:
        """Return a vector for the topics of each row of weighted names, from all their papers.

        It is shorter than a title's vector, since co-authors say less about a paper.
        """
        used, _, column = ranked(names.indices)
        rows = sparse.csr_array((names.data, column, names.indptr), (names.shape[0], len(used)))
        return _COAUTHOR_WEIGHT * unit_rows(times(rows, times(self.name_topics[used], self.axes)))


def lengths_of(rows: Float32) -> Float32:
    length: Float32 = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return length


def unit_rows(rows: Float32, length: Float32 | None = None) -> Float32:
    length = lengths_of(rows) if length is None else length
    return np.divide(rows, np.maximum(length, np.float32(1e-6))[:, None])


def _shares(counts: sparse.csr_array, chains: int, unseen: float) -> sparse.csr_array:
    """Turn counts into shares of each chain, shrunk for a row that was seen only a few times."""
    total = counts.sum(axis=1) / chains + unseen
    counts.data /= np.repeat(total.astype(np.float32), np.diff(counts.indptr))
    return counts


def texts_of(corpus: Corpus, records: Index) -> list[sparse.csr_array]:
    """Build three matrices of records by terms: of titles and venues, keywords, and abstracts."""
    parts = [_terms_of(corpus, records)]
    for column in (corpus.keyword_words, corpus.abstract):
        words, start = gather(column.item, column.start, records)
        length = np.diff(start)
        weight = np.repeat(np.minimum(1, _LONG_TEXT / length.clip(1)), length).astype(np.float32)
        parts.append(sparse.csr_array((weight, words, start), (len(records), len(column.values))))
    return parts


def _terms_of(corpus: Corpus, records: Index) -> sparse.csr_array:
    return _title_terms(corpus, records) + _venue_terms(corpus, corpus.venue[records])


def _title_terms(corpus: Corpus, records: Index) -> sparse.csr_array:
    shape = (len(records), len(corpus.vocabulary) + len(corpus.venues))
    words, start = gather(corpus.title_words.word, corpus.title_words.start, records)
    return sparse.csr_array((np.ones(len(words), np.float32), words, start.astype("i4")), shape)


def _venue_terms(corpus: Corpus, venue: Int32) -> sparse.csr_array:
    """Count each venue, unless it is -1, and its words. Those weigh two words at most."""
    shape = (len(venue), len(corpus.vocabulary) + len(corpus.venues))
    known = venue[venue >= 0]
    # With 64-bit offsets here, SciPy would widen the indices of every matrix that this one meets.
    own_start = offsets(venue >= 0).astype(np.int32)
    whole = (np.ones(len(known), np.float32), known + len(corpus.vocabulary), own_start)
    listed = corpus.venue_words
    words, start = gather(listed.word, listed.start, venue, most=len(listed.word))
    length = np.diff(start)
    weight = np.repeat(np.minimum(1, 2 / length.clip(1)), length).astype(np.float32)
    by_word = (weight, words, start.astype(np.int32))
    return sparse.csr_array(whole, shape) + sparse.csr_array(by_word, shape)


def _principal_axes(sample: sparse.csr_array, background: Float64) -> Float32:
    """Find a map from topic distributions to WIDTH numbers that sends the background to 0."""
    root = np.sqrt(background)
    moment = np.zeros((len(root), len(root)))
    # One thread, since sums split over threads round differently for each number of threads.
    with threadpool_limits(1):
        for first in range(0, sample.shape[0], 2048):
            rows = sample[first : first + 2048].toarray()
            rows = (rows - rows.sum(axis=1, keepdims=True) * background) / root
            unit = unit_rows(rows.astype(np.float32))
            moment += unit.T @ unit
        variance, vectors = np.linalg.eigh(moment)
        variance, vectors = variance[::-1][:WIDTH], vectors[:, ::-1][:, :WIDTH]
        real = variance > 1e-4 * variance[0] + 1e-6
        vectors = vectors[:, real]
        axes = np.zeros((len(root), WIDTH), np.float32)
        axes[:, : real.sum()] = vectors / root[:, None] - root @ vectors
    return axes
