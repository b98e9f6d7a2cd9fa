from dataclasses import replace

import numpy as np
import pytest

from ldadual.corrections.artifact import Corrections
from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.table import read_corrections
from ldadual.errors import UserError
from ldadual.ids.assignment import assign_ids

ANN, BO, CY = "Ann Oste", "Bo Lund", "Cy Tarn"


@pytest.fixture
def night(corpus_of, persons_of, tmp_path):
    """Each call binds corrections to new records, with the state that the last one stored."""

    def run(records, table=None, *, with_ids=True):
        run.corpus = corpus = corpus_of(records)
        previous = run.ids if with_ids else None
        bound = bind_corrections(corpus, table, stored=run.stored, previous=previous)
        if bound:
            bound.save(tmp_path / "corrections.npz")
            run.stored = Corrections.load(tmp_path / "corrections.npz")
        run.ids = assign_ids(corpus, persons_of(corpus, corpus.name), run.ids)
        rows = [row for row in (run.stored.rows if bound else []) if row.applied]
        return [" ".join(map(corpus.mention_key, (row.left, *row.right))) for row in rows]

    run.ids = run.stored = None
    return run


@pytest.mark.parametrize("with_ids", [True, False])
@pytest.mark.parametrize("handed_in_again", [True, False])
def test_a_row_follows_its_name(night, table, handed_in_again, with_ids):
    path = table("same,r000#1,r001#2")
    assert night([["A. Oste", BO], [BO, ANN]], path) == ["r000#1 r001#2"]
    again = path if handed_in_again else None
    assert night([[CY, BO, "A. Oste"], [ANN]], again, with_ids=with_ids) == ["r000#3 r001#1"]
    assert night([[BO, ANN], [ANN]], again, with_ids=with_ids) == ["r000#2 r001#1"]


def test_a_row_follows_a_derived_key_also_one_that_changes_on_its_first_night(night, table):
    def records(title):
        return [{"key": None, "title": title, "authors": [BO, ANN]}, [ANN]]

    def key():
        return next(key for key in night.corpus.keys if key != "r001")

    night(records("Tidal sorting of reef gravle"))
    first = key()
    found = night(records("Tidal sorting of reef gravel"), table(f"different,{first}#2,r001#1"))
    assert found == [f"{key()}#2 r001#1"]
    assert night(records("Tidal sorting of gravel")) == [f"{key()}#2 r001#1"]
    assert key() != first


@pytest.mark.parametrize(
    ("records", "cause"),
    [
        ([[ANN, BO]], "record r001 has gone"),
        ([[CY, BO], [ANN]], "the name that stood at r000#1 has gone"),
    ],
)
def test_a_row_waits_while_its_record_or_name_is_gone(night, table, caplog, records, cause):
    night([[ANN, BO], [ANN]], table("different,r000#1,r001#1"))
    for _ in range(2):
        caplog.clear()
        assert night(records) == []
        assert f"line 2 (different,r000#1,r001#1) is not applied: {cause}" in caplog.text
    assert night([[BO, ANN], [ANN]]) == ["r000#2 r001#1"]


def test_a_new_row_names_what_stood_at_its_place_in_the_previous_result(night, table, caplog):
    night([[ANN], [ANN]])
    assert night([[BO, ANN], [ANN]], table("different,r000#1,r001#1")) == ["r000#2 r001#1"]
    assert not caplog.messages


def test_a_row_does_not_pass_to_a_like_name_that_was_there_before(night, table):
    night([["J. Wang", "Jun Wang"], ["J. Wang"]], table("same,r000#1,r001#1"))
    assert night([["Jun Wang"], ["J. Wang"]]) == night([["Jun Wang"], ["J. Wang"], [BO]]) == []


@pytest.mark.parametrize(
    ("other", "cause"),
    [
        ("r002#1", "there is no record r002"),
        ("r001#2", "record r001 has no author at position 2"),
        ("pbbbbbbbbbb", "there is no previous result in which to find person pbbbbbbbbbb"),
    ],
)
def test_a_row_that_names_nothing_is_a_warning(night, table, caplog, other, cause):
    assert night([[ANN], [ANN]], table(f"same,r000#1,{other}")) == []
    assert cause in caplog.text
    later = night([[ANN], [ANN, ANN], [ANN]])
    assert later == ([f"r000#1 {other}"] if "#" in other else [])


def test_a_person_stands_for_the_mentions_that_it_had(night, table):
    night([[ANN], [ANN], [BO, ANN]])
    path = table(f"different,r000#1,{night.ids[0].upper()}")
    assert night([[ANN], [ANN], [ANN, BO]], path) == ["r000#1 r001#1 r002#1"]
    assert night([[ANN], [BO], [ANN, BO], [ANN]], path) == ["r000#1 r002#1"]


def test_a_later_table_replaces_the_stored_rows(night, table, caplog):
    night([[ANN], [ANN], [ANN]], table("same,r000#1,r001#1", "different,r000#1,r002#1"))
    records = [[BO, ANN], [ANN], [ANN]]
    found = night(records, table("same,r001#1,r002#1", "same,r000#1,r001#1"))
    assert found == ["r001#1 r002#1", "r000#2 r001#1"]
    assert caplog.messages == [
        "warning: fixes.csv withdraws the stored row different,r000#1,r002#1"
    ]
    assert night(records, table()) == night(records) == []


def test_rows_as_training_labels(night, table):
    night([[ANN]] * 3 + [[BO]] * 50)
    ann, bo = night.ids.texts()
    rows = f"different,r000#1,{ann}", "same,r000#1,r001#1", f"same,r003#1,{bo}", "same,x#1,y#1"
    night([[ANN]] * 3 + [[BO]] * 50, table(*rows))
    pairs = list(zip(*night.stored.pairs(), strict=True))
    assert pairs[:2] == [(0, 2, False), (0, 1, True)]
    assert pairs[2:] == [(3, other, True) for other in range(4, 53, 3)]


def test_a_table_as_people_type_it(tmp_path):
    path = tmp_path / "fixes.csv"
    lines = [
        "Note;Action;Mention;Other;Why",
        "asked her; Same ;a#b # 01;c#2;",
        ";;a#1;b#1;not answered yet",
        ";# different;a#1;b#1;",
        ";DIFFERENT;'=a#1;PBBBBBBBBBB;",
    ]
    path.write_text("\r\n".join(lines), "utf-8-sig")
    assert [(row.line, *row.claim, row.note) for row in read_corrections(path)] == [
        (2, "same", "a#b#1", "c#2", "asked her"),
        (5, "different", "=a#1", "pbbbbbbbbbb", ""),
    ]


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ("join,a#1,b#1", "write same or different or move"),
        ("merge,a#1,b#1", "write a person id"),
        ("move,a#1,Ann", "write a person id as in persons.csv, or new"),
        ("name,pbbbbbbbbbb,", "write the name to display"),
        ("duplicate,a,a", "takes two records"),
        ("same,a,b#1", "the mention is 'a'"),
        ("same,a#0,b#1", "positions from 1"),
        ("same,pbbbbbbbbbb,b#1", "a person id can only stand under `other`"),
        ("same,a#1,Ann Oste", "`other` is 'Ann Oste'"),
        ("same,a#1,", "`other` is ''"),
    ],
)
def test_a_bad_row_is_an_error_with_its_place(table, row, message):
    with pytest.raises(UserError, match=f"fixes.csv.*3: .*{message}"):
        read_corrections(table("same,a#1,b#1", row))


def test_stored_places_outside_the_corpus_are_refused(night, table):
    night([[ANN], [ANN]], table("same,r000#1,r001#1"))
    damaged = replace(night.stored, place_mention=np.array([0, 2], np.int32))
    with pytest.raises(UserError, match="damaged corrections file"):
        bind_corrections(night.corpus, stored=damaged)
