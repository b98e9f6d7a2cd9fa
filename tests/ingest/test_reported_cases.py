"""Small files beside the checkout, each of a kind that users have reported, and their results."""

import json
import re

from ldadual.errors import UserError
from ldadual.ingest.formats.sources import open_sources
from ldadual.ingest.record import Record, doi_in, orcid_in
from ldadual.ingest.stage import ingest
from ldadual.names.parsing import fold, parse_name


def words(name):
    return sorted(parse_name(name, "surname-first").words)


def check(path, expected, caplog):
    caplog.clear()
    try:
        corpus = ingest(path)
    except UserError as error:
        assert (expected.get("refuse") or expected.get("warn") or "no error") in str(error)
        return
    assert "refuse" not in expected and expected.get("warn", "") in caplog.text
    items = (item for source in open_sources(path) for item in source.items)
    records = [item for item in items if isinstance(item, Record)]
    records.sort(key=lambda record: int(re.search(r"\d+", record.place)[0]))
    mentions = {
        f"{row}#{position}": author
        for row, record in enumerate(records, 1)
        for position, author in enumerate(record.authors, 1)
    }
    assert (corpus.records, corpus.mentions) == (len(records), len(mentions))
    if "records" in expected:
        found = [[words(author.name) for author in record.authors] for record in records]
        assert found == [list(map(words, names)) for names in expected["records"]]
        assert [m for m, a in mentions.items() if a.group] == expected.get("groups", [])
    for record, year in zip(records, expected.get("years", ()), strict=False):
        assert record.year == year
    for record, doi in zip(records, expected.get("dois", ()), strict=False):
        assert doi_in(record.doi) == (doi or "")
    for field in ("venue", "title"):
        for record, part in zip(records, expected.get(f"{field}s", ()), strict=False):
            text = getattr(record, field)
            assert text if part is True else fold(part) in fold(text)
    for mention, parts in expected.get("affiliations", {}).items():
        assert all(part in mentions[mention].affiliation for part in parts)
    for mention, orcid in expected.get("orcids", {}).items():
        assert orcid_in(mentions[mention].orcid) == (orcid or "")
    for mention, own in expected.get("ids", {}).items():
        assert mentions[mention].vendor.partition(":")[2] == (own or "")
    for pair in expected.get("same", ()):
        assert len({parse_name(mentions[mention].name).key for mention in pair}) == 1


def test_each_gives_its_expected_result(shared, caplog):
    failures = {}
    for name, expected in json.loads((shared / "cases/expected.json").read_text()).items():
        try:
            check(shared / "cases" / name, expected, caplog)
        except AssertionError as error:
            failures[name] = str(error)[:300]
    assert not failures, "\n".join(f"{name}: {cause}" for name, cause in failures.items())
