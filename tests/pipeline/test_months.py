"""A curator's months, as a state machine that sees only what a user sees.

MONTHS=100 in the environment plays that many histories, instead of the one that CI has time for.
"""

import copy
import os
import shutil
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

import pytest
from hypothesis import HealthCheck, Phase, note, settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    rule,
    run_state_machine_as_test,
)

from ldadual import UserError, Workers, run, update
from ldadual.store.backup import backup
from ldadual.store.pending import Pending, stored_rows
from ldadual.store.result import StoredResult
from tests.pipeline.folders import contents, report, rows, write_corrections

KINDS = ["move"] * 3 + ["new", "merge", "name", "same", "different", "duplicate", "distinct"]


@dataclass
class Row:
    """A correction. Here a mention is (record's number, name), whatever its key and position."""

    text: str
    kind: str
    mention: tuple
    other: tuple
    persons: tuple  # the ids of both when the row was made
    members: set  # and their mentions


@dataclass
class Model:
    """All that a backup must bring back."""

    records: dict  # by number
    corrections: list = field(default_factory=list)
    given: set = field(default_factory=set)  # every id ever seen
    updated: bool = False  # since the last run, by an update that resolved something


class Published:
    def __init__(self, out):
        records = rows(out / "records.csv")
        number = {row["record"]: int(row["title"].rpartition(" ")[2]) for row in records}
        self.key = {value: key for key, value in number.items()}
        self.work = {number[row["record"]]: row["work"] for row in records}
        table = {(number[row["record"]], row["name"]): row for row in rows(out / "mentions.csv")}
        self.written = {m: f"{row['record']}#{row['position']}" for m, row in table.items()}
        self.person = {mention: row["person"] for mention, row in table.items()}
        self.name = {row["person"]: row["name"] for row in rows(out / "persons.csv")}
        self.successor = {row["person"]: row["successor"] for row in rows(out / "retired.csv")}
        self.warnings = report(out)["warnings"]

    def holder(self, id_):
        return self.successor.get(id_, id_)

    def members(self, *ids):
        return {mention for mention, person in self.person.items() if person in ids}

    def on_works_of(self, mentions):
        """The mentions, and those that may be their copies on duplicate records."""
        works = {self.work.get(number) for number, _ in mentions}
        twice = {n for n, w in self.work.items() if w in works and w != self.key[n]}
        twice = {self.work[number] for number in twice}
        return {*mentions, *(m for m in self.person if self.work[m[0]] in twice)}


class Months(RuleBasedStateMachine):
    def __init__(self, sample, write_records, method):
        super().__init__()
        self.sample, self.write_records, self.method = sample, write_records, method
        self.folder = Path(tempfile.mkdtemp())
        self.out, self.saved, self.count = self.folder / "out", None, 0

    def teardown(self):
        shutil.rmtree(self.folder)

    def new_record(self, draw):
        self.count += 1
        record = copy.deepcopy(draw.choice(self.sample))
        record["authors"] = list(dict.fromkeys(record["authors"]))
        words = " ".join(draw.sample(record["title"].split(), 3))
        return self.count, record | {"key": f"k{self.count}", "title": f"{words} {self.count}"}

    def write(self, records):
        return self.write_records(self.folder / "records.jsonl", records.values())

    def run(self, records=None, **options):
        path = self.write(records or self.model.records)
        quick = {"topics": 4, "chains": 1, "iterations": 3, "workers": Workers(1)}
        run(path, self.out, method=self.method, **quick, **options)

    def correct(self, by_run, **tables):
        """A `run` after an `update` resolves anew, so that only an update leaves the rest alone."""
        if by_run and not self.model.updated:
            self.run(**tables)
        else:
            update([], self.out, workers=Workers(1), **tables)
            stages = {stage["stage"] for stage in report(self.out)["stages"]}
            self.model.updated |= "resolve-update" in stages

    @initialize(draw=st.randoms(use_true_random=True))
    def first_night(self, draw):
        self.draw = draw
        self.model = Model(dict(self.new_record(draw) for _ in range(25)))
        self.run()

    @rule()
    def a_day(self):
        """One generator makes every choice, since in few histories Hypothesis makes them alike."""
        steps = [self.records_come_change_and_go] * 2 + [self.correct_one_thing] * 5
        step = self.draw.choice(
            [*steps, self.withdraw, self.nothing_changes, self.back_up_or_restore]
        )
        note(step.__name__)
        step(self.draw)

    def records_come_change_and_go(self, draw):
        records = self.model.records
        named = [row.mention[0] for row in self.model.corrections if row.mention[0] in records]
        chosen = dict.fromkeys(draw.choices(named + list(records), k=4))
        gone, *changed = (number for number in chosen)
        removed = [records.pop(gone)["key"]]
        for number in changed:
            record = records[number]
            draw.shuffle(record["authors"])
            if draw.random() < 0.4:  # a preprint becomes the journal's paper
                removed.append(record["key"])
                record |= {"key": f"{record['key']}j", "year": int(record["year"]) + 1}
        added = dict(self.new_record(draw) for _ in range(2))
        records |= added
        self.model.updated = draw.random() < 0.5
        if self.model.updated:
            (self.folder / "gone.txt").write_text("\n".join(removed))
            path = self.write({number: records[number] for number in [*changed, *added]})
            update(path, self.out, remove=self.folder / "gone.txt", workers=Workers(1))
        else:
            self.run()

    def correct_one_thing(self, draw):
        before, files = Published(self.out), contents(self.out)
        row = self.new_row(draw, before)
        if row.text in [stored.text for stored in self.model.corrections]:
            return
        if draw.random() < 0.5:
            try:
                Pending(self.out).add(StoredResult.open(self.out), [row.text.split(",")])
            except UserError as error:
                assert "contradiction" in str(error)
                return
            self.correct(draw.random() < 0.5)
            assert not Pending(self.out).decisions()
        else:
            try:
                table = write_corrections(self.folder / "new.csv", row.text)
                self.correct(draw.random() < 0.5, add_corrections=table)
            except UserError as error:
                assert "contradiction" in str(error) and contents(self.out) == files
                return
        self.model.corrections.append(row)
        after = Published(self.out)
        changed = {m for m, person in after.person.items() if person != before.person[m]}
        if row.kind in ("move", "new"):
            assert changed <= after.on_works_of([row.mention])
        elif row.kind == "merge":
            assert changed <= before.members(row.persons[0])
        elif row.kind == "name":
            assert not changed

    def new_row(self, draw, now):
        """Half of the rows are about what earlier rows name, where they may get in their way."""
        named = [m for row in self.model.corrections for m in (row.mention, row.other)]
        pool = [m for m in named if m in now.person] * 10 + sorted(now.person)
        mention = draw.choice(pool)
        other = draw.choice([m for m in pool if m[0] != mention[0]])
        kind, ids = draw.choice(KINDS), (now.person[mention], now.person[other])
        text = {
            "move": f"move,{now.written[mention]},{ids[1]}",
            "new": f"move,{now.written[mention]},new",
            "merge": f"merge,{ids[0]},{ids[1]}",
            "name": f"name,{ids[0]},Name {draw.randrange(10**6)}",
            "duplicate": f"duplicate,{now.key[mention[0]]},{now.key[other[0]]}",
            "distinct": f"distinct,{now.key[mention[0]]},{now.key[other[0]]}",
        }.get(kind, f"{kind},{now.written[mention]},{now.written[other]}")
        return Row(text, kind, mention, other, ids, now.members(*ids))

    def withdraw(self, draw):
        if not (kept := self.model.corrections):
            return
        kept.pop(draw.randrange(len(kept)))
        table = write_corrections(self.folder / "kept.csv", *(row.text for row in kept))
        self.correct(draw.random() < 0.5, corrections=table)

    def nothing_changes(self, draw):
        before = contents(self.out, less=("run.json", "changes.csv"))
        if draw.random() < 0.5:
            self.run(dict([*self.model.records.items(), self.new_record(draw)]), dry_run=True)
        self.correct(by_run=True)
        after = contents(self.out)
        assert [name for name in before if ".csv" in name and after[name] != before[name]] == []

    def back_up_or_restore(self, draw):
        if self.saved and draw.random() < 0.5:
            shutil.rmtree(self.out)
            backup(self.folder / "backup", self.out)
            self.model = copy.deepcopy(self.saved[0])
            assert contents(self.out) == self.saved[1]
        else:
            backup(self.out, self.folder / "backup")
            self.saved = copy.deepcopy(self.model), contents(self.out)

    @invariant()
    def every_id_leads_to_a_person_or_is_listed_as_gone(self):
        now = Published(self.out)
        self.model.given |= now.name.keys()
        assert not now.name.keys() & now.successor.keys()
        assert self.model.given == now.name.keys() | now.successor.keys()
        for successor in set(now.successor.values()) - {"", *now.name}:
            assert now.successor[successor] == ""
        records = [(number, person) for (number, _), person in now.person.items()]
        assert len(set(records)) == len(records)

    @invariant()
    def every_row_holds_or_is_reported(self):
        now, corrections = Published(self.out), self.model.corrections
        note(" ".join(row.text for row in corrections))
        stored = stored_rows(StoredResult.open(self.out))
        assert [row.text for row in stored] == [row.text for row in corrections]
        for place, row in enumerate(corrections):
            if not any(row.text in warning for warning in now.warnings):
                assert holds(row, now, corrections, corrections[place + 1 :]), row.text


def holds(row, now, corrections, later):
    """Whether the row does what it says, as far as no `later` row has said otherwise."""

    def spoken_of(by):
        about = [r for r in by if r.kind in ("move", "new", "same", "different")]
        others = [r.other for r in about if r.kind in ("same", "different")]
        return now.on_works_of([r.mention for r in about] + others)

    ours, theirs = row.mention, row.other
    if row.kind in ("duplicate", "distinct"):
        again = any({r.mention[0], r.other[0]} == {ours[0], theirs[0]} for r in later)
        return again or (now.work[ours[0]] == now.work[theirs[0]]) == (row.kind == "duplicate")
    if row.kind == "name":
        names = [r.text.split(",")[2] for r in [row, *later] if r.kind == "name"]
        return now.name[now.holder(row.persons[0])] in names
    if row.kind == "merge":
        ruled = [r for r in corrections if r.kind in ("same", "different")]
        ruled = {now.person.get(mention) for r in ruled for mention in (r.mention, r.other)}
        left = row.members.intersection(now.person) - spoken_of(corrections)
        return len({now.person[mention] for mention in left} - ruled) <= 1
    if row.kind in ("same", "different"):
        together = now.person[ours] == now.person[theirs]
        return together == (row.kind == "same")
    if ours in spoken_of(later):
        return True
    if row.kind == "move":
        return now.person[ours] == now.holder(row.persons[1])
    merged = any(r.kind == "merge" for r in later)
    return merged or now.members(now.person[ours]) <= spoken_of(corrections)


@pytest.mark.parametrize("method", ["profiles", "paper"])
def test_a_curators_months(method, sample_records, write_records):
    histories = int(os.environ.get("MONTHS", 1))
    run_state_machine_as_test(
        lambda: Months(sample_records[:80], write_records, method),
        settings=settings(
            max_examples=histories,
            stateful_step_count=25,
            derandomize=True,
            deadline=None,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        ),
    )
