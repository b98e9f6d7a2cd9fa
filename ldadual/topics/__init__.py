"""The LDA-dual model: its sampler, its priors, and the mixtures of records."""

from ldadual.topics.inference import fold_in
from ldadual.topics.model import Topics
from ldadual.topics.sampling import sample

__all__ = ["Topics", "fold_in", "sample"]
