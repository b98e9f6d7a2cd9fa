"""Long lists of authors. Every name and address is invented."""

import random
from collections import Counter, defaultdict
from itertools import product

import numpy as np
import pytest

from ldadual.columns.arrays import offsets
from ldadual.kernels import lists
from ldadual.pipeline.stages import resolve_sharing, resolve_variants
from ldadual.topics import sample

SYLLABLES = ["".join(pair) for pair in product("bdfgklmnprstv", "aeiou")]
OTHERS = [f"{a.title()}ven {b.title()}{a}rund" for a, b in product(SYLLABLES[:10], SYLLABLES[:8])]
PAPERS, NAMESAKES = 50, 20


def resolved(corpus_of, authors_of):
    """The person and the confidence of each Y. Zhang, a row a paper, and the number of persons."""
    corpus = corpus_of(
        {
            "title": f"Search for {SYLLABLES[n]}ons in {SYLLABLES[-n]}on decays",
            "venue": "Invented Particle Letters",
            "year": 2010 + n // 10,
            "authors": authors_of(n),
        }
        for n in range(PAPERS)
    )
    topics = sample(corpus)
    persons = resolve_variants(corpus, topics, resolve_sharing(corpus, topics))
    zhang = corpus.spelling == list(corpus.spellings).index("Y. Zhang")
    shape = (PAPERS, NAMESAKES)
    return persons.label[zhang].reshape(shape), persons.confidence[zhang].reshape(shape), persons


def test_namesakes_that_nothing_tells_apart_keep_their_number_and_get_low_confidence(corpus_of):
    label, confidence, persons = resolved(corpus_of, lambda n: OTHERS + ["Y. Zhang"] * NAMESAKES)
    assert len(np.unique(label)) == NAMESAKES
    assert persons.groups == NAMESAKES + len(OTHERS)
    assert confidence.max() < 0.3


def test_namesakes_follow_their_affiliations_in_any_order(corpus_of):
    orders = [random.Random(n).sample(range(NAMESAKES), NAMESAKES) for n in range(PAPERS)]

    def authors(n):
        places = (f"{SYLLABLES[at].title()}vale Univ" for at in orders[n])
        return OTHERS + [{"name": "Y. Zhang", "affiliation": place} for place in places]

    label, confidence, _ = resolved(corpus_of, authors)
    assert len(set(zip(label.ravel(), np.ravel(orders), strict=True))) == NAMESAKES
    assert confidence.min() > 0.9


def test_namesakes_follow_their_neighbours(corpus_of):
    orders = [random.Random(n).sample(range(NAMESAKES), NAMESAKES) for n in range(PAPERS)]
    groups = [[*OTHERS[4 * at :][:2], "Y. Zhang", *OTHERS[4 * at + 2 :][:2]] for at in range(20)]
    label, _, _ = resolved(corpus_of, lambda n: sum((groups[at] for at in orders[n]), []))
    assert len(set(zip(label.ravel(), np.ravel(orders), strict=True))) == NAMESAKES


@pytest.fixture(params=range(4))
def random_lists(request):
    """Offsets, some of the records in some order, and two columns by mention."""
    draw = np.random.default_rng(request.param)
    start = offsets(draw.integers(0, 12, 30))
    records = draw.permutation(30)[:20].astype(np.int32)
    profile, value = (draw.integers(low, 9, start[-1], np.int32) for low in (0, -1))
    return start, records, profile, value


def test_choosing_firsts_equals_its_twin(random_lists):
    *_, profile, value = random_lists
    shown, expected = defaultdict(set), np.zeros(len(profile), np.uint8)
    for item, own in enumerate(map(shown.__getitem__, profile)):
        if value[item] >= 0 and value[item] not in own and len(own) < 3:
            own.add(value[item])
            expected[item] = 1
    chosen = np.zeros_like(expected)
    lists.choose_firsts(profile, value, 3, chosen)
    assert np.array_equal(chosen, expected)


def test_companies_equal_their_twin(random_lists):
    start, records, profile, _ = random_lists
    block, code = np.arange(9, dtype=np.int32) // 3 - 1, 16 ** np.arange(9, dtype=np.uint64)
    expected = np.zeros(len(profile), np.uint64)
    for record in records:
        mentions = range(*start[record : record + 2])
        for mention in mentions:
            own = block[profile[mention]]
            company = [profile[m] for m in mentions if block[profile[m]] == own]
            expected[mention] = code[company].sum() if own >= 0 and len(company) > 1 else 0
    assert np.array_equal(lists.companies(start, records, profile, block, code), expected)


@pytest.mark.parametrize("seed", range(4))
def test_consortia_are_the_lists_that_share_most_of_their_names(seed):
    draw = random.Random(seed)
    teams = [draw.sample(range(2000), 40) for _ in range(4)]
    listed = [draw.sample(draw.choice(teams), 36) for _ in range(25)]
    same = [[(Counter(a) & Counter(b)).total() > 18 for b in listed] for a in listed]
    found = lists.consortia(
        offsets(np.full(len(listed), 36)),
        np.arange(len(listed), dtype=np.int32),
        np.array(listed, np.int32).ravel(),
        np.arange(2000, dtype=np.int32),
        np.ones(2000, np.float32),
        0.5,
    )
    assert np.array_equal(found[:, None] == found, same)
