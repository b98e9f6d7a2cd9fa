import random
import re
from collections import Counter
from dataclasses import replace
from types import SimpleNamespace

import numpy as np
import pytest

from ldadual.errors import UserError
from ldadual.ids import assignment
from ldadual.ids.artifact import NUMBERS, Ids, id_number, id_texts
from ldadual.ids.assignment import assign_ids


def successors(ids):
    return dict(zip(id_texts(ids.retired), id_texts(ids.successor), strict=True))


def test_ids_are_words_that_no_spreadsheet_reads_as_anything_else():
    numbers = np.array([0, NUMBERS - 1, *np.random.default_rng(0).integers(NUMBERS, size=500)])
    texts = list(id_texts(numbers))
    assert all(re.fullmatch("p[a-z][a-z0-9]{9}", t) and set(t).isdisjoint("aeiou") for t in texts)
    assert [id_number(f" {text.upper()}") for text in texts] == numbers.tolist()
    assert [id_number(text) for text in ("", "p1", "a#1", texts[0] + "b")] == [-1] * 4


def test_first_ids_do_not_depend_on_the_order_of_the_input(result_of):
    records = {"a": "xy", "b": "x", "c": "zy"}
    assert result_of(records).id == result_of(dict(reversed(records.items()))).id


def test_the_larger_part_of_a_split_keeps_the_id(result_of):
    first = result_of({"a": "x", "b": "x", "c": "x"})
    second = result_of({"a": "y", "b": "x", "c": "x", "d": "y", "e": "y"}, first)
    assert second.id["x"] == first.id["x"] != second.id["y"]
    assert successors(second.ids) == {}


def test_of_two_equal_parts_the_one_that_joins_nobody_keeps_the_id(result_of):
    first = result_of({"a": "x", "b": "x", "c": "y", "d": "y"})
    assert result_of({"a": "y", "b": "x", "c": "y", "d": "y"}, first).id == first.id


def test_a_retired_id_leads_to_its_successor_for_good(result_of):
    keys = "abcdefg"
    first = result_of(dict(zip(keys, "xyyzzzz", strict=True)))
    x, y, z = (first.id[letter] for letter in "xyz")
    second = result_of(dict(zip(keys, "yyyzzzz", strict=True)), first)
    assert successors(second.ids) == {x: y}
    third = result_of(dict.fromkeys(keys, "z"), second)
    assert successors(third.ids) == {x: z, y: z}
    assert third.ids.find(x.upper()) == third.ids.find(z) == 0
    fourth = result_of({"h": "w"}, third)
    assert successors(fourth.ids) == {x: z, y: z, z: ""}
    assert fourth.ids.find(x) == fourth.ids.find("nobody") == -1


def test_a_person_who_went_and_came_back_has_its_id(result_of):
    first = result_of({"a": "x", "b": "y"})
    third = result_of({"a": "x", "b": "y"}, result_of({"a": "x"}, first))
    assert third.id == first.id and not len(third.ids.retired)


def test_going_back_one_run_gives_no_withdrawn_id_to_someone_else(result_of):
    first = result_of({"a": "x"})
    withdrawn = result_of({"a": "x", "b": "yz"}, first)
    instead = result_of({"a": "x", "c": "yz"}, first)
    assert set(withdrawn.id.values()) & set(instead.id.values()) == {first.id["x"]}


def test_ids_that_collide_are_drawn_again(result_of, monkeypatch):
    monkeypatch.setattr(assignment, "NUMBERS", 12)
    first = result_of({"a": "abc", "b": "def"})
    second = result_of({"c": "ghi", "d": "jkl"}, first)
    assert sorted([*second.ids.number, *second.ids.retired]) == list(range(12))


def test_disowned_mentions_never_take_the_id_along(result_of):
    first = result_of({"a": "x", "b": "x", "c": "x"})
    disowned = {"disowned": [[first.id["x"], 0], [first.id["x"], 1]]}
    assert result_of({"a": "y", "b": "y", "c": "x"}, first, disowned).id["x"] == first.id["x"]
    with pytest.raises(UserError, match="damaged persons"):
        result_of({"a": "x"}, first, disowned)


def test_an_id_that_a_correction_claims_a_mention_for_survives_a_merge(result_of):
    first = result_of({"a": "x", "b": "x", "c": "y"})
    merged = result_of(dict.fromkeys("abc", "z"), first, {"claimed": [[first.id["y"], 0]]})
    assert successors(merged.ids) == {first.id["x"]: first.id["y"]}


@pytest.mark.parametrize(
    ("uses", "shown"),
    [
        ({"T. Morlund": 3, "Tavi Morlund": 2}, "Tavi Morlund"),
        ({"T. Morlund": 3, "Tavi Morlund": 2, "Tavi K. Morlund": 2}, "Tavi K. Morlund"),
        ({"T. Morlund": 56, "Tavvi Morlund": 1}, "T. Morlund"),
        ({"T. K. Morlund": 56, "Tavi Morlund": 9, "Tavi Kel Morlund": 1}, "Tavi Morlund"),
    ],
)
def test_the_display_name_is_the_fullest_in_common_use(uses, shown, corpus_of, persons_of):
    names = [name for name, count in uses.items() for _ in range(count)]
    corpus = corpus_of([[name] for name in [*names, "B. Lund", "X"]])
    ids = assign_ids(corpus, persons_of(corpus, list("a" * len(names) + "bc")))
    assert list(ids.names) == [shown, "B. Lund", "X"]


def test_a_file_is_checked_before_use(result_of, tmp_path):
    result, path = result_of({"a": "xy"}), tmp_path / "ids.npz"
    result.ids.save(path)
    assert result_of({"a": "xy"}, SimpleNamespace(ids=Ids.load(path))).id == result.id
    for damage in ({"number": np.zeros(2, np.int64)}, {"label": np.array([0, 2], np.int32)}):
        replace(result.ids, **damage).save(path)
        with pytest.raises(UserError, match="damaged ids file"):
            Ids.load(path)
    with pytest.raises(UserError, match="not made from this corpus"):
        assign_ids(result_of({"b": "xy"}).corpus, result.persons)


@pytest.mark.parametrize("seed", range(8))
def test_ids_last_over_random_splits_merges_and_edits(result_of, seed):
    draw = random.Random(seed)
    records = {f"k{n}": draw.sample("abcdefgh", 3) for n in range(12)}
    result, seen = result_of(records), set()
    for night in range(12):
        before, earlier = dict(records), result
        seen |= set(earlier.id.values())
        records.pop(draw.choice(list(records)))
        records[f"n{night}"] = draw.sample("abcdefghij", 3)
        old, new = draw.sample("abcdefghij", 2)
        for key in draw.sample(list(records), draw.choice([2, len(records)])):
            if new not in records[key]:
                records[key] = [new if person == old else person for person in records[key]]
        result = result_of(records, earlier)

        flow = Counter(
            (earlier.id[was], result.id[now])
            for key in before.keys() & records.keys()
            for was, now in zip(before[key], records[key], strict=True)
        )
        living, retired = set(result.id.values()), successors(result.ids)
        assert len(living) == len(result.id)
        assert living.isdisjoint(retired) and seen <= living | retired.keys()
        assert (living - set(earlier.id.values())).isdisjoint(seen)
        assert set(retired.values()) <= seen | {""}
        for id_ in earlier.id.values():
            parts = {now: count for (was, now), count in flow.items() if was == id_}
            heir = id_ if id_ in living else retired[id_]
            assert parts.get(heir, 0) == max(parts.values(), default=0)
            assert flow[heir, heir] >= parts.get(heir, 0)
