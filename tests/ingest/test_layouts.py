"""What each vendor does in its own way, in the shapes of real exports. All records are invented."""

import json

import pytest

from ldadual.corpus.emails import hashed
from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.ingest.formats.details import citation_in
from ldadual.ingest.stage import ingest
from tests.ingest.samples import ORCID

REEF, TIDE = "Reef Lab, Tarnholm, Norway", "Tide Lab, Kessing, Sweden"
ROR = "https://ror.org/0abcdef12"


def ris(*lines, authors=("Oste, Ann K", "van Velk, Bram"), kind="JOUR"):
    tagged = [f"TY  - {kind}", *(f"AU  - {name}" for name in authors), "TI  - Tides", *lines]
    return "\n".join([*tagged, "ER  - \n"])


def openalex(*authorships, **more):
    return json.dumps({"id": "W1", "title": "Tides", "authorships": list(authorships), **more})


@pytest.mark.parametrize(
    "lines",
    [
        [
            f"M2  - Oste, Ann K. {REEF}.",
            f"M2  - van Velk, Bram. {TIDE}. Electronic address: x@b.org.",
        ],
        [
            f"M2  - Oste, Ann K.: {REEF}",
            f"M2  - van Velk, Bram J.: {TIDE}",
            "AD  - van Velk, Bram: Dock 2, Kessing, x@b.org",
            "M1  - Oste, A. K., Lund, B. (2016). A cited paper. Marine Notes, 62, 433-441.",
        ],
        [
            f"M1  - (Oste) {REEF}",
            f"M1  - (van Velk) {TIDE}",
            "AD  - B. van Velk, Dock 2. E-mail: x@b.org",
        ],
        [f"M1  - (Oste A.K.) {REEF}", f"M1  - (van Velk B., x@b.org) {TIDE}"],
        [f"AD  - Oste, Ann K., {REEF}", f"AD  - van Velk, Bram, {TIDE}, x@b.org"],
        [
            "N1  - Accession Number: 19; Oste, Ann K 1; van Velk, Bram 2; Email Address: x@b.org; "
            f"Affiliations: 1 : {REEF}; 2 : {TIDE};  Source Info: Jun2021, Vol. 29; Subject: Tides"
        ],
        [
            "N1  - Accession Number: 19; Oste, Ann K 1 van Velk, Bram 2; Email Address: x@b.org; "
            f"Affiliation:  1: {REEF}  2: {TIDE}; Source Info: Sep2016, Vol. 231, p206"
        ],
    ],
)
def test_addresses_in_ris_go_to_the_authors_that_they_name(save, records_of, lines):
    corpus = ingest(save(ris(*lines)))
    assert records_of(corpus).popitem()[1].affiliations == [REEF, TIDE]
    assert [corpus.email.text(m) for m in (0, 1)] == ["", *hashed(["x@b.org"])]
    assert corpus.record_affiliations.texts(0) == []


def test_an_address_goes_to_no_author_who_is_in_doubt(only):
    wangs = ("Wang, Li", "Wang, Bo", "Hopkins, J.")
    found = only(ris(f"M1  - (Wang, Hopkins) {REEF}", f"M1  - (Wang, Wang) {TIDE}", authors=wangs))
    assert found.affiliations == [TIDE, TIDE, REEF]
    assert only(ris("AD  - Johns Hopkins, Baltimore", authors=wangs)).affiliations == ["", "", ""]


def test_psycinfo_on_ebsco_notes_the_first_authors_address(only):
    note = f"N1  - Accession Number: 2016-1. First Author & Affiliation: Oste, Ann K; {REEF}. "
    assert only(ris(f"{note}Release Date: 20160519. Language: English")).affiliations == [REEF, ""]


@pytest.mark.parametrize(
    "name, kept",
    [
        ("IEEE", 0),
        ("Assoc Comp Machinery", 0),
        ("Tarn Publicat Inc", 0),
        ("HSS", 0),
        ("REEFTEC", 1),
    ],
)
def test_the_publisher_of_proceedings_is_no_author(only, name, kept):
    text = ris(f"A1  - {name}", "PU  - HARBOUR SENSING SOC", "AN  - WOS:01", kind="CPAPER")
    assert only(text).authors[2:] == [name] * kept


def test_ris_needs_no_type(read):
    found = read("C1  - 1\nAU  - Bo Lund\nID  - a\nER  - \n\nID  - b\nAU  - Al Oste\nER  - \n")
    assert {key: r.authors for key, r in found.items()} == {"a": ["Bo Lund"], "b": ["Al Oste"]}


@pytest.mark.parametrize(
    "written, names",
    [
        ("Oste, Ann K, MPH", ["ann k oste"]),
        ("Velk, Bram, MD, MLS", ["bram velk"]),
        ("Ann Oste, PhD, Bram Velk, PhD, Cy Vale, MSc", ["ann oste", "bram velk", "cy vale"]),
        ("Oste, MD", ["m d oste"]),
        ("A, OSTE", ["a oste"]),
        ("BK, VELK", ["b k velk"]),
        ("KC, Sandeep", ["sandeep kc"]),
        ("LV, BIN", ["bin lv"]),
        ("null, null", []),
        ("A Oste, B VELK, C Lund, H LI", ["a oste", "b velk", "c lund", "h li"]),
        ("A Oste, BK Velk, C Lund…", ["a oste", "b k velk", "c lund"]),
    ],
)
def test_names_as_programs_mangle_them(only, written, names):
    assert only(ris(authors=[written])).names == names


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Marine Notes. 4(2) (pp 11-14), 2019. Date of Publication: 01 May 2019.", "4 2 11-14"),
        ("Marine Notes. 4(2):11-14, 2019 May.", "4 2 11-14"),
        ("Marine Notes. Vol.4(2), 2019, pp. 11-14.", "4 2 11-14"),
        ("Marine Notes. 2019 May;4(2):11-14. doi: 10.1234/a:5.", "4 2 11-14"),
        ("Marine Notes. 2019;4:e11.", "4  e11"),
        ("Marine Notes. 2019 May 3. doi: 10.1234/2020.1", "  "),
        (
            "Marine Notes. (no pagination), 2019. Article Number: 7. Date of Publication: 2019.",
            "  7",
        ),
        ("Marine Notes. Conference: Reefs 2018. Oslo. 4(Sup 1) (pp S3), 2019.", "4 Sup 1 S3"),
        ("Marine Notes. 1604(2):1911-1914, November 15, 2019.", "1604 2 1911-1914"),
    ],
)
def test_where_a_paper_stands_in_one_text(text, expected):
    venue, year, *numbers = citation_in(text)
    assert (venue, year, " ".join(numbers)) == ("Marine Notes", "2019", expected)


def test_wanfang_lists_its_authors_twice_and_cnki_its_addresses_on_one_line(save, records_of):
    text = "RT Journal Article\nA1 林澄海[1];苏晚舟\nA1 LIN Chenghai\nA1 SU Wanzhou\nT1 潮汐\n"
    corpus = ingest(save(f"{text}AD 滨海学院;礁石研究所;\nvo 3\nIS 22\nOP 72-74\nDS 万方数据\n"))
    assert records_of(corpus).popitem()[1].authors == ["林澄海", "苏晚舟"]
    assert corpus.record_affiliations.texts(0) == ["滨海学院", "礁石研究所"]
    assert [c.text(0) for c in (corpus.volume, corpus.issue, corpus.pages)] == ["3", "22", "72-74"]


def test_a_placeholder_is_no_key_and_no_address(read):
    rows = [
        f"LUND B,{title},{key},NA"
        for title, key in zip("ABC", ("NA", "0", "NOTREPORTED"), strict=True)
    ]
    found = read("\n".join(["AU,TI,UT,C1", *rows]))
    assert [(key[:5], r.affiliations) for key, r in found.items()] == [("auto:", [""])] * 3


def test_a_shared_list_of_e_mail_addresses_goes_by_the_names(save, records_of):
    place = f"{REEF};, velk@b.org, (B.V.);, oste@b.org, (A.O.)"
    head = "Publication ID,PubYear,Authors,Authors (Raw Affiliation)\n"
    cells = f'"Oste, Ann; Velk, Bram","Oste, Ann ({place}); Velk, Bram ({place})"'
    corpus = ingest(save(f"{head}pub.1,2020,{cells}\n"))
    assert records_of(corpus)["pub.1"].affiliations == [REEF, REEF]
    assert [corpus.email.text(m) for m in (0, 1)] == [*hashed(["oste@b.org", "velk@b.org"])]


SCIVAL = (
    "Title,Authors,Number of Authors,Scopus Author Ids,Scopus Author ID First Author,EID\nTides,"
)


@pytest.mark.parametrize(
    "text, ids",
    [
        (
            f"{SCIVAL}Bo Lund| Al Oste,3,70001| 70002| 70003,70001,2-s2.0-1",
            "scopus:70001 scopus:70002",
        ),
        (f"{SCIVAL}Bo Lund| Al Oste,2,70001| 70002,70002,2-s2.0-1", " "),
        ('Authors,Author(s) ID,Title\n"Lund B.",5.79901E+10,Tides', ""),
        ('Author full names\n"Lund, Bo (57990000001); Oste, Al"', "scopus:57990000001 "),
        ('AU,AF,TI\nLUND B,"LUND, BO (57990000001)",TIDES', "scopus:57990000001"),
        ('Authors,ResearcherID\n"Lund, Bo; Oste, Al","Oste, Al/A-1234-2010"', " wos:A-1234-2010"),
        ("Authors,Author IDs\nBo Lund|Al Oste|Cy Vale,7.0|0|?", "id:7  "),
        ("Authors,Author IDs\nBo Lund,https://openalex.org/A5990000001", "openalex:A5990000001"),
        (
            "Work ID,Author,Author IDs\nW1,Bo Lund|Al Oste,A5990000001|A9999999999",
            "openalex:A5990000001 ",
        ),
    ],
)
def test_an_id_goes_to_its_author_or_to_nobody(only, text, ids):
    assert " ".join(only(f"{text}\n").vendor) == ids


def test_a_few_columns_of_web_of_science_are_tied_by_name(only):
    cells = f'"Lund, Bo; Oste, Al","[Oste, Al] {TIDE}; [Lund, Bo] {REEF}","Oste, Al/{ORCID}"'
    for authors in ("Authors", "Author Full Names"):
        for title in ("Title", "Article Title"):
            found = only(f"{authors},Addresses,ORCIDs,{title}\n{cells},Tides\n")
            assert (found.affiliations, found.orcids) == ([REEF, TIDE], ["", ORCID])


INSTITUTION = {"id": "https://openalex.org/I1", "display_name": "Reef Lab", "country_code": "NO"}
AUTHORSHIP = {
    "raw_author_name": "Bo Lund",
    "raw_affiliation_strings": [TIDE, REEF],
    "institutions": [INSTITUTION | {"ror": ROR}],
    "affiliations": [{"raw_affiliation_string": REEF, "institution_ids": [INSTITUTION["id"]]}],
}
PUBMED = (
    "<PubmedArticleSet><PubmedArticle><M><PMID>5</PMID><Article>{}</Article></M>"
    "</PubmedArticle></PubmedArticleSet>"
)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("PT J\nAU Lund, B\nC3 Reef\n   Lab\nER\n", ("Reef Lab",)),
        (ris("C3  - Reef Lab", "AN  - WOS:01"), ("Reef Lab",)),
        ("@article{WOS:01, author={Lund, B}, affiliations={Reef Lab}}", ("Reef Lab",)),
        (
            "FN OpenAlex\nVR 1\nPT J\nAU Bo Lund\nC3 Reef Lab, NO\nER\n",
            ("Reef Lab", "", "NO", "Reef Lab, NO"),
        ),
        (openalex(AUTHORSHIP), ("Reef Lab", ROR, "NO", REEF)),
        (
            f'authorships.raw_author_name,authorships.institutions\nBo Lund,"{INSTITUTION}|"\n',
            ("Reef Lab", "openalex:I1", "NO", "Reef Lab"),
        ),
        (
            json.dumps(
                {
                    "author": [
                        {"family": "Lund", "affiliation": [{"name": REEF, "id": [{"id": ROR}]}]}
                    ]
                }
            ),
            ("", ROR, "", REEF),
        ),
        (
            f"PMID- 5\nFAU - Lund, Bo\nAD  - {REEF}. ROR: {ROR}. GRID: grid.1.a\n",
            ("", ROR, "", f"{REEF}."),
        ),
        (
            PUBMED.format(
                f"<AuthorList><Author><LastName>Lund</LastName><AffiliationInfo><Affiliation>{REEF}"
                '</Affiliation><Identifier Source="GRID">grid.1.a</Identifier></AffiliationInfo>'
                "</Author></AuthorList>"
            ),
            ("", "grid:grid.1.a", "", REEF),
        ),
    ],
)
def test_the_institutions_that_a_source_names(save, text, expected):
    [found] = ingest(save(text)).source_institutions.texts(0)
    assert SourceInstitution.from_text(found) == SourceInstitution(*expected)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("PT J\nAU Lund, B\nDT Review; Retracted Publication\nIS 2\nER\n", "review 2 retracted"),
        ("Authors,Title,Issue,Document Type,EID\nLund B.,Tides,2,Erratum,2-s2.0-1\n", "erratum 2"),
        (ris("M3  - Letter", "IS  - 2", "AU  - et al."), "letter 2 cut"),
        ("@phdthesis{a, author={Bo Lund and others}, number={2}}", "thesis 2 cut"),
        ("@article{a, author={Bo Lund}, journal={arXiv preprint arXiv:1}}", "preprint"),
        (
            "PMID- 5\nAU  - Lund B\nAU  - et al.\nIP  - 2\nPT  - Published Erratum\n",
            "erratum 2 cut",
        ),
        (
            PUBMED.format(
                '<AuthorList CompleteYN="N"/><PublicationType>Retraction Notice</PublicationType>'
            ),
            "retraction cut",
        ),
        ("%0 Book Section\n%A Lund, Bo\n%N 2\n", "chapter 2"),
        (
            '{"type": "journal-article", "DOI": "10.1/a", "author": [],'
            ' "update-to": [{"type": "correction"}]}',
            "erratum",
        ),
        (
            openalex(type="article", type_crossref="proceedings-article", is_retracted=True),
            "conference retracted",
        ),
        (openalex(*[{"raw_author_name": "Bo Lund", "author_position": "middle"}] * 100), "cut"),
        (openalex(*[{"raw_author_name": "Bo Lund", "author_position": "last"}] * 100), ""),
        (
            '<dblp><article key="a" publtype="withdrawn"><author>Bo Lund</author>'
            "<author>et al.</author><number>2</number></article></dblp>",
            "article 2 retracted cut",
        ),
        ('{"authors": ["Bo Lund", "Al Oste et al."], "type": "book"}', "book cut"),
        (f"{SCIVAL}Bo Lund| Al Oste,3,,,2-s2.0-1\n© 2026 A vendor,,,,,\n", "cut"),
        ('Authors,Type,Retracted\n"Lund, B.; ...; Oste, A.",Poem,TRUE\n', "other retracted"),
    ],
)
def test_type_issue_retraction_and_cut_list(save, text, expected):
    corpus = ingest(save(text))
    flags = "retracted" * int(corpus.retracted[0]), "cut" * int(corpus.truncated[0])
    assert " ".join(filter(None, (corpus.type.text(0), corpus.issue.text(0), *flags))) == expected
    assert corpus.records == 1


@pytest.mark.parametrize(
    "lengths, cut", [([3, 9, 10, 10, 10], 3), ([10, 10, 10, 11], 0), ([8, 9, 9, 10, 10], 0)]
)
def test_lists_that_pile_up_at_ten_authors_were_cut(save, lengths, cut):
    rows = [
        ";".join(f"Bo Lund{'a' * (row + n)}" for n in range(length))
        for row, length in enumerate(lengths)
    ]
    assert ingest(save("\n".join(["authors", *rows]))).truncated.sum() == cut


def test_a_worded_chapter_is_the_title_of_its_entry(read):
    entry = "@inbook{{{}, author={{Bo Lund}}, title={{Reefs}}, chapter={{{}}}}}\n"
    found = read(entry.format("a", "Tides") + entry.format("b", "Chapter IV"))
    assert [(r.title, r.venue) for r in found.values()] == [("Tides", "Reefs"), ("Reefs", "")]


@pytest.mark.parametrize(
    "text",
    [
        f"TY  - JOUR\nAU  - Oste, Ann\nC1  - {REEF}\nAU  - Velk, Bram\nC1  - {TIDE}\nER  -\n",
        ris(f"M1  - (Oste) {REEF}  (van Velk) {TIDE}"),
        ris(f"M1  - (Oste) {REEF}(van Velk) {TIDE}"),
        ris(f"M2  - Oste, Ann K. {REEF}.   van Velk, Bram. {TIDE}."),
    ],
)
def test_addresses_under_c1_or_run_together_go_to_their_authors(only, text):
    assert only(text).affiliations == [REEF, TIDE]


def test_brackets_within_an_address_do_not_split_it(only):
    address = "Reef Lab(RL)  (Dock 2) Tarnholm"
    assert only(ris(f"M1  - (Oste) {address}")).affiliations[0] == " ".join(address.split())


def test_c1_after_the_last_author_is_an_address_only_in_openalexs_order(only):
    lines = "AU  - Oste, Ann\nC1  - Reef Lab\nER  -\n"
    assert only(f"TY  - JOUR\nDA  - 2024-02-01\n{lines}").affiliations == ["Reef Lab"]
    assert only(f"TY  - JOUR\nAN  - 12\n{lines}").affiliations == [""]


def test_ovid_and_ebsco_hide_the_pubmed_id_in_other_fields(only):
    assert only(ris("N1  - Accession Number: 2. PMID: NLM39900001.")).pubmed == 39900001
    link = "http://www.ncbi.nlm.nih.gov/pubmed/?term=39900001"
    assert only(ris(f"ID  - 39900001 [{link}]")).pubmed == 39900001


def test_psycinfos_note_is_no_part_of_a_title(only):
    assert only("TY  - JOUR\nT1  - Tides rise. [References].\nER  -\n").title == "Tides rise."


@pytest.mark.parametrize("publisher", ["Ieee,", "Acm,", "Assoc Comp, Machinery", "IEEE Comp Soc"])
def test_a_publisher_is_no_author_after_a_reference_manager_either(only, publisher):
    for text in (
        ris(authors=("Oste, A.", publisher), kind="CONF"),
        f"%0 Conference Paper\n%A Oste, A.\n%A {publisher}\n%T Tides\n",
        f'Authors,Title\n"Oste, A.; {publisher}",Tides\n',
    ):
        assert only(text).authors == ["Oste, A."]


@pytest.mark.parametrize(
    "text",
    [
        "%0 Journal Article\n%A 林澄海 %A 苏晚舟\n%T 潮汐\n",
        "%0 Journal Article\n%A 林澄海;苏晚舟;\n%T 潮汐\n",
        "RT Journal Article\nA1 林澄海\nA1 苏晚舟\nA1 LIN Cheng-hai\nT1 潮汐\n",
        "Title-题名: 潮汐\nAuthor-作者: 本报记者  林澄海  苏晚舟\n",
        "Authors,Title\n林澄海;苏晚舟等,潮汐\n",
    ],
)
def test_the_chinese_databases_ways_of_listing_two_authors(only, text):
    assert only(text).authors == ["林澄海", "苏晚舟"]


def test_a_foreign_coauthor_is_no_translation(only):
    assert only("RT Journal Article\nA1 林澄海;Bo Lund\nT1 潮汐\n").authors == ["林澄海", "Bo Lund"]


@pytest.mark.parametrize("end", ["", "_" * 60 + "\n Contact ProQuest\n"])
def test_proquests_text_needs_no_cover_or_numbers(read, end):
    entry = "_" * 60 + "\n\nTides\n\nAuthor: {}\n\nTitle: {}\n\nProQuest document ID: {}\n\n"
    found = read(entry.format("Oste, Ann", "Tides", 1) + entry.format("Lund, Bo", "Kelp", 2) + end)
    assert (found["1"].authors, found["2"].authors) == (["Oste, Ann"], ["Lund, Bo"])


@pytest.mark.parametrize("between", ["| ", ", "])
def test_scival_pairs_its_institutions_with_their_ids(save, between):
    header = "Authors,Scopus Source title,Scopus Affiliation IDs,Scopus Affiliation names"
    row = f'"Oste, A.",Marine Notes,"601{between}602","Reef Lab{between}Tide Lab"'
    stored = ingest(save(f"{header}\n{row}\n")).source_institutions.values
    named = [SourceInstitution.from_text(text)[:2] for text in stored]
    assert named == [("Reef Lab", "scopus:601"), ("Tide Lab", "scopus:602")]


@pytest.mark.parametrize("row", ["TOTAL,,,", ",Total:,,", ',,,"1,204"'])
def test_a_row_of_totals_may_lack_its_word_or_its_sums(only, row):
    assert only(f"Title,Authors,Year,Citations\nTides,Bo Lund,2019,4\n{row}\n").title == "Tides"


@pytest.mark.parametrize("name", ["Oste PhD, Ann", "Oste MD, Ann", "Oste, Ann (Author)"])
def test_a_degree_before_the_comma_or_a_role_is_no_part_of_a_name(only, name):
    assert only(ris(authors=[name])).authors == ["Oste, Ann"]


def test_a_count_of_further_authors_marks_a_cut_list(save):
    corpus = ingest(save('Authors,Title\n"Oste, Ann; Lund, Bo; (+3 more)",Tides\n'))
    assert (corpus.mentions, corpus.truncated.tolist()) == (2, [1])


@pytest.mark.parametrize(
    "cell, count", [("1.20E+01", 12), ("3.00E+00", 3), ("１２", 12), ("1.2E+03", -1)]
)
def test_a_count_in_another_notation_is_read_unless_it_was_rounded(save, cell, count):
    assert ingest(save(f"Authors,Citations\nBo Lund,{cell}\n")).citations.tolist() == [count]


def test_a_table_copied_with_its_code_fence_or_spaces_after_quotes(only):
    assert only('```csv\nTitle,Authors\n"Tides","Lund, Bo" \n```\n').authors == ["Lund, Bo"]


@pytest.mark.parametrize("dash", [" – ", "\xa0-\xa0"])
def test_medlines_tags_survive_a_word_processor(only, dash):
    text = f"PMID- 7\nFAU - Lund, Bo\nAD  - Reef Lab\nFAU{dash}Oste, Al\nAU  - Oste A\n"
    assert only(text).authors == ["Lund, Bo", "Oste, Al"]


@pytest.mark.parametrize("nobody", ["None, None", "NA", "nan", "Unknown"])
def test_a_placeholder_is_no_author(only, nobody):
    assert only(ris(authors=("Na, Cy", nobody))).authors == ["Na, Cy"]


def test_web_of_sciences_institutions_are_not_in_the_authors_order(only):
    cells = '"Lund, Bo; Oste, Al",Tides,Tide Lab; Reef Lab'
    header = "Authors,Article Title,Affiliations,Source Title,Publication Year"
    assert only(f"{header}\n{cells},Marine Notes,2019\n").affiliations == ["", ""]
    header = "Author Full Names,Title,Affiliations,Addresses"
    addresses = '"[Lund, Bo] Reef Lab; [Oste, Al] Tide Lab"'
    assert only(f"{header}\n{cells},{addresses}\n").affiliations == ["Reef Lab", "Tide Lab"]


def test_initials_in_dimensions_address_are_no_affiliation(only):
    row = 'pub.1,2019,"Lund, Bo","Lund, Bo (B.L., A.O.; Reef Lab)"'
    found = only(f"Publication ID,PubYear,Authors,Authors (Raw Affiliation)\n{row}\n")
    assert found.affiliations == ["Reef Lab"]


def test_endnotes_last_comma_makes_no_group_of_a_name_with_initials(only):
    assert only("%0 Book\n%A Oste A. K.,\n%T Tides\n").names == ["a k oste"]
