"""Look up what someone types: a person, a mention or a name, and the names near it."""

import re
from itertools import product

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import OSA

from ldadual.columns.arrays import Index, counts_of, distinct
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns
from ldadual.corpus import Corpus
from ldadual.errors import UserError
from ldadual.files.tables import unescape_cell
from ldadual.ids.artifact import Ids, id_number
from ldadual.ingest.record import orcid_in
from ldadual.names.parsing import Name, NameOrder, parse_name, split_homonym
from ldadual.query.sql import select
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
        values = select(
            "SELECT row FROM ids WHERE ends_with(text, $ending) OR ends_with(text, upper($ending))",
            ids=numbered_texts(known.values),
            ending=ending,
        )["row"].tolist()
    else:
        values = [row for row in [known.values.find(orcid_in(text) or text)] if row >= 0]
    if not values:
        return np.zeros(0, np.int64)
    return select(
        """SELECT mention FROM mentions
           WHERE dblp IN $values OR orcid IN $values OR vendor IN $values""",
        mentions=vars(known) | {"mention": np.arange(corpus.mentions, dtype=np.int32)},
        values=values,
    )["mention"]


def rows_equal_to(texts: Strings, text: str) -> Index:
    query = "SELECT row FROM texts WHERE text = $wanted"
    return select(query, texts=numbered_texts(texts), wanted=text)["row"]


def numbered_texts(texts: Strings) -> Columns:
    """A table with the columns `row` and `text`."""
    return {"row": np.arange(len(texts), dtype=np.int32), "text": texts}


def other_forms(forms: Columns, name: Name, *, shorter: bool = True) -> Index:
    """Find the `forms` with the surname of `name` and given names that extend those of `name`.

    With `shorter`, given names that are cut short match too. `forms` comes from `numbered_texts`.
    """
    if not len(forms["row"]):
        return np.zeros(0, np.int32)
    return select(
        """SELECT row
           FROM (SELECT row, string_split(split_part(text, ',', 1), ' ') AS words
                 FROM forms WHERE contains(text, $surname))
           WHERE words[-1] = $surname AND len(words) > 1
             AND ($shorter OR len(words) > len($given))
             AND NOT list_contains(list_transform(words[:-2], lambda word, place:
                 starts_with(word, $given[place]) OR $shorter AND starts_with($given[place], word)
                 ), false)""",
        forms=forms,
        surname=name.surname,
        given=list(name.words[:-1]) or [""],
        shorter=shorter,
    )["row"]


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
    distance |= dict.fromkeys(
        other_forms(numbered_texts(names), Name.from_form(typed.key)).tolist(), 0
    )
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


def _readings(text: str) -> list[Name]:
    """Parse `text` in each order and case, the likeliest first. Case tells initials from words."""
    spelling = split_homonym(text.strip())[0]
    cases = (spelling, spelling.title(), spelling.upper())
    return [
        *(parse_name(case, order) for order, case in product(_ORDERS, cases)),
        parse_name(spelling, group=True),
    ]
