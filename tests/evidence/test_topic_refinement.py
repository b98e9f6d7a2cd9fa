import numpy as np
import pytest

from ldadual.evidence.background import Background
from ldadual.runtime.workers import Workers
from ldadual.topics import sample


def cosines(corpus, edition, seed):
    topics = sample(corpus, seed=seed, edition=edition)
    space = Background.of(corpus, topics, edition, Workers(1), None).space
    vectors = space.of_text(corpus, np.arange(corpus.records))
    return vectors @ vectors.T


def test_two_settled_chains_depend_less_on_the_seed_than_twelve_unsettled(sample_corpus):
    unsettled, settled = (
        np.abs(cosines(sample_corpus, edition, 0) - cosines(sample_corpus, edition, 1)).mean()
        for edition in (1, 2)
    )
    assert settled < unsettled / 2


@pytest.mark.parametrize("field", ["keywords", "abstract"])
def test_keywords_and_abstracts_are_words_for_the_topics(corpus_of, field):
    subjects = ["reef lagoon coral tide", "lute viol madrigal consort", "quark gluon muon boson"]
    texts = [" ".join(np.roll(subjects[n % 3].split(), n // 3)[:3]) for n in range(24)]
    corpus = corpus_of(
        {"authors": [f"Ann Ost{chr(97 + n)}x"], field: [text] if field == "keywords" else text}
        for n, text in enumerate(texts)
    )
    alike = cosines(corpus, 2, 0)
    same = np.arange(24)[:, None] % 3 == np.arange(24) % 3
    assert alike[same].min() > alike[~same].max()
