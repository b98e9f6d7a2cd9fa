import math
from collections import Counter
from functools import cache

import numpy as np
import pytest
from rapidfuzz.distance import Levenshtein

from ldadual.resolve.paper.distance import LONGEST_SPELLING, name_distance
from ldadual.resolve.paper.features import PairFeatures, pair_features
from ldadual.topics import sample
from ldadual.topics.mixtures import Mixtures


def features_of(corpus, left, right):
    topics = sample(corpus, method="paper", topics=2, iterations=2)
    ends = (np.array([corpus.find_mention(key)]) for key in (left, right))
    return pair_features(corpus, topics, *ends)[0]


@pytest.mark.parametrize(
    ("first", "second", "distance"),
    [
        ("Clement Yu", "Clement T. Yu", 0.5),  # the paper's examples of its four rules
        ("Chee W. Chin", "Chee Wee Chin", 0.5),
        ("Yang Zhang", "Y. Zhang", 0.5),
        ("Guohui Li", "Guo-Hui Li", 0.5),
        ("Guohui Li", "GuoHui Li", 0.5),
        ("Yi Zhang", "Y. Zhang", 0.5),  # no metric: these two are 3 apart
        ("Yang Zhang", "Yi Zhang", 3),
        ("Dara Pellwick", "Dara Pellwick", 0),
        ("Dara F. Pellwick", "Dara M. Pellwick", 1),
        ("Guo Li", "Guo-Hui Li", 4),  # a hyphen makes no middle name
        ("Nela Quorbin", "Nela Qourbin", 2),
        ("Morlund, T.", "Tavi Morlund", 0.5),
        ("Zoë Harnevik", "Zoe Harnevik", 0.5),
        ("Orrin Velkamp Jr.", "Orrin Velkamp Sr.", 1),
        ("Suwarnadi", "Suwarno", 3),
        ("김해별", "김해민", 1),
    ],
)
def test_name_distance(first, second, distance, corpus_of):
    corpus = corpus_of([[first], [second]])
    assert name_distance(corpus, corpus.spelling, corpus.spelling[::-1]).tolist() == [distance] * 2


def test_edit_distance_agrees_with_a_library(corpus_of):
    random = np.random.default_rng(0)
    lengths = [*random.integers(2, 12, 40), 62, 63, 64, 80]
    corpus = corpus_of([["B" + "".join(random.choice(list("abc"), n))] for n in lengths])
    texts = [text[:LONGEST_SPELLING] for text in corpus.spellings]
    left, right = np.indices((len(texts),) * 2).reshape(2, -1)
    expected = [Levenshtein.distance(texts[a], texts[b]) for a, b in zip(left, right, strict=True)]
    assert name_distance(corpus, left, right).tolist() == expected


def test_the_papers_dice_example(corpus_of):
    corpus = corpus_of(
        [
            ["Ann Oste", "Weiyi Meng", "Clement T. Yu"],
            ["Ann Oste", "Hongkun Zhao", "Weiyi Meng", "Clement Yu"],
        ]
    )
    dice, *_, distance = features_of(corpus, "r000#1", "r001#1")
    assert dice == pytest.approx(0.6) and distance == 0


def test_coauthors_are_matched_one_to_one(corpus_of):
    corpus = corpus_of([["Ann Oste", "Y. Zhang"], ["Ann Oste", "Yi Zhang", "Yu Zhang", "Ye Zhang"]])
    dice, *_, distance = features_of(corpus, "r000#1", "r001#1")
    assert dice == pytest.approx(2 * 0.5 / 4) and distance == 0.5


def test_what_a_record_lacks_is_missing(corpus_of):
    full = {"title": "Tidal reefs", "venue": "Reefs", "authors": ["Ann Oste", "Bo Lund"]}
    row = features_of(corpus_of([["Ann Oste"], full]), "r000#1", "r001#1")
    assert np.isnan(row).tolist() == [True, True, False, True, True]


def test_the_kernels_agree_with_plain_twins(corpus_of):
    random = np.random.default_rng(1)
    givens = ["Yi", "Yu", "Y.", "Yi K.", "Yi Kang", "Y. K.", "Bo"]
    people = [f"{given} {surname}" for given in givens for surname in ("Zhang", "Oste")]
    words = "reef tide coral salt wave kelp".split()
    corpus = corpus_of(
        {
            "title": " ".join(random.choice(words, random.integers(5))),
            "venue": " ".join(random.choice(words[:3], random.integers(3))),
            "authors": random.choice(people, random.integers(1, 7)).tolist(),
        }
        for _ in range(40)
    )
    topics = sample(corpus, method="paper", topics=11, chains=2, iterations=5)
    chains = [Mixtures(corpus, topics, chain) for chain in range(2)]
    mixtures = [chain.of_mentions(np.arange(corpus.mentions)) for chain in chains]

    @cache
    def distance(a, b):
        return name_distance(corpus, np.array([a]), np.array([b]))[0]

    def coauthors(mention):
        others = np.flatnonzero(corpus.record == corpus.record[mention])
        return tuple(corpus.spelling[others[others != mention]])

    @cache
    def overlap(x, y):
        """The best one-to-one matching, by trying all."""
        if not x:
            return 0
        credit = [{0: 1, 0.5: 0.5}.get(distance(x[0], other)) for other in y]
        ways = [c + overlap(x[1:], y[:i] + y[i + 1 :]) for i, c in enumerate(credit) if c]
        return max([overlap(x[1:], y), *ways])

    def cosine(lists, rows, a, b):
        texts = [lists.word[lists.start[r] : lists.start[r + 1]] if r >= 0 else [] for r in rows]
        records = Counter(word for text in texts for word in set(text))
        total = sum(row >= 0 for row in rows) + 1
        x, y = (
            {w: n * math.log(total / records[w]) for w, n in Counter(texts[r]).items()}
            for r in (a, b)
        )
        if not x or not y:
            return np.nan
        return (
            sum(x[w] * y.get(w, 0) for w in x) / math.hypot(*x.values()) / math.hypot(*y.values())
        )

    left, right = random.integers(0, corpus.mentions, (2, 1500))
    left[:1000].sort()
    for a, b, row in zip(
        left, right, PairFeatures(corpus, topics).features(left, right), strict=True
    ):
        x, y, records = coauthors(a), coauthors(b), corpus.record[[a, b]]
        topic = [c.similarity(m[a], m[b]) for c, m in zip(chains, mixtures, strict=True)]
        expected = [
            2 * overlap(x, y) / (len(x) + len(y)) if x and y else np.nan,
            cosine(corpus.title_words, range(corpus.records), *records),
            11 * np.mean(topic),
            cosine(corpus.venue_words, corpus.venue, *records),
            min((distance(p, q) for p in x for q in y), default=np.nan),
        ]
        assert row.tolist() == pytest.approx(expected, abs=1e-5, nan_ok=True)
