"""Refine the topic space, so that it hardly depends on the sampler's seed.

A small corpus gives each chain other topics. Starting from them, records pass their vectors to
their words and authors and get them back, over and over. That is subspace iteration on the graph of
records and terms: what the corpus itself supports grows, and a chain's accidents die out. Keywords
and abstracts, which the sampler does not see, join in here.
"""

from collections.abc import Callable
from functools import partial

import numpy as np
from scipy import sparse
from threadpoolctl import threadpool_limits

from ldadual.columns.arrays import Float32, Int32, Int64, chunks
from ldadual.columns.sparse import SparseRows, times
from ldadual.columns.texts import mix
from ldadual.corpus import Corpus
from ldadual.evidence.topic_space import WIDTH, TopicSpace, texts_of, unit_rows
from ldadual.runtime.workers import Workers, heartbeat
from ldadual.topics.model import Topics
from ldadual.topics.plan import MOST_SETTLED

# All chosen by how well the vectors' cosines tell persons apart, and how little a seed changes
# them, on the sets arnetminer, han and bioengineering-initials.
_ROUNDS = 12
_TERM_SMOOTHING = 0.3  # of the mean term's weight, added to each: a rare term makes no topic
_RECORD_SMOOTHING = 0.5
_SHARPNESS = 0.85  # an axis counts with its strength raised to this power
_UNSEEN = 2  # this many extra records shrink the vector of a term that few hold

_CELLS_A_TASK = 500_000


def topic_space(
    corpus: Corpus, topics: Topics, teams: tuple[Int64, Int32], workers: Workers
) -> TopicSpace:
    """Build the topic space, and refine it if the corpus is small. `teams` lists co-authors."""
    space = TopicSpace.of(corpus, topics)
    if not 0 < corpus.records <= MOST_SETTLED:
        return space
    records = np.arange(corpus.records)
    texts = texts_of(corpus, records)
    cells = (np.ones(len(teams[1]), np.float32), corpus.name[teams[1]], teams[0])
    names = sparse.csr_array(cells, (corpus.records, len(corpus.names)))
    # The chains may have fewer topics than the space has axes. Faint noise fills the rest.
    noise = [mix([corpus.fingerprint, np.full(1, axis)]) % np.uint64(201) for axis in range(WIDTH)]
    start = space.of_text(corpus, records)
    start += (np.array(noise, np.float32).T - 100) / 5000
    # One thread, since sums split over threads round differently for each number of threads.
    with threadpool_limits(1):
        vectors = _settled(_graph(texts, names), start, workers)
    held = sparse.hstack(texts, "csr")
    terms, of_names = workers.side_by_side(*(partial(_means, of, vectors) for of in (held, names)))
    each_its_own = sparse.eye_array(len(corpus.names), format="csr", dtype=np.float32)
    space = TopicSpace(of_names, terms, SparseRows.of(each_its_own))
    space.texts = space.of_text(corpus, records)
    return space


def _graph(texts: list[sparse.csr_array], names: sparse.csr_array) -> sparse.csr_array:
    """Build the normalised matrix of records by shared terms. Words and names weigh the same."""
    words = _unit(sparse.hstack([_unit(_by_rarity(part)) for part in texts], "csr"))
    graph = sparse.hstack([words, _unit(_by_rarity(names))], "csr")
    term = graph.sum(axis=0)
    smoothed = term + _TERM_SMOOTHING * term.sum() / max(len(term), 1)
    graph.data /= np.sqrt(smoothed).clip(1e-9)[graph.indices]
    record = graph @ graph.sum(axis=0)
    return _divided(graph, np.sqrt(record + _RECORD_SMOOTHING * record.mean()))


def _settled(graph: sparse.csr_array, start: Float32, workers: Workers) -> Float32:
    """Project the records onto the graph's strongest axes, and centre them.

    The strongest axis of all only says that a record has terms, so it is dropped. The others are
    faded out toward the weakest, so it does not matter which of two equally weak ones was found.
    """
    vectors = np.zeros_like(start)
    image = np.hstack([start, np.ones((len(start), 1), np.float32)])
    to_terms, to_records = _multiplier(graph.T.tocsr(), workers), _multiplier(graph, workers)
    for _ in range(_ROUNDS):
        heartbeat()
        basis = _orthonormal(image)
        if not basis.shape[1]:
            return vectors
        image = to_records(to_terms(basis))
    strength, axes = np.linalg.eigh((basis.T @ image).astype(np.float64))
    faded = (strength - strength[0]) ** _SHARPNESS / strength.clip(1e-9)
    found = image @ (axes * faded)[:, :-1].astype(np.float32)
    vectors[:, : found.shape[1]] = unit_rows(found)
    return vectors - vectors.mean(axis=0)


def _multiplier(matrix: sparse.csr_array, workers: Workers) -> Callable[[Float32], Float32]:
    """Make a function for `matrix @ dense` on all threads. Each call overwrites the last result."""
    runs = (run for run in chunks(np.diff(matrix.indptr), _CELLS_A_TASK) if len(run))
    parts = [(rows, matrix[rows]) for rows in (slice(run[0], run[-1] + 1) for run in runs)]
    room = np.empty(matrix.shape[0] * (WIDTH + 1), np.float32)

    def multiply(dense: Float32) -> Float32:
        product = room[: matrix.shape[0] * dense.shape[1]].reshape(-1, dense.shape[1])
        workers.side_by_side(*(partial(times, part, dense, product[rows]) for rows, part in parts))
        return product

    return multiply


def _orthonormal(columns: Float32) -> Float32:
    """Orthonormalise the columns, dropping the directions that only rounding has made."""
    square, axes = np.linalg.eigh((columns.T @ columns).astype(np.float64))
    real = square > 1e-6 * square[-1]
    return columns @ (axes[:, real] / np.sqrt(square[real])).astype(np.float32)


def _means(held: sparse.csr_array, vectors: Float32) -> Float32:
    """For each term, the mean vector of the records that hold it."""
    return times(held.T.tocsr(), vectors) / (held.sum(axis=0) + np.float32(_UNSEEN))[:, None]


def _by_rarity(rows: sparse.csr_array) -> sparse.csr_array:
    holders = np.bincount(rows.indices, minlength=rows.shape[1])
    shared = np.flatnonzero(holders > 1)
    rows = rows[:, shared]
    rows.data *= np.log((rows.shape[0] + 1) / holders[shared]).clip(0)[rows.indices]
    return rows


def _unit(rows: sparse.csr_array) -> sparse.csr_array:
    return _divided(rows, np.sqrt(rows.power(2).sum(axis=1)))


def _divided(rows: sparse.csr_array, by: Float32) -> sparse.csr_array:
    rows.data /= np.repeat(by.clip(1e-9), np.diff(rows.indptr))
    return rows
