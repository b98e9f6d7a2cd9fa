import numpy as np
from numpy.typing import NDArray

from ldadual.columns.arrays import Float32, Int32, Int64

def multiply(
    start: Int32, column: Int32, value: Float32, dense: Float32, product: Float32
) -> None: ...
def sum_rows(
    start: Int32,
    column: Int32,
    value: Float32,
    group_start: Int64,
    members: Int32,
    seen_at: Int32,
    new_start: Int32,
    new_column: Int32,
    new_value: Float32,
) -> None: ...
def count_cells(
    row: Int32, column: NDArray[np.uint16], start: Int64, columns: int
) -> tuple[Int32, Int32]: ...
def neighbours(
    start: Int64,
    place: Int32,
    place_start: Int64,
    member: Int32,
    seen: Int32,
    new_start: Int64,
    found: Int32,
) -> None: ...
