"""BibTeX and BibLaTeX, with the fields that Web of Science and Scopus add."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from bibtexparser.middlewares.names import split_multiple_persons_names

from ldadual.corpus.affiliations import EMAIL
from ldadual.errors import UserError
from ldadual.files.text import TextFile
from ldadual.ingest import bylines
from ldadual.ingest.formats import details, tagged, wos
from ldadual.ingest.formats.addresses import CORRESPONDING, Byline
from ldadual.ingest.formats.bibtex_entries import BibtexEntry, closing, entries
from ldadual.ingest.formats.latex import decode_latex, decode_roughly
from ldadual.ingest.record import (
    Author,
    BadField,
    BadRecord,
    Item,
    KeyKind,
    Record,
    attempt,
    citations_in,
    pubmed_in,
    year_in,
)

Fields = dict[str, str]

_START = re.compile(r"@\s*\w+\s*[{(]")
_NAME_PART = re.compile(r"\b(family|given|prefix|suffix)\s*=\s*([^,]*)")
_VENUES = ("journal", "journaltitle", "booktitle", "school", "institution")
_INHERITED = ("author", "title", "year", "date", "volume", "crossref", "xdata", *_VENUES)
_PARENTS = re.compile(r"(mv)?(proceedings|book|collection|reference)|periodical|xdata")
_WORDED = re.compile(r"(?i)(?!\b(?:chap|kap|[ivxl]+\b))\b[^\W\d]{3}")  # more than `Chapter IV`
_MOST_ANCESTORS = 20  # chosen by hand; it also ends a circle of references
# Web of Science's fields, by the tags that they have in its plain text.
_WOS_TAGS = {
    "group-author": "CA",
    "author-email": "EM",
    "orcid-numbers": "OI",
    "researcherid-numbers": "RI",
    "cited-references": "CR",
    "affiliations": "C3",
}


def read(file: TextFile) -> Iterator[Item]:
    return (item for _, item in converted(file))


def converted(file: TextFile) -> Iterator[tuple[BibtexEntry | None, Item]]:
    """Yield each entry with its record. Those that inherit come last, as parents may follow."""
    if not _START.search(file.head):
        raise UserError(f"{file.name}: not BibTeX: no entry starts with @")
    parents: dict[str, Fields] = {}
    children: list[tuple[BibtexEntry, Fields]] = []
    for entry in entries(file):
        if isinstance(entry, BadRecord):
            yield None, entry
            continue
        fields = {value.name: value.text for value in entry.values[::-1] if value.text.strip()}
        if len({_unwrapped(v.text) for v in entry.values if v.name == "author"} - {""}) > 1:
            yield None, BadRecord(entry.place, "the entry has two different author fields")
            continue
        if _PARENTS.fullmatch(entry.kind) or "author" not in fields:
            parents[entry.key.lower()] = {n: fields[n] for n in _INHERITED if n in fields}
        if entry.kind == "xdata":
            continue
        if "crossref" in fields or "xdata" in fields:
            children.append((entry, fields))
        else:
            yield entry, attempt(entry.place, partial(_record, entry), fields)
    for entry, fields in children:
        yield entry, attempt(entry.place, partial(_record, entry), _inherit(fields, parents))


def names_in(byline: str) -> list[str]:
    return split_multiple_persons_names(_unwrapped(byline))


def is_from_wos(key: str, fields: Fields) -> bool:
    return key.startswith(details.WOS_PREFIXES) or not fields.keys().isdisjoint(
        {"unique-id", *_WOS_TAGS} - {"affiliations"}  # Scopus has that field too
    )


def _wos_addresses(byline: Byline, text: str) -> Iterator[tuple[str, str]]:
    """Split each line of an `Affiliation` into its names, joined by `;`, and its address."""
    for line in details.pieces(text, "\n"):
        others, semicolon, last = line.rpartition(";")
        name, address = byline.leading_name(last)
        if CORRESPONDING.search(line) or not (name or others):
            yield "", line
        else:  # the last name may be of somebody whom we cannot find
            name = name or ",".join(last.split(",")[:2])
            yield others + semicolon + name, last[len(name) :].lstrip(", ")


def _inherit(own: Fields, parents: dict[str, Fields]) -> Fields:
    """Fill in an entry's missing fields from its `xdata`, and then from its `crossref`."""
    fields = dict(own)
    waiting = [(own, False)]  # with whether a `crossref` led there
    for _ in range(_MOST_ANCESTORS):
        if not waiting:
            break
        source, crossed = waiting.pop()
        if crossed:  # a volume's title is the venue of its parts
            source = {"booktitle": source.get("title", "")} | source | {"title": ""}
        for group in (("author",), ("title",), ("volume",), ("year", "date"), _VENUES):
            if not any(map(fields.get, group)):
                fields |= {name: source[name] for name in group if name in source}
        links = [(source.get("crossref", ""), True)]
        links += [(key, crossed) for key in details.pieces(source.get("xdata", ""), ",")[::-1]]
        waiting += [(parents[k], c) for key, c in links if (k := key.strip().lower()) in parents]
    return fields


def _record(entry: BibtexEntry, fields: Fields) -> Record:
    def text(*names: str) -> str:
        return _unwrapped(next(filter(None, map(fields.get, names)), ""))

    def rough(*names: str) -> str:
        return details.without_entities(decode_roughly(text(*names)))

    key, names = entry.key, names_in(text("author"))
    authors = [author for name in names for author in authors_named(name)]
    if is_from_wos(key, fields):
        record = _from_wos(fields, authors)
    else:
        byline = Byline(authors)
        untied = byline.add_addresses(details.pieces(rough("affiliations", "affiliation")))
        byline.add_correspondence(rough("correspondence_address", "correspondence_address1"))
        byline.add_emails(EMAIL.findall(rough("email")))
        references = details.references_in(rough("references"))
        record = Record(authors=authors, affiliations=untied, references=references)
    doi = text("doi") or details.linked_doi([text("url")])
    counted = citations_in(rough("times-cited", "citations", "cited_by"))
    kinds = {"DBLP": KeyKind.DBLP, "WOS": KeyKind.VENDOR}
    title, venue, chapter = text("title"), text(*_VENUES), text("chapter")
    if entry.kind == "inbook" and not venue and _WORDED.search(chapter):
        title, venue = chapter, title  # `title` is the book's
    kind = "preprint" if "eprint" in fields and not venue and entry.kind != "book" else entry.kind
    return replace(
        record,
        key=key.removeprefix("DBLP:"),
        key_kind=kinds.get(key.partition(":")[0] * (":" in key), KeyKind.LOCAL),
        title=details.without_entities(decode_latex(title)),
        venue=details.without_entities(decode_latex(venue)),
        year=year_in(text("year")) or year_in(text("date")) or year_in(text("earlyaccessdate")),
        doi=re.sub(r"[\\{}]", "", doi.replace(r"\textunderscore ", "_")),
        pubmed=pubmed_in(text("pmid", "pubmed_id", "pubmed-id")),
        keywords=details.keywords_in(rough("author_keywords", "keywords", "keywords-plus")),
        abstract=rough("abstract"),
        citations=details.noted_citations(rough("note")) if counted is None else counted,
        volume=rough("volume"),
        index_terms=rough("keywords-plus"),
        short_venue=rough("journal-iso", "abbrev_source_title", "shortjournal"),
        issn=text("issn"),
        language=text("language"),
        publisher=rough("publisher"),
        issue=rough("number", "issue"),
        type=f"{kind};{rough('document_type', 'type')}",
        truncated=bylines.is_cut_short(*names),
        pages=rough("pages", "article-number", "art_number", "eid").replace("--", "-"),
    )


def _from_wos(fields: Fields, authors: list[Author]) -> Record:
    def lines(name: str) -> list[str]:
        return [decode_roughly(line) for line in details.pieces(fields.get(name, ""), "\n")]

    tags = tagged.Fields()
    for name, tag in _WOS_TAGS.items():
        values = lines(name)
        if tag in ("OI", "RI"):  # one a line, but a long one wraps
            values = [re.sub(r"(/[\w-]+)\n", r"\1;", "\n".join(values)).replace("\n", " ")]
        tags.add(tagged.Entry(tag, [value.removesuffix(".") for value in values]))
    for names, address in _wos_addresses(Byline(authors), "\n".join(lines("affiliation"))):
        if CORRESPONDING.search(address):
            tags.add(tagged.Entry("RP", [address]))
        else:
            tags.add(tagged.Entry("C1", [f"[{names}] {address}" if names else address]))
    return wos.with_details(tags, authors)


def _unwrapped(text: str) -> str:
    return " ".join(text.split())


def authors_named(source: str) -> list[Author]:
    """Read the text between two `and`s: one author, or several that someone listed with commas."""
    name = decode_latex(source)
    if source[:1] == "{" and closing(source, 0) == len(source):
        author = bylines.author_named(name)
        return [Author(author.name, group=True)] if author else []
    if parts := dict(_NAME_PART.findall(name)):
        family = f"{parts.get('prefix', '')} {parts.get('family', '')}"
        name = bylines.family_first(family, parts.get("given", ""), parts.get("suffix", ""))
    if ";" in name or "," not in name:
        return [author for one in name.split(";") for author in bylines.authors_in_one_name(one)]
    if special := bylines.person_and_group(name) or bylines.with_initial_put_back(name):
        return special
    try:
        names = bylines.split_prose(name, "between" if name.endswith(",") else "inside")
    except BadField:
        if name.count(",") > 2:
            raise BadField(f"too many commas in {name[:80]!r}; put `and` between authors") from None
        names = [name]  # `Family, Suffix, Given`, with a suffix that we do not know
    return [author for one in names for author in bylines.authors_in(one)]
