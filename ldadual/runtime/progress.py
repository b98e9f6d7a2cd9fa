"""Logs and progress bars. Both go to standard error; bars show on a terminal only."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

log = logging.getLogger("ldadual")


@contextmanager
def only_errors() -> Iterator[None]:
    """Log only errors meanwhile, as for steps that are only tried out."""
    level = log.level
    log.setLevel(logging.ERROR)
    try:
        yield
    finally:
        log.setLevel(level)


def progress(description: str, total: float | None, unit: str) -> Any:
    """A tqdm bar with the time left, silent unless the log is at INFO."""
    from tqdm import tqdm

    return tqdm(
        desc=description,
        total=total,
        unit=f" {unit}",
        unit_scale=total is None or total >= 10_000,
        leave=False,
        disable=None if log.isEnabledFor(logging.INFO) else True,
    )
