"""dblp's XML: the dump, author pages and search results."""

import re
from collections.abc import Iterator

from ldadual.files.text import TextFile
from ldadual.ingest.formats.xml_stream import (
    Element,
    in_markup,
    place_of,
    read_elements,
    root_start,
    text_of,
)
from ldadual.ingest.record import Aliases, Author, BadRecord, Item, KeyKind, Record, year_in

PUBLICATIONS = (
    *("article", "inproceedings", "proceedings", "book", "incollection"),
    *("phdthesis", "mastersthesis", "data"),
)
TAGS = frozenset((*PUBLICATIONS, "www", "person", "hit"))
_ROOTS = ("dblp", "dblpperson", "result")
# dblp counts these as authors, so they keep their positions, though not as persons.
NOBODY = frozenset(("et al.", "others"))
HOMEPAGES = "homepages/"
VENUES = frozenset(("journal", "booktitle", "venue"))
PLACES = {"volume": "volume", "number": "issue", "pages": "pages"}  # our name for each

_RECORD = f"(?:{'|'.join(PUBLICATIONS)}|www)"
_DUMP = re.compile(rf"<dblp(?:\s[^<>]*)?>(?=\s*<{_RECORD}\s)")
_BETWEEN_RECORDS = re.compile(rf"</{_RECORD}>(?=\s*<{_RECORD}\s)")
_NEAR_THE_END = 1 << 16  # characters: many records


def read(file: TextFile) -> Iterator[Item]:
    return read_elements(file, _ROOTS, TAGS, _convert)


def opening_of_dump(file: TextFile) -> str:
    """Return the text before the first record, or '' if the file is not a list of records."""
    root = _DUMP.match(file.head, root_start(file))
    return file.head[: root.end()] if root else ""


def last_cut(text: str) -> int:
    """Find an offset between two records near the end of a dump's text, or return 0."""
    between = _BETWEEN_RECORDS.search(text, max(len(text) - _NEAR_THE_END, 0))
    return between.end() if between and not in_markup(text, between.end()) else 0


def _convert(element: Element) -> Item:
    tag = element.tag
    if tag in ("www", "person"):
        return _person(element)
    if tag != "hit":
        return _publication(element, element.get("key", ""))
    info = element.find("info")
    if info is None or info.find("key") is None:
        return BadRecord(place_of(element), "this hit is not a publication")
    info.extend(info.findall("authors/author"))
    return _publication(info, info.findtext("key", ""))


def type_of(tag: str, publtype: str) -> str:
    """Join the tag and dblp's `publtype`, such as `informal` for a preprint or `withdrawn`."""
    return ";".join([tag, *publtype.split()])


def _person(element: Element) -> Aliases:
    key = element.get("key", "")
    if not key.startswith(HOMEPAGES):
        return Aliases("", [], False)  # a web page, which is only counted
    spellings = [text_of(author) for author in element if author.tag == "author"]
    unsorted = "disambiguation" in element.get("publtype", "")
    return Aliases(key.removeprefix(HOMEPAGES), spellings, unsorted)


def _publication(element: Element, key: str) -> Record | BadRecord:
    authors = []
    title = venue = school = year = doi = ""
    texts = dict.fromkeys((*PLACES, "type"), "")
    for field in element:
        tag = field.tag
        if tag == "author":
            name = text_of(field) if len(field) else field.text or ""  # spares millions of calls
            if field.keys():
                authors.append(Author(name, "", field.get("orcid", ""), field.get("pid", "")))
            else:
                authors.append(Author(name, "", "", "", "", name in NOBODY))
        elif tag == "title":
            title = text_of(field)
        elif tag == "year":
            year = field.text or ""
        elif tag in VENUES:
            venue = venue or text_of(field)
        elif tag == "school":
            school = text_of(field)
        elif tag in texts:
            texts[tag] = text_of(field)
        elif not doi and (tag == "doi" or (tag == "ee" and "doi." in (field.text or ""))):
            doi = field.text or ""
    publtype = element.get("publtype", "")
    if not (key or title or authors):
        return BadRecord(place_of(element), f"this <{element.tag}> has no key, title or author")
    return Record(
        authors=authors,
        key=key,
        key_kind=KeyKind.DBLP,
        title=title,
        venue=venue or school,
        year=year_in(year),
        doi=doi,
        volume=texts["volume"],
        issue=texts["number"],
        pages=texts["pages"],
        type=texts["type"] if element.tag == "info" else type_of(element.tag, publtype),
        truncated=bool(authors) and authors[-1].group,
        place=place_of(element),
    )
