"""A user's whole job, through the installed `ldadual` program, on any system.

These run where a wheel is installed: in cibuildwheel, and under Wine in `make windows-test`. So
they import nothing from the package or the other tests, and use no shell.
"""

import csv
import json
import os
import re
import shlex
import shutil
import subprocess
import sys
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import pytest

ROOT = Path(__file__).resolve().parents[2]
SAMPLE = ROOT / "sample_data" / "records.xml"
PROGRAM = shutil.which("ldadual", path=sysconfig.get_path("scripts"))
WINDOWS = sys.platform == "win32"
windows_only = pytest.mark.skipif(not WINDOWS, reason="other systems have no such limit")


def ldadual(*arguments, cwd, code=0):
    """What the command prints on standard output, or on standard error if it is to fail."""
    ended = subprocess.run([PROGRAM, *map(str, arguments)], cwd=cwd, capture_output=True)
    assert ended.returncode == code, ended.stderr.decode()
    return (ended.stderr if code else ended.stdout).decode()


@contextmanager
def started(*arguments, cwd):
    """A command that runs as the Python process itself, and not behind Windows's launcher."""
    command = [sys.executable, "-P", "-m", "ldadual", *map(str, arguments)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, cwd=cwd, **pipes) as process:
        try:
            yield process
        finally:
            process.kill()


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def persons(folder):
    return {(r["record"], r["position"]): r["person"] for r in rows(folder / "mentions.csv")}


def blocks(page, language):
    text = (ROOT / "docs" / page).read_text(encoding="utf-8")
    return re.findall(rf"^```{language}\n(.*?)^```", text, re.DOTALL | re.MULTILINE)


@pytest.fixture(scope="module")
def first_night(tmp_path_factory):
    folder = tmp_path_factory.mktemp("first")
    ldadual("run", SAMPLE, "--out", "out", cwd=folder)
    return folder


@pytest.fixture
def home(first_night, tmp_path):
    """A folder with spaces and accents in its name, which holds a result in `out`."""
    return Path(shutil.copytree(first_night, tmp_path / "Zoë’s 文献 files", symlinks=True))


def test_the_tutorial(tmp_path):
    shutil.copytree(ROOT / "sample_data", tmp_path / "sample_data")
    lines = "".join(blocks("tutorial.md", "sh")).replace("\\\n", " ").splitlines()
    printed = "".join(ldadual(*shlex.split(line)[1:], cwd=tmp_path) for line in lines)
    ranking = blocks("tutorial.md", "text")[0]
    assert "Mühlenau, Jörg" in ranking and ranking in printed


def test_the_commands_that_read_a_result(home):
    assert "3 persons for Wei Chen" in ldadual("show", "out", "Wei Chen", cwd=home)
    assert "log-odds" in ldadual("explain", "out", "invented/001#1", "invented/002#2", cwd=home)
    assert "top words" in ldadual("topics", "out", cwd=home)
    assert "doubt" in ldadual("review", "out", cwd=home)
    assert "b3" in ldadual("evaluate", "out", SAMPLE.with_name("truth.csv"), cwd=home)
    ldadual("report", "out", "-o", Path("new", "report.html"), cwd=home)
    assert "Wei Chen" in (home / "new" / "report.html").read_text(encoding="utf-8")


def test_the_stages_give_what_a_run_gives(home):
    for stage in (
        f"ingest {shlex.quote(str(SAMPLE))} -o corpus.npz",
        "sample corpus.npz -o topics.npz",
        "resolve-sharing corpus.npz topics.npz -o profiles.npz",
        "resolve-variants corpus.npz topics.npz profiles.npz -o persons.npz",
        "assign-ids corpus.npz persons.npz -o ids.npz",
        "assign-ids corpus.npz persons.npz ids.npz -o ids.npz",  # it replaces a file that it reads
        "export corpus.npz persons.npz ids.npz -o tables",
        "export corpus.npz persons.npz ids.npz --format parquet -o typed",
    ):
        ldadual(*shlex.split(stage), cwd=home)
    assert persons(home / "tables") == persons(home / "out")
    assert (home / "typed" / "mentions.parquet").read_bytes().startswith(b"PAR1")


# The program, made to treat every array as large: it is spilled, and written in the background.
AS_IF_LARGE = """
from ldadual.cli import main
from ldadual.runtime import spill
from ldadual.store import cache
spill.SMALLEST = cache.LARGE = 1
main()
"""


def test_a_large_corpus_leaves_no_temporary_file_and_gives_the_same_persons(home):
    program = [sys.executable, "-P", "-c", AS_IF_LARGE]
    for night, key in enumerate(("invented/001", "invented/002")):
        (home / f"{night}.txt").write_text(key)
    for command in (("run", SAMPLE), *(("update", "--remove", f"{n}.txt") for n in (0, 1))):
        subprocess.run([*program, *command, "--out", "large", "--jobs", "2"], cwd=home, check=True)
        ldadual(*command, "--out", "small", cwd=home)
        assert persons(home / "large") == persons(home / "small")
        large, small = (os.listdir(home / name / ".ldadual") for name in ("large", "small"))
        assert len(large) == len(small)


def test_wildcards_workbooks_and_worker_processes(tmp_path):
    import xlsxwriter

    exports = tmp_path / "Büro exports"
    exports.mkdir()
    with xlsxwriter.Workbook(exports / "part [1].xlsx") as book:
        sheet = book.add_worksheet()
        for line, row in enumerate([("Authors", "Title"), ("Dvořák, Šárka", "Invented tides")]):
            sheet.write_row(line, 0, row)
    (exports / "part 2.csv").write_text("Authors,Title\n王伟,Invented moons\n", encoding="utf-8")
    inputs = [Path(exports.name, "part*")] if WINDOWS else exports.iterdir()
    ldadual("run", *inputs, "--out", "out", "--jobs", 2, cwd=tmp_path)
    ranking = ldadual("authors", "out", cwd=tmp_path)
    assert "Dvořák" in ranking and "王" in ranking


def test_nights_with_a_correction_a_rollback_and_a_backup(home):
    before = persons(home / "out")
    (home / "fixes.csv").write_text("action,mention,other\nmove,invented/001#1,new\n")
    ldadual("run", SAMPLE, "--out", "out", "--add-corrections", "fixes.csv", cwd=home)
    corrected = persons(home / "out")
    assert corrected["invented/001", "1"] not in before.values()
    assert "invented/001#1" in ldadual("corrections", "out", cwd=home)

    for _ in range(2):  # the second replaces the first
        ldadual("backup", "out", "backup", cwd=home)
    ldadual("rollback", "out", cwd=home)
    assert persons(home / "out") == before
    ldadual("backup", "backup", "restored", cwd=home)
    assert persons(home / "restored") == corrected

    (home / "new.csv").write_text("Authors,Title\nOsric Pellam,Invented moons\n")
    for _ in range(3):  # so that old results are deleted
        ldadual("update", "new.csv", "--out", "restored", cwd=home)
    assert len(persons(home / "restored")) == len(before) + 1


@pytest.mark.parametrize("stop", ["kill", "Ctrl-C"])
def test_a_stopped_run_leaves_the_result_and_frees_the_folder(home, stop):
    before, again = persons(home / "out"), ("run", SAMPLE, "--out", "out", "--seed", 1)
    if stop == "Ctrl-C":
        # A test has no console to press keys in, so the process raises the signal on itself.
        program = (
            "import logging, signal; from ldadual.cli import main; "
            "logging.getLogger('ldadual').addFilter(lambda _: signal.raise_signal(signal.SIGINT)); "
            "signal.signal(signal.SIGINT, signal.default_int_handler); main()"
        )
        command = [sys.executable, "-P", "-c", program, *map(str, again)]
        ended = subprocess.run(command, cwd=home, capture_output=True)
        assert (ended.returncode, ended.stderr.split()) == (1, [b"Aborted!"])
    else:
        with started(*again, cwd=home) as process:
            process.stderr.readline()
        assert process.returncode != 0
    assert persons(home / "out") == before
    ldadual(*again, cwd=home)


@windows_only
def test_a_table_that_is_open_elsewhere_is_named_and_nothing_is_lost(home):
    before = persons(home / "out")
    (home / "fixes.csv").write_text("action,mention,other\nmove,invented/001#1,new\n")
    update = ("update", "--out", "out", "--add-corrections", "fixes.csv")
    if (home / "out" / "mentions.csv").is_symlink():
        pytest.skip("this user may make links, and then no table is replaced")
    with open(home / "out" / "mentions.csv", "rb"):
        assert "mentions.csv" in ldadual(*update, cwd=home, code=1)
    assert persons(home / "out") == before
    ldadual(*update, cwd=home)
    assert persons(home / "out") != before


def test_the_workbench_applies_a_decision(home):
    before, direct = persons(home / "out"), build_opener(ProxyHandler({}))
    with started("serve", "out", "--no-browser", cwd=home) as server:
        address = server.stdout.readline().decode().strip()

        def state(action="state", **body):
            data = None if action == "state" else json.dumps(body).encode()
            request = Request(f"{address}api/{action}", data, {"Content-Type": "application/json"})
            with direct.open(request) as answer:
                return json.load(answer)["state"]

        with direct.open(address) as page:
            assert b"<script" in page.read()
        state("decide", result=state()["result"], rows=[["move", "invented/001#1", "new"]])
        state("apply")
        while state()["applying"]["running"]:
            time.sleep(0.2)
        assert (state()["applying"]["error"], state()["pending"]) == (None, [])
    assert persons(home / "out")["invented/001", "1"] not in before.values()


@pytest.mark.skipif("OTHER_SYSTEM" not in os.environ, reason="needs another system's result")
def test_another_system_has_the_same_persons_and_its_result_carries_on(first_night):
    """OTHER_SYSTEM is a folder with that result in `theirs`. Ours is left beside it."""
    exchange = Path(os.environ["OTHER_SYSTEM"])
    assert persons(exchange / "theirs") == persons(first_night / "out")
    ldadual("run", SAMPLE, "--out", "theirs", "--max-change", 0, cwd=exchange)
    assert persons(exchange / "theirs") == persons(first_night / "out")
    shutil.copytree(first_night / "out", exchange / "ours", symlinks=True)
