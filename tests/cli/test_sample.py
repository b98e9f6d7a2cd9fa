import pytest

from ldadual.topics import Topics, fold_in, sample, sampling


@pytest.fixture
def corpus_file(sample_corpus, tmp_path):
    sample_corpus.save(tmp_path / "corpus.npz")
    return tmp_path / "corpus.npz"


def test_options_reach_the_sampler(cli, sample_corpus, corpus_file, tmp_path):
    options = {"method": "paper", "model": "lda", "topics": 5, "chains": 2}
    options |= {"iterations": 7, "sigma": 1, "seed": 3}
    flags = [f"--{name}={value}" for name, value in options.items()]
    result = cli("sample", corpus_file, "-o", tmp_path / "topics.npz", "--quiet", *flags)
    assert result.output == ""
    assert Topics.load(tmp_path / "topics.npz").digest == sample(sample_corpus, **options).digest


def test_the_same_command_resumes_and_then_removes_its_checkpoint(
    cli, corpus_file, tmp_path, monkeypatch
):
    command = ["sample", corpus_file, "--chains", 2, "--iterations", 25, "-o"]
    cli(*command, tmp_path / "straight.npz")
    run_leg = sampling._run_leg

    def fail_late(layout, leg):
        if leg.last == 25:
            raise MemoryError
        return run_leg(layout, leg)

    with monkeypatch.context() as patch:
        patch.setattr(sampling, "CHECKPOINT_SECONDS", 0)
        patch.setattr(sampling, "_run_leg", fail_late)
        cli(*command, tmp_path / "topics.npz", code=1)
    assert [file.name for file in tmp_path.glob("topics*")] == ["topics.npz.checkpoint"]
    assert "resuming after iteration 20" in cli(*command, tmp_path / "topics.npz").stderr
    assert [file.name for file in tmp_path.glob("topics*")] == ["topics.npz"]
    assert (tmp_path / "topics.npz").read_bytes() == (tmp_path / "straight.npz").read_bytes()


def test_previous_topics_are_folded_into_even_in_place(cli, corpus_of, tmp_path):
    records = [{"title": f"Tide table {n}", "authors": ["Ann Oste"]} for n in range(21)]
    old, new = corpus_of(records[:20]), corpus_of(records)
    old_file, new_file, topics = (tmp_path / name for name in ("old", "new", "topics"))
    old.save(old_file)
    new.save(new_file)
    cli("sample", old_file, "-o", topics, "--chains", 1)
    expected = fold_in(Topics.load(topics), old, new)
    result = cli("sample", new_file, "-o", topics, "--chains", 1, "--previous", old_file, topics)
    assert "folded into the topics: 1;" in result.stderr
    assert Topics.load(topics).digest == expected.digest


def test_neither_checkpoint_nor_output_takes_the_place_of_another_file(cli, corpus_file, tmp_path):
    before, topics = corpus_file.read_bytes(), tmp_path / "topics.npz"
    cli("sample", corpus_file, "-o", topics, "--checkpoint", topics, code=2)
    cli("sample", corpus_file, "-o", corpus_file, code=2)
    cli("sample", corpus_file, "-o", topics, "--checkpoint", corpus_file, code=1)
    cli("sample", corpus_file, "-o", topics, "--iterations", 1)
    again = ["--iterations", 1, "--previous", corpus_file, topics]
    cli("sample", corpus_file, "-o", topics, "--checkpoint", corpus_file, *again, code=1)
    assert corpus_file.read_bytes() == before
