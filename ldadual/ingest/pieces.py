"""Cut a bibliography's text into pieces that can be read side by side, each like a whole file."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from ldadual.files.text import TextFile
from ldadual.ingest.formats import dblp_dump, dblp_xml, json_stream
from ldadual.ingest.formats.sources import Source
from ldadual.ingest.record import RecordColumns

# In characters, and chosen by hand. A piece takes a third of a second to read.
PIECE = 1 << 21
# Text that goes on for longer than this with no place to cut it is not held, but streamed.
LONGEST_PIECE = 1 << 24
_CHUNK = 1 << 16
_LINE = re.compile(r"(?<=\bline )\d+")


class Piece(TextFile):
    """Part of a source's text. Unless it is `streamed`, it can be sent to another process."""

    def __init__(
        self, source: Source, head: str, texts: Iterable[str], lines_before: int, last: bool
    ) -> None:
        file = source.file
        self.name, self.member, self.sheet = file.name, file.member, file.sheet
        self.encoding, self.unnumbered_rows = file.encoding, file.unnumbered_rows
        self.source, self.format, self.order = source.name, source.format, source.order
        self.head, self.line, self.last = head, 1, last
        self._texts, self._lines_before = texts, lines_before
        self.streamed = not isinstance(texts, list)

    def chunks(self) -> Iterator[str]:
        for text in self._texts:
            self.line += text.count("\n")
            for first in range(0, len(text), _CHUNK):
                yield text[first : first + _CHUNK]

    def table(self) -> RecordColumns | None:
        """Read the piece straight into columns, if its format has such a shortcut."""
        if self.format == "dblp-xml" and isinstance(self._texts, list):
            return dblp_dump.table_of(self, "".join(self._texts))
        return None

    def in_whole_file(self, message: str) -> str:
        """Renumber the lines in a message about this piece to count from the file's start."""
        name = self.name if message.startswith(self.name) else ""
        rest = message.removeprefix(name)
        return name + _LINE.sub(lambda line: str(int(line[0]) + self._lines_before), rest)


class _Cutting(NamedTuple):
    last_cut: Callable[[str], int]  # the last place in a text where a record surely starts, or 0
    opening: str = ""  # what a piece needs before its records, and after them
    closing: str = ""


def pieces_of(source: Source) -> Iterator[Piece]:
    """Cut a source into one piece or more. Read a streamed piece before asking for the next."""
    last_cut, opening, closing = _cutting(source)
    chunks = source.file.chunks()
    held: list[str] = []
    head, size, lines_before, next_try = source.file.head, 0, 0, PIECE
    for chunk in chunks:
        held.append(chunk)
        size += len(chunk)
        if size < next_try:
            continue
        text = "".join(held)
        if cut := last_cut(text):
            whole = text[:cut] + closing
            yield Piece(source, whole, [whole], lines_before, last=False)
            lines_before += text.count("\n", 0, cut) - opening.count("\n")
            head, text = "", opening + text[cut:]
        elif size > LONGEST_PIECE:
            yield Piece(source, head or text, chain([text], chunks), lines_before, last=True)
            return
        held, size, next_try = [text], len(text), len(text) + PIECE
    text = "".join(held)
    yield Piece(source, head or text, [text], lines_before, last=True)


def _cutting(source: Source) -> _Cutting:
    file = source.file
    if source.format == "dblp-xml" and (opening := dblp_xml.opening_of_dump(file)):
        return _Cutting(dblp_xml.last_cut, opening, "</dblp>")
    if source.format in ("jsonl", "openalex") and json_stream.one_a_line(file.head):
        return _Cutting(json_stream.last_cut)
    return _Cutting(lambda text: 0)
