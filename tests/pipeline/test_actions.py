"""Each action does what the manual says, and the author ids too."""

import pytest

from tests.pipeline.folders import done, persons, report, rows
from tests.pipeline.job import ANN, BO, CY, DI, TEAMS, Job

ORCID = "0000-0002-1825-0097"
DI_KNOWN = [[{"name": DI, "orcid": ORCID}, "Ed Pohl"]] * 2
PAPER = {
    "title": "Tidal sorting of reef gravel under winter storms",
    "authors": [ANN, BO],
    "year": 2020,
    "venue": "Sea",
}


@pytest.mark.parametrize("method", ["profiles", "paper"])
def test_move_merge_and_name_by_update_run_and_stages(
    method, cli, write_records, sample_records, tmp_path
):
    job = Job(cli, write_records, tmp_path, "--method", method)
    records = [*TEAMS, *sample_records[:30]]
    before = job.run(records)
    cy, di, ed = before["r000#3"], before["r003#1"], before["r003#2"]
    after = job.add(f"move,r000#1,{di}", f"merge,{cy},{ed}", f"name,{ed},=Ed Pohl-Tarn")
    assert after == {m: ed if p == cy else p for m, p in before.items()} | {"r000#1": di}
    assert job.names()[ed] == "'=Ed Pohl-Tarn" and done(job.out) == ["assign-ids", "export"]

    later = job.run([*records, sample_records[30]])
    assert later["r000#1"] == di and later["r000#3"] == ed and report(job.out)["warnings"] == []

    old, staged = job.out / "previous", tmp_path / "staged"
    given = [job.out / "corpus.npz", job.out / "topics.npz"]
    state = [f"--previous-{kind}={old / kind}.npz" for kind in ("ids", "persons", "corrections")]
    state += ["--method", method, "--classifier", job.out / "classifier.json"]
    made = [staged / f"{name}.npz" for name in ("profiles", "persons", "ids")]
    cli("resolve-sharing", *given, "-o", made[0], *state)
    cli("resolve-variants", *given, made[0], "-o", made[1], *state)
    cli("assign-ids", given[0], made[1], old / "ids.npz", "-o", made[2])
    for file in made:
        assert file.read_bytes() == (job.out / file.name).read_bytes(), file.name


def test_a_later_row_overrides_a_move_or_a_name(job):
    before = job.run(TEAMS)
    ann, di = before["r000#1"], before["r003#1"]
    job.add(f"move,r000#1,{di}", f"name,{ann},First")
    assert job.add(f"move,r000#1,{ann}", f"name,{ann},Second") == before
    assert job.names()[ann] == "Second"
    assert job.add(f"move,r000#1,{di}")["r000#1"] == di


def test_a_new_person_keeps_its_id_and_takes_more_mentions(job):
    before = job.run(TEAMS)
    new = job.add("move,r000#1,new")["r000#1"]
    assert new not in before.values()
    after = job.add(f"move,r001#1,{new}", f"name,{new},Ann B. Oste")
    assert after == before | {"r000#1": new, "r001#1": new}
    assert after.items() <= job.run([*TEAMS, [ANN, BO, CY]]).items()
    assert job.names()[new] == "Ann B. Oste"


def test_a_merge_keeps_the_second_id_even_of_the_smaller_person(job):
    before = job.run(TEAMS)
    after = job.add(f"same,{before['r000#1']},{before['r003#1']}")
    assert after["r000#1"] == after["r002#1"] == before["r003#1"]


@pytest.mark.parametrize("row", ["move,r000#1,{bo}", "merge,{ann},{bo}", "same,r000#1,r000#2"])
def test_two_authors_of_one_record_cannot_be_joined(row, job):
    before = job.run(TEAMS)
    assert job.add(row.format(ann=before["r000#1"], bo=before["r000#2"]), code=1) == before
    assert "contradiction in line 2" in job.said and "are on one record" in job.said


def test_same_warns_when_it_draws_other_mentions_along_and_move_draws_none(job):
    before = job.run([*[[{"name": ANN, "orcid": "0000-0002-1825-0097"}]] * 3, ["Ann Berg"]])
    berg = before["r003#1"]
    assert job.add(f"move,r000#1,{berg}") == before | {"r000#1": berg}
    assert job.add(flag="--corrections") == before
    after = job.add(f"same,r000#1,{berg}")
    assert after["r001#1"] == berg and "drew along 2 other mention(s)" in job.said


@pytest.mark.parametrize("action", ["same", "different"])
def test_a_row_on_a_moved_mention_holds_when_the_move_gives_way(action, job):
    before = job.run([*TEAMS, ["Flo Garn"]])
    other = {"same": "r005#1", "different": "r001#1"}[action]
    job.add(f"move,r000#1,{before['r003#1']}", f"{action},{other},r000#1")
    after = job.run(
        [[ANN, BO, CY, {"name": DI, "orcid": ORCID}], *TEAMS[1:3], *DI_KNOWN, ["Flo Garn"]]
    )
    assert "move,r000#1" in report(job.out)["warnings"][0]
    assert (after[other] == after["r000#1"]) == (action == "same")


def test_duplicates_are_one_work_and_their_authors_one_person_until_a_row_says_no(job):
    copy = PAPER | {"title": "Gezeiten sortieren Riffkies", "authors": ["A. Oste", "B. Lund"]}
    job.options = ("--threshold", 1)
    apart = job.run([PAPER, copy])
    assert apart["r000#1"] != apart["r001#1"]
    joined = job.add("duplicate,r000,r001")
    assert len(set(job.works())) == 1 and joined["r000#1"] == joined["r001#1"]
    assert job.run([PAPER, copy]) == joined
    moved = job.add("move,r000#1,new")
    assert moved["r000#1"] == moved["r001#1"]
    parted = job.add("distinct,r001,r000")
    assert job.works() == ["r000", "r001"] and parted["r000#2"] != parted["r001#2"]


def test_the_ingest_stage_takes_the_rows_on_duplicates(job, cli, tmp_path):
    job.run([PAPER, PAPER | {"title": "Kelp"}])
    job.add("duplicate,r000,r001", "distinct,r000,r007")
    assert "distinct,r000,r007) is not applied: there is no record r007" in job.said
    cli("ingest", job.input, "--corrections", job.table, "-o", tmp_path / "corpus.npz")
    assert (tmp_path / "corpus.npz").read_bytes() == (job.out / "corpus.npz").read_bytes()
    stage = [job.out / "previous" / f"{name}.npz" for name in ("corpus", "topics")]
    said = cli("resolve-sharing", *stage, "--corrections", job.table, "-o", tmp_path / "p.npz")
    assert "give `ldadual ingest` the same corrections" in said.stderr


def test_a_row_and_an_id_follow_a_record_that_is_folded_into_another(job):
    ours = PAPER | {"key": "z", "doi": "10.1000/reef"}
    job.run([*TEAMS, ours])
    new = job.add("move,z#1,new")["z#1"]
    fuller = ours | {"key": "a", "authors": [ANN, CY, BO], "volume": "3", "pages": "1-9"}
    after = job.run([*TEAMS, ours, fuller])
    assert len(job.works()) == 6 and report(job.out)["warnings"] == []
    [folded] = rows(job.out / "duplicates.csv")
    assert [m for m, person in after.items() if person == new] == [f"{folded['record']}#1"]
    unfolded = job.add("distinct,a,z")
    assert len(job.works()) == 7 and unfolded["z#1"] == new


def test_a_trusted_id_joins_but_does_not_part_and_ranks_below_an_orcid(job, cli):
    def author(name, id_, **more):
        return [{"name": name, "id": id_, **more}]

    orcids = "0000-0002-1825-0097", "0000-0001-5109-3700"
    records = [
        author("Wei Wang", "1"),
        author("W. Wang", "1"),
        author("Li Li", "2", orcid=orcids[0]),
        author("Li Li", "2", orcid=orcids[1]),
        author("Bo Lund", "3", orcid="0000-0002-1694-233X"),
        author("Bo Lund", "4", orcid="0000-0002-1694-233X"),
    ]
    assert len(set(job.run(records, "--threshold", 1, "--ignore-ids").values())) == 6
    a, b, c, d, e, f = job.run(records, "--threshold", 1).values()
    assert a == b and c != d and e == f
    assert "the same author id" in cli("explain", job.out, "r000#1", "r001#1").stdout
    job.write_records(job.input, [{"key": "r006", "authors": author("W. Wang", "1")}])
    cli("update", job.input, "--out", job.out)
    assert persons(job.out)["r006#1"] == a
    job.run(records, "--trust-ids", "scopus", "--max-change", 1)
    assert "--trust-ids scopus: no mention has such an id" in report(job.out)["warnings"]
