import random
from collections import defaultdict
from itertools import combinations

import numpy as np
import pytest

from ldadual.corrections import known_ids
from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import constraints_for, settle
from ldadual.errors import UserError
from ldadual.ids.assignment import assign_ids
from ldadual.resolve.resolution import Cause

ANN, BO = "Ann Oste", "Bo Lund"


class Outcome:
    """What constraints force, worked out plainly, once they are seen to keep their contract."""

    def __init__(self, corpus, constraints, conflicts):
        self.conflicts, self.parameters = conflicts, constraints.parameters
        self.group = list(range(corpus.mentions))
        for left, right in zip(constraints.links.left, constraints.links.right, strict=True):
            kept, dropped = sorted((self.group[left], self.group[right]))
            assert kept != dropped, "a redundant link"
            self.group = [kept if group == dropped else group for group in self.group]
        assert len(set(zip(self.group, corpus.record, strict=True))) == corpus.mentions
        self.marks, marks = defaultdict(dict), constraints.marks
        for mention, scope, value in zip(marks.mention, marks.scope, marks.value, strict=True):
            assert self.marks[self.group[mention]].setdefault(scope, value) == value

    @property
    def groups(self):
        """A letter a mention, such as `aab`."""
        return "".join(chr(97 + sorted(set(self.group)).index(group)) for group in self.group)

    def apart(self, a, b):
        ours, theirs = self.marks[self.group[a]], self.marks[self.group[b]]
        return any(theirs.get(scope, value) != value for scope, value in ours.items())


@pytest.fixture
def outcome(corpus_with_ids, persons_of, table):
    """Settle records and rows. In a row, `{0}` is the id of the first of the earlier `persons`."""

    def run(records, *rows, persons=None, ignore_ids=False):
        corpus = corpus_with_ids([[r] if isinstance(r, str) else r for r in records])
        previous = persons and assign_ids(corpus, persons_of(corpus, list(persons)))
        path = table(*(row.format(*(previous.texts() if previous else ())) for row in rows))
        corrections = bind_corrections(corpus, path, previous=previous)
        return Outcome(corpus, *settle(corpus, corrections, ignore_ids=ignore_ids))

    return run


def test_curated_ids_bind_even_conflicting_names_and_bare_ones_bind_nothing(outcome):
    found = outcome([f"{ANN}|X", "Ann Lund|X", f"{ANN}|Y", f"{ANN}|bare", f"{ANN}|bare"])
    assert found.groups == "aabcd"
    assert found.apart(0, 2) and not found.apart(0, 3)
    assert (found.parameters, found.conflicts) == ({"known_ids": ["dblp"]}, [])


def test_orcids_bind_unless_ids_are_ignored(outcome):
    records = [f"{ANN}||o", "A. Oste||o", f"{ANN}||p"]
    found, ignored = outcome(records), outcome(records, ignore_ids=True)
    assert (found.groups, found.apart(0, 2), found.parameters) == (
        "aab",
        True,
        {"known_ids": ["orcid"]},
    )
    assert (ignored.groups, ignored.apart(0, 2), ignored.parameters["known_ids"]) == (
        "abc",
        False,
        [],
    )


@pytest.mark.parametrize(
    ("records", "rows", "groups", "overruled_by"),
    [
        ([[f"{BO}|X", f"{ANN}|X"], f"{ANN}|X"], [], "abb", Cause.SAME_RECORD),
        ([[f"{ANN}||o", f"{ANN}||o"], f"{ANN}||o"], [], "aba", Cause.SAME_RECORD),
        ([f"{BO}||o", f"{ANN}||o", f"{ANN}||o", f"{BO}||o"], [], "abba", Cause.NAME_CONFLICT),
        ([f"{ANN}|X|o", f"{ANN}|Y|o", f"{ANN}|Y|o"], [], "abb", Cause.CURATED_ID),
        ([f"{ANN}|X|o", f"{ANN}|X|p", f"{ANN}||o"], [], "aaa", Cause.CURATED_ID),
        ([f"{ANN}|X"] * 4, ["different,r000#1,r002#1"], "abbb", Cause.CORRECTION),
        ([f"{ANN}||o"] * 4, ["different,r002#1,r000#1"], "aaba", Cause.CORRECTION),
        ([f"{ANN}|X", f"{ANN}|Y"] * 3, ["same,r000#1,r001#1"], "aababa", Cause.CORRECTION),
        ([f"{ANN}|X", f"{ANN}|Y"] * 3, ["same,r001#1,r000#1"], "aaabab", Cause.CORRECTION),
    ],
)
def test_an_id_gives_way_to_higher_ranks_and_no_further(
    outcome, records, rows, groups, overruled_by
):
    found = outcome(records, *rows)
    assert found.groups == groups
    assert [conflict.overruled_by for conflict in found.conflicts] == [overruled_by]


def test_a_mention_with_someone_elses_orcid_may_still_join_its_own_person(outcome):
    found = outcome([f"{BO}||o", f"{ANN}||o", f"{ANN}||o", f"{BO}||p"])
    assert found.apart(1, 3) and not found.apart(0, 3)


def test_a_correction_joins_two_names_with_one_orcid(outcome):
    found = outcome([f"{ANN}||o", "Ann Lund||o"] * 3, "same,r000#1,r001#1")
    assert (found.groups, found.conflicts) == ("aaaaaa", [])


def test_a_fuller_name_reconciles_two_short_forms_with_one_orcid(outcome):
    short = ["Iria Solbedo||o", "Iria Marvín||o"] * 2
    assert outcome(short).groups == "abab"
    assert outcome([*short, "Iria Solbedo Marvín||o", f"{BO}||o"]).groups == "aaaaab"


def test_persons_joined_by_id_take_their_curated_ids_along(outcome):
    records = [f"{ANN}|X", f"{ANN}|Y"] * 3
    found = outcome(records, "same,r000#1,{0}", "same,r000#1,{1}", persons="ababcd")
    assert found.groups == "aaaaaa"


def test_conflicts_are_logged_in_brief(corpus_with_ids, caplog):
    constraints_for(corpus_with_ids([[f"{name}||o{n}"] for n in range(7) for name in (ANN, BO)]))
    assert len(caplog.messages) == 6
    assert caplog.messages[0].endswith(
        "r001#1 (Bo Lund) and r000#1 (Ann Oste) share the ORCID o0, but are kept apart by a name "
        "conflict"
    )
    assert "2 more" in caplog.messages[-1]


@pytest.mark.parametrize(
    ("rows", "groups", "apart"),
    [
        (["different,r000#1,{0}"], "abbbc", [(0, 1)]),
        (["different,r000#1,{0}", "different,r001#1,{0}"], "abccd", [(0, 2), (1, 2)]),
        (["different,r000#1,{0}", "different,r001#1,r002#1"], "abccd", [(0, 2), (1, 2)]),
        (["different,r000#1,{0}", "same,r001#1,r000#1"], "aabbc", [(0, 2)]),
        (["different,r000#1,{0}", "same,r000#1,{1}"], "abbba", [(0, 1)]),
        (["different,r004#1,{0}"], "aaaab", [(0, 4)]),
        (["different,r004#1,{1}"], "abcde", []),
        (["same,r004#1,{0}"], "aaaaa", []),
    ],
)
def test_a_person_stays_together_but_for_what_rows_take(outcome, rows, groups, apart):
    for order in (rows, rows[::-1]):
        found = outcome([ANN] * 5, *order, persons="aaaab")
        assert found.groups == groups
        assert all(found.apart(*pair) for pair in apart)


@pytest.mark.parametrize(
    "rows",
    [
        ["different,r000#1,r000#1"],
        ["same,r003#1,r003#2"],
        ["same,r000#1,r001#1", "different,r001#1,r000#1"],
        ["different,r000#1,r002#1", "same,r000#1,r001#1", "same,r002#1,r001#1"],
        ["same,r003#1,r000#1", "same,r000#1,r003#2"],
        ["same,r002#1,{0}", "different,r002#1,{0}"],
        ["same,r002#1,{0}", "same,r003#1,{0}", "different,r002#1,r003#1"],
        ["different,r000#1,{0}", "same,r000#1,r001#1"],
        ["same,r003#2,{1}"],
    ],
)
def test_a_contradiction_names_its_rows_and_no_others(outcome, rows):
    with pytest.raises(UserError, match="fixes.csv: contradiction") as error:
        outcome([ANN, ANN, ANN, [ANN, ANN], BO, BO], *rows, "same,r004#1,r005#1", persons="aabbcde")
    named = [line for line in range(2, 7) if f"line {line} (" in str(error.value)]
    assert named == list(range(2, 2 + len(rows)))


def test_a_row_takes_from_a_person_the_mention_that_it_names(outcome, caplog):
    rows = "different,r002#1,{0}", "same,r000#1,r001#2"
    assert outcome([ANN, [ANN, ANN], ANN], *rows, persons="aaba").groups == "abac"
    assert "loses r000#1 by line 3 (same,r000#1,r001#2)" in caplog.text


def test_a_person_can_be_moved_to_another_position_of_a_record(outcome):
    rows = "same,r001#2,{0}", "different,r001#1,{0}"
    assert outcome([ANN, [ANN, ANN]], *rows, persons="aab").groups == "aba"


def mention_keys(records):
    return [f"r{n:03}#{p + 1}" for n, record in enumerate(records) for p in range(len(record))]


def random_case(seed):
    draw = random.Random(seed)
    names = [ANN, ANN, "A. Oste", "Ann K. Oste", "Ann M. Oste", BO]

    def author():
        ids = (draw.choice(["", "", "", *values]) for values in ("XYZb", "opqrs"))
        return "|".join([draw.choice(names), *ids])

    records = [[author() for _ in range(draw.randint(1, 2))] for _ in range(draw.randint(4, 14))]
    keys = mention_keys(records)
    truth = [draw.choice("abc") + key[-1] for key in keys]
    pairs = [draw.sample(range(len(keys)), 2) for _ in range(draw.randrange(7))]
    rows = [
        f"{'same' if truth[a] == truth[b] else 'different'},{keys[a]},{keys[b]}" for a, b in pairs
    ]
    return records, truth, pairs, rows


@pytest.mark.parametrize("seed", range(60))
def test_rows_that_agree_with_some_truth_hold_whatever_the_ids_say(outcome, seed):
    records, truth, pairs, rows = random_case(seed)
    found = outcome(records, *rows)
    for a, b in pairs:
        assert found.group[a] == found.group[b] if truth[a] == truth[b] else found.apart(a, b)
    authors = [author.split("|") for record in records for author in record]
    reported = {id_ for conflict in found.conflicts for id_ in conflict.ids}
    for a, b in combinations(range(len(authors)), 2):
        for ours, theirs in zip(authors[a][1:], authors[b][1:], strict=True):
            if {ours, theirs}.isdisjoint({"", "b", *reported}):
                assert found.group[a] == found.group[b] if ours == theirs else found.apart(a, b)


@pytest.mark.parametrize("seed", range(30))
def test_binding_ids_all_at_once_equals_binding_them_one_by_one(outcome, seed, monkeypatch):
    records, _, _, rows = random_case(seed)
    fast = outcome(records, *rows)
    monkeypatch.setattr(known_ids, "_troubled", lambda corpus, *_: np.ones(corpus.mentions, bool))
    slow = outcome(records, *rows)
    assert (fast.group, fast.marks) == (slow.group, slow.marks)
    assert [c.ids for c in fast.conflicts] == [c.ids for c in slow.conflicts]


@pytest.mark.parametrize("seed", range(60))
def test_any_rows_hold_or_are_refused(outcome, seed):
    records, truth, _, _ = random_case(seed)
    keys, draw = mention_keys(records), random.Random(seed)
    persons = list(dict.fromkeys(truth))
    others = [*keys, *(f"{{{number}}}" for number in range(len(persons)))]
    weights = [1] * len(keys) + [3] * len(persons)
    rows = [
        (draw.choice(["same", "different", "different"]), draw.choice(keys), other)
        for other in draw.choices(others, weights, k=draw.randint(1, 6))
    ]
    try:
        found = outcome(records, *map(",".join, rows), persons=truth)
    except UserError as error:
        assert "contradiction in line" in str(error)
        assert any(action == "same" or key == other for action, key, other in rows)
        return
    named = {keys.index(key) for row in rows for key in row[1:] if key in keys}
    for action, key, other in rows:
        if other in keys:
            theirs = [keys.index(other)]
        else:
            person = persons[int(other[1:-1])]
            theirs = [m for m in range(len(keys)) if truth[m] == person and m not in named]
        for mention in theirs:
            ours = keys.index(key)
            together = found.group[ours] == found.group[mention]
            assert together if action == "same" else found.apart(ours, mention)
            assert found.group[mention] == found.group[theirs[0]]
