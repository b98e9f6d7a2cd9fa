"""The hashes of parts of words equal those of words with the same letters."""

import random

import numpy as np
import pytest

from ldadual.columns.strings import Strings
from ldadual.kernels import keying
from ldadual.names.keys import Hashed
from ldadual.names.words import SHORTEST_TYPO


def plain_hash(text):
    total = sum(byte * 0x100000001B3**place for place, byte in enumerate(text.encode()))
    return (total + 2**63) % 2**64 - 2**63


def listed(keys):
    return sorted(zip(keys.key.tolist(), keys.owner.tolist(), strict=True))


@pytest.fixture(params=range(4))
def words(request):
    draw = random.Random(request.param)
    return ["".join(draw.choices("abz", k=draw.randint(0, 12))) for _ in range(20 * request.param)]


def test_prefixes_and_deletions_equal_their_plain_twins(words):
    hashed, chosen = Hashed(Strings.of(words)), np.arange(len(words)) % 3 > 0
    own = [(number, word) for number, word in enumerate(words) if chosen[number]]
    assert hashed.whole.tolist() == list(map(plain_hash, words))
    assert hashed.prefixes(3).tolist() == [plain_hash(word[:3]) for word in words]
    assert listed(hashed.beginnings(chosen, shortest=3, cut=2)) == sorted(
        (plain_hash(word[:end]), number) for number, word in own for end in range(3, len(word) - 1)
    )
    assert listed(hashed.deletions(chosen)) == sorted(
        (plain_hash(word[:at] + word[at + 1 :]), number)
        for number, word in own
        for at in range(len(word) + 1)
        if len(word) >= SHORTEST_TYPO
    )


def test_joined_words_hash_as_one(words):
    column, order = Strings.of(words), np.arange(len(words), dtype=np.int32)[::-1].copy()
    first = np.arange(max(len(words) - 3, 0))
    end = first + first % 4
    expected = ["".join(words[::-1][a:b]) for a, b in zip(first, end, strict=True)]
    found = keying.joined(column.data, column.start, order, first, end)
    assert found.tolist() == list(map(plain_hash, expected))
