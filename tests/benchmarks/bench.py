"""What every benchmark job needs: a measured command, a full run to compare with, a table row."""

import json
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from threading import Event, Thread
from typing import NamedTuple

import psutil


class Cost(NamedTuple):
    seconds: float
    gigabytes: float
    cpu_seconds: float

    def __str__(self):
        return f"{self.seconds:,.1f} s, {self.gigabytes:.2f} GB"


OURS = (sys.executable, "-m", "ldadual")
ROOT = Path(__file__).parents[2]
SHORT = 30  # seconds


def measure(*arguments, quiet=False, program=OURS):
    """Wall time, peak memory and CPU time of one command."""
    command = [*map(str, (*program, *arguments))]
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL if quiet else sys.stderr)
    with MemoryWatch(process.pid) as memory:
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return Cost(seconds, memory.gigabytes, usage.ru_utime + usage.ru_stime)


def medians(*jobs):
    """The median `Cost` of each call. Short ones are made three times, taking turns."""
    rounds = [[job() for job in jobs]]
    if rounds[0][0].seconds < SHORT:
        rounds += [[job() for job in jobs] for _ in range(2)]
    return [Cost(*map(median, zip(*costs, strict=True))) for costs in zip(*rounds, strict=True)]


class MemoryWatch:
    """The peak of what the system cannot take back from a process and its children: the memory
    that is resident and not mapped from a file, which Linux calls `RssAnon`."""

    def __init__(self, pid):
        self.gigabytes, self._root, self._ended = 0, psutil.Process(pid), Event()
        self._thread = Thread(target=self._watch)

    def __enter__(self):
        self._thread.start()
        return self

    def __exit__(self, *_):
        self._ended.set()
        self._thread.join()

    def _watch(self):
        looks, children = 0, []
        while not self._ended.wait(0.02):
            with suppress(psutil.Error):  # a process has just ended
                if looks % 25 == 0:  # finding them takes far longer than a look
                    children = self._root.children(recursive=True)
                total = sum(map(_own_bytes, (self._root, *children)))
                self.gigabytes = max(self.gigabytes, total / 1e9)
            looks += 1


def _own_bytes(process):
    with suppress(psutil.Error):
        memory = process.memory_info()
        return memory.rss - getattr(memory, "shared", 0)
    return 0


def script(name, *arguments):
    """Run a module in a process of its own, and print what it prints."""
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
        ratio = (f"{other.seconds / costs[0].seconds:.2f}" for other in costs[1:])
        row(job, *costs, *ratio)

    def demo(self, commit):
        """The cost of `make demo` in a fresh clone at that commit."""
        clone = self.empty(f"clone-{commit}")
        subprocess.run(["git", "clone", "--quiet", ROOT, clone], check=True)
        subprocess.run(["git", "-C", clone, "checkout", "--quiet", commit], check=True)
        make = ("env", "-u", "MAKEFLAGS", "-u", "PYTHONPATH", "make", "-C", clone)
        return measure("demo", program=make, quiet=True)

    def program(self, commit):
        if not commit:
            return OURS
        built = self.work / f"clone-{commit}/.venv/bin/ldadual"
        if not built.exists():
            self.demo(commit)
        return "env", "-u", "PYTHONPATH", built

    def runs(self, name, *arguments, versions=(None,)):
        """Run each version from nothing, unless that was done. Gives their folders and costs."""
        names = {commit: f"{commit}-{name}" if commit else name for commit in versions}

        def run(commit):
            out = self.empty(names[commit])
            return measure("run", *arguments, "--out", out, program=self.program(commit))

        if due := [commit for commit in versions if names[commit] not in self._costs]:
            costs = medians(*(partial(run, commit) for commit in due))
            self._costs |= zip(map(names.get, due), costs, strict=True)
        return [(self.work / each, self._costs[each]) for each in names.values()]

    def full_run(self, name, commit=None):
        both = self.runs(name, self.records(name), versions=self.versions)
        return both[self.versions.index(commit)]

    def copy(self, out, name):
        """A result to build on. Hard links will do for the large files, which no run changes."""

        def copied(source, target):
            (os.link if source.endswith((".npz", ".csv")) else shutil.copy2)(source, target)

        return shutil.copytree(out, self.empty(name), symlinks=True, copy_function=copied)

    def empty(self, name):
        shutil.rmtree(self.work / name, ignore_errors=True)
        return self.work / name
