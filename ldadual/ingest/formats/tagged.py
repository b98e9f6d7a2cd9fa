"""Records made of tagged lines, as in RIS. `tagged_vendors` describes most such formats."""

import re
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import NamedTuple

from ldadual.errors import UserError
from ldadual.files.text import TextFile
from ldadual.ingest.formats import details
from ldadual.ingest.record import (
    LONGEST_TEXT_RECORD,
    BadRecord,
    Item,
    Record,
    attempt,
    citations_in,
    pubmed_in,
    year_in,
)

Tags = Mapping[str, tuple[str, ...]]  # by field: the tags that may hold it, the best first


def tags_from(text: str) -> Tags:
    """Read `field=TAG|TAG, field=TAG`."""
    pairs = (pair.split("=") for pair in text.split(", "))
    return {field: tuple(tags.split("|")) for field, tags in pairs}


class Syntax(NamedTuple):
    name: str
    start: re.Pattern[str]  # found near the top of every such file
    tag_line: re.Pattern[str]  # its groups are the tag and the value
    opener: str  # the tag that starts a record; '' for whichever the file starts with
    closer: str = ""  # the tag that must end a record, if there is one
    usual_last: str = ""  # its absence shows that a file is cut off; the closer is then optional
    also_first: Collection[str] = ()  # tags that open a record too, after an empty line
    outside: Collection[str] = ()  # tags that belong to the file
    wraps: bool = True  # whether a line with no tag continues the value above it


class Entry(NamedTuple):
    """A tag with its value, and the untagged lines under it."""

    tag: str
    lines: list[str]
    line: int = 0

    @property
    def text(self) -> str:
        return " ".join(self.lines).strip()


class Fields:
    """One record's entries, in order. A tag may come again."""

    def __init__(self, entries: Iterable[Entry] = ()) -> None:
        self.entries: list[Entry] = []
        self._by_tag: dict[str, list[Entry]] = {}
        self.last_line = 0
        self.fault = ""
        for entry in entries:
            self.add(entry)

    def __contains__(self, tag: str) -> bool:
        return tag in self._by_tag

    def add(self, entry: Entry) -> None:
        self.entries.append(entry)
        self._by_tag.setdefault(entry.tag, []).append(entry)

    def values(self, *tags: str) -> list[str]:
        """List the values under these tags, with each entry's wrapped lines joined."""
        return [text for tag in tags for e in self._by_tag.get(tag, ()) if (text := e.text)]

    def lines(self, *tags: str) -> list[str]:
        """List the lines under these tags, for fields in which each line is a value."""
        return [x for tag in tags for entry in self._by_tag.get(tag, ()) for x in entry.lines if x]

    def first(self, *tags: str) -> str:
        for tag in tags:
            for entry in self._by_tag.get(tag, ()):
                if text := entry.text:
                    return text
        return ""


def plain_record(fields: Fields, tags: Tags) -> Record:
    """Build a record from the fields that need no knowledge of the format beyond their tags."""
    text = {name: fields.first(*listed) for name, listed in tags.items()}.get
    cited = details.citation_in(text("citation", ""))
    return Record(
        key=text("key", ""),
        title=text("title", ""),
        venue=text("venue") or cited.venue,
        year=year_in(text("year", "")) or year_in(cited.year),
        doi=text("doi", ""),
        pubmed=pubmed_in(text("pmid", "").partition(",")[0]),
        abstract=text("abstract", ""),
        citations=citations_in(text("citations", "")),
        volume=text("volume") or cited.volume,
        issue=text("issue") or cited.issue,
        pages=details.page_range(text("pages", ""), text("last-page", ""))
        or text("article-number")
        or cited.pages,
        index_terms="; ".join(fields.values(*tags.get("index-terms", ()))),
        short_venue=text("short-venue", ""),
        issn=text("issn", ""),
        language=text("language", ""),
        publisher=text("publisher", ""),
        type=";".join(fields.lines(*tags.get("type", ()))),
    )


def read_tagged(
    file: TextFile, syntax: Syntax, convert: Callable[[Fields], Record]
) -> Iterator[Item]:
    if not syntax.start.search(file.head):
        opener = syntax.opener or "a tag"
        raise UserError(f"{file.name}: not {syntax.name}: no record starts with {opener}")
    return (item for _, item in converted(file, syntax, convert))


def converted(
    file: TextFile, syntax: Syntax, convert: Callable[[Fields], Record]
) -> Iterator[tuple[Fields, Item]]:
    for fields in _records(file, syntax):
        place = f"line {fields.entries[0].line}"
        item = BadRecord(place, fields.fault) if fields.fault else attempt(place, convert, fields)
        if not syntax.closer and isinstance(item, Record) and details.says_nothing(item):
            item = BadRecord(place, "the record has no author, title, key or DOI")
        yield fields, item


def _records(file: TextFile, syntax: Syntax) -> Iterator[Fields]:
    fields, before = Fields(), Fields()
    size, line = 0, ""
    for number, line in enumerate(file.lines(), 1):
        match = syntax.tag_line.match(line.lstrip("\ufeff"))
        if match is None:
            text = line.strip(" \t\n\ufeff\x1a")
            if fields.entries and text and (syntax.wraps or not fields.entries[-1].text):
                fields.entries[-1].lines.append(line.strip())
                fields.last_line = number
        elif match[1] == syntax.closer:
            fields.last_line = number
            if fields.entries:
                yield fields
                before = fields
            fields = Fields()
        elif fields.entries or _may_start(match[1], syntax):
            if not syntax.opener:
                syntax = syntax._replace(opener=match[1])
            if fields.entries and _opens_another(match[1], number, fields, syntax):
                if syntax.closer and not syntax.usual_last:
                    fields.fault = f"the record does not end with {syntax.closer}"
                yield fields
                fields, before = Fields(), fields
            if not fields.entries:
                size = 0
            fields.add(Entry(match[1], [match[2].strip()], number))
            fields.last_line = number
        size += len(line)
        if fields.entries and size > LONGEST_TEXT_RECORD:
            cause = f"a record is longer than {LONGEST_TEXT_RECORD:,} characters"
            raise file.error(fields.entries[0].line, cause)
    if fields.entries:
        last = syntax.usual_last or syntax.closer
        lacks_last = last in before and last not in fields and line[-1] != "\n"
        if lacks_last or (syntax.closer and not syntax.usual_last):
            fields.fault = f"the record does not end with {last}; is the file cut off?"
        yield fields


def _may_start(tag: str, syntax: Syntax) -> bool:
    """Tell whether a tag may start the first record, or is part of the file's own heading."""
    if syntax.closer or syntax.also_first or not syntax.opener:
        return tag not in syntax.outside
    return tag == syntax.opener


def _opens_another(tag: str, line: int, fields: Fields, syntax: Syntax) -> bool:
    if tag == syntax.opener and tag in fields:
        return True
    after_gap = line > fields.last_line + 1
    if syntax.closer or not after_gap:
        return False
    first, *second = fields.entries[:2]
    double_spaced = not second or second[0].line > first.line + len(first.lines)
    return tag == syntax.opener or (tag in syntax.also_first and not double_spaced)
