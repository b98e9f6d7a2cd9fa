"""Find the records that are copies by a shared key or id, and those that an update replaces."""

import dataclasses
import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import combinations, product

import numpy as np
from rapidfuzz import fuzz

from ldadual.columns.arrays import Bool, Index, Int32, counts_of, look_up, offsets, owners
from ldadual.columns.dictionary import Lists, on_one_table
from ldadual.columns.strings import Strings
from ldadual.columns.texts import first_equal, replace, row_sums, rows_with
from ldadual.corpus import Corpus, Verdict
from ldadual.corpus.corpus import OPTIONAL_FIELDS
from ldadual.corpus.selection import mentions_on
from ldadual.ingest.duplicates.likeness import Pair, RecordView, plain_doi
from ldadual.ingest.duplicates.repeated_authors import first_listings
from ldadual.ingest.duplicates.sets import Sets
from ldadual.ingest.record import KeyKind
from ldadual.names.parsing import fold, letters
from ldadual.runtime.progress import log

_SIMILAR_TITLES = 80  # of 100; chosen by hand
# More records than this under one id are compared only where their titles are equal. By hand.
_MOST_RIVALS = 50
_WOS_NUMBER = re.compile(r"(?:ISI|WOS):?(?=[0-9A-Z]{15}$)")

# The row of each copy of one record, with the id that it shares. The best copy comes first.
Copies = list[tuple[int, str]]


class Rivals:
    """Compares the records of a draft that share a key or an id, and notes which are `kept`."""

    def __init__(self, draft: Corpus, kept: Bool) -> None:
        self.draft, self.kept = draft, kept
        self.key = first_equal(draft.keys)

    def repeated(self, label: Index) -> Bool:
        """Tell which kept rows share their value with another kept row. -1 is no value."""
        counted = self.kept & (label >= 0)
        return counted & look_up(counts_of(label[counted], len(label)) > 1, label)

    def drop_replaced(self, new: Bool) -> None:
        """Leave out the stored records that a `new` one is a later version of.

        A `WOS:` record does not replace its `ISI:` copy. The two are folded, so that ids and
        corrections that name the older key still find it.
        """
        draft = self.draft
        rows = np.flatnonzero(self.repeated(self.key))
        fingerprints = [draft.fingerprint[rows[new[rows] == side]] for side in (False, True)]
        sent_again = np.zeros(draft.records, np.bool_)
        sent_again[rows] = np.isin(draft.fingerprint[rows], np.intersect1d(*fingerprints))
        self.kept &= new | ~sent_again
        # A record with no key of its own is known by its PubMed id.
        keyless = draft.origins.key_kind == KeyKind.DERIVED
        for label in (self.key, np.where(keyless, self._pubmed, -1)):
            for group in self._groups(label):
                old, later = ([c for c in group if new[c.row] == side] for side in (False, True))
                matched = {copy.row for copy in later if sent_again[copy.row]}
                # A vendor may correct anything under its key, unless that is a placeholder.
                corrected = len(group) == 2 and min(c.kind for c in group) >= KeyKind.VENDOR
                for a, b in _pairs(group) if corrected else _same_by_key(group):
                    if new[a.row] != new[b.row]:
                        self.kept[b.row if new[a.row] else a.row] = False
                        matched |= {a.row, b.row}
                for a, b in product(later[:_MOST_RIVALS], old[:_MOST_RIVALS]):
                    if not matched & {a.row, b.row} and _corrects(a, b):
                        matched |= {a.row, b.row}
                        self.kept[b.row] = False
                        if a.letters != b.letters:
                            title = draft.titles[b.row][:100]
                            log.info("%s replaces a record with the title: %s", a.key, title)

    def drop_repeats(self) -> None:
        """Keep one of the records that are equal in every field, and note the others' sources."""
        draft = self.draft
        rows = np.flatnonzero(self.repeated(self.key))
        if not len(rows):
            return
        content = self._content[rows]
        kind = draft.origins.key_kind[rows].astype(np.int16)
        order = np.lexsort((draft.source[rows], -kind, content))
        rows, content = rows[order], content[order]
        leads = np.append(True, content[1:] != content[:-1])
        self.kept[rows[~leads]] = False
        sources = Lists(draft.sources, np.arange(draft.records + 1), draft.source)
        earlier, sources = on_one_table(draft.repeats, sources)
        owner = np.append(owners(earlier.start), rows[leads][np.cumsum(leads) - 1][~leads])
        item = np.append(earlier.item, sources.item[rows[~leads]])
        start = offsets(np.bincount(owner, minlength=draft.records))
        repeats = Lists(sources.values, start, item[np.lexsort((item, owner))])
        self.draft = dataclasses.replace(draft, repeats=repeats)

    def copies(self, verdicts: Sequence[Verdict]) -> list[Copies]:
        """List the sets of records that are to be folded into one.

        A record that lists an author twice is a set by itself, since folding joins the two entries.
        """
        sets = self._sharing_an_id(verdicts)
        repeated, _ = first_listings(self.draft)
        rows = np.searchsorted(self.draft.mention_start, repeated, side="right") - 1
        alone = set(rows[self.kept[rows]].tolist()) - {row for copies in sets for row, _ in copies}
        return sets + [[(row, "")] for row in sorted(alone)]

    def _sharing_an_id(self, verdicts: Sequence[Verdict]) -> list[Copies]:
        draft = self.draft
        doi = _first_equal(draft.dois, _linked(draft.dois), plain_doi)
        doi[np.diff(draft.dois.start) == 0] = -1
        # dblp gives some DOIs to two records on purpose, so its own keys decide.
        from_dblp = draft.origins.key_kind == KeyKind.DBLP
        doi[~np.isin(doi, doi[~from_dblp & (doi >= 0)])] = -1
        labels = {"same key": self._plain_key, "same PubMed id": self._pubmed, "same DOI": doi}
        rows = np.flatnonzero(np.any([self.repeated(label) for label in labels.values()], axis=0))
        if not len(rows):
            return []
        rank = dict(zip(self._best_first(rows).tolist(), range(len(rows)), strict=True))
        sets, reasons = _sets_under(verdicts, draft, rows), {}
        for reason, label in labels.items():
            for group in self._groups(label):
                group.sort(key=lambda copy: rank[copy.row])
                for a, b in _joining(group, reason, sets):
                    keyed = (from_dblp[sets.members(copy.row)].any() for copy in (a, b))
                    if (reason == "same key" or not all(keyed)) and sets.join(a.row, b.row):
                        reasons[b.row] = reason
                        reasons.setdefault(a.row, reason)
        return [
            [(row, reasons[row]) for row in sorted(members, key=rank.__getitem__)]
            for members in sets.all()
        ]

    @cached_property
    def _plain_key(self) -> Index:
        """Each record's first with an equal key, where `ISI:` and `WOS:` numbers count as equal."""
        keys = self.draft.keys
        rows = np.flatnonzero(rows_with(keys, b"ISI") | rows_with(keys, b"WOS"))
        if not len(rows):
            return self.key
        return _first_equal(keys, rows, lambda key: _WOS_NUMBER.sub("", key))

    @cached_property
    def _pubmed(self) -> Index:
        pubmed = self.draft.origins.pubmed
        label = np.full(len(pubmed), -1, np.int32)
        label[pubmed > 0] = np.unique(pubmed[pubmed > 0], return_inverse=True)[1]
        return label

    @cached_property
    def _content(self) -> Index:
        read = [field for field in OPTIONAL_FIELDS if field.read]
        return self.draft.fingerprint ^ self.draft.hash_of(read)

    def _groups(self, label: Index) -> Iterator[list["_Copy"]]:
        rows = np.flatnonzero(self.repeated(label))
        rows = rows[np.lexsort((self.draft.fingerprint[rows], label[rows]))]
        for group in np.split(rows, np.flatnonzero(np.diff(label[rows])) + 1) if len(rows) else ():
            yield [_Copy(self.draft, row) for row in group.tolist()]

    def _best_first(self, rows: Index) -> Index:
        """Sort rows by their kind of key, then by how many bytes describe their authors."""
        draft = self.draft
        mentions, start = mentions_on(draft, rows)
        sizes = np.diff(draft.spellings.start)[draft.spelling[mentions]]
        columns: list[Int32] = [draft.affiliation, draft.origins.claim]
        for column in (*columns, draft.ids.orcid, draft.ids.vendor):
            sizes += column[mentions] >= 0
        kind = draft.origins.key_kind[rows].astype(np.int16)
        ranks = self._content[rows], draft.fingerprint[rows], -row_sums(sizes, start), -kind
        return rows[np.lexsort(ranks)]


class _Copy(RecordView):
    @cached_property
    def letters(self) -> str:
        """The letters and digits of the title, folded."""
        return letters(self.corpus.titles[self.row])

    def shared_surnames(self, other: "_Copy") -> float:
        ours, theirs = ({name.surname for name in copy.names} for copy in (self, other))
        return len(ours & theirs) / len(ours | theirs) if ours or theirs else 1.0

    def similar_title(self, other: "_Copy") -> bool:
        return fuzz.ratio(self.letters[:500], other.letters[:500]) >= _SIMILAR_TITLES


def _first_equal(texts: Strings, rows: Index, plain: Callable[[str], str]) -> Int32:
    """Find each text's first equal, after applying `plain` to the texts at `rows`."""
    return first_equal(replace(texts, rows, Strings.of(map(plain, texts.take(rows)))))


def _linked(dois: Strings) -> Index:
    """Find the rows whose DOI may come from a link, as it has escapes or a closing slash."""
    filled = np.flatnonzero(np.diff(dois.start))
    slashed = filled[dois.data[dois.start[filled + 1] - 1] == ord("/")]
    return np.union1d(slashed, np.flatnonzero(rows_with(dois, b"%")))


def _sets_under(verdicts: Sequence[Verdict], draft: Corpus, rows: Index) -> Sets:
    """Start the sets, with the records of each `distinct` verdict kept apart."""
    sets = Sets()
    last = {frozenset(keys): action for action, *keys in verdicts}
    distinct = [keys for keys, action in last.items() if action == "distinct" and len(keys) == 2]
    rows_of: dict[str, list[int]] = {key: [] for keys in distinct for key in keys}
    for row, key in zip(rows.tolist(), draft.keys.take(rows), strict=True):
        rows_of.get(key, []).append(row)
    for keys in distinct:
        for one, other in product(*(rows_of[key] for key in keys)):
            sets.keep_apart(one, other)
    return sets


def _joining(group: list[_Copy], reason: str, sets: Sets) -> list[tuple[_Copy, _Copy]]:
    """List the pairs that are copies, among records that share the id that `reason` names."""
    if reason == "same key":
        return _same_by_key(group)
    if reason == "same PubMed id":
        return [pair for pair in _pairs(group) if _same_by_pubmed(*pair)]
    # A DOI that stands on different items is a supplement's or a book's, and joins nothing.
    pairs = [(group[0], copy) for copy in group[1:]] if group[_MOST_RIVALS:] else _pairs(group)
    apart = [(a, b) for a, b in pairs if not sets.together(a.row, b.row)]
    compared = (pair for pair in apart if min(copy.kind for copy in pair) < KeyKind.DBLP)
    return apart if all(Pair(*pair).share_doi_rightly() for pair in compared) else []


def _pairs(group: list[_Copy]) -> list[tuple[_Copy, _Copy]]:
    """List every pair of a small group. In a large one, pair only records of equal titles."""
    if len(group) <= _MOST_RIVALS:
        return list(combinations(group, 2))
    first_of: dict[str, _Copy] = {}
    pairs = []
    for copy in group:
        alike = "" if copy.kind == KeyKind.DBLP else copy.letters
        if first_of.setdefault(alike, copy) is not copy:
            pairs.append((first_of[alike], copy))
    return pairs


def _same_by_key(group: list[_Copy]) -> list[tuple[_Copy, _Copy]]:
    """List the pairs that are copies, among records with one key.

    A vendor's key is believed, unless it stands on different papers, as a placeholder does. It is
    then no better than a file's own key.
    """
    vendors = [copy for copy in group if copy.kind == KeyKind.VENDOR]
    believed = not any(_different_papers(vendors[0], copy) for copy in vendors[1:])

    def same(a: _Copy, b: _Copy) -> bool:
        kind = min(a.kind, b.kind)
        if kind == KeyKind.DBLP or (kind == KeyKind.VENDOR and believed):
            return True
        if a.kind == b.kind == KeyKind.DERIVED:
            return True
        shared = a.shared_surnames(b)
        alike = a.letters == b.letters and (shared > 0 if a.letters else shared == 1)
        return alike and not _other_instalment(a, b)

    return [pair for pair in _pairs(group) if same(*pair)]


def _different_papers(a: _Copy, b: _Copy) -> bool:
    if a.letters == b.letters or not a.letters or not b.letters or (a.doi and a.doi == b.doi):
        return False
    if (a.doi and b.doi) or _other_instalment(a, b):
        return True
    return not a.similar_title(b) and not (a.shared_surnames(b) >= 0.5 and a.year == b.year)


def _other_instalment(a: _Copy, b: _Copy) -> bool:
    """Whether two like titles are those of two parts, editions or issues of something."""
    years = abs(a.year - b.year) if a.year and b.year else 0
    if a.title.recurs and b.title.recurs and a.letters:
        return years > 0
    return a.letters != b.letters and (years > 1 or a.title.match(b.title).numbers_clash)


def _same_by_pubmed(a: _Copy, b: _Copy) -> bool:
    """Check a shared PubMed id by title or authors, since a column may be mislabelled."""
    comparable = a.letters and b.letters and a.names and b.names
    return not comparable or a.similar_title(b) or a.shared_surnames(b) >= 0.5


def _corrects(new: _Copy, old: _Copy) -> bool:
    """Whether a record under a stored key is a corrected version, and not another paper.

    An update may correct the title or the authors, though hardly both at once. A key such as `17`
    or `smith2020` says little, since the next file may well give it to another paper.
    """
    if new.kind == KeyKind.DOI and new.letters != old.letters:  # which may be a supplement's
        return Pair(new, old).share_doi_rightly()
    if (new.doi and new.doi == old.doi) or (new.pubmed and new.pubmed == old.pubmed):
        return _same_by_pubmed(new, old)
    shared = new.shared_surnames(old)
    if _other_instalment(new, old):
        return False
    if new.letters and new.letters == old.letters:
        return shared > 0 or not new.title.recurs or not new.key.isdigit()
    if new.doi and old.doi:
        return False
    if not new.letters or not old.letters:
        return shared == 1 and new.year == old.year
    if new.similar_title(old):
        return shared > 0 and (not new.key.isdigit() or new.title.match(old.title).plain)
    from_name = any(len(n.surname) > 1 and n.surname in fold(new.key) for n in new.names[:1])
    placed = [(copy.year, copy.venue, copy.volume, copy.pages) for copy in (new, old)]
    return shared == 1 and placed[0] == placed[1] and not from_name and not new.key.isdigit()
