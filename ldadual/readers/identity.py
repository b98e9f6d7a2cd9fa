"""Which records are one paper, which copy of it is kept, and under which key."""

import dataclasses
import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from itertools import combinations

import numpy as np
from rapidfuzz import fuzz

from ldadual.arrays import Bool, Index, Int32, UInt8, UInt64
from ldadual.corpus import Corpus
from ldadual.names import Name, fold
from ldadual.progress import log
from ldadual.readers.columns import first_equal, hashes, look_up, mix, replace, take
from ldadual.readers.record import DERIVED_PREFIX, KeyKind
from ldadual.strings import Strings

_SUFFIXED = 0x80  # in `key_kind`: the key ends in `~` and a hash, as another paper has it too
_SUFFIX_DIGITS = 8
_SIMILAR_TITLES = 80
# More records than this under one identifier are compared only where their titles are equal.
_MOST_RIVALS = 50
_NOT_LETTERS = re.compile(r"[\W_]+")


def with_keys(draft: Corpus) -> Corpus:
    """Give each record a fingerprint and, if it has no key, its DOI or a derived one."""
    kind = draft.origins.key_kind.copy()
    keyless = np.flatnonzero(kind == KeyKind.DERIVED)
    keys = draft.keys
    if len(keyless):
        dois = take(draft.dois, keyless)
        derived = _paper_hashes(draft)[keyless].tolist()
        made = (doi or f"{DERIVED_PREFIX}{h:016x}" for doi, h in zip(dois, derived, strict=True))
        keys = replace(keys, keyless, Strings.of(made))
        kind[keyless[np.diff(dois.start) > 0]] = KeyKind.DOI
    return dataclasses.replace(
        draft,
        keys=keys,
        fingerprint=_content_hashes(draft) ^ hashes(keys),
        origins=dataclasses.replace(draft.origins, key_kind=kind),
    )


def without_suffixes(corpus: Corpus) -> Corpus:
    """The records under the keys that their files gave them."""
    rows = np.flatnonzero(corpus.origins.key_kind & _SUFFIXED)
    return _renamed(corpus, rows, [corpus.keys[row].rpartition("~")[0] for row in rows])


def distinct_papers(
    draft: Corpus, first_new: int = 0, gone: Index | None = None
) -> tuple[Corpus, Index]:
    """One row for each paper, and the draft with keys that are distinct among those rows.

    Rows from `first_new` on replace their earlier copies, and the rows `gone` are left out.
    """
    key = first_equal(draft.keys)
    doi = np.where(np.diff(draft.dois.start) > 0, first_equal(draft.dois), -1)
    pubmed = draft.origins.pubmed - 1
    kept = np.ones(draft.records, np.bool_)
    if gone is not None:
        kept[gone] = False
        key[gone] = doi[gone] = pubmed[gone] = -1
    rivals = np.flatnonzero(_repeated(key) | _repeated(doi) | _repeated(pubmed))
    if len(rivals):
        kept[rivals] = False
        kept[_best_copies(draft, rivals, first_new, [key, pubmed, doi])] = True
    clashing = np.flatnonzero(_repeated(np.where(kept, key, -1)))
    return _with_suffixes(draft, clashing), np.flatnonzero(kept)


class _Copy:
    """One record, for comparison with the few that share an identifier with it."""

    def __init__(self, corpus: Corpus, row: int, new: bool) -> None:
        self._corpus, self.row, self.new = corpus, row, new
        self.kind = int(corpus.origins.key_kind[row])

    @cached_property
    def key(self) -> str:
        return self._corpus.keys[self.row]

    @cached_property
    def doi(self) -> str:
        return self._corpus.dois[self.row]

    @cached_property
    def title(self) -> str:
        return _NOT_LETTERS.sub("", fold(self._corpus.titles[self.row]))

    @cached_property
    def surnames(self) -> list[str]:
        start = self._corpus.mention_start
        spellings = self._corpus.spelling[start[self.row] : start[self.row + 1]]
        return [Name.from_form(self._corpus.forms[spelling]).surname for spelling in spellings]

    def shared_surnames(self, other: "_Copy") -> float:
        ours, theirs = set(self.surnames), set(other.surnames)
        return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1.0

    def similar_title(self, other: "_Copy") -> bool:
        return fuzz.ratio(self.title[:500], other.title[:500]) >= _SIMILAR_TITLES


def _same_by_key(a: _Copy, b: _Copy) -> bool:
    if min(a.kind, b.kind) >= KeyKind.VENDOR or a.kind == b.kind == KeyKind.DERIVED:
        return True
    if a.doi and b.doi and a.doi != b.doi and a.title != b.title:
        return False
    shared = a.shared_surnames(b)
    if a.new == b.new:
        return a.title == b.title and shared > 0 and (bool(a.title) or shared == 1)
    # An update may correct the title or the authors of a record, though hardly both at once.
    if a.title and (a.title == b.title or (shared > 0 and a.similar_title(b))):
        return True
    # `smith2020` is what anyone would call Smith's other paper of that year too.
    from_name = any(len(name) > 1 and name in fold(a.key) for name in a.surnames[:1])
    return shared >= 0.5 and not (from_name and a.title and b.title)


def _same_by_identifier(a: _Copy, b: _Copy) -> bool:
    """The chapters of a book can all carry its DOI, so the records must have something alike."""
    comparable = a.title and b.title and a.surnames and b.surnames
    return not comparable or a.similar_title(b) or a.shared_surnames(b) >= 0.5


def _best_copies(draft: Corpus, rows: Index, first_new: int, labels: list[Int32]) -> list[int]:
    """The best of each set of `rows` that are one paper. `labels` are keys and other ids."""
    kind, new = draft.origins.key_kind, rows >= first_new
    ranks = (draft.source[rows], draft.fingerprint[rows], -_detail(draft, rows))
    rows = rows[np.lexsort((*ranks, -kind[rows].astype(np.int8), ~new))]
    rows = rows[np.sort(np.unique(draft.fingerprint[rows], return_index=True)[1])]

    # Sets are named by their best member: the one that comes first in `rows`.
    leader = list(range(len(rows)))
    dblp_key = np.where(kind[rows] == KeyKind.DBLP, labels[0][rows], -1).tolist()

    def lead(member: int) -> int:
        while leader[member] != member:
            member = leader[member]
        return member

    for label in labels:
        same = _same_by_key if label is labels[0] else _same_by_identifier
        for members in _groups(label[rows]):
            copies = {m: _Copy(draft, int(rows[m]), rows[m] >= first_new) for m in members}
            for one, other in _pairs(copies):
                best, rest = sorted((lead(one), lead(other)))
                # dblp gives some DOIs to two records on purpose, so its own keys decide.
                apart = min(dblp_key[best], dblp_key[rest]) >= 0 and same is not _same_by_key
                if best != rest and not apart and same(copies[one], copies[other]):
                    leader[rest] = best
                    dblp_key[best] = max(dblp_key[best], dblp_key[rest])
    return [row for member, row in enumerate(rows.tolist()) if leader[member] == member]


def _groups(label: Int32) -> Iterator[list[int]]:
    members = np.flatnonzero(_repeated(label))
    members = members[np.argsort(label[members], kind="stable")]
    if len(members):
        for group in np.split(members, np.flatnonzero(np.diff(label[members])) + 1):
            yield group.tolist()


def _pairs(copies: dict[int, _Copy]) -> Iterator[tuple[int, int]]:
    if len(copies) <= _MOST_RIVALS:
        yield from combinations(copies, 2)
        return
    first_of: dict[tuple[int, str], int] = {}
    for member, copy in copies.items():
        alike = (KeyKind.VENDOR, copy.key) if copy.kind >= KeyKind.VENDOR else (0, copy.title)
        yield first_of.setdefault(alike, member), member


def _detail(draft: Corpus, rows: Index) -> Index:
    """How much each record says about its authors, in bytes."""
    sizes = np.diff(draft.spellings.start)[draft.spelling]
    for column in (draft.affiliation, draft.origins.claim, draft.ids.orcid, draft.ids.vendor):
        sizes += column >= 0
    return _sums(sizes, draft.mention_start)[rows]


def _repeated(label: Int32) -> Bool:
    """Whether another row has the same label. -1 is no label."""
    repeated = np.zeros(len(label), np.bool_)
    rows = np.flatnonzero(label >= 0)
    ordered = np.sort(label[rows])
    repeated[rows] = np.isin(label[rows], ordered[1:][ordered[1:] == ordered[:-1]])
    return repeated


def _with_suffixes(draft: Corpus, rows: Index) -> Corpus:
    """Tell apart papers with one key by their content, so that the order of files is no matter."""
    if not len(rows):
        return draft
    paper = _paper_hashes(draft)
    by_key = defaultdict(list)
    for row in rows[np.argsort(draft.fingerprint[rows])].tolist():
        by_key[draft.keys[row]].append(row)
    renamed: dict[int, str] = {}
    for key, sharers in sorted(by_key.items()):
        taken: set[int] = set()
        for row in sharers:
            suffix = int(paper[row]) % 16**_SUFFIX_DIGITS
            while suffix in taken:
                suffix += 1
            taken.add(suffix)
            renamed[row] = f"{key}~{suffix:0{_SUFFIX_DIGITS}x}"
    first = min(by_key)
    more = f"; so do the papers of {len(by_key) - 1:,} more keys" if len(by_key) > 1 else ""
    log.warning(
        "warning: %d different papers have the key %s, and are kept as %s%s",
        len(by_key[first]),
        first,
        ", ".join(renamed[row] for row in by_key[first][:3]),
        more,
    )
    return _renamed(draft, np.array(list(renamed)), list(renamed.values()))


def _renamed(corpus: Corpus, rows: Index, texts: list[str]) -> Corpus:
    """Put a suffix on the keys of `rows`, or take it off."""
    if not len(rows):
        return corpus
    keys = Strings.of(texts)
    fingerprint = corpus.fingerprint.copy()
    fingerprint[rows] ^= hashes(take(corpus.keys, rows)) ^ hashes(keys)
    kind: UInt8 = corpus.origins.key_kind.copy()
    kind[rows] ^= _SUFFIXED
    return dataclasses.replace(
        corpus,
        keys=replace(corpus.keys, rows, keys),
        fingerprint=fingerprint,
        origins=dataclasses.replace(corpus.origins, key_kind=kind),
    )


def _paper_hashes(corpus: Corpus) -> UInt64:
    """Of the title, venue, year and names, which is what a citation would give."""
    authors = _author_hashes(corpus, [hashes(corpus.names)[corpus.name]])
    venue = look_up(hashes(corpus.venues), corpus.venue, 0)
    return mix([hashes(corpus.titles), venue, corpus.year, authors])


def _content_hashes(corpus: Corpus) -> UInt64:
    """Of all that a record says, less its key."""
    mention = mix([hashes(corpus.spellings), hashes(corpus.forms)])[corpus.spelling]
    for table, column in (
        (corpus.affiliations, corpus.affiliation),
        (corpus.origins.claims, corpus.origins.claim),
        (corpus.ids.values, corpus.ids.orcid),
        (corpus.ids.values, corpus.ids.vendor),
    ):
        mention = mix([mention, look_up(hashes(table), column, 0)])
    authors = _author_hashes(corpus, [mention])
    return mix([_paper_hashes(corpus), authors, hashes(corpus.dois), corpus.origins.pubmed])


def _author_hashes(corpus: Corpus, columns: list[UInt64]) -> UInt64:
    start = corpus.mention_start
    position = np.arange(corpus.mentions) - np.repeat(start[:-1], np.diff(start))
    return _sums(mix([*columns, position]), start)


def _sums(values: Index, start: Index) -> Index:
    running = np.zeros(len(values) + 1, values.dtype)
    np.cumsum(values, out=running[1:])
    return np.diff(running[start])
