"""What a method of resolving offers. Nothing outside a method's folder asks which one it is."""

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
    """What there is to resolve, with all that may be used for it."""

    corpus: Corpus
    topics: Topics
    classifier: Classifier
    constraints: Constraints = field(default_factory=Constraints)
    earlier: Earlier | None = None
    workers: Workers = field(default_factory=Workers)
    evidence: Evidence | None = None  # for the method's `needs`; it builds its own if none is given


class Answers(NamedTuple):
    """What a user knows, to train on. Either part may be missing."""

    person: Int32 | None  # by mention; -1 for none
    judged: tuple[Index, Index, Bool] | None  # pairs of mentions, and whether each is one person
    split: bool = False  # one person often has several labels, as with a vendor's ids


@dataclass
class Weighing:
    """The evidence for and against two sets of mentions being one person."""

    score: float
    contributions: dict[str, float]  # log-odds, by subject, over those of an average pair
    # By subject: what both have, the weightiest first. None if the method weighs no single items.
    shared: dict[str, list[tuple[str, float]]] | None


@dataclass(frozen=True, kw_only=True)
class Method(ABC):
    """A method with its settings, which are its fields."""

    NAME: ClassVar[str]

    threshold: float = 0.5
    seed: int = 0

    def __post_init__(self) -> None:
        if not 0 <= self.threshold <= 1:
            raise UserError("--threshold must be from 0 to 1")

    def check(self, corpus: Corpus) -> None:  # noqa: B027 (a method need not refuse anything)
        """Raise now what the resolve stages would raise about this corpus, after the sampling."""

    @abstractmethod
    def shipped_classifier(self) -> Classifier | None:
        """The one that comes with the package, if any."""

    @abstractmethod
    def default_classifier(self, corpus: Corpus, topics: Topics) -> Classifier:
        """The classifier to use where the user gives none."""

    @abstractmethod
    def require(self, classifier: Classifier) -> None:
        """Refuse a classifier that this method cannot feed."""

    def needs(self, classifier: Classifier) -> Needs | None:
        """The evidence that a result should hold for this method, if any."""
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
        """Rows of features with their answers."""

    @abstractmethod
    def resolve_sharing(self, problem: Problem) -> Profiles:
        """Split each name into profiles."""

    @abstractmethod
    def resolve_variants(self, problem: Problem, profiles: Profiles) -> Persons:
        """Join profiles across names into persons."""

    def resolve_update(self, problem: Problem) -> Persons:
        """Both stages at once, on what has changed since `problem.earlier`."""
        return self.resolve_variants(problem, self.resolve_sharing(problem))

    @abstractmethod
    def explain(
        self, problem: Problem, persons: Persons, pairs: Sequence[tuple[Index, Index]]
    ) -> list[Weighing]:
        """Weigh each two disjoint sets of mentions on evidence alone, among the other persons."""
