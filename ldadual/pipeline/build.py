"""What the steps of one run, update or stage command work with."""

import hashlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.corrections.artifact import Corrections
from ldadual.corrections.constraints import constraints_for
from ldadual.corrections.moves import rows_for_resolver
from ldadual.corrections.rows import Correction
from ldadual.errors import UserError
from ldadual.files.artifacts import cause_of
from ldadual.files.parts import Frame
from ldadual.ids.artifact import Ids
from ldadual.pipeline.base import base_of, has_nothing_new
from ldadual.pipeline.settings import KNOWN_IDS, SHARING, VARIANTS, Settings
from ldadual.resolve.method import Method, Problem
from ldadual.resolve.methods import choose_method
from ldadual.resolve.resolution import Constraints, Earlier, Persons
from ldadual.runtime.progress import log
from ldadual.runtime.workers import Workers
from ldadual.store.cache import Cache, content_hash, made_by_this_version, report_in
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

    inputs: Any = None  # a corpus, or what `ingest` takes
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
    earlier: Earlier | None = None  # a stage command gives this in place of the previous result
    may_revise: bool = False  # the previous result's base was resolved under these very settings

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
        """The SHA-256 of each input file, by its path, and of each frame. A pipe has none."""
        hashes: dict[str, str | None] = {}
        for given in self.inputs or ():
            if isinstance(given, Frame):
                hashes[given.name] = hashlib.sha256(given.data).hexdigest()
            else:
                is_file = given.is_file() and str(given) != "-"
                hashes[str(given.absolute())] = content_hash(given) if is_file else None
        return hashes

    @cached_property
    def constraints(self) -> Constraints:
        return constraints_for(self.made.corpus, self.corrections, **self.settings.take(KNOWN_IDS))

    @cached_property
    def revises(self) -> bool:
        """Whether only what differs from an earlier result is resolved."""
        return self.updating or self.base is not None

    @cached_property
    def base(self) -> StoredResult | None:
        """The previous result's base, if the corpus holds no record that is new to that."""
        if self.may_revise and self._previous_base:
            with suppress(UserError):
                if has_nothing_new(self.made.corpus, self._previous_base.corpus):
                    self._previous_base.load(Persons)
                    return self._previous_base
        return None

    @cached_property
    def origin(self) -> StoredResult | None:
        """The earlier result whose topics and persons this one goes on from.

        That is the base where it knows more of the present mentions, as when records return along
        with new ones, or where the rows that were added since have all been withdrawn.
        """
        base = self._previous_base
        if base is self.previous or base is None or self.base:
            return base
        known = (self._ids_of(result).follow(self.made.corpus) for result in (base, self.previous))
        in_base, in_previous = (np.count_nonzero(matching.mention >= 0) for matching in known)
        if in_base != in_previous:
            return base if in_base > in_previous else self.previous
        now, then = (
            {rule[0] for rule in rules_in(rows)} for rows in (self.corrections, base.corrections)
        )
        return base if now == then else self.previous

    def same_corpus(self) -> Iterator[StoredResult]:
        """Yield the previous result and its base, each if it has the corpus that was just made."""
        for result in dict.fromkeys([self.previous, self.base] if self.base else []):
            assert result is not None
            if self._ids_of(result).inputs.get("corpus") == self.digest("corpus.npz"):
                yield result

    def same_rules(self) -> Iterator[StoredResult]:
        """Like `same_corpus`, but they must also have the same `same` and `different` rows."""
        for result in self.same_corpus():
            then = self.previous_corrections if result is self.previous else result.corrections
            if rules_in(then) == rules_in(self.corrections):
                yield result

    @cached_property
    def same_problem(self) -> StoredResult | None:
        """Find a result with the same corpus, rows, topics and classifier, for its persons."""
        for result in self.same_rules():
            inputs = Persons.read_stamp(result.folder / "persons.npz")["inputs"]
            same = inputs.get("topics") == self.digest("topics.npz")
            same &= made_by_this_version(report_in(result.folder))
            if same and inputs.get("classifier") == self._classifier().digest:
                return result
        return None

    def digest(self, file: str) -> str:
        """The digest of a file in the work folder."""
        assert self.cache is not None
        return self.cache.digest(file)

    def problem(self) -> Problem:
        made, classifier = self.made, self._classifier()
        evidence = made.mapped_evidence(self.method.needs(classifier))
        given = (classifier, self.constraints, self.earlier or self._earlier(), self.workers)
        return Problem(made.corpus, made.topics, *given, evidence)

    def from_origin(self, load: Callable[[StoredResult], Loaded]) -> Loaded | None:
        """Load a part of the `origin`. If it is damaged, a run warns and goes on without it."""
        try:
            return load(self.origin) if self.origin else None
        except UserError as error:
            if self.updating:
                raise
            log.warning("warning: persons may be less steady: %s", cause_of(error))
            return None

    def _classifier(self) -> Classifier:
        return self.classifier or self.made.load(Classifier, "classifier.json")

    def _earlier(self) -> Earlier | None:
        """The origin's persons, seen from the present corpus."""
        if self._earlier_persons is None:
            return None
        return self._ids_of(self.origin).earlier(self.made.corpus, self._earlier_persons)

    def _ids_of(self, result: StoredResult | None) -> Ids:
        assert result is not None and self.previous_ids is not None
        return self.previous_ids if result is self.previous else result.ids

    @cached_property
    def _earlier_persons(self) -> Persons | None:
        return self.from_origin(lambda result: result.load(Persons))

    @cached_property
    def _previous_base(self) -> StoredResult | None:
        return base_of(self.previous) if self.previous and self.cache else self.previous


def rules_in(corrections: Corrections | None) -> list[tuple[object, ...]]:
    """What the rows tell the resolver, in a form that compares and that JSON can hold."""
    rows = rows_for_resolver(corrections.rows) if corrections else []
    return [(row.id, row.left, row.right, row.person) for row in rows]
