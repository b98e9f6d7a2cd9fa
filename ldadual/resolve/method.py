"""The interface of a method of resolving. No code outside a method's folder tells them apart."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import ClassVar, NamedTuple

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs
from ldadual.columns.arrays import Bool, Index, Int32
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evidence.tables import Evidence, Needs
from ldadual.resolve.resolution import Constraints, Earlier, Persons, Profiles
from ldadual.runtime.workers import Workers
from ldadual.topics.model import Topics


@dataclass(eq=False)
class Problem:
    """The corpus to resolve, with everything that a method may use to resolve it."""

    corpus: Corpus
    topics: Topics
    classifier: Classifier
    constraints: Constraints = field(default_factory=Constraints)
    earlier: Earlier | None = None
    workers: Workers = field(default_factory=Workers)
    # built for the method's `needs`; if None, the method builds it
    evidence: Evidence | None = None


class Answers(NamedTuple):
    """What a user knows about who is who, as data for training. Either part may be missing."""

    person: Int32 | None  # by mention; -1 for none
    judged: tuple[Index, Index, Bool] | None  # pairs of mentions, and whether each is one person
    split: bool = False  # True if one person often has several labels, as with a vendor's ids


@dataclass
class Weighing:
    """The evidence for and against two sets of mentions being one person."""

    score: float
    contributions: dict[str, float]  # by kind of evidence: the log-odds added to an average pair's
    # By kind of evidence: what both sides have, the weightiest first. It is None if the method does
    # not weigh single items.
    shared: dict[str, list[tuple[str, float]]] | None


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """A method of resolving. Its settings are its fields."""

    NAME: ClassVar[str]

    threshold: float = 0.5
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise UserError("--threshold must be from 0 to 1")

    def check(self, corpus: Corpus) -> None:  # noqa: B027 (a method need not refuse anything)
        """Raise at once any error that resolving this corpus would raise only after sampling."""

    @abstractmethod
    def shipped_classifier(self) -> Classifier | None:
        """Return the classifier that comes with the package for this method, if there is one."""

    @abstractmethod
    def default_classifier(self, corpus: Corpus, topics: Topics) -> Classifier:
        """Return the classifier to use when the user gives none."""

    @abstractmethod
    def require(self, classifier: Classifier) -> None:
        """Refuse a classifier whose features this method does not compute."""

    def needs(self, classifier: Classifier) -> Needs | None:
        """Name the evidence that a result should store for this method, if any."""
        return None

    @abstractmethod
    def featurize(
        self,
        corpus: Corpus,
        topics: Topics,
        answers: Answers,
        classifier: Classifier | None,
        workers: Workers,
    ) -> Pairs:
        """Draw pairs to train on, and compute their features and targets."""

    @abstractmethod
    def resolve_sharing(self, problem: Problem) -> Profiles:
        """Split each name into profiles."""

    @abstractmethod
    def resolve_variants(self, problem: Problem, profiles: Profiles) -> Persons:
        """Join profiles across names into persons."""

    def resolve_update(self, problem: Problem) -> Persons:
        """Run both resolve stages, on only what has changed since `problem.earlier`."""
        return self.resolve_variants(problem, self.resolve_sharing(problem))

    @abstractmethod
    def explain(
        self, problem: Problem, persons: Persons, pairs: Sequence[tuple[Index, Index]]
    ) -> list[Weighing]:
        """Weigh pairs of disjoint sets of mentions by their evidence, without the hard rules."""
