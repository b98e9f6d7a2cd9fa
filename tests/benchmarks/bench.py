"""What every benchmark job needs: a measured command, a full run to compare with, a table row."""

import json
import os
import shutil
import subprocess
import sys
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    cpu_seconds: float

    def __str__(self):
        return f"{self.seconds:,.1f} s, {self.gigabytes:.2f} GB"


OURS = (sys.executable, "-m", "ldadual")
ROOT = Path(__file__).parents[2]


def measure(*arguments, quiet=False, program=OURS):
    """Wall time, peak memory and CPU time of one command, as the system counts them."""
    command = [*map(str, (*program, *arguments))]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL if quiet else sys.stderr)
    cost = cost_of(process, started)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return cost


def cost_of(process, started):
    """Wait for it. The memory is that of its largest process; the CPU time is that of all."""
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    gigabytes = usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9
    return Cost(time.perf_counter() - started, gigabytes, usage.ru_utime + usage.ru_stime)


def script(name, *arguments):
    """Run a module in a process of its own. A child's peak memory is at least its parent's, so
    this process must stay small."""
    command = [sys.executable, "-m", name, *map(str, arguments)]
    printed = subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout
    print(f"\n{printed}" if printed.lstrip().startswith("|") else f"\n```text\n{printed}```")


def heading(*columns):
    print()
    row(*columns)
    print("|" + "---|" * len(columns))


def row(*cells):
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def verdict(job, measured, target, met):
    row(job, measured, target, "yes" if met else "**no**")


def verdicts():
    heading("Job", "Measured", "Target", "Met")


def report(out):
    return json.loads((out / "run.json").read_text())


@dataclass
class Bench:
    shared: Path
    work: Path
    small: str  # the names of two sets of dblp XML
    large: str
    against: str | None  # a commit to build and compare with
    _costs: dict = field(default_factory=dict)

    def records(self, name):
        return next((self.shared / "data" / name).glob("records.*"))

    @property
    def versions(self):
        """None stands for this code. The commit to compare with follows, if one was given."""
        return (None, self.against) if self.against else (None,)

    def comparisons(self):
        heading("Job", "Now", *((f"`{self.against}`", "Times as fast") if self.against else ()))

    def compare(self, job, *costs):
        """A row under `comparisons`, with a cost for this code and perhaps one for the commit."""
        ratio = (f"{other.seconds / costs[0].seconds:.1f}" for other in costs[1:])
        row(job, *costs, *ratio)

    def demo(self, commit):
        """The cost of `make demo` in a fresh clone at that commit, which is made once."""
        name = f"clone-{commit}"
        if name not in self._costs:
            clone = self.empty(name)
            subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
            subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit], check=True)
            make = ("env", "-u", "MAKEFLAGS", "-u", "PYTHONPATH", "make", "-C", clone)
            self._costs[name] = measure("demo", program=make, quiet=True)
        return self._costs[name]

    def program(self, commit):
        if not commit:
            return OURS
        self.demo(commit)
        return "env", "-u", "PYTHONPATH", self.work / f"clone-{commit}/.venv/bin/ldadual"

    def run(self, name, *arguments, commit=None):
        """A run from nothing into a folder of `work`, made once. Gives the folder and the cost."""
        name = f"{commit}-{name}" if commit else name
        if name not in self._costs:
            out, program = self.empty(name), self.program(commit)
            self._costs[name] = measure("run", *arguments, "--out", out, program=program)
        return self.work / name, self._costs[name]

    def full_run(self, name, commit=None):
        return self.run(name, self.records(name), commit=commit)

    def copy(self, out, name):
        """A result to build on. Hard links will do, as no run writes into a published file."""
        return shutil.copytree(out, self.empty(name), symlinks=True, copy_function=os.link)

    def empty(self, name):
        shutil.rmtree(self.work / name, ignore_errors=True)
        return self.work / name
