import numpy as np
import pytest

from ldadual.evidence import topic_refinement
from ldadual.evidence.background import Background
from ldadual.runtime.workers import Workers
from ldadual.topics import sample


def cosines(corpus, seed, chains=None):
    topics = sample(corpus, seed=seed, chains=chains)
    space = Background.of(corpus, topics, Workers(1)).space
    vectors = space.of_text(corpus, np.arange(corpus.records))
    return vectors @ vectors.T


def test_two_refined_chains_depend_less_on_the_seed_than_twelve_plain(sample_corpus, monkeypatch):
    def difference(chains):
        return np.abs(cosines(sample_corpus, 0, chains) - cosines(sample_corpus, 1, chains)).mean()

    refined = difference(2)
    monkeypatch.setattr(topic_refinement, "MOST_SETTLED", 0)
    assert refined < difference(12) / 2


@pytest.mark.parametrize("field", ["keywords", "abstract"])
def test_keywords_and_abstracts_are_words_for_the_topics(corpus_of, field):
    subjects = ["reef lagoon coral tide", "lute viol madrigal consort", "quark gluon muon boson"]
    texts = [" ".join(np.roll(subjects[n % 3].split(), n // 3)[:3]) for n in range(24)]
    corpus = corpus_of(
        {"authors": [f"Ann Ost{chr(97 + n)}x"], field: [text] if field == "keywords" else text}
        for n, text in enumerate(texts)
    )
    alike = cosines(corpus, 0)
    same = np.arange(24)[:, None] % 3 == np.arange(24) % 3
    assert alike[same].min() > alike[~same].max()
