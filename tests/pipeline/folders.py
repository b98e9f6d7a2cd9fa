"""What the tests read from a result folder."""

import csv
import json

QUICK = ["--chains", "1", "--iterations", "5"]
STAGES = ["ingest", "sample", "resolve-sharing", "resolve-variants", "assign-ids", "export"]
STEPS = [*STAGES[:2], "evidence", "export-records", *STAGES[2:5], "export-affiliations", "export"]


def rows(path):
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def persons(folder):
    """The person of each mention."""
    table = rows(folder / "mentions.csv")
    return {f"{row['record']}#{row['position']}": row["person"] for row in table}


def identities(folder):
    """The id and the label of each mention's person."""
    label = {row["person"]: row["label"] for row in rows(folder / "persons.csv")}
    return {mention: (person, label[person]) for mention, person in persons(folder).items()}


def contents(folder, *, less=("run.json",)):
    """The bytes of each file that a user sees in `folder`."""
    files = [path for path in folder.iterdir() if path.is_file() and path.name not in less]
    return {path.name: path.read_bytes() for path in files}


def report(folder):
    return json.loads((folder / "run.json").read_text())


def done(folder):
    """The stages that the last run did not skip."""
    return [stage["stage"] for stage in report(folder)["stages"] if not stage["skipped"]]


def one_persons_mentions(folder):
    """The mentions of the person who has most."""
    found = persons(folder)
    largest = max(found.values(), key=list(found.values()).count)
    return [mention for mention, person in found.items() if person == largest]


def write_corrections(path, *lines):
    path.write_text("\n".join(["action,mention,other", *lines]) + "\n")
    return path
