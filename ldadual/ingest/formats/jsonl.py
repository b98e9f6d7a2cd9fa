"""Our own JSON Lines: one record a line."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from typing import Any

from ldadual.files.text import TextFile
from ldadual.ingest.bylines import author_named, is_cut_short
from ldadual.ingest.formats.addresses import add_in_order
from ldadual.ingest.formats.json_stream import Object, as_object, list_at, read_objects, text_at
from ldadual.ingest.record import (
    Author,
    BadField,
    Item,
    Record,
    author_id,
    citations_in,
    pubmed_in,
    stated_year,
)


def read(file: TextFile) -> Iterator[Item]:
    return read_objects(file, record_of)


def record_of(fields: Object) -> Record:
    if "authors" not in fields:
        raise BadField('the record has no "authors"')
    listed = list_at(fields, "authors")
    authors = list(map(_author, listed))
    if any("@" in author.affiliation for author in authors):
        authors, places = [replace(a, affiliation="") for a in authors], authors
        add_in_order(authors, [author.affiliation.split("; ") for author in places])
    last = [text_at(a, "name") if isinstance(a, dict) else a for a in listed[-1:]]
    return Record(
        authors=authors,
        key=text_at(fields, "key"),
        title=text_at(fields, "title"),
        venue=text_at(fields, "venue"),
        year=stated_year(text_at(fields, "year")),
        doi=text_at(fields, "doi"),
        pubmed=pubmed_in(text_at(fields, "pmid")),
        affiliations=_texts_at(fields, "affiliations"),
        keywords=[word for text in _texts_at(fields, "keywords") for word in text.split(";")],
        abstract=text_at(fields, "abstract"),
        references=_texts_at(fields, "references"),
        citations=_citations(text_at(fields, "citations")),
        volume=text_at(fields, "volume"),
        issue=text_at(fields, "issue"),
        pages=text_at(fields, "pages"),
        type=text_at(fields, "type"),
        retracted=fields.get("retracted") in (True, "1"),
        truncated=fields.get("truncated") in (True, "1") or is_cut_short(*last),
    )


def _author(value: Any) -> Author:
    if isinstance(value, str):
        return _named(value)
    if type(value) is dict and len(value) == 1 and type(name := value.get("name")) is str:
        return _named(name)
    fields = as_object(value, "an author")
    named = _named(text_at(fields, "name"))
    if len(fields) == 2 and type(place := fields.get("affiliation")) is str:  # the usual case
        return Author(named.name, place, "", "", named.vendor, named.group, named.email)
    own_id = text_at(fields, "id")
    return Author(
        named.name,
        affiliation="; ".join(filter(None, _texts_at(fields, "affiliation"))),
        orcid=text_at(fields, "orcid"),
        vendor=author_id(own_id, "id") if own_id else named.vendor,
        group=bool(fields.get("group", named.group)),
        email="; ".join(_texts_at(fields, "email")) or named.email,
    )


@lru_cache(maxsize=1 << 16)  # a consortium's papers list the same thousands of names
def _named(name: str) -> Author:
    if not name.strip():
        raise BadField('an author has no "name"')
    # Labels and corrections rely on positions, so even `et al.` keeps its position, as a group.
    named = author_named(name) or Author(name, group=True)
    only_trimmed = not named.group and named.name == name.strip(" ,;")
    return Author(name) if only_trimmed else named


def _texts_at(parent: Object, key: str) -> list[str]:
    """Read a list of texts, or one text as a list of one."""
    value = parent.get(key)
    if value is None:
        return []
    if isinstance(value, str):
        return [value]
    values = value if isinstance(value, list) else [value]
    return [text if isinstance(text, str) else text_at({key: text}, key) for text in values]


def _citations(text: str) -> int | None:
    count = citations_in(text)
    if count is None and any(map(str.isdigit, text)):
        raise BadField(f'"citations" is {text[:40]!r}; expected a count')
    return count
