"""Tables with a row for each author. All records are invented."""

import pytest

import ldadual

KEYLESS = "title,author\n"
CASES = {
    "no key, in any order": (
        KEYLESS + "Reef tides,Bo Lund\nMoth traps,Al Oste\nReef tides,Ida Velk\nReef tides,Bo Lund",
        [["Al Oste"], ["Bo Lund", "Ida Velk"]],
    ),
    "keys tell equal titles apart": (
        "key,title,author\n1,Valve,Bo Lund\n2,Valve,Al Oste\n1,Valve,Ida Velk",
        [["Al Oste"], ["Bo Lund", "Ida Velk"]],
    ),
    "a blank author, and a stray list": (
        "key,author\n1,Bo Lund\n2,Al Oste; Bo Lund\n1,\n1,Ida Velk",
        [["Al Oste", "Bo Lund"], ["Bo Lund", "Ida Velk"]],
    ),
    "namesakes on an ordered byline": (
        KEYLESS + "Reef tides,Y. Wang\nReef tides,Bo Lund\nReef tides,Y. Wang",
        [["Y. Wang", "Bo Lund", "Y. Wang"]],
    ),
    "positions": (
        "title,author,position,affiliation\nReef tides,Y. Wang,10,A\nReef tides,Bo Lund,1,B\n"
        "Reef tides,Y. Wang,2,A\nReef tides,Bo Lund,1,C",
        [["Bo Lund", "Y. Wang", "Y. Wang"]],
    ),
    "a recurring title": (
        KEYLESS + "Editorial,Bo Lund\nEditorial,Al Oste\nReef tides,Bo Lund\nReef tides,Al Oste",
        [["Al Oste"], ["Bo Lund"], ["Bo Lund", "Al Oste"]],
    ),
    "duplicates of a paper by one author": (
        KEYLESS + "Reef tides,Bo Lund\nReef tides,B. Lund",
        [["B. Lund"], ["Bo Lund"]],
    ),
    "a table of whole bylines": (
        KEYLESS + "Reef tides,Bo Lund\nReef tides,Al Oste\nMoth traps,Al Oste; Ida Velk",
        [["Al Oste"], ["Al Oste", "Ida Velk"], ["Bo Lund"]],
    ),
}


@pytest.mark.parametrize("case", CASES)
def test_which_rows_are_one_record(save, records_of, case):
    text, bylines = CASES[case]
    records = records_of(ldadual.ingest(save(text + "\n")))
    assert sorted(record.authors for record in records.values()) == bylines


def test_rows_with_one_position_give_their_author_every_affiliation(save):
    corpus = ldadual.ingest(save(CASES["positions"][0] + "\n"))
    assert set(corpus.mention_affiliations.texts(0)) == {"B", "C"}


def test_scattered_rows_are_rewritten_in_place(save, tmp_path):
    text = KEYLESS + "Reef tides,Bo Lund\nMoth traps,AL OSTE\nReef tides,Al Oste\n"
    path = save(text)
    result = ldadual.disambiguate(path, chains=1, iterations=2)
    [written] = result.rewrite(path, tmp_path / "new")
    lines = written.read_text(encoding="utf-8-sig").splitlines()
    assert [line[:14].title() for line in lines[1:]] == [
        "Reef Tides,Bo ",
        "Moth Traps,Al ",
        "Reef Tides,Al ",
    ]
