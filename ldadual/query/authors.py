"""The persons with their figures: persons.csv, and the ranking of authors."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ldadual.columns.arrays import Index, Int32, offsets, owners, take_rows
from ldadual.columns.dictionary import Labels, Lists, used_rows
from ldadual.columns.packed import distinct_pairs
from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns, joined
from ldadual.columns.texts import first_equal, look_up
from ldadual.corpus.addresses import Addresses
from ldadual.ids.artifact import id_texts
from ldadual.query.figures import Credits
from ldadual.query.options import SORTS
from ldadual.query.ranking import Ranking
from ldadual.query.sql import LazyColumns, select

_OF_PERSONS = ("records", "first_year", "last_year", "works", "citations", "h_index")
_OF_AUTHORS = ("fractional", "first_author", "last_author", "active_years")


class Authorships(Credits):
    """The credits of persons: one for each mention."""

    @property
    def table(self) -> LazyColumns:
        start, authors, record = self.works.corpus.mention_start, self.works.authors, self.record
        return {
            **super().table,
            "share": lambda: 1 / authors[record],
            "is_first": lambda: self.source == start[record],
            # A sole author is first, and not last.
            "is_last": lambda: (self.source == start[record + 1] - 1) & (authors[record] > 1),
        }


class Authors(Ranking):
    KEY, MEMBERS, SORTS = "person", "persons", SORTS

    def persons_table(self) -> Columns:
        """Every person, with the columns of persons.csv."""
        return self._described(np.arange(self.credits.members), self.credits)

    def columns(self, members: Index) -> Columns:
        credits = self.credits.of_members(members)
        spelling = credits.most_frequent(self._spelling(credits))
        return {
            **self._described(members, credits),
            **credits.figures(_OF_AUTHORS),
            "main_spelling": Labels(self.result.corpus.spellings, spelling),
            **self._by_spelling(spelling),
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
        """Vendors write one address in many ways, so the most frequent institution is found first.
        Of its addresses, the most frequent that names a country is taken."""
        corpus = self.result.corpus
        if not len(corpus.affiliations):
            return dict.fromkeys(("affiliation", "country"), Labels.blank(credits.members))
        lists = corpus.mention_affiliations
        start, items = take_rows(lists.start, credits.source)
        places, item = owners(start), lists.item[items]
        each = replace(
            credits, member=credits.member[places], record=credits.record[places], source=item
        )
        used, moved = used_rows(len(lists.values), item)
        addresses = Addresses.of(lists.values.take(used))
        countries, key = addresses.country, look_up(addresses.keys.index, addresses.institution)
        institution, row = key[moved[item]] + 1, each.member
        kept = institution == each.most_frequent(institution)[row]
        located = kept & (countries.index[moved[item]] >= 0)
        kept &= located | (np.bincount(row[located], minlength=credits.members) == 0)[row]
        main = each.most_frequent(np.where(kept, item, -1))
        return {
            "affiliation": Labels(lists.values, main),
            "country": Labels(countries.values, look_up(countries.index, moved[main])),
        }

    def _by_spelling(self, spelling: Index) -> Columns:
        """For each of these spellings, the works that have it, and the persons who use it."""
        wanted = np.zeros(len(self._first_equal), bool)
        wanted[spelling] = True
        wanted = wanted[self._first_equal][self.result.corpus.spelling]
        credits = self.credits.where(wanted[self.credits.source])
        return {
            **select(
                """SELECT works_by_spelling, persons_by_spelling
                   FROM asked JOIN (
                       SELECT spelling, count(DISTINCT work) AS works_by_spelling,
                              count(DISTINCT member) AS persons_by_spelling
                       FROM credits GROUP BY spelling) USING (spelling)
                   ORDER BY place""",
                asked={"spelling": spelling, "place": np.arange(len(spelling))},
                credits={**credits.table, "spelling": self._spelling(credits)},
            )
        }

    def _spelling(self, credits: Credits) -> Int32:
        return self._first_equal[self.result.corpus.spelling[credits.source]]

    @cached_property
    def _first_equal(self) -> Int32:
        """One text can be two spellings of the corpus. In the tables, the first stands for both."""
        return first_equal(self.result.corpus.spellings)

    def _all_credits(self) -> Credits:
        corpus, person = self.result.corpus, self.result.persons.label
        mentions = np.arange(corpus.mentions, dtype=np.int32)
        return Authorships(self.works, len(self.result.ids), person, corpus.record, mentions)

    def _ids(self) -> Index:
        return self.result.ids.number

    def _texts(self, column: str) -> Strings | None:
        return {"label": self.result.labels, "name": self.result.ids.names}.get(column)


def _listed(credits: Credits, texts: Strings, columns: Sequence[Index]) -> Lists:
    """By member, each of the `texts` that some columns by credit point to, in their order."""
    member, item = distinct_pairs(
        np.concatenate([credits.member[column >= 0] for column in columns]),
        np.concatenate([column[column >= 0] for column in columns]),
    )
    return Lists(texts, offsets(np.bincount(member, minlength=credits.members)), item)
