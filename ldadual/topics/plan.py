"""What to sample, how long and how often: the options, and the defaults for a corpus's size."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ldadual.errors import UserError
from ldadual.topics.chain import BURN_IN
from ldadual.topics.documents import TEAMS_ONLY
from ldadual.topics.model import MOST_TOPICS, Trace

# A leg is this many iterations. The stop rule and the checkpoint are looked at between legs.
LEG = 10
_FEWEST_ITERATIONS = BURN_IN + LEG
_FEWEST_TOPICS = 8
# Up to this many records, `evidence.topic_refinement` makes two chains as good as twelve. On a
# larger corpus refining would take too long, and the chains agree better without it.
MOST_SETTLED = 150_000
# The number of chains for a corpus that is not refined, by its most tokens; a larger one gets two.
# The numbers are even, so that two threads finish each leg together.
_CHAINS_BY_TOKENS = [(300_000, 12), (2_000_000, 6), (10_000_000, 4)]
_MOST_DEFAULT_TOPICS = 64


class Style(NamedTuple):
    """The defaults for sampling that suit one method of resolving."""

    venue_fields: tuple[str, ...]
    name_fields: tuple[str, ...]
    sigma: float
    stable_change: float  # stop once a leg changes the perplexity by less than this share
    most_draws: int  # tokens times iterations times chains
    least_iterations: int  # the limit on draws never cuts sampling below this
    topics: int | None = None  # None lets the corpus's size decide, as it does for `chains`
    chains: int | None = None


_STYLES = {
    # Several short chains of broad topics tell persons apart better than few fine ones.
    "profiles": Style(
        ("venue words", "venue"),
        ("names", TEAMS_ONLY),
        sigma=3.0,
        stable_change=0.02,
        most_draws=1_200_000_000,
        least_iterations=LEG,
    ),
    "paper": Style(
        (),
        ("names",),
        sigma=2.0,
        stable_change=0.002,
        most_draws=3_000_000_000,
        least_iterations=_FEWEST_ITERATIONS,
        topics=50,
        chains=1,
    ),
}


@dataclass(frozen=True, kw_only=True)
class Options:
    """The options of `sample` as the user gave them. None asks for the default."""

    method: str
    model: str
    topics: int | None
    chains: int | None
    iterations: int | None
    sigma: float | None
    seed: int

    def __post_init__(self) -> None:
        for name, valid, rule in [
            ("method", self.method in _STYLES, " or ".join(_STYLES)),
            ("model", self.model in ("lda-dual", "lda"), "lda-dual or lda"),
            (
                "topics",
                self.topics is None or 1 <= self.topics <= MOST_TOPICS,
                f"1 to {MOST_TOPICS}",
            ),
            ("chains", self.chains is None or self.chains >= 1, "1 or more"),
            ("iterations", self.iterations is None or self.iterations >= 0, "0 or more"),
            ("sigma", self.sigma is None or 0.01 <= self.sigma <= 100, "0.01 to 100"),
            ("seed", self.seed >= 0, "0 or more"),
        ]:
            if not valid:
                raise UserError(f"{name} must be {rule}, not {getattr(self, name)!r}")

    @property
    def fields(self) -> list[str]:
        """The parts of a record that make its document."""
        style = _STYLES[self.method]
        names = style.name_fields if self.model == "lda-dual" else ()
        return ["title words", *style.venue_fields, *names]


@dataclass(frozen=True)
class Plan:
    """The options with every default filled in. Nothing here depends on the machine."""

    topics: int
    chains: int
    sigma: float
    most_iterations: int
    stable_change: float

    @classmethod
    def of(cls, options: Options, records: int, tokens: int) -> "Plan":
        style = _STYLES[options.method]
        by_records = min(max(round(records ** (1 / 3)), _FEWEST_TOPICS), _MOST_DEFAULT_TOPICS)
        topics = options.topics or style.topics or by_records
        refined = records <= MOST_SETTLED
        by_size = next((n for most, n in _CHAINS_BY_TOKENS if tokens <= most and not refined), 2)
        chains, stable_change = options.chains or style.chains or by_size, style.stable_change
        affordable = style.most_draws // (tokens * chains + 1) // LEG * LEG
        most = min(max(affordable, style.least_iterations), 1000)
        if options.iterations is not None:
            most, stable_change = options.iterations, 0
        return cls(topics, chains, options.sigma or style.sigma, most, stable_change)

    @property
    def fewest_iterations(self) -> int:
        most = self.most_iterations
        return min(_FEWEST_ITERATIONS, most) if self.stable_change else most

    def finished(self, trace: Trace) -> bool:
        done = trace.iteration[-1]
        if done >= self.most_iterations:
            return True
        if done < self.fewest_iterations:
            return False
        perplexity = trace.perplexity.mean(axis=0, dtype=np.float64)
        before = perplexity[np.searchsorted(trace.iteration, done - LEG)]
        return bool(abs(before - perplexity[-1]) < self.stable_change * before)
