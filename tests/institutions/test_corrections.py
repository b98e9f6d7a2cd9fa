"""The correction `institution,TEXT,NAME`."""

import pytest

from ldadual import UserError
from ldadual.institutions.corrections import corrected, unmet_texts
from ldadual.store.pending import Pending
from ldadual.store.result import StoredResult
from tests.pipeline.folders import QUICK, contents, done, persons, report, rows, write_corrections

TEXTS = [
    "Reef University, Bergen, Norway",
    "Dept Biol, Reef Univ, Bergen, Norway",
    "Tide College, Lund, Sweden",
    "Reef University and Tide College",
    "Oslo, Norway",
]
REEF, TIDE = "Reef University", "Tide College"


@pytest.fixture(scope="module")
def corpus(corpus_with):
    return corpus_with(TEXTS)


@pytest.mark.parametrize(
    ("given", "expected"),
    [
        ([], [REEF, REEF, TIDE, f"{REEF}+{TIDE}", ""]),
        ([("reef university", "RU")], ["RU", "RU", TIDE, f"RU+{TIDE}", ""]),
        ([(TIDE, "TIDE college")], [REEF, REEF, "TIDE college", f"{REEF}+TIDE college", ""]),
        ([(TIDE, REEF)], [REEF, REEF, REEF, REEF, ""]),
        ([(TIDE, "Reef Univ")], [REEF, REEF, REEF, REEF, ""]),
        ([(TEXTS[1], "New")], [REEF, "New", TIDE, f"{REEF}+{TIDE}", ""]),
        ([(TEXTS[3], "New")], [REEF, REEF, TIDE, f"New+{TIDE}", ""]),
        ([(TEXTS[4], TIDE)], [REEF, REEF, TIDE, f"{REEF}+{TIDE}", TIDE]),
        ([("Reef Univ", "Reef Univ")], [REEF, "Reef Univ", TIDE, f"{REEF}+{TIDE}", ""]),
        ([(TIDE, REEF), (REEF, "C")], ["C", "C", "C", "C", ""]),
        ([(TIDE, REEF), (TIDE, "C")], [REEF, REEF, "C", f"{REEF}+C", ""]),
        ([(TIDE, "C"), ("C", TIDE)], [REEF, REEF, TIDE, f"{REEF}+{TIDE}", ""]),
    ],
)
def test_rows_move_merge_and_rename_in_their_order(corpus, named_in, given, expected):
    found = corrected(corpus.institutions, given)
    found.check(len(TEXTS))
    assert ["+".join(name for name, _ in each) for each in named_in(corpus, found)] == expected
    assert list(found.names) == sorted(
        {name for each in expected for name in each.split("+")} - {""}
    )
    assert not unmet_texts(corpus.institutions, given)


def test_a_renamed_institution_keeps_its_country_and_spellings(corpus):
    found = corrected(corpus.institutions, [(REEF, "A"), (TEXTS[4], "B")])
    assert [found.country_codes[each] for each in found.country] == ["NO", "NO", "SE"]
    assert found.spellings.texts(0) == ["Reef Univ", REEF]


def test_rows_last_across_nights_and_can_be_withdrawn(cli, write_records, tmp_path):
    def records(name, texts):
        authors = ([{"name": "Ann Oste", "affiliation": text}] for text in texts)
        listed = [{"key": f"{name}{n}", "title": name, "authors": a} for n, a in enumerate(authors)]
        return write_records(tmp_path / f"{name}.jsonl", listed)

    def names():
        return [row["institution"] for row in rows(out / "institutions.csv")]

    out, table, first = tmp_path / "out", tmp_path / "c.csv", records("kelp", TEXTS[1:3])
    cli("run", first, "--out", out, *QUICK)
    before, found = contents(out, less=("run.json", "changes.csv")), persons(out)
    write_corrections(table, "institution,Reef Univ,=Reef", "institution,Nowhere,X")
    cli("update", "--out", out, "--add-corrections", table)
    assert names() == ["'=Reef", TIDE]
    assert persons(out) == found and not {"merge", "evidence", "resolve-update"} & {*done(out)}
    assert "no institution, affiliation or spelling 'Nowhere'" in str(report(out)["warnings"])
    cli("update", "--out", out, "--corrections", write_corrections(table))
    assert contents(out)["affiliations.csv"] == before["affiliations.csv"]
    assert contents(out)["persons.npz"] == before["persons.npz"]

    pending, result = Pending(out), StoredResult.open(out)
    pending.add(result, [("institution", "Reef Univ", "B")])
    pending.add(result, [("institution", "B", "A")])
    with pytest.raises(UserError, match="no institution"):
        pending.add(result, [("institution", "Nowhere", "A")])
    second = records("coral", TEXTS[:1])
    cli("update", second, "--out", out)
    cli("run", first, second, "--out", out, *QUICK)
    assert names() == ["A", TIDE]
    assert [row["institution"] for row in rows(out / "affiliations.csv")] == ["A", "A", TIDE]
