"""Describe corrections and the messages about them by names and titles, instead of keys and ids.

The page builds the sentences, in assets/workbench/wording.js.
"""

import re
from collections.abc import Container

import numpy as np

from ldadual.corrections.notices import Notice
from ldadual.corrections.rows import Correction, Referent
from ldadual.ids.artifact import ID_FORM
from ldadual.query.portraits import records_of
from ldadual.web.descriptions import brief_record, named
from ldadual.web.opened import Data, Opened

_MENTIONS_NAMED = 5  # of one notice; the others are only counted
# A person id, or a mention's key with the spelling that may follow it in brackets.
_REFERENCE = re.compile(rf"\b{ID_FORM}\b|([^\s,(]+#\d+)(?: \(([^()]*)\))?")
# The advice at the end of a message that names an option or a command, or the rows that it cites.
_FOR_THE_TERMINAL = re.compile(r"; [^;]*(?: --[a-z]|`ldadual )[^;]*$| \(see (?:line|the dec).*\)$")


def describe_row(opened: Opened, row: Correction) -> Data:
    """Describe a row as it stands in this result, where its mentions may have moved."""
    mention, other = row.cells_in(opened.result.corpus)
    names = (*row.names, "", "")
    if row.about_records:
        subject, target = _record(opened, mention), _record(opened, other)
    elif row.action == "institution":
        subject, target = _text(mention), _text(other)
    else:
        subject = _cell(opened, mention, names[0], row.sides[0])
        target = _cell(opened, other, names[1], row.sides[1])
    return {
        "id": row.id,
        "action": row.action,
        "mention": mention,
        "other": other,
        "subject": subject,
        "object": _text(other) if row.action == "name" else target,
    }


def describe_notice(opened: Opened, notice: Notice, in_force: Container[str]) -> Data:
    """Describe a warning or a refusal. The page links to those of its rows that are `in_force`."""
    return {
        "kind": notice.kind.value,
        "words": in_words(opened, notice.cause),
        "mentions": [_mention_or_person(opened, key) for key in notice.mentions[:_MENTIONS_NAMED]],
        "mention_count": len(notice.mentions),
        "rows": [describe_row(opened, row) for row in notice.rows if row.id in in_force],
    }


def describe_message(opened: Opened, message: str) -> Data:
    """Describe a warning or an error that is about no row, in the form of `describe_notice`."""
    return {"words": in_words(opened, message), "rows": []}


def in_words(opened: Opened, message: str) -> list[Data]:
    """Cut a message of the command line into plain text, and the persons and mentions it names."""
    message, parts, done = without_commands(message), [], 0
    for found in _REFERENCE.finditer(message):
        thing = _mention_or_person(opened, found[1] or found[0])
        if thing["kind"] != "text":
            parts += [_text(message[done : found.start()]), thing]
            done = found.end() if found[2] in (None, thing.get("spelling")) else found.end(1)
    return [*parts, _text(message[done:])]


def without_commands(message: str) -> str:
    """Drop the end of a message if it only makes sense in a terminal."""
    return _FOR_THE_TERMINAL.sub("", message)


def _record(opened: Opened, key: str) -> Data:
    corpus = opened.result.corpus
    if (record := corpus.find_record(key)) < 0:
        return _text(key)
    return brief_record(corpus, record) | {"kind": "record", "key": key}


def _cell(opened: Opened, cell: str, name: str, side: Referent) -> Data:
    if "#" not in cell or not side.gone:
        return _mention_or_person(opened, cell, name)
    # Another author may stand at that position now. Only the normalised name is remembered.
    _, key, position, authors = side.places[0]
    form = authors.split("\n")[position].partition(",")[0]
    return _text(f"{form.title()}, formerly on the record {key}")


def _mention_or_person(opened: Opened, cell: str, name: str = "") -> Data:
    """Describe what a cell names, or return it as text if the result no longer has that.

    A person is shown by the id in the cell and the `name` that it had then. Otherwise both sides
    of an applied merge would look alike.
    """
    result, corpus = opened.result, opened.result.corpus
    if "#" not in cell:
        if (person := result.ids.find(cell)) < 0:
            return _text(f"{name} {cell}".strip())
        now = named(result, [person])[0]
        return {"kind": "person", "id": now["id"], "name": name or now["name"], "as": cell.lower()}
    if (mention := corpus.find_mention(cell)) < 0:
        return _text(cell)
    return brief_record(corpus, int(records_of(corpus, np.array(mention)))) | {
        "kind": "mention",
        "spelling": corpus.spellings[corpus.spelling[mention]],
        "person": named(result, [result.persons.label[mention]])[0],
    }


def _text(text: str) -> Data:
    return {"kind": "text", "text": text}
