import random

import pytest

from ldadual.columns.strings import Strings
from ldadual.corpus.addresses import Addresses, parse_address


def keys(text):
    institution, units, places, country = parse_address(text)
    return institution.key, {unit.key for unit in units}, {place.key for place in places}, country


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (
            "Univ Tubingen, Dept Chem, D-72070 Tubingen, Germany",
            "Department of Chemistry, University of Tübingen, Tübingen, 72070, Deutschland.",
        ),
        (
            "Chinese Acad Sci, Inst Phys, Beijing 100190, Peoples R China",
            "Institute of Physics, Chinese Academy of Sciences, Beijing, 100190, P.R. China",
        ),
        (
            "Indian Inst Technol, Dept Mech Engn, Kanpur, India",
            "Dept. of Mechanical Engineering, Indian Institute of Technology, Kanpur, India",
        ),
        ("UNIV DENVER,DENVER,CO 80208", "Univ Denver, Denver, CO 80208 USA"),
        ("Univ Glasgow, Glasgow, Scotland", "The University of Glasgow, Glasgow, UK"),
        ("Peking U.", "Peking University"),
    ],
)
def test_vendors_give_the_same_parts(one, other):
    assert keys(one) == keys(other)


def test_each_part_is_found():
    found = parse_address("Dept Anthropol, Texas A&M Univ, College Stn, TX 77843 USA")
    assert found.institution.text == "Texas A&M Univ"
    assert [unit.text for unit in found.units] == ["Dept Anthropol"]
    assert [place.text for place in found.places] == ["College Stn", "77843"]
    assert found.country == "United States"


@pytest.mark.parametrize(
    ("text", "institution"),
    [
        ("Department of Physics, MIT, Cambridge, MA, USA", "MIT"),
        ("Harvard Medical School, Boston, Massachusetts", "Harvard Medical School"),
        ("Mayo Clin, Ctr Clin Trials, Rochester, MN 55905 USA", "Mayo Clin"),
        ("CERN, Geneva, Switzerland", "CERN"),
        ("Acme Inc., 100 University Ave, Toronto, Canada", "Acme Inc"),
    ],
)
def test_the_institution_is_found_wherever_it_stands(text, institution):
    assert parse_address(text).institution.text == institution


def test_abbreviating_keeps_places_apart():
    assert keys("Univ Geneva")[0] != keys("Univ Genoa")[0]
    assert keys("Indiana Univ")[0] != keys("Indian Univ")[0]


@pytest.mark.parametrize("text", ["", " , ,", "Italy", "---"])
def test_an_address_may_name_no_institution(text):
    assert parse_address(text).institution is None


def test_addresses_are_read_together_as_each_is_alone():
    pieces = [
        "Dept Chem",
        "MIT",
        "Univ Oslo",
        "Lab 5",
        "Boston",
        "MA 02139 USA",
        "Norway",
        "the",
        " ",
    ]
    draw = random.Random(0)
    texts = [",".join(draw.choices(pieces, k=draw.randrange(6))) for _ in range(200)]
    assert list(Addresses.of(Strings.of(texts))) == list(map(parse_address, texts))
    assert not list(Addresses.of(Strings.of([])))
