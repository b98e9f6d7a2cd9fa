"""PubMed XML: articles and books, from E-utilities or the baseline files."""

from collections import OrderedDict
from collections.abc import Iterator

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.files.tables import whole_number
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import family_first
from ldadual.ingest.formats.addresses import add_in_order
from ldadual.ingest.formats.xml_stream import Element, place_of, read_elements, text_of
from ldadual.ingest.record import Author, BadRecord, Item, KeyKind, Record, pubmed_in, year_in

MOST_BETWEEN_VERSIONS = 5_000  # records; chosen by hand, as they wait in memory

_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet")
_TAGS = ("PubmedArticle", "PubmedBookArticle", "DeleteCitation")


def read(file: TextFile) -> Iterator[Item]:
    """Yield the records, skipping those of which the file has a later version nearby."""
    held: OrderedDict[int, tuple[int, list[Record]]] = OrderedDict()
    for found in read_elements(file, _ROOTS, _TAGS, lambda e: (_version(e), _record(e))):
        version, item = (0, found) if isinstance(found, BadRecord) else found
        if not isinstance(item, Record):
            yield item
            continue
        latest, copies = held.setdefault(item.pubmed, (version, []))
        if version > latest:
            held[item.pubmed] = version, [item]
        elif version == latest:
            copies.append(item)
        if len(held) > MOST_BETWEEN_VERSIONS:
            yield from held.popitem(last=False)[1][1]
    for _, copies in held.values():
        yield from copies


def _version(element: Element) -> int:
    return whole_number(element.xpath("string(*/PMID/@Version)")) or 1


def _record(element: Element) -> Item:
    def first(*paths: str) -> str:
        return next((text for path in paths if (text := text_of(element.find(path)).strip())), "")

    def every(path: str) -> list[str]:
        return list(map(text_of, element.iterfind(path)))

    if element.tag == "DeleteCitation":
        return BadRecord(place_of(element), "a list of withdrawn records; use update --remove")
    pubmed = pubmed_in(first("*/PMID"))
    if not pubmed:
        return BadRecord(place_of(element), "the record has no PMID")
    bylines = [
        byline
        for path in ("*/Article/AuthorList", "BookDocument/AuthorList", "*/Book/AuthorList")
        for byline in element.iterfind(path)
        if byline.get("Type") != "editors"
    ]
    # A name that is not valid was misprinted, and its correction stands in the list too.
    listed = [a for a in bylines[0] if a.get("ValidYN") != "N"] if bylines else []
    date = "*/Article/Journal/JournalIssue/PubDate"
    authors = [_author(author) for author in listed]
    add_in_order(authors, [list(map(text_of, author.iter("Affiliation"))) for author in listed])
    dois = element.xpath("*/*/ELocationID[@EIdType='doi'][not(@ValidYN='N')]/text()")
    return Record(
        authors=authors,
        key=f"pmid:{pubmed}",
        key_kind=KeyKind.VENDOR,
        title=first(
            *("*/Article/ArticleTitle", "*/Article/VernacularTitle"),
            *("BookDocument/ArticleTitle", "*/Book/BookTitle"),
        ),
        venue=first("*/Article/Journal/Title", "*/*/MedlineTA", "*/Book/BookTitle"),
        year=year_in(first(f"{date}/Year", f"{date}/MedlineDate", "*/Book/PubDate/Year")),
        doi=first("*/ArticleIdList/ArticleId[@IdType='doi']") or str(dois[0] if dois else ""),
        pubmed=pubmed,
        affiliations=every("*/Article/Affiliation"),
        keywords=every("*/KeywordList/Keyword") or every("*/*/MeshHeading/DescriptorName"),
        abstract=" ".join(every("*/Article/Abstract/AbstractText") or every("*/*/AbstractText")),
        references=list(map(_reference, element.iter("Reference"))),
        volume=first("*/Article/Journal/JournalIssue/Volume"),
        issue=first("*/Article/Journal/JournalIssue/Issue"),
        type=";".join(map(text_of, element.iter("PublicationType"))),
        truncated=bool(bylines) and bylines[0].get("CompleteYN") == "N",
        institutions=[i for author in listed for i in _institutions(author)],
        pages=first("*/*/Pagination/MedlinePgn", "*/*/Pagination/StartPage"),
        place=place_of(element),
    )


def _institutions(author: Element) -> Iterator[str]:
    for place in author.iterfind("AffiliationInfo[Identifier]"):
        ids = {own.get("Source"): text_of(own).strip() for own in place.iterfind("Identifier")}
        ror, grid = ids.get("ROR", "").rpartition("/")[2], ids.get("GRID", "")
        own = f"https://ror.org/{ror}" if ror else grid and f"grid:{grid}"
        yield SourceInstitution(id=own, affiliation=text_of(place.find("Affiliation"))).text


def _reference(element: Element) -> str:
    ids = {own.get("IdType"): text_of(own).strip() for own in element.iter("ArticleId")}
    pubmed = ids.get("pubmed")
    return f"pmid:{pubmed}" if pubmed else ids.get("doi") or text_of(element.find("Citation"))


def _author(element: Element) -> Author:
    parts = {part.tag: text_of(part) for part in element if part.tag != "AffiliationInfo"}
    given = parts.get("ForeName") or parts.get("FirstName") or " ".join(parts.get("Initials", ""))
    name = family_first(parts.get("LastName", ""), given, parts.get("Suffix", ""))
    return Author(
        name or parts.get("CollectiveName", ""),
        orcid=text_of(element.find("Identifier[@Source='ORCID']")),
        group=not name,
    )
