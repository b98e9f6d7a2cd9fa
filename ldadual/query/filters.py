"""Which works count. Every ranking, network and staff report takes the same filter."""

from dataclasses import dataclass

import numpy as np

from ldadual.columns.arrays import Bool
from ldadual.errors import UserError
from ldadual.query.sql import select
from ldadual.query.works import WorkFigures


@dataclass(frozen=True)
class Filter:
    """Its attributes are named as the commands' options are."""

    since: int | None = None
    until: int | None = None

    def __post_init__(self) -> None:
        if self.since is not None and self.until is not None and self.since > self.until:
            raise UserError(f"--since {self.since} is later than --until {self.until}")

    def records(self, works: WorkFigures) -> Bool | None:
        """By record, whether its work passes; or None if all do. A work without a year is in no
        span of years."""
        if self == Filter():
            return None
        return select(
            """SELECT (($since IS NULL OR year >= $since) AND ($until IS NULL OR year <= $until))
                   IS TRUE AS passes
               FROM works""",
            works={"year": works.year},
            **vars(self),
        )["passes"].astype(np.bool_)
