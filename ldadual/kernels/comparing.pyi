from collections.abc import Sequence

from ldadual.columns.arrays import Float32, Int32, Int64, UInt8

_Rows = tuple[Int32, Int32, Float32]
_Lists = tuple[Int64, Int32]

def localise(start: Int32, token: Int32, block: Int32) -> tuple[Int32, Int32]: ...
def described(
    token: Int32, first: Int64, weights: Sequence[Float32], chances: Sequence[Float32]
) -> tuple[UInt8, Float32]: ...
def normalise(
    start: Int32, token: Int32, count: Float32, kind: UInt8, weight: Float32, kinds: int
) -> tuple[Float32, Float32]: ...
def shared_tokens(
    start: Int32, token: Int32, value: Float32, count: Float32, tokens: int
) -> tuple[_Rows, Float32, _Rows]: ...
def translated(start: Int32, token: Int32, into: Int32) -> tuple[Int32, Int32]: ...
def nearest(
    rows: _Rows,
    postings: _Rows,
    importance: Float32,
    vector: Float32,
    size: Int32,
    slots: _Lists,
    neighbours: _Lists,
    holders: _Lists,
    asked: Int32,
    wanted: int,
    budget: int,
) -> tuple[Int32, Float32]: ...
def overlaps(
    rows: _Rows,
    count: Float32,
    kind: UInt8,
    weight: Float32,
    chance: Float32,
    size: Int32,
    block_size: Int32,
    left: Int32,
    right: Int32,
    kinds: int,
) -> Float32: ...
def bridges(
    start: Int32, member: Int32, graph_start: Int32, graph: Int32, left: Int32, right: Int32
) -> Float32: ...
def dots(first: Float32, second: Float32, left: Int32, right: Int32) -> Float32: ...
