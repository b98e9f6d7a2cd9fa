"""Finding persons, records and institutions by a name, id, title or affiliation, or by a part."""

import re
from bisect import bisect_left
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, compress
from typing import Literal

import numpy as np

from ldadual.columns.arrays import (
    Index,
    Int32,
    Int64,
    distinct,
    gather,
    group_by,
    owners,
    tallied,
)
from ldadual.columns.strings import Strings
from ldadual.columns.texts import places_of
from ldadual.corpus.corpus import WordLists
from ldadual.corpus.words import split_words
from ldadual.ingest.record import doi_in
from ldadual.names.parsing import Name, fold, parse_name
from ldadual.query import lookup
from ldadual.query.places import address_counts
from ldadual.query.sql import select
from ldadual.store.result import StoredResult

Of = Literal["persons", "records", "institutions"]

_WHOLE, _EXACT = 1, 2  # how well a name matches; 0 if the query only starts its words
_LONGEST_QUERY = 1_000
_LONGEST_NAME = 4  # words of a query that goes on with an affiliation
_FIRST_UNSPACED = "\u3005"  # Han, kana and Hangul follow, whose names have no spaces


@dataclass
class Hits:
    """The persons, records or institutions that matched in one way, the best first."""

    by: str  # id, key, doi, name, near, title, institution, affiliation, or `both` name and place
    of: Of
    items: Index
    exact: int  # how many of the first items match exactly


@dataclass(eq=False)
class Search:
    """Searches a result by scanning its columns. It needs no index on disk."""

    result: StoredResult

    @cached_property
    def size(self) -> Int64:
        """Mentions by person."""
        return np.diff(self._by_person[0])

    def members(self, person: int | np.integer) -> Int32:
        """A person's mentions, ascending."""
        start, mentions = self._by_person
        return mentions[start[person] : start[person + 1]]

    def find(self, query: str, of: Of | None = None) -> list[Hits]:
        """Return the hits for each way in which `query` matches, those with exact ones first."""
        query = query.strip()[:_LONGEST_QUERY]
        if of == "institutions":
            return [hits for hits in [self._by_institution(query)] if len(hits.items)]
        found = [hits for hits in self._by_identifier(query) if len(hits.items)]
        if query and not found:
            if of != "records":
                found += self._by_name(query)
            if of is None:
                found.append(self._by_institution(query))
            if of != "persons":
                found.append(self._by_title(query))
            if of != "records":
                found.append(self._by_affiliation(query))
                # Near matches don't count: they may take an affiliation's word for a middle name.
                if not any(len(hits.items) for hits in found if hits.by != "near"):
                    both = self._by_name_and_affiliation(query)
                    found = [both] if len(both.items) else found
                found.insert(0, self._by_bare_id(query))
                if not any(len(hits.items) for hits in found):
                    found.append(self._by_typo(query))
        wanted = (hits for hits in found if len(hits.items) and of in (None, hits.of))
        return sorted(wanted, key=lambda hits: not hits.exact)

    def persons_spelled(self, spellings: Index) -> Int32:
        """The persons who use any of these spellings, the largest first."""
        return self._largest_first(self._users(spellings)[0])

    def other_forms(self, name: Name) -> Index:
        """The spellings that may be longer or shorter forms of `name`."""
        if len(name.words) < 2:
            return np.zeros(0, np.int32)
        return lookup.other_forms(self.result.corpus.forms, name)

    def _by_identifier(self, query: str) -> list[Hits]:
        corpus, held = self.result.corpus, lookup.persons_identified(self.result, query)
        with_doi = lookup.rows_equal_to(corpus.dois, doi) if (doi := doi_in(query)) else held[:0]
        with_key = np.setdiff1d([corpus.find_record(query)], [-1, *with_doi])
        groups: list[tuple[str, Of, Index]] = [
            ("id", "persons", self._largest_first(held)),
            ("doi", "records", with_doi),
            ("key", "records", with_key),
        ]
        return [Hits(by, of, items, len(items)) for by, of, items in groups]

    def _by_bare_id(self, query: str) -> Hits:
        """Match a vendor's id without its scheme. Any number may be one, so other hits stay."""
        mentions = lookup.mentions_with_id(self.result.corpus, query, bare=True)
        persons = self._largest_first(self.result.persons.label[mentions])
        return Hits("id", "persons", persons, len(persons))

    def _by_name(self, query: str) -> list[Hits]:
        """The persons with a name that fits the query, and those with other forms of that name.

        Among equal matches, the person who uses such a name most comes first.
        """
        corpus, words = self.result.corpus, _name_words(query)
        if not words:
            return []
        exact = np.flatnonzero(corpus.spelling_name == lookup.find_name(corpus, query))
        typed = Name.from_form(corpus.forms[exact[0]]) if len(exact) else parse_name(query)
        fitting, whole = _word_matches(corpus.forms, words)
        initials, certain = _as_initials(query)
        if initials and (certain or not len(fitting)):
            extended = lookup.other_forms(corpus.forms, initials, shorter=False)
            # Taken as the start of any word, the W of `W. Wang` would fit a surname too.
            if len(extended):
                fitting, typed = np.append(extended, whole), initials
        spellings = distinct(np.append(fitting, exact))
        levels = np.select([np.isin(spellings, each) for each in (exact, whole)], [_EXACT, _WHOLE])

        person, start = self._users(spellings)
        level = levels[owners(start)]
        renamed, names = self._renamed
        for row in _word_matches(names, words)[0]:
            person = np.append(person, np.int32(renamed[row]))
            level = np.append(level, _EXACT if names[row].split() == words else _WHOLE)
        ranked = select(
            """SELECT person, max(level) AS best
               FROM (SELECT person, level, count(*) AS uses FROM matches GROUP BY ALL)
               GROUP BY person ORDER BY best DESC, arg_max(uses, level) DESC, person""",
            matches={"person": person, "level": level},
        )
        found = [Hits("name", "persons", ranked["person"], int(np.sum(ranked["best"] == _EXACT)))]
        if len(words) > 1:
            near = self.persons_spelled(self.other_forms(typed))
            found.append(Hits("near", "persons", near[~np.isin(near, ranked["person"])], 0))
        return found

    def _by_name_and_affiliation(self, query: str) -> Hits:
        """Match a query such as `Wei Wang Tsinghua`, trying the longest name first."""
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
        names = [lookup.find_name(corpus, near) for near in lookup.near_names(corpus, query)]
        spellings = np.flatnonzero(np.isin(corpus.spelling_name, names))
        return Hits("near", "persons", self.persons_spelled(spellings), 0)

    def _by_title(self, query: str) -> Hits:
        """Match titles that have the query's words. Those with fewest other words come first."""
        corpus = self.result.corpus
        if not split_words(query):  # only numbers and stop words, which no list of words holds
            records = lookup.rows_equal_to(corpus.titles, query)
            return Hits("title", "records", records, len(records))
        records, others = self._with_telling_words(corpus.title_words, query)
        exact = others == 0
        typed = _letters(query)
        exact[exact] = [_letters(title) == typed for title in corpus.titles.take(records[exact])]
        order = np.lexsort((-corpus.year[records], others, ~exact))
        return Hits("title", "records", records[order], int(exact.sum()))

    def _by_institution(self, query: str) -> Hits:
        """Match institutions by name, spelling or ROR id. Those with most addresses come first."""
        found, words = self.result.institutions, _institution_words(query)
        if not words or not len(found.names):
            return Hits("institution", "institutions", np.zeros(0, np.int32), 0)
        texts, owner = self._institution_texts
        exact = distinct(owner[lookup.rows_equal_to(texts, " ".join(words))])
        fitting = distinct(owner[_word_matches(texts, words)[0]])
        order = np.lexsort((-address_counts(found)[fitting], ~np.isin(fitting, exact)))
        return Hits("institution", "institutions", fitting[order], len(exact))

    def _by_affiliation(self, query: str) -> Hits:
        """Match persons by their affiliations. Those with most such mentions come first."""
        corpus = self.result.corpus
        rows, others = self._with_telling_words(corpus.affiliation_words, query)
        if not len(rows):
            return Hits("affiliation", "persons", rows, 0)
        ranked = select(
            """SELECT person, bool_or(exact) AS exactly
               FROM mentions JOIN fitting USING (affiliation)
               GROUP BY person ORDER BY exactly DESC, count(*) DESC, person""",
            mentions={"person": self.result.persons.label, "affiliation": corpus.affiliation},
            fitting={"affiliation": rows, "exact": others == 0},
        )
        return Hits("affiliation", "persons", ranked["person"], int(ranked["exactly"].sum()))

    def _with_telling_words(self, lists: WordLists, query: str) -> tuple[Index, Index]:
        """Find the rows with all the query's words, the last of which may be unfinished.

        Also return each row's number of other words. This scans the words' numbers, since SQL takes
        several times as long to scan the texts of all titles.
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

    def _users(self, spellings: Index) -> tuple[Int32, Int64]:
        """The person of each mention of these spellings, and each spelling's offsets."""
        start, mentions = self._by_spelling
        taken, taken_start = gather(mentions, start, spellings)
        return self.result.persons.label[taken], taken_start

    # A page asks for dozens of persons and spellings. In SQL each would scan all mentions.
    @cached_property
    def _by_person(self) -> tuple[Int64, Int32]:
        return group_by(self.result.persons.label, len(self.result.ids))

    @cached_property
    def _by_spelling(self) -> tuple[Int64, Int32]:
        return group_by(self.result.corpus.spelling, len(self.result.corpus.spellings))

    @cached_property
    def _institution_texts(self) -> tuple[Strings, Index]:
        """The words of every name, ROR id and spelling, and the institution that has each."""
        found = self.result.institutions
        spellings, each = found.spellings, np.arange(len(found.names))
        texts = chain(found.names, found.ror, spellings.values.take(spellings.item))
        worded = Strings.of(" ".join(_institution_words(text)) for text in texts)
        return worded, np.concatenate([each, each, owners(spellings.start)])

    @cached_property
    def _renamed(self) -> tuple[list[int], Strings]:
        """The persons whom a curator has named, and the words of those names."""
        ids, stored = self.result.ids, self.result.corrections
        named = (
            ids.find(row.mention) for row in (stored.rows if stored else []) if row.action == "name"
        )
        persons = [person for person in named if person >= 0]
        return persons, Strings.of(" ".join(_name_words(ids.names[person])) for person in persons)


def _word_matches(texts: Strings, words: list[str]) -> tuple[Index, Index]:
    """Find the rows in which each of `words` starts a different word.

    Also return those of them in which all are whole words.
    """
    rows, whole = np.arange(len(texts)), np.ones(len(texts), bool)
    for word in sorted(set(words), key=len, reverse=True):
        row, at = places_of(texts, lookup.utf8(word))
        end = at + len(lookup.utf8(word))
        opens = (at == texts.start[row]) | (texts.data[at - 1] == ord(" "))
        closes = (end == texts.start[row + 1]) | np.isin(
            texts.data.take(end, mode="clip"), [*b" ,"]
        )
        kept, starts = tallied(row[opens | (word[0] >= _FIRST_UNSPACED)])
        # `w wang` asks for two words that start with a W.
        kept = kept[starts >= sum(other.startswith(word) for other in words)]
        whole = whole[kept] & np.isin(kept, row[opens & closes])
        rows, texts = rows[kept], texts.take(kept)
    return rows, rows[whole]


def _as_initials(query: str) -> tuple[Name | None, bool]:
    """Read the query as initials and a surname, as in `W. Wang` or `Ciampi IA`, if it can be.

    Also tell whether its capitals or full stops make that reading certain.
    """
    parts = re.findall(r"[^\s,;.-]+", query)
    short = [len(part) <= (3 if len(parts) == 2 else 1) for part in parts]
    shown = [
        brief and (f"{part}." in query or part.isupper() and not query.isupper())
        for part, brief in zip(parts, short, strict=True)
    ]
    is_initial = shown if any(shown) else short
    initials = "".join(fold(part) for part in compress(parts, is_initial))
    others = _name_words(" ".join(p for p, flag in zip(parts, is_initial, strict=True) if not flag))
    if not initials or not others:
        return None, False
    if len(others) > 1:  # as in `Tavi K. Morlund`, whose order the parser knows
        return parse_name(query), any(shown)
    return Name((*initials, *others)), any(shown)


def _name_words(text: str) -> list[str]:
    return re.findall(r"[^\s,.;()-]+", re.sub("['’]", "", fold(text)))


def _institution_words(text: str) -> list[str]:
    return _name_words(text.removeprefix("https://").removeprefix("ror.org/"))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", fold(text))
