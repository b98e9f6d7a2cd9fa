"""A sweep over many cases takes a fixed sample of them, unless LDADUAL_EXHAUSTIVE=1 is set."""

import os

EXHAUSTIVE = os.environ.get("LDADUAL_EXHAUSTIVE") == "1"


def sweep(sample, whole):
    """Choose between the two extents of a sweep, such as two numbers of trials."""
    return whole if EXHAUSTIVE else sample
