from click.testing import CliRunner

from experiments.review import main
from ldadual.classifier.classifier import shipped_classifier


def test_the_review_experiment_answers_questions_and_scores_each_ranking(
    sample_result, sample_data, tmp_path
):
    for fold in (0, 1):  # no classifier has seen the invented labels
        shipped_classifier().save(tmp_path / f"{fold}.json")
    arguments = [sample_result, sample_data / "truth.csv", tmp_path]
    printed = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False).stdout
    rows = {line[:12].strip(): line[12:].split() for line in printed.splitlines()[2:]}
    assert list(rows) == ["no questions", "review", "size alone", "random"]
    asked, overturned, _, after = map(float, rows["review"][:4])
    assert 0 < asked <= 200
    assert (after > float(rows["no questions"][3])) == (overturned > 0)
