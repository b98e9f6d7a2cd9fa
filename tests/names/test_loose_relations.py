"""Relations by sound, short forms and word order. Every name is invented."""

import random
from itertools import combinations

import numpy as np
import pytest

from ldadual.columns.arrays import owners
from ldadual.columns.strings import Strings
from ldadual.kernels.relating import Aligner
from ldadual.names.index import find_related
from ldadual.names.parsing import Name, parse_name
from ldadual.names.relations import COVERS, Relation, conflicting, relate
from ldadual.names.words import NameWords
from tests.names import loose_twin

ODD_SPELLINGS = [
    ("Nalvini, P.", "P, Nalvini"),
    ("Nalvini, Perumal", "P, Nalvini"),
    ("Perumal, Nalvini", "Nalvini, P."),
    ("Uli Brastow", "Ulrich Brastow"),
    ("Jeong-Sook Maeng", "Jung-Sook Maeng"),
    ("Santhosh Velmuri", "Santosh Velmuri"),
    ("Md. Tarvik", "Mohammad Tarvik"),
    ("Oleg Tolvinoff", "Oleg Tolvinov"),
]
PLAIN_CONFLICTS = [
    ("Dara F. Pellwick", "Dara M. Pellwick"),
    ("Tavi Morlund Jr.", "Tavi Morlund Sr."),
    ("Ruzhu Lan", "R. X. Lan"),
    ("Yue Lanqiao", "Yu Lanqiao"),
    ("A. S. Tolvin", "S. A. Tolvin"),
]


@pytest.mark.parametrize("spellings", ODD_SPELLINGS)
def test_an_odd_spelling_is_a_candidate_that_the_index_finds(spellings):
    a, b = map(parse_name, spellings)
    assert relate(a, b) == relate(b, a) < Relation.CONFLICT
    related = find_related(NameWords.of_forms(Strings.of([a.form, b.form])))
    assert related.name.tolist() == [1, 0]


@pytest.mark.parametrize("spellings", PLAIN_CONFLICTS)
def test_a_plain_conflict_stays_one(spellings):
    assert relate(*map(parse_name, spellings)) == Relation.CONFLICT


def test_a_shorter_spelling_excuses_no_plain_conflict():
    assert conflicting(map(parse_name, ["Dara F. Pellwick", "Dara Pellwick", "Dara M. Pellwick"]))


@pytest.fixture(scope="module")
def related_at_random():
    given = "p r z uli ulrich jeong jung sook suk ruzhu ru md mohammad chr christel nalvini".split()
    surnames = "lan nalvini perumal tolvinov tolvinoff brastowski brastow ulrich".split()
    draw = random.Random(3)
    drawn = (
        Name((*draw.choices(given, k=draw.choice([1, 1, 2])), draw.choice(surnames)))
        for _ in range(260)
    )
    names = list({name.key: name for name in drawn}.values())
    words = NameWords.of_forms(Strings.of(name.form for name in names))
    left, right = np.array(list(combinations(range(len(names)), 2)), np.int32).T.copy()
    return names, words, left, right, Aligner(words).relate(left, right)[:, 0] % COVERS


def test_kernel_equals_its_twin(related_at_random):
    names, _, left, right, codes = related_at_random
    pairs = [(names[a].words, names[b].words) for a, b in zip(left, right, strict=True)]
    expected = {pair: loose_twin.relate(*pair) for pair in pairs}
    assert dict(zip(pairs, map(Relation, codes), strict=True)) == expected
    assert {Relation.DOUBTFUL, Relation.SWAPPED, Relation.NICKNAME} <= set(expected.values())


def test_the_index_finds_every_near_pair_and_no_conflict(related_at_random):
    _, words, left, right, codes = related_at_random
    related = find_related(words)
    found = np.zeros((len(words), len(words)), bool)
    found[owners(related.start), related.name] = True
    assert found[left, right][codes <= Relation.MIDDLE_DROPPED].all()
    assert not found[left, right][codes == Relation.CONFLICT].any()
