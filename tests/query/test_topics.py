import pytest


def test_planted_fields_come_out_as_topics(cli, ask, write_records, tmp_path):
    reefs = {"title": "coral reef tide", "authors": ["Ann Öste", "Bo Lund"]}
    graphs = {"title": "graph path tree", "authors": ["Cy Dorn", "Di Vale"]}
    path = write_records(tmp_path / "in.jsonl", [reefs] * 30 + [graphs] * 10)
    cli("run", path, "--out", tmp_path / "out", "--topics", 2, "--iterations", 100)

    larger, smaller = ask("topics", tmp_path / "out")
    assert (larger["share"], smaller["share"]) == pytest.approx((0.75, 0.25))
    assert (larger["words"], larger["authors"]) == (["coral", "reef", "tide"], reefs["authors"])
    assert (smaller["words"], smaller["authors"]) == (["graph", "path", "tree"], graphs["authors"])
    text = cli("topics", tmp_path / "out", "--top", 2).stdout
    assert "75.0%" in text and "coral, reef\n" in text and "Ann Öste; Bo Lund" in text
