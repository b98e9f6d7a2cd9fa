"""What the steps of one run, update or stage command work with."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ldadual.classifier.classifier import Classifier
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.constraints import constraints_for
from ldadual.corrections.moves import rows_for_resolver
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.files.artifacts import cause_of
from ldadual.ids.artifact import Ids
from ldadual.pipeline.settings import KNOWN_IDS, SHARING, VARIANTS, Settings
from ldadual.resolve.method import Method, Problem
from ldadual.resolve.methods import choose_method
from ldadual.resolve.resolution import Constraints, Earlier, Persons
from ldadual.runtime.progress import log
from ldadual.runtime.workers import Workers
from ldadual.store.cache import Cache, content_hash
from ldadual.store.result import HeldResult, StoredResult

Loaded = TypeVar("Loaded")


@dataclass(eq=False, kw_only=True)
class Build:
    """The inputs of the steps, and in `made` what they have written so far.

    A caller that has the value of a cached property already, such as `constraints`, assigns it.
    """

    settings: Settings
    workers: Workers
    made: StoredResult = field(default_factory=HeldResult)
    cache: Cache | None = None  # without one, the steps keep their artifacts in memory
    checkpoint: Path | None = None  # for sampling

    inputs: Any = None  # a corpus, or what `read_records` takes
    updating: bool = False  # the inputs are changes to the previous result's records
    remove: Sequence[str] = ()  # keys of records
    # The corrections in force. With None, the corpus keeps the verdicts on duplicates that it has.
    rows: list[Correction] | None = None
    corrections: Corrections | None = None  # the same, once their mentions have been found

    # A run can do without the previous result's corpus, topics and persons, but not without these
    # two of its files, so they are loaded first.
    previous: StoredResult | None = None
    previous_ids: Ids | None = None
    previous_corrections: Corrections | None = None
    earlier: Earlier | None = None  # given by a stage command in place of the previous result

    @cached_property
    def method(self) -> Method:
        return choose_method(**self.settings.take(SHARING + VARIANTS))

    @cached_property
    def classifier(self) -> Classifier | None:
        """The user's or the shipped one. None if the method trains one on each corpus."""
        path = self.settings.classifier
        return Classifier.load(path) if path else self.method.shipped_classifier()

    @cached_property
    def hashes(self) -> dict[str, str | None]:
        """The SHA-256 of each input file, by its path. A pipe has none."""
        return {
            str(f.absolute()): content_hash(f) if f.is_file() and str(f) != "-" else None
            for f in self.inputs or ()
        }

    @cached_property
    def constraints(self) -> Constraints:
        return constraints_for(self.made.corpus, self.corrections, **self.settings.take(KNOWN_IDS))

    @cached_property
    def same_problem(self) -> StoredResult | None:
        """An earlier result whose resolver had this very corpus and these very rules."""
        if not self.updating or not self.previous_ids_are_of("corpus"):
            return None
        same = rules_in(self.previous_corrections) == rules_in(self.corrections)
        return self.previous if same else None

    def previous_ids_are_of(self, kind: str) -> bool:
        """Whether the previous result had the very "corpus" or "persons" that was just made."""
        if not self.previous_ids or not self.cache:
            return False
        return self.previous_ids.inputs.get(kind) == self.cache.digest(f"{kind}.npz")

    def problem(self) -> Problem:
        made = self.made
        classifier = self.classifier or made.load(Classifier, "classifier.json")
        evidence = made.mapped_evidence(self.method.needs(classifier))
        given = (
            classifier,
            self.constraints,
            self.earlier or self._earlier(),
            self.workers,
            evidence,
        )
        return Problem(made.corpus, made.topics, *given)

    def from_previous(self, load: Callable[[StoredResult], Loaded]) -> Loaded | None:
        """Load a part of the previous result. If it is damaged, a run warns and goes on."""
        try:
            return load(self.previous) if self.previous else None
        except UserError as error:
            if self.updating:
                raise
            log.warning("warning: persons may be less steady: %s", cause_of(error))
            return None

    def _earlier(self) -> Earlier | None:
        """The previous persons, seen from the present corpus."""
        if self._previous_persons is None or self.previous_ids is None:
            return None
        return self.previous_ids.earlier(self.made.corpus, self._previous_persons)

    @cached_property
    def _previous_persons(self) -> Persons | None:
        return self.from_previous(lambda result: result.load(Persons))


def rules_in(corrections: Corrections | None) -> list[tuple[object, ...]]:
    """What the rows tell the resolver, in a form that compares and that JSON can hold."""
    rows = rows_for_resolver(corrections.rows) if corrections else []
    return [(*row.claim, row.left, row.right, row.person) for row in rows]
