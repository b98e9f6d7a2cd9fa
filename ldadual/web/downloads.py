"""What the workbench offers as files."""

import io
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import BinaryIO

from ldadual.errors import UserError
from ldadual.output.graphs import Network
from ldadual.output.tables import write_table
from ldadual.query.options import MAX_AUTHORS
from ldadual.web.opened import Data, Opened, Params, whole_number
from ldadual.web.page import report_page
from ldadual.web.rankings import ranked, ranking_facts

_TABLES = {
    "mentions.csv": "Every author position, with its person",
    "persons.csv": "Every person, with spellings and figures",
    "records.csv": "Every record",
    "affiliations.csv": "Every affiliation, with its institution and country",
    "institutions.csv": "Every institution, with spellings and figures",
    "duplicates.csv": "The records that are copies of another",
    "changes.csv": "What the last run did to each person",
    "retired.csv": "The ids that are no longer in use, and their successors",
}
# The tables above have the name institutions.csv already.
_RANKINGS = {
    f"{name}.{ending}": of
    for of, name in (
        ("persons", "authors"),
        ("institutions", "institutions-ranked"),
        ("countries", "countries"),
    )
    for ending in ("csv", "xlsx")
}
_NETWORKS = ("network.gexf", "network.graphml", "network.net", "network.json")


def downloads_view(opened: Opened, params: Params) -> Data:
    files = ((name, opened.result.file(name)) for name in _TABLES)
    return {
        "tables": [
            {"name": name, "holds": _TABLES[name], "bytes": path.stat().st_size}
            for name, path in files
            if path
        ],
        "max_authors": MAX_AUTHORS,
        **ranking_facts(opened),
    }


def open_download(opened: Opened, name: str, params: Params) -> tuple[BinaryIO, str]:
    """Open or make one of the files named above. Return it, and a summary for the page to show."""
    if name in _TABLES and (table := opened.result.file(name)):
        return table.open("rb"), ""
    if name == "report.html":
        return io.BytesIO(report_page(opened).encode()), ""
    if name not in (*_RANKINGS, *_NETWORKS):
        raise UserError(f"there is no file {name!r} to download")
    ranking = opened.ranking(_RANKINGS.get(name) or params.get("of", "persons"), params)
    with TemporaryDirectory() as folder:
        path = Path(folder, name)
        if name in _RANKINGS:
            # The page passes one order to all three rankings, whose columns differ.
            has_column = params.get("sort", "works") in ranking.SORTS
            members = ranked(ranking, params if has_column else {})
            write_table(path, ranking.columns(members))
            summary = f"{len(members):,} {ranking.MEMBERS}"
        else:
            network = Network.of(
                ranking,
                min_works=whole_number(params, "min_works") or 1,
                top=whole_number(params, "top"),
                max_authors=whole_number(params, "max_authors"),
            )
            network.write(path)
            summary = network.summary()
        return io.BytesIO(path.read_bytes()), summary
