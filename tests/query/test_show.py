import pytest

ORCID = "0000-0002-1825-0097"
RECORDS = [
    {"title": "Tidal reefs", "venue": "Sea", "year": 2001, "authors": ["Ann Öste", "Bo Lund"]},
    {"title": "Reefs at night", "venue": "Sea", "year": 2004, "authors": ["Bo Lund", "Ann Öste"]},
    {"title": "Reefs again", "venue": "Coast", "year": 2004, "authors": ["A. Öste", "Cy Dorn"]},
    {"title": "Sorting", "authors": [{"name": "Ann Oste", "orcid": ORCID}, "Di Vale"]},
]
MERGES = [("r000#1", "r001#2", 0.9), ("r000#1", "r002#1", 0.8)]


def counts(items):
    return {item["text"]: item["records"] for item in items}


def test_a_name_shows_each_of_its_persons(made_result, ask):
    result = made_result(RECORDS, MERGES)
    found = ask("show", result, "ann oste")
    reefs, sorting = found["persons"]
    assert reefs["id"] == result.ids[result.persons.label[0]]
    assert counts(reefs["spellings"]) == {"Ann Öste": 2, "A. Öste": 1}
    assert reefs["years"] == {"2001": 1, "2004": 2}
    assert counts(reefs["coauthors"]) == {"Bo Lund": 2, "Cy Dorn": 1}
    assert counts(reefs["venues"]) == {"Sea": 2, "Coast": 1}
    assert [record["mention"] for record in reefs["records"]] == ["r001#2", "r002#1", "r000#1"]
    assert sum(topic["share"] for topic in reefs["topics"]) == pytest.approx(1, abs=1e-3)
    assert "reefs" in [word for topic in reefs["topics"] for word in topic["words"]]
    assert (sorting["years"], sorting["venues"], sorting["known_ids"]) == ({}, [], [ORCID])
    assert found["near_names"] == ["A. Öste"]


def test_an_id_a_mention_or_an_orcid_shows_one_person(made_result, ask):
    result = made_result(RECORDS, MERGES)
    person = result.ids[result.persons.label[result.corpus.find_mention("r003#1")]]
    for query in (person, person.upper(), "r003#1", ORCID):
        assert [found["id"] for found in ask("show", result, query)["persons"]] == [person]


def test_an_unknown_name_fails_with_near_names(made_result, cli):
    failed = cli("show", made_result(RECORDS).folder, "Bo", "Lunt", code=1)
    assert failed.stdout == ""
    assert "near names: Bo Lund" in failed.stderr


def test_a_shared_name_lists_the_latest_records_unless_all_are_asked_for(made_result, cli):
    records = [{"year": 2000 + year, "authors": ["Ann Oste"]} for year in range(9)]
    result = made_result(records, [("r000#1", f"r00{other}#1", 1) for other in range(1, 8)])
    brief = cli("show", result.folder, "Ann Oste").stdout
    assert "r007#1" in brief and "r000#1" not in brief and "and 3 more" in brief
    assert "r000#1" in cli("show", result.folder, "Ann Oste", "--all").stdout
    assert "r000#1" in cli("show", result.folder, result.ids[0]).stdout


def test_a_retired_id_leads_to_its_successor(cli, ask, write_records, tmp_path):
    out, records = tmp_path / "out", [["Ann Oste"], ["Ann Lund"], ["Bo Dorn"]]
    cli("run", write_records(tmp_path / "in.jsonl", records), "--out", out)
    *anns, bo = (ask("show", out, name)["persons"][0]["id"] for (name,) in records)
    table = tmp_path / "fix.csv"
    table.write_text("action,mention,other\nsame,r000#1,r001#1\n")
    shorter = write_records(tmp_path / "in.jsonl", records[:2])
    cli("run", shorter, "--out", out, "--corrections", table, "--max-change", 1)

    kept, retired = sorted((ask("show", out, each) for each in anns), key=lambda f: f["note"])
    assert kept["persons"] == retired["persons"]
    assert kept["note"] == "" and kept["query"] in retired["note"]
    assert "retired" in cli("show", out, bo, code=1).stderr


def test_a_result_without_titles_is_shown(made_result, cli, ask):
    result = made_result([["Ann Oste"]])
    assert ask("show", result, "Ann Oste")["persons"][0]["topics"] == []
    assert "r000#1" in cli("show", result.folder, "Ann Oste").stdout


def test_a_label_finds_its_person(sample_result, ask):
    namesakes = ask("show", sample_result, "Chen, Wei")["persons"]
    assert len(namesakes) > 1
    one, other = namesakes[:2]
    assert ask("show", sample_result, other["label"])["persons"] == [other]
    sides = ask("explain", sample_result, one["label"], other["label"])["sides"]
    assert [side["person"] for side in sides] == [one["id"], other["id"]]
