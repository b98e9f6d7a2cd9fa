from collections.abc import Sequence

from ldadual.columns.arrays import Int32, Int64, UInt8

QUOTED: int
REPLACED: int
FORMULA: int
LONGEST_ESCAPE: int

def lay_out(
    columns: Sequence[tuple[UInt8, Int64, Int32, bool]],
    prefixes: Sequence[bytes],
    lines: int,
    effect: UInt8,
    escape: UInt8,
    always_quoted: bool,
) -> bytes: ...
