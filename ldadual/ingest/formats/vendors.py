"""Tables as data: the usual headers of each field, and what is special about each vendor's.

Headers are written as `column_name` gives them, the best first. Scopus and Web of Science, which
tie more to their authors than a table can say, have modules of their own.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

HEADERS = {
    "authors": "authorfullnames authors author authornames authorname authorlist creators creator "
    "authorshipsrawauthorname dccontributorauthor dccreator autoren autor autores auteurs auteur "
    "au firstauthor leadauthor author1 1stauthor",
    "key": "key citationkey citekey bibtexkey recordid record paperid publicationid lensid id",
    "title": "title articletitle documenttitle papertitle itemtitle displayname dctitle titel "
    "titulo título titre ti publicationtitle",
    "venue": "venue journal sourcetitle publicationtitle journaltitle journalname journalbook "
    "containertitle booktitle conference publication primarylocationsourcedisplayname source so",
    "year": "year publicationyear pubyear yearpublished publishedyear date publicationdate "
    "datepublished published dcdateissued issued jahr ano año année py yearofpublication",
    "doi": "doi itemdoi doilink doiurl dcidentifierdoi di",
    "pmid": "pmid pubmedid medlinepmid pm",
    "affiliations": "affiliations affiliation authoraffiliations authoraffiliation addresses",
    "orcids": "orcids orcid authororcids authorshipsauthororcid",
    "author-ids": "authorids authorid authorshipsauthorid scopusauthorids scopusauthorid "
    "researcherid",
    "emails": "emails email emailaddresses emailaddress authoremails authoremail",
    "keywords": "keywords authorkeywords keyword manualtags dcsubject de",
    "abstract": "abstract abstractnote dcdescriptionabstract ab",
    "references": "references citedreferences",
    "citations": "citations citationcount citedby citedbycount timescited totalcitations cites tc",
    "volume": "volume journalvolume vol vl",
    "issue": "issue issuenumber issueno journalissue",
    "type": "documenttype publicationtype itemtype contenttype referencetype doctype type dt",
    "pages": "pages pagination page startpage firstpage pagestart beginningpage bp",
    "position": "authorposition authororder authorsequence position sequence",
    # `--column` does not offer the rest.
    "last-page": "endpage lastpage pageend endingpage ep",
    "index-terms": "indexkeywords meshterms automatictags",
    "correspondence": "correspondenceaddress",
    "citation": "",  # such as `Mar Notes. 2019 May;12(2):11-14.`; it fills fields without a column
    "article-number": "articlenumber artno",
    "subtitle": "",
    "retracted": "retracted isretracted",
    "author-count": "numberofauthors authorcount authorscount",
    "institutions": "",  # the names that the vendor gives the organisations on a record
    "institution-ids": "",  # one for each of those
    "institution-addresses": "",  # OpenAlex's, which tie its institutions to addresses
    "first-author-id": "scopusauthoridfirstauthor",
}
# Columns that continue the list of authors.
MORE_AUTHORS = re.compile(
    r"(co|other|additional|further|middle|second|third|fourth|fifth|last|senior|\d+(nd|rd|th|st))"
    r"authors?\d*|authors?\d+"
)

# How a name is written.
Style = Literal[
    "Lund, Bo A.",
    "Lund, B.A.",
    "Lund, BA",
    "Lund B.A.",
    "Lund BA",
    "Bo A. Lund",
    "B.A. Lund",
    "B.A., Lund, Bo A.",
]


@dataclass(frozen=True)
class Vendor:
    name: str
    signs: tuple[str, ...] = ()  # a table is this vendor's if it has all headers of any one
    headers: Mapping[str, str] = field(default_factory=dict)  # tried before the usual ones
    separator: str | None = None  # between authors; '' if nothing is; None to tell from the cells
    style: Style = "Lund, Bo A."
    # How addresses are listed: one for each author, as `Name (address); ...`, as `(Name; Name)
    # address ...`, or for the record as a whole.
    addresses: Literal["in order", "after names", "names first", "untied"] = "in order"
    other_meanings: str = ""  # usual headers that hold something else in its tables
    repeats: str = ""  # other columns that name authors
    id_kind: str = "id"  # the scheme of its authors' ids
    institution_id_kind: str = ""
    lasting_keys: bool = False  # whether a key means one paper in every export


ANYONE = Vendor("table")
EMBASE = Vendor(
    "Embase",
    ("authornames pui", "authornames authoraddresses", "authornames dateofpublication source"),
    {"affiliations": "authoraddresses", "index-terms": "emtreemedicalindextermsmajorfocus"},
    separator=", ",
    style="Lund B.A.",
    addresses="names first",
)
PURE = Vendor(
    "Pure",
    (
        "lastnamefirstname",
        "titleofthecontributioninoriginallanguage",
        "doisdigitalobjectidentifiers",
    ),
    {
        "authors": "lastnamefirstname contributors persons",
        "key": "uuid pureid",
        "title": "titleofthecontributioninoriginallanguage",
        "subtitle": "subtitleofthecontributioninoriginallanguage subtitle",
        "venue": "journaltitle journaljournal journal titleofhostpublication hostpublicationtitle",
        "year": "publicationyear currentpublicationstatusdate publicationstatusesanddatesdateyear",
        "doi": "doisdigitalobjectidentifiers doidigitalobjectidentifier "
        "electronicversionsofthisworkdoidigitalobjectidentifier",
        "pages": "pagesfromto",
    },
)
VENDORS = (
    EMBASE,
    Vendor(
        "Dimensions",
        ("publicationid pubyear", "authorsrawaffiliation", "authorsaffiliations pubyear"),
        {
            "affiliations": "authorsrawaffiliation authorsaffiliations "
            "authorsaffiliationsnameofresearchorganization",
            "venue": "sourcetitle sourcetitleanthologytitle",
            "references": "citedreferences publicationidsofreferences",
            "institutions": "researchorganizationsstandardized",
            "institution-ids": "gridids",
        },
        separator="; ",
        addresses="after names",
        repeats="authorsrawaffiliation authorsaffiliations correspondingauthors "
        "correspondingauthor authorsaffiliationsnameofresearchorganization",
        institution_id_kind="grid",
        lasting_keys=True,
    ),
    Vendor(
        "Lens",
        ("lensid",),
        {"citations": "citingworkscount"},
        separator="; ",
        style="Bo A. Lund",
        lasting_keys=True,
    ),
    Vendor(
        "OpenAlex",
        ("authorshipsrawauthorname", "authorshipsauthordisplayname", "workid author"),
        {
            "authors": "authorshipsrawauthorname authorshipsauthordisplayname",
            "key": "workid",
            "affiliations": "authorshipsrawaffiliationstrings authorshipsrawaffiliationstring "
            "authorshipsinstitutionsdisplayname institution",
            "institutions": "authorshipsinstitutions authorshipsinstitutionsdisplayname "
            "institution",
            "institution-ids": "authorshipsinstitutionsror authorshipsinstitutionsid "
            "institutionids",
            "institution-addresses": "authorshipsaffiliations",
            "type": "type typecrossref primarylocationrawtype",
            "issue": "biblioissue",
            "pmid": "idspmid",
            "keywords": "keywordsdisplayname",
            "references": "referencedworks",
            "volume": "bibliovolume",
            "pages": "bibliofirstpage",
            "last-page": "bibliolastpage",
        },
        separator="|",
        style="Bo A. Lund",
        id_kind="openalex",
        institution_id_kind="openalex",
        lasting_keys=True,
    ),
    Vendor(
        "SpringerLink",
        ("itemtitle itemdoi", "itemtitle contenttype"),
        separator="",
        style="Bo A. Lund",
    ),
    Vendor(
        "IEEE Xplore",
        ("documenttitle documentidentifier", "documenttitle ieeeterms", "dateaddedtoxplore"),
        {
            "citations": "articlecitationcount",
            "index-terms": "ieeeterms",
            "type": "documentidentifier",
        },
        separator="; ",
        style="B.A. Lund",
    ),
    Vendor(
        "PubMed",
        ("pmid citation journalbook",),
        {"citation": "citation"},
        style="Lund BA",
    ),
    Vendor(
        "SciVal",
        ("scopussourcetitle", "scopusauthorids eid", "scopusauthorids fieldweightedcitationimpact"),
        {
            "key": "eid",
            "venue": "scopussourcetitle",
            "affiliations": "scopusaffiliationnames institutions",
            "institutions": "scopusaffiliationnames",
            "institution-ids": "scopusaffiliationids",
        },
        style="Lund, B.A.",
        addresses="untied",
        id_kind="scopus",
        institution_id_kind="scopus",
        lasting_keys=True,
    ),
    Vendor(
        "Ovid",
        ("orn au", "vn db au"),
        {
            "authors": "fa au",
            "key": "ui an",
            "venue": "jn",
            "citation": "so",
            "year": "yr",
            "doi": "do",
            "pmid": "pmid",
            "affiliations": "in",
            "orcids": "ai",
            "correspondence": "ad",
            "keywords": "kw id",
            "index-terms": "mh sh",
            "volume": "vo",
            "issue": "ip",
            "pages": "pg",
            "type": "pt dt",
        },
        separator="\n\n",
        style="Lund B.A.",
        addresses="names first",
        other_meanings="so pm di",
    ),
    Vendor(
        "Publish or Perish",
        ("cites authors gsrank", "cites authors citesperyear"),
        separator=", ",
        style="B.A. Lund",
    ),
    PURE,
    Vendor(
        "EBSCO",
        ("longdbname contributors", "shortdbname contributors"),
        {"authors": "contributors", "type": "doctypes", "keywords": "subjects"},
        separator=" ; ",
    ),
    Vendor(
        "ProQuest",
        ("storeid authors",),
        {
            "venue": "pubtitle",
            "doi": "digitalobjectidentifier",
            "keywords": "identifierkeywords subjectterms",
            "affiliations": "authoraffiliation",
        },
        separator=";",
        addresses="untied",
    ),
    Vendor(
        "CNKI",
        ("author作者 title题名",),
        {
            "authors": "author作者",
            "title": "title题名",
            "venue": "source文献来源 source刊名",
            "year": "year年 pubtime发表时间 pubtime出版时间",
            "doi": "doidoi",
            "affiliations": "organ单位 organ机构",
            "keywords": "keyword关键词",
            "abstract": "summary摘要",
            "volume": "volume卷 roll卷",
            "issue": "period期",
            "pages": "pagecount页码 page页码",
            "type": "srcdatabase来源库",
        },
        addresses="untied",
    ),
    Vendor("Covidence", ("covidence publishedyear",), {"year": "publishedyear"}),
    Vendor(
        "RefWorks",
        ("authorsprimary", "primaryauthors"),
        {
            "authors": "authorsprimary primaryauthors",
            "title": "titleprimary primarytitle",
            "venue": "periodicalfull titlesecondary periodicalabbrev",
            "affiliations": "authoraddress",
            "last-page": "otherpages",
        },
        separator=";",
        addresses="names first",
    ),
)


def known_names(names: list[str]) -> list[str]:
    """Strip from a header's names the numbers that Pure's reports add, as in `Journal-6`."""
    bare = [name.strip("0123456789") for name in names]
    return bare if vendor_of(bare) is PURE else names


def vendor_of(names: list[str]) -> Vendor:
    present = set(names)
    fitting = (v for v in VENDORS if any(present.issuperset(sign.split()) for sign in v.signs))
    return next(fitting, ANYONE)


def headers_of(vendor: Vendor, name: str) -> list[str]:
    """List the headers that may hold a field in this vendor's table, the best first."""
    usual = (h for h in HEADERS[name].split() if h not in vendor.other_meanings.split())
    return [*vendor.headers.get(name, "").split(), *usual]
