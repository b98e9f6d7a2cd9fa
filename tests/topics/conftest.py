import itertools

import numpy as np
import pytest

SYLLABLES = ["".join(letters) for letters in itertools.product("bdfgklmnprtv", "aeiou")]


@pytest.fixture(scope="session")
def planted():
    """`planted(numbers)` gives invented records; record n is about area n % 4.

    Each area has its own words, authors and venue, and a fifth of the words are common to all.
    """

    def record(number):
        random, area = np.random.default_rng(number), number % 4
        owner = np.where(random.random(7) < 0.2, 4, area)
        words = [f"{SYLLABLES[o]}z{SYLLABLES[random.integers(25)]}x" for o in owner]
        given = random.choice(SYLLABLES[:20], 2, replace=False)
        return {
            "key": f"r{number:04}",
            "title": " ".join(words),
            "venue": f"Journal of {SYLLABLES[area]}logy",
            "authors": [f"{g}ra {SYLLABLES[area]}lund".title() for g in given],
        }

    return lambda numbers: [record(number) for number in numbers]
