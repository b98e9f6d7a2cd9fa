"""Carry over what an earlier result of the paper's method still says about the corpus."""

import hashlib
from collections import defaultdict
from dataclasses import dataclass
from typing import Any

import numpy as np

from ldadual.columns.arrays import Bool, Int32
from ldadual.corpus import Corpus
from ldadual.resolve.resolution import FIRST_CORRECTION_SCOPE, Cause, Constraints, Earlier, Links
from ldadual.resolve.rules import labels_of
from ldadual.runtime.progress import log


@dataclass(eq=False)
class EarlierLinks:
    """The parts of an earlier result that can be reused.

    A name that nothing touched keeps its links. A touched name keeps its earlier persons if most of
    its mentions are unchanged, and is otherwise resolved afresh.
    """

    touched: Bool  # by name: it has a new mention, or one of its persons has lost one
    person: Int32  # by mention: its earlier person, or -1 where that no longer counts
    merges: Links  # between mentions that have a `person`
    near_misses: Links

    @classmethod
    def of(
        cls,
        corpus: Corpus,
        earlier: Earlier | None,
        parameters: dict[str, Any],
        settings: tuple[str, ...],
    ) -> "EarlierLinks":
        """Compare with the earlier result, which is ignored if any of `settings` has changed."""
        names, name = len(corpus.names), corpus.name
        person = np.full(corpus.mentions, -1, np.int32)
        before = earlier.persons.parameters if earlier else {}
        if earlier is None or any(before.get(key) != parameters.get(key) for key in settings):
            if earlier:
                log.info("the previous result had other options: resolving every name afresh")
            return cls(np.ones(names, bool), person, Links.of(), Links.of())

        unchanged = (earlier.mention >= 0) & ~earlier.changed
        afresh = 2 * np.bincount(name, unchanged, names) <= np.bincount(name, minlength=names)
        then, present = before.get("corrected_names", {}), parameters["corrected_names"]
        for text in then.keys() | present.keys():
            if then.get(text) != present.get(text) and (found := corpus.names.find(text)) >= 0:
                afresh[found] = True
        kept = np.flatnonzero(unchanged & ~afresh[name])
        person[kept] = earlier.persons.label[earlier.mention[kept]]
        now = np.full(len(earlier.persons.label), -1, np.int32)
        now[earlier.mention[kept]] = kept

        merges, near_misses = earlier.persons.merges, earlier.persons.near_misses
        clusters = merges.take(merges.cause == Cause.CLUSTER)
        profile = labels_of(len(now), clusters)
        touched = np.bincount(name[person < 0], minlength=names) > 0
        touched[name[np.isin(person, earlier.persons.label[now < 0])]] = True
        # If a link's mention was removed, another mention of the same profile takes its place.
        heir = np.full(len(now), -1, np.int32)
        heir[profile[earlier.mention[kept]]] = kept
        now = np.where(now < 0, heir[profile], now)
        return cls(touched, person, *(_whole(x.through(now)) for x in (merges, near_misses)))


def corrected_names(corpus: Corpus, constraints: Constraints) -> dict[str, str]:
    """Hash the corrections that touch each name, so that a later run sees which ones changed."""
    links, marks = constraints.links, constraints.marks
    links = links.take(links.cause == Cause.CORRECTION)
    claims = defaultdict(list)
    for action, mentions in (
        ("same", np.concatenate([links.left, links.right])),
        ("different", marks.mention[marks.scope >= FIRST_CORRECTION_SCOPE]),
    ):
        for mention in mentions:
            claims[corpus.names[corpus.name[mention]]].append((action, corpus.mention_key(mention)))
    return {
        name: hashlib.sha256(repr(sorted(said)).encode()).hexdigest()[:12]
        for name, said in claims.items()
    }


def _whole(links: Links) -> Links:
    return links.take((links.left >= 0) & (links.right >= 0))
