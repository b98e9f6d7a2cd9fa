"""Whole runs and updates over random sequences of edits: corrections hold, and ids last."""

import random
from collections import Counter, defaultdict

import pytest

QUICK = ["--topics", 6, "--chains", 1, "--iterations", 10, "--jobs", 1]


class Bibliography:
    """Part of the sample data under random edits. Every other record has no key of its own.

    Here a mention is (record number, name): a title ends with the number, whatever else changes.
    """

    def __init__(self, corpus, draw):
        self.draw, self.waiting = draw, []
        for number in draw.sample(range(corpus.records), 110):
            mentions = range(*corpus.mention_start[number : number + 2])
            names = dict.fromkeys(corpus.spellings[corpus.spelling[m]] for m in mentions)
            self.waiting.append(
                {
                    "key": f"k{number}" if number % 2 else None,
                    "title": f"{corpus.titles[number]} {number}",
                    "year": int(corpus.year[number]),
                    "authors": list(names),
                }
            )
        self.records, self.waiting = self.waiting[:90], self.waiting[90:]

    def edit(self):
        """Change the records, and return those that are new or changed and those that went."""
        self.draw.shuffle(self.records)
        gone, self.records = self.records[:2], self.records[2:]
        for record in self.records[:12]:
            self.draw.shuffle(record["authors"])
        for record in self.records[8:20]:
            record["title"] = "Revised " + record["title"]
        added = [self.waiting.pop() for _ in range(4)]
        self.records += added
        return self.records[:20] + added, gone


def number_in(title):
    return int(title.rpartition(" ")[2])


@pytest.fixture
def published(read_csv):
    """By mention, its `KEY#POSITION` and its person; and each retired id's successor."""

    def read(out):
        number = {row["record"]: number_in(row["title"]) for row in read_csv(out / "records.csv")}
        rows = {(number[row["record"]], row["name"]): row for row in read_csv(out / "mentions.csv")}
        return (
            {mention: f"{row['record']}#{row['position']}" for mention, row in rows.items()},
            {mention: row["person"] for mention, row in rows.items()},
            {row["person"]: row["successor"] for row in read_csv(out / "retired.csv")},
        )

    return read


def new_rows(draw, person, untouched):
    """One row of each kind, against the present result, about persons that no other row names."""
    members = defaultdict(list)
    for mention in sorted(person):
        members[person[mention]].append(mention)
    free = [group for group in members.values() if untouched.issuperset(group)]
    draw.shuffle(free)
    free.sort(key=lambda group: len(group) < 2)
    split, disowning = free.pop(0), free.pop(0)
    rows = [("different", split[0], [split[1]], None)]
    rows.append(("different", disowning[0], disowning[1:], person[disowning[0]]))
    untouched -= {*split, *disowning}
    for by_id in (False, True):
        target = free.pop(0)
        records = {number for number, _ in target}
        stray = next(g for g in reversed(free) if records.isdisjoint(n for n, _ in g))
        free.remove(stray)
        rows.append(
            ("same", stray[0], target if by_id else target[:1], by_id and person[target[0]])
        )
        untouched -= {*target, *stray}
    return rows


@pytest.mark.parametrize("method", ["profiles", "paper"])
@pytest.mark.parametrize("seed", range(2))
def test_corrections_hold_and_ids_last(
    cli, sample_corpus, write_records, table, published, read_csv, tmp_path, method, seed
):
    draw = random.Random(seed)
    bibliography, out = Bibliography(sample_corpus, draw), tmp_path / "out"

    def run(*options):
        path = write_records(tmp_path / "all.jsonl", bibliography.records)
        cli("run", path, "--out", out, "--method", method, *QUICK, *options)

    run()
    place, person, retired = published(out)
    untouched, rows, lines, issued = set(person), [], [], set(person.values())
    for night in range(5):
        flags = []
        if night in (0, 3):  # the second table repeats the first, whose places are stale by then
            added = new_rows(draw, person, untouched)
            rows += added
            lines += [
                f"{act},{place[m]},{id_ or place[others[0]]}" for act, m, others, id_ in added
            ]
            run("--corrections", table(*lines))
        else:
            flags = ["--corrections", table(*lines)] if draw.random() < 0.5 else []
            changed, gone = bibliography.edit()
            if night % 2 == seed % 2:
                run(*flags)
            else:
                keys = {number: text.rpartition("#")[0] for (number, _), text in place.items()}
                stale = [keys.get(number_in(r["title"]), "") for r in changed + gone]
                (tmp_path / "gone.txt").write_text("\n".join(stale))
                path = write_records(tmp_path / "new.jsonl", changed)
                cli("update", path, "--remove", tmp_path / "gone.txt", "--out", out, *flags)

        before, was_retired = person, retired
        place, person, retired = published(out)
        assert len(person) == sum(len(record["authors"]) for record in bibliography.records)
        for action, mention, others, id_ in rows:
            theirs = {person[other] for other in others if other in person}
            if mention in person and theirs:
                assert len(theirs) == 1
                assert (person[mention] in theirs) == (action == "same")
                assert not id_ or (person[mention] == id_) == (action == "same")

        living = set(person.values())
        assert living.isdisjoint(retired) and was_retired.keys() <= retired.keys()
        assert (living - set(before.values())).isdisjoint(issued)
        issued |= living
        assert issued == living | retired.keys()
        flow = Counter((before[m], person[m]) for m in before if m in person)
        disowning = {id_ for action, _, _, id_ in rows if action == "different"}
        for was in set(before.values()) - disowning:
            parts = {now: count for (id_, now), count in flow.items() if id_ == was}
            assert parts.get(retired.get(was, was), 0) == max(parts.values(), default=0)
        listed = {row["person"] for row in read_csv(out / "changes.csv")}
        moved = {m for m in {*before, *person} if before.get(m) != person.get(m)}
        assert {side[m] for side in (before, person) for m in moved if m in side} <= listed


@pytest.mark.parametrize("method", ["profiles", "paper"])
def test_known_ids_hold_unless_ignored(cli, write_records, read_csv, tmp_path, method):
    def author(name, which):
        return {"name": name, "orcid": {1: "0000-0002-1825-0097", 2: "0000-0001-5109-3700"}[which]}

    team = ["Bo Lund", "Cy Tarn", "Di Velk"]
    records = [{"title": "Reef tides", "authors": [author("Ann Oste", n), *team]} for n in (1, 2)]
    records += [
        {"title": "Sparse codes", "authors": [author("A. Oste", 1)]},
        [author("Eli Vang", 1)],
    ]
    path = write_records(tmp_path / "records.jsonl", records)

    def first_authors(out, *options):
        log = cli("run", path, "--out", tmp_path / out, "--method", method, *QUICK, *options).stderr
        rows = read_csv(tmp_path / out / "mentions.csv")
        return [row["person"] for row in rows if row["position"] == "1"], log

    (ann, twin, short, eli), log = first_authors("known")
    assert ann == short and len({ann, twin, eli}) == 3
    assert "kept apart by a name conflict" in log
    (ann, twin, _, _), log = first_authors("ignored", "--ignore-ids")
    assert ann == twin and "kept apart" not in log


def test_the_stages_can_be_given_all_that_run_keeps(cli, write_records, table, read_csv, tmp_path):
    ann, team = "Ann Oste", ["Bo Lund", "Cy Tarn"]
    out, staged = tmp_path / "out", tmp_path / "staged"

    def run(records, *options):
        path = write_records(tmp_path / "records.jsonl", records)
        cli("run", path, "--out", out, *QUICK, *options)

    run([[ann, *team]] * 3)
    person = read_csv(out / "mentions.csv")[0]["person"]
    run([[ann, *team]] * 3, "--corrections", table(f"different,r000#1,{person}"))
    run([[*team, ann]] * 4)

    corpus, topics, old = out / "corpus.npz", out / "topics.npz", out / "previous"
    profiles, persons, ids = (staged / f"{name}.npz" for name in ("profiles", "persons", "ids"))
    state = [f"--previous-{kind}={old / kind}.npz" for kind in ("ids", "persons", "corrections")]
    cli("resolve-sharing", corpus, topics, "-o", profiles, *state)
    state.append(f"--save-corrections={staged / 'corrections.npz'}")
    cli("resolve-variants", corpus, topics, profiles, "-o", persons, *state)
    cli(
        "assign-ids",
        corpus,
        persons,
        old / "ids.npz",
        "-o",
        ids,
        "--changes",
        staged / "changes.csv",
    )
    cli("export", corpus, persons, ids, "-o", staged)
    assert {"mentions.csv", "changes.csv", "ids.npz"} <= {file.name for file in staged.iterdir()}
    for file in staged.iterdir():
        assert file.read_bytes() == (out / file.name).read_bytes(), file.name
    anns = [row["person"] for row in read_csv(staged / "mentions.csv") if row["name"] == ann]
    assert anns[0] != anns[1] == anns[2] == person
