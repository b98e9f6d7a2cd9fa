"""The persons with their figures: persons.csv, and the ranking of authors."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import (
    Bool,
    Index,
    Int32,
    Int64,
    counts_of,
    found_in,
    look_up,
    offsets,
)
from ldadual.columns.dictionary import Labels, Lists
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns, joined
from ldadual.columns.texts import first_equal
from ldadual.ids.artifact import id_texts
from ldadual.ids.overlaps import count_pairs
from ldadual.query.figures import Credits
from ldadual.query.options import SORTS
from ldadual.query.ranking import Ranking
from ldadual.query.sql import LazyColumns, select

_OF_PERSONS = ("records", "first_year", "last_year", "works", "citations", "h_index")
_OF_AUTHORS = ("fractional", "first_author", "last_author", "active_years", "retracted")


class Authorships(Credits):
    """The credits of persons: one for each mention."""

    @property
    def table(self) -> LazyColumns:
        works, record = self.works, self.record
        return {
            **super().table,
            "share": lambda: (self._place > 0) / works.authors[record],
            "first_author": lambda: self._place == 1,
            # A sole author is first, and not last.
            "last_author": lambda: (
                (self._place == works.authors[record].clip(2)) & ~works.truncated[record]
            ),
        }

    @cached_property
    def _place(self) -> Index:
        """Each mention's place among the persons of its byline, from 1; or 0 for a group."""
        corpus, groups = self.works.corpus, self.works.groups
        start = corpus.mention_start[self.record]
        place = self.source - start + 1
        has_group = np.zeros(corpus.records, bool)
        has_group[corpus.record[groups]] = True
        rows = np.flatnonzero(has_group[self.record])
        mention = self.source[rows]
        before = np.searchsorted(groups, mention) - np.searchsorted(groups, start[rows])
        place[rows] = (place[rows] - before) * ~np.isin(mention, groups)
        return place


class Authors(Ranking):
    KEY, MEMBERS, SORTS = "person", "persons", SORTS

    def persons_table(self, persons: slice) -> Columns:
        """Compute the rows of persons.csv for a range of persons. No filter applies."""
        label, numbers = self.result.persons.label, np.arange(persons.start, persons.stop)
        mentions = np.flatnonzero((label >= persons.start) & (label < persons.stop))
        member, record = label[mentions] - persons.start, self.result.corpus.record[mentions]
        credits = Authorships(self.works, len(numbers), member, record.astype(np.intp), mentions)
        return self._described(numbers, credits)

    def columns(self, members: Index) -> Columns:
        credits = self.credits.of_members(members)
        spelling = credits.most_frequent(self._spelling(credits))
        described = self._described(members, credits)
        institution, figures = described.pop("institution"), credits.figures(_OF_AUTHORS)
        return {
            **described,
            **{name: figures[name] for name in _OF_AUTHORS[:-1]},
            "main_spelling": Labels(self.result.corpus.spellings, spelling),
            **self._by_spelling(spelling),
            "retracted": figures["retracted"],
            "institution": institution,
        }

    def _described(self, persons: Index, credits: Credits) -> Columns:
        corpus, ids, known = self.result.corpus, self.result.ids, self.result.corpus.ids
        figures, mentions = credits.figures(_OF_PERSONS), credits.source
        source_ids = _listed(credits, known.values, [known.dblp[mentions], known.vendor[mentions]])
        return {
            "person": id_texts(ids.number[persons]),
            "name": ids.names.take(persons),
            "spellings": _listed(credits, corpus.spellings, [self._spelling(credits)]),
            **{name: figures[name] for name in _OF_PERSONS[:3]},
            "label": self.result.labels.take(persons),
            **{name: figures[name] for name in _OF_PERSONS[3:]},
            "orcid": Labels(known.values, credits.most_frequent(known.orcid[mentions])),
            "source_ids": joined(known.values.take(source_ids.item), source_ids.start, "; "),
            **self._main_affiliation(credits),
        }

    def _main_affiliation(self, credits: Credits) -> Columns:
        """Choose each person's main institution, and then its most frequent address.

        The institution comes first because vendors write one address in many ways. An address that
        names a country is preferred.
        """
        found = self.result.institutions
        tied, mention = self._tied_addresses
        credit, row = found_in(credits.source.astype(np.int64), mention)
        each, row = credits.take(credit), tied[row]
        affiliation, institution, country = (
            self.addresses[name][row] for name in ("affiliation", "institution", "country")
        )
        main = each.most_frequent(institution)
        kept = institution == main[each.member]
        located = counts_of(each.member[kept & (country >= 0)], each.members) > 0
        kept &= (country >= 0) | ~located[each.member]
        address = each.most_frequent(np.where(kept, affiliation, -1))
        country = np.where(kept & (affiliation == address[each.member]), country, -1)
        return {
            "affiliation": Labels(found.affiliations, address),
            "country": Labels(found.country_names, each.most_frequent(country)),
            "institution": Labels(found.names, main),
        }

    @cached_property
    def _tied_addresses(self) -> tuple[Int64, Int64]:
        """The rows of `addresses` that are tied to a mention, and those mentions, which ascend."""
        tied = np.flatnonzero(self.addresses["mention"] >= 0)
        return tied, self.addresses["mention"][tied].astype(np.int64)

    def _by_spelling(self, spelling: Index) -> Columns:
        """Count for each of these spellings the works that have it, and the persons who use it."""
        wanted = np.zeros(len(self._first_equal), bool)
        wanted[spelling] = True
        wanted = wanted[self._first_equal][self.result.corpus.spelling]
        credits = self.credits.where(wanted[self.credits.source])
        return {
            **select(
                """SELECT works_by_spelling, persons_by_spelling
                   FROM asked JOIN (
                       SELECT spelling, count(DISTINCT work) FILTER (is_work) AS works_by_spelling,
                              count(DISTINCT member) FILTER (is_work) AS persons_by_spelling
                       FROM credits GROUP BY spelling) USING (spelling)
                   ORDER BY place""",
                asked={"spelling": spelling, "place": np.arange(len(spelling))},
                credits={**credits.table, "spelling": self._spelling(credits)},
            )
        }

    def _spelling(self, credits: Credits) -> Int32:
        return look_up(self._first_equal, self.result.corpus.spelling[credits.source])

    @cached_property
    def _first_equal(self) -> Int32:
        """Map each spelling to the first with the same text, as tables show a text once."""
        return first_equal(self.result.corpus.spellings)

    def _all_credits(self) -> Credits:
        corpus, person = self.result.corpus, self.result.persons.label
        mentions = np.arange(corpus.mentions, dtype=np.int32)
        return Authorships(self.works, len(self.result.ids), person, corpus.record, mentions)

    def _located(self, credits: Credits, there: Bool) -> Bool:
        """Judge by the author's own addresses on a work, or else by those tied to no author."""
        return select(
            """WITH at_work AS (
                   SELECT person, work, bool_or(there) AS there FROM addresses GROUP BY ALL)
               SELECT coalesce(own.there, untied.there, false) AS located
               FROM credits
               LEFT JOIN at_work own ON own.work = credits.work AND own.person = member
               LEFT JOIN at_work untied ON untied.work = credits.work AND untied.person IS NULL
               ORDER BY source""",
            addresses={**self.addresses, "there": there},
            credits={**credits.table, "source": credits.source},
        )["located"].astype(np.bool_)

    def _ids(self) -> Index:
        return self.result.ids.number

    def _texts(self, column: str) -> Strings | None:
        return {"label": self.result.labels, "name": self.result.ids.names}.get(column)


def _listed(credits: Credits, texts: Strings, columns: Sequence[Index]) -> Lists:
    """List for each member the distinct `texts` that its credits point to in these columns."""
    member, item = np.tile(credits.member, len(columns)), np.concatenate(columns)
    member, item, _ = count_pairs(member[item >= 0], item[item >= 0])
    return Lists(texts, offsets(counts_of(member, credits.members)), item)
