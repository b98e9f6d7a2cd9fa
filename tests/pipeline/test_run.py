import os
import shutil

import pytest

import ldadual
from ldadual.store import cache
from tests.pipeline.folders import (
    QUICK,
    STAGES,
    STEPS,
    contents,
    done,
    one_persons_mentions,
    persons,
    report,
    rows,
    write_corrections,
)


def steps_from(first):
    """The steps that have to run again while the corpus stays the same."""
    return [step for step in STEPS[STEPS.index(first) :] if not step.startswith("export-")]


def test_the_default_run_solves_the_sample_datas_three_problems(sample_result, sample_data):
    evaluation = ldadual.evaluate(sample_result, sample_data / "truth.csv")
    for measure in ("b3", "shared", "variants"):
        assert evaluation.scores[measure].f1 > max(0.8, evaluation.baseline[measure].f1)
    table = rows(sample_result / "mentions.csv")
    assert list(table[0])[:4] == ["record", "position", "name", "person"]
    assert len(table) == len(rows(sample_data / "truth.csv"))


def run_stages(cli, source, folder, method, previous=None, corrections=()):
    corpus, topics, profiles, found, ids = (
        folder / f"{name}.npz" for name in ("corpus", "topics", "profiles", "persons", "ids")
    )
    sampling, resolving, old_ids = [], ["--method", method, "--seed", 3, *corrections], []
    if previous:
        sampling = ["--previous", previous / "corpus.npz", previous / "topics.npz"]
        old_ids = [previous / "ids.npz"]
        resolving += ["--previous-persons", previous / "persons.npz", "--previous-ids", *old_ids]
    if corrections:
        resolving += ["--save-corrections", folder / "corrections.npz"]
    cli("ingest", source, "-o", corpus)
    cli("sample", corpus, "-o", topics, "--method", method, "--seed", 3, *QUICK, *sampling)
    cli("resolve-sharing", corpus, topics, "-o", profiles, *resolving)
    cli("resolve-variants", corpus, topics, profiles, "-o", found, *resolving)
    cli("assign-ids", corpus, found, *old_ids, "-o", ids, "--changes", folder / "changes.csv")
    cli("export", corpus, found, ids, "-o", folder)


@pytest.mark.parametrize("method", ["profiles", "paper"])
def test_the_stage_commands_give_the_bytes_of_run(method, cli, run, inputs, tmp_path):
    out, first, second = tmp_path / "out", tmp_path / "first", tmp_path / "second"
    less = ("run.json", "classifier.json", "evidence.npz")  # which the stages keep in memory
    run(inputs / "first.jsonl", "--method", method, "--seed", 3, "--jobs", 1)
    run_stages(cli, inputs / "first.jsonl", first, method)
    assert contents(out, less=less) == contents(first)

    a, b, *_ = one_persons_mentions(out)
    corrections = ["--corrections", write_corrections(tmp_path / "c.csv", f"different,{a},{b}")]
    run(inputs / "all.jsonl", "--method", method, "--seed", 3, "--jobs", 3, *corrections)
    run_stages(cli, inputs / "all.jsonl", second, method, first, corrections)
    assert contents(out, less=less) == contents(second)


def test_run_has_no_option_that_a_stage_cannot_be_given(cli):
    def flags(*commands):
        words = " ".join(cli(command, "--help").stdout for command in commands).split()
        return {word for word in words if word.startswith("--") and word[-1].isalpha()}

    assert flags("run") - flags(*STAGES) == {"--out", "--max-change", "--dry-run"}


def test_run_json_has_each_stages_time_and_memory(first_result, inputs):
    said = report(first_result)
    assert done(first_result) == STEPS
    assert said["inputs"] == {
        str(inputs / "first.jsonl"): cache.content_hash(inputs / "first.jsonl")
    }
    assert (said["command"], said["parameters"]["iterations"]) == ("run", 5)
    assert sum(stage["seconds"] for stage in said["stages"]) <= said["seconds"] + 0.05
    assert all(stage["peak_memory_mb"] > 20 for stage in said["stages"])
    assert not any(str(inputs).encode() in data for data in contents(first_result).values())


def test_a_repeated_run_skips_every_stage_and_keeps_the_way_back(run, out, inputs):
    first = contents(out)
    run(inputs / "all.jsonl")
    before = contents(out, less=("run.json", "changes.csv"))
    assert run(inputs / "all.jsonl", "--jobs", 1, "--quiet").output == ""
    assert done(out) == []
    assert contents(out, less=("run.json", "changes.csv")) == before
    assert rows(out / "changes.csv") == []
    assert contents(out / "previous") == first


@pytest.mark.parametrize(
    ("flags", "first_redone"),
    [
        (["--topics", 3], "sample"),
        (["--seed", 1], "sample"),
        (["--threshold", 0.99], "resolve-sharing"),
    ],
)
def test_an_option_redoes_its_stage_and_those_after(flags, first_redone, run, out, inputs):
    run(inputs / "first.jsonl", *flags)
    assert done(out) == steps_from(first_redone)


def test_a_reading_option_reads_the_files_again(run, out, inputs):
    before = persons(out)
    run(inputs / "first.jsonl", "--skip-bad")
    assert done(out)[0] == "ingest" and persons(out) == before


def test_another_release_redoes_every_stage(run, out, inputs, monkeypatch):
    monkeypatch.setattr(cache, "VERSION", "99.0")
    run(inputs / "first.jsonl")
    assert done(out) == STEPS


def test_input_is_known_by_its_content(run, out, sample_records, write_records, tmp_path):
    before = persons(out)
    source = write_records(tmp_path / "first.jsonl", sample_records[:60][::-1])
    run(source)
    assert (done(out), persons(out)) == (["ingest"], before)

    was = source.stat()
    source.write_text(source.read_text().replace("2008", "2007"))
    os.utime(source, ns=(was.st_atime_ns, was.st_mtime_ns))
    run(source)
    assert done(out) == STEPS


def test_standard_input_is_always_read(run, inputs, tmp_path):
    for name, stages in (("first", STEPS), ("first", ["ingest"]), ("all", STEPS)):
        run("-", input=(inputs / f"{name}.jsonl").read_bytes())
        assert done(tmp_path / "out") == stages


def test_a_changed_k_table_is_noticed_and_update_uses_its_copy(cli, run, inputs, tmp_path):
    def wei_chens():
        table = rows(tmp_path / "out" / "mentions.csv")
        return len({row["person"] for row in table if row["name"] == "Wei Chen"})

    for k in (1, 3):
        (tmp_path / "k.csv").write_text(f"name,k\nWei Chen,{k}\n")
        run(inputs / "first.jsonl", "--method", "paper", "--k", tmp_path / "k.csv")
        assert wei_chens() == k
    assert done(tmp_path / "out")[0] == "resolve-sharing"
    (tmp_path / "k.csv").unlink()
    cli("update", inputs / "more.jsonl", "--out", tmp_path / "out")
    assert wei_chens() == 3


@pytest.mark.parametrize("name", ["corpus.npz", "topics.npz", "persons.npz", "mentions.csv"])
def test_a_damaged_file_that_the_input_can_give_is_made_again(name, run, out, inputs):
    before, whole = persons(out), (out / name).read_bytes()
    (out / name).write_bytes(whole[: len(whole) // 2])
    run(inputs / "first.jsonl")
    assert (out / name).read_bytes() == whole
    assert persons(out) == before


def test_damaged_ids_stop_the_run_rather_than_being_replaced(run, out, inputs):
    (out / "ids.npz").write_bytes(b"")
    assert "go back one run, or restore a backup" in run(inputs / "all.jsonl", code=1).stderr


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        (["--cut", "ratio"], "--cut belongs to --method paper"),
        (["--classifier", "missing.json"], "missing.json: cannot read"),
        (["--corrections", "missing.csv"], "missing.csv"),
        (["--method", "paper", "--k", "missing.csv"], "missing.csv"),
    ],
)
def test_a_bad_option_is_refused_before_sampling(flags, message, run, out, inputs):
    before = contents(out, less=())
    said = run(inputs / "all.jsonl", *flags, code=1).stderr
    assert message in said and "sample" not in said and "folded" not in said
    assert contents(out, less=()) == before


def test_cut_off_input_leaves_the_result_untouched(run, out, inputs, tmp_path):
    before = contents(out, less=())
    (tmp_path / "cut.jsonl").write_bytes((inputs / "all.jsonl").read_bytes()[:-20])
    said = run(tmp_path / "cut.jsonl", "--quiet", code=1).stderr
    assert said.count("\n") == 1 and "cut.jsonl: line 66" in said
    assert contents(out, less=()) == before


def test_corrections_last_until_a_file_replaces_them(run, out, inputs, tmp_path):
    a, b, *_ = one_persons_mentions(out)
    table = write_corrections(tmp_path / "c.csv", f"different,{a},{b}")
    run(inputs / "first.jsonl", "--corrections", table)
    assert done(out) == ["resolve-update", "assign-ids", "export"]
    table.unlink()
    run(inputs / "all.jsonl")
    assert persons(out)[a] != persons(out)[b]
    assert (
        "withdraws" in run(inputs / "all.jsonl", "--corrections", write_corrections(table)).stderr
    )
    assert persons(out)[a] == persons(out)[b]


def test_max_change_keeps_the_result_after_a_bad_download(run, out, inputs):
    before = contents(out, less=())
    assert "--max-change 0.5" in run(inputs / "more.jsonl", "--max-change", 0.5, code=3).stderr
    shown = run(inputs / "more.jsonl", "--max-change", 0.5, "--dry-run", code=3).stdout
    assert "\ngone," in shown
    assert contents(out, less=()) == before
    run(inputs / "first.jsonl", "--max-change", 0)
    run(inputs / "all.jsonl", "--max-change", 0.5)


def test_a_dry_run_shows_what_the_next_run_publishes(run, out, inputs):
    before = contents(out, less=())
    shown = run(inputs / "all.jsonl", "--dry-run").stdout_bytes
    assert contents(out, less=()) == before
    run(inputs / "all.jsonl")
    assert (out / "changes.csv").read_bytes() == shown
    assert rows(out / "changes.csv") and done(out) == ["export-records", *STEPS[-2:]]


@pytest.mark.parametrize("inner", ["out", "."])
def test_an_input_folder_gives_neither_the_result_nor_the_corrections(inner, cli, inputs, tmp_path):
    out = tmp_path / inner
    shutil.copy(inputs / "first.jsonl", tmp_path)
    flags = ["--out", out, "--corrections", write_corrections(tmp_path / "c.csv"), *QUICK]
    cli("run", tmp_path, *flags)
    if inner == "out":
        (out / "report.html").write_text("<html>")
    cli("run", tmp_path, *flags)
    assert list(report(out)["inputs"]) == [str(tmp_path / "first.jsonl")]
    assert "no input files" in cli("run", out / "records.csv", *flags, code=1).stderr


@pytest.mark.parametrize("method", ["profiles", "paper"])
@pytest.mark.parametrize("authors", [["Ann Oste"], []])
def test_one_record_is_enough(method, authors, cli, write_records, tmp_path):
    source = write_records(tmp_path / "one.jsonl", [authors])
    cli("run", source, "--out", tmp_path / "out", "--method", method)
    assert [row["name"] for row in rows(tmp_path / "out" / "persons.csv")] == authors


def test_the_python_functions_refuse_an_unknown_option(inputs, out):
    with pytest.raises(TypeError, match="treshold"):
        ldadual.run(inputs / "all.jsonl", out, treshold=0.5)
    with pytest.raises(TypeError, match="threshold"):
        ldadual.update(inputs / "more.jsonl", out, threshold=0.5)


def test_an_export_of_no_records_does_not_retire_every_id(run, out, tmp_path):
    before = contents(out, less=())
    (tmp_path / "empty.csv").write_text("authors,title\n")
    assert "holds no records" in run(tmp_path / "empty.csv", code=1).stderr
    run(tmp_path / "empty.csv", "--max-change", 0.5, code=3)
    assert contents(out, less=()) == before
