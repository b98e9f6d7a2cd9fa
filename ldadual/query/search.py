"""Finding persons and records by a name, id, ORCID, title, DOI or affiliation, or a part of one."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from scipy.sparse import csr_array

from ldadual.columns.arrays import Bool, Index, Int32, Int64, distinct, gather
from ldadual.columns.packed import pack
from ldadual.columns.strings import Strings
from ldadual.corpus.corpus import WordLists
from ldadual.corpus.words import split_words
from ldadual.ingest.record import doi_in, orcid_in
from ldadual.names.parsing import Name, fold, parse_name
from ldadual.query.lookup import find_mention, find_name, find_person, near_names
from ldadual.store.result import StoredResult

Of = Literal["persons", "records"]

_STARTS, _WHOLE, _EXACT = 1, 2, 3  # how well a name matches
_LONGEST_QUERY = 1_000
_LONGEST_NAME = 4  # words of a query that goes on with an affiliation
_PIECE = 1 << 18  # bytes scanned at a time, which stay in the processor's cache
_FIRST_UNSPACED = "\u3005"  # Han, kana and Hangul follow, whose names have no spaces


@dataclass
class Hits:
    """What matched in one way, the best first."""

    by: str  # id, key, doi, name, near, title, affiliation, or both a name and one
    of: Of
    items: Index
    exact: int  # how many of the first items match exactly


@dataclass(eq=False)
class Search:
    """Each search scans whole columns, so a result needs no index on disk."""

    result: StoredResult

    @cached_property
    def size(self) -> Int64:
        """Mentions by person."""
        return np.diff(self._by_person[1])

    def members(self, person: int | np.integer) -> Int32:
        """A person's mentions, ascending."""
        mentions, start = self._by_person
        return mentions[start[person] : start[person + 1]]

    def prepare(self) -> None:
        """Do now what the first search would."""
        _ = self._by_person, self._by_spelling

    def find(self, query: str, of: Of | None = None) -> list[Hits]:
        """The ways in which `query` matches: those with an exact match first."""
        query = query.strip()[:_LONGEST_QUERY]
        found = [hits for hits in self._by_identifier(query) if len(hits.items)]
        if query and not found:
            if of != "records":
                found += self._by_name(query)
            if of != "persons":
                found.append(self._by_title(query))
            if of != "records":
                found.append(self._by_affiliation(query))
                # An affiliation's word may have been taken for a middle name, in the near ones.
                if not any(len(hits.items) for hits in found if hits.by != "near"):
                    both = self._by_name_and_affiliation(query)
                    found = [both] if len(both.items) else found
                if not any(len(hits.items) for hits in found):
                    found.append(self._by_typo(query))
        wanted = (hits for hits in found if len(hits.items) and of in (None, hits.of))
        return sorted(wanted, key=lambda hits: not hits.exact)

    def persons_spelled(self, spellings: Index) -> Int32:
        """The persons who use any of these spellings, the largest first."""
        return self._largest_first(gather(*self._by_spelling, spellings)[0])

    def other_forms(self, name: Name) -> Index:
        """The spellings with the surname and first initial of `name` that may be forms of it."""
        forms = self.result.corpus.forms
        rows, whole = _with_word(forms, name.surname)
        rows = rows[whole]
        rows = rows[forms.data[forms.start[rows]] == name.form.encode(errors="replace")[0]]
        fits = [_may_shorten(name, Name.from_form(form)) for form in forms.take(rows)]
        return rows[np.array(fits, bool)]

    def _by_identifier(self, query: str) -> list[Hits]:
        corpus, label = self.result.corpus, self.result.persons.label
        persons = [np.array([find_person(self.result.ids, query)])]
        if (mention := find_mention(corpus, query)) >= 0:
            persons.append(label[[mention]])
        known = corpus.ids
        if (value := known.values.find(orcid_in(query) or query)) >= 0:
            persons += [
                label[column == value] for column in (known.dblp, known.orcid, known.vendor)
            ]
        if re.search(r"\w-\d", query):  # as in the label `Wang-2, Wei`
            persons.append(_equal_to(self.result.labels, query))
        held = np.concatenate(persons)
        with_doi = _equal_to(corpus.dois, doi) if (doi := doi_in(query)) else held[:0]
        with_key = np.setdiff1d([corpus.find_record(query)], [-1, *with_doi])
        groups: list[tuple[str, Of, Index]] = [
            ("id", "persons", self._largest_first(held[held >= 0])),
            ("doi", "records", with_doi),
            ("key", "records", with_key),
        ]
        return [Hits(by, of, items, len(items)) for by, of, items in groups]

    def _by_name(self, query: str) -> list[Hits]:
        """The persons with a name that has the query's words, and those with other forms of it.

        Among equal matches, the person who uses such a name most comes first.
        """
        corpus, words = self.result.corpus, _name_words(query)
        if not words:
            return []
        rows, whole = _with_words(corpus.forms, words)
        exact = np.flatnonzero(corpus.spelling_name == find_name(corpus, query))
        match, uses = np.zeros(len(self.size), np.int8), np.zeros(len(self.size), np.int32)
        for level, spellings in ((_STARTS, rows), (_WHOLE, rows[whole]), (_EXACT, exact)):
            users, mentions = np.unique(
                gather(*self._by_spelling, spellings)[0], return_counts=True
            )
            match[users], uses[users] = level, mentions
        renamed, names = self._renamed
        for row in _with_words(names, words)[0]:
            level = _EXACT if _name_words(names[row]) == words else _WHOLE
            match[renamed[row]] = max(level, match[renamed[row]])
        persons = np.flatnonzero(match)
        persons = persons[np.argsort(-pack(match[persons], uses[persons]), kind="stable")]
        found = [Hits("name", "persons", persons, int(np.sum(match == _EXACT)))]
        if len(words) > 1:
            typed = Name.from_form(corpus.forms[exact[0]]) if len(exact) else parse_name(query)
            near = self.persons_spelled(self.other_forms(typed))
            found.append(Hits("near", "persons", near[match[near] == 0], 0))
        return found

    def _by_name_and_affiliation(self, query: str) -> Hits:
        """As in `Wei Wang Tsinghua`. The longest name that anybody there has is taken."""
        words = query.split() if len(self.result.corpus.affiliations) else []
        persons = np.zeros(0, np.int64)
        for cut in reversed(range(1, min(len(words), _LONGEST_NAME + 1))):
            there = self._by_affiliation(" ".join(words[cut:])).items
            if len(there) and (named := self._by_name(" ".join(words[:cut]))):
                persons = np.concatenate([hits.items for hits in named])
                if len(persons := persons[np.isin(persons, there)]):
                    break
        return Hits("both", "persons", persons, 0)

    def _by_typo(self, query: str) -> Hits:
        corpus = self.result.corpus
        names = [find_name(corpus, near) for near in near_names(corpus, query)]
        spellings = np.flatnonzero(np.isin(corpus.spelling_name, names))
        return Hits("near", "persons", self.persons_spelled(spellings), 0)

    def _by_title(self, query: str) -> Hits:
        """The fewer other words a title has, the better it matches."""
        corpus = self.result.corpus
        if not split_words(query):  # only numbers and stop words, which no list of words holds
            records = _equal_to(corpus.titles, query)
            return Hits("title", "records", records, len(records))
        records, others = self._with_telling_words(corpus.title_words, query)
        exact = others == 0
        typed = _letters(query)
        exact[exact] = [_letters(title) == typed for title in corpus.titles.take(records[exact])]
        order = np.lexsort((-corpus.year[records], others, ~exact))
        return Hits("title", "records", records[order], int(exact.sum()))

    def _by_affiliation(self, query: str) -> Hits:
        """The more mentions with such an affiliation a person has, the better it matches."""
        corpus = self.result.corpus
        rows, others = self._with_telling_words(corpus.affiliation_words, query)
        if not len(rows):
            return Hits("affiliation", "persons", rows, 0)
        there, exactly = (
            np.bincount(self.result.persons.label, np.isin(corpus.affiliation, wanted))
            for wanted in (rows, rows[others == 0])
        )
        persons = np.flatnonzero(there)
        order = np.lexsort((-there[persons], exactly[persons] == 0))
        return Hits("affiliation", "persons", persons[order], int(np.count_nonzero(exactly)))

    def _with_telling_words(self, lists: WordLists, query: str) -> tuple[Index, Index]:
        """The rows with all the query's words, the last of which may be unfinished.

        With them comes each row's number of other words.
        """
        vocabulary, words = self.result.corpus.vocabulary, split_words(query)
        rows, start, held = np.arange(len(lists.start) - 1 if words else 0), lists.start, lists.word
        for word in sorted(set(words), key=len, reverse=True):
            after = word + ("\U0010ffff" if word == words[-1] else "\0")
            low, high = bisect_left(vocabulary, word), bisect_left(vocabulary, after)
            at = np.flatnonzero((held >= low) & (held < high))
            kept = distinct(np.searchsorted(start, at, side="right") - 1)
            rows, (held, start) = rows[kept], gather(held, start, kept)
        return rows, abs(np.diff(start)[: len(rows)] - len(words))

    def _largest_first(self, persons: Index) -> Int32:
        persons = distinct(persons).astype(np.int32)
        return persons[np.argsort(-self.size[persons], kind="stable")]

    @cached_property
    def _by_person(self) -> tuple[Int32, Int64]:
        """The mentions of each person, and their offsets."""
        label = self.result.persons.label
        return _grouped(np.arange(len(label), dtype=np.int32), label, len(self.result.ids))

    @cached_property
    def _by_spelling(self) -> tuple[Int32, Int64]:
        """The persons of each spelling's mentions, and their offsets."""
        corpus = self.result.corpus
        return _grouped(self.result.persons.label, corpus.spelling, len(corpus.spellings))

    @cached_property
    def _renamed(self) -> tuple[list[int], Strings]:
        """The persons whom a curator has named, and the words of those names."""
        ids, stored = self.result.ids, self.result.corrections
        named = (
            ids.find(row.mention) for row in (stored.rows if stored else []) if row.action == "name"
        )
        persons = [person for person in named if person >= 0]
        return persons, Strings.of(" ".join(_name_words(ids.names[person])) for person in persons)


def _grouped(values: Int32, group: Int32, groups: int) -> tuple[Int32, Int64]:
    """`values` by group, and offsets. Transposing a matrix counts, where `group_by` would sort."""
    each = np.arange(len(group) + 1, dtype=np.int32)
    columns = csr_array((values, group, each), (len(group), groups)).tocsc()
    return columns.data, columns.indptr.astype(np.int64)


def _may_shorten(one: Name, other: Name) -> bool:
    """They have one surname, and of each two given words one starts the other."""
    pairs = zip(one.words[:-1], other.words[:-1], strict=False)
    return one.surname == other.surname and all(
        a.startswith(b) or b.startswith(a) for a, b in pairs
    )


def _name_words(text: str) -> list[str]:
    return re.findall(r"[^\s,.;()-]+", re.sub("['’]", "", fold(text)))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", fold(text))


def _with_words(strings: Strings, words: list[str]) -> tuple[Index, Bool]:
    """The rows in which each of `words` starts a word, and whether all are whole words there."""
    longest, *others = sorted(set(words), key=len, reverse=True)
    rows, whole = _with_word(strings, longest)
    for word in others:
        kept, is_whole = _with_word(strings.take(rows), word)
        rows, whole = rows[kept], whole[kept] & is_whole
    return rows, whole


def _with_word(strings: Strings, word: str) -> tuple[Index, Bool]:
    """The rows in which `word` starts a word, and whether it is a whole word there."""
    data, start, letters = strings.data, strings.start, word.encode(errors="replace")
    pieces = [np.zeros(0, np.int64)]
    for first in range(0, len(data), _PIECE):
        piece = data[first : first + _PIECE + len(letters) - 1]
        found = np.ones(max(len(piece) - len(letters) + 1, 0), bool)
        for shift, letter in enumerate(letters):
            found &= piece[shift : shift + len(found)] == letter
        pieces.append(first + np.flatnonzero(found))
    at = np.concatenate(pieces)
    row, end = np.searchsorted(start, at, side="right") - 1, at + len(letters)
    opens = (at == start[row]) | (data[at - 1] == ord(" ")) | (word[0] >= _FIRST_UNSPACED)
    opens &= end <= start[row + 1]
    closes = (end == start[row + 1]) | np.isin(data.take(end, mode="clip"), list(b" ,"))
    rows = distinct(row[opens])
    return rows, np.isin(rows, row[opens & closes])


def _equal_to(strings: Strings, text: str) -> Index:
    """The rows that are just `text`. Ends are compared first, since DOIs start alike."""
    letters = text.encode(errors="replace")
    rows = np.flatnonzero(np.diff(strings.start) == len(letters))
    for shift in reversed(range(len(letters))):
        rows = rows[strings.data[strings.start[rows] + shift] == letters[shift]]
    return rows
