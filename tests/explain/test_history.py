import numpy as np
import pytest

from ldadual.columns.arrays import renumber
from ldadual.errors import UserError
from ldadual.explain.history import History
from ldadual.resolve.resolution import Links, Persons


def persons_of(label, pairs):
    left, right = np.array(pairs, np.int32).reshape(-1, 2).T.copy()
    return Persons(
        label=renumber(np.array(label)),
        confidence=np.ones(len(label), np.float32),
        merges=Links.of(left, right),
        near_misses=Links.of(),
    )


@pytest.mark.parametrize("seed", range(20))
def test_sides_equal_a_replay_with_lists(seed):
    random = np.random.default_rng(seed)
    mentions = int(random.integers(1, 40))
    profile = [[mention] for mention in range(mentions)]
    pairs, sides = [], []
    for one, other in random.integers(mentions, size=(mentions, 2)):
        if profile[one] is not profile[other]:
            larger, smaller = sorted((profile[one], profile[other]), key=len, reverse=True)
            pairs.append((one, other))
            sides.append((larger, smaller))
            joined = larger + smaller
            for mention in joined:
                profile[mention] = joined
    persons = persons_of([members[0] for members in profile], pairs)
    history = History(persons)

    for merge, (larger, smaller) in enumerate(sides):
        assert [side.tolist() for side in history.sides(merge)] == [larger, smaller]
        assert history.deciding(random.choice(larger), random.choice(smaller)) == merge
    for mention in range(mentions):
        assert history.members(persons.label[mention]).tolist() == profile[mention]
        held = [merge for merge, (one, other) in enumerate(sides) if mention in one + other]
        assert history.merges_of(mention).tolist() == held
        alone = History(persons, persons.label[[mention]])
        assert alone.merges_of(mention).tolist() == held
        assert [tuple(s.tolist() for s in alone.sides(m)) for m in held] == [sides[m] for m in held]


@pytest.mark.parametrize(
    ("label", "pairs"),
    [([0, 0, 0], [(0, 1), (1, 0)]), ([0, 0, 1], [(1, 2)]), ([0, 0, 0], [(0, 1)])],
    ids=["a circle", "across persons", "too few"],
)
def test_a_log_that_does_not_give_the_labels_is_refused(label, pairs):
    with pytest.raises(UserError, match="damaged persons file"):
        History(persons_of(label, pairs))
