"""Make cb4d22d.tar.xz. Run it with the Python of a build of commit cb4d22d:

    OLD/.venv/bin/python tests/release/make_cb4d22d.py

Those files stand for what users have stored and written, so never make them with a later version.
The records are the oldest of the invented sample data, with invented affiliations and ORCIDs added.
"""

import csv
import html
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAMPLE = HERE.parent.parent / "sample_data"
QUICK = "--chains 1 --iterations 20 --topics 8"
FIRST, LATER, UNSEEN = 120, 126, 132  # records in the first run, after the update, and for tests
ORCIDS = {"g0m2": "0000-0002-1825-0097", "g1m1": "0000-0001-5109-3700"}  # ORCID's own examples
PLACES = ["Tarnvik, Norway", "Ostelund, Sweden", "Velkburg, Germany", "Marisol, Spain"]


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        os.chdir(folder)
        write_inputs()
        make_results()
        make_checkpoint()
        for report in folder.glob("*/.ldadual/*/run.json"):  # only these hold absolute paths
            report.write_text(report.read_text().replace(str(folder), "/bibliography"))
        with tarfile.open(HERE / "cb4d22d.tar.xz", "w:xz") as archive:
            for path in sorted(os.listdir()):
                archive.add(
                    path, filter=lambda entry: entry.replace(uname="", gname="", deep=False)
                )


def write_inputs():
    truth = read(SAMPLE / "truth.csv")
    person = {(row["record"], int(row["position"])): row["person"] for row in truth}
    text = (SAMPLE / "records.xml").read_text()
    lines = []
    for _, key, body in re.findall(r'<(\w+) key="(.*?)">(.*?)</\1>', text, re.DOTALL)[:UNSEEN]:
        names = enumerate(re.findall("<author>(.*)</", body), 1)
        authors = [author(name, person[key, position], len(lines)) for position, name in names]
        title, year, venue = re.findall(">(.*)</", body)[-3:]
        record = {"key": key, "title": title, "year": year, "venue": venue, "authors": authors}
        lines.append(json.dumps(record) + "\n")
    Path("first.jsonl").write_text("".join(lines[:FIRST]))
    Path("later.jsonl").write_text("".join(lines[FIRST:LATER]))
    Path("unseen.jsonl").write_text("".join(lines[LATER:]))
    labelled = [row for row in truth if int(row["record"][-3:]) <= FIRST]
    rows = [f"{row['record']},{row['position']},{row['person']}\n" for row in labelled]
    Path("truth.csv").write_text("record,position,person\n" + "".join(rows))


def author(name, person, record):
    fields = {"name": html.unescape(name)}
    if record % 3 and (group := re.match(r"g(\d+)", person)):
        number = int(group[1])
        fields["affiliation"] = f"Invented Institute {number}, {PLACES[number % len(PLACES)]}"
    if record % 2 and person in ORCIDS:
        fields["orcid"] = ORCIDS[person]
    return fields


def make_results():
    ldadual(f"run first.jsonl -o profiles {QUICK}")
    write_corrections("profiles")
    ldadual(f"run first.jsonl -o profiles {QUICK} --corrections profiles-fixes.csv")

    ldadual(f"run first.jsonl -o paper {QUICK} --method paper")
    write_corrections("paper")
    ldadual(f"run first.jsonl -o paper {QUICK} --method paper --corrections paper-fixes.csv")

    ldadual(f"run first.jsonl -o updated {QUICK}")
    write_corrections("updated")
    ldadual("update later.jsonl -o updated --corrections updated-fixes.csv")

    for name, method in (("profiles", "profiles"), ("paper", "paper")):
        stages = f"{name}/corpus.npz {name}/topics.npz --method {method}"
        ldadual(f"featurize {stages} --labels truth.csv -o {name}-pairs.npz")
        ldadual(f"train-classifier {name}-pairs.npz --folds 0 -o {name}-classifier.json")
        own = f"--method {method} --classifier {name}-classifier.json"
        ldadual(f"run first.jsonl -o own-{name} {QUICK} {own}")


def write_corrections(out):
    """One row of each kind, each about other persons, and one row that does not apply."""
    members = {}
    for row in read(Path(out, "mentions.csv")):
        members.setdefault(row["person"], []).append(f"{row['record']}#{row['position']}")
    large, seen = [], set()
    for person, mentions in sorted(members.items(), key=lambda item: -len(item[1])):
        records = {mention.partition("#")[0] for mention in mentions}
        if len(mentions) > 2 and not records & seen:
            large.append((person, mentions))
            seen |= records
    (_, a), (id_b, b), (_, c), (_, d), (_, e), (id_f, _) = large[:6]
    Path(f"{out}-fixes.csv").write_text(
        "action,mention,other,note\n"
        f"different,{a[0]},{a[1]},two people\n"
        f"different,{b[0]},{id_b},not my paper\n"
        f'same,{c[0]},{d[0]},"changed name, in 2010"\n'
        f"same,{e[0]},{id_f},\n"
        f"same,invented/999#1,{a[2]},its record has not come yet\n"
    )


def make_checkpoint():
    """Sampling leaves its last checkpoint behind when it is called as a function."""
    import ldadual as package
    from ldadual.topics import sampling

    sampling.CHECKPOINT_SECONDS = 0
    corpus = package.Corpus.load("profiles/corpus.npz")
    options = {"chains": 1, "iterations": 60, "topics": 8}
    package.sample(corpus, checkpoint="topics.checkpoint", **options).save("resumed-topics.npz")


def ldadual(arguments):
    subprocess.run([sys.executable, "-m", "ldadual", *arguments.split()], check=True)


def read(path):
    with open(path, encoding="utf-8", newline="") as file:
        return list(csv.DictReader(file))


if __name__ == "__main__":
    main()
