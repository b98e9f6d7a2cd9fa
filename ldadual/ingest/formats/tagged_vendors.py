"""Tagged formats as data: the syntax of each, and the tags that hold each field.

RIS, Web of Science, MEDLINE and EndNote, which need more than this, have modules of their own.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from anyascii import anyascii

from ldadual.files.text import TextFile
from ldadual.ingest import bylines
from ldadual.ingest.formats import details
from ldadual.ingest.formats.addresses import Byline
from ldadual.ingest.formats.ebsco import add_numbered_addresses
from ldadual.ingest.formats.tagged import Fields, Syntax, Tags, plain_record, read_tagged, tags_from
from ldadual.ingest.record import Author, Item, KeyKind, Record

_BETWEEN_NAMES = re.compile(r"[;；]|(?<=\.)  +")
_ROLE = re.compile(r"\[(?:[^\[\]]*E-mail: *([^\s\]]+))?[^\[\]]*]")  # `[Author; E-mail: ...]`
_FOOTNOTES = re.compile(r"(?<=[^\d\s,]) ?(\d+(?:, ?\d+)*)\*?(?: +1 (.*))?\Z")
_SUBHEADINGS = re.compile(r"\[[^\[\]]*]|\*")  # `Bites [*prevention & control]`
_REPORTER = re.compile(
    "(?:本报|本刊|特约|实习|见习)*(?:记者|通讯员)"
)  # CNKI then parts names by spaces
_HAN = re.compile("[\u3400-\u9fff]")


@dataclass(frozen=True)
class TaggedVendor:
    syntax: Syntax
    tags: Tags
    key_kind: KeyKind = KeyKind.LOCAL


def _syntax(name: str, start: str, tag_line: str, opener: str, **rest: Any) -> Syntax:
    return Syntax(name, re.compile(start, re.MULTILINE), re.compile(tag_line), opener, **rest)


_OVID = tags_from(
    "authors=FA|Authors Full Name|AU|Authors|Author, groups=CN|CA|Corporate Author, "
    "key=UI|AN|Unique Identifier|Accession Number, title=TI|Title, citation=SO|Source, "
    "year=YR|Year of Publication, doi=DO|DI|Digital Object Identifier|DOI, pmid=PMID, "
    "affiliations=IN|Institution, correspondence=AD|Correspondence Address, "
    "orcids=AI|AO|Author NameID, keywords=KW|ID|Keyword Heading|Keyword|Key Concepts, "
    "abstract=AB|Abstract, type=PT|DT|Publication Type|Document Type, database=DB|Database"
)
_PROQUEST = tags_from(
    "authors=Author, groups=Corporate/institutional author, key=ProQuest document ID, "
    "title=Title|Document, venue=Publication title|University/institution, "
    "year=Publication year|Year|Publication date|Degree date|Publication info, doi=DOI, "
    "affiliations=Author affiliation|Affiliation|University/institution, "
    "keywords=Identifier / keyword|Subject, abstract=Abstract, volume=Volume, issue=Issue, "
    "pages=Pages|First page, type=Document type|Source type"
)
_PROQUEST_LABELS = "|".join(tag for tags in _PROQUEST.values() for tag in tags)

TAGGED_VENDORS = {
    "cochrane": TaggedVendor(
        _syntax(
            "Cochrane's text",
            r"^Record #\d+ of \d+\s+[A-Z]{2,3}:",
            r"(Record(?= #\d)|[A-Z]{2,3}(?=:)):?(.*)",
            "Record",
            usual_last="US",
        ),
        tags_from(
            "authors=AU, key=ID, title=TI, venue=SO, year=YR, doi=DOI, links=US, pmid=PM, "
            "keywords=KY, abstract=AB, volume=VL, issue=NO, pages=PG, type=PT"
        ),
        KeyKind.VENDOR,
    ),
    "ovid": TaggedVendor(
        _syntax(
            "Ovid's tagged text",
            r"^(<\d+\.? ?>\s+[A-Z]{2} {1,2}- |VN {1,2}- Ovid Tech)",
            r"(<(?=\d+\.? ?>)|[A-Z][A-Z0-9]{1,3}(?=\s{1,2}[-–](?:\s|$)))(?:\s{1,2}[-–])?(.*)",
            "<",
            also_first=("VN",),
        ),
        _OVID,
    ),
    "ovid-labels": TaggedVendor(
        _syntax(
            "Ovid's text",
            r"^<\d+\.? ?> *\n+[A-Z][A-Za-z /]+\n+[ \t]+\S",
            r"(<(?=\d+\.? ?>)|[A-Z][\w /&-]*\w(?=\s*$))(.*)",
            "<",
        ),
        _OVID,
    ),
    "proquest": TaggedVendor(
        _syntax(
            "ProQuest's text",
            r"^(_{20,}\s+(Report Information from ProQuest|Document \d+ of)"
            r"|ProQuest document ID: )",
            rf"(Document(?= \d+ of \d+\s*$)|_{{20}}|(?:{_PROQUEST_LABELS})(?=:))"
            r"(?::| \d+ of \d+|_*)(.*)",
            "Document",
            closer="_" * 20,
            usual_last="ProQuest document ID",
            wraps=False,
        ),
        _PROQUEST,
        KeyKind.VENDOR,
    ),
    "refworks": TaggedVendor(
        _syntax(
            "RefWorks's tagged text",
            r"^RT [^\W\d].*\n+[A-Za-z][A-Za-z0-9] ",
            r"([A-Z][A-Z0-9]|vo)(?=\s|$)(.*)",
            "RT",
        ),
        tags_from(
            "authors=A1, title=T1, venue=JF|T2|JO, year=YR|FD, doi=DO, links=LK|UL, pmid=PM, "
            "affiliations=AD, keywords=K1, abstract=AB, volume=VO|vo, issue=IS, pages=SP, "
            "last-page=OP, type=RT, database=DS|DB"
        ),
    ),
    "noteexpress": TaggedVendor(
        _syntax("NoteExpress", r"^\{Reference Type\} ?:", r"\{([^{}]+)\} ?:(.*)", "Reference Type"),
        tags_from(
            "authors=Author, title=Title, year=Year|Date, doi=DOI, links=URL, "
            "venue=Journal|Secondary Title|Conference Name|Tertiary Title|Publisher, "
            "affiliations=Author Address, keywords=Keywords, abstract=Abstract, volume=Volume, "
            "issue=Issue, pages=Pages, type=Reference Type, database=Database Provider"
        ),
    ),
    "cnki": TaggedVendor(
        _syntax(
            "CNKI's text",
            r"^(DataType|SrcDatabase-来源\w+|Title-\w+)[:：]",
            r"(DataType|[A-Z][A-Za-z]+(?=-(?:[^\x00-\x7f]|DOI|ISSN|CN)))[^:：\n]{0,20}[:：](.*)",
            "",
            also_first=("Title",),
        ),
        tags_from(
            "authors=Author, title=Title, venue=Source, year=Year|PubTime, doi=DOI, "
            "affiliations=Organ, keywords=Keyword, abstract=Summary, volume=Roll|Volume, "
            "issue=Period, pages=Page|PageCount, type=SrcDatabase"
        ),
    ),
}


def read(file: TextFile, name: str) -> Iterator[Item]:
    vendor = TAGGED_VENDORS[name]
    return read_tagged(file, vendor.syntax, lambda fields: record_of(vendor, fields))


def record_of(vendor: TaggedVendor, fields: Fields) -> Record:
    def best(field: str) -> list[str]:
        """Return the field's first tag that the record has, in a list that is empty if none."""
        return [tag for tag in vendor.tags.get(field, ()) if fields.first(tag)][:1]

    record, names = plain_record(fields, vendor.tags), fields.values(*best("authors"))
    database, links = fields.first(*best("database")), fields.values(*best("links"))
    authors, untied = _authors(names)
    authors = without_translations(authors, " ".join([database, *links]))
    byline, addresses = Byline(authors), split_han_addresses(fields.lines(*best("affiliations")))
    untied += byline.add_addresses(dict.fromkeys(addresses), one_for_all=True)
    byline.add_correspondence(fields.first(*best("correspondence")))
    byline.add_named_orcids("\n".join(fields.lines(*best("orcids"))))
    groups = [name for text in fields.values(*best("groups")) for name in details.pieces(text)]
    keywords = _SUBHEADINGS.sub("", "\n".join(fields.lines(*best("keywords"))))
    return replace(
        record,
        authors=authors + [Author(name, group=True) for name in groups],
        truncated=bylines.is_cut_short(*names),
        title=details.without_ovids_note(record.title),
        key_kind=vendor.key_kind,
        doi=record.doi or details.linked_doi(links),
        pubmed=record.pubmed or details.accession_as_pubmed(record.key, database),
        affiliations=untied,
        keywords=details.keywords_in(keywords),
    )


def _authors(texts: list[str]) -> tuple[list[Author], list[str]]:
    """Read the authors. Also return the addresses listed with them that belong to no author.

    ProQuest numbers the addresses after the last name: `Lund, Bo 1; Oste, Al 2 1 Reef Lab 2 ...`.
    """
    authors, numbers, places = [], [], {}
    texts = [";".join(_REPORTER.sub(" ", t).split()) if _REPORTER.search(t) else t for t in texts]
    names = (n for text in texts for n in bylines.split_outside_brackets(text, _BETWEEN_NAMES))
    for name in (" ".join(name.split()) for name in names):
        emails = "".join(_ROLE.findall(name))
        name = _ROLE.sub("", name).strip()
        if notes := _FOOTNOTES.search(name[:5000]):
            name = name[: notes.start()]
            if notes[2]:
                places = _numbered(" ".join("; ".join([notes[2], *names]).split()))
        for author in bylines.authors_in_one_name(name):
            authors.append(replace(author, email=author.email or emails))
            numbers.append(re.findall(r"\d+", notes[1]) if notes else [])
    return authors, add_numbered_addresses(authors, numbers, places)


def _numbered(text: str) -> dict[str, str]:
    """Split `Reef Lab 2 Tide Lab 3 ...` into addresses, keyed by their numbers from 1."""
    places: dict[str, str] = {}
    while text:
        number = len(places) + 1
        places[str(number)], _, text = text.partition(f" {number + 1} ")
    return places


def without_translations(authors: list[Author], database: str) -> list[Author]:
    """Drop the second half of Wanfang's lists, which repeats the authors in Latin letters."""
    chinese = [author for author in authors if _HAN.search(author.name)]
    latin = authors[len(chinese) :]
    if not (chinese and latin and chinese == authors[: len(chinese)]):
        return authors
    from_wanfang = "万方" in database or "wanfang" in database.lower()
    if from_wanfang and len(latin) >= len(chinese):
        return chinese
    pinyin = {_sorted_letters(author.name) for author in chinese}
    return chinese if any(_sorted_letters(author.name) in pinyin for author in latin) else authors


def _sorted_letters(name: str) -> str:
    """Sort a name's Latin letters, so that 林澄海, `LIN Cheng-hai` and `Chenghai Lin` are equal."""
    return "".join(sorted(filter(str.isalpha, anyascii(name).lower())))


def split_han_addresses(lines: list[str]) -> list[str]:
    """Split lines in Chinese at semicolons, as those databases put all addresses on one line."""
    return [
        a for line in lines for a in (details.pieces(line, ";；") if _HAN.search(line) else [line])
    ]
