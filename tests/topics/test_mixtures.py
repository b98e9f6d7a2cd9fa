import dataclasses

import numpy as np
import pytest

from ldadual.topics import sample
from ldadual.topics.mixtures import Mixtures

WORDS = ["gulf", "iraq", "report", "war"]
AUTHORS = ["George Bush", "George W. Bush", "D. Cheney", "C. Powell"]


@pytest.fixture(scope="module")
def worked_example(corpus_of):
    """The corpus, priors and assignments of the paper's section III-E, with its words and names."""
    bush, w_bush, cheney, powell = AUTHORS
    corpus = corpus_of(
        [
            {"title": "The Iraq war", "authors": [bush, cheney]},
            {"title": "The Gulf war", "authors": [bush, powell]},
            {"title": "The Gulf report", "authors": [bush]},
            {"title": "The Iraq report", "authors": [w_bush, cheney]},
        ]
    )
    words = np.array([corpus.vocabulary.find(word) for word in WORDS])
    names = corpus.spelling_name[[list(corpus.spellings).index(author) for author in AUTHORS]]
    beta, gamma = np.zeros((2, 1, 4), np.float32)
    beta[0, words], gamma[0, names] = (0.4, 0.6, 1.1, 0.9), (0.9, 0.3, 0.6, 0.2)
    topics = dataclasses.replace(
        sample(corpus, method="paper", topics=2, iterations=0),
        assignments=np.array([[1, 2, 2, 1, 2, 1, 2, 2, 2, 2, 1, 1, 1, 1, 1]], np.uint16) - 1,
        alpha=np.array([[1.1, 0.9]], np.float32),
        beta=beta,
        gamma=gamma,
    )
    return Mixtures(corpus, topics), words, names


def test_the_worked_example_to_its_printed_digits(worked_example):
    model, words, names = worked_example
    assert model.phi(words).T.round(2).tolist() == [
        [0.06, 0.37, 0.30, 0.27],
        [0.34, 0.09, 0.30, 0.27],
    ]
    assert model.psi(names).T.round(2).tolist() == [
        [0.32, 0.22, 0.43, 0.03],
        [0.58, 0.06, 0.12, 0.24],
    ]
    assert model.topic_probability.round(2).tolist() == [0.54, 0.46]


def test_unseen_words_and_names_get_the_smallest_prior_and_change_nothing(worked_example):
    model, words, _ = worked_example
    before = model.phi(words)
    assert model.phi(np.array([-1]))[0] == pytest.approx([0.4 / 7, 0.4 / 7])
    assert model.psi(np.array([-1]))[0] == pytest.approx([0.2 / 6, 0.2 / 5])
    weight = np.array([9.1, 7.9]) * np.sqrt([2.6 / 7 * 0.4 / 7, 0.6 / 7 * 0.4 / 7]) / [6, 5]
    assert model.of_new(["iraq", "treaty"], ["nobody"]) == pytest.approx(weight / weight.sum())
    assert model.of_new([], []) == pytest.approx(model.topic_probability)
    assert np.array_equal(model.phi(words), before)


def plain_mixture(model, words, names):
    weight = model.topic_probability.copy()
    for rows in (model.phi(words), model.psi(names)):
        for row in rows:
            weight *= row ** (1 / len(rows))
    return weight / weight.sum()


@pytest.mark.parametrize("method", ["paper", "profiles"])
@pytest.mark.parametrize("kind", ["lda-dual", "lda"])
def test_mixtures_equal_formulas_15_to_17_written_plainly(sample_corpus, method, kind):
    corpus = sample_corpus
    topics = sample(corpus, method=method, model=kind, topics=7, chains=2, iterations=5)
    model, documents = Mixtures(corpus, topics, chain=1), topics.documents(corpus)
    mentions = np.random.default_rng(0).integers(corpus.mentions, size=80)
    whole, without = [], []
    for mention, record in zip(mentions, corpus.record[mentions], strict=True):
        terms = documents.term[documents.start[record] : documents.start[record + 1]]
        words = terms[terms < documents.words]
        authors = np.flatnonzero((corpus.record == record) & (kind == "lda-dual"))
        whole.append(plain_mixture(model, words, corpus.name[authors]))
        without.append(plain_mixture(model, words, corpus.name[authors[authors != mention]]))
    np.testing.assert_allclose(model.of_records(corpus.record[mentions]), whole)
    np.testing.assert_allclose(model.of_mentions(mentions), without)
    expected = (model.topic_probability * whole * without).sum(axis=1)
    np.testing.assert_allclose(model.similarity(np.array(whole), np.array(without)), expected)


def test_a_known_record_gets_the_same_mixture_as_a_new_one(sample_corpus):
    corpus = sample_corpus
    model = Mixtures(corpus, sample(corpus, method="paper", iterations=5))
    words = [corpus.vocabulary[w] for w in corpus.title_words.word[: corpus.title_words.start[1]]]
    names = [corpus.names[name] for name in corpus.name[: corpus.mention_start[1]]]
    np.testing.assert_allclose(model.of_new(words, names), model.of_records(np.array([0]))[0])


def test_a_lone_author_without_a_title_gets_the_topics_own_probabilities(corpus_of):
    corpus = corpus_of([["Ann Oste"], ["Ann Oste", "Bo Lund"]])
    model = Mixtures(corpus, sample(corpus, iterations=3))
    assert model.of_mentions(np.array([0]))[0] == pytest.approx(model.topic_probability)
    assert model.of_mentions(np.array([], np.int64)).shape == (0, len(model.topic_probability))
