"""Tables with a column of authors. All names are invented."""

import csv
import io

import pytest

CLEAN = [
    ["key", "title", "authors", "year"],
    ["k1", "Étude, in “two” parts", "Brünnholt, Ilka; Lund, Bo", "2019"],
    ["k2", "Reefs", "Solbedo Marvín, Iria Luz", "2020"],
]


def sheet(rows, delimiter=","):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


@pytest.mark.parametrize(
    "content",
    [
        *(sheet(CLEAN, delimiter) for delimiter in ";\t|"),
        *(sheet(CLEAN).encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1252")),
        sheet([["Authors", "", "", ""], [], CLEAN[0], ["", "", "", ""], *CLEAN[1:], []]),
        sheet([[" ID", "Article Title", "AUTHOR(S)", "Publication_Year"], *CLEAN[1:]]),
        sheet(CLEAN).replace("2019", "2019.0").replace("2020", "31/12/2020"),
        sheet(CLEAN).replace("2019", '"2,019"').replace("2020", "2020-12-31 00:00:00"),
    ],
)
def test_a_table_reads_the_same_however_it_is_saved(read, content):
    clean = read(sheet(CLEAN))
    assert clean["k1"].authors == ["Brünnholt, Ilka", "Lund, Bo"] and clean["k2"].year == 2020
    assert read(content) == clean


@pytest.mark.parametrize(
    "cell, authors",
    [
        ("Tavi Morlund; Bram Ostrev;", "Tavi Morlund|Bram Ostrev"),
        ("Morlund, Tavi||Ostrev, Bram", "Morlund, Tavi|Ostrev, Bram"),
        ("Morlund, Tavi\nOstrev, Bram", "Morlund, Tavi|Ostrev, Bram"),
        ("Morlund, Tavi and Ostrev, Bram", "Morlund, Tavi|Ostrev, Bram"),
        ("Tavi Morlund, Bram Ostrev and Bo Lund", "Tavi Morlund|Bram Ostrev|Bo Lund"),
        ("Tavi Morlund, Suwarnadi, Bo Lund, et al.", "Tavi Morlund|Suwarnadi|Bo Lund"),
        ("Morlund, T. K., van Ostrev, B., & Lund, B.", "Morlund, T. K.|van Ostrev, B.|Lund, B."),
        ("Okvale TR, Morlund T", "Okvale TR|Morlund T"),
        ("Okvale TR, Velkamp O Jr; Reef Group.", "Okvale TR|Velkamp O Jr|Reef Group."),
        ("Lund B; REEF; Oste A, Suwarnadi, Teng R.", "Lund B|REEF|Oste A|Suwarnadi|Teng R."),
        ("Bo Lund, Al Oste, Ed Itor; Reef Group", "Bo Lund|Al Oste|Ed Itor|Reef Group"),
        ("Lund, Bo; Oste, Al and Teng, Ru", "Lund, Bo|Oste, Al|Teng, Ru"),
        ("Solbedo M., Iria L.; Velkamp, Orrin, Jr.", "Solbedo M., Iria L.|Velkamp, Orrin, Jr."),
        ("Bo Lund; Deep Tide and Reef Study Group", "Bo Lund|Deep Tide and Reef Study Group"),
        ("Bo Lund; Office of Tides and Deep Reefs", "Bo Lund|Office of Tides and Deep Reefs"),
        ("Bo Lund / Al Oste und Ed Itor", "Bo Lund|Al Oste|Ed Itor"),
        ("سامر نوفل، ليلى برهان، هادي رسلان", "سامر نوفل|ليلى برهان|هادي رسلان"),
        ("Orrin Velkamp, Jr., Bo Lund, Al Oste", "Orrin Velkamp, Jr.|Bo Lund|Al Oste"),
        ("van der Kolmberg, Sanne Marie", "van der Kolmberg, Sanne Marie"),
        ("湛巧伦，滕若兰", "湛巧伦|滕若兰"),
        ("['Lund, Bo', \"Dara O'Pellwick\"]", "Lund, Bo|Dara O'Pellwick"),
        ("Ilka Br&uuml;nnholt; Bo Lund", "Ilka Brünnholt|Bo Lund"),
        ("{Tide and Reef Study Group} and Bo Lund and others", "Tide and Reef Study Group|Bo Lund"),
        ("Tide and Reef Study Group", "Tide and Reef Study Group"),
        ("Na Li; Et Alm; An On", "Na Li|Et Alm|An On"),
        ("'=Bo Lund; <script>", "=Bo Lund|<script>"),
    ],
)
def test_lists_of_authors(only, cell, authors):
    assert only(sheet([["authors", "title"], [cell, "Tides"]])).authors == authors.split("|")


def test_the_other_rows_show_what_a_comma_does(read, refusal):
    def table(*others):
        return sheet([["key", "authors"], ["k", "Ana Solbedo, Iria Luz"], *enumerate(others)])

    assert len(read(table("Bo Lund, Al Oste, Ed Itor"))["k"].authors) == 2
    assert len(read(table("Lund, Bo"))["k"].authors) == 1
    assert refusal(table()).startswith("line 2: cannot tell where each name ends")
    assert len(read(table(), author_separator=",")["k"].authors) == 2
    assert len(read(table(), author_separator=";")["k"].authors) == 1


def test_a_table_of_one_column_needs_no_quotes(read):
    found = read("Authors\nLund, Bo; Oste, Al\n")
    assert [record.authors for record in found.values()] == [["Lund, Bo", "Oste, Al"]]


def test_options_name_the_columns(cli, save, records_of, tmp_path, refusal):
    from ldadual.corpus import Corpus

    text = "Nr,Wer,Was\n7,Bo Lund und Al Ostlund,Tides\n"
    assert "--column authors=HEADER" in refusal(text)
    assert refusal(text, columns={"authors": "Wer", "key": "No"}) == "no column is called No"
    named = [f"--column={pair}" for pair in ("authors=wer", "title=Was", "key=Nr")]
    cli("ingest", save(text), *named, "--author-separator", "und", "-o", tmp_path / "c.npz")
    record = records_of(Corpus.load(tmp_path / "c.npz"))["7"]
    assert (record.authors, record.title) == (["Bo Lund", "Al Ostlund"], "Tides")


def test_details_are_tied_to_authors_only_where_there_is_one_for_each(read, caplog):
    found = read(
        "key,authors,affiliations,orcids,author ids\n"
        "k1,Bo Lund; Al Oste,Reef Lab; Tide Lab,;orcid.org/0000-0002-1825-0097,7;8\n"
        "k2,Bo Lund; Al Oste,Reef Lab,,\n"
    )
    assert found["k1"].affiliations == ["Reef Lab", "Tide Lab"]
    assert (found["k1"].orcids, found["k1"].vendor) == (
        ["", "0000-0002-1825-0097"],
        ["id:7", "id:8"],
    )
    assert found["k2"].affiliations == ["", ""] and "tied to no author" in caplog.text


def test_a_row_for_each_author_makes_one_record(read):
    found = read("id,title,author\n1,Tides,Bo Lund\n1,Tides,Al Oste\n2,Reefs,Bo Lund\n")
    assert [record.authors for record in found.values()] == [["Bo Lund", "Al Oste"], ["Bo Lund"]]


@pytest.mark.parametrize(
    "row, cause",
    [
        ("Bo Lund,Tides,43466", "cannot tell the year from '43466'"),
        ("Lund, Bo,Tides,2019", "4 cells under 3 headers"),
        (",,2019", "the row has no author, title, key or DOI"),
        (f"Bo Lund,{'x' * 100_001},2019", "a title or venue is longer than 100,000"),
        (f"{'x' * 2_001},Tides,2019", "a name is longer than 2,000"),
        (f"{'x;' * 100_002},Tides,2019", "more than 100,000 authors"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_row_stops_the_run_or_is_skipped(read, refusal, row, cause):
    text = f"authors,title,year\n{row}\nAl Oste,Reefs,in press\n"
    assert refusal(text).startswith(f"line 2: {cause}")
    assert [record.title for record in read(text, skip_bad=True).values()] == ["Reefs"]


def test_a_group_on_one_row_does_not_join_the_authors_of_another(read):
    rows = [["pmid", "key", "authors"], [1, "a", "Lund B; Reef Group."]]
    found = read(sheet([*rows, [2, "b", "Lund B, Velkamp O Jr."]]))
    assert found["b"].authors == ["Lund B", "Velkamp O Jr."]


@pytest.mark.parametrize(
    "text",
    [
        'Author,Co-authors\n"Lund, Bo","Oste, Al; Vale, Cy"\n',
        'Author 1,Author 2,Author 3,Author 4\n"Lund, Bo","Oste, Al","Vale, Cy",\n',
        'First author,Other authors,Last author\n"Lund, Bo","Oste, Al","Vale, Cy"\n',
        'Authors,First Author,Last Author\n"Lund, Bo; Oste, Al; Vale, Cy",Lund B,Vale C\n',
    ],
)
def test_authors_in_several_columns_are_all_read_once(only, text):
    assert only(text).authors == ["Lund, Bo", "Oste, Al", "Vale, Cy"]


@pytest.mark.parametrize("row", ["Total,,,4", ",Grand Total:,4038,4", ',,SUM,"1,204"', "合计,,,4"])
def test_a_row_of_totals_is_no_record(only, row):
    assert only(f"Authors,Title,Year,Citations\nBo Lund,Total tides,2019,4\n{row}\n").year == 2019


def test_a_saved_list_may_hold_quotes_escapes_and_gaps(only):
    cell = r"""['Bo Lund', ""Al O'Ste"", None, 'Zo\xeb D\'Kolm',]"""
    assert only(f'authors\n"{cell}"\n').authors == ["Bo Lund", "Al O'Ste", "Zoë D'Kolm"]
