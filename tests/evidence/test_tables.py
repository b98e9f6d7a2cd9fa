"""The one numbering of all kinds' tokens."""

import numpy as np

from ldadual.evidence.coauthors import PROFILE_WEIGHT
from ldadual.evidence.kind import chance_of
from ldadual.store.result import StoredResult


def test_each_token_is_described_by_its_own_kind_even_beside_empty_ones(sample_result):
    evidence, sizes = StoredResult.open(sample_result).evidence, np.array([1, 40, 7])
    expected = [
        (kind, *figures)
        for kind, table in enumerate(evidence.tables[:-1])
        for figures in zip(table.weight, table.chance, strict=True)
    ]
    chances = chance_of(evidence.corpus, sizes).astype(np.float32)
    expected += [(len(evidence.kinds) - 1, PROFILE_WEIGHT, chance) for chance in chances]
    assert any(not len(table.weight) for table in evidence.tables[:-1])
    token = np.random.default_rng(0).permutation(len(expected)).astype(np.int32)
    found = zip(*evidence.describe(token, sizes), strict=True)
    assert list(found) == [expected[number] for number in token]
