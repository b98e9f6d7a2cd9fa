"""The tables of the kinds of evidence that a classifier needs, under one numbering of tokens."""

from collections.abc import Callable
from dataclasses import dataclass, fields
from functools import cached_property
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np
from scipy import sparse

from ldadual.columns.arrays import Float32, Index, Int32, Int64, UInt8, look_up, offsets
from ldadual.columns.checks import expect_indices
from ldadual.corpus import Corpus
from ldadual.evidence.background import Background, Recall
from ldadual.evidence.calibration import calibrate
from ldadual.evidence.coauthors import PROFILE_WEIGHT
from ldadual.evidence.kind import Kind, Mentions, Table, chance_of
from ldadual.kernels import comparing
from ldadual.names.index import Focus
from ldadual.runtime.spill import spilled
from ldadual.runtime.workers import Workers
from ldadual.topics.model import Topics


class Needs(NamedTuple):
    """The kinds of evidence that a classifier's features need."""

    kinds: tuple[Kind, ...]

    @property
    def parameters(self) -> dict[str, Any]:
        return {"kinds": [kind.NAME for kind in self.kinds]}


_COMPUTED: "WeakKeyDictionary[Topics, tuple[Needs, Evidence]]" = WeakKeyDictionary()


@dataclass(eq=False)
class Evidence(Background):
    """The background and the table of every kind, which are computed once for a corpus."""

    kinds: tuple[Kind, ...]
    tables: list[Table]  # by kind
    calibration: Float32  # names by calibration.MEASURES

    @classmethod
    def shared(cls, corpus: Corpus, topics: Topics, needs: Needs, workers: Workers) -> "Evidence":
        """Build the evidence, and cache it for as long as `topics` is alive."""
        topics.require_made_from(corpus)
        if topics not in _COMPUTED or _COMPUTED[topics][0] != needs:
            _COMPUTED[topics] = needs, cls.build(corpus, topics, needs, workers)
        return _COMPUTED[topics][1]

    @classmethod
    def build(
        cls,
        corpus: Corpus,
        topics: Topics,
        needs: Needs,
        workers: Workers,
        focus: Focus | None = None,
        known: Recall | None = None,
    ) -> "Evidence":
        """Build the evidence. `focus` and `known` are passed on to `Background.of`."""
        background = Background.of(corpus, topics, workers, focus, known)
        makers = calibrate, *(kind.table for kind in needs.kinds)
        calibration, *tables = workers.here.map(_made, background, makers)
        return cls(
            **{part.name: getattr(background, part.name) for part in fields(Background)},
            kinds=needs.kinds,
            tables=tables,
            calibration=calibration,
        )

    @cached_property
    def first_token(self) -> Int64:
        """The number of each kind's first token. The last kind, of profiles, has no fixed end."""
        return offsets(np.array([len(table.weight) for table in self.tables[:-1]]))

    def tokens(self, mentions: Index, profile: Int32) -> tuple[sparse.csr_array, Float32]:
        """Build the matrix of mentions by tokens, and each mention's co-authors' topics."""
        chosen, parts = Mentions(self, mentions, profile), []
        widths = [*np.diff(self.first_token), self.corpus.mentions]
        for kind, table, width in zip(self.kinds, self.tables, widths, strict=True):
            if not width:
                continue
            start, token, times = kind.rows(table, chosen)
            expect_indices(token, len(token), width, kind.NAME)
            times = np.ones(len(token), np.float32) if times is None else times
            cells = (times, token.astype(np.int32), start.astype(np.int32))
            parts.append(sparse.csr_array(cells, (len(mentions), width)))
        return sparse.hstack(parts, format="csr"), self.space.of_names(parts[0])

    def describe(self, token: Int32, profile_size: Int64) -> tuple[UInt8, Float32, Float32]:
        """Look up the kind, the weight and the chance of each token."""
        weights, chances = zip(
            *((table.weight, table.chance) for table in self.tables), strict=True
        )
        number, (weight, chance) = comparing.described(token, self.first_token, weights, chances)
        rows = np.flatnonzero(number == len(self.kinds) - 1)
        size = look_up(profile_size, token[rows] - np.int32(self.first_token[-1]))
        weight[rows], chance[rows] = PROFILE_WEIGHT, chance_of(self.corpus, size)
        return number, weight, chance


def _made(background: Background, make: Callable[[Background], Any]) -> Any:
    """Make a table and spill it at once, so that the finished ones take no memory."""
    return spilled(make(background))
