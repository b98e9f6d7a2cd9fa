"""OpenAlex works: one a line, or pages of the API."""

import html
from collections.abc import Iterator
from typing import Any

from ldadual.corpus.source_institutions import SourceInstitution
from ldadual.files.text import TextFile
from ldadual.ingest.bylines import author_named
from ldadual.ingest.formats.addresses import add_in_order
from ldadual.ingest.formats.details import page_range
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
from ldadual.ingest.record import (
    Author,
    BadField,
    Item,
    KeyKind,
    Record,
    author_id,
    citations_in,
    pubmed_in,
    year_in,
)

MOST_LISTED = 100  # OpenAlex's lists of works give no more authors than this


def read(file: TextFile) -> Iterator[Item]:
    return read_objects(file, _record, _results)


def _results(value: Object) -> list[Any] | None:
    return list_at(value, "results") if "results" in value else None


def _record(work: Object) -> Record:
    if "authorships" not in work:
        raise BadField('not a work with "authorships"')
    location = object_at(work, "primary_location")
    source = object_at(location, "source") or object_at(work, "host_venue")
    biblio = object_at(work, "biblio")
    listed = [as_object(value, "an authorship") for value in list_at(work, "authorships")]
    named = [(author, authorship) for authorship in listed if (author := _author(authorship))]
    authors = [author for author, _ in named]
    add_in_order(authors, [_addresses(authorship) for _, authorship in named])
    kinds = [text_at(work, "type"), text_at(work, "type_crossref"), text_at(location, "raw_type")]
    return Record(
        authors=authors,
        truncated=work.get("is_authors_truncated") is True
        or (len(listed) == MOST_LISTED and listed[-1].get("author_position") != "last"),
        institutions=[text for authorship in listed for text in institutions_of(authorship)],
        type=";".join(kinds + ["conference"] * (source.get("type") == "conference")),
        retracted=work.get("is_retracted") is True,
        issue=text_at(biblio, "issue"),
        key=_short_id(text_at(work, "id")),
        key_kind=KeyKind.VENDOR,
        title=without_markup(text_at(work, "title") or text_at(work, "display_name")),
        venue=html.unescape(
            text_at(source, "display_name") or text_at(location, "raw_source_name")
        ),
        year=year_in(text_at(work, "publication_year") or text_at(work, "publication_date")),
        doi=text_at(work, "doi"),
        pubmed=pubmed_in(text_at(object_at(work, "ids"), "pmid")),
        keywords=texts_at(work, "keywords", "display_name", "keyword"),
        abstract=_abstract(work),
        references=list(map(_short_id, texts_at(work, "referenced_works"))),
        citations=citations_in(text_at(work, "cited_by_count")),
        volume=text_at(biblio, "volume"),
        pages=page_range(text_at(biblio, "first_page"), text_at(biblio, "last_page")),
    )


def _author(authorship: Object) -> Author | None:
    profile = object_at(authorship, "author")
    # The profile's name is the outcome of OpenAlex's own disambiguation, not what the paper says.
    name = text_at(authorship, "raw_author_name").strip() or text_at(profile, "display_name")
    author = author_named(html.unescape(name))
    if author:
        author.orcid = text_at(authorship, "raw_orcid") or text_at(profile, "orcid")
        author.vendor = author_id(text_at(profile, "id"), "openalex")
    return author


def _addresses(authorship: Object) -> list[str]:
    texts = (
        texts_at(authorship, "raw_affiliation_strings")
        or list(filter(None, texts_at(authorship, "raw_affiliation_string")))
        or texts_at(authorship, "institutions", "display_name")
    )
    return list(map(html.unescape, texts))


def institutions_of(authorship: Object) -> Iterator[str]:
    """Yield each institution of an authorship, once for each address that names it."""
    institutions = [as_object(i, "an institution") for i in list_at(authorship, "institutions")]
    places = [as_object(p, "an affiliation") for p in list_at(authorship, "affiliations")]
    addresses = _addresses(authorship) if institutions else []
    for institution in institutions:
        own, name = text_at(institution, "id"), html.unescape(text_at(institution, "display_name"))
        found_in = [
            html.unescape(text_at(place, "raw_affiliation_string"))
            for place in places
            if own in list_at(place, "institution_ids")
        ]
        own = text_at(institution, "ror") or (own and f"openalex:{_short_id(own)}")
        sole = addresses[0] if len(addresses) == 1 else name * (name in addresses)
        for address in found_in or [sole]:
            yield SourceInstitution(name, own, text_at(institution, "country_code"), address).text


def _short_id(address: str) -> str:
    return address.strip().rpartition("/")[2]


def _abstract(work: Object) -> str:
    """Return an abstract's distinct words. OpenAlex gives only an index from word to positions."""
    index = work.get("abstract_inverted_index")
    return " ".join(index) if isinstance(index, dict) else "".join(texts_at(work, "abstract"))
