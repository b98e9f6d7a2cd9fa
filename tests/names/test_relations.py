"""How names relate. Every name is invented."""

import random
from itertools import combinations

import numpy as np
import pytest

from ldadual.columns.arrays import owners
from ldadual.columns.strings import Strings
from ldadual.kernels.relating import Aligner
from ldadual.names.index import Focus, find_related
from ldadual.names.parsing import Name, parse_name
from ldadual.names.relations import COVERS, Relation, conflicting, covers, relate
from ldadual.names.words import NameWords
from tests.names import loose_twin

CASES = [
    ("Haeb-Yul Seok", "Haebyul Seok", Relation.SAME),
    ("Nuri Abdel Karm", "Nuri AbdelKarm", Relation.SPACING),
    ("Tavi K. Morlund", "Tavi Kell Morlund", Relation.MIDDLE_INITIAL),
    ("Tavi Morlund", "Tavi K. Morlund", Relation.MIDDLE_DROPPED),
    ("Orrin Velkamp", "Orrin Velkamp Jr.", Relation.MIDDLE_DROPPED),
    ("Ilka Brünnholt", "Ilka Bruennholt", Relation.TRANSLITERATION),
    ("Sergey Tolvin", "Sergei Tolvin", Relation.TRANSLITERATION),
    ("Ирина Толвина", "Irina Tolvina", Relation.TRANSLITERATION),
    ("詹巧伦", "Qiaolun Zhan", Relation.TRANSLITERATION),
    ("Robert Tesk", "Bob Tesk", Relation.NICKNAME),
    ("Chris Tesk", "Christopher J. Tesk", Relation.NICKNAME),
    ("Tavi Morlund", "T. Morlund", Relation.INITIAL),
    ("Tavi K. Morlund", "Morlund, T.", Relation.INITIAL),
    ("Iria Solbedo Marvín", "Iria Solbedo", Relation.SURNAME_DROPPED),
    ("Iria Solbedo Marvín", "Iria S. Marvín", Relation.MIDDLE_INITIAL),
    ("Iria Solbedo Marvín", "I. Solbedo", Relation.SURNAME_DROPPED),
    ("J. Kell Morlund", "Kell Morlund", Relation.FIRST_DROPPED),
    ("Qiaolun Zhan", "Zhan Qiaolun", Relation.SWAPPED),
    ("Qiao-Lun Zhan", "Zhan Qiaolun", Relation.SWAPPED),
    ("P. Nalvini", "Nalvini Perumal", Relation.SWAPPED),
    ("Nela Quorbin", "Nela Qourbin", Relation.TYPO),
    ("Nela Quorbin", "N. Quorbn", Relation.TYPO),
    ("Jing Lanqiao", "Jing-Song Lanqiao", Relation.HALF_DROPPED),
    ("Morlund", "Tavi Morlund", Relation.ONE_WORD),
    ("Orrin Velkamp Jr.", "Orrin Velkamp Sr.", Relation.CONFLICT),
    ("Yue Lanqiao", "Yu Lanqiao", Relation.CONFLICT),
    ("Xuefeng Lanqiao", "Xufeng Lanqiao", Relation.CONFLICT),
    ("Wei Lanqiao", "Weiming Lanqiao", Relation.CONFLICT),
    ("Jia-Jie Lanqiao", "Jianliang Lanqiao", Relation.CONFLICT),
    ("Ming-Hui Lanqiao", "Minge Lanqiao", Relation.CONFLICT),
    ("Haeb-Yul Seok", "Haeb-Min Seok", Relation.CONFLICT),
    ("Dara F. Pellwick", "Dara M. Pellwick", Relation.CONFLICT),
    ("Tavi Wang", "Tavi Yang", Relation.CONFLICT),
    ("Li Nan", "Lin An", Relation.CONFLICT),
    ("詹巧伦", "詹乔伦", Relation.CONFLICT),
]


@pytest.mark.parametrize(("first", "second", "relation"), CASES)
def test_relation_in_either_order(first, second, relation):
    a, b = parse_name(first), parse_name(second)
    assert relate(a, b) == relate(b, a) == relation


def test_the_index_finds_every_kind_of_candidate():
    names = list({parse_name(s).key: parse_name(s) for case in CASES for s in case[:2]}.values())
    related = find_related(NameWords.of_forms(Strings.of(name.form for name in names)))
    number = {name.key: place for place, name in enumerate(names)}
    for first, second, relation in CASES[1:]:
        a, b = number[parse_name(first).key], number[parse_name(second).key]
        row = related.name[related.start[a] : related.start[a + 1]]
        assert (b in row) == (relation != Relation.CONFLICT), (first, second)


def test_a_group_relates_to_nobody():
    assert relate(parse_name("Reef Group", group=True), parse_name("R. Group")) == Relation.CONFLICT


@pytest.mark.parametrize(
    ("spellings", "clash"),
    [
        (["Iria Solbedo", "Iria S. Marvín"], True),
        (["Iria Solbedo", "Iria S. Marvín", "Iria Solbedo Marvín"], False),
        (["Bob Tesk", "R. Tesk", "Robert Tesk"], False),
        (["Dara F. Pellwick", "Dara Pellwick", "Dara M. Pellwick"], True),
        (["O. Velkamp Jr.", "O. Velkamp Sr.", "Orrin Kay Velkamp"], True),
    ],
)
def test_only_a_fuller_name_reconciles_two_short_ones(spellings, clash):
    assert (conflicting(map(parse_name, spellings)) is not None) == clash


def test_covering_goes_one_way():
    full, short = parse_name("Tavi Kell Morlund"), parse_name("T. K. Morlund")
    assert covers(full, short) and not covers(short, full)
    assert not covers(parse_name("Tavi Morlund"), short)


def random_names(count):
    given = "t k j tavi tavy taviano kell jing song jingsong bob robert de nalvini morlund".split()
    surnames = "morlund morlnd moerlund kell nalvini tavi jing dekell".split()
    draw = random.Random(5)
    names = (
        Name((*draw.choices(given, k=draw.choice([0, 1, 1, 2, 2, 3])), draw.choice(surnames)))
        for _ in range(count)
    )
    return list({name.key: name for name in names}.values())


def all_codes(names):
    words = NameWords.of_forms(Strings.of(name.form for name in names))
    left, right = np.array(list(combinations(range(len(names)), 2)), np.int32).T.copy()
    return words, left, right, Aligner(words).relate(left, right)


def test_kernel_equals_its_twin():
    names = random_names(170)
    _, left, right, codes = all_codes(names)
    expected = [
        loose_twin.relate(names[a].words, names[b].words) for a, b in zip(left, right, strict=True)
    ]
    assert (codes[:, 0] % COVERS).tolist() == expected
    assert set(expected) == set(Relation) - {Relation.SAME}
    assert not (codes[:, 0] & codes[:, 1] & COVERS).any()


def test_the_index_holds_the_kernels_codes_and_misses_only_far_pairs():
    """Names that differ in two far ways, such as a typo and a lost word, may be missed."""
    words, left, right, codes = all_codes(random_names(400))
    related = find_related(words)
    table = np.full((len(words), len(words)), Relation.CONFLICT, np.uint8)
    for name in range(len(words)):
        row = slice(*related.start[name : name + 2])
        assert np.all(np.diff(related.name[row]) > 0)
        table[name, related.name[row]] = related.code[row]
    found = table[left, right] != Relation.CONFLICT
    assert np.array_equal(
        np.column_stack([table[left, right], table[right, left]])[found], codes[found]
    )
    assert found[codes[:, 0] % COVERS <= Relation.MIDDLE_DROPPED].all()


def test_the_index_is_the_same_when_pairs_are_made_a_few_at_a_time(monkeypatch):
    words = NameWords.of_forms(Strings.of(name.form for name in random_names(300)))
    whole = find_related(words)
    monkeypatch.setattr("ldadual.names.index._PROBES", 40)
    monkeypatch.setattr("ldadual.names.index._LONGEST_RUN", 25)
    assert len(whole.name) > 100 and all(map(np.array_equal, find_related(words), whole))


@pytest.mark.parametrize("one_in", [7, 41, 97])
def test_a_focus_finds_the_same_for_its_names_and_for_those_of_one_person(one_in):
    words = NameWords.of_forms(Strings.of(name.form for name in random_names(300)))
    wanted = np.arange(len(words)) % one_in == 0

    def pairs(related):
        return set(zip(owners(related.start), related.name, related.code, strict=True))

    everything = pairs(find_related(words))
    a, b, _ = min(pair for pair in everything if not wanted[list(pair[:2])].any())
    expected = {(x, y, c) for x, y, c in everything if wanted[x] or wanted[y] or {x, y} == {a, b}}
    assert pairs(find_related(words, Focus(wanted, np.array([a, b], np.int64)))) == expected
