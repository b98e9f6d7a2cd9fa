"""Join persons onto a user's own frame, by reading it as `ingest` does and finding its records."""

from collections.abc import Iterator, Mapping
from typing import Any

from ldadual.errors import UserError
from ldadual.files.text import TextFile
from ldadual.ingest.formats import table
from ldadual.ingest.formats.author_rows import byline_places
from ldadual.ingest.formats.detection import detect
from ldadual.ingest.formats.sources import read_items
from ldadual.ingest.frames import Row, frame_of_records, is_pandas, is_polars, plain_rows
from ldadual.ingest.record import Item, Record
from ldadual.rewrite.finder import Finder
from ldadual.store.result import StoredResult

# The columns that are added, and their types.
_ADDED = {
    "mention": str,
    "spelling": str,
    "person": str,
    "label": str,
    "confidence": float,
    "work": str,
}

# The rows of a record, each with the indices of the authors that it names.
RowsOfRecord = list[tuple[int, range]]


def join_persons(result: StoredResult, frame: Any, prefix: str, reading: Mapping[str, Any]) -> Any:
    """See `Result.join`."""
    if is_polars(frame):
        frame = frame.lazy().collect()
    elif isinstance(frame, Iterator):
        frame = list(frame)
    rows = list(plain_rows(frame, "record"))
    names = [prefix + name for name in _ADDED]
    if taken := sorted({header for row in rows for header in row}.intersection(names)):
        raise UserError(
            f"the records have a column called {taken[0]} already; drop it, or give a prefix"
        )

    named = _mentions_by_row(result, rows, reading) if rows else {}
    pairs = [(row, one) for row in range(len(rows)) for one in named.get(row) or [(-1, "")]]
    order = [row for row, _ in pairs]
    added = [_cells(result, mention, spelling) for _, (mention, spelling) in pairs]
    columns = {name: [cells[n] for cells in added] for n, name in enumerate(names)}
    if is_pandas(frame):
        return frame.iloc[order].assign(**columns)
    if is_polars(frame):
        schema = dict(zip(names, _ADDED.values(), strict=True))
        return frame[order].hstack(type(frame)(columns, schema=schema))
    given = list(frame)
    return [
        {**given[row], **dict(zip(names, cells, strict=True))}
        for row, cells in zip(order, added, strict=True)
    ]


def _cells(result: StoredResult, mention: int, spelling: str) -> tuple[Any, ...]:
    if mention < 0:
        return None, spelling or None, None, None, None, None
    corpus, person = result.corpus, int(result.persons.label[mention])
    return (
        corpus.mention_key(mention),
        spelling,
        result.ids[person],
        result.labels[person],
        round(float(result.persons.confidence[mention]), 3),
        corpus.keys[corpus.work[corpus.record[mention]]],
    )


def _mentions_by_row(
    result: StoredResult, rows: list[Row], reading: Mapping[str, Any]
) -> dict[int, list[tuple[int, str]]]:
    """For each row that names authors: the mention of each, or -1, and its name in the row."""
    finder = Finder(result, reading, "given no persons")
    columns = finder.reading.get("columns") or {}
    file = frame_of_records("records", rows, columns).open()
    format = finder.reading.get("format") or detect(file, columns)
    sound = [
        (record, own)
        for item, own in _items(file, format, columns, finder.reading.get("author_separator"))
        if (record := finder.sound_record(file, item))
    ]
    found = finder.find(file, format, [record for record, _ in sound], None)
    return {
        row: [(known.mentions[n] if known else -1, record.authors[n].name) for n in authors]
        for (record, own), known in zip(sound, found, strict=True)
        for row, authors in own
    }


def _items(
    file: TextFile, format: str, columns: Mapping[str, str], separator: str | None
) -> Iterator[tuple[Item, RowsOfRecord]]:
    if format != "table":
        for item in read_items(file, format, columns, separator):
            yield item, _one_row(item)
        return
    _, layout, rows = table.open_table(file, columns, separator)
    for item, own in table.with_rows(file, layout, rows):
        if len(own) == 1:
            yield item, _one_row(item)
        else:
            places = zip(own, byline_places(own), strict=True)
            yield item, [(_index(file.place(r.row.line)), range(n, n + 1)) for r, n in places]


def _one_row(item: Item) -> RowsOfRecord:
    return [(_index(item.place), range(len(item.authors)))] if isinstance(item, Record) else []


def _index(place: str) -> int:
    """The index in the frame of a place such as `row 3` or `line 3`, which counts from 1."""
    return int(place.split()[1]) - 1
