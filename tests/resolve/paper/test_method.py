import pickle
from functools import partial

import numpy as np
import pytest

from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import constraints_for
from ldadual.errors import UserError
from ldadual.evaluation import metrics
from ldadual.evaluation.labels import labels_from_table
from ldadual.ids.assignment import assign_ids
from ldadual.ingest.assembly import select_records
from ldadual.pipeline import stages
from ldadual.resolve.method import Problem
from ldadual.resolve.methods import choose_method
from ldadual.resolve.paper import candidates
from ldadual.resolve.paper.features import PairFeatures
from ldadual.resolve.paper.method import PaperMethod
from ldadual.resolve.paper.spectral import CUTS
from ldadual.resolve.resolution import Cause
from ldadual.resolve.rules import labels_of
from ldadual.runtime.workers import Workers
from ldadual.topics import sample

sharing = partial(stages.resolve_sharing, method="paper")


def topics_of(corpus, seed=0):
    return sample(corpus, method="paper", topics=12, iterations=30, seed=seed)


def updated(corpus, topics, earlier):
    classifier = PaperMethod().default_classifier(corpus, topics)
    problem = Problem(corpus, topics, classifier, constraints_for(corpus), earlier)
    return PaperMethod().resolve_update(problem)


def resolve(corpus, topics=None, *, variants=None, split=None, **both):
    topics = topics or topics_of(corpus)
    profiles = sharing(corpus, topics, **both, **(split or {}))
    return stages.resolve_variants(corpus, topics, profiles, **both, **(variants or {}))


def named(corpus, spelling):
    return np.flatnonzero(corpus.spelling == corpus.spellings.find(spelling))


def persons_named(corpus, result, spelling):
    return set(result.label[named(corpus, spelling)].tolist())


def team(name, coauthor, records=3):
    return [[name, coauthor]] * records


@pytest.fixture(scope="module")
def topics(sample_corpus):
    return topics_of(sample_corpus)


@pytest.fixture(scope="module")
def truth(sample_corpus, sample_data):
    return labels_from_table(sample_corpus, sample_data / "truth.csv")


@pytest.fixture(scope="module")
def persons(sample_corpus, topics):
    return resolve(sample_corpus, topics)


@pytest.fixture
def corrected(tmp_path):
    def constraints(corpus, *rows, previous=None):
        path = tmp_path / "corrections.csv"
        path.write_text("\n".join(["action,mention,other", *map(",".join, rows)]))
        return constraints_for(corpus, bind_corrections(corpus, path, previous=previous))

    return constraints


def test_with_no_labels_and_no_k_it_beats_one_person_per_spelling(sample_corpus, truth, persons):
    name, spelling = sample_corpus.name, sample_corpus.spelling
    assert metrics.shared(truth, persons.label, name).f1 > 0.8
    assert metrics.shared(truth, spelling, name).f1 < 0.65
    assert metrics.b3(truth, persons.label).f1 > metrics.b3(truth, spelling).f1
    assert metrics.variants(truth, persons.label, spelling).f1 > 0.6


def test_the_log_of_merges_replays_to_the_persons(sample_corpus, persons):
    assert np.array_equal(labels_of(sample_corpus.mentions, persons.merges), persons.label)
    assert len(persons.merges) == sample_corpus.mentions - persons.groups
    assert set(persons.merges.cause) == {Cause.CLUSTER, Cause.MERGE_RATIO}
    missed = persons.near_misses
    assert len(missed) and np.all(persons.label[missed.left] != persons.label[missed.right])
    persons.check()


def test_the_result_depends_on_neither_workers_nor_batches(
    sample_corpus, topics, persons, monkeypatch
):
    class Remote(Workers):
        def map(self, function, shared, tasks):
            return super().map(function, pickle.loads(pickle.dumps(shared)), tasks)

    monkeypatch.setattr(candidates, "_PAIRS_A_TASK", 300)
    assert resolve(sample_corpus, topics, workers=Remote(3)).digest == persons.digest


@pytest.mark.parametrize("cut", CUTS)
def test_k_from_labels_gives_each_name_that_many_profiles(
    cut, sample_corpus, sample_data, topics, truth
):
    profiles = sharing(sample_corpus, topics, k=sample_data / "truth.csv", cut=cut)
    groups = metrics.by_group(truth, profiles.label, sample_corpus.name)
    assert np.array_equal(groups.found, groups.persons)
    assert metrics.shared(truth, profiles.label, sample_corpus.name).f1 > 0.85


def test_only_listed_leaves_other_names_whole(sample_corpus, topics):
    listed = sharing(sample_corpus, topics, k={"Chen, Wei": 5}, only_listed=True)
    assert len(persons_named(sample_corpus, listed, "Wei Chen")) == 5
    assert listed.groups == len(sample_corpus.names) + 4
    estimated = sharing(sample_corpus, topics, k={"Wei Chen": 5})
    assert len(persons_named(sample_corpus, estimated, "Jun Li")) > 1


def test_name_mixing_is_solved_because_profiles_are_joined_not_names(corpus_of):
    corpus = corpus_of(
        team("Guohui Li", "Bo Lund")
        + team("Guohui Li", "Cy Aal")
        + team("G. Li", "Bo Lund")
        + team("G. Li", "Cy Aal")
    )
    label = resolve(corpus).label[::2].reshape(4, 3)
    assert (label == label[[0, 1, 0, 1], :1]).all() and label[0, 0] != label[1, 0]


def test_a_short_name_is_no_bridge(corpus_of):
    conflicting = team("Yang Zhang", "Bo Lund") + team("Yi Zhang", "Bo Lund")
    corpus = corpus_of(conflicting + team("Y. Zhang", "Bo Lund"))
    yang, yi, short = resolve(corpus).label[::6]
    assert yang != yi and short in (yang, yi)

    parted = team("Yi Zhang", "Bo Lund") + team("Yi Zhang", "Cy Aal")
    corpus = corpus_of([*parted, ["Y. Zhang", "Bo Lund", "Cy Aal"]])
    first, second, short = resolve(corpus, split={"k": {"Yi Zhang": 2}}).label[::6]
    assert first != second and short in (first, second)


def test_both_thresholds_of_algorithm_2_bind(corpus_of):
    # Two of the five pairs across the names share a co-author, and the names are 2 apart.
    others = [["Nela Quorbin", "Bo Lund"]] * 2 + [["Nela Quorbin", "Cy Aal"]] * 3
    corpus = corpus_of([["Nela Qourbin", "Bo Lund"], *others])

    def joined(**options):
        result = resolve(corpus, split={"k": {"Nela Quorbin": 1}}, variants=options)
        return result.label[0] == result.label[2]

    assert joined(merge_ratio=0.4, max_distance=2)
    assert not joined(merge_ratio=0.41) and not joined(max_distance=1)


def test_two_mentions_of_a_record_stay_apart_even_where_k_is_1(corpus_of):
    corpus = corpus_of(
        team("Ruolan Teng", "Bo Lund") + [["Ruolan Teng", "Ruolan Teng", "R. Teng", "Bo Lund"]]
    )
    label = resolve(corpus, split={"k": {"Ruolan Teng": 1}}).label
    assert len(set(label[6:])) == 4 and label[0] == label[2] == label[4] in label[6:8]


@pytest.mark.parametrize("records", [[["Ann Oste"]], [["Ann Oste", "Bo Lund"], ["Cy Aal"]]])
def test_a_tiny_corpus_gives_one_person_a_mention(records, corpus_of, caplog):
    corpus = corpus_of(records)
    assert resolve(corpus).groups == corpus.mentions
    assert "too few rare names" in caplog.text


def test_known_ids_outrank_the_classifier(corpus_of):
    first, second = "0000-0002-1825-0097", "0000-0001-5109-3700"
    corpus = corpus_of(
        [{"name": "Wei Chen", "orcid": orcid}, coauthor]
        for orcid, coauthor in [(first, "Bo Lund"), (second, "Bo Lund"), (first, "Cy Aal")]
    )
    a, b, c = resolve(corpus).label[::2]
    assert a == c != b
    a, b, c = resolve(corpus, constraints=constraints_for(corpus, ignore_ids=True)).label[::2]
    assert a == b != c


def test_corrections_hold_and_their_withdrawal_undoes_them(
    sample_corpus, topics, persons, corrected
):
    corpus, random = sample_corpus, np.random.default_rng(0)
    ids = assign_ids(corpus, persons)
    for _ in range(3):
        chosen = random.choice(np.flatnonzero(np.bincount(persons.label) > 5), 4, replace=False)
        a, b, c, d = (random.permutation(np.flatnonzero(persons.label == p)) for p in chosen)
        elsewhere = next(m for m in c if corpus.record[m] not in corpus.record[b])
        key = corpus.mention_key
        constraints = corrected(
            corpus,
            ("different", key(a[0]), key(a[1])),
            ("same", key(b[0]), key(elsewhere)),
            ("different", key(d[0]), ids[chosen[3]]),
            previous=ids,
        )
        earlier = ids.earlier(corpus, persons)
        result = resolve(corpus, topics, constraints=constraints, earlier=earlier)
        label = result.label
        assert label[a[0]] != label[a[1]] and label[b[0]] == label[elsewhere]
        assert len(set(label[d[1:]])) == 1 and label[d[0]] != label[d[1]]
        undone = resolve(corpus, topics, earlier=assign_ids(corpus, result).earlier(corpus, result))
        assert np.array_equal(undone.label, persons.label)


def test_an_update_compares_only_touched_names_and_keeps_the_old_persons(
    sample_corpus, truth, monkeypatch
):
    corpus, added = sample_corpus, [7, 150]
    old = select_records(corpus, np.delete(np.arange(corpus.records), added))
    before = resolve(old)
    earlier = assign_ids(old, before).earlier(corpus, before)
    compared, probabilities = [], PairFeatures.probabilities

    def watched(self, classifier, left, right):
        compared.append(corpus.name[np.stack([left, right])])
        return probabilities(self, classifier, left, right)

    monkeypatch.setattr(PairFeatures, "probabilities", watched)
    after = updated(corpus, topics_of(corpus, seed=1), earlier)
    new = np.isin(corpus.record, added)
    assert np.isin(np.hstack(compared), corpus.name[new]).any(axis=0).all()
    assert metrics.pairwise(before.label, after.label[~new]).f1 == 1
    assert np.isin(after.label[new], after.label[~new]).all()


def test_a_removed_record_does_not_break_its_persons_apart(sample_corpus, persons):
    kept = np.arange(sample_corpus.records) % 10 > 0
    corpus = select_records(sample_corpus, np.flatnonzero(kept))
    earlier = assign_ids(sample_corpus, persons).earlier(corpus, persons)
    after = updated(corpus, topics_of(corpus), earlier)
    assert metrics.pairwise(persons.label[kept[sample_corpus.record]], after.label).recall == 1


def test_other_options_set_the_previous_result_aside(sample_corpus, topics, persons):
    earlier = assign_ids(sample_corpus, persons).earlier(sample_corpus, persons)
    assert resolve(sample_corpus, topics, earlier=earlier).digest == persons.digest
    for options in ({"split": {"k": {"Jun Li": 1}}}, {"variants": {"max_distance": 0}}):
        again = resolve(sample_corpus, topics, earlier=earlier, **options)
        assert again.digest == resolve(sample_corpus, topics, **options).digest
        assert again.groups != persons.groups


@pytest.mark.parametrize(
    ("limit", "value", "message"),
    [
        ("LARGEST_NAME", 3, "Ann Oste has 4 mentions, past its limit of 3 a name"),
        ("MOST_PAIRS", 5, "at least 6 pairs of mentions"),
        ("MOST_PAIRS", 9, "at least 10 pairs of mentions"),
        ("MOST_COMPARISONS", 9, "at least 10 pairs of co-authors"),
    ],
)
def test_a_corpus_past_the_limit_is_refused(limit, value, message, corpus_of, monkeypatch):
    surnames = ["Lund", "Aal", "Tesk", "Ostrev"]
    corpus = corpus_of([["Ann Oste", f"Bo {name}"] for name in surnames] + [["A. Oste", "Cy Roe"]])
    PaperMethod().check(corpus)
    monkeypatch.setattr(candidates, limit, value)
    choose_method("profiles").check(corpus)
    for start in (PaperMethod().check, resolve):
        with pytest.raises(UserError, match=message):
            start(corpus)
