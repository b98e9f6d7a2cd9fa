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

    def __str__(self):
        return f"{self.seconds:,.1f} s, {self.gigabytes:.2f} GB"


def measure(*arguments, quiet=False):
    """Wall time and peak memory of one `ldadual` command, as the system counts them."""
    command = [sys.executable, "-m", "ldadual", *map(str, arguments)]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL if quiet else sys.stderr)
    _, status, usage = os.wait4(process.pid, 0)
    seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, usage.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e9)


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
    folds: list
    reuse: bool
    _costs: dict = field(default_factory=dict)

    def records(self, name):
        return self.shared / "data" / name / "records.xml.xz"

    def run(self, name, *inputs):
        """A run from nothing into work/NAME, made once. Returns the folder and the cost."""
        out = self.work / name
        if name not in self._costs and self.reuse and (out / "run.json").exists():
            said = report(out)
            if said["follows"] is None and not any(stage["skipped"] for stage in said["stages"]):
                self._costs[name] = Cost(said["seconds"], said["peak_memory_mb"] / 1000)
        if name not in self._costs:
            self._costs[name] = measure("run", *inputs, "--out", self.empty(name))
        return out, self._costs[name]

    def full_run(self, name):
        return self.run(name, self.records(name))

    def copy(self, out, name):
        """A result to build on. Hard links will do, as no run writes into a published file."""
        return shutil.copytree(out, self.empty(name), symlinks=True, copy_function=os.link)

    def empty(self, name):
        shutil.rmtree(self.work / name, ignore_errors=True)
        return self.work / name
