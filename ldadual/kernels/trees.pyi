from ldadual.columns.arrays import Float32, Int32, Int64, UInt8

def sum_leaves(
    columns: Float32,
    threshold_start: Int64,
    threshold: Float32,
    split_start: Int64,
    column: Int32,
    rank: UInt8,
    first_leaf: UInt8,
    right_leaf: UInt8,
    leaf_value: Float32,
    out: Float32,
    wide: bool = True,
) -> None: ...
