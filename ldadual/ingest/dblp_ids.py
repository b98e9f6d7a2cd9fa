"""dblp's author ids, from `pid` attributes, homonym numbers and person records.

A claim is `PID<tab>NUMBERED SPELLING`, either of which may be empty. An alias is
`PID<tab>SPELLING`; a pid with no spelling is an unsorted bin. An id is `dblp:PID`, or
`dblp:NUMBERED SPELLING` where no pid is known.
"""

from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from ldadual.columns.arrays import Int32, look_up, occurring
from ldadual.columns.strings import Strings
from ldadual.columns.texts import column_of, find_all, first_equal, join, numbered, tidy
from ldadual.corpus import Corpus, SourceIds
from ldadual.ingest.record import Aliases, KeyKind
from ldadual.names.parsing import split_homonym


def alias_rows(people: Iterable[Aliases]) -> list[str]:
    """List the aliases worth keeping. A person record with one unnumbered spelling adds nothing."""
    rows = []
    for person in people:
        if person.unsorted:
            rows.append(f"{tidy(person.pid)}\t")
        elif len(person.spellings) > 1 or split_homonym("".join(person.spellings))[1]:
            rows += [f"{tidy(person.pid)}\t{text}" for text in map(tidy, person.spellings) if text]
    return rows


def newest_aliases(old: Strings, new: Strings) -> Strings:
    """Merge two sets of aliases. A new person record replaces the old one with the same pid."""
    if not len(new):
        return old
    replaced = {alias.partition("\t")[0] for alias in new}
    kept = Strings.of(alias for alias in old if alias.partition("\t")[0] not in replaced)
    return numbered(join(kept, new))[0]


def claims(pids: Strings, pid: Int32, homonyms: Strings, number: Int32) -> tuple[Strings, Int32]:
    """Build the table of claims, and each mention's index into it or -1."""
    claiming = np.flatnonzero((pid >= 0) | (number >= 0))
    pid_texts, number_texts = ["", *pids], ["", *homonyms]
    code = (pid[claiming].astype(np.int64) + 1) * len(number_texts) + number[claiming] + 1
    codes, inverse = np.unique(code, return_inverse=True)
    pairs = (divmod(code, len(number_texts)) for code in codes.tolist())
    table, index = numbered(Strings.of(f"{pid_texts[p]}\t{number_texts[n]}" for p, n in pairs))
    claim = np.full(len(pid), -1, np.int32)
    claim[claiming] = index[inverse]
    return table, claim


def with_dblp_ids(corpus: Corpus) -> SourceIds:
    """Add to the corpus's ORCIDs and vendor ids the dblp ids that its claims and aliases give."""
    directory = _Directory(corpus.origins.claims, _aliases_in_use(corpus))
    claim = corpus.origins.claim

    # A spelling identifies a person only on dblp's own records.
    listed = find_all(Strings.of(directory.person_of), corpus.spellings) >= 0
    from_dblp = np.repeat(corpus.origins.key_kind == KeyKind.DBLP, np.diff(corpus.mention_start))
    listed = look_up(listed, corpus.spelling) & from_dblp
    mentions = np.flatnonzero((claim >= 0) | listed)
    code = (claim[mentions].astype(np.int64) + 1) * len(corpus.spellings)
    codes, case = np.unique(code + corpus.spelling[mentions], return_inverse=True)
    case_claim, case_spelling = np.divmod(codes, max(len(corpus.spellings), 1))
    cases = list(zip(case_claim.tolist(), corpus.spellings.take(case_spelling), strict=True))
    people = directory.identify(cases)

    ids = corpus.ids
    used = occurring(ids.orcid, len(ids.values)) | occurring(ids.vendor, len(ids.values))
    kept = np.flatnonzero(used)
    found = Strings.of(person and f"dblp:{person}" for person in people)
    values, index = numbered(join(ids.values.take(kept), found))
    moved = np.full(len(used), -1, np.int32)
    moved[kept] = index[: len(kept)]
    case_id = index[len(kept) :]
    dblp = np.full(corpus.mentions, -1, np.int32)
    dblp[mentions] = case_id[case]
    curated = np.zeros(len(values) + 1, np.bool_)
    curated[case_id[np.array([directory.is_curated(p) for p in people], np.bool_)]] = True
    orcid, vendor = look_up(moved, ids.orcid), look_up(moved, ids.vendor)
    return SourceIds(values, dblp, orcid, vendor, curated[:-1])


def _aliases_in_use(corpus: Corpus) -> Strings:
    """Keep the aliases of only those persons whom a spelling or pid in the corpus may mean."""
    aliases = corpus.origins.aliases
    if not len(aliases):
        return aliases
    pids = column_of(alias.partition("\t")[0] for alias in aliases)
    bare = column_of(split_homonym(alias.partition("\t")[2])[0] for alias in aliases)
    claimed = column_of(claim.partition("\t")[0] for claim in corpus.origins.claims)
    met = (find_all(corpus.spellings, bare) >= 0) | (find_all(claimed, pids) >= 0)
    person = first_equal(pids)
    return aliases.take(np.flatnonzero(np.isin(person, person[met])))


class _Directory:
    """Looks up the dblp person that a spelling or a pid stands for."""

    def __init__(self, claims: Strings, aliases: Strings) -> None:
        self._claims = [("", ""), *(claim.partition("\t")[::2] for claim in claims)]
        listed = [alias.partition("\t")[::2] for alias in aliases]
        self._bins = {pid for pid, spelling in listed if not spelling}
        self.person_of: dict[str, str] = {}
        for pid, spelling in listed + self._claims:
            if pid and spelling:
                self.person_of.setdefault(spelling, pid)
        self._spellings: dict[str, set[str]] = defaultdict(set)
        self._homonyms: set[str] = set()
        self._numbered: set[str] = set()
        for pid, spelling in listed + self._claims:
            if spelling:
                person = pid or self.person_of.get(spelling, spelling)
                self._spellings[person].add(spelling)
                bare, number = split_homonym(spelling)
                if number:
                    self._homonyms.add(bare)
                    self._numbered.add(person)

    def identify(self, cases: list[tuple[int, str]]) -> list[str]:
        """Find the person, or '', for each pair of a claim (counted from 1) and a spelling."""
        people = []
        for claim, spelling in cases:
            pid, numbered = self._claims[claim]
            person = pid or self.person_of.get(numbered or spelling, numbered)
            self._spellings[person].add(numbered or spelling)
            if not numbered and spelling in self._homonyms and person not in self._numbered:
                self._bins.add(person)
            people.append(person)
        return ["" if person in self._bins else person for person in people]

    def is_curated(self, person: str) -> bool:
        return person in self._numbered or len(self._spellings[person]) > 1
