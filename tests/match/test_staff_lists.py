"""Reading a staff list as an office keeps it. All names are invented."""

import pytest

from ldadual import UserError
from ldadual.match.alignment import align, essential, may_fit
from ldadual.match.roster import read_roster


@pytest.mark.parametrize(
    ("cells", "names"),
    [
        ({"Name": "Okkonen", "First name": "Tuuli"}, ["Okkonen, Tuuli"]),
        ({"Name": "Tuuli", "Surname": "Okkonen"}, ["Okkonen, Tuuli"]),
        ({"Name": "Tuuli Okkonen", "First name": "Tuuli"}, ["Tuuli Okkonen"]),
        ({"Name": "Tuuli Okkonen", "Initials": "TO"}, ["Tuuli Okkonen"]),
        ({"Name": "Kalaivani", "Initial": "T"}, ["Kalaivani, T"]),
        ({"Name": "Prakath Kumar", "Initial": "R"}, ["Prakath Kumar, R"]),
        ({"name": "Chen, W", "First name": "W"}, ["Chen, W"]),
        ({"Name": "Wei", "First name": "Wei"}, ["Wei, Wei"]),
        ({"Nom": "Oste", "Prénom": "Anne"}, ["Oste, Anne"]),
        ({"Last Name": "Oste", "Given name": "Ann", "Middle": "B."}, ["Oste, Ann B."]),
        ({"Achternaam": "Dalm", "Tussenvoegsel": "van", "Voornaam": "Jan"}, ["van Dalm, Jan"]),
        ({"Name of the Faculty": "Dr.(Mrs.) T.Kalaivani, M.E., Ph.D."}, ["T.Kalaivani"]),
        ({"Employee name": "Kalaivani D/O Thirumalai"}, ["Kalaivani Thirumalai"]),
        ({"Name": "Dott.ssa Tuuli Okkonen"}, ["Tuuli Okkonen"]),
        ({"Name": "PROF. DR.-ING. ANN OSTE"}, ["ANN OSTE"]),
        ({"Name": "Oste, Prof. Dr. rer. nat. Ann"}, ["Oste, Ann"]),
        ({"Name": "MS Okkonen"}, ["MS Okkonen"]),
        ({"Name": "Sri Devi Rangavel"}, ["Sri Devi Rangavel"]),
        ({"Name": "Drew Profitt"}, ["Drew Profitt"]),
        ({"Name": "Ann Oste (née Lund)"}, ["Ann Oste", "Lund, Ann"]),
        (
            {"Name": "Oste, Ann", "Former name": "Ann Lund; Velk"},
            ["Oste, Ann", "Ann Lund", "Velk, Ann"],
        ),
        ({"Name": "Ann Oste", "Maiden name": "-", "Supervisor name": "Bo Lund"}, ["Ann Oste"]),
    ],
)
def test_names_in_any_columns_and_with_titles(cells, names):
    assert read_roster([cells])[0].names == names


@pytest.mark.parametrize(
    ("cells", "years"),
    [
        ({"Date of Joining": "01/07/2019", "Date of leaving": "present"}, (2019, 0)),
        ({"Start year": 2019.0, "End": "2021-03-31"}, (2019, 2021)),
        ({"Years of employment": "2019-2021"}, (2019, 2021)),
        ({"Employed": "2019-09-01 to 2021-03-31"}, (2019, 2021)),
        ({"Employed": "2019–"}, (2019, 0)),
    ],
)
def test_years_of_employment(cells, years, caplog):
    [entry] = read_roster([{"Name": "Ann Oste", **cells}])
    assert (entry.start, entry.end) == years and not caplog.text


def test_ids_are_read_from_links_and_one_that_excel_rounded_is_refused(caplog):
    link = "https://www.scopus.com/authid/detail.uri?authorId=57000000001"
    first, second = read_roster(
        [
            {"Name": "Ann Oste", "Scopus ID": f"{link}; 7000000002", "ResearcherID": "a-1234-2010"},
            {"Name": "Bo Lund", "Scopus ID": "5.7E+10", "ResearcherID": "N/A"},
        ]
    )
    assert first.ids["scopus"] == ["scopus:57000000001", "scopus:7000000002"]
    assert first.ids["researcher"] == ["wos:A-1234-2010"] and not second.ids["scopus"]
    assert caplog.messages == [
        "warning: the column Scopus ID of row 2 holds no Scopus id, and is not used"
    ]


def test_surnames_alone_are_refused_or_warned_of(caplog):
    with pytest.raises(UserError, match="surname and first name"):
        read_roster([{"Surname": "Oste", "Rufname": "Ann"}])
    read_roster([{"Name": "Oste", "Rufname": "Ann"}])
    assert "most names are one word" in caplog.text


@pytest.mark.parametrize(
    ("roster", "author", "fits"),
    [
        ("kalaivani thirumalai", "t kalaivani", True),
        ("t kalaivani", "kalaivani thirumalai", True),
        ("prakath kumar rangavel", "r prakath kumar", True),
        ("udhayakiran shanvel", "s udhaya kiran", True),
        ("udhaya kiran s", "udhayakiran shanvel", True),
        ("harminder tolvane", "harminder harminder", True),
        ("satheesh rangavel", "r sathish", True),
        ("mohammad tolvane", "md tolvane", True),
        ("kalaivani thirumalai", "s kalaivani", False),
        ("kalaivani thirumalai", "kalaivani thangavel", False),
        ("wei chen", "wen chen", False),
    ],
)
def test_names_fit_in_any_order(roster, author, fits):
    one, other = (essential(tuple(name.split())) for name in (roster, author))
    assert (may_fit(one, other) and align(one, other).fits) == fits
