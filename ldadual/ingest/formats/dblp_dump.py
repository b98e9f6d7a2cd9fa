"""Read a piece of dblp's dump straight into columns. The outcome equals that of `dblp_xml`."""

import numpy as np

from ldadual.columns.arrays import Bool, Index, look_up, offsets
from ldadual.columns.dictionary import Labels
from ldadual.columns.strings import Strings
from ldadual.columns.texts import find_all, numbered, rows_with
from ldadual.files.text import TextFile
from ldadual.ingest.formats.dblp_xml import (
    HOMEPAGES,
    NOBODY,
    PLACES,
    PUBLICATIONS,
    TAGS,
    VENUES,
    opening_of_dump,
    type_of,
)
from ldadual.ingest.formats.plain_xml import Nodes, NotPlain
from ldadual.ingest.record import (
    LONGEST_KEY,
    MOST_AUTHORS,
    Aliases,
    KeyKind,
    RecordColumns,
    year_in,
)
from ldadual.kernels.scanning import ATTRIBUTE, FIELD, RECORD, STYLED_FIELD


def table_of(file: TextFile, text: str) -> RecordColumns | None:
    """Read `text`, which is all of `file`. Return None if it needs the full XML parser."""
    opening, records = opening_of_dump(file), text.rstrip(" \t\n")
    if not opening.endswith("<dblp>") or "[" in opening or not records.endswith("</dblp>"):
        return None
    try:
        return _Dump(Nodes(records[len(opening) : -len("</dblp>")])).table()
    except NotPlain:
        return None


class _Dump:
    def __init__(self, nodes: Nodes) -> None:
        self.nodes, self.lengths = nodes, np.diff(nodes.values.start)
        is_record, self.is_field = nodes.kind == RECORD, nodes.kind >= FIELD
        self.record_node, self.record = np.flatnonzero(is_record), np.cumsum(is_record) - 1
        self.published = nodes.named(*PUBLICATIONS)[self.record_node]
        self.authors = np.flatnonzero(self._fields("author"))
        self.author_counts = np.bincount(self.record[self.authors], minlength=len(self.published))
        if (
            np.any(is_record & ~nodes.named(*PUBLICATIONS, "www"))
            or self._fields(*TAGS).any()
            or np.any(nodes.named("year", "doi", "ee") & (nodes.kind == STYLED_FIELD))
            or self.lengths.max() > LONGEST_KEY  # the lowest of the limits
            or np.diff(self.record_node, append=nodes.none).max(initial=0) > MOST_AUTHORS
        ):
            raise NotPlain

    def table(self) -> RecordColumns:
        nodes, values, given = self.nodes, self.nodes.values, self.lengths[:-1] > 0
        keys = nodes.attribute("key", self.record_node[self.published])
        if not np.diff(keys.start).all():
            raise NotPlain
        venue = self._first(self._fields(*VENUES) & given)
        venue = np.where(venue == nodes.none, self._last(self._fields("school")), venue)
        links = np.flatnonzero(self._fields("ee"))
        dois = self._fields("doi") & given
        dois[links[rows_with(values.take(links), b"doi.")]] = True
        years, year = numbered(values.take(self._last(self._fields("year"))))
        records = {
            "key": keys,
            "key_kind": np.full(len(keys), KeyKind.DBLP, np.uint8),
            "title": values.take(self._last(self._fields("title"))),
            "venue": Labels(*numbered(values.take(venue))),
            "year": look_up(np.array(list(map(year_in, years)), np.int16), year, 0),
            "doi": values.take(self._first(dois)),
            "type": self._types(),
        }
        for tag, name in PLACES.items():
            if (fields := self._fields(tag)).any():
                records[name] = Labels(*numbered(values.take(self._last(fields))))
        authors = self.authors[self.published[self.record[self.authors]]]
        names = Labels(*numbered(values.take(authors)))
        nobody = look_up(find_all(Strings.of(NOBODY), names.values), names.index) >= 0
        mentions = {
            "name": names,
            "group": nobody & (nodes.kind[authors - 1] != ATTRIBUTE),
            "orcid": Labels(*numbered(nodes.attribute("orcid", authors))),
            "dblp": Labels(*numbered(nodes.attribute("pid", authors))),
        }
        start = offsets(self.author_counts[self.published])
        last = np.append(mentions["group"], np.False_)[start[1:] - 1]
        records["truncated"] = (last & (np.diff(start) > 0)).astype(np.uint8)
        return RecordColumns(
            records, mentions, start, self._aliases(), int(np.sum(~self.published))
        )

    def _types(self) -> Labels:
        records = self.record_node[self.published]
        tags, tag = self.nodes.names_of(records)
        words, word = numbered(self.nodes.attribute("publtype", records))
        pairs, pair = np.unique(tag * (len(words) + 1) + word + 1, return_inverse=True)
        texts = ["", *words]
        types = Labels.of([type_of(tags[p // len(texts)], texts[p % len(texts)]) for p in pairs])
        return Labels(types.values, types.index[pair])

    def _aliases(self) -> list[Aliases]:
        """Read the person records, except those that surely hold only one unnumbered spelling."""
        nodes, values = self.nodes, self.nodes.values
        people = np.flatnonzero(~self.published)
        if not len(people):
            return []
        last_byte = np.append(np.uint8(0), values.data)[values.start[self.authors + 1]]
        not_bare = np.bincount(self.record[self.authors], last_byte < ord("A"), len(self.published))
        not_bare += np.bincount(self.record[self.authors], last_byte > 127, len(self.published))
        kinds = nodes.attribute("publtype", self.record_node[people])
        unsorted = rows_with(kinds, b"disambiguation")
        telling = unsorted | (self.author_counts[people] > 1) | (not_bare[people] > 0)
        people, start = people[telling], offsets(self.author_counts)
        keys = nodes.attribute("key", self.record_node[people])
        return [
            Aliases(
                key.removeprefix(HOMEPAGES),
                [values[node] for node in self.authors[start[person] : start[person + 1]]],
                is_unsorted,
            )
            for key, person, is_unsorted in zip(keys, people, unsorted[telling], strict=True)
            if key.startswith(HOMEPAGES)
        ]

    def _fields(self, *names: str) -> Bool:
        return self.nodes.named(*names) & self.is_field

    def _first(self, fields: Bool) -> Index:
        """Find the node of each publication's first such field, or `nodes.none`."""
        node, found = np.full(len(self.published), self.nodes.none), np.flatnonzero(fields)
        np.minimum.at(node, self.record[found], found)
        return node[self.published]

    def _last(self, fields: Bool) -> Index:
        node, found = np.full(len(self.published), -1), np.flatnonzero(fields)
        np.maximum.at(node, self.record[found], found)
        return np.where(node < 0, self.nodes.none, node)[self.published]
