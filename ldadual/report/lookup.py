"""From what someone types to a person, a mention or a name, and to the names near it."""

import re
from itertools import product

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ldadual.arrays import Int32
from ldadual.corpus import Corpus
from ldadual.curation.ids import Ids, id_number
from ldadual.errors import UserError
from ldadual.names import Name, NameOrder, parse_name, split_homonym
from ldadual.report.portraits import name_spellings
from ldadual.tables import unescape_cell

_ORDERS: tuple[NameOrder, ...] = ("given-first", "surname-first")


def find_person(ids: Ids, text: str) -> int:
    """The person who has this id or took it over, or -1."""
    person = ids.find(text)
    if person < 0 and id_number(text) in ids.retired:
        raise UserError(f"{text} is retired: all of that person's records have gone")
    return person


def find_mention(corpus: Corpus, text: str) -> int:
    """The mention written `KEY#POSITION`, also as a cell of our tables holds it, or -1."""
    return corpus.find_mention(unescape_cell(text.strip()))


def find_name(corpus: Corpus, text: str) -> int:
    """The name that `text` spells, whatever its case, accents and order, or -1."""
    found = (corpus.names.find(name.key) for name in _readings(text))
    return next((name for name in found if name >= 0), -1)


def mentions_named(corpus: Corpus, name: int) -> Int32:
    return np.flatnonzero(corpus.name == name).astype(np.int32)


def near_names(corpus: Corpus, text: str, most: int = 8) -> list[str]:
    """Spellings of the names that `text` may have meant, less the one that it spells.

    Longer and shorter forms come before typos, and the names with most mentions come first.
    """
    exact = find_name(corpus, text)
    readings = _readings(text)
    typed = next((name for name in readings if corpus.names.find(name.key) == exact), readings[0])
    # One string for all names lets C search them: there may be millions.
    lines = np.insert(corpus.names.data, corpus.names.start, ord("\n")).tobytes()
    keys = lines.decode(errors="replace").split("\n")[1:-1]
    distance: dict[int, float] = {}
    swapped = Name(typed.words[-1:] + typed.words[:-1])
    for key in {typed.key, swapped.key}:
        typos = 1 if len(key) < 9 else 2
        close = process.extract(key, keys, scorer=OSA.distance, score_cutoff=typos, limit=None)
        distance |= {name: min(edits, distance.get(name, edits)) for _, edits, name in close}
    ends = [match.start() for match in re.finditer(_last_word(typed.surname), lines)]
    line_start = corpus.names.start + np.arange(len(corpus.names.start))
    for name in (np.searchsorted(line_start, ends, side="right") - 1).tolist():
        if _shortens(typed.key.partition(",")[0], keys[name].partition(",")[0]):
            distance[name] = 0
    distance.pop(exact, None)

    uses = np.bincount(corpus.name, minlength=len(corpus.names))
    best = sorted(distance, key=lambda name: (distance[name], -uses[name], name))[:most]
    return [corpus.spellings[spelling] for spelling in name_spellings(corpus)[best]]


def _readings(text: str) -> list[Name]:
    """The ways to parse `text`, likeliest first. Case tells initials from words, so vary it."""
    spelling = split_homonym(text.strip())[0]
    cases = (spelling, spelling.title(), spelling.upper())
    return [
        *(parse_name(case, order) for order, case in product(_ORDERS, cases)),
        parse_name(spelling, group=True),
    ]


def _last_word(surname: str) -> bytes:
    return b" " + re.escape(surname.encode(errors="replace")) + b"[,\n]"


def _shortens(one: str, other: str) -> bool:
    """Of two names with one surname, one has no given name, or starts as the other does."""
    first, second = one.split()[:-1], other.split()[:-1]
    return all(a.startswith(b) or b.startswith(a) for a, b in zip(first, second, strict=False))
