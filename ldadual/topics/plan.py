"""What to sample, how long and how often: the options, and the defaults for a corpus's size."""

from dataclasses import dataclass

import numpy as np

from ldadual.errors import UserError
from ldadual.topics.model import MOST_TOPICS, Trace

# Chains run this many iterations between two looks at the stop rule and the checkpoint.
LEG = 20
_STABLE_FALL = 0.01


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
            ("method", self.method in ("profiles", "paper"), "profiles or paper"),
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
        venue = ["venue words"] if self.method == "profiles" else []
        return ["title words", *venue, *(["names"] if self.model == "lda-dual" else [])]


@dataclass(frozen=True)
class Plan:
    """The options with every default filled in."""

    topics: int
    chains: int
    sigma: float
    most_iterations: int
    until_stable: bool

    @classmethod
    def of(cls, options: Options, records: int, tokens: int) -> "Plan":
        if options.method == "paper":
            topics, chains, sigma, most = 50, 1, 2.0, 1000
        else:
            topics, chains, sigma, most = (
                max(round(1.6 * records ** (1 / 3)), 2),
                8 if records < 30_000 else 4,
                3.0,
                40,
            )
        return cls(
            options.topics or topics,
            options.chains or chains,
            options.sigma or sigma,
            most if options.iterations is None else options.iterations,
            options.iterations is None,
        )

    def finished(self, trace: Trace) -> bool:
        done = trace.iteration[-1]
        if done >= self.most_iterations:
            return True
        if not self.until_stable or done < 3 * LEG:
            return False
        perplexity = trace.perplexity.mean(axis=0, dtype=np.float64)
        before = perplexity[np.searchsorted(trace.iteration, done - LEG)]
        return bool(abs(before - perplexity[-1]) < _STABLE_FALL * before)
