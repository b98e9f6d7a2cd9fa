"""Vendors' author ids and the user's own, and two ORCIDs of one person. All names are invented."""

from itertools import cycle

import pytest

from ldadual.corrections.binder import bind_corrections
from ldadual.corrections.constraints import constraints_for, settle
from ldadual.ingest.assembly import build_corpus, merge_corpora
from ldadual.ingest.record import Author, Record
from ldadual.resolve.resolution import Cause
from ldadual.resolve.rules import labels_of

ORCIDS = "0000-0002-1825-0097", "0000-0001-5109-3700"
STRANGERS = ["Ann Oste", "Bo Lund", "Cy Tarn", "Di Velk", "Eli Morv", "Fay Kesk", "Gus Prill"]


def corpus_from(bylines, source="a", **fields):
    """An author is a name, a name with an id after `|`, or an `Author`."""

    def author(given):
        if isinstance(given, Author):
            return given
        name, _, vendor = given.partition("|")
        return Author(name, vendor=vendor)

    records = [
        Record(key=f"{source}{n:02}", authors=list(map(author, byline)), **fields)
        for n, byline in enumerate(bylines)
    ]
    return build_corpus(records, source=source)


def first_authors(corpus, **options):
    """A letter for each record, equal where the constraints join the first authors."""
    links = constraints_for(corpus, **options).links
    groups = labels_of(corpus.mentions, links)[corpus.mention_start[:-1]].tolist()
    return "".join(chr(97 + sorted(set(groups)).index(group)) for group in groups)


@pytest.mark.parametrize("scheme", ["scopus", "wos", "id", "openalex"])
def test_every_vendors_id_binds_by_default_but_openalexs(scheme):
    corpus = corpus_from([[f"Wei Wang|{scheme}:1"], [f"W. Wang|{scheme}:1"], ["Wei Wang"]])
    assert first_authors(corpus) == ("abc" if scheme == "openalex" else "aab")
    assert first_authors(corpus, ignore_ids=True) == "abc"
    assert first_authors(corpus, ignore_ids=True, trust_ids=scheme) == "aab"


@pytest.mark.parametrize(
    ("one", "other", "joined"),
    [
        (["Tolvane, Harminder"], ["Harminder, Harminder"], True),
        (["Shanvel, Udhayakiran"], ["Udhaya Kiran, S."], True),
        (["Ann Oste", "Velk, Dirk"], ["Bea Lund", "Cy Tarn", "D. Velk"], True),
        (["Ann Oste", "Di Velk"], ["Bea Lund", "Cy Tarn"], False),
        (["Ann K. van Oste"], ["Bea K. van Lund"], False),
    ],
)
def test_an_id_outranks_a_name_conflict_given_a_shared_word_or_coauthor(one, other, joined):
    bylines = [[f"{first}|scopus:1", *rest] for first, *rest in (one, other)]
    corpus = corpus_from([*bylines, bylines[0][:1], bylines[1][:1]])
    assert first_authors(corpus) == ("aaaa" if joined else "abab")
    overruled = [conflict.overruled_by for conflict in settle(corpus)[1]]
    assert overruled == ([] if joined else [Cause.NAME_CONFLICT])


def test_an_id_on_unrelated_names_is_a_question_that_one_answer_settles(made_result, ask):
    corpus = corpus_from([["Ann Oste|wos:A-1"], ["Bea Lund|wos:A-1"]] * 2, title="Tides")
    (question,) = [
        q for q in ask("review", made_result(corpus))["disagreements"] if q["kind"] == "conflict"
    ]
    assert "share the author id wos:A-1" in question["finding"]
    row = f"same,{question['mention']},{question['other']}"
    assert made_result(corpus, corrections=[row]).persons.groups == 1


def test_a_folded_record_binds_by_the_ids_of_all_its_copies():
    def records(scheme):
        author = Author("Wei Wang", vendor=f"{scheme}:1")
        return [
            Record(key=f"{scheme}-both", title="Tides", doi="10.1/a", authors=[author]),
            Record(key=f"{scheme}-only", title=scheme, authors=[author]),
        ]

    assert first_authors(build_corpus(records("scopus") + records("wos"))) == "aaa"


def test_a_column_of_positions_binds_nothing(caplog):
    pairs = [(name, "Zed Urk" if n < 4 else STRANGERS[n - 2]) for n, name in enumerate(STRANGERS)]
    corpus = corpus_from([[f"{first}|id:1", f"{second}|id:2"] for first, second in pairs])
    assert not len(constraints_for(corpus).links)
    assert caplog.messages == [
        "warning: a: the author ids are not used, as most stand on unrelated names"
    ]


def test_a_placeholder_binds_nothing_and_the_other_ids_do(caplog):
    unknown = [[f"{name}|id:0", "Zed Urk"] for name in STRANGERS[:4]]
    corpus = corpus_from([*unknown, ["Wei Wang|id:7"], ["W. Wang|id:7"]])
    assert first_authors(corpus) == "abcdee"
    assert caplog.messages[0].endswith("are not used: id:0")


def test_ids_that_start_again_in_a_file_hold_within_that_file():
    def table(source, *names):
        return corpus_from([[f"{n}|id:{i}"] for n, i in zip(names * 2, cycle("1234"))], source)

    staff = "Wei Wang", *STRANGERS[:3]
    corpus = merge_corpora(table("a", *staff), table("b", *staff))
    corpus = merge_corpora(corpus, table("c", "Jun Wang", *STRANGERS[3:6]))
    assert first_authors(corpus) == "abcd" * 4 + "efgh" * 2


@pytest.mark.parametrize(
    ("shared", "name", "coauthor", "joined"),
    [
        ({"email": "bo@example.org"}, "B. Lund", "Cy Tarn", True),
        ({"email": "office@example.org"}, "Ann Oste", "Di Velk", False),
        ({"vendor": "scopus:1"}, "Bo Lund", "Di Velk", True),
        ({"vendor": "scopus:1"}, "Bo Lund", "Cy Tarn", False),
        ({"affiliation": "Reef Lab"}, "Bo Lund", "Di Velk", False),
    ],
)
def test_one_person_may_have_two_orcids(shared, name, coauthor, joined):
    one, other = Author("Bo Lund", orcid=ORCIDS[0]), Author(name, orcid=ORCIDS[1])
    tied = [Author(a.name, orcid=a.orcid, **shared) for a in (one, other)]
    corpus = corpus_from([[one], [other], [tied[0], "Di Velk"], [tied[1], coauthor]])
    assert first_authors(corpus) == ("aaaa" if joined else "abab")
    assert len(set(constraints_for(corpus).marks.value.tolist())) == (1 if joined else 2)


def test_one_row_parts_two_orcids_with_one_address(table):
    authors = [Author("Bo Lund", orcid=orcid, email="bo@example.org") for orcid in ORCIDS]
    corpus = corpus_from([[author] for author in authors * 2])
    corrections = bind_corrections(corpus, table("different,a03#1,a02#1"))
    assert first_authors(corpus, corrections=corrections) == "abab"


@pytest.mark.parametrize(
    ("byline", "names"),
    [
        (["Oste, Ann|scopus:1", "Bo Lund", "Ann Oste|scopus:1", "Cy Tarn"], 3),
        ([Author("Ann Oste", orcid=ORCIDS[0])] * 2, 1),
        (["Ann Oste|scopus:1", "Ann Oste|scopus:2"], 2),
        (["Ann Oste|openalex:A1", "Ann Oste|openalex:A1"], 2),
        (["Ann Oste|id:0", "Ann Oste|id:0", "Bo Lund|id:0"], 3),
    ],
)
def test_one_name_with_one_id_twice_on_a_record_is_one_author(byline, names):
    corpus = corpus_from([byline, ["Di Velk"]])
    assert (corpus.mentions, corpus.duplicate_rows()) == (names + 1, [])
    assert merge_corpora(corpus, corpus_from([byline])).mentions == names + 1


def test_an_author_listed_twice_has_both_affiliations():
    twice = [Author("Ann Oste", place, vendor="scopus:1") for place in ("Reef Lab", "Tide Lab")]
    assert list(corpus_from([twice]).affiliations) == ["Reef Lab; Tide Lab"]


def test_an_update_of_a_result_made_without_the_ids_obeys_them(
    cli, write_records, read_csv, tmp_path
):
    """The release before wrote such results by default."""
    records = [
        {"title": title, "authors": [{"name": name, "id": "7"}]}
        for title, name in (("Tides", "Tolvane, Harminder"), ("Reefs", "Harminder, Harminder"))
    ]
    out = tmp_path / "out"
    cli("run", write_records(tmp_path / "a.jsonl", records), "--out", out, "--ignore-ids")
    report = out / "current" / "run.json"
    report.write_text(report.read_text().replace('"ignore_ids": true', '"ignore_ids": false'))
    new = write_records(tmp_path / "b.jsonl", [{"key": "s", "authors": ["Bo Lund"]}])
    cli("update", new, "--out", out)
    first, second, _ = (row["person"] for row in read_csv(out / "mentions.csv"))
    assert first == second


def test_an_update_parts_what_a_placeholder_joined(cli, write_records, read_csv, tmp_path):
    def records(file, *names):
        listed = [{"key": name, "authors": [{"name": name, "id": "99"}]} for name in names]
        return write_records(tmp_path / file, listed)

    def persons():
        return {row["person"] for row in read_csv(tmp_path / "out" / "mentions.csv")}

    cli("run", records("a.jsonl", "Wei Wang", "Jun Wang"), "--out", tmp_path / "out")
    assert len(persons()) == 1
    cli("update", records("b.jsonl", "Ann Oste", "Bo Lund"), "--out", tmp_path / "out")
    assert len(persons()) == 4
