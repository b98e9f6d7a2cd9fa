import numpy as np
import pytest

from ldadual.runtime.workers import Workers
from ldadual.topics import fold_in, sample

OPTIONS = {"topics": 6, "chains": 2, "iterations": 30}


@pytest.fixture(scope="module")
def old(corpus_of, planted):
    corpus = corpus_of(planted(range(0, 900, 3)))
    return corpus, sample(corpus, **OPTIONS)


def assignments_by_key(corpus, topics):
    pieces = np.split(topics.assignments, topics.documents(corpus).start[1:-1], axis=1)
    return {key: piece.tolist() for key, piece in zip(corpus.keys, pieces, strict=True)}


def priors_by_text(corpus, topics):
    texts = [*corpus.vocabulary, *corpus.venues, *corpus.names]
    return dict(zip(texts, np.hstack([topics.beta, topics.gamma]).T.tolist(), strict=True))


@pytest.mark.parametrize("seed", range(4))
def test_unchanged_records_and_their_terms_keep_what_they_had(old, corpus_of, planted, seed):
    random = np.random.default_rng(seed)
    kept = planted(3 * random.permutation(300)[:280])
    changed = [record | {"title": "Aardvark burrows"} for record in kept[:5]]
    added = [*planted(1 + 3 * random.permutation(300)[:10]), ["Aaron Aab"]]
    corpus = corpus_of([*changed, *kept[5:], *added])
    folded = fold_in(old[1], old[0], corpus)
    folded.check()

    before, after = assignments_by_key(*old), assignments_by_key(corpus, folded)
    assert all(after[record["key"]] == before[record["key"]] for record in kept[5:])
    assert np.array_equal(folded.alpha, old[1].alpha)
    before, after = priors_by_text(*old), priors_by_text(corpus, folded)
    assert all(after[text] == before[text] for text in before.keys() & after.keys())
    assert after["aardvark"] == [beta[beta > 0].min() for beta in old[1].beta]
    newcomer = corpus.name[corpus.spelling == list(corpus.spellings).index("Aaron Aab")]
    assert folded.gamma[:, newcomer].ravel().tolist() == old[1].gamma.min(axis=1).tolist()


def test_new_records_join_the_topics_of_their_area(old, corpus_of, planted):
    numbers = np.array(sorted([*range(0, 900, 3), *range(1, 120, 3)]))
    records = planted(numbers)
    # One new record is too long for a group's move.
    records[1]["title"] = " ".join(record["title"] for record in planted(range(1, 160, 4)))
    corpus, is_new = corpus_of(records), numbers % 3 > 0
    folded = fold_in(old[1], old[0], corpus, workers=Workers(1))
    for chain in range(2):
        topic = folded.record_counts(corpus, chain).argmax(axis=1)
        for found, area in zip(topic[is_new], numbers[is_new] % 4, strict=True):
            assert np.mean(numbers[~is_new & (topic == found)] % 4 == area) > 0.4
    assert folded.digest == fold_in(old[1], old[0], corpus, workers=Workers(2)).digest


def test_an_unchanged_corpus_gives_the_same_topics(old):
    assert fold_in(old[1], old[0], old[0]).digest == old[1].digest
    assert sample(old[0], previous=old, **OPTIONS).digest == old[1].digest


def test_turnover_adds_up_over_additions_and_removals_until_the_topics_are_stale(
    old, corpus_of, planted
):
    grown = corpus_of(planted([*range(0, 900, 3), *range(1, 136, 3)]))
    once = fold_in(old[1], old[0], grown)
    twice = fold_in(once, grown, old[0])
    assert [topics.turnover_share for topics in (old[1], once, twice)] == pytest.approx(
        [0, 0.15, 0.3]
    )
    assert [topics.stale for topics in (old[1], once, twice)] == [False, False, True]

    assert sample(grown, previous=old, **OPTIONS).digest == once.digest
    assert sample(old[0], previous=(grown, once), **OPTIONS).digest == old[1].digest


def test_other_options_sample_in_full(old):
    reseeded = sample(old[0], previous=old, seed=1, **OPTIONS)
    assert reseeded.digest == sample(old[0], seed=1, **OPTIONS).digest != old[1].digest


def test_titles_can_be_folded_into_topics_that_have_seen_none(corpus_of):
    bare = corpus_of([["Ann Oste"]])
    titled = corpus_of([["Ann Oste"], {"title": "Tide tables", "authors": ["Bo Lund"]}])
    folded = fold_in(sample(bare, chains=1), bare, titled)
    assert folded.stale and folded.word_counts(titled).sum() == 2 and np.all(folded.beta > 0)
