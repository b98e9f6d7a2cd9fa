"""Choices and defaults that the commands show, in a module that imports nothing heavy."""

SORTS = (
    "works",
    "fractional",
    "first_author",
    "last_author",
    "citations",
    "h_index",
    "records",
    "first_year",
    "last_year",
    "active_years",
    "retracted",
    "label",
    "name",
)
PLACE_SORTS = (
    *("works", "fractional", "citations", "h_index", "persons", "international"),
    *("first_year", "last_year", "active_years", "retracted", "name"),
)
FILTERS = ("since", "until", "type", "institution", "country")
GROUPINGS = ("persons", "institutions", "countries")
EXPORT_FORMATS = ("csv", "jsonl", "parquet")
MAX_AUTHORS = 25  # of a work in a network of persons, as in VOSviewer
MATCH_COLUMNS = (
    *("row", "name", "person", "confidence", "works", "label", "mostly_at", "first_year"),
    *("last_year", "basis", "check", "wrong", "maybe", "offered"),
)
RECORD_COLUMNS = ("record", "position", "name", "person", "confidence")
