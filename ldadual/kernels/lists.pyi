from collections.abc import Sequence

from ldadual.columns.arrays import Bool, Float32, Int32, Int64, UInt8, UInt64

def consortia(
    start: Int64, records: Int32, name: Int32, short: Int32, weight: Float32, least_share: float
) -> Int32: ...

class Roll:
    member: Int32
    chance: Float32
    def __init__(
        self,
        related: tuple[Int64, Int32, UInt8, Int32],
        names: tuple[Int32, Float32],
        mentions: Sequence[Int32],
        words: tuple[Int64, Int32, Float32],
        listed: int,
        longest: int,
    ) -> None: ...
    def read(self, first: int, end: int, consortium: int, year: int) -> None: ...

def choose_firsts(profile: Int32, value: Int32, most: int, chosen: UInt8) -> None: ...
def repeats(
    related: tuple[Int64, Int32, UInt8, Int32], start: Int64, name: Int32, short: Int32
) -> Bool: ...
def companies(
    start: Int64, records: Int32, profile: Int32, block: Int32, code: UInt64
) -> UInt64: ...
