"""Every work with its authors and addresses, from which the report counts under a filter."""

import base64
import zlib
from dataclasses import replace

import numpy as np

from ldadual.columns.strings import Strings
from ldadual.columns.table import Columns, as_list
from ldadual.ids.artifact import id_texts
from ldadual.query.sql import select
from ldadual.query.works import WorkFigures
from ldadual.record_types import NOTICES
from ldadual.web.opened import Opened, encode, shown

_MOST_MENTIONS = 200_000  # more would not fit into the report


def packed_works(opened: Opened) -> str | None:
    """Pack the columns for assets/report/counting.js, or return None if the result is too large.

    They are JSON, deflated and then in Base64. A work has the number of the record that stands for
    it.
    """
    result, corpus, found = opened.result, opened.result.corpus, opened.result.institutions
    if corpus.mentions > _MOST_MENTIONS:
        return None
    works = WorkFigures(corpus, count_notices=True)  # the page may be asked for errata
    credits, addresses = replace(opened.authors.credits, works=works), opened.authors.addresses
    tables: dict[str, Columns] = {
        "works": {
            "year": works.year,
            "type": works.type,
            "citations": works.citations,
            "retracted": works.retracted,
            "stands": corpus.work == np.arange(corpus.records),
        },
        "authors": {
            **select(
                """SELECT work, member AS person, record_year,
                          first_author AS is_first, last_author AS is_last,
                          CASE WHEN share > 0 THEN authors END AS sharers
                   FROM credits ORDER BY work, counted DESC, source""",
                credits={**credits.table, "source": credits.source},
            )
        },
        "addresses": {
            **select(
                """SELECT DISTINCT work, person, institution, country, record_year
                   FROM addresses ORDER BY ALL""",
                addresses=addresses | {"record_year": works.record_year[addresses["record"]]},
            )
        },
        "persons": {
            "id": id_texts(result.ids.number),
            "name": Strings.of(map(shown, result.ids.names)),
        },
        "institutions": {"key": found.names, "country": found.country},
        "countries": {"key": found.country_names},
    }
    listed = {
        name: {column: as_list(values) for column, values in table.items()}
        for name, table in tables.items()
    }
    text = encode(listed | {"types": list(corpus.type.values), "notices": list(NOTICES)})
    return base64.b64encode(zlib.compress(text.encode())).decode()
