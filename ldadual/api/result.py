"""A result as its users see it. The commands call these methods, and print what they return."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ldadual.columns.table import as_rows
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.query.options import MAX_AUTHORS
from ldadual.store.result import StoredResult

if TYPE_CHECKING:
    from ldadual.explain.explanation import Explanation
    from ldadual.output.graphs import Network
    from ldadual.query.show import Found

Rows = list[dict[str, Any]]


class Result:
    """Who is who in one bibliography. `Result.open` and `disambiguate` give one.

    No method changes it, or its folder. Each imports only what it needs, to start quickly.
    """

    def __init__(self, stored: StoredResult) -> None:
        self._stored = stored

    @classmethod
    def open(cls, path: StrPath) -> "Result":
        """The result that `run` has published in the folder `path`, or one of stage files."""
        return cls(StoredResult.open(path))

    def __repr__(self) -> str:
        records, persons = self._stored.corpus.records, self._stored.persons.groups
        return f"<Result of {records:,} records and {persons:,} persons>"

    def mentions(self) -> Rows:
        """The rows of mentions.csv."""
        return self._table("mentions")

    def persons(self) -> Rows:
        """The rows of persons.csv."""
        return self._table("persons")

    def records(self) -> Rows:
        """The rows of records.csv."""
        return self._table("records")

    def authors(
        self,
        *,
        top: int | None = None,
        sort: str = "works",
        since: int | None = None,
        until: int | None = None,
    ) -> Rows:
        """The ranking of persons by the column `sort`, counting the works of these years."""
        from ldadual.query.authors import Authors
        from ldadual.query.filters import Filter

        ranking = Authors(self._stored, Filter(since, until))
        return as_rows(ranking.columns(ranking.order(sort, top)))

    def write_authors(
        self,
        path: StrPath,
        *,
        top: int | None = None,
        sort: str = "works",
        since: int | None = None,
        until: int | None = None,
    ) -> int:
        """Write that ranking as .csv or .xlsx, and return its number of persons."""
        from ldadual.output.tables import table_format, write_table
        from ldadual.query.authors import Authors
        from ldadual.query.filters import Filter

        self._stored.spare(path)
        table_format(path)
        ranking = Authors(self._stored, Filter(since, until))
        persons = ranking.order(sort, top)
        write_table(path, ranking.columns(persons))
        return len(persons)

    def network(
        self,
        path: StrPath | None = None,
        *,
        min_works: int = 1,
        top: int | None = None,
        max_authors: int = MAX_AUTHORS,
        since: int | None = None,
        until: int | None = None,
    ) -> "Network":
        """The co-author network, with `nodes` and `edges` as lists of dicts.

        With `path`, it is also written: as .gexf, .graphml, Pajek's .net or VOSviewer's .json.
        """
        from ldadual.output.graphs import Network, writer_for
        from ldadual.query.authors import Authors
        from ldadual.query.filters import Filter

        if path is not None:
            writer_for(path)  # refuses an unknown ending before the work is done
            self._stored.spare(path)
        ranking = Authors(self._stored, Filter(since, until))
        made = Network.of(ranking, min_works=min_works, top=top, max_authors=max_authors)
        if path is not None:
            made.write(path)
        return made

    def rewrite(
        self,
        inputs: StrPath | Iterable[StrPath],
        folder: StrPath,
        *,
        drop_duplicates: bool = False,
        keep_unknown: bool = False,
        **reading: Any,
    ) -> list[Path]:
        """Write each input into `folder` with labels in place of names, and return the paths.

        `drop_duplicates` keeps one record of each work. A record that the result lacks is an
        error, unless `keep_unknown`. `reading` takes the options of `ingest`, where they are not
        those that the result was made with.
        """
        from ldadual.rewrite.exports import rewrite

        return rewrite(self._stored, inputs, folder, drop_duplicates, keep_unknown, reading)

    def match(
        self,
        roster: Any = None,
        *,
        records: Any = None,
        works: StrPath | None = None,
        **reading: Any,
    ) -> Rows:
        """Find the persons of a `roster`, or the authors of `records` that are not in the result.

        Each is a path, a list of dicts or a frame. A roster has the column `name`, and any of
        `affiliation`, `email`, `orcid` and `doi`; the works of its persons are written to the .csv
        or .xlsx file `works`. `reading` takes the options of `ingest`, for the records.
        """
        if (roster is None) == (records is None):
            raise UserError("give a roster or records to match, and not both")
        if records is not None:
            from ldadual.match.records import place_records

            if works is not None:
                raise UserError("--works goes with --roster, not with --records")
            return place_records(self._stored, records, reading)
        from ldadual.match.roster import read_roster
        from ldadual.match.staff import WORK_COLUMNS, Staff
        from ldadual.output.tables import columns_of, table_format, write_table

        if any(reading.values()):
            raise UserError("the options for reading go with --records, not with --roster")
        if works is None:
            return Staff(self._stored, read_roster(roster)).rows()
        table_format(works)
        self._stored.spare(works)
        staff = Staff(self._stored, read_roster(roster))
        write_table(works, columns_of(WORK_COLUMNS, staff.works()))
        return staff.rows()

    def show(self, query: str, *, records: int | None = None) -> "Found":
        """The persons behind a name, a label, an id or a mention.

        Of several persons, each lists at most its latest `records` records.
        """
        from ldadual.query.show import show

        return show(self._stored, query, records=records)

    def explain(self, first: str, second: str) -> "Explanation":
        """Why two mentions (`KEY#POSITION`) or persons are together, or apart."""
        from ldadual.explain.explanation import explain

        return explain(self._stored, first, second)

    def _table(self, name: str) -> Rows:
        from ldadual.query.tables import TABLES

        return as_rows(TABLES[name](self._stored))
