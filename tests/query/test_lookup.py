import pytest

from ldadual.query.lookup import find_name, near_names

NAMES = [
    "Zoë Harnevik",
    "Łucja Bjørnåker",
    "T. R. Okvale",
    "Sanne van der Kolmberg",
    "Haeb-Yul Seok",
    "Ilka Brünnholt",
    "Tavi Morlund",
    "Tavi Morlund",
    "Tavi K. Morlund",
    "T. Morlund",
    "Bram Morlund",
    "Иван Тесков",
]


@pytest.fixture(scope="module")
def corpus(corpus_of):
    return corpus_of([[name] for name in NAMES])


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("zoe harnevik", "Zoë Harnevik"),
        ("ZOE\u0308 HARNEVIK", "Zoë Harnevik"),
        ("  Harnevik,  Zoe ", "Zoë Harnevik"),
        ("harnevik zoe", "Zoë Harnevik"),
        ("lucja bjornaker", "Łucja Bjørnåker"),
        ("okvale tr", "T. R. Okvale"),
        ("t.r. okvale", "T. R. Okvale"),
        ("SANNE VAN DER KOLMBERG", "Sanne van der Kolmberg"),
        ("haebyul seok", "Haeb-Yul Seok"),
        ("Tavi Morlund 0002", "Tavi Morlund"),
        ("иван тесков", "Иван Тесков"),
    ],
)
def test_a_name_is_found_however_it_is_typed(corpus, typed, meant):
    assert find_name(corpus, typed) == corpus.name[NAMES.index(meant)]


@pytest.mark.parametrize(
    ("typed", "near"),
    [
        ("Ilka Bruennholt", ["Ilka Brünnholt"]),
        ("Harnveik Zoe", ["Zoë Harnevik"]),
        ("Tavi Morlund", ["T. Morlund", "Tavi K. Morlund"]),
        ("morlund", ["Tavi Morlund", "Bram Morlund", "T. Morlund", "Tavi K. Morlund"]),
        ("Nobody Atall", []),
        ("", []),
        ("(.*", []),
    ],
)
def test_near_names(corpus, typed, near):
    assert near_names(corpus, typed) == near
