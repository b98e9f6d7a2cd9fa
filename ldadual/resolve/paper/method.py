"""The stages of `--method paper`. Every merge passes through `rules.join`, so constraints hold."""

import hashlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs
from ldadual.columns.arrays import Index
from ldadual.columns.packed import pack
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.artifacts import digests
from ldadual.names.index import find_related
from ldadual.names.words import NameWords
from ldadual.resolve.method import Answers, Method, Problem, Weighing
from ldadual.resolve.paper.candidates import MAX_DISTANCE, check_limit, similar_names
from ldadual.resolve.paper.features import FEATURES, PairFeatures
from ldadual.resolve.paper.history import EarlierLinks, corrected_names
from ldadual.resolve.paper.known_k import KTable, known_k
from ldadual.resolve.paper.sharing import propose_profiles
from ldadual.resolve.paper.spectral import CUTS
from ldadual.resolve.paper.training import free_classifier, labelled_pairs
from ldadual.resolve.paper.variants import merge_ratios
from ldadual.resolve.paper.weights import weigh
from ldadual.resolve.resolution import Cause, Links, Marks, Persons, Profiles
from ldadual.resolve.rules import join, resolution_of
from ldadual.runtime.workers import Workers
from ldadual.topics.model import Topics

# Each stage reuses an earlier result only if these parameters are unchanged.
_SHARING = ("method", "judge", "known_ids", "threshold", "cut", "k", "only_listed")
_VARIANTS = (*_SHARING, "max_distance", "merge_ratio")


@dataclass(frozen=True, kw_only=True)
class PaperMethod(Method):
    NAME = "paper"

    threshold: float = 0.9  # the least chance that counts as "merge"; see docs/paper.md
    cut: str = "ratio"
    k: KTable | None = None
    only_listed: bool = False
    max_distance: float = MAX_DISTANCE
    merge_ratio: float = 0.3

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.only_listed and self.k is None:
            raise UserError("--only-listed needs --k, which lists the names")
        for flag, valid, rule in (
            ("--cut", self.cut in CUTS, f"one of {', '.join(CUTS)}"),
            ("--max-distance", 0 <= self.max_distance < np.inf, "a number from 0"),
            ("--merge-ratio", 0 < self.merge_ratio <= 1, "above 0 and at most 1"),
        ):
            if not valid:
                raise UserError(f"{flag} must be {rule}")

    def check(self, corpus: Corpus) -> None:
        check_limit(corpus)  # this goes first, as it is quick even where indexing the names is not
        related = find_related(NameWords.of(corpus))
        check_limit(corpus, similar_names(corpus, related, self.max_distance))
        known_k(corpus, self.k)

    def shipped_classifier(self) -> None:
        return None

    def default_classifier(self, corpus: Corpus, topics: Topics) -> Classifier:
        check_limit(corpus)
        return free_classifier(corpus, topics, self.seed)

    def require(self, classifier: Classifier) -> None:
        classifier.require(self.NAME, FEATURES if classifier.features == FEATURES else ())

    def featurize(
        self,
        corpus: Corpus,
        topics: Topics,
        answers: Answers,
        classifier: Classifier | None,
        workers: Workers,
    ) -> Pairs:
        if classifier:
            raise UserError("--method paper draws its pairs without a classifier; give none")
        return labelled_pairs(corpus, topics, answers.person, judged=answers.judged, seed=self.seed)

    def resolve_sharing(self, problem: Problem) -> Profiles:
        """Run Algorithm 1 on every name."""
        corpus, topics, constraints = problem.corpus, problem.topics, problem.constraints
        check_limit(corpus)
        k = known_k(corpus, self.k)
        listed = np.flatnonzero(k)
        table = repr(list(zip(corpus.names.take(listed), k[listed].tolist(), strict=True)))
        parameters = self._parameters(problem) | {
            "cut": self.cut,
            "k": hashlib.sha256(table.encode()).hexdigest() if len(listed) else None,
            "only_listed": self.only_listed,
        }
        proposed, near_misses = propose_profiles(
            PairFeatures(corpus, topics),
            problem.classifier,
            constraints,
            EarlierLinks.of(corpus, problem.earlier, parameters, _SHARING),
            k=np.maximum(k, 1) if self.only_listed else k,
            threshold=self.threshold,
            cut=self.cut,
            workers=problem.workers,
        )
        made = join(corpus, constraints, constraints.links, proposed)
        return resolution_of(
            Profiles,
            corpus,
            Links.concatenate([constraints.links, made]),
            Links.concatenate([near_misses, proposed]),
            parameters=parameters,
            inputs=digests(corpus, topics, problem.classifier),
        )

    def resolve_variants(self, problem: Problem, profiles: Profiles) -> Persons:
        """Run Algorithm 2 on the profiles, which also solves the name mixing problem."""
        corpus, topics, constraints = problem.corpus, problem.topics, problem.constraints
        related = find_related(NameWords.of(corpus))
        first, second = similar_names(corpus, related, self.max_distance)
        check_limit(corpus, (first, second))
        parameters = profiles.parameters | {
            "max_distance": self.max_distance,
            "merge_ratio": self.merge_ratio,
        }
        history = EarlierLinks.of(corpus, problem.earlier, parameters, _VARIANTS)
        touched = history.touched[first] | history.touched[second]
        ratios = merge_ratios(
            PairFeatures(corpus, topics),
            problem.classifier,
            profiles.label,
            (first[touched], second[touched]),
            threshold=self.threshold,
            workers=problem.workers,
        )
        ratios = ratios.take(np.argsort(-ratios.score, kind="stable"))
        kept = history.merges.take(history.merges.cause == Cause.MERGE_RATIO)
        passed = ratios.take(ratios.score >= np.float32(self.merge_ratio))
        apart = replace(
            constraints, marks=_with_profiles_apart(corpus, profiles, constraints.marks)
        )
        made = join(corpus, apart, profiles.merges, Links.concatenate([kept, passed]), related)
        missed = history.near_misses
        untouched = ~(
            history.touched[corpus.name[missed.left]] | history.touched[corpus.name[missed.right]]
        )
        missed = missed.take((missed.cause == Cause.MERGE_RATIO) & untouched)
        return resolution_of(
            Persons,
            corpus,
            Links.concatenate([profiles.merges, made]),
            Links.concatenate([profiles.near_misses, missed, ratios]),
            parameters=parameters,
            inputs=digests(corpus, topics, problem.classifier, profiles),
        )

    def explain(
        self, problem: Problem, persons: Persons, pairs: Sequence[tuple[Index, Index]]
    ) -> list[Weighing]:
        return list(weigh(problem, pairs))

    def _parameters(self, problem: Problem) -> dict[str, Any]:
        # A classifier trained on the corpus's free pairs gets a new digest with every new record,
        # though it judges alike. So it is identified by its parameters instead.
        classifier = problem.classifier
        free = classifier.parameters.get("free_labels")
        return problem.constraints.parameters | {
            "method": self.NAME,
            "judge": classifier.parameters if free else classifier.digest,
            "threshold": self.threshold,
            "corrected_names": corrected_names(problem.corpus, problem.constraints),
        }


def _with_profiles_apart(corpus: Corpus, profiles: Profiles, marks: Marks) -> Marks:
    """Add marks that keep the profiles of one name apart, even if another name is like both."""
    code = pack(corpus.name, profiles.label)
    mention = np.unique(code, return_index=True)[1].astype(np.int32)
    scope = corpus.name[mention] + marks.scope.max(initial=0) + 1
    return Marks(
        np.concatenate([marks.mention, mention]),
        np.concatenate([marks.scope, scope]),
        np.concatenate([marks.value, profiles.label[mention]]),
    )
