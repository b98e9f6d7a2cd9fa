"""A task holds its own slice, and gives the same answers from it."""

import pickle
from itertools import permutations

import numpy as np
import pytest

from ldadual.corpus.teams import TEAM
from ldadual.resolve.profiles.batch import Known
from ldadual.resolve.profiles.blocking import HeldNames, tasks
from ldadual.resolve.profiles.state import State
from ldadual.resolve.resolution import Marks
from ldadual.runtime.workers import Workers
from ldadual.store.result import StoredResult


def batch_of(result, mentions, known):
    label = result.persons.label[mentions]
    return State.of(result.evidence, known, Marks(), mentions, label, np.zeros_like(label)).batch


def known_of(result, around=None):
    label = result.persons.label
    around = np.arange(len(label)) if around is None else around
    return Known.of(result.evidence, label, np.bincount(label), around)


def test_it_holds_its_own_names_relations_and_neighbours_only(sample_result):
    result = StoredResult.open(sample_result)
    related, known = result.evidence.related, known_of(result)
    mentions = np.flatnonzero(result.corpus.name % 3 > 0).astype(np.int32)
    batch = batch_of(result, mentions, known)

    def relations(table, names):
        rows = np.repeat(names, np.diff(table.start))
        return set(zip(rows, names[table.name], table.code, strict=True))

    every = relations(related, np.arange(len(result.corpus.names)))
    own = {(a, b, code) for a, b, code in every if a % 3 and b % 3}
    assert own and relations(batch.rules.related, batch.names.number) == own
    tokens = np.flatnonzero(batch.graph.node >= 0)
    coauthors = batch.origin[tokens] - result.evidence.first_token[-1]
    degrees = np.diff(batch.graph.start)[batch.graph.node[tokens]]
    assert degrees.any() and degrees.tolist() == np.diff(known.graph_start)[coauthors].tolist()
    assert len(pickle.dumps(batch_of(result, mentions[:3], known))) < len(pickle.dumps(batch)) / 10


def test_what_is_known_of_profiles_agrees_with_plain_python(sample_result):
    result = StoredResult.open(sample_result)
    corpus, label = result.corpus, result.persons.label
    size, met = np.bincount(label), [{} for _ in range(result.persons.groups)]
    for team in np.split(label, corpus.mention_start[1:-1]):
        for own, other in permutations(team[size[team] > 1] if len(team) <= TEAM else [], 2):
            met[own][other] = None

    def rows(known):
        return [row.tolist() for row in np.split(known.graph, known.graph_start[1:-1])]

    known = known_of(result)
    assert any(met) and rows(known) == [list(others)[::-1] for others in met]
    names = [name for name, _ in set(zip(corpus.name, label, strict=True))]
    assert known.name_profiles.tolist() == np.bincount(names).tolist()
    around = np.arange(0, corpus.mentions, 50)
    near = set(label[np.isin(corpus.record, corpus.record[around])])
    expected = [row * (own in near) for own, row in enumerate(rows(known))]
    assert rows(known_of(result, around)) == expected


@pytest.mark.parametrize("seed", range(5))
def test_leaving_out_those_who_are_no_rivals_changes_no_task(sample_result, seed):
    result = StoredResult.open(sample_result)
    evidence, profile = result.evidence, result.profiles.label
    asking = np.random.default_rng(seed).random(result.profiles.groups) < 0.2
    seen = np.ones(len(profile), bool)

    def planned(names):
        blocks = (
            names.by_name(),
            names.by_initial(asking),
            names.by_far_names(asking, seen, Workers(2)),
        )
        found = [np.concatenate([profile[:0], *tasks(b, profile, asking, seen)]) for b in blocks]
        return [(m.tolist(), b[profile[m]].tolist()) for m, b in zip(found, blocks, strict=True)]

    few, every = HeldNames(evidence, profile, asking), HeldNames(evidence, profile)
    assert len(few.name) < len(every.name)
    assert planned(few) == planned(every) and planned(every)[1][0]
