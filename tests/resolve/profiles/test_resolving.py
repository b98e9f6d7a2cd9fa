"""The default method as a whole, with the shipped classifier. Every record is invented."""

import numpy as np
import pytest

from ldadual.classifier.classifier import shipped_classifier
from ldadual.evaluation import metrics
from ldadual.evaluation.labels import labels_from_table
from ldadual.names.parsing import parse_name
from ldadual.names.relations import conflicting
from ldadual.pipeline.stages import featurize, resolve_sharing, resolve_variants
from ldadual.resolve.method import Problem
from ldadual.resolve.profiles import blocking
from ldadual.resolve.profiles.method import ProfilesMethod
from ldadual.resolve.resolution import Earlier
from ldadual.resolve.rules import labels_of, spanning
from ldadual.runtime.workers import Workers
from ldadual.topics import sample


def resolve(corpus, topics=None, **options):
    topics = topics or sample(corpus)
    return resolve_variants(corpus, topics, resolve_sharing(corpus, topics, **options), **options)


@pytest.fixture(scope="module")
def resolved(sample_corpus, sample_data):
    topics = sample(sample_corpus)
    truth = labels_from_table(sample_corpus, sample_data / "truth.csv")
    return sample_corpus, topics, resolve(sample_corpus, topics), truth


def test_sharing_variants_and_mixing_are_solved_together(resolved):
    corpus, _, persons, truth = resolved
    assert metrics.b3(truth, persons.label).f1 > 0.97 > metrics.b3(truth, corpus.spelling).f1
    assert metrics.shared(truth, persons.label, corpus.name).f1 > 0.9
    assert metrics.variants(truth, persons.label, corpus.spelling).f1 > 0.8


def test_the_log_replays_to_the_persons(resolved):
    corpus, _, persons, _ = resolved
    assert len(spanning(corpus.mentions, persons.merges)) == len(persons.merges)
    assert np.array_equal(labels_of(corpus.mentions, persons.merges), persons.label)


def test_neither_threads_nor_the_packing_of_blocks_change_the_persons(resolved, monkeypatch):
    corpus, topics, persons, _ = resolved
    assert resolve(corpus, topics, workers=Workers(1)).digest == persons.digest
    monkeypatch.setattr(blocking, "TASK_MENTIONS", 40)
    assert np.array_equal(resolve(corpus, topics, workers=Workers(3)).label, persons.label)


def test_a_higher_threshold_gives_more_persons(resolved):
    corpus, topics, persons, _ = resolved
    low, high = (resolve(corpus, topics, threshold=value).groups for value in (0, 1))
    assert low < persons.groups < high


def paper(number, *authors):
    title = f"Sediment transport in tidal reef lagoons, part {'abcdefghijkl'[number] * 3}"
    return {
        "title": title,
        "venue": "Reef Letters",
        "year": 2010 + number,
        "authors": list(authors),
    }


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Tavi Morlund", "T. Morlund"),
        ("Tavi Morlund", "Tavi K. Morlund"),
        ("Ilka Brünnholt", "Ilka Bruennholt"),
        ("Qiaolun Zhan", "Zhan Qiaolun"),
        ("Iria Solbedo Marvín", "Iria Solbedo"),
        ("Iria Solbedo Marvín", "Iria S. Marvín"),
        ("Robert Tesk", "Bob Tesk"),
        ("Nela Quorbin", "Nela Qourbin"),
    ],
)
def test_candidates_with_the_same_coauthors_are_one_person(corpus_of, first, second):
    records = [paper(n, [first, second][n % 2], "Bram Ostrev", "Una Kelmora") for n in range(6)]
    assert len(set(resolve(corpus_of(records)).label[::3])) == 1


def test_far_candidates_without_evidence_stay_apart(corpus_of, sample_records):
    other = {
        "title": "Baroque lute tablature",
        "year": 1961,
        "authors": ["Zhan Qiaolun", "Ode Vim"],
    }
    records = [paper(n, "Qiaolun Zhan", "Bram Ostrev") for n in range(4)]
    corpus = corpus_of([*records, other, *sample_records])
    label = resolve(corpus).label
    assert label[corpus.find_mention("r000#1")] != label[corpus.find_mention("r004#1")]


@pytest.mark.parametrize("seed", range(6))
def test_no_person_holds_one_record_twice_or_conflicting_names(corpus_of, seed):
    random = np.random.default_rng(seed)
    names = ["Dara F. Pellwick", "Dara Pellwick", "Dara M. Pellwick", "D. Pellwick", "Dara Pelwick"]
    records = [
        paper(n, *random.choice(names, random.integers(1, 3)), "Bram Ostrev") for n in range(12)
    ]
    corpus = corpus_of(records)
    persons = resolve(corpus, threshold=0.01)
    assert persons.groups < 8
    for person in range(persons.groups):
        mentions = np.flatnonzero(persons.label == person)
        assert len(set(corpus.record[mentions])) == len(mentions)
        assert not conflicting(parse_name(corpus.spellings[s]) for s in corpus.spelling[mentions])


@pytest.mark.parametrize(
    ("records", "labels"),
    [
        ([["Ann Oste"]], [0]),
        ([["Ruolan Teng", "Bram Ostrev", "Ruolan Teng"]], [0, 1, 2]),
        ([["Ann Oste"], ["Bo Lund"], {"title": "No author", "authors": []}], [0, 1]),
        ([["Ann Oste", "Bo Lundvik"], ["Bo Lundvik", "Ann Oste"]], [0, 1, 1, 0]),
        ([["Tavi Morlund"], ["Tavi Morlund"]], [0, 0]),
        ([["김민준", "Suwarnadi"], ["김민준", "Suwarnadi"], ["김민중"]], [0, 1, 0, 1, 2]),
    ],
)
def test_tiny_corpora(corpus_of, records, labels):
    assert resolve(corpus_of(records)).label.tolist() == labels


def test_the_papers_of_a_large_collaboration_share_their_persons(corpus_of):
    letters = "bcdfghklmnprstvz"
    names = [f"Ta{a}i Mor{b}und{a}o{b}" for a in letters for b in letters]
    corpus = corpus_of([paper(n, *names[n:]) for n in range(3)])
    assert resolve(corpus).groups == len(names)


def test_an_update_that_changes_nothing_keeps_every_merge(resolved):
    corpus, topics, persons, _ = resolved
    same = np.arange(corpus.mentions, dtype=np.int32)
    problem = Problem(
        corpus, topics, shipped_classifier(), earlier=Earlier(persons, same, same < 0)
    )
    updated = ProfilesMethod().resolve_update(problem)
    assert np.array_equal(updated.label, persons.label)
    assert np.array_equal(updated.confidence, persons.confidence)


def test_an_earlier_result_settles_doubts_but_not_clear_cases(resolved):
    corpus, topics, persons, _ = resolved
    same = np.arange(corpus.mentions, dtype=np.int32)
    changed = corpus.record == 0  # or the earlier persons would only be revised
    again = resolve(corpus, sample(corpus, seed=1), earlier=Earlier(persons, same, changed))
    assert np.array_equal(again.label, persons.label)
    apart = resolve(corpus, topics, threshold=1)
    apart.parameters["threshold"] = ProfilesMethod().threshold
    assert resolve(corpus, topics, earlier=Earlier(apart, same, changed)).groups < apart.groups


def test_labels_change_targets_and_no_feature(resolved):
    corpus, topics, _, truth = resolved
    true, shuffled = (
        featurize(corpus, topics, labels=labels)
        for labels in (truth, np.random.default_rng(0).permutation(truth))
    )
    assert sorted(map(bytes, true.features)) == sorted(map(bytes, shuffled.features))
    assert true.target.mean() > 0.3 > 3 * shuffled.target.mean()


def test_weighing_names_the_evidence(corpus_of):
    corpus = corpus_of([paper(n, "Tavi Morlund", "Bram Ostrev") for n in range(4)])
    problem, method = Problem(corpus, sample(corpus), shipped_classifier()), ProfilesMethod()
    persons = method.resolve_variants(problem, method.resolve_sharing(problem))
    (weighing,) = method.explain(problem, persons, [(np.array([0, 2]), np.array([4, 6]))])
    assert weighing.score > 0.9
    assert [text for text, _ in weighing.shared["co-authors"]] == ["Bram Ostrev"]
    assert "lagoons" in dict(weighing.shared["title words"])
    assert "institutions" not in weighing.shared


@pytest.mark.parametrize(
    ("usual", "odd"),
    [
        (["Nalvini, P.", "Nalvini, Perumal"], "P, Nalvini"),
        (["Ulrich Brastow", "U. Brastow"], "Uli Brastow"),
        (["Jeong-Sook Maeng", "J. S. Maeng"], "Jung-Sook Maeng"),
    ],
)
def test_one_odd_spelling_cuts_no_person_in_two(corpus_of, usual, odd):
    spellings = [*usual * 5, odd]
    records = [paper(n, name, "Bram Ostrev", "Una Kelmora") for n, name in enumerate(spellings)]
    assert len(set(resolve(corpus_of(records)).label[::3])) == 1


def test_split_labels_do_not_teach_that_one_person_is_two(resolved):
    corpus, topics, _, truth = resolved
    halves = np.where(truth >= 0, 2 * truth + corpus.record % 2, -1)
    plain, split = (
        featurize(corpus, topics, labels=halves, split_labels=flag) for flag in (False, True)
    )
    sure = [
        pairs.target[shipped_classifier().predict(pairs.features) > 0.9] for pairs in (plain, split)
    ]
    assert sure[0].mean() < 0.7 < sure[1].mean()
