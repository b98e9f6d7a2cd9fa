"""Lists and dicts that pandas has saved in a cell, in Python's notation.

They are turned into JSON, since `ast.literal_eval` is not safe between threads on Python 3.11.
"""

import json
import re
from typing import Any

from ldadual.ingest.record import BadField

_LONGEST = 1_000_000
_TOKEN = re.compile(
    r"""'((?:[^'\\]|\\.)*+)'|"((?:[^"\\]|\\.)*+)"|None|nan|True|False|,\s*(?=[\]}])""", re.DOTALL
)
_WORDS = {"None": "null", "nan": "null", "True": "true", "False": "false"}
_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U000[0-9a-fA-F]{5}|[\\'\"nrt])")
_SPACES = {"n": "\n", "r": "\r", "t": "\t"}


def listed(text: str) -> list[str] | None:
    """Parse a cell such as `['A', 'B']` into texts. Return None if it is no such list."""
    if not re.match(r"""\[\s*(['"\]]|None)""", text) or len(text) > _LONGEST:
        return None
    values = _parsed(text)
    if values is None:
        raise BadField(f"cannot read the list {text[:40]!r}")
    return ["" if value is None else str(value) for value in values]


def objects_in(text: str) -> list[Any]:
    """Parse a cell such as `{'id': 1}|{'id': 2}`. One that a spreadsheet cut off gives no dicts."""
    items = re.sub(r"(?<=})\|+(?={)", ",", text[:_LONGEST].strip("|"))
    return _parsed(f"[{items}]") or []


def _parsed(text: str) -> Any:
    try:
        return json.loads(_TOKEN.sub(_as_json, text))
    except (ValueError, RecursionError):
        return None


def _as_json(token: re.Match[str]) -> str:
    if token.lastindex is None:
        return _WORDS.get(token[0], "")
    return json.dumps(_ESCAPE.sub(_character, token[token.lastindex]))


def _character(escape: re.Match[str]) -> str:
    code = escape[1]
    return chr(int(code[1:], 16)) if len(code) > 1 else _SPACES.get(code, code)
