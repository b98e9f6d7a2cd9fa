"""Make cdc488d.tar.xz. Run it with the Python of a build of commit cdc488d:

    OLD/.venv/bin/python tests/release/make_cdc488d.py

The archive stands for what users have stored, so never make it with a later version. Its records
are the invented Scopus and Web of Science exports of the sample data, with invented e-mail
addresses added.
"""

import csv
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

SAMPLE = Path(__file__).resolve().parents[2] / "sample_data"
ARCHIVE = Path(__file__).resolve().with_name("cdc488d.tar.xz")
INPUTS = "scopus.csv wos.txt mail.jsonl"
QUICK = "--chains 1 --iterations 20 --topics 8"


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.chdir(folder)
        write_inputs()
        make_curated("curated", "")
        make_curated("paper", "--method paper")
        ldadual("backup curated backup")
        make_own_classifier()
        for report in folder.glob("*/.ldadual/*/run.json"):  # only these hold absolute paths
            report.write_text(report.read_text().replace(str(folder), "/bibliography"))
        with tarfile.open(ARCHIVE, "w:xz", preset=9) as archive:
            for path in sorted(os.listdir()):
                archive.add(
                    path, filter=lambda entry: entry.replace(uname="", gname="", deep=False)
                )


def write_inputs():
    for name in ("scopus.csv", "wos.txt"):
        Path(name).write_bytes((SAMPLE / name).read_bytes())
    ann = {"name": "Ann Oste", "email": "ann.oste@tarnvik.example"}
    files = {
        "mail.jsonl": {"m1": "Tides in narrow fjords", "m2": "Salt in deep basins"},
        "later.jsonl": {"m3": "Ice on shallow bays"},
        "unseen.jsonl": {"m4": "Currents under winter ice"},
    }
    for name, titles in files.items():
        with open(name, "w") as file:
            for key, title in titles.items():
                authors = [ann, {"name": "Bo Lund"}]
                record = {"key": key, "title": title, "year": 2020, "authors": authors}
                print(json.dumps(record), file=file)


def make_curated(out, options):
    """A result with every action from a table, one applied decision, and three pending ones."""
    from ldadual.pipeline.pending import Pending
    from ldadual.results.stored import StoredResult

    ldadual(f"run {INPUTS} -o {out} {QUICK} {options}")
    (a, b, c, d, e, f, g, h, i, j, k, m), lone = unrelated_persons(out), lone_records(out)
    copy = next(row for row in read(f"{out}/duplicates.csv") if row["reason"] != "same DOI")
    Path(f"{out}-fixes.csv").write_text(
        "action,mention,other,note\n"
        f"move,{a[1]},{b[0]},her paper\n"
        f"move,{c[1]},new,not his paper\n"
        f'merge,{d[0]},{e[0]},"changed name, in 2010"\n'
        f"name,{f[0]},Renamed Person,\n"
        f"same,{g[1]},{h[1]},\n"
        f"different,{i[1]},{i[2]},two people\n"
        "duplicate,m1,m2,a translated title\n"
        f"distinct,{copy['duplicate']},{copy['record']},\n"
        f"same,absent#1,{lone[0]}#1,its record has not come yet\n"
    )
    ldadual(f"run {INPUTS} -o {out} {QUICK} {options} --add-corrections {out}-fixes.csv")
    pending = Pending(out)
    pending.add(StoredResult.open(out), [("name", j[0], "Applied Name")], "applied")
    ldadual(f"update later.jsonl -o {out}")
    result = StoredResult.open(out)
    pending.add(result, [("move", k[1], m[0])], "pending move")
    pending.add(result, [("name", m[0], "Pending Name")], "pending name")
    renaming = [row.id for row in result.corrections.rows if "Renamed Person" in repr(row)]
    pending.withdraw(result, renaming)
    with open(f"{out}-stored.csv", "w") as file:
        ldadual(f"corrections {out}", stdout=file)
    expected = {"moved": k[1], "into": m[0], "renamed": f[0], "applied": j[0]}
    Path(f"{out}-decisions.json").write_text(json.dumps(expected))


def unrelated_persons(out):
    """Twelve persons, each as its id and its mentions. Those used in pairs share no record."""
    members = {}
    for row in read(f"{out}/mentions.csv"):
        members.setdefault(row["person"], []).append(f"{row['record']}#{row['position']}")
    waiting = [[person, *found] for person, found in sorted(members.items()) if len(found) > 4]
    chosen = []
    while len(chosen) < 12:
        recent = {mention.split("#")[0] for person in chosen[-1:] for mention in person[1:]}
        apart = (p for p in waiting if recent.isdisjoint(m.split("#")[0] for m in p[1:]))
        chosen.append(next(apart))
        waiting.remove(chosen[-1])
    return chosen


def lone_records(out):
    return [row["record"] for row in read(f"{out}/records.csv") if row["work"] == row["record"]]


def make_own_classifier():
    """The labels are the persons of a first run, which is enough to train something to store."""
    ldadual(f"run {INPUTS} -o own {QUICK}")
    Path("labels.csv").write_bytes(Path("own/mentions.csv").read_bytes())
    ldadual("featurize own/corpus.npz own/topics.npz --labels labels.csv -o pairs.npz")
    ldadual("train-classifier pairs.npz --folds 0 -o own-classifier.json")
    ldadual(f"run {INPUTS} -o own {QUICK} --classifier own-classifier.json --trust-ids scopus")


def ldadual(arguments, stdout=None):
    subprocess.run([sys.executable, "-m", "ldadual", *arguments.split()], check=True, stdout=stdout)


def read(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
