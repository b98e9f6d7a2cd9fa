"""A column of strings, held as UTF-8 bytes and offsets."""

import bisect
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, pairwise

import numpy as np

from ldadual.columns.arrays import Index, Int64, UInt8, gather, offsets
from ldadual.columns.checks import expect_offsets

_CHUNK = 1 << 10


@dataclass(eq=False)
class Strings:
    """String `i` is `data[start[i]:start[i + 1]]`."""

    data: UInt8
    start: Int64

    @classmethod
    def of(cls, texts: Iterable[str]) -> "Strings":
        encoded = [text.encode() for text in texts]
        lengths = np.fromiter(map(len, encoded), np.int64, len(encoded))
        return cls(np.frombuffer(b"".join(encoded), np.uint8), offsets(lengths))

    def __len__(self) -> int:
        return len(self.start) - 1

    def __getitem__(self, index: int | np.integer) -> str:
        return (
            self.data[self.start[index] : self.start[index + 1]].tobytes().decode(errors="replace")
        )

    def __iter__(self) -> Iterator[str]:
        return chain.from_iterable(map(self._chunk, range(0, len(self), _CHUNK)))

    def _chunk(self, first: int) -> list[str]:
        start = self.start[first : first + _CHUNK + 1]
        data = self.data[start[0] : start[-1]].tobytes()
        spans = pairwise((start - start[0]).tolist())
        if data.isascii():
            text = data.decode()
            return [text[begin:end] for begin, end in spans]
        return [data[begin:end].decode("utf-8", "replace") for begin, end in spans]

    def take(self, rows: Index) -> "Strings":
        """The strings at `rows`, in that order."""
        return Strings(*gather(self.data, self.start, rows))

    def find(self, text: str) -> int:
        """The index of `text` in a sorted column, or -1."""
        index = bisect.bisect_left(self, text)
        return index if index < len(self) and self[index] == text else -1

    def check(self, what: str, length: int | None = None) -> None:
        expect_offsets(self.start, len(self) if length is None else length, len(self.data), what)
