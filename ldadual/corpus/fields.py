"""How a field of the corpus is declared. The declarations themselves are in `corpus.py`."""

import dataclasses
from collections.abc import Iterator
from enum import Enum, auto
from operator import attrgetter
from typing import Any

import numpy as np

from ldadual.columns.dictionary import Labels, Lists
from ldadual.files.artifacts import scalar_type

RECORD, MENTION = "record", "mention"


class Combine(Enum):
    """How a field's values in a record's copies are combined. The best copy comes first."""

    FIRST = auto()  # the first that is given
    HIGHEST = auto()
    LONGEST = auto()  # of lists
    ALL = auto()  # of lists: every item, once
    JOINED = auto()  # of texts that `; ` cuts into parts: every part, once
    FULLEST_NAME = auto()
    LONGEST_BYLINE = auto()  # the value of the copy with most authors; of several, the lowest


@dataclasses.dataclass(frozen=True)
class Field:
    """One column of the corpus."""

    level: str  # what it has one row for: RECORD, MENTION, or the name of a table
    combine: Combine = Combine.FIRST
    read: str = ""  # the attribute of a reader's `Record` or `Author` that fills it
    table: str = ""  # the table that it points into, unless it holds its own
    words_of: str = ""  # the column of texts whose words it lists
    words: bool = False  # whether only the words of the text are stored
    missing: int = -1  # the number that stands for none
    optional: bool = False  # it is stored only if some row has it
    evidence: bool = False  # whether a change in it gives the record a new `Corpus.revision`

    # `declared_in` fills these in from the dataclass attribute.
    path: str = ""
    kind: Any = None  # a NumPy scalar type, or the class of the column

    def of(self, corpus: object) -> Any:
        return attrgetter(self.path)(corpus)

    def blank(self, rows: int) -> Any:
        """Return the empty column of a corpus that lacks this field. It takes up no memory."""
        if self.kind in (Labels, Lists):
            return self.kind.blank(rows)
        return np.broadcast_to(self.kind(self.missing), rows)

    def is_blank(self, column: Any) -> bool:
        if self.kind in (Labels, Lists):
            return not len(column.values)
        return bool(np.all(column == self.missing))


def declare(level: str, combine: Combine = Combine.FIRST, **details: Any) -> Any:
    """Declare an attribute that every corpus stores. `details` are those of `Field`."""
    return dataclasses.field(metadata={"field": Field(level, combine, **details)})


def optional(level: str, combine: Combine = Combine.FIRST, **details: Any) -> Any:
    """Declare an attribute that a corpus may lack. It holds `Labels`, `Lists` or numbers."""
    field = Field(level, combine, optional=True, **details)
    return dataclasses.field(default=None, metadata={"field": field})


def declared_in(holder: type, prefix: str = "") -> Iterator[Field]:
    """Yield the fields that a dataclass declares, each with its path and type."""
    for attribute in dataclasses.fields(holder):
        if "field" in attribute.metadata:
            hint = attribute.type
            kind = hint if dataclasses.is_dataclass(hint) else scalar_type(hint)
            path = prefix + attribute.name
            yield dataclasses.replace(attribute.metadata["field"], path=path, kind=kind)
