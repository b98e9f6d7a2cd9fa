import numpy as np
import pytest

from ldadual.resolve.method import Problem
from ldadual.resolve.resolution import Cause

ORCIDS = "0000-0002-1825-0097", "0000-0001-5109-3700"
REEFS = {"title": "Coral reefs", "venue": "Sea", "authors": ["Ann Oste", "Bo Lund"]}
GRAPHS = {"title": "Sparse graphs", "venue": "Nets", "authors": ["Ann Oste", "Cy Dorn"]}
# Two pairs form, they join, and the fifth mention comes last.
MERGES = [
    ("r000#1", "r001#1", 0.95),
    ("r002#1", "r003#1", 0.85),
    ("r001#1", "r002#1", 0.7),
    ("r004#1", "r000#1", 0.6),
]


def test_together_by_a_chain_with_the_sides_of_the_deciding_merge(made_result, ask, cli):
    result = made_result([REEFS] * 4 + [GRAPHS], MERGES)
    told = ask("explain", result, "r003#1", "r000#1")
    assert (told["together"], told["cause"]) == (True, "score")
    assert "0.70" in told["reason"]
    assert [[record["mention"] for record in side["records"]] for side in told["sides"]] == [
        ["r002#1", "r003#1"],
        ["r000#1", "r001#1"],
    ]
    assert [(step["side"], step["score"], step["joined"]) for step in told["chain"]] == [
        ("A", 0.85, "r002#1"),
        ("B", 0.95, "r001#1"),
        ("A+B", 0.7, "r000#1"),
    ]
    shared = told["evidence"]["shared"]
    assert [item["text"] for item in shared["co-authors"]] == ["Bo Lund"]
    assert {item["text"] for item in shared["title words"]} == {"coral", "reefs"}
    assert [item["text"] for item in shared["venues"]] == ["Sea"]
    sides = [(np.array([4, 6]), np.array([0, 2]))]
    problem = Problem(result.corpus, result.topics, result.classifier)
    (weighing,) = result.method.explain(problem, result.persons, sides)
    assert told["evidence"]["weights"] == pytest.approx(weighing.contributions, abs=1e-4)
    assert told["evidence"]["score"] == pytest.approx(weighing.score, abs=1e-4)
    text = cli("explain", result.folder, "r003#1", "r000#1").stdout
    assert text.startswith("Together (score).") and "chain of merges" in text and "coral" in text


def test_a_mention_and_its_own_person(made_result, ask):
    result = made_result([REEFS] * 4 + [GRAPHS], MERGES)
    late = ask("explain", result, "r004#1", result.ids[0])
    assert [side["mentions"] for side in late["sides"]] == [1, 4]
    assert late["evidence"]["shared"].get("co-authors", []) == []
    for mention in ("r000#1", "r001#1", "r002#1", "r003#1"):
        assert (
            ask("explain", result, result.ids[0], mention)["sides"][1]["anchor"]["mention"]
            == mention
        )


def test_a_merge_under_the_threshold_is_owed_to_an_earlier_run(made_result, ask):
    result = made_result([REEFS] * 3, [("r000#1", "r001#1", 0.5), ("r000#1", "r002#1", 0.3)])
    assert "earlier run" not in ask("explain", result, "r000#1", "r001#1")["reason"]
    assert "earlier run" in ask("explain", result, "r000#1", "r002#1")["reason"]


def test_apart_by_score_or_for_want_of_evidence(made_result, ask):
    result = made_result([REEFS, REEFS, GRAPHS, GRAPHS], MERGES[:1], [("r002#1", "r001#1", 0.31)])
    compared = ask("explain", result, "r000#1", "r002#1")
    assert (compared["together"], compared["cause"]) == (False, "score")
    assert "0.31" in compared["reason"]
    assert [side["mentions"] for side in compared["sides"]] == [2, 1]
    assert "too little in common" in ask("explain", result, "r000#1", "r003#1")["reason"]


def test_a_record_that_their_persons_share_outranks_a_correction(made_result, ask):
    records = [["Ann Oste"], ["Ann Oste"], ["Ann Oste", "Ann Oste"]]
    merges = [("r000#1", "r002#1", 0.9), ("r001#1", "r002#2", 0.9)]
    result = made_result(records, merges, corrections=["different,r000#1,r001#1,"])
    told = ask("explain", result, "r000#1", "r001#1")
    assert told["cause"] == "same record" and "r002" in told["reason"]


@pytest.mark.parametrize("action", ["same", "different"])
def test_a_correction_is_quoted(made_result, ask, action):
    row = f"{action},r000#1,r002#1"
    result = made_result([REEFS, REEFS, GRAPHS], corrections=[f"{row},she told us"])
    told = ask("explain", result, "r002#1", "r000#1")
    assert (told["together"], told["cause"]) == (action == "same", "correction")
    assert f"{row} (she told us)" in told["reason"]


def test_not_my_paper_explains_who_leaves_and_who_stays(cli, ask, write_records, tmp_path):
    records = [[{"name": "Ann Oste", "orcid": ORCIDS[0]}]] * 3
    path, out = write_records(tmp_path / "in.jsonl", records), tmp_path / "out"
    cli("run", path, "--out", out)
    row = f"different,r000#1,{ask('show', out, 'r000#1')['persons'][0]['id']}"
    (tmp_path / "fix.csv").write_text(f"action,mention,other\n{row}\n")
    cli("run", path, "--out", out, "--corrections", tmp_path / "fix.csv")
    for mention, together in (("r000#1", False), ("r001#1", True)):
        told = ask("explain", out, mention, "r002#1")
        assert (told["together"], told["cause"]) == (together, "correction")
        assert row in told["reason"]


def test_a_name_conflict_names_the_spellings_that_conflict(made_result, ask):
    records = [["Dara Pellwick"], ["Dara F. Pellwick"], ["Dara M. Pellwick"]]
    told = ask("explain", made_result(records, MERGES[:1]), "r000#1", "r002#1")
    assert told["cause"] == "name conflict"
    assert told["reason"].startswith("Dara F. Pellwick and Dara M. Pellwick cannot")


def test_orcids_are_a_cause_only_if_the_run_used_them(made_result, ask):
    records = [[{"name": "Ann Oste", "orcid": ORCIDS[which]}] for which in (0, 0, 1)]
    result = made_result(records)
    same, different = (ask("explain", result, "r000#1", other) for other in ("r001#1", "r002#1"))
    assert (same["together"], same["cause"], different["cause"]) == (True, "ORCID", "ORCID")
    assert ORCIDS[0] in same["reason"] and " and ".join(ORCIDS) in different["reason"]
    ignoring = made_result(records, ignore_ids=True)
    assert ask("explain", ignoring, "r000#1", "r002#1")["cause"] == "score"


def test_homonym_numbers_are_curated_ids(cli, ask, tmp_path):
    articles = (
        f'<article key="k{key}"><author>Ann Oste 000{number}</author><title>Reefs</title></article>'
        for key, number in enumerate((1, 1, 2))
    )
    (tmp_path / "in.xml").write_text(f"<dblp>{''.join(articles)}</dblp>")
    cli("run", tmp_path / "in.xml", "--out", tmp_path / "out")
    told = [ask("explain", tmp_path / "out", "k0#1", other) for other in ("k1#1", "k2#1")]
    assert [(each["together"], each["cause"]) for each in told] == [
        (True, "curated id"),
        (False, "curated id"),
    ]


def test_the_papers_method_is_explained_by_its_five_features(cli, ask, sample_data, tmp_path):
    cli("run", sample_data / "records.xml", "--out", tmp_path, "--method", "paper")
    first, *_, last = ask("show", tmp_path, "Wei Chen")["persons"][0]["records"]
    told = ask("explain", tmp_path, first["mention"], last["mention"])
    assert (told["together"], told["cause"]) == (True, "cluster")
    assert len(told["evidence"]["weights"]) == 5
    assert set(told["evidence"]["shared"]) == {"co-authors", "title words", "venues", "topics"}


@pytest.mark.parametrize(
    ("other", "message"),
    [("r000#1", "are the same"), ("r000#9", "no mention"), ("Bo", "no mention")],
)
def test_what_cannot_be_explained_is_one_line(made_result, cli, other, message):
    assert message in cli("explain", made_result([REEFS]).folder, "r000#1", other, code=1).stderr


def test_two_surnames_are_explained_by_their_score_and_not_as_a_conflict(made_result, ask):
    names = ["Ilsabet Quorbin", "Ilsabet Marvendt", "Ilsabet Tesk"]
    merge = ("r000#1", "r001#1", 0.8, Cause.OTHER_SURNAME)
    miss = ("r001#1", "r002#1", 0.3, Cause.OTHER_SURNAME)
    result = made_result([[name, "Bram Ostrev"] for name in names], [merge], [miss])
    together, apart = (ask("explain", result, "r000#1", other) for other in ("r001#1", "r002#1"))
    assert together["cause"] == "other surname" and "surnames differ" in together["reason"]
    assert "left apart, at a score of 0.30" in apart["reason"]
