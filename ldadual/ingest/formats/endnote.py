"""EndNote's tagged text (`.enw`), which Google Scholar writes too, and its XML."""

import re
from collections.abc import Iterator
from dataclasses import replace

from ldadual.files.text import TextFile
from ldadual.ingest.bylines import author_named, is_cut_short
from ldadual.ingest.formats import details
from ldadual.ingest.formats.addresses import Byline
from ldadual.ingest.formats.scopus import EID
from ldadual.ingest.formats.tagged import (
    Entry,
    Fields,
    Syntax,
    plain_record,
    read_tagged,
    tags_from,
)
from ldadual.ingest.formats.tagged_vendors import split_han_addresses, without_translations
from ldadual.ingest.formats.xml_stream import Element, place_of, read_elements, text_of
from ldadual.ingest.record import Author, BadRecord, Item, KeyKind, Record, attempt, year_in

SYNTAX = Syntax(
    "EndNote's tagged text",
    start=re.compile(r"^%(0 +[A-Za-z].*|[AT] .*)\n+%[^\s%] ", re.MULTILINE),
    tag_line=re.compile(r"(%\S)(?=\s|$)(.*)"),
    opener="%0",
    also_first=("%A", "%T"),
)

_TAGS = tags_from("title=%T, venue=%J|%B, abstract=%X, type=%0|%9, volume=%V, issue=%N, pages=%P")
_BETWEEN_NAMES = re.compile(
    " %A |(?<=[\u3400-\u9fff])[;；](?=[\u3400-\u9fff]{2}|\\Z)"
)  # in CNKI's export
_ENDS_WITH_INITIAL = re.compile(r" [A-Z]\.\Z")
# For each tag of the text format, the path that holds the same field in the XML.
_PATHS = {
    "%A": "contributors/authors/author",
    "%T": "titles/title",
    "%B": "titles/secondary-title",
    "%J": "periodical/full-title",
    "%D": "dates/year",
    "%8": "dates/pub-dates/date",
    "%R": "electronic-resource-num",
    "%U": "urls/*/url",
    "%M": "accession-num",
    "%~": "remote-database-name",
    "%W": "remote-database-provider",
    "%+": "auth-address",
    "%K": "keywords/keyword",
    "%X": "abstract",
    "%Z": "notes",
    "%V": "volume",
    "%N": "number",
    "%P": "pages",
    "%9": "work-type",
}


def read(file: TextFile) -> Iterator[Item]:
    if file.head.lstrip().startswith("<"):
        return read_elements(file, ("xml", "records"), ("record",), _from_xml)
    return read_tagged(file, SYNTAX, _record)


def _from_xml(element: Element) -> Item:
    fields = Fields(
        Entry(tag, [line.strip() for line in text_of(found).splitlines()])
        for tag, path in _PATHS.items()
        for found in element.iterfind(path)
    )
    fields.add(Entry("%0", element.xpath("ref-type/@name")))
    item = attempt(place_of(element), _record, fields)
    if isinstance(item, Record) and details.says_nothing(item):
        return BadRecord(item.place, "the record has no author, title, key or DOI")
    return item


def _record(fields: Fields) -> Record:
    edited = fields.first("%0") == "Edited Book"  # its editors are listed as authors
    names = [name for line in fields.lines("%A") for name in _BETWEEN_NAMES.split(line)]
    accession, links = fields.first("%M"), fields.lines("%U")
    authors = [] if edited else list(filter(None, map(_author, names)))
    authors = without_translations(authors, " ".join(fields.values("%W", "%~") + links))
    eid = EID.search(" ".join(links))
    return replace(
        plain_record(fields, _TAGS),
        authors=authors,
        truncated=is_cut_short(*fields.lines("%A")),
        key=accession if accession.startswith(details.WOS_PREFIXES) else eid[0] if eid else "",
        key_kind=KeyKind.VENDOR,
        year=year_in(fields.first("%D")) or year_in(fields.first("%8")),
        doi=fields.first("%R") or details.linked_doi(links),
        pubmed=details.accession_as_pubmed(accession, " ".join(fields.values("%~", "%W") + links)),
        affiliations=Byline(authors).add_addresses(split_han_addresses(fields.lines("%+"))),
        keywords=details.keywords_in("\n".join(fields.lines("%K"))),
        citations=details.noted_citations(" ".join(fields.values("%Z"))),
    )


def _author(text: str) -> Author | None:
    """Read an author. EndNote marks a group by a comma after its name, or a double one within."""
    author = author_named(text.replace(",,", ","))
    marked = ",," in text or text.find(",") == len(text) - 1
    if author and marked and " " in author.name and not _ENDS_WITH_INITIAL.search(author.name):
        author.group = True
    return author
