"""Reading ROR's dump, and linking to it. All organisations are invented."""

import json

import pytest

import ldadual
from ldadual import UserError
from ldadual.institutions.registry import Registry
from tests.pipeline.folders import QUICK, contents, done, rows

REEF = "Dept Biol, Reef Univ, Bergen, Norway"


@pytest.fixture(scope="module")
def registry(dump):
    return Registry.of(dump)


def ids_of(corpus):
    found = corpus.institutions
    ids = [*found.ror, ""]
    return [ids[each].rpartition("/")[2] for each in found.rows(corpus).institution]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (REEF, ["0reef"]),
        ("University of Reef, Lund", ["0lund"]),
        ("Reef University", [""]),
        ("Reef University, Lima, Peru", [""]),
        ("Reef Agr Univ, Bergen, Norway", ["0agri"]),
        ("Reef Normal Univ, Bergen, Norway", [""]),
        ("KIOR, 5020 Bergen, Norway", ["0kior"]),
        ("Kelmar Ocean Institute, Bergen, Norway", ["0kior"]),
        ("Dornach Institute, Reef University, Bergen, Norway", ["0reef"]),
        ("Kelmar Inst Ocean Res, Reef University, Bergen, Norway", ["0reef", "0kior"]),
        ("Acmora Research Labs, Dublin, Ireland", ["0acme"]),
        ("Tide University, Bergen, Norway", [""]),
        ("---", [""]),
        ("Bergen, Norway", [""]),
    ],
)
def test_links(corpus_with, registry, text, expected):
    assert ids_of(corpus_with([text], registry=registry)) == expected


def test_the_registry_gives_its_name_and_country(resolved, registry):
    found = resolved("Kelmar Inst Ocean Res", registry=registry)
    assert found == [("Kelmar Institute of Ocean Research", "NO")]


def in_schema_1(record):
    place, (name, *acronyms) = record["locations"][0]["geonames_details"], record["names"]
    return {
        "id": record["id"],
        "status": record["status"],
        "types": [kind.title() for kind in record["types"]],
        "name": name["value"],
        "labels": [],
        "aliases": [],
        "acronyms": [each["value"] for each in acronyms],
        "addresses": [{"city": place["name"], "lat": place["lat"], "lng": place["lng"]}],
        "country": {"country_code": place["country_code"], "country_name": "?"},
        "relationships": [each | {"type": "Parent"} for each in record["relationships"]],
    }


@pytest.mark.parametrize("convert", [dict, in_schema_1])
def test_json_in_either_schema_is_the_same_registry(organisations, registry, convert, tmp_path):
    (tmp_path / "ror.json").write_text(json.dumps(list(map(convert, organisations))))
    assert Registry.of(tmp_path / "ror.json").digest == registry.digest


def test_an_index_of_another_version_is_made_again(dump, registry, tmp_path):
    old = Registry.of(dump)
    old.parameters["version"], old.index.key[:] = "0.0.1", 0
    old.save(tmp_path / "registry.npz")
    assert Registry.of(tmp_path / "registry.npz").digest == registry.digest


@pytest.mark.parametrize(
    "text", ["", "[]", "id,name\n1,Reef", '[{"title": "Kelp"}]', "[1]", '{"items": []}', "[{"]
)
def test_something_else_is_refused(text, tmp_path):
    (tmp_path / "ror.json").write_text(text)
    with pytest.raises(UserError, match=r"ror\.json"):
        Registry.of(tmp_path / "ror.json")


def test_a_result_indexes_it_once_and_updates_keep_it(cli, dump, write_records, tmp_path):
    def records(name, affiliation):
        record = {"key": name, "authors": [{"name": "Ann Oste", "affiliation": affiliation}]}
        return write_records(tmp_path / f"{name}.jsonl", [record | {"title": f"{name} growth"}])

    out, copy, first = tmp_path / "out", tmp_path / "ror.zip", records("kelp", REEF)
    copy.write_bytes(dump.read_bytes())
    run = "run", first, "--out", out, "--registry", copy, *QUICK
    cli(*run)
    cli("ingest", first, "--registry", copy, "-o", tmp_path / "corpus.npz")
    stored = ldadual.Corpus.load(out / "corpus.npz").digest
    assert ldadual.Corpus.load(tmp_path / "corpus.npz").digest == stored
    assert ldadual.ingest(first, registry=out / "registry.npz").digest == stored
    cli(*run)
    assert not done(out)

    before = contents(out)
    copy.write_bytes(dump.read_bytes()[:-40])
    assert "cut off" in cli(*run, code=1).stderr.splitlines()[-1]
    copy.unlink()
    assert "ror.zip" in cli(*run, code=1).stderr.splitlines()[-1]
    assert contents(out) == before

    cli("update", records("coral", "KIOR, Bergen"), "--out", out)
    assert "registry" not in done(out)
    assert {row["institution"]: row["ror"] for row in rows(out / "institutions.csv")} == {
        "Reef University": "https://ror.org/0reef",
        "Kelmar Institute of Ocean Research": "https://ror.org/0kior",
    }
