"""docs/files.md names every column, array and key that the stages write."""

import json
import re
from dataclasses import fields
from pathlib import Path

import pytest

from ldadual.classifier.classifier import Classifier
from ldadual.classifier.pairs import Pairs
from ldadual.corpus import Corpus
from ldadual.corrections.artifact import Corrections
from ldadual.evidence.stored import StoredEvidence
from ldadual.ids.artifact import Ids
from ldadual.resolve.resolution import Persons, Profiles
from ldadual.topics.model import Topics

PAGE = (Path(__file__).parents[2] / "docs" / "files.md").read_text("utf-8")


def terms_under(file):
    (section,) = (part for part in PAGE.split("\n### ")[1:] if file in part.partition("\n")[0])
    return set(re.findall(r"`([^`]+)`", section.partition("\n## ")[0]))


@pytest.mark.parametrize(
    "kind", [Corpus, Topics, Pairs, Classifier, Profiles, Persons, Ids, Corrections, StoredEvidence]
)
def test_artifacts(kind):
    file = f"{kind.KIND}.{'json' if kind is Classifier else 'npz'}"
    assert re.search(rf"\| `{file}` \|.*\| {kind.KIND} \| {kind.FORMAT} \|", PAGE)
    assert {field.name for field in fields(kind)} - terms_under(file) == {"parameters", "inputs"}


def test_tables_and_the_run_report(sample_result):
    tables = list(sample_result.glob("*.csv"))
    assert len(tables) == 8
    for table in tables:
        assert set(table.read_text("utf-8").partition("\n")[0].split(",")) <= terms_under(
            table.name
        )
    report = json.loads((sample_result / "run.json").read_bytes())
    assert {*report, *report["stages"][0]} <= terms_under("run.json")
