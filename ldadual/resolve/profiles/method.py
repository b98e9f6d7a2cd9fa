"""The method's stages: from a corpus, its topics and a classifier to profiles and persons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ldadual.classifier.classifier import Classifier, shipped_classifier
from ldadual.classifier.pairs import Pairs
from ldadual.columns.arrays import Bool, Index
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evidence.tables import Evidence, Needs
from ldadual.files.artifacts import digests
from ldadual.names.index import Focus
from ldadual.resolve.method import Answers, Method, Problem, Weighing
from ldadual.resolve.profiles.costs import FITTED
from ldadual.resolve.profiles.earlier_result import (
    UPDATED,
    carried_over,
    is_much_updated,
    outgrown,
    previous_persons,
    separations,
    updated_mentions,
    without_other_surname,
)
from ldadual.resolve.profiles.examples import labelled_pairs
from ldadual.resolve.profiles.features import FEATURES, needs_of
from ldadual.resolve.profiles.passes import Resolver
from ldadual.resolve.profiles.surnames import SURNAME_SHIFT
from ldadual.resolve.profiles.weights import weigh
from ldadual.resolve.resolution import Links, Persons, Profiles
from ldadual.resolve.rules import Kind, resolution_of
from ldadual.runtime.memory import release_memory
from ldadual.runtime.workers import Workers
from ldadual.topics.model import Topics


@dataclass(frozen=True, kw_only=True)
class ProfilesMethod(Method):
    NAME = "profiles"

    def shipped_classifier(self) -> Classifier:
        return shipped_classifier()

    def default_classifier(self, corpus: Corpus, topics: Topics) -> Classifier:
        return shipped_classifier()

    def require(self, classifier: Classifier) -> None:
        classifier.require(self.NAME, FEATURES)
        if (costs := len(classifier.parameters.get("costs") or FITTED)) != len(FITTED):
            raise UserError(
                f"the classifier has {costs} costs, and needs {len(FITTED)}; "
                "run featurize and train-classifier again"
            )

    def needs(self, classifier: Classifier) -> Needs:
        return needs_of(classifier)

    def featurize(
        self,
        corpus: Corpus,
        topics: Topics,
        answers: Answers,
        classifier: Classifier | None,
        workers: Workers,
    ) -> Pairs:
        """Merge with `classifier`, and label a sample of the pairs that it meets."""
        if answers.person is None and answers.judged is None:
            raise UserError(
                "--method profiles trains on labels: give --labels, --ids or --corrections "
                "(only --method paper finds its own)"
            )
        classifier = classifier or shipped_classifier()
        self.require(classifier)
        problem = Problem(corpus, topics, classifier, workers=workers)
        return labelled_pairs(problem, _evidence(problem), answers, self.seed)

    def resolve_sharing(self, problem: Problem) -> Profiles:
        """The doubtful pairs are left to `resolve_variants`."""
        resolver = self._for_run(problem)
        resolver.split_names()
        return self._result(Profiles, problem, resolver)

    def resolve_variants(self, problem: Problem, profiles: Profiles) -> Persons:
        resolver = self._for_run(problem)
        resolver.merges = profiles.merges
        resolver.join_names()
        return self._result(Persons, problem, resolver, profiles)

    def resolve_update(self, problem: Problem) -> Persons:
        """Keep the earlier persons, and reconsider what new, changed or removed records touch."""
        earlier, resolver = problem.earlier, self._resolver(problem)
        assert earlier is not None
        reopened = outgrown(resolver.evidence, earlier)
        self._hold_to_earlier(problem, resolver, reopened)
        standing = carried_over(problem.corpus, problem.constraints, earlier, reopened)
        resolver.merges, resolver.near_misses, resolver.asking = standing
        resolver.one_surname = without_other_surname(earlier, reopened)
        # An update sees too few proposals to tell how common two surnames are.
        resolver.surname_shift = earlier.persons.parameters.get(SURNAME_SHIFT)
        resolver.split_names()
        resolver.join_names()
        persons = self._result(Persons, problem, resolver)
        if updated := updated_mentions(earlier) + int(earlier.changed.sum()):
            persons.parameters[UPDATED] = updated
        return persons

    def explain(
        self, problem: Problem, persons: Persons, pairs: Sequence[tuple[Index, Index]]
    ) -> list[Weighing]:
        mentions = np.concatenate([side for pair in pairs for side in pair])
        evidence = problem.evidence or _evidence(
            problem, Focus.on(problem.corpus, persons.label, mentions)
        )
        shift = persons.parameters.get(SURNAME_SHIFT, 0)
        return weigh(evidence, problem.classifier, persons.label, pairs, shift)

    def _parameters(self, problem: Problem) -> dict[str, Any]:
        return {"method": self.NAME, "threshold": self.threshold} | problem.constraints.parameters

    def _resolver(self, problem: Problem) -> Resolver:
        constraints = problem.constraints
        settings = problem.classifier, self.threshold, problem.workers
        return Resolver(_evidence(problem), constraints, *settings, constraints.links)

    def _for_run(self, problem: Problem) -> Resolver:
        resolver = self._resolver(problem)
        if problem.earlier is not None and not is_much_updated(problem.earlier):
            self._hold_to_earlier(problem, resolver, outgrown(resolver.evidence, problem.earlier))
        return resolver

    def _hold_to_earlier(self, problem: Problem, resolver: Resolver, reopened: Bool) -> None:
        """Favour the earlier persons, unless they were made with other settings."""
        assert problem.earlier is not None
        persons, now = problem.earlier.persons, self._parameters(problem)
        if persons.inputs.get(Classifier.KIND) == problem.classifier.digest and all(
            persons.parameters.get(name) == now.get(name)
            for name in ("method", "threshold", "known_ids")
        ):
            resolver.previous = previous_persons(problem.constraints, problem.earlier, reopened)

    def _result(
        self,
        kind: type[Kind],
        problem: Problem,
        resolver: Resolver,
        profiles: Profiles | None = None,
    ) -> Kind:
        apart = [resolver.latest_near_misses(), separations(problem.constraints)]
        parameters = self._parameters(problem)
        if resolver.surname_shift is not None:
            parameters[SURNAME_SHIFT] = resolver.surname_shift
        # Replaying the merges needs one large array, which cannot reuse the small freed ones.
        release_memory()
        return resolution_of(
            kind,
            problem.corpus,
            resolver.merges,
            Links.concatenate(apart),
            parameters=parameters,
            inputs=digests(problem.corpus, problem.topics, problem.classifier, profiles),
        )


def _evidence(problem: Problem, focus: Focus | None = None) -> Evidence:
    if problem.evidence:
        return problem.evidence
    given = problem.corpus, problem.topics, needs_of(problem.classifier), problem.workers
    return Evidence.shared(*given) if focus is None else Evidence.build(*given, focus)
