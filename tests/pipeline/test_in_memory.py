"""`disambiguate` gives what `run` gives, with no folder."""

import subprocess
import sys

import pandas as pd
import polars as pl
import pytest

import ldadual
from tests.pipeline.folders import write_corrections


@pytest.fixture(scope="module")
def records(sample_records):
    """With gaps, which a frame fills with NaN or null."""
    some = [r | {"authors": [{"name": name} for name in r["authors"]]} for r in sample_records[:40]]
    some[0]["authors"][0]["affiliation"] = "Reef Institute"
    some[1]["citations"] = 3
    return [r | {"year": int(r["year"])} for r in some] + [{"key": "bare", "authors": []}]


@pytest.fixture(scope="module")
def published(records, write_records, tmp_path_factory):
    folder = tmp_path_factory.mktemp("published")
    ldadual.run(write_records(folder / "records.jsonl", records), folder / "out", seed=2)
    return ldadual.Result.open(folder / "out")


@pytest.mark.parametrize("form", [iter, pd.DataFrame, pl.DataFrame])
def test_dicts_and_frames_give_the_tables_of_a_run(form, records, published, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = ldadual.disambiguate(form(records), seed=2)
    for table in ("mentions", "persons", "authors"):
        rows = getattr(result, table)()
        assert rows == getattr(published, table)()
        assert len(pd.DataFrame(rows)) == len(pl.DataFrame(rows)) == len(rows)
    assert not list(tmp_path.iterdir())


def test_it_answers_as_an_opened_result_does(records, published):
    result = ldadual.disambiguate(records, seed=2)
    one, other = (f"{record['key']}#1" for record in records[:2])
    for ask in (
        lambda r: r.show("wei chen"),
        lambda r: r.explain(one, other),
        lambda r: r.network().edges,
        lambda r: r.match([{"name": "Osric Pellam"}]),
        lambda r: r.match(records=[records[3] | {"key": "new", "title": "More on joins"}]),
    ):
        assert ask(result) == ask(published)


def test_a_frame_of_an_export_is_read_as_the_export(sample_data):
    path, quick = sample_data / "scopus.csv", {"chains": 1, "iterations": 5}
    from_frame = ldadual.disambiguate(pd.read_csv(path), **quick)
    assert from_frame.authors() == ldadual.disambiguate(path, **quick).authors()


@pytest.mark.parametrize(
    ("given", "message"),
    [
        ([], "no records"),
        ({"authors": []}, "list of dicts"),
        ([{"authors": ["Ann Oste"]}, 7], "record 2 is int"),
        ([{"authors": ["Ann Oste"]}, {"title": "Moths"}], 'line 2: .*"authors"'),
        (pd.DataFrame({"title": ["Moths"], "year": [2001]}), "^records: .*column of authors"),
    ],
)
def test_a_fault_is_told_in_one_line(given, message):
    with pytest.raises(ldadual.UserError, match=message):
        ldadual.disambiguate(given)


def test_pandas_is_optional():
    code = (
        "import sys; sys.modules['pandas'] = sys.modules['polars'] = None; import ldadual;"
        "assert len(ldadual.disambiguate([{'authors': ['Ann Oste']}]).authors()) == 1"
    )
    subprocess.run([sys.executable, "-c", code], check=True)


def test_trusted_ids_and_every_kind_of_correction_hold_as_in_a_run(write_records, tmp_path):
    paper = {"title": "Salt marsh creep under rising tides", "venue": "Notes", "year": 2019}
    records = [
        {"key": "a", "title": "Moths", "authors": [{"name": "Wang, W.", "id": 7}, "Bo Lund"]},
        {"key": "b", "title": "Quarks", "authors": [{"name": "Wang, Wei", "id": 7}, "Al Oste"]},
        paper | {"key": "c", "authors": ["Ilka Brünnholt"]},
        paper | {"key": "d", "authors": ["Ilka Brünnholt"]},
    ]
    fixes = write_corrections(tmp_path / "fixes.csv", "distinct,c,d", "move,d#1,new")
    options = {"corrections": fixes, "trust_ids": "id", "threshold": 0.9999, "iterations": 2}
    result = ldadual.disambiguate(records, **options)
    person = [row["person"] for row in result.mentions()]
    assert person[0] == person[2] and person[4] != person[5]
    assert [row["work"] for row in result.records()] == ["a", "b", "c", "d"]
    ldadual.run(write_records(tmp_path / "records.jsonl", records), tmp_path / "out", **options)
    stored = ldadual.Result.open(tmp_path / "out")
    assert result.mentions() == stored.mentions()

    new = [{"title": "Ferns", "authors": [{"name": "Wang, W.", "id": 7}]}]
    assert [answers.match(records=new)[0]["person"] for answers in (result, stored)] == [
        person[0]
    ] * 2
