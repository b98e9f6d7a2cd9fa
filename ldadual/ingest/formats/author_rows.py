"""Make records of a table that has a row for each author of a paper, as databases export them."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import replace
from itertools import chain, groupby, islice, pairwise
from typing import NamedTuple

from ldadual.files.tables import RawRow, whole_number
from ldadual.ingest.duplicates.titles import Title
from ldadual.ingest.formats.columns import Layout
from ldadual.ingest.record import Author, Item, Record
from ldadual.names.parsing import parse_name

# All three were chosen by hand.
_SAMPLE_ROWS = 2_000
_MOST_WITH_LISTS = 0.25  # of the rows; a name such as `Lund and Sons` is read as a list
_LEAST_WITH_COAUTHORS = 0.1  # of the rows; fewer may share their titles by chance


class ReadRow(NamedTuple):
    row: RawRow
    item: Item
    author: Author | None  # if it has exactly one
    position: int | None  # on the byline, if the table states it

    @classmethod
    def of(cls, row: RawRow, item: Item, layout: Layout) -> "ReadRow":
        if not isinstance(item, Record) or len(item.authors) != 1:
            return cls(row, item, None, None)
        return cls(row, item, item.authors[0], whole_number(layout.cell(row.cells, "position")))

    def repeats(self, other: "ReadRow") -> bool:
        """Tell whether both rows are one author's. With a position, affiliations may differ."""
        if self.position is None or not self.author or not other.author:
            return self.author == other.author
        return (self.position, self.author.name) == (other.position, other.author.name)


def papers_in(rows: Iterator[ReadRow]) -> Iterator[tuple[Item, list[ReadRow]]]:
    """Yield each record with its rows, which are in the order of its byline.

    Adjacent rows with one author each and one key or DOI are a paper in any table. In a table that
    plainly has a row for each author, they need no key, and may stand anywhere.
    """
    held = list(islice(rows, _SAMPLE_ROWS))
    lists = sum(isinstance(row.item, Record) and len(row.item.authors) > 1 for row in held)
    papers: Iterable[list[ReadRow]] = []
    if lists <= _MOST_WITH_LISTS * len(held):
        held += rows
        papers = _gathered(held)
    papers = papers or (list(own) for _, own in groupby(chain(held, rows), _keyed_paper))
    for own in papers:
        if all(row.position is not None for row in own):
            own.sort(key=lambda row: row.position or 0)
        yield _combined(own), own


def byline_places(rows: list[ReadRow]) -> list[int]:
    """For each row of one paper, the index of its author in the record."""
    places = [0]
    for before, row in pairwise(rows):
        places.append(places[-1] + (not row.repeats(before)))
    return places


def _keyed_paper(row: ReadRow) -> Hashable:
    """Return a key that is equal for the rows of one paper. A lone row's is its line number."""
    item = row.item
    if isinstance(item, Record) and row.author and (item.key or item.doi):
        return item.key, item.doi, item.title, item.year
    return row.row.line


def _any_paper(row: ReadRow) -> Hashable:
    """Like `_keyed_paper`, but a title and a place may stand in for the key."""
    item = row.item
    if not isinstance(item, Record) or len(item.authors) > 1:
        return row.row.line
    if item.key or item.doi:
        return item.key, item.doi, item.title, item.year
    if item.pubmed or (item.title and (item.pages or not Title(item.title).recurs)):
        return item.pubmed, item.title, item.year, item.venue, item.volume, item.issue, item.pages
    return row.row.line


def _gathered(rows: list[ReadRow]) -> list[list[ReadRow]]:
    """Group the rows by paper, wherever they stand. Return none if few papers have co-authors.

    A row whose author is blank is left out, unless its paper has no other kind.
    """
    paper_of = list(map(_any_paper, rows))
    by_paper = defaultdict(list)
    for paper, row in zip(paper_of, rows, strict=True):
        by_paper[paper].append(row)
    papers = [[row for row in own if row.author] or own[:1] for own in by_paper.values()]
    if sum(len(own) for own in papers if _has_coauthors(own)) < _LEAST_WITH_COAUTHORS * len(rows):
        return []
    in_order = len(papers) == sum(1 for _ in groupby(paper_of))
    return papers if in_order else list(map(_with_repeats_adjacent, papers))


def _has_coauthors(rows: list[ReadRow]) -> bool:
    """Tell whether the rows have several surnames. With one, they may be duplicates of a paper."""
    names = {row.author.name for row in rows if row.author}
    return len(names) > 1 and len({parse_name(name).surname for name in names}) > 1


def _with_repeats_adjacent(rows: list[ReadRow]) -> list[ReadRow]:
    by_author = defaultdict(list)
    for row in rows:
        by_author[repr(row.author)].append(row)
    return list(chain.from_iterable(by_author.values()))


def _combined(rows: list[ReadRow]) -> Item:
    first = rows[0].item
    if len(rows) == 1 or not isinstance(first, Record):
        return first
    listings = defaultdict(list)
    for place, row in zip(byline_places(rows), rows, strict=True):
        if row.author:
            listings[place].append(row.author)
    authors = []
    for own in listings.values():
        affiliations = dict.fromkeys(author.affiliation for author in own if author.affiliation)
        authors.append(replace(own[0], affiliation="; ".join(affiliations)))
    return replace(first, authors=authors)
