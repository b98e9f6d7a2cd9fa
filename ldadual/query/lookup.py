"""From what someone types to a person, a mention or a name, and to the names near it."""

import re
from collections.abc import Iterator
from itertools import product

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ldadual.columns.arrays import Index, counts_of
from ldadual.columns.strings import Strings
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.tables import unescape_cell
from ldadual.ids.artifact import Ids, id_number
from ldadual.names.parsing import Name, NameOrder, parse_name, split_homonym
from ldadual.store.result import StoredResult

_ORDERS: tuple[NameOrder, ...] = ("given-first", "surname-first")


def find_person(ids: Ids, text: str) -> int:
    """The person who has this id or took it over, or -1."""
    person = ids.find(text)
    if person < 0 and id_number(text) in ids.retired:
        raise UserError(f"{text} is retired: all of that person's records have gone")
    return person


def find_label(result: StoredResult, text: str) -> int:
    """The person who has exactly this label, or -1."""
    labels = result.labels
    wanted = text.strip().encode(errors="replace")
    for found in re.finditer(re.escape(wanted), labels.data.data):
        person = int(np.searchsorted(labels.start, found.start(), side="right")) - 1
        if tuple(labels.start[person : person + 2]) == found.span():
            return person
    return -1


def find_mention(corpus: Corpus, text: str) -> int:
    """The mention written `KEY#POSITION`, also as a cell of our tables holds it, or -1."""
    return corpus.find_mention(unescape_cell(text.strip()))


def find_name(corpus: Corpus, text: str) -> int:
    """The name that `text` spells, whatever its case, accents and order, or -1."""
    found = (corpus.names.find(name.key) for name in _readings(text))
    return next((name for name in found if name >= 0), -1)


def mentions_named(corpus: Corpus, name: int) -> Index:
    return np.flatnonzero((corpus.spelling_name == name)[corpus.spelling])


def near_names(corpus: Corpus, text: str, most: int = 8) -> list[str]:
    """Spellings of the names that `text` may have meant, less the one that it spells.

    Longer and shorter forms come before typos, and the names with most mentions come first.
    """
    names, exact, readings = corpus.names, find_name(corpus, text), _readings(text)
    typed = next(name for name in readings if names.find(name.key) == exact)
    swapped = Name(typed.words[-1:] + typed.words[:-1])
    distance = _typos(names, swapped.key) | _typos(names, typed.key)
    distance |= dict.fromkeys(_other_forms(names, typed), 0)
    distance.pop(exact, None)

    own = np.flatnonzero(np.isin(corpus.spelling_name, list(distance)))
    uses = counts_of(corpus.spelling, len(corpus.spellings))[own]
    ranked = sorted(
        zip(corpus.spelling_name[own].tolist(), uses.tolist(), own.tolist(), strict=True),
        key=lambda row: (distance[row[0]], -row[1], row[0]),
    )
    best: dict[int, int] = {}
    for name, _, spelling in ranked:
        best.setdefault(name, spelling)
    return [corpus.spellings[spelling] for spelling in list(best.values())[:most]]


def _typos(names: Strings, key: str) -> dict[int, float]:
    """The names within an edit or two of `key`, with their distances.

    There may be millions, so only those of like length that start or end as it does are compared.
    """
    edits, encoded = 1 if len(key) < 9 else 2, key.encode(errors="replace")
    widest = edits * -(-len(encoded) // len(key))  # in bytes
    like = np.flatnonzero(abs(np.diff(names.start) - len(encoded)) <= widest)
    first, last = names.data[names.start[like]], names.data[names.start[like + 1] - 1]
    like = like[(first == encoded[0]) | (last == encoded[-1])]
    keys = list(names.take(like))
    close = process.extract(key, keys, scorer=OSA.distance, score_cutoff=edits, limit=None)
    return {int(like[place]): distance for _, distance, place in close}


def _other_forms(names: Strings, typed: Name) -> Iterator[int]:
    """The names with the same surname, in which each given word starts as the typed one does."""
    surname = re.escape(f" {typed.surname}".encode(errors="replace"))
    places = [found.start() for found in re.finditer(surname, names.data.data)]
    holders = np.searchsorted(names.start, places, side="right") - 1
    given = Name.from_form(typed.key).words[:-1]
    if given:
        holders = holders[names.data[names.start[holders]] == given[0].encode(errors="replace")[0]]
    for name, key in zip(holders.tolist(), names.take(holders), strict=True):
        *words, last = Name.from_form(key).words
        pairs = zip(given, words, strict=False)
        if last == typed.surname and all(a.startswith(b) or b.startswith(a) for a, b in pairs):
            yield name


def _readings(text: str) -> list[Name]:
    """The ways to parse `text`, likeliest first. Case tells initials from words, so vary it."""
    spelling = split_homonym(text.strip())[0]
    cases = (spelling, spelling.title(), spelling.upper())
    return [
        *(parse_name(case, order) for order, case in product(_ORDERS, cases)),
        parse_name(spelling, group=True),
    ]
