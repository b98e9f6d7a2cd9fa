"""Rewrite the names in BibTeX, including those in fields that Web of Science and Scopus add."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from ldadual.files.text import TextFile
from ldadual.ingest.formats import bibtex
from ldadual.ingest.formats.bibtex_entries import BibtexEntry
from ldadual.ingest.formats.latex import decode_roughly
from ldadual.rewrite.edits import Passage, Span, Text
from ldadual.rewrite.names import Renamer

_AND = re.compile(r"(?<!\S)and(?!\S)", re.IGNORECASE)
_SPECIAL = re.compile(r'[\\{}"%&#$_^~]')  # never in a label, but perhaps in a name that stays


def passages(file: TextFile, text: Text) -> Iterator[Passage]:
    found = list(bibtex.converted(file))
    values = (value for entry, _ in found if entry for value in entry.values)
    parents = {value.text.strip().lower() for value in values if value.name == "crossref"}
    for entry, item in found:
        if entry is None:
            yield Passage(item, lambda renamer: (), ())
        else:
            needed = entry.key.lower() in parents
            removed = [] if needed else [text.removal(entry.begin, entry.end)]
            yield Passage(item, partial(_renamed, text, entry), removed)


def _renamed(text: Text, entry: BibtexEntry, renamer: Renamer) -> Iterator[Span]:
    renamer.plain_initials = True
    bylines = [value for value in entry.values if value.name == "author" and value.text.strip()]
    for value in bylines:
        names = bibtex.names_in(value.text)
        written = (
            " and ".join(_written(renamer, position) for position in positions) or name
            for name, positions in zip(
                names, renamer.positions(names, bibtex.authors_named), strict=True
            )
        )
        opening, closing = '""' if text.text[value.begin] == '"' else "{}"
        yield Span(value.begin, value.end, opening + " and ".join(written) + closing)
    if not bylines and any(not author.group for author in renamer.authors):
        # The entry inherits its authors by `crossref`. It gets a list of its own, because the same
        # names may be other persons in another entry that inherits them.
        byline = " and ".join(_written(renamer, n) for n in range(len(renamer.authors)))
        end = entry.values[-1].end
        yield Span(end, end, f",\n  author = {{{byline}}}")

    leading = partial(renamer.leading, decode=decode_roughly)
    changes: dict[str, Callable[[str], str]] = {
        "correspondence_address": leading,
        "correspondence_address1": leading,
        "references": partial(renamer.references, decode=decode_roughly),
        "cited-references": partial(renamer.references, decode=decode_roughly),
        "orcid-numbers": partial(renamer.before_ids, decode=decode_roughly),
        "researcherid-numbers": partial(renamer.before_ids, decode=decode_roughly),
    }
    if bibtex.is_from_wos(entry.key, {value.name: value.text for value in entry.values}):
        changes["affiliation"] = partial(_wos_addresses, renamer)
    for value in entry.values:
        if value.name in changes and text.text[value.begin + 1 : value.end - 1] == value.text:
            doubled = value.text[:1] + value.text[-1:] == "{}"  # as in older exports
            begin, end = value.begin + 1 + doubled, value.end - 1 - doubled
            new = changes[value.name](text.text[begin:end])
            if _depth(new) == _depth(text.text[begin:end]):
                yield Span(begin, end, new)


def _wos_addresses(renamer: Renamer, text: str) -> str:
    return "\n".join(
        renamer.leading(line, "Lund, BA" if "Author)" in line else "Lund, Bo A.", decode_roughly)
        for line in text.split("\n")
    )


def _written(renamer: Renamer, position: int) -> str:
    name = _SPECIAL.sub(" ", renamer.name(position))
    if renamer.authors[position].group or (" " in name and "," not in name):
        return f"{{{name}}}"
    return _AND.sub(r"{\g<0>}", name)


def _depth(text: str) -> int:
    return text.count("{") - text.count("}")
