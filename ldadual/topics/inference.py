"""Carry topics over to a changed corpus, sampling only the records that are new to them."""

from functools import partial

import numpy as np

from ldadual.columns.arrays import Bool, Int32, Int64, locate
from ldadual.columns.texts import find_all
from ldadual.corpus import Corpus
from ldadual.files.artifacts import digests
from ldadual.kernels.gibbs import UNPLACED
from ldadual.runtime.progress import log
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers
from ldadual.topics.chain import Chain, ChainState, SamplerLayout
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
        old_lengths = np.diff(topics.document_start(old_corpus))
        lengths = np.diff(document_offsets(corpus, topics.parameters["fields"]))
        old_kept, kept = _unchanged(old_corpus, corpus, old_lengths, lengths)
        self._old_token_kept = np.repeat(old_kept, old_lengths)
        self._token_kept = np.repeat(kept, lengths)
        self._fresh = np.flatnonzero(~kept).astype(np.int32)
        changed = old_lengths[~old_kept].sum() + lengths[~kept].sum()
        self._turnover = topics.turnover + np.array([0, changed])

    @property
    def stale(self) -> bool:
        """Whether folding in would change so many tokens that a full sampling is due."""
        return is_stale(self._turnover)

    def fold(self, workers: Workers) -> Topics:
        topics = self._topics
        layout, old_component = workers.side_by_side(self._layout, self._old_components)
        carry = partial(self._carry, layout, old_component)
        chains = range(topics.chains)
        states = workers.map(_sample_fresh, (layout, self._fresh), chains, prepare=carry)
        folded = Topics.of(
            layout,
            list(states),
            trace=topics.trace,
            turnover=self._turnover,
            parameters=topics.parameters,
            inputs=digests(self._corpus),
        )
        log.info(
            "records folded into the topics: %s; tokens added or removed since the last full "
            "sampling come to %.1f%% of those sampled",
            *(f"{len(self._fresh):,}", 100 * folded.turnover_share),
        )
        return folded

    def _layout(self) -> SamplerLayout:
        documents = Documents.of(self._corpus, self._topics.parameters["fields"])
        return spilled(SamplerLayout.of(documents, self._topics.topics))

    def _old_components(self) -> Int64:
        """Find each component of the new priors in the old priors. A new word or name gets -1."""
        parts, first = [np.arange(self._topics.topics)], self._topics.topics
        for table in ("vocabulary", "venues", "names"):
            old = getattr(self._old_corpus, table)
            found = find_all(old, getattr(self._corpus, table))
            parts.append(np.where(found >= 0, found + first, -1))
            first += len(old)
        return np.concatenate(parts)

    def _carry(self, layout: SamplerLayout, old_component: Int64, chain: int) -> ChainState:
        old, state = self._topics.state(chain), ChainState.fresh(layout, 0, chain)
        state.assignments[:] = UNPLACED
        state.assignments[self._token_kept] = old.assignments[self._old_token_kept]
        state.generator = old.generator
        _, *sides = (state.priors[part] for part in layout.parts)
        for new, stored in zip(sides, (self._topics.beta, self._topics.gamma), strict=True):
            if stored[chain].any():
                new[new > 0] = stored[chain].min(where=stored[chain] > 0, initial=np.inf)
        carried = (state.priors > 0) & (old_component >= 0) & (old.priors[old_component] > 0)
        state.priors[carried] = old.priors[old_component[carried]]
        state.steps[carried] = old.steps[old_component[carried]]
        return state


def _unchanged(old: Corpus, new: Corpus, old_lengths: Int64, lengths: Int64) -> tuple[Bool, Bool]:
    """Mark the records of each corpus that are unchanged in the other, and in the same order."""
    found = locate(old.fingerprint, new.fingerprint)
    was, now = np.flatnonzero(found >= 0), found[found >= 0]
    now_of_old = np.full(old.records, -1)
    # Another release may split an unchanged title into another number of words.
    now_of_old[was] = np.where(old_lengths[was] == lengths[now], now, -1)
    old_kept = np.diff(np.maximum.accumulate(now_of_old), prepend=-1) > 0
    kept = np.zeros(new.records, bool)
    kept[now_of_old[old_kept]] = True
    return old_kept, kept


def _sample_fresh(shared: tuple[SamplerLayout, Int32], state: ChainState) -> ChainState:
    layout, fresh = shared
    if len(fresh) == 0:
        return state
    chain = Chain(layout, state)
    chain.place(fresh)
    for _ in range(_SWEEPS):
        chain.sweep(fresh)
    return chain.state
