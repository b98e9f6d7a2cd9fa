"""Scan simple XML into columns, without a Python object for each element.

This is only a shortcut. It gives up on anything unusual or faulty, which `xml_stream` then reads,
or refuses with a message. ext/scanning.pyx has the grammar.
"""

import re
from functools import lru_cache
from html.entities import html5

import numpy as np

from ldadual.columns.arrays import Bool, Index, UInt8
from ldadual.columns.strings import Strings
from ldadual.columns.texts import numbered
from ldadual.kernels import scanning

# XML forbids these five control characters, so they can stand in for escaped markup while scanning.
_MARKUP, _STAND_INS = "<>&\"'", "\1\2\3\4\5"
_CONTROLS = bytes(set(range(32)) - set(b"\t\n"))
_RESTORED = bytes.maketrans(_STAND_INS.encode(), _MARKUP.encode())
_REFERENCE = re.compile(rb"&(#?\w{1,32};)?")
_NUMBER = re.compile(r"#(?:([0-9]+)|x([0-9a-fA-F]+));")


class NotPlain(Exception):
    """The text needs a whole XML parser."""


class Nodes:
    """The records, their fields, and the attributes of both, in the order of the text."""

    def __init__(self, records: str) -> None:
        text = _without_references(records)
        most = len(text) // 3 + 2
        kind, names, values = (np.empty(n, np.uint8) for n in (most, len(text) + 1, len(text) + 1))
        name_start, value_start = np.empty((2, most), np.int64)
        count = scanning.scan(text, kind, names, name_start, values, value_start)
        if count < 0:
            raise NotPlain
        self.kind: UInt8 = kind[:count]
        names_met, self._name = numbered(Strings(names, name_start[: count + 1]))
        self._names = list(names_met)
        restored = values[: value_start[count]].tobytes().translate(_RESTORED)
        # An extra node, `none`, stands for a missing one, and has an empty value.
        start = np.append(value_start[: count + 1], len(restored))
        self.values = Strings(np.frombuffer(restored, np.uint8), start)
        self.none = count

    def named(self, *names: str) -> Bool:
        return np.array([name in names for name in self._names], bool)[self._name]

    def names_of(self, nodes: Index) -> tuple[list[str], Index]:
        """Return the list of all names, and each of these nodes' index into it."""
        return self._names, self._name[nodes]

    def attribute(self, name: str, elements: Index) -> Strings:
        """Return the attribute's value on each of these records or fields, or ''."""
        found = np.flatnonzero(self.named(name) & (self.kind == scanning.ATTRIBUTE))
        node = np.full(self.none, self.none, np.int32)
        if len(found):
            holders = np.flatnonzero(self.kind != scanning.ATTRIBUTE)
            node[holders[np.searchsorted(holders, found)]] = found
        return self.values.take(node[elements])


def _without_references(text: str) -> bytes:
    try:
        data = text.encode()
    except UnicodeEncodeError:
        raise NotPlain from None
    forbidden = "\ufffe" in text or "\uffff" in text or ("]" in text and "]]>" in text)
    if forbidden or len(data.translate(None, _CONTROLS)) < len(data):
        raise NotPlain
    return _REFERENCE.sub(lambda reference: _meaning(reference[1]), data)


@lru_cache(maxsize=1024)
def _meaning(reference: bytes | None) -> bytes:
    """Expand a reference. One for other ASCII than markup is refused, as it could forge a tag."""
    name = (reference or b"").decode()
    text = html5.get(name, "")
    if number := _NUMBER.fullmatch(name):
        code = int(number[1]) if number[1] else int(number[2], 16)
        text = chr(code) if code < 0xD800 else ""
    if len(text) == 1 and text in _MARKUP:
        return _STAND_INS[_MARKUP.index(text)].encode()
    if not text or min(text) < "\xa0":
        raise NotPlain
    return text.encode()
