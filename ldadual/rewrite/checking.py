"""Read a rewritten file as any input is read, and check that each record has its own persons."""

import re
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from ldadual.errors import UserError
from ldadual.ingest.record import Author, Item, Record, past_limit
from ldadual.names.parsing import letters

_NAMELESS = re.compile(r"\?|Anonymous(-\d+)?", re.IGNORECASE)


class Expected(NamedTuple):
    """A record as it was read, and each author's label, or its name if it is to keep that."""

    record: Record
    names: Sequence[str]


class MisreadError(UserError):
    """The rewritten file would not say what it should."""


def check_records(file: str, items: Iterable[Item], expected: Sequence[Expected]) -> None:
    records = (item for item in items if isinstance(item, Record) and not past_limit(item))
    for found, wanted in zip_longest(records, expected):
        if not (found and wanted and _paper(found) == _paper(wanted.record)):
            cause = "would not be read as the same record"
        elif not _same_authors(found.authors, wanted.names):
            cause = (
                f"would be read with the authors {'; '.join(a.name for a in found.authors)[:80]!r}"
            )
        else:
            continue
        place = wanted.record.place if wanted else "the last record"
        raise MisreadError(
            f"{file}: {place}: once rewritten, this {cause}, so nothing was written; "
            "`ldadual combine` can write these records instead"
        )


def _paper(record: Record) -> tuple[str, str, str, int]:
    return record.key, record.doi, record.title, record.year


def _same_authors(authors: Sequence[Author], labels: Sequence[str]) -> bool:
    """Compare the authors with their labels. Nameless ones are skipped, as in the readers."""
    names = [author.name for author in authors if not _NAMELESS.fullmatch(author.name)]
    labels = [label for label in labels if not _NAMELESS.fullmatch(label)]
    return len(names) == len(labels) and all(map(_shows, names, labels))


def _shows(name: str, label: str) -> bool:
    """Whether a name, in any style, has the label's surname, number and first initial."""
    if name == label:
        return True
    family, _, given = label.partition(", ")
    before, found, after = letters(name).partition(letters(family) or "?")
    return bool(found) and not after[:1].isdigit() and letters(given)[:1] in before + after
