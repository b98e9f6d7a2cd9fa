"""The columns of a corpus that this package reads, so that it need not import `corpus`."""

from typing import Protocol

from ldadual.columns.arrays import Int32
from ldadual.columns.strings import Strings


class NameColumns(Protocol):
    """`Corpus` fulfils this protocol, and documents each column."""

    spelling: Int32
    forms: Strings
    spelling_name: Int32
    names: Strings

    @property
    def name(self) -> Int32: ...
