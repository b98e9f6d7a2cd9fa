import dataclasses

import numpy as np
import pytest

from ldadual.errors import UserError
from ldadual.topics import Topics, fold_in, sample
from ldadual.topics.mixtures import Mixtures


@pytest.fixture(scope="module")
def corpus(corpus_of, planted):
    return corpus_of([*planted(range(30)), ["Ann Oste"], {"title": "Tide tables", "authors": []}])


@pytest.fixture(scope="module")
def topics(corpus):
    return sample(corpus, chains=2, iterations=3)


def row(lists, index):
    return lists.word[lists.start[index] : lists.start[index + 1]].tolist()


def test_count_matrices_equal_a_plain_count(corpus, topics):
    sizes = {
        "word": corpus.vocabulary,
        "venue": corpus.venues,
        "name": corpus.names,
        "record": corpus.keys,
    }
    counts = {kind: np.zeros((len(table), topics.topics)) for kind, table in sizes.items()}
    assignments, titles = iter(topics.assignments[1]), []
    for record, venue in enumerate(corpus.venue):
        title = row(corpus.title_words, record)
        tokens = [("word", word) for word in title]
        if venue >= 0:
            tokens += [("word", word) for word in row(corpus.venue_words, venue)] + [
                ("venue", venue)
            ]
        tokens += [("name", name) for name in corpus.name[corpus.record == record]]
        drawn = [next(assignments) for _ in tokens]
        titles.append(list(zip(title, drawn, strict=False)))
        for (kind, term), topic in zip(tokens, drawn, strict=True):
            counts[kind][term, topic] += 1
            counts["record"][record, topic] += 1
    venues = topics.term_counts(corpus, 1, len(corpus.vocabulary), topics.beta.shape[1])
    assert np.array_equal(venues.toarray(), counts.pop("venue"))
    for kind, expected in counts.items():
        assert np.array_equal(getattr(topics, f"{kind}_counts")(corpus, 1).toarray(), expected)
    start, word, topic = topics.title_topics(corpus, np.array([31, 30, 4]), chain=1)
    assert np.diff(start).tolist() == [len(titles[record]) for record in (31, 30, 4)]
    assert list(zip(word, topic, strict=True)) == titles[31] + titles[30] + titles[4]


def test_topics_of_another_corpus_are_refused(topics, corpus_of):
    with pytest.raises(UserError, match="not made from this corpus"):
        topics.word_counts(corpus_of([["Ann Oste"]]))


@pytest.mark.parametrize(
    "field, change",
    [
        ("assignments", lambda a: a + 8),
        ("assignments", lambda a: a[:, 1:]),
        ("assignments", lambda a: a[1:]),
        ("alpha", lambda a: a[:, :0]),
        ("alpha", lambda a: a * 0),
        ("beta", lambda a: a * np.nan),
        ("gamma", lambda a: -a),
        ("gamma", lambda a: a[:, 1:]),
        ("generator", lambda a: a[:, 1:]),
        ("turnover", lambda a: a[:1]),
        ("parameters", lambda p: p | {"fields": ["title words"]}),
        ("parameters", lambda p: p | {"fields": ["title words", "title words"]}),
        ("parameters", lambda p: {}),
    ],
)
def test_a_file_with_a_good_checksum_and_bad_arrays_is_refused(
    corpus, topics, field, change, tmp_path
):
    dataclasses.replace(topics, **{field: change(getattr(topics, field))}).save(tmp_path / "bad")
    with pytest.raises(UserError, match="damaged topics file"):
        fold_in(Topics.load(tmp_path / "bad"), corpus, corpus)


@pytest.mark.filterwarnings("ignore::RuntimeWarning", "ignore::DeprecationWarning")
def test_mutated_files_give_a_result_or_a_clear_error(corpus, topics, corpus_of, planted, tmp_path):
    topics.save(tmp_path / "good")
    good, grown = (tmp_path / "good").read_bytes(), corpus_of(planted(range(36)))
    random, refused = np.random.default_rng(0), 0
    for attempt in range(80):
        data, path = np.frombuffer(good, np.uint8).copy(), tmp_path / f"{attempt}"
        data[random.integers(len(data), size=2)] = random.integers(256, size=2)
        path.write_bytes(data)
        try:
            damaged = Topics.load(path, verify=False)
            Mixtures(corpus, damaged).of_mentions(np.arange(corpus.mentions))
            assert fold_in(damaged, corpus, grown).assignments.max() < topics.topics
        except UserError:
            refused += 1
    assert 0 < refused < 80
