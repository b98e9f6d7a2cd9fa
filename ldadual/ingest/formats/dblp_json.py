"""dblp's search results as JSON."""

import html
from collections.abc import Iterator
from typing import Any

from ldadual.files.text import TextFile
from ldadual.ingest.formats.json_stream import Object, as_object, object_at, read_objects, text_at
from ldadual.ingest.record import Author, BadField, Item, KeyKind, Record, year_in


def read(file: TextFile) -> Iterator[Item]:
    return read_objects(file, _record, _hits)


def _hits(page: Object) -> list[Any]:
    result = object_at(page, "result")
    if "hits" not in result:
        raise BadField('not a result of a dblp search: it has no "hits"')
    return _one_or_more(object_at(result, "hits").get("hit"))


def _record(hit: Object) -> Record:
    info = object_at(hit, "info")
    if "key" not in info:
        raise BadField("this hit is not a publication")
    return Record(
        authors=list(map(_author, _one_or_more(object_at(info, "authors").get("author")))),
        key=text_at(info, "key"),
        key_kind=KeyKind.DBLP,
        title=html.unescape(text_at(info, "title")),
        venue=html.unescape(text_at(info, "venue")),
        year=year_in(text_at(info, "year")),
        doi=text_at(info, "doi"),
        volume=text_at(info, "volume"),
        issue=text_at(info, "number"),
        pages=text_at(info, "pages"),
        type=text_at(info, "type"),
    )


def _author(value: Any) -> Author:
    fields = {"text": value} if isinstance(value, str) else as_object(value, "an author")
    return Author(html.unescape(text_at(fields, "text")), dblp=text_at(fields, "@pid"))


def _one_or_more(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [] if value is None else [value]
