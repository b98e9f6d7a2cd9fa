"""A result as its users see it. The commands call these methods, and print what they return."""

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from ldadual.columns.table import as_rows
from ldadual.errors import UserError
from ldadual.files.artifacts import StrPath
from ldadual.query.options import FILTERS, MAX_AUTHORS
from ldadual.store.result import StoredResult

if TYPE_CHECKING:
    from ldadual.explain.explanation import Explanation
    from ldadual.output.graphs import Network
    from ldadual.query.ranking import Ranking
    from ldadual.query.show import Answer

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

    def affiliations(self) -> Rows:
        """The rows of affiliations.csv."""
        return self._table("affiliations")

    def authors(self, *, top: int | None = None, sort: str = "works", **filters: Any) -> Rows:
        """The ranking of persons by the column `sort`.

        Here and below, `filters` are any of `since`, `until`, `type`, `institution` and `country`.
        The last three take one text or several.
        """
        return self._ranked("persons", top, sort, filters)

    def institutions(self, *, top: int | None = None, sort: str = "works", **filters: Any) -> Rows:
        """The ranking of institutions by the column `sort`."""
        return self._ranked("institutions", top, sort, filters)

    def countries(self, *, top: int | None = None, sort: str = "works", **filters: Any) -> Rows:
        """The ranking of countries by the column `sort`."""
        return self._ranked("countries", top, sort, filters)

    def write_authors(self, path: StrPath, **options: Any) -> int:
        """Write the rows of `authors(**options)` as .csv or .xlsx, and return their number."""
        return self._write_ranking("persons", path, **options)

    def write_institutions(self, path: StrPath, **options: Any) -> int:
        """The same for `institutions`."""
        return self._write_ranking("institutions", path, **options)

    def write_countries(self, path: StrPath, **options: Any) -> int:
        """The same for `countries`."""
        return self._write_ranking("countries", path, **options)

    def coverage(self, of: str = "institutions", **filters: Any) -> dict[str, int]:
        """Count the works that the ranking `of` institutions or countries rests on.

        The keys are `works`, `without_address`, and `unresolved` for those whose addresses name no
        such place.
        """
        from ldadual.query.places import Places

        if not isinstance(ranking := self._ranking(of, filters), Places):
            raise UserError("coverage is of institutions or of countries")
        return ranking.coverage()

    def network(
        self,
        path: StrPath | None = None,
        *,
        of: str = "persons",
        min_works: int = 1,
        top: int | None = None,
        max_authors: int | Literal["auto"] | None = "auto",
        **filters: Any,
    ) -> "Network":
        """The network `of` persons, institutions or countries, with the rows `nodes` and `edges`.

        With `path`, it is also written: as .gexf, .graphml, Pajek's .net or VOSviewer's .json.
        A work with more than `max_authors` makes no edges: by default, 25 for persons and no limit
        for places.
        """
        from ldadual.output.graphs import Network, writer_for

        if path is not None:
            writer_for(path)  # refuses an unknown ending before the work is done
            self._stored.spare(path)
        ranking = self._ranking(of, filters)
        if max_authors == "auto":
            max_authors = MAX_AUTHORS if of == "persons" else None
        made = Network.of(ranking, min_works=min_works, top=top, max_authors=max_authors)
        if path is not None:
            made.write(path)
        return made

    def combine(
        self,
        inputs: StrPath | Iterable[StrPath],
        path: StrPath,
        *,
        skip_unknown: bool = False,
        **reading: Any,
    ) -> int:
        """Write one record of each work in `inputs` to `path`, and return their number.

        The ending chooses Web of Science's plain text (.txt), Scopus's table (.csv) or RIS (.ris).
        A record that the result lacks is an error, unless `skip_unknown`. `reading` is as for
        `rewrite`.
        """
        from ldadual.rewrite.combine.command import combine

        return combine(self._stored, inputs, path, skip_unknown, reading)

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
        totals: StrPath | None = None,
        by: str | None = None,
        employed: bool = False,
        **options: Any,
    ) -> Rows:
        """Find the persons of a `roster`, or the authors of `records` that are not in the result.

        Each is a path, a list of dicts or a frame; the rows returned for a roster are a roster
        too. Its people's `works` and `totals` are written to .csv or .xlsx files, the totals for
        each row or `by` one of its columns. `employed` counts only the years of employment.
        `options` are the filters for a roster, or those of `ingest` for records.
        """
        filters = {name: options.pop(name) for name in FILTERS if name in options}
        if (roster is None) == (records is None):
            raise UserError("give a roster or records to match, and not both")
        if records is not None:
            from ldadual.match.records import place_records

            if any([works, totals, by, employed, *filters.values()]):
                raise UserError("--works, --totals and the filters go with --roster, not --records")
            return place_records(self._stored, records, options)
        from ldadual.match.command import staff_report
        from ldadual.query.filters import Filter

        if any(options.values()):
            raise UserError("the options for reading go with --records, not with --roster")
        return staff_report(self._stored, roster, Filter(**filters), employed, works, totals, by)

    def join(self, records: Any, *, prefix: str = "", **reading: Any) -> Any:
        """Return the frame or list of dicts `records`, with a row for each author that a row names.

        The columns `mention`, `spelling`, `person`, `label`, `confidence` and `work` are added,
        each after the `prefix`. The rows keep their order, and one without a known author is kept.
        `reading` is as for `rewrite`.
        """
        from ldadual.api.joining import join_persons

        return join_persons(self._stored, records, prefix, reading)

    def show(self, query: str, *, records: int | None = None) -> "Answer":
        """The persons behind a name, a label, an id or a mention.

        Of several persons, each lists at most its latest `records` records.
        """
        from ldadual.query.show import show

        return show(self._stored, query, records=records)

    def explain(self, first: str, second: str) -> "Explanation":
        """Why two mentions (`KEY#POSITION`) or persons are together, or apart."""
        from ldadual.explain.explanation import explain

        return explain(self._stored, first, second)

    def _ranking(self, of: str, filters: dict[str, Any]) -> "Ranking":
        from ldadual.query.filters import Filter
        from ldadual.query.tables import RANKINGS

        if of not in RANKINGS:
            raise UserError(f"there is no ranking of {of!r}; choose from {', '.join(RANKINGS)}")
        return RANKINGS[of](self._stored, Filter(**filters))

    def _ranked(self, of: str, top: int | None, sort: str, filters: dict[str, Any]) -> Rows:
        ranking = self._ranking(of, filters)
        return as_rows(ranking.columns(ranking.order(sort, top)))

    def _write_ranking(
        self, of: str, path: StrPath, top: int | None = None, sort: str = "works", **filters: Any
    ) -> int:
        from ldadual.output.tables import table_format, write_table

        self._stored.spare(path)
        table_format(path)
        ranking = self._ranking(of, filters)
        members = ranking.order(sort, top)
        write_table(path, ranking.columns(members))
        return len(members)

    def _table(self, name: str) -> Rows:
        from ldadual.query.tables import TABLES

        return as_rows(TABLES[name](self._stored).whole())
