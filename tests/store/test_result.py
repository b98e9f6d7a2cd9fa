import shutil

import pytest

import ldadual
from ldadual.store.result import StoredResult


@pytest.fixture
def staged(corpus_of, sample_records, tmp_path):
    """A plain folder, as the stage commands leave it under the paper's method."""
    corpus = corpus_of(sample_records[:20])
    topics = ldadual.sample(corpus, method="paper", topics=3, iterations=2)
    profiles = ldadual.resolve_sharing(corpus, topics, method="paper")
    persons = ldadual.resolve_variants(corpus, topics, profiles)
    for artifact in (corpus, topics, persons, ldadual.assign_ids(corpus, persons)):
        artifact.save(tmp_path / f"{artifact.KIND}.npz")
    return tmp_path


def test_a_folder_of_stage_files_is_a_result(staged):
    result = StoredResult.open(staged)
    assert len(result.ids) == result.persons.groups
    assert result.classifier.method == "paper"
    assert result.corrections is None and result.file("changes.csv") is None


@pytest.mark.parametrize("part", ["topics", "persons", "ids"])
def test_a_file_of_another_result_is_refused(part, staged, sample_result):
    shutil.copy(sample_result / f"{part}.npz", staged)
    with pytest.raises(ldadual.UserError, match="was not made from this"):
        getattr(StoredResult.open(staged), part)


def test_another_classifier_cannot_explain_the_persons(staged, sample_result):
    StoredResult.open(sample_result).classifier.save(staged / "classifier.json")
    with pytest.raises(ldadual.UserError, match="a classifier that is not here"):
        _ = StoredResult.open(staged).classifier


def test_an_empty_folder_is_no_result(tmp_path):
    with pytest.raises(ldadual.UserError, match="no result here"):
        StoredResult.open(tmp_path)
