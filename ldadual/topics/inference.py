"""Carry topics over to a changed corpus, sampling only the records that are new to them."""

from dataclasses import replace
from functools import partial

import numpy as np

from ldadual.columns.arrays import (
    Float32,
    Int32,
    Int64,
    gather,
    locate,
    look_up,
    occurring,
)
from ldadual.columns.texts import find_all
from ldadual.corpus import Corpus
from ldadual.files.artifacts import digests
from ldadual.kernels import texts
from ldadual.kernels.gibbs import UNPLACED
from ldadual.runtime.progress import log
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers
from ldadual.topics.chain import Chain, ChainState, SamplerLayout, starting_priors
from ldadual.topics.documents import Documents, document_offsets
from ldadual.topics.model import Topics, is_stale

_SWEEPS = 20


def fold_in(
    topics: Topics, old_corpus: Corpus, corpus: Corpus, *, workers: Workers | None = None
) -> Topics:
    """Derive the topics of `corpus` from those of `old_corpus`, without sampling it in full.

    Unchanged records keep their assignments, and words and names their priors. The other records
    are sampled against them, and new words and names get the smallest prior (section III-F).
    """
    return Overlap(topics, old_corpus, corpus).fold(workers or Workers())


class Overlap:
    """The records that a corpus shares with the one that some topics were made from."""

    def __init__(self, topics: Topics, old_corpus: Corpus, corpus: Corpus) -> None:
        self._topics, self._old_corpus, self._corpus = topics, old_corpus, corpus
        self._old_start = topics.document_start(old_corpus)
        old_lengths = np.diff(self._old_start)
        lengths = np.diff(document_offsets(corpus, topics.parameters["fields"]))
        self._old_record = _unchanged(old_corpus, corpus, old_lengths, lengths)
        self._fresh = np.flatnonzero(self._old_record < 0).astype(np.int32)
        added = lengths[self._fresh].sum()
        removed = old_lengths.sum() - (lengths.sum() - added)
        self._turnover = topics.turnover + np.array([0, added + removed])

    @property
    def stale(self) -> bool:
        """Whether folding in would change so many tokens that a full sampling is due."""
        return is_stale(self._turnover)

    def fold(self, workers: Workers) -> Topics:
        topics = self._topics
        documents, old_component = workers.side_by_side(self._documents, self._old_components)
        row = _lumped(documents, self._fresh)
        layout = spilled(SamplerLayout.of(documents, topics.topics, row))
        start = starting_priors(topics.topics, documents.frequency)
        carry = partial(self._carry, documents, start, old_component)
        shared = layout, row, self._fresh
        states = workers.map(_sample_fresh, shared, range(topics.chains), prepare=carry)
        folded = Topics.of(
            documents.words,
            topics.topics,
            list(states),
            trace=topics.trace,
            turnover=self._turnover,
            parameters=topics.parameters,
            inputs=digests(self._corpus),
        )
        folded.keep(documents)
        log.info(
            "records folded into the topics: %s; tokens added or removed since the last full "
            "sampling come to %.1f%% of those sampled",
            *(f"{len(self._fresh):,}", 100 * folded.turnover_share),
        )
        return folded

    def _documents(self) -> Documents:
        return spilled(Documents.of(self._corpus, self._topics.parameters["fields"]))

    def _old_components(self) -> Int32:
        """Find each component of the new priors in the old priors. A new word or name gets -1."""
        parts, first = [np.arange(self._topics.topics)], self._topics.topics
        for table in ("vocabulary", "venues", "names"):
            old = getattr(self._old_corpus, table)
            found = find_all(old, getattr(self._corpus, table))
            parts.append(np.where(found >= 0, found + first, -1))
            first += len(old)
        return np.concatenate(parts, dtype=np.int32)

    def _carry(
        self, documents: Documents, start: tuple[Float32, Float32], old_component: Int32, chain: int
    ) -> ChainState:
        """Make a chain's state. `start` has the priors and the steps of a new chain."""
        topics, old = self._topics, self._topics.state(chain)
        assignments = np.full(documents.start[-1], UNPLACED, np.uint16)
        cursor = documents.start[:-1].copy()
        texts.append_rows(
            np.ascontiguousarray(old.assignments),
            self._old_start,
            self._old_record,
            0,
            cursor,
            assignments,
        )
        priors = start[0].copy()
        sides = np.split(priors[topics.topics :], [documents.words])
        for new, stored in zip(sides, (topics.beta, topics.gamma), strict=True):
            if stored[chain].any():
                new[new > 0] = stored[chain].min(where=stored[chain] > 0, initial=np.inf)
        old_priors, old_steps = (look_up(of, old_component, 0) for of in (old.priors, old.steps))
        carried = (priors > 0) & (old_priors > 0)
        priors, steps = (
            np.where(carried, old_priors, priors),
            np.where(carried, old_steps, start[1]),
        )
        return ChainState(assignments, priors, steps, old.generator)


def _unchanged(old: Corpus, new: Corpus, old_lengths: Int64, lengths: Int64) -> Int32:
    """Find each record in the old corpus, if it is unchanged there. -1 means that it is not."""
    found = locate(new.fingerprint, old.fingerprint)
    # Another release may split an unchanged title into another number of words.
    found[look_up(old_lengths, found) != lengths] = -1
    return found


def _lumped(documents: Documents, fresh: Int32) -> Int32:
    """Give each term a row of counts, for sampling only the `fresh` documents.

    The terms that those lack only add to the topics' totals. So all such words share one row, and
    all such names another, which is far quicker to count.
    """
    held = occurring(gather(documents.term, documents.start, fresh)[0], documents.terms)
    words, names = (np.cumsum(side) * side for side in np.split(held, [documents.words]))
    return np.append(words, words.max(initial=-1) + 1 + names).astype(np.int32)


def _sample_fresh(shared: tuple[SamplerLayout, Int32, Int32], state: ChainState) -> ChainState:
    layout, row, fresh = shared
    if len(fresh) == 0:
        return state
    alpha, of_terms = np.split(state.priors, [layout.topics])
    priors = np.append(alpha, np.bincount(row, of_terms)).astype(np.float32)
    chain = Chain(layout, replace(state, priors=priors))
    chain.place(fresh)
    for _ in range(_SWEEPS):
        chain.sweep(fresh)
    return replace(chain.state, priors=state.priors, steps=state.steps)
