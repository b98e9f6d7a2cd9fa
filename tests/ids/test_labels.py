"""Labels read well, differ even to a careless tool, and last. Every name here is invented."""

import re
import unicodedata
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ldadual.columns.strings import Strings
from ldadual.ids.assignment import assign_ids
from ldadual.ids.labels import carry_labels, person_labels, spelling_hashes
from ldadual.ids.surnames import split_name, split_names
from ldadual.names.parsing import parse_name
from ldadual.runtime.workers import Workers


def careless(label):
    """What is left to a tool that ignores case, accents and punctuation, and keeps one initial."""
    parts = unicodedata.normalize("NFKD", label).casefold().partition(",")
    surname, given = ("".join(filter(str.isalnum, part)) for part in parts[::2])
    return surname, given[:1]


@pytest.fixture
def labelled(corpus_of, persons_of):
    """`labelled({"a": "x Ann Oste"}, previous)`: by key, a letter for the person, and a name."""

    def make(records, previous=None):
        corpus = corpus_of([{"key": k, "title": k, "authors": [v[2:]]} for k, v in records.items()])
        letters = [records[key][0] for key in corpus.keys]
        ids = assign_ids(corpus, persons_of(corpus, letters), previous)
        text = person_labels(ids).text
        return ids, {
            letter: text[person] for letter, person in zip(letters, ids.label, strict=True)
        }

    return make


@pytest.mark.parametrize(
    ("spelling", "label"),
    [
        ("Ann K. Oste", "Oste, Ann K."),
        ("Oste, Ann", "Oste, Ann"),
        ("Oste A.K.", "Oste, A. K."),
        ("Oste, AK", "Oste, A. K."),
        ("A.K.Oste", "Oste, A. K."),
        ("OSTE, ANN", "Oste, Ann"),
        ("Seong, H.-W.", "Seong, H.-W."),
        ("Jörg Mühlenau-Dorn", "Mühlenau-Dorn, Jörg"),
        ("Piet van der Aalsen", "van der Aalsen, Piet"),
        ("van der Aalsen P.", "van der Aalsen, P."),
        ("Colm O’Farrady", "O'Farrady, Colm"),
        ("Tavi Morlund Jr.", "Morlund Jr, Tavi"),
        ("Morlund, Tavi, III", "Morlund III, Tavi"),
        ("Dr. Ann Oste", "Oste, Ann"),
        ("Ann Oste2", "Oste, Ann"),
        ("Morlund", "Morlund"),
        ("Илья Коршенин", "Коршенин, Илья"),
        ("乔晓伦", "乔晓伦"),
        ('=Bo "B" {Lund};', "Lund, Bo B."),
        ("The Reef, Tide and Sand Consortium", "The Reef Tide and Sand Consortium"),
        ("???", "Anonymous"),
    ],
)
def test_a_label_has_the_surname_first(spelling, label, labelled):
    assert labelled({"a": f"x {spelling}"})[1]["x"] == label


def test_a_name_read_surname_first_keeps_its_surname():
    assert split_name("Qiao Xiaolun", parse_name("Qiao Xiaolun", "surname-first")) == (
        "Qiao",
        "Xiaolun",
    )


def test_whole_columns_are_split_as_single_names_are(sample_corpus):
    surnames, given_names = split_names(sample_corpus.spellings, sample_corpus.forms)
    assert list(zip(surnames, given_names, strict=True)) == [
        split_name(spelling, parse_name(spelling)) for spelling in sample_corpus.spellings
    ]


def test_the_largest_of_those_with_one_surname_and_initial_has_no_number(labelled):
    records = {"a": "x Wen Müller", "b": "y Wei Muller", "c": "y Wei Muller", "d": "z Bo Muller"}
    assert labelled(records)[1] == {"x": "Müller-2, Wen", "y": "Muller, Wei", "z": "Muller, Bo"}


WORDS = st.sampled_from(
    "Li li LI Lí L. Li-2 Li2 2 Ø ß ss É e O'Li Oli van Jr. 李 , - = ; {".split()
)


@settings(max_examples=40, deadline=None, derandomize=True)
@given(st.lists(st.lists(WORDS, min_size=1, max_size=3).map(" ".join), min_size=8, max_size=30))
def test_labels_differ_to_a_careless_tool_and_break_no_format(corpus_of, persons_of, names):
    corpus = corpus_of([[name] for name in names])
    labels = list(assign_ids(corpus, persons_of(corpus, range(len(names)))).person_labels.text)
    assert len(set(map(careless, labels))) == len(names)
    assert all(re.fullmatch(r"\w[\w '.-]*(, \w[\w '.-]*)?", label) for label in labels)


def test_labels_last_and_none_is_given_twice(labelled):
    first, before = labelled({"a": "x W. Chen", "b": "y W. Chen", "c": "y W. Chen"})
    assert before == {"x": "Chen-2, W.", "y": "Chen, W."}
    grown = {"a": "x W. Chen", **dict.fromkeys("def", "x Wei Chen")}
    second, after = labelled(grown, first)
    assert (second.names[0], after) == ("Wei Chen", {"x": "Chen-2, W."})
    assert labelled(grown | {"g": "z Wen Chen"}, second)[1] == after | {"z": "Chen-3, Wen"}


def test_labels_of_a_file_that_stored_none_last_too(labelled):
    first, before = labelled({"a": "x Wei Chen", "b": "y Wei Chen", "c": "y Wei Chen"})
    grown = {"a": "x Wei Chen", "b": "y Wei Chen", "c": "y Wei Chen"} | dict.fromkeys(
        "de", "x Wei Chen"
    )
    assert labelled(grown, replace(first, person_labels=None))[1] == before


def test_a_mended_spelling_brings_a_new_label_and_the_old_one_can_come_back(labelled):
    others = dict.fromkeys("bc", "y Ann Oste")
    first, before = labelled({"a": "x Ann Oste"} | others)
    second, after = labelled({"a": "x Ann Ostee"} | others, first)
    assert (before["x"], after["x"]) == ("Oste-2, Ann", "Ostee, Ann")
    assert labelled({"a": "x Ann Oste"} | others, second)[1] == before


def test_a_label_follows_a_name_that_a_curator_gave(corpus_of, persons_of):
    corpus = corpus_of([["Ann Oste"]])
    first = assign_ids(corpus, persons_of(corpus, [0]))
    renamed = replace(first, names=Strings.of(["Ann Oste-Lund"]))
    spelled = spelling_hashes(corpus, first.label, len(first))
    labels = carry_labels(corpus, renamed, first, np.array([0]), spelled, Workers(1))
    assert list(labels.text) == ["Oste-Lund, Ann"]


@pytest.mark.parametrize(
    ("spelling", "parts"),
    [
        ("Ilka M. Brünnholt", ("Brünnholt", "Ilka M.")),
        ("Zoé Tesk-Ørvik", ("Tesk-Ørvik", "Zoé")),
        ("Zoé Van Dalm", ("Van Dalm", "Zoé")),
        ("Brünnholt, Ilka", ("Brünnholt", "Ilka")),
    ],
)
def test_accented_names_are_split_as_plain_ones_are(spelling, parts):
    assert split_name(spelling, parse_name(spelling)) == parts


@pytest.mark.parametrize(
    ("spellings", "label"),
    [
        (["Tarvesh, R.", "Tarvesh, R.", "R, Tarvesh"], "Tarvesh, R."),
        (["Olmedo, Rita", "Olmedo, Rita", "Quiral, Rita Olmedo"], "Olmedo, Rita"),
        (["Olmedo Quiral, R.", "Olmedo Quiral, R.", "Rita Olmedo Quiral"], "Olmedo Quiral, Rita"),
        (["X. Qiao", "X. Qiao", "Qiao Xiaolun"], "Qiao, Xiaolun"),
        (["Morlund, T.", "Morlund, T.", "Tavi Morlund Jr."], "Morlund Jr, Tavi"),
        (["T, R.", "T, R.", "Tarvesh, R."], "Tarvesh, R."),
        (["eds", "eds", "A. Oste"], "Oste, A."),
    ],
)
def test_a_label_has_the_surname_that_the_person_mostly_uses(spellings, label, labelled):
    records = {f"k{number}": f"x {name}" for number, name in enumerate(spellings)}
    assert labelled(records)[1]["x"] == label


@pytest.mark.parametrize(
    ("spelling", "parts"),
    [
        ("R, Tarvesh", ("Tarvesh", "R.")),
        ("K.S., Tarvesh", ("Tarvesh", "K. S.")),
        ("Ks, Tarvesh Kumar", ("Tarvesh Kumar", "K. S.")),
        ("R, TARVESH", ("Tarvesh", "R.")),
        ("Ng, Tarvesh", ("Ng", "Tarvesh")),
        ("Xiaolun Lv", ("Lv", "Xiaolun")),
        ("Suresh Tarvesh, R.N.", ("Suresh Tarvesh", "R. N.")),
        ("Oste, Ann K, MPH", ("Oste", "Ann K.")),
        ("Oste, Ann, MD, MA", ("Oste", "Ann")),
        ("Oste, Ann MD", ("Oste", "Ann")),
        ("Ann Oste, MD", ("Oste", "Ann")),
        ("Ann K. Oste M.Sc.", ("Oste", "Ann K.")),
        ("Ann Oste, Ph. D., FRCP", ("Oste", "Ann")),
        ("MD, Ann Oste", ("Oste", "Ann")),
        ("Oste, MD", ("Oste", "M. D.")),
        ("Garcia Velk, MD", ("Garcia Velk", "M. D.")),
        ("Oste, Ann M.D.", ("Oste", "Ann M. D.")),
        ("Ann Oste eds", ("Oste", "Ann")),
        ("A. Oste (Eds.)", ("Oste", "A.")),
        ("Oste, A., ed.", ("Oste", "A.")),
        ("Oste, Ed", ("Oste", "Ed")),
        ("Ann Oste <ann.oste@example.org>", ("Oste", "Ann")),
        ("ann@example.org", ("Anonymous", "")),
    ],
)
def test_initials_degrees_and_addresses_are_no_surname(spelling, parts):
    """The readers remove these too, but a corpus that an earlier release stored holds them."""
    forms = Strings.of([parse_name(spelling).form])
    assert [part[0] for part in split_names(Strings.of([spelling]), forms)] == list(parts)


def test_a_stored_label_that_breaks_the_rule_is_made_anew(labelled):
    records = {"a": "x Tarvesh, R.", "b": "x R, Tarvesh", "c": "y Oste, A."}
    first, before = labelled(records)
    stored = first.person_labels
    texts = ["R, Tarvesh" if text == before["x"] else text for text in stored.text]
    first.person_labels = replace(stored, text=Strings.of(texts), basis=None)
    assert labelled(records, first)[1] == before


def test_a_label_follows_the_surname_and_comes_back_with_it(labelled):
    tied = {"a": "x A. Oste", "b": "x A. Lund"}
    first, _ = labelled({"a": "x A. Oste"})
    second, at_the_tie = labelled(tied, first)
    third, outvoted = labelled(tied | {"c": "x A. Lund"}, second)
    assert (at_the_tie["x"], outvoted["x"]) == ("Oste, A.", "Lund, A.")
    assert labelled(tied, third)[1] == at_the_tie
