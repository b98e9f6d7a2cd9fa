"""Rewrite the names in tagged formats: Web of Science's plain text, RIS and MEDLINE."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial

from ldadual.files.text import TextFile
from ldadual.ingest.bylines import authors_named, split_crowded
from ldadual.ingest.formats import medline, ris, wos
from ldadual.ingest.formats.tagged import Entry, Fields, Syntax, converted
from ldadual.ingest.record import Record
from ldadual.rewrite.edits import Passage, Span, Text
from ldadual.rewrite.names import Renamer
from ldadual.rewrite.styles import AS_LABEL, written_like

# A change takes a record's fields, its renamer, and a function that returns an entry's text as the
# file has it. It yields each entry that changes, with its new text.
Change = Callable[[Fields, Renamer, Callable[[Entry], str]], Iterable[tuple[Entry, str]]]

WOS_STYLES = {"AF": AS_LABEL, "AU": "Lund, BA", "BF": AS_LABEL, "BA": "Lund, BA"}
# What Scopus packs into a note.
_CORRESPONDENCE = re.compile(r"(?<=Correspondence Address:).*", re.IGNORECASE | re.DOTALL)
_REFERENCES = re.compile(r"(?<=\bReferences:).*", re.DOTALL)


def wos_values(
    values: dict[str, str], renamer: Renamer, joiner: str, styles: Mapping[str, str] = WOS_STYLES
) -> dict[str, str]:
    """Return the new text for each of Web of Science's tags that names authors."""
    new = {}
    # The authors of a book are the record's only where it has no others.
    for tag in ("AF", "AU") if values.get("AF") or values.get("AU") else ("BF", "BA"):
        if names := wos.listed(values.get(tag, "").split("\n")):
            names = split_crowded(names[0]) if len(names) == 1 else names
            found = renamer.positions(names, lambda name: authors_named([name]))
            new[tag] = joiner.join(
                renamer.name(positions[0], styles[tag]) if positions else name
                for name, positions in zip(names, found, strict=True)
            )
    if groups := wos.listed(values.get("CA", "").split("\n")):
        last = len(renamer.authors)
        new["CA"] = joiner.join(renamer.name(n, styles["AF"]) for n in range(last)[-len(groups) :])
    changes: dict[str, Callable[[str], str]] = {
        "C1": partial(renamer.in_brackets, style=styles["AF"]),
        "RP": partial(renamer.leading, style=written_like([styles["AU"]], "Lund, BA")),
        "RI": partial(renamer.before_ids, style=styles["AF"]),
        "OI": partial(renamer.before_ids, style=styles["AF"]),
        "CR": renamer.references,
    }
    return new | {tag: change(values[tag]) for tag, change in changes.items() if values.get(tag)}


def _wos(
    fields: Fields, renamer: Renamer, value: Callable[[Entry], str]
) -> Iterator[tuple[Entry, str]]:
    entries: dict[str, list[Entry]] = {}
    for entry in fields.entries:
        entries.setdefault(entry.tag, []).append(entry)
    values = {tag: "\n".join(map(value, found)) for tag, found in entries.items()}
    for tag, new in wos_values(values, renamer, "\n   ").items():
        # If a tag is repeated, each of its entries but the last keeps its number of lines.
        for entry in entries[tag][:-1]:
            lines, count = new.split("\n"), value(entry).count("\n") + 1
            yield entry, "\n".join(lines[:count]).strip()
            new = "\n".join(lines[count:])
        yield entries[tag][-1], new.strip()


def _ris(
    fields: Fields, renamer: Renamer, value: Callable[[Entry], str]
) -> Iterator[tuple[Entry, str]]:
    entries = ris.author_entries(fields)
    labels, first = {}, 0
    for entry, authors in entries:
        positions = range(first, first := first + len(authors))
        labels[entry.line] = list(map(renamer.name, positions))
    if fields.lines("AU") == fields.lines("A1"):  # the same authors under both tags
        twins = (entry.line for entry in fields.entries if entry.tag == "A1")
        labels |= dict(zip(twins, list(labels.values()), strict=False))
    for entry in fields.entries:
        if labels.get(entry.line):
            yield entry, f"\n{entry.tag}  - ".join(labels[entry.line])
        elif entry.tag == "AD":
            yield entry, renamer.in_brackets(value(entry), round_too=True)
        elif entry.tag == "N1":
            note = _CORRESPONDENCE.sub(lambda found: renamer.leading(found[0]), value(entry))
            yield entry, _REFERENCES.sub(lambda found: renamer.references(found[0]), note)
        elif entry.tag == "CR":
            yield entry, renamer.references(value(entry))


def _medline(
    fields: Fields, renamer: Renamer, value: Callable[[Entry], str]
) -> Iterator[tuple[Entry, str]]:
    styles = {"FAU": AS_LABEL, "AU": "Lund BA", "CN": AS_LABEL}
    for position, entries in enumerate(medline.author_entries(fields)):
        for entry in entries:
            if entry.tag in styles:
                yield entry, renamer.name(position, styles[entry.tag])


def _passages(
    syntax: Syntax, convert: Callable[[Fields], Record], change: Change, file: TextFile, text: Text
) -> Iterator[Passage]:
    for fields, item in converted(file, syntax, convert):
        begin, end = text.start_of(fields.entries[0].line), text.start_of(fields.last_line + 1)
        renamed = partial(_renamed, syntax, change, text, fields)
        yield Passage(item, renamed, [text.removal(begin, end - 1)])


def _renamed(
    syntax: Syntax, change: Change, text: Text, fields: Fields, renamer: Renamer
) -> Iterator[Span]:
    def place(entry: Entry) -> tuple[int, int]:
        """Where the entry's value begins and ends in the text."""
        begin = text.start_of(entry.line) + (text.text[text.start_of(entry.line)] == "\ufeff")
        tag = syntax.tag_line.match(text.text, begin)
        assert tag
        begin = end = tag.start(2) + len(tag[2]) - len(tag[2].lstrip())
        for line in entry.lines:
            end = text.text.index(line, end) + len(line)
        return begin, end

    for entry, new in change(fields, renamer, lambda entry: text.text[slice(*place(entry))]):
        yield Span(*place(entry), new)


wos_passages = partial(_passages, wos.SYNTAX, wos.record, _wos)
ris_passages = partial(_passages, ris.SYNTAX, ris.record, _ris)
medline_passages = partial(_passages, medline.SYNTAX, medline.record, _medline)
