"""Text for the terminal: escaping control characters, and laying out tables and JSON."""

import dataclasses
import json
import re
import textwrap
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from typing import Any

# Control characters, line separators, the marks that reorder the text after them, and the
# surrogates that stand for undecodable bytes of an argument.
_ACTIVE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_FIRST_MARK = "\u0300"  # each letter before the combining accents is one column wide
_NUMBER = re.compile(r"([+-]?[0-9][0-9,.]*%?)?")


def inert(text: str) -> str:
    """Escape, as JSON does, the characters that a terminal would act on instead of showing."""
    return _ACTIVE.sub(lambda found: f"\\u{ord(found[0]):04x}", text)


def clip(text: str, width: int) -> str:
    return text if len(text) <= width else f"{text[: width - 3]}..."


def plain(value: Any, longest: int | None = None) -> Any:
    """Prepare a value for JSON: make dataclasses dicts, round floats, and clip long texts."""
    if isinstance(value, str):
        return clip(value, longest) if longest else value
    if isinstance(value, list):
        return [plain(part, longest) for part in value]
    if isinstance(value, dict) or dataclasses.is_dataclass(value):
        parts = value if isinstance(value, dict) else vars(value)
        return {key: plain(part, longest) for key, part in parts.items()}
    return round(value, 4) if isinstance(value, float) else value


def json_lines(value: Any) -> Iterable[str]:
    return map(inert, json.dumps(plain(value), ensure_ascii=False, indent=2).split("\n"))


def table(
    rows: Iterable[Sequence[object]],
    headers: Sequence[str] = (),
    widths: list[int | None] | None = None,
) -> str:
    """Lay out a table. Columns of numbers align to the right, and no cell is reformatted.

    The library tabulate is not used, as it took a third of a second for the hundreds of tables that
    `show` can print.
    """
    cells = [[inert(str(cell)).strip() for cell in row] for row in rows]
    if not cells:
        return ""
    numeric = [all(map(_NUMBER.fullmatch, column)) for column in zip(*cells, strict=True)]
    if widths:
        cells = [line for row in cells for line in _wrapped(row, widths)]
    sizes = [max(map(_width, column)) for column in zip(*cells, strict=True)]
    if headers:
        sizes = [max(size, _width(header) + 2) for size, header in zip(sizes, headers, strict=True)]
        cells = [list(headers), ["-" * size for size in sizes], *cells]

    def padded(cell: str, size: int, right: bool) -> str:
        gap = " " * (size - _width(cell))
        return gap + cell if right else cell + gap

    return "\n".join("  ".join(map(padded, row, sizes, numeric)).rstrip() for row in cells)


def _wrapped(row: list[str], widths: list[int | None]) -> list[list[str]]:
    columns = [
        textwrap.wrap(cell, width) or [""] if width else [cell]
        for cell, width in zip(row, widths, strict=True)
    ]
    return list(map(list, zip_longest(*columns, fillvalue="")))


def _width(text: str) -> int:
    """Measure a text in the columns of a terminal, where a Han character takes two."""
    if max(text, default="") < _FIRST_MARK:
        return len(text)
    from wcwidth import wcswidth  # its tables take a tenth of a look-up's time to load

    return int(wcswidth(text))
