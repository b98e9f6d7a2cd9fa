"""The `sample` stage: run the chains leg by leg, with a stop rule and a checkpoint."""

import time
from collections.abc import Callable
from copy import deepcopy
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import numpy as np

from ldadual.columns.arrays import Float32
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath, digests
from ldadual.runtime.progress import log, progress
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers, heartbeat
from ldadual.topics.chain import Chain, ChainState, SamplerLayout
from ldadual.topics.documents import Documents
from ldadual.topics.inference import Overlap
from ldadual.topics.model import Topics, Trace
from ldadual.topics.plan import LEG, Options, Plan

CHECKPOINT_SECONDS = 10.0


class Checkpoint(Topics):
    """Unfinished topics. They have their own kind of file, so that no later stage accepts them."""

    KIND = "checkpoint"


def sample(
    corpus: Corpus,
    *,
    method: str = "profiles",
    model: str = "lda-dual",
    topics: int | None = None,
    chains: int | None = None,
    iterations: int | None = None,
    sigma: float | None = None,
    seed: int = 0,
    previous: tuple[Corpus, Topics] | None = None,
    checkpoint: StrPath | None = None,
    workers: Workers | None = None,
) -> Topics:
    """Learn the topics of a corpus by Gibbs sampling.

    `method` chooses the defaults of `topics`, `chains` and `sigma`, the width of the priors'
    log-normal prior. `model="lda"` leaves the names out. Without `iterations`, sampling goes on
    until the perplexity is stable.

    `previous` is an earlier corpus and its topics. If they had the same options and would not
    become stale, the changes are folded into them instead.

    Unfinished work is saved now and then at `checkpoint`, and taken up from there with the same
    result. Remove that file once the result is safe.
    """
    options = Options(
        method=method,
        model=model,
        topics=topics,
        chains=chains,
        iterations=iterations,
        sigma=None if sigma is None else float(sigma),
        seed=seed,
    )
    workers, path = workers or Workers(), Path(checkpoint) if checkpoint else None
    if path and path.exists():
        _require_checkpoint(path)
    if previous and (folded := _fold_if_fresh(corpus, options, *previous, workers)):
        return folded
    result = _sample_in_full(corpus, options, path, workers)
    log.info(
        "sampled %d topics in %d chain(s) for %d iterations; perplexity %.1f",
        *(result.topics, result.chains, result.iterations, result.trace.perplexity[:, -1].mean()),
    )
    return result


def _fold_if_fresh(
    corpus: Corpus,
    options: Options,
    old_corpus: Corpus,
    old: Topics,
    workers: Workers,
) -> Topics | None:
    if old.parameters.get("options") != asdict(options):
        log.info("the previous topics had other options: sampling in full")
        return None
    overlap = Overlap(old, old_corpus, corpus)
    if overlap.stale:
        log.info("the previous topics are stale: sampling in full")
        return None
    return overlap.fold(workers)


def _sample_in_full(
    corpus: Corpus, options: Options, path: Path | None, workers: Workers
) -> Topics:
    # A checkpoint carries its own plan, so a version with other defaults can finish it.
    saved = _resume(path, corpus, options) if path and path.exists() else None
    sampled_fields = saved.parameters["fields"] if saved else options.fields
    documents = Documents.of(corpus, sampled_fields)
    tokens = len(documents.term)
    if saved:
        plan = Plan(**{field.name: saved.parameters[field.name] for field in fields(Plan)})
    else:
        plan = Plan.of(options, corpus.records, tokens)
    layout = spilled(SamplerLayout.of(documents, plan.topics))
    del documents
    parameters = {"options": asdict(options), "fields": sampled_fields, **asdict(plan)}
    stamp = {"parameters": parameters, "inputs": digests(corpus)}
    if saved:
        # The states are copied out of the mapped file, which the next checkpoint replaces.
        states = [deepcopy(saved.state(chain)) for chain in range(saved.chains)]
        trace = deepcopy(saved.trace)
    else:
        states = [ChainState.fresh(layout, options.seed, chain) for chain in range(plan.chains)]
        trace = None
    del saved

    def gather(kind: type[Topics]) -> Topics:
        turnover = np.array([tokens, 0], np.int64)
        return kind.of(layout.words, layout.topics, states, trace=trace, turnover=turnover, **stamp)

    saved_at, resumed_at = time.monotonic(), int(trace.iteration[-1]) if trace else 0
    with progress("sampling", plan.chains, "iterations") as bar:
        while trace is None or not plan.finished(trace):
            if path and trace and time.monotonic() - saved_at >= CHECKPOINT_SECONDS:
                gather(Checkpoint).save(path)
                saved_at = time.monotonic()
            first = int(trace.iteration[-1]) + 1 if trace else 0
            last = min(first // LEG * LEG + LEG, plan.most_iterations)
            # When sampling will stop is not known, so the bar's total grows leg by leg.
            bar.total = plan.chains * (max(last, plan.fewest_iterations) - resumed_at)
            legs = [_Leg(state, first, last, plan.sigma) for state in states]
            states, later = _run_legs(layout, legs, workers, bar.update)
            trace = trace.then(later) if trace else later
            bar.update(plan.chains * (last - resumed_at) - bar.n)  # a cluster sends no heartbeats
    return gather(Topics)


def _require_checkpoint(path: Path) -> None:
    """Refuse a file that was never a checkpoint, so that a mistyped path destroys nothing."""
    with path.open("rb") as file:
        if b'"kind": "checkpoint"' not in file.read(4096):  # the stamp comes first
            raise UserError(f"{path}: not a checkpoint file; remove it or name another path")


def _resume(path: Path, corpus: Corpus, options: Options) -> Checkpoint | None:
    """Load the checkpoint, unless it is damaged or was made from another corpus or options."""
    try:
        saved = Checkpoint.load(path, mapped=False)
        if (saved.inputs, saved.parameters.get("options")) != (digests(corpus), asdict(options)):
            log.info("%s is from another corpus or set of options: starting afresh", path)
            return None
        saved.documents(corpus)
    except UserError:
        log.warning("warning: %s is damaged: starting afresh", path)
        return None
    log.info("resuming after iteration %d from %s", saved.iterations, path)
    return saved


@dataclass(eq=False)
class _Leg:
    """Iterations `first` to `last` of one chain. Iteration 0 is only measured."""

    state: ChainState
    first: int
    last: int
    sigma: float

    @property
    def measured(self) -> list[int]:
        """The iterations to measure. That costs about a sweep, so it is rare after the start."""
        iterations = range(self.first, self.last + 1)
        return [i for i in iterations if i in (0, 1, 2, 5, self.last)]


def _run_legs(
    layout: SamplerLayout, legs: list[_Leg], workers: Workers, advance: Callable[[int], object]
) -> tuple[list[ChainState], Trace]:
    states, tables = zip(*workers.map(_run_leg, layout, legs, advance=advance), strict=True)
    table = np.stack(tables)
    iteration = np.array(legs[0].measured, np.int32)
    return list(states), Trace(iteration, table[..., 0], table[..., 1:4], table[..., 4:])


def _run_leg(layout: SamplerLayout, leg: _Leg) -> tuple[ChainState, Float32]:
    """Run one leg. Return the new state, and a row of figures for each iteration measured."""
    chain, measured, rows = Chain(layout, leg.state), leg.measured, []
    for iteration in range(leg.first, leg.last + 1):
        acceptance = np.zeros(3)
        if iteration > 0:
            chain.sweep(chain.documents)
            acceptance = chain.update_priors(leg.sigma, iteration)
            heartbeat(1)
        if iteration in measured:
            rows.append([chain.perplexity(), *chain.prior_means(), *acceptance])
    return chain.state, np.array(rows, np.float32)
