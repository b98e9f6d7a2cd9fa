import pytest

from ldadual.store.result import StoredResult

ORCIDS = "0000-0002-1825-0097", "0000-0001-5109-3700", "0000-0002-1694-233X"


@pytest.fixture(scope="module")
def misfiled(sample_corpus, sample_data, write_records, tmp_path_factory):
    """The sample data with ORCIDs: two persons called Wei Chen share one, and the third has two."""
    corpus, chens = sample_corpus, {}
    for line in (sample_data / "truth.csv").read_text().splitlines():
        record, position, name, person, *_ = line.split(",")
        if name == "Wei Chen":
            chens.setdefault(person, []).append(corpus.find_mention(f"{record}#{position}"))
    first, second, third = chens.values()
    orcid = dict.fromkeys(first + second, ORCIDS[0])
    orcid |= {mention: ORCIDS[1 + n % 2] for n, mention in enumerate(third)}
    records = [
        {
            "key": corpus.keys[record],
            "title": corpus.titles[record],
            "venue": corpus.venues[corpus.venue[record]],
            "year": int(corpus.year[record]),
            "authors": [
                {"name": corpus.spellings[corpus.spelling[mention]], "orcid": orcid.get(mention)}
                for mention in range(*corpus.mention_start[record : record + 2])
            ],
        }
        for record in range(corpus.records)
    ]
    return write_records(tmp_path_factory.mktemp("audit") / "in.jsonl", records)


def gravest(review):
    """By kind, the first disagreement."""
    return {row["kind"]: row for row in reversed(review["disagreements"])}


@pytest.mark.parametrize("flags", [[], ["--ignore-ids"]])
def test_both_kinds_of_misfiling_are_found(cli, ask, misfiled, tmp_path, flags):
    cli("run", misfiled, "--out", tmp_path, *flags)
    found = gravest(ask("review", tmp_path))
    assert [side["known_ids"] for side in found["one id"]["sides"]] == [[ORCIDS[0]]] * 2
    assert {side["known_ids"][0] for side in found["two ids"]["sides"]} == set(ORCIDS[1:])
    assert "disagrees with known ids" in cli("review", tmp_path).stdout


def test_an_answered_disagreement_is_left_out(cli, ask, misfiled, tmp_path):
    out, table = tmp_path / "out", tmp_path / "fix.csv"
    cli("run", misfiled, "--out", out)
    row = gravest(ask("review", out))["two ids"]
    table.write_text(f"action,mention,other\ndifferent,{row['mention']},{row['other']}\n")
    cli("run", misfiled, "--out", out, "--corrections", table)
    assert "two ids" not in gravest(ask("review", out))


@pytest.mark.parametrize(("kind", "action"), [("one id", "different"), ("two ids", "same")])
def test_an_answer_moves_a_whole_side_against_its_id(cli, ask, misfiled, tmp_path, kind, action):
    out, table = tmp_path / "out", tmp_path / "fix.csv"
    cli("run", misfiled, "--out", out)
    question = gravest(ask("review", out))[kind]
    side = [question["mention"], *question["more_mentions"]]
    assert len(side) == question["at_stake"] > 1
    cli("review", out, "-o", table)
    rows = table.read_text()
    for mention in side:
        row = f",{mention},{question['other']},"
        rows = rows.replace(f"\n{row}", f"\n{action}{row}")
    table.write_text(rows)
    cli("run", misfiled, "--out", out, "--corrections", table)

    result = StoredResult.open(out)
    *moved, other = (
        result.persons.label[result.corpus.find_mention(key)] for key in (*side, question["other"])
    )
    assert len(set(moved)) == 1 and (moved[0] == other) == (action == "same")
    assert kind not in gravest(ask("review", out))


def test_an_id_on_conflicting_names_is_listed_until_answered(made_result, ask, cli):
    records = [[{"name": name, "orcid": ORCIDS[0]}] for name in ("Ann Oste", "Ann Lund")]
    result = made_result(records)
    (conflict,) = ask("review", result)["disagreements"]
    assert {conflict["mention"], conflict["other"]} == {"r000#1", "r001#1"}
    assert conflict["kind"] == "conflict" and "name conflict" in conflict["finding"]
    assert conflict["finding"] in cli("review", result.folder).stdout
    answered = made_result(records, corrections=["same,r000#1,r001#1,"])
    assert ask("review", answered)["disagreements"] == []


def test_without_known_ids_there_is_nothing_to_audit(ask, sample_result):
    assert ask("review", sample_result)["disagreements"] == []
