"""Read each mention's author id from one vendor, or from the user's own table.

A column that is headed "Author ID" does not always hold persons' ids. It may hold positions,
departments, a placeholder such as 0, or numbers that start again in each file. The names beside
the ids show which it is.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from ldadual.columns.arrays import distinct, look_up
from ldadual.columns.dictionary import Labels
from ldadual.corpus import Corpus
from ldadual.names.parsing import PARTICLES, Name, is_initial
from ldadual.names.relations import conflict

OWN = "id"  # the scheme of the ids in a user's own table or JSON Lines
# One person may have two unrelated names, after a change of name. An id on this many unrelated
# names is a placeholder, and a column with this many doubtful ids does not hold persons' ids.
_TOO_MANY = 3


class _Claim(NamedTuple):
    mention: int
    id: str
    source: str
    name: Name


def name_words(name: Name) -> set[str]:
    """Return a name's full words, and each two neighbours joined, for comparing it with another."""
    words = [word for word in name.words[:-1] if word not in PARTICLES] + [name.surname]
    words = [word for word in words if not is_initial(word)]
    return {*words, *map("".join, pairwise(words))}


def author_ids(corpus: Corpus, scheme: str) -> tuple[Labels, list[str]]:
    """Return each mention's id in a scheme such as "scopus", and notes on any ids left out."""
    if scheme == OWN:
        return _own_ids(corpus)
    found = [(mention, ids) for _, mention, _, ids in _carriers(corpus, scheme)]
    ids = Labels.concatenate([ids for _, ids in found] or [Labels.blank(0)])
    if not len(ids):
        return Labels.blank(corpus.mentions), []
    index = np.full(corpus.mentions, -1, np.int32)
    mention, first = np.unique(np.concatenate([mention for mention, _ in found]), return_index=True)
    index[mention] = ids.index[first]
    return Labels(ids.values, index), []


def _carriers(
    corpus: Corpus, scheme: str
) -> Iterator[tuple[Corpus, np.ndarray, np.ndarray, Labels]]:
    """Yield the mentions with an id of this scheme: the corpus's, then those of folded copies.

    A combined mention keeps only one vendor's id, and its copies hold the others. Each item is the
    corpus or its copies, the mentions in the corpus, their rows in the first, and their ids.
    """
    folded = corpus.folded
    for part in [corpus, folded.copies] if folded else [corpus]:
        vendor, values = part.ids.vendor, part.ids.values
        if vendor.max(initial=-1) < 0:
            continue
        used = distinct(vendor[vendor >= 0])
        wanted = np.zeros(len(values), bool)
        wanted[used] = [value.startswith(f"{scheme}:") for value in values.take(used)]
        rows = np.flatnonzero(look_up(wanted, vendor, False))
        mention = folded.mention[rows] if folded and part is not corpus else rows
        rows, mention = rows[mention >= 0], mention[mention >= 0]
        yield part, mention, rows, Labels(values, vendor).take(rows)


def _own_ids(corpus: Corpus) -> tuple[Labels, list[str]]:
    by_source: dict[str, list[_Claim]] = defaultdict(list)
    for claim in _own_claims(corpus):
        by_source[claim.source].append(claim)
    claims, notes = [], []
    for source, listed in sorted(by_source.items()):
        families = _families_by_id(listed)
        if _mostly_unrelated(families.values()):
            notes.append(f"{source}: the author ids are not used, as most stand on unrelated names")
        else:
            claims += listed
    if not claims:
        return Labels.blank(corpus.mentions), notes

    local = _numbered_apart(claims)
    notes += [
        f"{source}: its author ids hold within it only, as other files give them to other names"
        for source in sorted(local)
    ]
    claims = [c._replace(id=f"{c.id} in {c.source}") if c.source in local else c for c in claims]
    placeholders = {id_ for id_, count in _families_by_id(claims).items() if count >= _TOO_MANY}
    if placeholders:
        listed_ids = ", ".join(sorted(placeholders)[:5]) + ", ..." * (len(placeholders) > 5)
        notes.append(f"author ids that stand on several unrelated names are not used: {listed_ids}")
    texts = [""] * corpus.mentions
    for claim in claims:
        if claim.id not in placeholders:
            texts[claim.mention] = texts[claim.mention] or claim.id
    return Labels.of(texts), notes


def _own_claims(corpus: Corpus) -> Iterator[_Claim]:
    """Yield each mention's own id with the file that gave it. Folded records give their copies'."""
    combined = np.zeros(corpus.records, bool)
    combined[corpus.folded.record if corpus.folded else []] = True
    for part, mention, rows, ids in _carriers(corpus, OWN):
        spellings, spelling = np.unique(part.spelling[rows], return_inverse=True)
        names = list(map(Name.from_form, part.forms.take(spellings)))
        texts, sources, record = list(ids.values), list(part.sources), part.record[rows]
        claims = np.column_stack([mention, ids.index, part.source[record], spelling])
        for own, id_, source, name in (
            claims[~combined[record]] if part is corpus else claims
        ).tolist():
            yield _Claim(own, texts[id_], sources[source], names[name])


def _numbered_apart(claims: list[_Claim]) -> set[str]:
    """Find the files with a numbering of their own: other files give their ids to other names."""
    bearers: dict[str, dict[str, Name]] = defaultdict(dict)  # by id: its name in each file
    for claim in claims:
        bearers[claim.id].setdefault(claim.source, claim.name)
    families = defaultdict(list)
    for by_source in bearers.values():
        if len(by_source) > 1:
            uses = Counter(by_source.values())
            for source, name in by_source.items():
                agreed = uses[name] > 1 or any(_related(name, n) for n in uses if n != name)
                families[source].append(1 if agreed else 2)
    return {source for source, counts in families.items() if _mostly_unrelated(counts)}


def _families_by_id(claims: list[_Claim]) -> dict[str, int]:
    """Count the unrelated names of each id that occurs more than once, up to `_TOO_MANY`."""
    uses: dict[str, Counter[Name]] = defaultdict(Counter)
    for claim in claims:
        uses[claim.id][claim.name] += 1
    return {id_: _families(names) for id_, names in uses.items() if names.total() > 1}


def _families(uses: Counter[Name]) -> int:
    leaders: list[Name] = []
    for name, _ in uses.most_common():
        if len(leaders) < _TOO_MANY and not any(_related(name, leader) for leader in leaders):
            leaders.append(name)
    return len(leaders)


def _mostly_unrelated(families: Iterable[int]) -> bool:
    """Tell from each id's number of unrelated names whether the ids do not stand for persons."""
    counts = list(families)
    mixed = sum(count > 1 for count in counts)
    return 2 * mixed > len(counts) and (mixed >= _TOO_MANY or counts.count(_TOO_MANY) > 1)


def _related(one: Name, other: Name) -> bool:
    return not name_words(one).isdisjoint(name_words(other)) or not conflict(one, other)
