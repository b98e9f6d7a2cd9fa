import shutil

import pytest

from ldadual.store.result import StoredResult
from tests.pipeline.folders import (
    STEPS,
    contents,
    done,
    one_persons_mentions,
    persons,
    report,
    rows,
    write_corrections,
)


def titles(folder):
    return {row["record"]: row["title"] for row in rows(folder / "records.csv")}


@pytest.mark.parametrize("method", ["profiles", "paper"])
def test_new_records_join_their_persons_under_the_stored_options(
    method, cli, run, inputs, tmp_path
):
    out = tmp_path / "out"
    run(inputs / "first.jsonl", "--method", method, "--threshold", 0.4)
    before, classifier = persons(out), StoredResult.open(out).classifier.digest
    cli("update", inputs / "more.jsonl", "--out", out)

    after, result = persons(out), StoredResult.open(out, verify=True)
    assert set(done(out)) - set(STEPS) == {"merge", "fold-in", "resolve-update"}
    assert not {"ingest", "sample", "resolve-sharing", "resolve-variants"} & set(done(out))
    assert len(titles(out)) == 66
    assert sum(after[mention] == person for mention, person in before.items()) > 0.9 * len(before)
    assert {after[mention] for mention in after.keys() - before.keys()} & set(before.values())
    assert {"method": method, "threshold": 0.4}.items() <= result.persons.parameters.items()
    assert result.classifier.digest == classifier
    assert persons(out / "previous") == before
    assert not (out / "profiles.npz").is_symlink()


def test_records_are_replaced_and_removed(cli, out, sample_records, write_records, tmp_path):
    first, second = sample_records[:2]
    source = write_records(tmp_path / "new.jsonl", [first | {"title": "Mended."}])
    (tmp_path / "gone.txt").write_text(f"{second['key']}\nno/such\n")
    expected, before = titles(out) | {first["key"]: "Mended."}, persons(out)
    del expected[second["key"]]
    said = cli("update", source, "--remove", tmp_path / "gone.txt", "--out", out).stderr
    assert titles(out) == expected and "no/such" in said
    assert persons(out)[f"{first['key']}#1"] == before[f"{first['key']}#1"]


def test_the_same_update_twice_changes_nothing(cli, out, inputs):
    cli("update", inputs / "more.jsonl", "--out", out)
    before = persons(out)
    cli("update", inputs / "more.jsonl", "--out", out)
    assert (done(out), persons(out), rows(out / "changes.csv")) == ([], before, [])


def test_a_later_run_takes_its_inputs_as_the_whole_bibliography(cli, run, out, inputs):
    before = titles(out)
    cli("update", inputs / "more.jsonl", "--out", out)
    run(inputs / "first.jsonl")
    assert titles(out) == before


def test_corrections_alone_are_an_update_and_last(cli, out, inputs, tmp_path):
    a, b, *_ = one_persons_mentions(out)
    table = write_corrections(tmp_path / "c.csv", f"different,{a},{b}")
    cli("update", "--corrections", table, "--out", out)
    cli("update", inputs / "more.jsonl", "--out", out)
    assert persons(out)[a] != persons(out)[b]


def test_stale_topics_are_announced_until_a_run_samples_them_again(
    cli, run, out, sample_records, write_records, tmp_path
):
    one = write_records(tmp_path / "one.jsonl", sample_records[60:61])
    assert "stale" not in cli("update", one, "--out", out).stderr.replace(str(tmp_path), "")
    many = write_records(tmp_path / "many.jsonl", sample_records[:150])
    assert "topics have grown stale" in cli("update", many, "--out", out).stderr
    assert report(out)["topics_stale"]
    run(many)
    assert not report(out)["topics_stale"]


def test_new_files_are_read_as_the_runs_were(cli, run, tmp_path):
    (tmp_path / "a.csv").write_text("key,title,folk\na,Tidal reefs,Oste Ann;Lund Bo\n")
    (tmp_path / "b.csv").write_text("key,title,folk\nb,Tidal flats,Oste Ann;Lund Bo\n")
    run(tmp_path / "a.csv", "--column", "authors=folk", "--name-order", "surname-first")
    said = cli("update", tmp_path / "b.csv", "--out", tmp_path / "out").stderr
    assert "reading as before: name order surname-first" in said
    corpus = StoredResult.open(tmp_path / "out").corpus
    assert (corpus.records, list(corpus.names)) == (2, ["ann oste", "bo lund"])


def test_max_change_and_dry_run_guard_an_update(cli, out, tmp_path):
    before = contents(out, less=())
    (tmp_path / "gone.txt").write_text("\n".join(list(titles(out))[:30]))
    removal = ["update", "--remove", tmp_path / "gone.txt", "--out", out]
    cli(*removal, "--max-change", 0.1, code=3)
    assert "\ngone," in cli(*removal, "--dry-run").stdout
    assert contents(out, less=()) == before


def test_removing_every_record_is_refused(cli, out, tmp_path):
    before = contents(out, less=())
    (tmp_path / "gone.txt").write_text("\n".join(titles(out)))
    said = cli("update", "--remove", tmp_path / "gone.txt", "--out", out, code=1).stderr
    assert "every person id would be retired" in said and contents(out, less=()) == before


def test_update_needs_a_result_and_something_to_do(cli, out, inputs, tmp_path):
    said = cli("update", inputs / "more.jsonl", "--out", tmp_path / "typo", code=1).stderr
    assert "no result here" in said and not (tmp_path / "typo").exists()
    cli("update", "--out", out, code=2)
    plain = shutil.copytree(out / "current", tmp_path / "plain")
    cli("update", inputs / "more.jsonl", "--out", plain, code=1)
    assert contents(plain) == contents(out)


def test_a_table_whose_ids_start_at_1_again_replaces_no_paper(cli, run, tmp_path):
    old, new, out = tmp_path / "2020.csv", tmp_path / "2021.csv", tmp_path / "out"
    header = "ID,Authors,Title,Year\n"
    old.write_text(header + "1,Wei Wang; Ann Oste,Tides in fjords,2020\n2,Bo Lund,Kelp,2020\n")
    new.write_text(header + "1,Jun Wang,Sparse codes,2021\n2,Bo Lund,Salt in deep basins,2021\n")
    run(old, "--add-corrections", write_corrections(tmp_path / "c.csv", "move,1#2,new"))
    before = set(persons(out).values())
    cli("update", new, "--out", out)
    assert before <= set(persons(out).values())
    assert "is not applied" not in cli("corrections", out).stderr
    updated = rows(out / "records.csv")
    run(old, new)
    assert len(updated) == 4 and rows(out / "records.csv") == updated
