"""CSL-JSON, as Zotero, Pandoc and DOI content negotiation write it, and Crossref's API."""

import re
from collections.abc import Iterator
from typing import Any

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import author_named, family_first, is_cut_short, names_a_body
from ldadual.ingest.formats import details
from ldadual.ingest.formats.addresses import add_in_order
from ldadual.ingest.formats.json_stream import (
    Object,
    as_object,
    list_at,
    object_at,
    read_objects,
    text_at,
    texts_at,
    without_markup,
)
from ldadual.ingest.record import Author, BadField, Item, Record, citations_in, pubmed_in, year_in

_NOTED_PMID = re.compile(r"^PMID: *(\d+)", re.MULTILINE)
_TAGS = re.compile(r"<[^<>]*>")
# Crossref lists some authors with these alone. Any other key may hold a name that we cannot read.
_NAMELESS = frozenset(
    "family given literal name suffix sequence affiliation role ORCID authenticated-orcid".split()
)


def read(file: TextFile) -> Iterator[Item]:
    return read_objects(file, _record, _items)


def _items(value: Object) -> list[Any] | None:
    """Unwrap the items of a response such as Crossref's. Return None if this is an item itself."""
    if isinstance(value.get("message"), dict):
        return _items(value["message"]) if "items" in value["message"] else [value["message"]]
    return list_at(value, "items") if "items" in value else None


def _record(item: Object) -> Record:
    if item.keys().isdisjoint(("author", "editor", "title", "DOI", "type")):
        raise BadField('not a CSL item: it has no "type", "title" or "author"')
    noted = _NOTED_PMID.search(text_at(item, "note"))
    venue = text_at(item, "container-title") or text_at(item, "event-title")
    listed = [as_object(value, "an author") for value in list_at(item, "author")]
    named = [(author, fields) for fields in listed if (author := _author(fields))]
    authors = [author for author, _ in named]
    add_in_order(authors, [texts_at(fields, "affiliation", "name") for _, fields in named])
    return Record(
        authors=authors,
        truncated=is_cut_short(*texts_at(item, "author", "family", "literal", "name")),
        institutions=[text for fields in listed for text in _institutions(fields)],
        type=_type(item, venue),
        retracted="retraction" in texts_at(item, "updated-by", "type"),
        issue=text_at(item, "issue"),
        key=text_at(item, "citation-key") or text_at(item, "id"),
        title=without_markup(text_at(item, "title")),
        venue=without_markup(venue),
        year=_year(item),
        doi=text_at(item, "DOI"),
        pubmed=pubmed_in(text_at(item, "PMID") or (noted[1] if noted else "")),
        keywords=details.keywords_in("\n".join(texts_at(item, "keyword"))),
        abstract=without_markup(_TAGS.sub(" ", " ".join(texts_at(item, "abstract")))),
        references=texts_at(item, "reference", "DOI", "unstructured", "article-title"),
        citations=citations_in(text_at(item, "is-referenced-by-count"))
        if "is-referenced-by-count" in item
        else details.noted_citations(text_at(item, "note")),
        volume=text_at(item, "volume"),
        pages=text_at(item, "page") or text_at(item, "article-number"),
    )


def _type(item: Object, venue: str) -> str:
    """Find the type. Crossref calls a notice an article, and gives its kind in `update-to`."""
    kind = text_at(item, "type")
    updates = (as_object(update, "an update") for update in list_at(item, "update-to"))
    notices = [text_at(u, "type") for u in updates if text_at(u, "DOI") != text_at(item, "DOI")]
    return ";".join(["preprint" if kind == "article" and not venue else kind, *notices])


def _institutions(author: Object) -> Iterator[str]:
    places = author.get("affiliation")
    for place in places if isinstance(places, list) else ():
        for link in texts_at(place, "id", "id") if isinstance(place, dict) else ():
            if link.startswith("https://ror.org/"):
                yield SourceInstitution(id=link, affiliation=text_at(place, "name")).text


def _year(item: Object) -> int:
    if not isinstance(item.get("issued"), dict):
        return year_in(text_at(item, "issued"))
    date = object_at(item, "issued")
    parts = {"first": next(iter(list_at(date, "date-parts")), None)}
    return year_in(text_at(parts, "first") or text_at(date, "raw") or text_at(date, "literal"))


def _author(fields: Object) -> Author | None:
    particles = (text_at(fields, f"{kind}-particle") for kind in ("dropping", "non-dropping"))
    words = [word for word in (*particles, text_at(fields, "family")) if word]
    family = "".join(word if word.endswith(("'", "’", "-")) else f"{word} " for word in words)
    name = family_first(family, text_at(fields, "given"), text_at(fields, "suffix"))
    whole = text_at(fields, "literal") or text_at(fields, "name")
    if not (name or whole.strip() or _NAMELESS.issuperset(fields)):
        raise BadField('an author has no "family", "given" or "literal" name')
    author = author_named(name or whole)
    if author:
        author.group = author.group or (not name and names_a_body(author.name))
        author.orcid = text_at(fields, "ORCID")
    return author
