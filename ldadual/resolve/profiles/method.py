"""The method's stages: from a corpus, its topics and a classifier to profiles and persons."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ldadual.classifier.classifier import Classifier, shipped_classifier
from ldadual.classifier.pairs import Pairs
from ldadual.columns.arrays import Index
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.evidence.tables import Evidence, Needs
from ldadual.files.artifacts import digests
from ldadual.names.index import Focus
from ldadual.resolve.method import Answers, Method, Problem, Weighing
from ldadual.resolve.profiles.earlier_result import carried_over, previous_persons, separations
from ldadual.resolve.profiles.examples import labelled_pairs
from ldadual.resolve.profiles.features import FEATURES, needs_of
from ldadual.resolve.profiles.passes import FAR_NAMES, NEAR_NAMES, WITHIN_NAMES, Resolver
from ldadual.resolve.profiles.weights import weigh
from ldadual.resolve.resolution import Links, Persons, Profiles
from ldadual.resolve.rules import Kind, resolution_of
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
        """Rows for the states that merging with `classifier` reaches, in its features."""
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
        resolver = self._resolver(problem, _evidence(problem))
        resolver.link_sure_pairs()
        resolver.merge(WITHIN_NAMES)
        return self._result(Profiles, problem, resolver)

    def resolve_variants(self, problem: Problem, profiles: Profiles) -> Persons:
        resolver = self._resolver(problem, _evidence(problem))
        resolver.merges = profiles.merges
        resolver.merge(NEAR_NAMES)
        resolver.merge(FAR_NAMES)
        return self._result(Persons, problem, resolver, profiles)

    def resolve_update(self, problem: Problem) -> Persons:
        """Keep the earlier persons, and reconsider what new, changed or removed records touch."""
        corpus = problem.corpus
        assert problem.earlier is not None
        merges, near_misses, asking = carried_over(corpus, problem.constraints, problem.earlier)
        resolver = self._resolver(problem, _evidence(problem))
        resolver.merges, resolver.near_misses, resolver.asking = merges, near_misses, asking
        resolver.link_sure_pairs()
        resolver.merge(NEAR_NAMES)
        resolver.merge(FAR_NAMES)
        return self._result(Persons, problem, resolver)

    def explain(
        self, problem: Problem, persons: Persons, pairs: Sequence[tuple[Index, Index]]
    ) -> list[Weighing]:
        mentions = np.concatenate([side for pair in pairs for side in pair])
        evidence = problem.evidence or _evidence(
            problem, Focus.on(problem.corpus, persons.label, mentions)
        )
        return weigh(evidence, problem.classifier, persons.label, pairs)

    def _parameters(self, problem: Problem) -> dict[str, Any]:
        assurance = problem.classifier.parameters.get("assurance", 1)
        own = {"method": self.NAME, "threshold": self.threshold, "assurance": assurance}
        return own | problem.constraints.parameters

    def _resolver(self, problem: Problem, evidence: Evidence) -> Resolver:
        constraints, earlier = problem.constraints, problem.earlier
        resolver = Resolver(
            evidence,
            constraints,
            problem.classifier,
            self.threshold,
            problem.workers,
            constraints.links,
        )
        if earlier is not None and self._made_alike(problem, earlier.persons):
            resolver.previous = previous_persons(constraints, earlier)
        return resolver

    def _made_alike(self, problem: Problem, persons: Persons) -> bool:
        """A result made with other settings is no reason to hold to its persons."""
        now, settings = self._parameters(problem), ("method", "threshold", "known_ids")
        return persons.inputs.get(Classifier.KIND) == problem.classifier.digest and all(
            persons.parameters.get(name) == now.get(name) for name in settings
        )

    def _result(
        self,
        kind: type[Kind],
        problem: Problem,
        resolver: Resolver,
        profiles: Profiles | None = None,
    ) -> Kind:
        apart = [resolver.latest_near_misses(), separations(problem.constraints)]
        return resolution_of(
            kind,
            problem.corpus,
            resolver.merges,
            Links.concatenate(apart),
            parameters=self._parameters(problem),
            inputs=digests(problem.corpus, problem.topics, problem.classifier, profiles),
        )


def _evidence(problem: Problem, focus: Focus | None = None) -> Evidence:
    if problem.evidence:
        return problem.evidence
    given = problem.corpus, problem.topics, needs_of(problem.classifier), problem.workers
    return Evidence.shared(*given) if focus is None else Evidence.build(*given, focus)
