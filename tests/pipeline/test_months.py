"""A curator's months, as a state machine that sees only what a user sees."""

import copy
import random
import shutil
from dataclasses import dataclass, field

import pytest

from ldadual import Workers, run, update
from ldadual.corrections.notices import Contradiction
from ldadual.store.backup import backup, rollback
from ldadual.store.pending import Pending, stored_rows
from ldadual.store.result import StoredResult
from tests.pipeline.folders import contents, identities, report, rows, write_corrections
from tests.sweeps import sweep

HISTORIES, DAYS = sweep((3, 4), (20, 10))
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
    pending: list = field(default_factory=list)
    undone: set = field(default_factory=set)  # the texts of the rows withdrawn in the workbench
    given: set = field(default_factory=set)  # every id ever seen
    updated: bool = False  # since the last run, by an update that brought records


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


class Months:
    def __init__(self, sample, write_records, method, folder, draw):
        self.sample, self.write_records, self.method = sample, write_records, method
        self.folder, self.draw = folder, draw
        self.out, self.saved, self.count = folder / "out", None, 0
        self.model = Model(dict(self.new_record() for _ in range(25)))
        self.run()

    def a_day(self):
        steps = {
            self.records_come_change_and_go: 3,
            self.correct_one_thing: 4,
            self.decide_for_later: 3,
            self.withdraw: 1,
            self.add_a_row_and_withdraw_it: 2,
            self.a_short_night_and_a_whole_one: 2,
            self.a_bad_night_is_rolled_back: 1,
            self.nothing_changes: 1,
            self.back_up_or_restore: 1,
        }
        [step] = self.draw.choices(list(steps), list(steps.values()))
        print(step.__name__)
        step()
        self.check()

    def check(self):
        self.every_id_leads_to_a_person_or_is_listed_as_gone()
        self.every_row_is_pending_or_holds_or_is_reported()

    def either(self):
        return self.draw.random() < 0.5

    def new_record(self):
        self.count += 1
        record = copy.deepcopy(self.draw.choice(self.sample))
        record["authors"] = list(dict.fromkeys(record["authors"]))
        words = " ".join(self.draw.sample(record["title"].split(), 3))
        return self.count, record | {"key": f"k{self.count}", "title": f"{words} {self.count}"}

    def some_records(self, count):
        """Those that rows name are the likeliest."""
        records, rows = self.model.records, self.model.corrections + self.model.pending * 5
        named = [m[0] for row in rows for m in (row.mention, row.other) if m[0] in records]
        return list(dict.fromkeys(self.draw.choices(named + list(records), k=count)))

    def write(self, records):
        return self.write_records(self.folder / "records.jsonl", records.values())

    def run(self, records=None, **options):
        path = self.write(records or self.model.records)
        quick = {"topics": 4, "chains": 1, "iterations": 3, "workers": Workers(1)}
        run(path, self.out, method=self.method, max_change=1, **quick, **options)
        if not options.get("dry_run"):
            self.note_pending_as_applied()

    def update(self, numbers=(), removed=(), **tables):
        (self.folder / "gone.txt").write_text("\n".join(removed))
        inputs = [self.write({n: self.model.records[n] for n in numbers})] if numbers else []
        update(inputs, self.out, remove=self.folder / "gone.txt", workers=Workers(1), **tables)
        self.note_pending_as_applied()

    def note_pending_as_applied(self):
        self.model.corrections += self.model.pending
        self.model.pending = []

    def by_run(self):
        """A `run` after an `update` resolves anew, so that only an update leaves the rest alone."""
        return self.either() and not self.model.updated

    def correct(self, **tables):
        (self.run if self.by_run() else self.update)(**tables)

    def apply_pending(self):
        if self.model.pending:
            self.correct()
            self.check()

    def records_come_change_and_go(self):
        records = self.model.records
        *changed, gone = self.some_records(4)
        removed = [records.pop(gone)["key"]]
        for number in changed:
            record = records[number]
            self.draw.shuffle(record["authors"])
            if self.draw.random() < 0.4:  # a preprint becomes the journal's paper
                removed.append(record["key"])
                record |= {"key": f"{record['key']}j", "year": int(record["year"]) + 1}
        added = dict(self.new_record() for _ in range(2))
        records |= added
        self.model.updated = self.either()
        if self.model.updated:
            self.update([*changed, *added], removed)
        else:
            self.run()

    def decide_for_later(self):
        """Returns the row, unless the workbench refuses it."""
        row = self.new_row(Published(self.out))
        try:
            Pending(self.out).add(StoredResult.open(self.out), [row.text.split(",")])
        except Contradiction:
            return None
        self.model.pending.append(row)
        return row

    def add_by_table(self):
        """Returns the row, unless the run refuses it."""
        row, files = self.new_row(Published(self.out)), contents(self.out)
        try:
            self.correct(add_corrections=write_corrections(self.folder / "new.csv", row.text))
        except Contradiction:
            assert contents(self.out) == files
            return None
        self.model.corrections.append(row)
        return row

    def correct_one_thing(self):
        self.apply_pending()
        before = Published(self.out)
        if not (row := self.decide_for_later() if self.either() else self.add_by_table()):
            return None
        self.apply_pending()
        after = Published(self.out)
        changed = {m for m, person in after.person.items() if person != before.person[m]}
        if row.kind in ("move", "new"):
            assert changed <= after.on_works_of([row.mention])
        elif row.kind == "merge":
            assert changed <= before.members(row.persons[0])
        elif row.kind == "name":
            assert not changed
        return row

    def withdraw(self, place=None):
        self.apply_pending()
        if not (kept := self.model.corrections):
            return
        place = self.draw.randrange(len(kept)) if place is None else place
        row, result = kept.pop(place), StoredResult.open(self.out)
        print("withdraws", row.text)
        if self.either():
            Pending(self.out).withdraw(result, [stored_rows(result)[place].id])
            self.model.undone.add(row.text)
            self.correct()
        else:
            texts = (row.text for row in kept)
            self.correct(corrections=write_corrections(self.folder / "kept.csv", *texts))

    def add_a_row_and_withdraw_it(self):
        self.apply_pending()
        before = identities(self.out)
        if self.correct_one_thing():
            self.check()
            self.withdraw(-1)
        assert identities(self.out) == before

    def a_short_night_and_a_whole_one(self):
        self.apply_pending()
        before, records = identities(self.out), self.model.records
        missing = {n: records.pop(n) for n in self.some_records(self.draw.randint(1, 8))}
        if self.by_run():
            self.run()
        else:
            self.update(removed=[record["key"] for record in missing.values()])
        self.check()
        records |= missing
        if self.by_run():
            self.run()
        else:
            self.update(missing)
        assert identities(self.out) == before

    def a_bad_night_is_rolled_back(self):
        self.decide_for_later()
        model, files = copy.deepcopy(self.model), contents(self.out, less=())
        self.records_come_change_and_go()
        rollback(self.out)
        self.model = model
        assert contents(self.out, less=()) == files

    def new_row(self, now):
        made = self.model.corrections + self.model.pending
        used = self.model.undone | {row.text for row in made}
        while (row := self.any_row(now, made)).text in used:
            pass
        print(row.text)
        return row

    def any_row(self, now, made):
        """Half of the rows are about what earlier rows name, where they may get in their way."""
        draw, named = self.draw, [m for row in made for m in (row.mention, row.other)]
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

    def nothing_changes(self):
        self.apply_pending()
        before = contents(self.out, less=("run.json", "changes.csv"))
        if self.either():
            self.run(dict([*self.model.records.items(), self.new_record()]), dry_run=True)
        self.correct()
        after = contents(self.out)
        assert [name for name in before if ".csv" in name and after[name] != before[name]] == []

    def back_up_or_restore(self):
        if self.saved and self.either():
            shutil.rmtree(self.out)
            backup(self.folder / "backup", self.out)
            self.model = copy.deepcopy(self.saved[0])
            assert contents(self.out) == self.saved[1]
        else:
            backup(self.out, self.folder / "backup")
            self.saved = copy.deepcopy(self.model), contents(self.out)

    def every_id_leads_to_a_person_or_is_listed_as_gone(self):
        now = Published(self.out)
        self.model.given |= now.name.keys()
        assert not now.name.keys() & now.successor.keys()
        assert self.model.given == now.name.keys() | now.successor.keys()
        for successor in set(now.successor.values()) - {"", *now.name}:
            assert now.successor[successor] == ""
        records = [(number, person) for (number, _), person in now.person.items()]
        assert len(set(records)) == len(records)

    def every_row_is_pending_or_holds_or_is_reported(self):
        now, corrections = Published(self.out), self.model.corrections
        pending = [row.text for each in Pending(self.out).decisions() for row in each.rows]
        assert pending == [row.text for row in self.model.pending]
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
@pytest.mark.parametrize("history", range(HISTORIES))
def test_a_curators_months(history, method, sample_records, write_records, tmp_path):
    draw = random.Random(f"{method} {history}")
    months = Months(sample_records[:80], write_records, method, tmp_path, draw)
    months.check()
    for _ in range(DAYS):
        months.a_day()
