"""Run every stage in memory, for a program that wants no result folder."""

from typing import Any

from ldadual.api.result import Result
from ldadual.corrections.table import CorrectionsTable, rows_in_force
from ldadual.pipeline.stages import stage
from ldadual.runtime.workers import Workers


def disambiguate(
    records: Any,
    *,
    corrections: CorrectionsTable | None = None,
    workers: Workers | None = None,
    **options: Any,
) -> Result:
    """Find out who is who in `records`, with the persons that a first `run` would give.

    They are a list of dicts in the JSON Lines form, a pandas or Polars frame, a file's path, or a
    list of any of those. `corrections` may be a frame too. `options` are those of `run`.
    """
    rows = rows_in_force([], corrections, None)
    made = stage(None, options, workers, inputs=records, rows=rows)
    return Result(made)
