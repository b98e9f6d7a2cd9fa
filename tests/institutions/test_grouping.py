"""Which spellings are one institution, without a registry."""

import pytest

ONE = [
    (
        "Tech Univ Munich, Dept Phys, D-85748 Garching, Germany",
        "Technical University of Munich, Munich, Germany",
        "Physik-Department, TU München, Garching",
    ),
    ("Radboud Univ Nijmegen, Nijmegen, Netherlands", "Radboud University, Nijmegen"),
    ("Tsing Hua University, Beijing, China", "Tsinghua Univ, Beijing, Peoples R China"),
    ("Chulalongkorn University, Bangkok, Thailand", "Chulalongkom University, Bangkok, Thailand"),
    ("Yale School of Law, New Haven, CT, USA", "Yale Univ, New Haven, CT 06520 USA"),
    ("Kelmar Institute of Ocean Research, Bergen, Norway", "KIOR, Bergen, Norway"),
    ("Univ Calif San Diego, San Diego, CA USA", "University of California, La Jolla, California"),
    ("University of Miami Kelmar School of Law, Miami, FL", "Univ Miami, Miami, FL USA"),
    ("Reef University Data Project, Bergen, Norway", "Reef Univ, Bergen, Norway"),
    ("Huazhong Agr Univ, Wuhan, China", "Huazhong Agricultural Unviersity, Wuhan"),
    ("Dept of Biology; Reef University; Oslo, Norway", "Reef Univ, Oslo, Norway"),
]
TWO = [
    ("Natl Taiwan Univ, Taipei, Taiwan", "Natl Taiwan Normal Univ, Taipei, Taiwan"),
    ("Katholieke Univ Leuven, Louvain, Belgium", "Univ Catholique Louvain, Louvain, Belgium"),
    ("Univ Hosp, Basel, Switzerland", "Univ Hosp, Zurich, Switzerland"),
    ("Miami University, Oxford, OH, USA", "University of Miami, Coral Gables, FL, USA"),
    ("University of California, Davis, CA", "University of California, Irvine, CA"),
    ("Northeastern Univ, Boston, MA USA", "Northeastern Univ, Shenyang, Peoples R China"),
    ("Oslo University Hospital, Oslo, Norway", "University of Oslo, Oslo, Norway"),
]


@pytest.mark.parametrize("texts", ONE)
def test_spellings_of_one_institution(resolved, texts):
    (name, country), *others = set(resolved(*texts))
    assert name and country and not others


@pytest.mark.parametrize("texts", TWO)
def test_near_twins_stay_apart(resolved, texts):
    assert len({name for name, _ in resolved(*texts)} - {""}) == 2


def test_an_institution_is_shown_by_its_fullest_spelling(resolved):
    assert resolved(*ONE[0])[0] == ("Technical University of Munich", "DE")


def test_a_unit_stands_for_the_university_that_its_city_gives_it(resolved):
    unit = "Kelmar Laboratory, "
    texts = [f"{unit}Reef Univ, {postcode} Bergen, Norway" for postcode in (5020, 5021)]
    found = resolved(*texts, f"{unit}Bergen, Norway", f"{unit}Lund, Sweden")
    assert [name for name, _ in found] == ["Reef Univ"] * 3 + ["Kelmar Laboratory"]


def test_a_part_counts_as_the_whole_that_it_mostly_stands_with(resolved):
    part, whole = "Dornach Institute, ", "KMRC, "
    texts = [f"{part}{whole}{postcode} Bergen, Norway" for postcode in (5020, 5021)]
    texts += [f"Dept {each}, {whole}Bergen, Norway" for each in ("Biol", "Phys")]
    assert set(resolved(*texts, f"{part}Bergen, Norway")) == {("KMRC", "NO")}


def test_a_hospital_leaves_its_university_its_whole_name(resolved):
    found = resolved("Sixth Affiliated Hospital of Kel Mar University, Guangzhou, China")
    assert found == [("Kel Mar University", "CN")]


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Government Medical College and Hospital", "Government Medical College and Hospital"),
        ("Kelmar University & Shandong Academy of Medical Sciences", "Kelmar University"),
        ('Hospital General "Ann Oste"', 'Hospital General "Ann Oste"'),
    ],
)
def test_a_name_is_not_cut_short(resolved, text, name):
    assert resolved(f"{text}, Pune, India")[0][0].removesuffix(", Pune") == name


def test_a_name_is_kept_when_a_fuller_spelling_arrives(corpus_with, resolved):
    first = corpus_with(ONE[0][:1])
    assert set(resolved(*ONE[0], previous=first.institutions)) == {("Tech Univ Munich", "DE")}


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Reef Institute, Berlin, DE", "DE"),
        ("Reef University, Perth, WA", "AU"),
        ("Reef University, Seattle, WA", "US"),
        ("Universidade Costeira, Florianópolis, SC", "BR"),
        ("Dept Biol, Coast Univ, Tbilisi, Georgia", "GE"),
        ("Coast Univ, Atlanta, Georgia", "US"),
        ("Reef Hospital, Boston, Massachusetts.", "US"),
        ("Sea University, Busan, Korea, Republic of", "KR"),
        ("Sea University, Korea, Democratic People's Republic of", "KP"),
        ("Sea University, Korea (North)", "KP"),
        ("Sea University, Congo, The Democratic Republic of the", "CD"),
        ("Sea Univ, Hong Kong, Peoples R China", "HK"),
        ("Reef Univ, Glasgow, Lanark, Scotland", "GB"),
        ("Reef University, Cambridge", ""),
        ("Reef University", ""),
    ],
)
def test_countries(resolved, text, code):
    assert resolved(text)[0][1] == code
