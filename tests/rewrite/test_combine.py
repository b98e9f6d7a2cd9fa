"""`combine`, read back with independent readers and compared with the result's own tables.

All records are invented, apart from the real exports beside the checkout.
"""

import csv
import json
import os
import re
from collections import defaultdict

import pytest
import rispy
import wosfile

import ldadual
from ldadual.rewrite.references import parse_reference, reference_spans
from tests.ingest.samples import SAMPLES
from tests.rewrite import other_tools

QUICK = {"topics": 2, "chains": 1, "iterations": 2}

WOS = """FN Clarivate Analytics Web of Science
VR 1.0
PT J
AU Brunnholt, I
   Lund, B
AF Brunnholt, Ilka
   Lund, Bo
CA Reef Study Group
TI TIDES OF POROUS ROCK
SO MARINE NOTES
DT Article
DE tides; Rock
AB Tides turn.
C1 [Brunnholt, Ilka] Univ Nordhavn, Dept Biol, Bergen, Norway.
   [Lund, Bo] Lakemouth Univ, Boston, MA 02115 USA.
CR Velk B, 1999, REEF REP, V12, P345, DOI 10.1234/OUT
   Tesk I., 2001, A HANDBOOK OF MUD
TC 7
J9 MAR NOTES
PY 2019
VL 4
BP 11
DI 10.1234/A
UT WOS:000990000000001
ER

PT J
AU Oste, A
AF Oste, Ann
TI Eelgrass after dredging
SO MARINE NOTES
CR Brunnholt I, 2019, MAR NOTES, V4, P11, DOI 10.1234/A
   Quiral R, 2018, PORT STUD, V2, P30
TC 0
J9 MAR NOTES
PY 2021
VL 6
BP 5
EP 9
UT WOS:000990000000002
ER

EF
"""
SCOPUS = [
    {
        "Authors": "Brünnholt I.; Lund B.",
        "Title": "Tides of porous rock",
        "Year": 2019,
        "Source title": "Marine Notes",
        "Volume": 4,
        "Issue": 2,
        "Page start": 11,
        "Page end": 14,
        "Cited by": 9,
        "DOI": "10.1234/a",
        "Authors with affiliations": "Brünnholt I., Department of Biology, University of Nordhavn, "
        "Bergen, Norway; Lund B., Oberfels University, Munich, Germany",
        "Abstract": "Tides turn, and the rock stays.",
        "Author Keywords": "Tides; pores",
        "References": "Quiral R., Cranes and their keepers, Port Studies, 2, (2018)",
        "EID": "2-s2.0-1",
    },
    {
        "Authors": "Quiral R.",
        "Title": "Cranes and their keepers",
        "Year": 2018,
        "Source title": "Port Studies",
        "Volume": 2,
        "Page start": 30,
        "Page end": 41,
        "References": "Velk B.; Tesk I., Old reefs, Reef Reports, 12, 3, pp. 345-350, (1999); "
        "Dalm J., New reefs, Reef Reports, 14, pp. 2-8, (2001)",
        "EID": "2-s2.0-2",
    },
]
OTHER = {
    "key": "own1",
    "title": "=Salt; marsh\nER\nPT J",
    "year": 2022,
    "authors": ["Bram Velk"],
    "references": ["10.1234/a", "10.1234/out", "A note on salt"],
}


@pytest.fixture
def combined(result_of, save, tmp_path):
    """Combine three small exports that overlap and cite each other, as a file of some ending."""
    with open(tmp_path / "scopus.csv", "w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(SCOPUS[0]))
        table.writeheader()
        table.writerows(SCOPUS)
    inputs = save(WOS, "wos.txt"), tmp_path / "scopus.csv", save(json.dumps(OTHER), "own.jsonl")
    result = result_of(*inputs)

    def combine(ending):
        assert result.combine(inputs, tmp_path / f"combined{ending}") == 4
        return tmp_path / f"combined{ending}"

    return combine


def test_each_field_comes_from_the_copy_that_has_it_best(combined):
    [tides] = (r for r in wosfile.records_from(str(combined(".txt"))) if r.get("DI"))
    assert {tag: tides[tag] for tag in "AU AF CA TI SO J9 VL IS BP EP TC AB DE DT".split()} == {
        "AU": ["Brunnholt-2, I", "Lund, B"],
        "AF": ["Brunnholt-2, Ilka", "Lund, Bo"],
        "CA": "Reef Study Group",
        "TI": "Tides of porous rock",
        "SO": "Marine Notes",
        "J9": "MAR NOTES",
        **{"VL": "4", "IS": "2", "BP": "11", "EP": "14", "TC": "9"},
        "AB": "Tides turn, and the rock stays.",
        "DE": ["tides", "Rock", "pores"],
        "DT": "Article",
    }


def test_an_address_has_its_institution_first_and_its_country_last_and_stands_once(combined):
    [tides] = (r for r in wosfile.records_from(str(combined(".txt"))) if r.get("DI"))
    ends = {
        name: sorted((address.split(", ")[0], address.split(", ")[-1]) for address in addresses)
        for name, addresses in tides.author_address.items()
    }
    assert [country for _, country in ends["Brunnholt-2, Ilka"]] == ["Norway."]
    assert [country for _, country in ends["Lund, Bo"]] == ["United States.", "Germany."]
    assert sorted(name for own in ends.values() for name, _ in own) == sorted(
        tides["C3"] if isinstance(tides["C3"], list) else tides["C3"].split("; ")
    )


def test_references_are_in_one_style_and_local_ones_are_counted(combined):
    path = combined(".txt")
    references = {r["UT"]: r["CR"] for r in wosfile.records_from(str(path))}
    outside = "Velk B, 1999, REEF REP, V12, P345, DOI 10.1234/OUT"
    tides = "Brunnholt-2 I, 2019, MAR NOTES, V4, P11, DOI 10.1234/a"
    cranes = "Quiral R, 2018, PORT STUDIES, V2, P30"
    assert references == {
        "WOS:000990000000001": [outside, "Tesk I., 2001, A HANDBOOK OF MUD", cranes],
        "WOS:000990000000002": [tides, cranes],
        "2-s2.0-2": [outside, "Dalm J, 2001, REEF REP, V14, P2"],
        "own1": [tides, outside, "A note on salt"],
    }
    assert other_tools.wos_citations(path) == other_tools.vosviewer_citations(path) == 4


def test_in_scopus_s_table_too(combined):
    path = combined(".csv")
    rows = {row["EID"]: row for row in other_tools.scopus_rows(path)}
    outside = "Velk B., Tesk I., Old reefs, Reef Reports, 12, 3, pp. 345-350, (1999)"
    assert rows["WOS:000990000000001"]["References"].startswith(outside)
    assert rows["own1"]["Title"] == "'=Salt; marsh ER PT J"
    assert other_tools.scopus_citations(path) == 4


def test_our_own_readers_find_the_local_citations_of_ris(combined):
    corpus = ldadual.ingest(combined(".ris"))
    assert (corpus.records, (corpus.cited[corpus.references.item] >= 0).sum()) == (4, 2)


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_format_can_be_combined(sample, result_of, save, tmp_path):
    path = save(SAMPLES[sample])
    result_of(path).combine(path, tmp_path / "all.ris")
    entries = rispy.load(tmp_path / "all.ris", encoding="utf-8")
    assert any(name.startswith("Brünnholt-2, I") for e in entries for name in e.get("authors", ()))


def test_refusals_write_nothing(cli, result_of, save, tmp_path):
    known, other = save(WOS, "wos.txt"), save("Authors,Title\nBo Lund,Counting reefs\n")
    result_of(known)

    def refusal(output, *inputs):
        return cli("combine", tmp_path / "made", known, *inputs, "-o", output, code=1).stderr

    assert "unknown ending" in refusal(tmp_path / "all.bib")
    assert "never overwritten" in refusal(known) and known.read_text() == WOS
    assert "lacks the record 'Counting reefs'" in refusal(tmp_path / "all.txt", other)
    assert not list(tmp_path.glob("all*"))
    cli("combine", tmp_path / "made", known, other, "-o", tmp_path / "all.txt", "--skip-unknown")
    assert len(other_tools.wos_records(tmp_path / "all.txt")) == 2


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_copies_of_a_private_export_are_private(cli, result_of, save, tmp_path):
    result_of(path := save(WOS, "wos.txt"))
    path.chmod(0o600)
    cli("combine", tmp_path / "made", path, "-o", tmp_path / "all.txt")
    cli("rewrite", tmp_path / "made", path, "-o", tmp_path / "clean")
    assert not any((tmp_path / n).stat().st_mode & 0o77 for n in ("all.txt", "clean/wos.txt"))


@pytest.mark.parametrize(
    "text",
    [
        "van Dalm JR, 2019, MAR NOTES, V4, P11, DOI 10.1234/a",
        "van Dalm J.R., Oste A., Tides, reefs and rock, Mar. Notes, 4, 2, pp. 11-14, (2019)",
        "van Dalm J.R.; Oste A., Tides, Mar. Notes, 4, SUPPL. 1, pp. 11-14, (2019)",
        "van Dalm, Jan R., Tides, Mar. Notes, 4, pp. 11-14, (2019)",
        "van Dalm, J.R., Oste, A., Tides (2019) Mar. Notes, 4 (2), pp. 11-14. , Reef Press",
        "[van Dalm, Jan R.; Oste, Ann]|[ur.1; ur.2]|Mar. Notes|2019|4|2|11-14||pub.1|3",
    ],
)
def test_each_vendor_s_references_are_taken_apart(text):
    assert parse_reference(text).as_wos().startswith("van Dalm JR, 2019, MAR NOTES, V4, P11")
    both = f"{text}; {text}"
    assert [both[begin:end] for begin, end in reference_spans(both)] == [text, text]


def read_back(path):
    """By key: the authors, the citations and the countries that an independent reader finds."""
    if path.suffix == ".txt":
        for record in wosfile.records_from(str(path)):
            names = record.get("AF", []) + [*filter(None, record.get("CA", "").split("; "))]
            addresses = re.sub(r"\[.*?] ", "", record.get("C1", "")).split("; ")
            yield record["UT"], names, record.get("TC", ""), addresses
    elif path.suffix == ".csv":
        for row in other_tools.scopus_rows(path):
            names = re.sub(r" \(\d+\)", "", row["Author full names"]).split("; ")
            yield row["EID"], names, row["Cited by"], row["Affiliations"].split("; ")
    else:
        for entry in rispy.load(path, encoding="utf-8", list_tags=["AU", "AD", "N1"]):
            counts = re.findall(r"^Cited By: (\d+)", "".join(entry.get("notes", ())))
            yield entry["id"], entry["authors"], "".join(counts), entry.get("author_address", [])


def assert_same_as_the_tables(inputs, folder):
    def table(name):
        with open(folder / "out" / name, encoding="utf-8-sig", newline="") as file:
            return list(csv.DictReader(file))

    ldadual.run(inputs, folder / "out", **QUICK)
    work = {row["record"]: row["work"] for row in table("records.csv")}
    label = {row["person"]: row["label"] for row in table("persons.csv")}
    authors, citations, countries = defaultdict(set), defaultdict(int), defaultdict(set)
    for row in table("mentions.csv"):
        authors[work[row["record"]]].add(label[row["person"]])
    for row in table("records.csv"):
        citations[row["work"]] = max(citations[row["work"]], int(row["citations"]))
    for row in table("affiliations.csv"):
        countries[work[row["record"]]] |= {row["country"]} - {""}
    every_country = set().union(*countries.values())

    for path in (folder / f"all{ending}" for ending in (".txt", ".csv", ".ris")):
        ldadual.Result.open(folder / "out").combine(inputs, path)
        found = list(read_back(path))
        assert sorted(key for key, *_ in found) == sorted(citations)
        for key, names, count, addresses in found:
            last_parts = {address.rstrip(".").rpartition(", ")[2] for address in addresses}
            assert sorted(names) == sorted(authors[key]) and int(count) == citations[key]
            assert last_parts & every_country == countries[key]
    assert every_country


def test_independent_readers_find_what_the_tables_hold(sample_data, tmp_path):
    assert_same_as_the_tables([sample_data / "scopus.csv", sample_data / "wos.txt"], tmp_path)


def test_and_in_two_real_exports_more_local_citations_than_in_one(shared, tmp_path):
    scopus, wos = sorted((shared / "formats").glob("same-search-*"))
    assert_same_as_the_tables([scopus, wos], tmp_path)
    alone = other_tools.wos_citations(wos)
    assert other_tools.wos_citations(tmp_path / "all.txt") > alone > 100
    assert other_tools.scopus_citations(tmp_path / "all.csv") > alone
    by_vosviewer = other_tools.vosviewer_citations
    assert by_vosviewer(tmp_path / "all.txt") > by_vosviewer(wos) > 100
