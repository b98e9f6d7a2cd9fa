"""Training rows for the classifier that judges persons with different surnames."""

import numpy as np
from scipy import sparse

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs, surname_hashes
from ldadual.columns.arrays import Int32
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.evidence.tables import Evidence
from ldadual.resolve.profiles.features import needs_of
from ldadual.resolve.profiles.passes import FAR_NAMES, NEAR_NAMES, WITHIN_NAMES, Resolver
from ldadual.resolve.profiles.surnames import SURNAME_FEATURES, SURNAME_MONOTONE
from ldadual.resolve.resolution import Constraints, Links
from ldadual.runtime.workers import Workers
from ldadual.topics import Topics


def surname_pairs(corpus: Corpus, topics: Topics, label: Int32, driver: Classifier) -> Pairs:
    """The pairs that are proposed once the `driver` has made the other passes.

    A mention without a `label` counts as a person of its own. That is wrong for the few who really
    have two surnames, and makes the classifier a little too careful.
    """
    workers = Workers(1)
    evidence = Evidence.build(corpus, topics, needs_of(driver), workers)
    resolver = Resolver(evidence, Constraints(), driver, 0.5, workers, Links.of())
    resolver.link_sure_pairs()
    for number in (WITHIN_NAMES, NEAR_NAMES, FAR_NAMES):
        resolver.merge(number)
    person = resolver.profiles()
    parts = list(resolver.surname_features(np.ones(person.max() + 1, bool)))
    ends = np.hstack([pairs[:2] for pairs, _ in parts])
    columns = [np.concatenate([found[name] for _, found in parts]) for name in SURNAME_FEATURES]

    labelled = label >= 0
    cells = np.ones(labelled.sum()), (person[labelled], label[labelled])
    held = sparse.csr_array(cells, (person.max() + 1, label.max() + 1))
    left, right = (held[person[side]] for side in ends)
    target = left.multiply(right).sum(axis=1) / (left.sum(axis=1) * right.sum(axis=1)).clip(1)
    return Pairs(
        parameters={
            "method": "profiles",
            "monotone": SURNAME_MONOTONE,
            "free_labels": True,
            "persons": int(np.sum(np.bincount(person) > 1)),  # those with several mentions
        },
        features=np.array(columns, np.float32).T,
        feature_names=Strings.of(SURNAME_FEATURES),
        target=target.astype(np.float32),
        weight=np.ones(len(target), np.float32),
        surname=surname_hashes(corpus, ends.T),
    )
