"""Real kills and failing writes. After each, the folder holds the old result or the new one."""

import itertools
import os
import shutil
import signal

import pytest

from ldadual.topics import sampling
from tests.pipeline.faults import strike
from tests.pipeline.folders import QUICK, STEPS, contents, done
from tests.sweeps import sweep

EXIT_CODES = {"SIGKILL": {-signal.SIGKILL}, "SIGTERM": {128 + signal.SIGTERM}, "ENOSPC": {0, 1}}
# The renames that change where `current` and `previous` lead.
SWITCHING = r"os\.rename .*/(now|current|previous)'"


def way_back(out):
    return contents(out / "previous") if (out / "previous").exists() else None


class Trial:
    """A command, struck on copies of the folder `start`, beside what it gives undisturbed."""

    def __init__(self, cli, start, command):
        self.cli, self.start, self.command = cli, start, command
        self.out = start.with_name("struck")
        self.old = contents(start)
        cli(*command, "--out", self.fresh())
        self.new = contents(self.out)
        assert self.new != self.old
        self.ways_back = way_back(start), way_back(self.out)

    def fresh(self):
        shutil.rmtree(self.out, ignore_errors=True)
        return shutil.copytree(self.start, self.out, symlinks=True)

    def at_steps(self, fault, stride, only=""):
        """Strike at every `stride`-th step until the command outlives them. Yields `recover`'s.

        The exhaustive sweep strikes at every step.
        """
        for step in itertools.count(0, sweep(stride, 1)):
            code, said = strike(self.command, self.fresh(), fault, step, only)
            if not said.startswith("struck"):
                assert (code, said) == (0, "")
                return
            assert code in EXIT_CODES[fault], said
            yield self.recover(code, said.removeprefix("struck\n"))

    def recover(self, code, said):
        """Whether the struck command had published, and the stages that the next one had to do."""
        left = contents(self.out)
        assert left in {0: [self.new], 1: [self.old]}.get(code, [self.old, self.new])
        assert way_back(self.out) == self.ways_back[left == self.new]
        assert (said.startswith("error: ") and said.count("\n") == 1) if code == 1 else not said

        self.cli(*self.command, "--out", self.out)
        assert contents(self.out) | {"changes.csv": None} == self.new | {"changes.csv": None}
        if left == self.old:
            assert contents(self.out) == self.new
        kept = {(self.out / link).resolve().name for link in ("current", "previous")}
        assert set(os.listdir(self.out / ".ldadual")) <= kept | {
            "lock",
            "decisions.jsonl",
            "decisions.lock",
        }
        assert not list(self.out.rglob("*.partial"))
        return left == self.new, done(self.out)


@pytest.mark.parametrize(("fault", "stride"), [("SIGKILL", 9), ("SIGTERM", 19), ("ENOSPC", 17)])
def test_a_run_struck_in_any_stage_goes_on_from_there(fault, stride, cli, out, inputs):
    trial = Trial(cli, out, ["run", inputs / "all.jsonl", *QUICK])
    left_to_do = [stages for _, stages in trial.at_steps(fault, stride)]
    assert all(stages == STEPS[len(STEPS) - len(stages) :] for stages in left_to_do)
    assert left_to_do[0] == STEPS and len(set(map(len, left_to_do))) >= 4


@pytest.mark.parametrize("fault", ["SIGKILL", "ENOSPC"])
@pytest.mark.parametrize(("stride", "only"), [(1, SWITCHING), (9, "")], ids=["renames", "others"])
def test_the_steps_of_publishing(fault, stride, only, cli, run, out, inputs):
    run(inputs / "first.jsonl", "--threshold", 0.6)  # so that there is a previous result to remove
    run(inputs / "all.jsonl", "--dry-run")
    trial = Trial(cli, out, ["run", inputs / "all.jsonl", *QUICK])
    published = [published for published, _ in trial.at_steps(fault, stride, only)]
    assert set(published) == {False, True} and not published[0] and published[-1]
    # A run outlives one failed write where it has another way, such as a copy in place of a link.
    # `recover` has checked that it then ends well. Only a kill has a single point of no return.
    if fault == "SIGKILL":
        assert published == sorted(published)


def test_a_first_run_killed(cli, run, inputs, tmp_path):
    run(inputs / "first.jsonl", "--dry-run")
    trial = Trial(cli, tmp_path / "out", ["run", inputs / "first.jsonl", *QUICK])
    assert trial.old == {}
    assert len(list(trial.at_steps("SIGKILL", 9))) > 5


def test_an_update_killed(cli, out, inputs):
    trial = Trial(cli, out, ["update", inputs / "more.jsonl"])
    assert len(list(trial.at_steps("SIGKILL", 15))) > 5


@pytest.mark.parametrize("size", [200, 4_000, 20_000])
def test_writes_that_the_system_cuts_short(size, cli, out, inputs):
    trial = Trial(cli, out, ["run", inputs / "all.jsonl", *QUICK])
    code, said = strike(trial.command, trial.fresh(), "size limit", size)
    assert code == 1 and not list(trial.out.rglob("*.partial"))
    trial.recover(code, said)


def test_interrupted_sampling_resumes_to_the_same_bytes(cli, inputs, tmp_path, monkeypatch):
    def save_and_stop(checkpoint, path):
        sampling.Topics.save(checkpoint, path)
        raise SystemExit(2)

    command = ["run", inputs / "first.jsonl", "--chains", 1, "--iterations", 60, "--out"]
    cli(*command, tmp_path / "whole")
    with monkeypatch.context() as patch:
        patch.setattr(sampling, "CHECKPOINT_SECONDS", 0)
        patch.setattr(sampling.Checkpoint, "save", save_and_stop)
        cli(*command, tmp_path / "out", code=2)
    assert "resuming after iteration" in cli(*command, tmp_path / "out").stderr
    assert contents(tmp_path / "out" / "current") == contents(tmp_path / "whole" / "current")
