"""Look up what someone types: a person, a mention or a name, and the names near it.

Texts are searched as arrays of bytes. DuckDB takes five times as long over two million names, and a
command that only looks something up need not load it.
"""

import re
from itertools import product

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ldadual.columns.arrays import Index, counts_of, distinct
from ldadual.columns.strings import Strings
from ldadual.columns.texts import places_of
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.tables import unescape_cell
from ldadual.ids.artifact import Ids, id_number
from ldadual.ingest.record import orcid_in
from ldadual.names.parsing import Name, NameOrder, parse_name, split_homonym
from ldadual.store.result import StoredResult

_ORDERS: tuple[NameOrder, ...] = ("given-first", "surname-first")
# A label without a number is also a name, and then stands for every person with that name.
_NUMBERED = re.compile(r"-[0-9]+(,|$)")


def persons_identified(result: StoredResult, text: str) -> Index:
    """The persons with this id, numbered label, mention, ORCID, dblp id or vendor's author id."""
    if (person := find_person(result.ids, text)) >= 0:
        return np.array([person])
    if _NUMBERED.search(text) and (person := find_label(result, text)) >= 0:
        return np.array([person])
    mention = find_mention(result.corpus, text)
    mentions = np.array([mention]) if mention >= 0 else mentions_with_id(result.corpus, text)
    return distinct(result.persons.label[mentions])


def retirement(ids: Ids, text: str) -> str:
    """A sentence that says where the records went, if `text` is a retired id."""
    text = text.strip().lower()
    person = ids.find(text)
    moved = person >= 0 and ids[person] != text
    return f"{text} is retired; its records went to {ids[person]}." if moved else ""


def find_person(ids: Ids, text: str) -> int:
    """The person who has this id or took it over, or -1."""
    person = ids.find(text)
    if person < 0 and id_number(text) in ids.retired:
        raise UserError(f"{text} is retired: all of that person's records have gone")
    return person


def find_label(result: StoredResult, text: str) -> int:
    """The person who has exactly this label, or -1."""
    return int(rows_equal_to(result.labels, text.strip()).max(initial=-1))


def mentions_with_id(corpus: Corpus, text: str, *, bare: bool = False) -> Index:
    """The mentions that carry this ORCID, dblp id or vendor's author id.

    With `bare`, `text` is a vendor's id without its scheme, or an address that ends with one.
    """
    known = corpus.ids
    if bare and " " not in text:
        ending = ":" + re.split("[/=]", text)[-1]
        values = np.union1d(*(_rows_ending(known.values, e) for e in (ending, ending.upper())))
    else:
        values = np.setdiff1d([known.values.find(orcid_in(text) or text)], [-1])
    if not len(values):
        return values
    held = [np.isin(column, values) for column in (known.dblp, known.orcid, known.vendor)]
    return np.flatnonzero(np.any(held, axis=0))


def rows_equal_to(texts: Strings, text: str) -> Index:
    rows = np.flatnonzero(np.diff(texts.start) == len(utf8(text)))
    return rows[_rows_ending(texts.take(rows), text)] if text else rows


def _rows_ending(texts: Strings, ending: str) -> Index:
    row, at = places_of(texts, utf8(ending))
    return row[at + len(utf8(ending)) == texts.start[row + 1]]


def utf8(text: str) -> bytes:
    """Encode what was typed. A command line's undecodable bytes arrive as surrogates."""
    return text.encode(errors="replace")


def other_forms(forms: Strings, name: Name, *, shorter: bool = True) -> Index:
    """Find the `forms` with the surname of `name` and given names that extend those of `name`.

    With `shorter`, given names that are cut short or left out match too.
    """
    given, rows = name.words[:-1], distinct(places_of(forms, utf8(f" {name.surname}"))[0])
    if given:
        rows = rows[forms.data[forms.start[rows]] == utf8(given[0])[0]]

    def fits(form: str) -> bool:
        *others, surname = form.partition(",")[0].split(" ")
        pairs = zip(given, others, strict=False)
        return (
            surname == name.surname
            and (shorter or len(others) >= len(given))
            and all(b.startswith(a) or shorter and a.startswith(b) for a, b in pairs)
        )

    return rows[np.array([*map(fits, forms.take(rows))], bool)]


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
    """Suggest spellings of the names that `text` may have meant, other than its own.

    Longer and shorter forms come before typos, and the names with most mentions come first.
    """
    names, exact, readings = corpus.names, find_name(corpus, text), _readings(text)
    typed = next(name for name in readings if names.find(name.key) == exact)
    swapped = Name(typed.words[-1:] + typed.words[:-1])
    distance = _typos(names, swapped.key) | _typos(names, typed.key)
    distance |= dict.fromkeys(other_forms(names, Name.from_form(typed.key)).tolist(), 0)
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
    edits, encoded = 1 if len(key) < 9 else 2, utf8(key)
    widest = edits * -(-len(encoded) // len(key))  # in bytes
    like = np.flatnonzero(abs(np.diff(names.start) - len(encoded)) <= widest)
    first, last = names.data[names.start[like]], names.data[names.start[like + 1] - 1]
    like = like[(first == encoded[0]) | (last == encoded[-1])]
    keys = list(names.take(like))
    close = process.extract(key, keys, scorer=OSA.distance, score_cutoff=edits, limit=None)
    return {int(like[place]): distance for _, distance, place in close}


def _readings(text: str) -> list[Name]:
    """Parse `text` in each order and case, the likeliest first. Case tells initials from words."""
    spelling = split_homonym(text.strip())[0]
    cases = (spelling, spelling.title(), spelling.upper())
    return [
        *(parse_name(case, order) for order, case in product(_ORDERS, cases)),
        parse_name(spelling, group=True),
    ]
