"""What all views share: one open result with a cache, and helpers for parameters and output."""

import json
import re
import threading
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from ldadual.corpus.affiliations import EMAIL
from ldadual.errors import UserError
from ldadual.files.output import clip, plain
from ldadual.query.authors import Authors
from ldadual.query.filters import Filter
from ldadual.query.options import FILTERS
from ldadual.query.places import CountryRanking, InstitutionRanking
from ldadual.query.ranking import Ranking
from ldadual.query.search import Search
from ldadual.query.topics import TopicReader
from ldadual.query.works import WorkFigures
from ldadual.store.cache import REPORT, read_report
from ldadual.store.result import StoredResult

Data = dict[str, Any]
Params = Mapping[str, str]
Kept = TypeVar("Kept")

PAGE_SIZE = 25
# Fields that name a record or hold a correction, and so must reach the page as they are.
_VERBATIM = frozenset(
    "key mention other more_mentions all_mentions open_rows smaller_part doi".split()
)
# Fields that a publisher printed. What looks like an address there (`Folding@home.org`) stays.
_PUBLISHED = frozenset(("title", "venue", "venues"))


@dataclass(eq=False)
class Opened:
    """A result with what the views have computed from it. Several threads may use it at once."""

    result: StoredResult
    _kept: dict[Hashable, Any] = field(default_factory=dict, init=False)
    _locks: dict[Hashable, threading.Lock] = field(default_factory=dict, init=False)

    def kept(self, name: Hashable, make: Callable[[], Kept]) -> Kept:
        """Call `make` once and cache its value as `name`. A second caller waits for the first."""
        with self._locks.setdefault(name, threading.Lock()):
            if name not in self._kept:
                self._kept[name] = make()
        return self._kept[name]

    @cached_property
    def search(self) -> Search:
        return Search(self.result)

    @cached_property
    def authors(self) -> Authors:
        """The ranking of authors without a filter. The next two have none either."""
        return Authors(self.result)

    @cached_property
    def institutions(self) -> InstitutionRanking:
        return InstitutionRanking(self.result)

    @cached_property
    def countries(self) -> CountryRanking:
        return CountryRanking(self.result)

    @property
    def works(self) -> WorkFigures:
        return self.authors.works

    def ranking(self, of: str, params: Params) -> Ranking:
        """Return the ranking under the filters in `params`, where each value has its own line.

        Only the rankings without a filter are cached, since each takes memory for every mention.
        """
        rankings = self.authors, self.institutions, self.countries
        unfiltered = {each.MEMBERS: each for each in rankings}
        if of not in unfiltered:
            raise UserError(f"there is no ranking of {of!r}")
        since, until = whole_number(params, "since"), whole_number(params, "until")
        if since and until and since > until:
            raise UserError(f"the first year, {since}, is later than the last, {until}")
        names = {name: [*filter(None, params.get(name, "").split("\n"))] for name in FILTERS[2:]}
        wanted = Filter(since, until, **names)
        return unfiltered[of] if wanted == Filter() else unfiltered[of].under(wanted)

    @cached_property
    def topics(self) -> TopicReader:
        return TopicReader(self.result.corpus, self.result.topics)

    @cached_property
    def origin(self) -> Data:
        """The result's input files, its date (stage files have none), and if it has addresses."""
        files, report = list(self.result.corpus.sources), self.result.file(REPORT)
        return {
            "sources": clip(", ".join(files), 200) if len(files) <= 3 else f"{len(files):,} files",
            "started": report and read_report(report).get("started"),
            "has_addresses": len(self.result.institutions.affiliations) > 0,
        }


def whole_number(params: Params, name: str) -> int | None:
    """Read a parameter that must be 1 or more. Return None if it is not given."""
    text = params.get(name, "").strip()
    if text and not re.fullmatch(r"0*[1-9][0-9]{0,8}", text):
        raise UserError(f"{name} is {text!r}; give a whole number from 1")
    return int(text) if text else None


def page_of(items: Any, params: Params, show: Callable[[Any], Any], size: int = PAGE_SIZE) -> Data:
    """Cut out the page that `params` asks for, or the last. `show` turns its items into rows."""
    page = min(whole_number(params, "page") or 1, max(-(-len(items) // size), 1))
    rows = show(items[(page - 1) * size : page * size])
    return {"rows": rows, "page": page, "size": size, "total": len(items)}


def shown(value: Any, longest: int | None = None) -> Any:
    """Make `value` fit for JSON, hide its e-mail addresses, and cut its texts to `longest`."""
    if isinstance(value, str):
        return plain(EMAIL.sub("[e-mail]", value) if "@" in value else value, longest)
    if isinstance(value, list):
        return [shown(part, longest) for part in value]
    if isinstance(value, dict):
        return {
            name: part
            if name in _VERBATIM
            else (plain if name in _PUBLISHED else shown)(part, longest)
            for name, part in value.items()
        }
    return shown(vars(value), longest) if hasattr(value, "__dataclass_fields__") else plain(value)


def encode(value: Any) -> str:
    """Write JSON that is safe inside a script element, which only a `<` could end."""
    return json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
